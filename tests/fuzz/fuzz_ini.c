// The INI reader. Each value that it gives must also survive being quoted and read again.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/ini_file.h"

static bool expect_value(void *value, const ini_entry_t *entry, problem_t *problem)
{
    if (strcmp(entry->value, value) == 0) {
        return true;
    }
    return FAIL(problem, "another value");
}

static void quote_and_read_again(const char *value)
{
    char *line = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&line, &size);
    fputs("key = ", out);
    const bool quoted = ini_print_quoted(out, value);
    fclose(out);
    problem_t problem;
    if (quoted && !ini_read_text("again", line, size, expect_value, (void *)value, &problem)) {
        abort();
    }
    free(line);
}

static bool is_short(const char *word)
{
    return strlen(word) < 4;
}

static bool take(void *context, const ini_entry_t *entry, problem_t *problem)
{
    (void)context;
    if (!entry->key) {
        return ini_check_section_name(entry->section, is_short, problem);
    }
    text_span_t list = span_of(entry->list);
    for (text_span_t item; ini_next_item(&list, &item);) {
        if (item.start < entry->list || item.start > item.end || item.end > list.start) {
            abort();
        }
    }
    quote_and_read_again(entry->value);
    return true;
}

static bool read_on(void *context, ini_fault_t fault, int line, const problem_t *cause)
{
    (void)context;
    if (!cause->text[0] || (line == 0) != (fault == INI_BAD_ENCODING)) {
        abort();
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ini_read_past_errors((const char *)data, size, take, read_on, NULL);
    return 0;
}
