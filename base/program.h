// program.h: runs someone else's program, which turns the bytes that it is sent into a file, or a
// file into bytes. There is no shell, and the rules of child.h hold.
#pragma once

#include <limits.h>
#include <stdio.h>

#include "base/child.h"

// The arguments that name its input and its output, in ffmpeg's spelling.
#define PROGRAM_INPUT "pipe:3"
#define PROGRAM_OUTPUT "file:/dev/fd/4"

typedef struct {
    char text[PATH_MAX + sizeof "file:"];
} program_file_t;

// The argument that names a file, so that no name can pass for an option or an address.
program_file_t program_file(const char *path);

// A zeroed one is not running.
typedef struct {
    child_t child;
    FILE *errors;
    bool has_status;
    int status; // as waitpid gives it
} program_t;

// The first argument is looked for along PATH, and NULL follows the last. `output` may be NULL.
// Stop the program whatever the result.
bool program_start(program_t *program, const char *const *arguments, FILE *output,
                   problem_t *problem);

// Lets other work have the processor first.
void program_give_way(const program_t *program);

// Sends what it takes within `patience_s`, which may be nothing. False if it takes no more.
bool program_send(program_t *program, const void *data, size_t size, double patience_s,
                  size_t *sent);
void program_end_input(program_t *program);

// Takes what it writes to its standard output within `patience_s`, which may be nothing. False if
// it writes no more.
bool program_receive(program_t *program, void *data, size_t size, double patience_s, size_t *got);

// Whether it ends within `patience_s`.
bool program_await(program_t *program, double patience_s);

// Once it has ended. The problem follows its name: "failed: " and its first complaint, or the like.
bool program_succeeded(program_t *program, problem_t *problem);

// Whether it has written anything to its standard error.
bool program_complained(const program_t *program);

// Kills it if it is still running.
void program_stop(program_t *program);
