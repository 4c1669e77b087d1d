#include "app/signal_watch.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/array.h"
#include "base/clock.h"

static const int QUIT_SIGNALS[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT };
static const double POLL_S = 0.01, QUIT_PATIENCE_S = 2.7;
enum { LAST_WORDS_S = 3 };

// The signals stay blocked and pending, which needs no handler and so no global.
static bool quit_signal_came(const signal_watch_t *watch)
{
    sigset_t pending;
    bool came = false;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(QUIT_SIGNALS); i++) {
        came |= sigismember(&pending, QUIT_SIGNALS[i]) == 1 &&
                sigismember(&watch->signals, QUIT_SIGNALS[i]) == 1;
    }
    return came;
}

static void keep_watch(void *argument)
{
    signal_watch_t *watch = argument;
    double hopeful_s = clock_now_s(), unsignalled_s = hopeful_s;
    while (!watch->finished) {
        if (quit_signal_came(watch)) {
            *watch->quit = true;
        } else {
            unsignalled_s = clock_now_s();
        }
        if (watch->saving && clock_now_s() > unsignalled_s + QUIT_PATIENCE_S) {
            watch->hurry(watch->context);
        }
        if (!*watch->quit || watch->saving) {
            hopeful_s = clock_now_s();
        } else if (clock_now_s() > hopeful_s + QUIT_PATIENCE_S) {
            // Something is stuck in a pipe or a driver. Every laser sink goes dark when we do.
            watch->abandon(watch->context);
            _Exit(EXIT_FAILURE);
        }
        clock_sleep_s(POLL_S);
    }
}

bool signal_watch_start(signal_watch_t *watch, problem_t *problem)
{
    sigemptyset(&watch->signals);
    for (size_t i = 0; i < COUNT_OF(QUIT_SIGNALS); i++) {
        sigaddset(&watch->signals, QUIT_SIGNALS[i]);
    }
    // That is what nohup does. A script's background jobs ignore SIGINT too, but `kill -INT` must
    // still end their lasers.
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler == SIG_IGN) {
        sigdelset(&watch->signals, SIGHUP);
    }
    pthread_sigmask(SIG_BLOCK, &watch->signals, NULL);
    return thread_start(&watch->thread, "signal-watch", keep_watch, watch, problem);
}

void signal_watch_stop(signal_watch_t *watch)
{
    watch->finished = true;
    thread_join(&watch->thread);
    if (quit_signal_came(watch)) {
        alarm(LAST_WORDS_S);
    } else {
        pthread_sigmask(SIG_UNBLOCK, &watch->signals, NULL);
    }
}
