#include "input/svg/svg.h"

#ifdef HAVE_RSVG

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "base/array.h"
#include "input/svg/render.h"

// Processor time, with room for a Raspberry Pi. A child that waits for nothing gets far longer.
enum { BASE_SECONDS = 4, BYTES_A_SECOND = 300000, PATIENCE_FACTOR = 20 };
enum { HIGHEST_LIKELY_FD = 1023 };

// The child writes this, then the segments.
typedef struct {
    bool good;
    problem_t problem;
    svg_losses_t losses;
    size_t segment_count;
} answer_t;

static _Noreturn void work_as_child(bytes_t bytes, rlim_t seconds, int answer_fd)
{
    // A laser DAC must see its connection end the moment that the parent does.
    for (int fd = STDERR_FILENO + 1; fd <= HIGHEST_LIKELY_FD; fd++) {
        if (fd != answer_fd) {
            close(fd);
        }
    }
    // The program blocks the signals that end it, but Ctrl+C should reach the child too.
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
    setrlimit(RLIMIT_CPU, &(struct rlimit){ seconds, seconds });

    display_list_t list = { 0 };
    answer_t answer = { 0 };
    answer.good = svg_render(bytes, &list, &answer.losses, &answer.problem);
    answer.segment_count = answer.good ? list.count : 0;
    FILE *out = fdopen(answer_fd, "wb");
    if (out && fwrite(&answer, sizeof answer, 1, out) == 1 && answer.segment_count > 0) {
        fwrite(list.segments, sizeof(segment_t), answer.segment_count, out);
    }
    _exit(!out || fclose(out) != 0);
}

static bool receive(int fd, void *data, size_t size, int patience_ms)
{
    for (size_t have = 0; have < size;) {
        const int ready = poll(&(struct pollfd){ .fd = fd, .events = POLLIN }, 1, patience_ms);
        const ssize_t got = ready > 0 ? read(fd, (char *)data + have, size - have) : ready;
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return false;
        }
        have += got > 0 ? (size_t)got : 0;
    }
    return true;
}

static bool hear_child(int fd, int seconds, display_list_t *list, svg_losses_t *losses,
                       problem_t *problem)
{
    const int patience_ms = 1000 * PATIENCE_FACTOR * seconds;
    answer_t answer;
    if (!receive(fd, &answer, sizeof answer, patience_ms) ||
        !ARRAY_RESERVE(list->segments, list->capacity, answer.segment_count) ||
        !receive(fd, list->segments, answer.segment_count * sizeof(segment_t), patience_ms)) {
        return FAIL(problem,
                    "it is too complex: librsvg crashed, or passed the limit of %d s for a file of "
                    "this size; simplify it",
                    seconds);
    }
    list->count = answer.segment_count;
    *losses = answer.losses;
    *problem = answer.problem;
    return answer.good;
}

static bool render_in_child(bytes_t bytes, display_list_t *list, svg_losses_t *losses,
                            problem_t *problem)
{
    const int seconds = BASE_SECONDS + (int)(bytes.size / BYTES_A_SECOND);
    int ends[2];
    if (pipe(ends) != 0) {
        return FAIL(problem, "cannot make a pipe: %s", strerror(errno));
    }
    const pid_t child = fork();
    if (child == 0) {
        work_as_child(bytes, (rlim_t)seconds, ends[1]);
    }
    bool good = child > 0 || FAIL(problem, "cannot start a process: %s", strerror(errno));
    close(ends[1]);
    if (good) {
        good = hear_child(ends[0], seconds, list, losses, problem);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    close(ends[0]);
    return good;
}

bool svg_parse(bytes_t bytes, const char *name, animation_t *animation, svg_losses_t *losses,
               problem_t *problem)
{
    display_list_t list = { 0 };
    const bool good = render_in_child(bytes, &list, losses, problem) &&
                      animation_add_frame(animation, &list, problem);
    display_list_free(&list);
    return good || FAIL(problem, "%s: %s", name, problem->text);
}

#else

bool svg_parse(bytes_t bytes, const char *name, animation_t *animation, svg_losses_t *losses,
               problem_t *problem)
{
    (void)bytes;
    (void)animation;
    *losses = (svg_losses_t){ 0 };
    return FAIL(problem,
                "cannot show %s: this build has no SVG support; install librsvg (librsvg2-dev) and "
                "build again",
                name);
}

#endif
