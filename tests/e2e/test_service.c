// What systemd is told, read from a socket that stands in for its own.
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "app/service.h"
#include "base/socket.h"
#include "tests/support/dac_pair.h"

typedef struct {
    int socket;
    char name[100], notice[512];
} manager_t;

static manager_t manager_open(const sandbox_t *box, bool abstract)
{
    manager_t manager = { .socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0) };
    snprintf(manager.name, sizeof manager.name, "%s%.90s/n", abstract ? "@" : "", box->folder);
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    memcpy(address.sun_path + abstract, manager.name + abstract, strlen(manager.name));
    const size_t size = offsetof(struct sockaddr_un, sun_path) + strlen(manager.name);
    assert_int_equal(bind(manager.socket, (struct sockaddr *)&address, (socklen_t)size), 0);
    return manager;
}

// Empty if none is waiting.
static const char *next_notice(manager_t *manager)
{
    memset(manager->notice, 0, sizeof manager->notice);
    socket_receive(manager->socket, manager->notice, sizeof manager->notice - 1);
    return manager->notice;
}

static const char *look(service_t *service, engine_t *engine, manager_t *manager)
{
    service->next_look_s = 0;
    service_follow(service, engine);
    return next_notice(manager);
}

static void the_watchdog_is_fed_only_while_frames_are_drawn(void **state)
{
    manager_t manager = manager_open(*state, false);
    setenv("NOTIFY_SOCKET", manager.name, 1);
    setenv("WATCHDOG_USEC", "2000000", 1);
    service_t service = service_from_environment(&(reporter_t){ 0 });
    assert_null(getenv("NOTIFY_SOCKET"));
    assert_null(getenv("WATCHDOG_USEC"));

    static engine_t engine = { .lock = MUTEX_INITIALIZER };
    transport_t transport = TRANSPORT_INITIALIZER;
    engine.source.transport = &transport;
    transport.place = (transport_place_t){ .item = 2, .item_count = 3, .name = "a\nREADY=1" };
    assert_string_equal(look(&service, &engine, &manager), "");
    engine.stats.frames++;
    assert_string_equal(look(&service, &engine, &manager),
                        "READY=1\nSTATUS=item 2 of 3: a?READY=1\nWATCHDOG=1\n");
    assert_string_equal(look(&service, &engine, &manager), "");
    engine.stats.frames++;
    assert_string_equal(look(&service, &engine, &manager), "WATCHDOG=1\n");

    // A manager that does not read holds up nobody, and hears the news once it does.
    for (int i = 0; i < 1000; i++) {
        engine.stats.frames++;
        service.next_look_s = 0;
        transport.place.closed = i == 999;
        service_follow(&service, &engine);
    }
    AWAIT(!*next_notice(&manager));
    assert_string_equal(look(&service, &engine, &manager), "STATUS=closed\nWATCHDOG=1\n");
    close(manager.socket);
}

static void a_closed_show_with_no_device_is_ready_and_says_when_it_stops(void **state)
{
    dac_pair_t *stage = *state;
    manager_t manager = manager_open(stage->sandbox, true);
    standin_set(stage->etherdream, (standin_knobs_t){ .unplugged = true });
    write_text("s.ini", "[hours]\nmon = 10:00-11:00\n[item]\nfile = square.vec\n");
    const pid_t process =
        sandbox_start(stage->sandbox, "log",
                      "env NOTIFY_SOCKET=%s WATCHDOG_USEC=100000 WATCHDOG_PID=1 $BEAMCADE run "
                      "s.ini --start 2027-01-29T20:00 --out etherdream:%s",
                      manager.name, stage->etherdream->name);
    AWAIT(*next_notice(&manager));
    assert_contains(manager.notice, "READY=1\n");
    assert_contains(manager.notice, "laser: disarmed, devices away: 1\n");
    assert_null(strstr(manager.notice, "WATCHDOG")); // it is another process's
    assert_int_equal(sandbox_stop(stage->sandbox, process, SIGTERM), 0);
    AWAIT(strstr(next_notice(&manager), "STOPPING=1\n"));
    close(manager.socket);
}

// systemd signals every process of the unit.
static void the_watchdogs_signal_leaves_lasers_dark(void **state)
{
    dac_pair_t *stage = *state;
    sandbox_t *box = stage->sandbox;
    manager_t manager = manager_open(box, false);
    write_text("s.ini", "[show]\nfade = 0\n[item]\nfile = square.vec\n");
    const pid_t process = sandbox_start(
        box, "log",
        "prlimit --core=0 env NOTIFY_SOCKET=%s WATCHDOG_USEC=100000 WATCHDOG_PID=$$ $BEAMCADE run "
        "s.ini --arm --out idn:%s --out etherdream:%s",
        manager.name, stage->idn->name, stage->etherdream->name);
    AWAIT(strcmp(next_notice(&manager), "WATCHDOG=1\n") == 0);
    standin_await_light(stage->idn, 100);
    standin_await_light(stage->etherdream, 100);
    assert_int_equal(sandbox_run(box,
                                 "helper=$(pgrep -P %d idn-watchdog) && ! grep -qa NOTIFY_SOCKET "
                                 "/proc/$helper/environ && kill -ABRT $helper",
                                 process),
                     0);
    assert_int_equal(sandbox_stop(box, process, SIGABRT), 128 + SIGABRT);
    standin_await_dark_ending(stage->idn);
    STANDIN_AWAIT(stage->etherdream, !seen.playing);
    close(manager.socket);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_watchdog_is_fed_only_while_frames_are_drawn),
        DAC_PAIR_TEST(a_closed_show_with_no_device_is_ready_and_says_when_it_stops),
        DAC_PAIR_TEST(the_watchdogs_signal_leaves_lasers_dark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
