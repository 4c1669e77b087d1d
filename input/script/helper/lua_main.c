// beamcade-lua: runs one script for script.c, until that closes the socket.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include "base/clock.h"
#include "input/script/helper/budget.h"
#include "input/script/helper/calls.h"
#include "input/script/helper/replies.h"

static void hear_timer(int number, siginfo_t *info, void *context)
{
    (void)number, (void)context;
    if (info->si_code == SI_TIMER) {
        budget_count_time(info->si_value.sival_ptr);
    }
}

// All other signals stay blocked, so that Ctrl+C is not taken for the script's crash.
static bool start_timer(runtime_t *runtime)
{
    const struct sigaction action = { .sa_sigaction = hear_timer,
                                      .sa_flags = SA_SIGINFO | SA_RESTART };
    struct sigevent event = { .sigev_notify = SIGEV_SIGNAL,
                              .sigev_signo = SIGVTALRM,
                              .sigev_value.sival_ptr = runtime };
    const struct timespec interval = clock_timespec(1.0 / BUDGET_TIMER_TICKS_PER_S);
    sigset_t own;
    sigemptyset(&own);
    sigaddset(&own, SIGVTALRM);
    timer_t timer;
    return sigaction(SIGVTALRM, &action, NULL) == 0 && sigprocmask(SIG_UNBLOCK, &own, NULL) == 0 &&
           timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) == 0 &&
           timer_settime(timer, 0, &(struct itimerspec){ interval, interval }, NULL) == 0;
}

static void receive(void *bytes, size_t size)
{
    if (!child_receive(CHILD_SOCKET_FD, bytes, size, INFINITY)) {
        _Exit(EXIT_SUCCESS);
    }
}

static void serve(runtime_t *runtime)
{
    script_request_t request;
    receive(&request, sizeof request);
    switch (request.kind) {
    case REQUEST_TICK:
        call_update(runtime, &request);
        break;
    case REQUEST_DRAW:
        call_draw(runtime, &request);
        break;
    case REQUEST_PARAMS:
        receive(&runtime->setup.params, sizeof runtime->setup.params);
        break;
    }
}

int main(void)
{
    if (!child_announce(SCRIPT_HELPER)) {
        fputs("beamcade-lua: only beamcade runs this; try `beamcade show FILE.lua`\n", stderr);
        return 2;
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
    runtime_t runtime = { 0 };
    receive(&runtime.setup, sizeof runtime.setup);
    if (!start_timer(&runtime)) {
        reply_failed(&runtime, &(problem_t){ "cannot start the timer that limits a script" });
    }
    call_start(&runtime);
    for (;;) {
        serve(&runtime);
    }
}
