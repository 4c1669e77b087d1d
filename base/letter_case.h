// letter_case.h: comparing words that people may type in any letter case.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

static inline bool same_word(const char *a, const char *b)
{
    return strcasecmp(a, b) == 0;
}

// Compares at most `length` bytes.
static inline bool same_start(const char *a, const char *b, size_t length)
{
    return strncasecmp(a, b, length) == 0;
}

// In the same letter case. Either may be NULL.
static inline bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}
