#include "base/program.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "base/clock.h"

static_assert(CHILD_SOCKET_FD == 3 && CHILD_FIRST_SHARED_FD == 4, "program.h spells them out");

enum { NICENESS_STEP = 10 };

static const double POLL_S = 0.005;

program_file_t program_file(const char *path)
{
    program_file_t file;
    snprintf(file.text, sizeof file.text, "file:%s", path);
    return file;
}

bool program_start(program_t *program, const char *const *arguments, FILE *output,
                   problem_t *problem)
{
    // A file, unlike a pipe, cannot hold the program up.
    *program = (program_t){ .errors = tmpfile() };
    if (!program->errors) {
        return FAIL(problem, "there is no temporary file for the messages of %s: %s", arguments[0],
                    strerror(errno));
    }
    const int errors = fileno(program->errors);
    return child_start_foreign(&program->child, arguments, output ? fileno(output) : errors, errors,
                               problem);
}

void program_give_way(const program_t *program)
{
    const int own = getpriority(PRIO_PROCESS, 0);
    setpriority(PRIO_PGRP, (id_t)program->child.process, own + NICENESS_STEP);
}

bool program_send(program_t *program, const void *data, size_t size, double patience_s,
                  size_t *sent)
{
    return child_send_some(program->child.socket, data, size, patience_s, sent);
}

void program_end_input(program_t *program)
{
    shutdown(program->child.socket, SHUT_WR);
}

bool program_receive(program_t *program, void *data, size_t size, double patience_s, size_t *got)
{
    return child_receive_some(program->child.socket, data, size, patience_s, got);
}

bool program_await(program_t *program, double patience_s)
{
    const double end_s = clock_now_s() + patience_s;
    while (program->child.process > 0) {
        const pid_t ended = waitpid(program->child.process, &program->status, WNOHANG);
        if (ended != 0) {
            program->has_status = ended > 0; // it may have been reaped elsewhere
            program->child.process = 0;
        } else if (clock_now_s() > end_s) {
            return false;
        } else {
            clock_sleep_s(POLL_S);
        }
    }
    return true;
}

bool program_succeeded(program_t *program, problem_t *problem)
{
    char complaint[256] = "";
    rewind(program->errors);
    if (fgets(complaint, sizeof complaint, program->errors)) {
        complaint[strcspn(complaint, "\r\n")] = '\0';
    }
    const int status = program->status;
    if (program->has_status && WIFSIGNALED(status)) {
        return FAIL(problem, "was ended by signal %d", WTERMSIG(status));
    }
    const bool failed = program->has_status ? WEXITSTATUS(status) != 0 : complaint[0] != '\0';
    if (failed && complaint[0]) {
        return FAIL(problem, "failed: %s", complaint);
    }
    if (failed) {
        return FAIL(problem, "failed with exit status %d", WEXITSTATUS(status));
    }
    return true;
}

bool program_complained(const program_t *program)
{
    rewind(program->errors);
    return fgetc(program->errors) != EOF;
}

void program_stop(program_t *program)
{
    child_stop(&program->child);
    if (program->errors) {
        fclose(program->errors);
    }
    *program = (program_t){ 0 };
}
