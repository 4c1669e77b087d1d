#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 1, 0))) static problem_t compose(const char *format,
                                                               va_list arguments)
{
    problem_t message;
    vsnprintf(message.text, sizeof message.text, format, arguments);
    // Messages quote files and packets, which must not steer the terminal or forge a log line.
    for (char *c = message.text; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7f) {
            *c = '?';
        }
    }
    return message;
}

void problem_set(problem_t *problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *problem = compose(format, arguments);
    va_end(arguments);
}

void problem_list_add(problem_t *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const problem_t item = compose(format, arguments);
    va_end(arguments);
    problem_set(list, "%s%s%s", list->text, list->text[0] ? ", " : "", item.text);
}

void problem_list_end_with_or(problem_t *list)
{
    const char *comma = strrchr(list->text, ',');
    if (comma) {
        problem_set(list, "%.*s or%s", (int)(comma - list->text), list->text, comma + 1);
    }
}

void report(const reporter_t *reporter, const char *format, ...)
{
    if (!reporter->say) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const problem_t message = compose(format, arguments);
    va_end(arguments);
    reporter->say(reporter->context, message.text);
}
