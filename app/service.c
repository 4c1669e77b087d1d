#include "app/service.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/number.h"
#include "base/process.h"
#include "base/socket.h"

static const double LOOK_EVERY_S = 0.25, LOOKS_PER_TIMEOUT = 4;

// 0 if it is not set, or is no whole number.
static double number_in(const char *variable, const reporter_t *reporter)
{
    const char *text = getenv(variable);
    double number = 0;
    problem_t problem;
    if (text && !number_parse_within(text, 1, 1e18, true, &number, &problem)) {
        report(reporter, "warning: %s is ignored: %s", variable, problem.text);
        return 0;
    }
    return number;
}

service_t service_from_environment(const reporter_t *reporter)
{
    service_t service = { 0 };
    const char *socket = getenv("NOTIFY_SOCKET");
    if (socket && (socket[0] == '/' || socket[0] == '@')) {
        snprintf(service.socket, sizeof service.socket, "%s", socket);
        const double watched = number_in("WATCHDOG_PID", reporter);
        if (watched == 0 || watched == (double)process_id()) {
            service.watchdog_s = number_in("WATCHDOG_USEC", reporter) / 1e6;
        }
    } else if (socket && socket[0]) {
        report(reporter, "warning: NOTIFY_SOCKET is ignored: it starts with neither / nor @");
    }
    unsetenv("NOTIFY_SOCKET");
    unsetenv("WATCHDOG_USEC");
    unsetenv("WATCHDOG_PID");
    return service;
}

static bool post(service_t *service, const char *notice, const reporter_t *reporter)
{
    if (local_socket_post(service->socket, notice, strlen(notice))) {
        return true;
    }
    if (!service->told_failure) {
        service->told_failure = true;
        report(reporter, "warning: cannot notify systemd at %s: %s", service->socket,
               strerror(errno));
    }
    return false;
}

// It is one line, since a problem's text has no control characters.
static problem_t describe(engine_t *engine, size_t devices_away)
{
    problem_t status = { "" };
    transport_place_t place = { 0 };
    if (engine->source.transport) {
        place = transport_place(engine->source.transport);
    }
    if (place.closed) {
        problem_list_add(&status, "closed");
    } else if (place.item > 0) {
        problem_list_add(&status, "item %zu of %zu: %s", place.item, place.item_count, place.name);
    } else {
        problem_list_add(&status, "running");
    }
    if (place.paused) {
        problem_list_add(&status, "paused");
    }
    if (place.blackout) {
        problem_list_add(&status, "blackout");
    }
    if (engine->interlock) {
        problem_list_add(&status, "laser: %s",
                         laser_state_word(interlock_state(engine->interlock)));
    }
    if (devices_away > 0) {
        problem_list_add(&status, "devices away: %zu", devices_away);
    }
    return status;
}

static double look_interval_s(const service_t *service)
{
    if (service->watchdog_s > 0) {
        return fmin(LOOK_EVERY_S, service->watchdog_s / LOOKS_PER_TIMEOUT);
    }
    return LOOK_EVERY_S;
}

void service_follow(service_t *service, engine_t *engine)
{
    if (!service->socket[0] || clock_now_s() < service->next_look_s) {
        return;
    }
    service->next_look_s = clock_now_s() + look_interval_s(service);
    const stats_t stats = engine_stats(engine);
    if (stats.frames == service->told_frames) {
        return;
    }
    char status[SERVICE_STATUS_BYTES];
    snprintf(status, sizeof status, "STATUS=%.240s\n",
             describe(engine, stats.totals.devices_away).text);
    char notice[sizeof status + sizeof "READY=1\nWATCHDOG=1\n"];
    snprintf(notice, sizeof notice, "%s%s%s", service->told_frames == 0 ? "READY=1\n" : "",
             strcmp(status, service->told_status) != 0 ? status : "",
             service->watchdog_s > 0 ? "WATCHDOG=1\n" : "");
    // What cannot be sent now is sent at the next look.
    if (notice[0] && post(service, notice, &engine->desc.reporter)) {
        service->told_frames = stats.frames;
        memcpy(service->told_status, status, sizeof status);
    }
}

void service_stop(service_t *service, const reporter_t *reporter)
{
    if (service->socket[0]) {
        post(service, "STOPPING=1\nSTATUS=stopping\n", reporter);
    }
}
