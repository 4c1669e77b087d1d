// report.h: how any layer hands words for the user upwards without doing I/O itself.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// Why a call failed: one sentence with the file, the place, the cause and, if any, the remedy.
// It has no program name in front and no newline behind.
typedef struct {
    char text[1024];
} problem_t;

// Sets the text; an argument may be the old text. Control characters become '?'.
PRINTF_LIKE(2) void problem_set(problem_t *problem, const char *format, ...);

// Appends an item to a list for a message, after a comma unless the text is empty.
PRINTF_LIKE(2) void problem_list_add(problem_t *list, const char *format, ...);

// Turns "a, b, c" into "a, b or c". The last item may not hold a comma.
void problem_list_end_with_or(problem_t *list);

// Sets the text and gives false: `return FAIL(problem, "...")`. A macro, so that analysers see it.
#define FAIL(...) (problem_set(__VA_ARGS__), false)

// For callers that must tell a request that is wrong in itself from one that could not be met.
typedef enum { RESULT_OK, RESULT_FAILED, RESULT_REFUSED } result_t;

// As FAIL, for a wrong request.
#define REFUSE(...) (problem_set(__VA_ARGS__), RESULT_REFUSED)

// Takes news that is no failure of the call, such as a device that came back. `say` may be called
// from any thread but a real-time one. A zeroed reporter is silent.
typedef struct {
    void (*say)(void *context, const char *text);
    void *context;
} reporter_t;

PRINTF_LIKE(2) void report(const reporter_t *reporter, const char *format, ...);
