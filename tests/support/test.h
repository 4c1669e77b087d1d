// test.h: cmocka, with the headers that it wants first, and what most tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/clock.h"
#include "base/report.h"
#include "vector/rig.h"

// cmocka leaves a failed test by longjmp, which the analyser cannot see.
#ifdef __clang_analyzer__
#include <stdlib.h>
#undef assert_true
#undef assert_non_null
#undef fail
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define fail() abort()
#endif

// Defines a test that needs no fixture.
#define TEST(name) static void name(__attribute__((unused)) void **state)

#define assert_between(value, low, high)                                                           \
    check_between((double)(value), (double)(low), (double)(high), #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (double)(expected) - (tolerance), (double)(expected) + (tolerance))
#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

// Waits until another thread or process has made a condition true. It fails after a minute.
#define AWAIT(condition)                                                                           \
    for (const double awaited_from_s = clock_now_s(); !(condition);)                               \
    check_patience(awaited_from_s, #condition, __FILE__, __LINE__)

void check_patience(double began_s, const char *what, const char *file, int line);
void check_between(double value, double low, double high, const char *what, const char *file,
                   int line);
void check_contains(const char *text, const char *part, const char *file, int line);

// A seeded number from `low` up to `high`. Any value will do as the first state.
float random_between(uint64_t *state, float low, float high);

// A profile, changed by `settings` such as "rate=96000;refresh=50", which may be empty.
rig_t test_rig(const char *profile, const char *settings);
