#include "tests/support/sandbox.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"

extern char **environ;

static const double PATIENCE_S = 60, FAREWELL_S = 2, POLL_S = 0.005;

static void set_joined(const char *variable, const char *first, const char *second)
{
    char value[2048];
    snprintf(value, sizeof value, "%s%s", first, second);
    setenv(variable, value, 1);
}

int sandbox_setup(void **state)
{
    sandbox_t *box = calloc(1, sizeof *box);
    assert_non_null(box);
    *state = box;
    const char *parent = getenv("TEST_FOLDER");
    snprintf(box->folder, sizeof box->folder, "%s/sandbox-XXXXXX", parent ? parent : "/tmp");
    assert_non_null(getcwd(box->root, sizeof box->root));
    assert_non_null(mkdtemp(box->folder));
    assert_int_equal(chdir(box->folder), 0);

    const char *const outside[] = { "DISPLAY",       "WAYLAND_DISPLAY", "XDG_CONFIG_HOME",
                                    "XDG_DATA_HOME", "XDG_STATE_HOME",  "SDL_VIDEODRIVER",
                                    "MAKEFLAGS",     "MAKELEVEL",       "XDG_CACHE_HOME",
                                    "NOTIFY_SOCKET" };
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        unsetenv(outside[i]);
    }
    setenv("ROOT", box->root, 1);
    setenv("HOME", box->folder, 1);
    setenv("XDG_RUNTIME_DIR", box->folder, 1);
    setenv("TMPDIR", box->folder, 1);
    set_joined("TEST_STOP_FOLDER", box->folder, "/.stop"); // see private_stop.c
    set_joined("BEAMCADE", box->root, "/" TEST_BINARY);
    set_joined("PULSE_SERVER", box->folder, "/pulse.sock");
    set_joined("JACK_DEFAULT_SERVER", "test", strrchr(box->folder, '-'));
    setenv("JACK_NO_START_SERVER", "1", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "exitcode=99", 1);
    setenv("TSAN_OPTIONS", "exitcode=99", 1);
    // No sound devices until a test describes one. PortAudio aborts unless there is a `default`.
    write_text("alsa.conf", "pcm.!default { type absent }\n");
    set_joined("ALSA_CONFIG_PATH", box->folder, "/alsa.conf");
    return 0;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place)
{
    (void)info, (void)type, (void)place;
    return remove(path);
}

// It gets time to go quietly, so that a server takes its sockets with it.
static void end_group(pid_t leader)
{
    kill(-leader, SIGTERM);
    kill(-leader, SIGCONT);
    const double end_s = clock_now_s() + FAREWELL_S;
    siginfo_t ended = { 0 };
    while (ended.si_pid == 0 && clock_now_s() < end_s) {
        clock_sleep_s(POLL_S);
        waitid(P_PID, (id_t)leader, &ended, WEXITED | WNOHANG | WNOWAIT);
    }
    kill(-leader, SIGKILL);
    waitpid(leader, NULL, 0);
}

int sandbox_teardown(void **state)
{
    sandbox_t *box = *state;
    for (size_t i = SANDBOX_MAX_PROCESSES; i-- > 0;) {
        if (box->processes[i] > 0) {
            end_group(box->processes[i]);
        }
    }
    const int result = chdir(box->root) | nftw(box->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(box);
    return result;
}

static pid_t *find_process(sandbox_t *box, pid_t process)
{
    size_t i = 0;
    while (box->processes[i] != process) {
        i++;
        assert_true(i < SANDBOX_MAX_PROCESSES);
    }
    return &box->processes[i];
}

// Not by fork, which has to copy the tables of all the sanitizer's memory.
static pid_t spawn(sandbox_t *box, const char *log, char *command)
{
    pid_t *slot = find_process(box, 0);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char *const arguments[] = { "sh", "-c", command, NULL };
    const int error = posix_spawn(slot, "/bin/sh", &files, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    assert_int_equal(error, 0);
    return *slot;
}

void sandbox_suspend(pid_t process)
{
    int status = 0;
    kill(-process, SIGSTOP);
    assert_int_equal(waitpid(process, &status, WUNTRACED), process);
    assert_true(WIFSTOPPED(status));
}

int sandbox_stop(sandbox_t *box, pid_t process, int signal_number)
{
    pid_t *slot = find_process(box, process);
    kill(process, signal_number);
    int status = 0;
    for (const double end_s = clock_now_s() + PATIENCE_S; !waitpid(process, &status, WNOHANG);) {
        if (clock_now_s() > end_s) {
            fail_msg("process %d did not end", (int)process);
        }
        clock_sleep_s(POLL_S);
    }
    *slot = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int sandbox_run(sandbox_t *box, const char *format, ...)
{
    char command[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    const int status = sandbox_stop(box, spawn(box, ".output", command), 0);
    sandbox_text(box, ".output");
    if (status == 99) {
        fputs(box->output, stderr);
    }
    return status;
}

pid_t sandbox_start(sandbox_t *box, const char *log, const char *format, ...)
{
    char command[8192] = "exec ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command + strlen(command), sizeof command - strlen(command), format, arguments);
    va_end(arguments);
    return spawn(box, log, command);
}

void sandbox_await(sandbox_t *box, const char *path, const char *text)
{
    const double end_s = clock_now_s() + PATIENCE_S;
    while (!strstr(sandbox_text(box, path), text) && clock_now_s() < end_s) {
        clock_sleep_s(POLL_S);
    }
    assert_contains(box->output, text);
}

pid_t sandbox_start_display(sandbox_t *box)
{
    const pid_t server = sandbox_start(
        box, "x.log", "Xvfb -displayfd 3 -screen 0 1920x1200x24 -nolisten tcp -noreset 3>display");
    sandbox_await(box, "display", "\n");
    box->output[strcspn(box->output, "\n")] = '\0';
    set_joined("DISPLAY", ":", box->output);
    return server;
}

unsigned long sandbox_focus_window(sandbox_t *box)
{
    assert_int_equal(sandbox_run(box, "xdotool search --sync --onlyvisible --name '^beamcade'"), 0);
    const unsigned long window = strtoul(box->output, NULL, 10);
    assert_int_equal(sandbox_run(box, "xdotool windowfocus --sync %lu", window), 0);
    return window;
}

const char *sandbox_text(sandbox_t *box, const char *path)
{
    FILE *file = fopen(path, "rb");
    size_t size = 0;
    if (file) {
        size = fread(box->output, 1, sizeof box->output - 1, file);
        fclose(file);
    }
    box->output[size] = '\0';
    return box->output;
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void *read_bytes(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    fseek(file, 0, SEEK_END);
    const size_t length = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(length + 1, 1);
    assert_non_null(bytes);
    *size = fread(bytes, 1, length, file);
    fclose(file);
    return bytes;
}
