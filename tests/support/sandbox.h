// sandbox.h: a fresh folder and a closed environment for a test, and the processes that it starts.
// The folder is the working directory and HOME, and no display or sound server of the user's can be
// reached from it. Commands find the program under test in $BEAMCADE and the checkout in $ROOT.
#pragma once

#include <sys/types.h>

#include "tests/support/test.h"

enum { SANDBOX_MAX_PROCESSES = 16 };

typedef struct {
    char root[1024], folder[256];
    pid_t processes[SANDBOX_MAX_PROCESSES];
    char output[65536]; // what the last sandbox_run printed, or the last sandbox_text read
} sandbox_t;

// cmocka fixtures: *state is the sandbox. Teardown kills what is still running.
int sandbox_setup(void **state);
int sandbox_teardown(void **state);
#define SANDBOX_TEST(test) cmocka_unit_test_setup_teardown(test, sandbox_setup, sandbox_teardown)

// Runs a shell command to its end and returns its exit status. A sanitizer's report gives 99.
PRINTF_LIKE(2) int sandbox_run(sandbox_t *box, const char *format, ...);

// Starts one command in the background, with stdout and stderr going to the file `log`.
PRINTF_LIKE(3) pid_t sandbox_start(sandbox_t *box, const char *log, const char *format, ...);

// Sends a signal, unless it is 0, and waits for the end. Returns the exit status, or 128 + signal.
int sandbox_stop(sandbox_t *box, pid_t process, int signal_number);

// Sends SIGSTOP to its whole group, and waits until the process has halted.
void sandbox_suspend(pid_t process);

// Waits until a file holds `text`. Like every wait here, it fails the test after a minute.
void sandbox_await(sandbox_t *box, const char *path, const char *text);

// Starts an X server, points DISPLAY at it, and returns its process.
pid_t sandbox_start_display(sandbox_t *box);

// Waits for the program's window, gives it the focus and returns its id for xdotool.
unsigned long sandbox_focus_window(sandbox_t *box);

// The start of a text file; empty if there is no such file.
const char *sandbox_text(sandbox_t *box, const char *path);

void write_text(const char *path, const char *text);
void write_bytes(const char *path, const void *bytes, size_t size);

// A whole file with a NUL behind it, for the caller to free.
void *read_bytes(const char *path, size_t *size);
