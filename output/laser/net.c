#include "output/laser/net.h"

#include <arpa/inet.h>
#include <errno.h>
#include <math.h>
#include <netdb.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "base/clock.h"

static bool parse_endpoint(net_target_t *target, const char *text, problem_t *problem)
{
    const size_t length = strcspn(text, ":");
    const char *digits = text + length + (text[length] == ':');
    const unsigned long port = text[length] ? strtoul(digits, NULL, 10) : target->family->port;
    if (length == 0 || length >= sizeof target->host || digits[strspn(digits, "0123456789")] ||
        port == 0 || port > UINT16_MAX) {
        return FAIL(problem,
                    "\"%.100s\" is no address for %s; give HOST or HOST:PORT, with a name or an "
                    "IPv4 address and a port from 1 to 65535",
                    text, target->family->kind);
    }
    memcpy(target->host, text, length);
    target->port = (uint16_t)port;
    return true;
}

bool net_target_init(net_target_t *target, const net_family_t *family, const char *name,
                     const char *where, problem_t *problem)
{
    *target = (net_target_t){ .family = family, .by_search = !*name };
    const char *endpoint = *name ? name : where;
    if (!endpoint) {
        return true;
    }
    return parse_endpoint(target, endpoint, problem);
}

static bool resolve(const net_target_t *target, struct sockaddr_in *address, problem_t *problem)
{
    const struct addrinfo hints = { .ai_family = AF_INET, .ai_socktype = SOCK_DGRAM };
    struct addrinfo *results = NULL;
    const int error = getaddrinfo(target->host, NULL, &hints, &results);
    if (error != 0) {
        return FAIL(problem, "cannot find the host \"%s\": %s; check the name or give its address",
                    target->host, gai_strerror(error));
    }
    memcpy(address, results->ai_addr, sizeof *address);
    address->sin_port = htons(target->port);
    freeaddrinfo(results);
    return true;
}

static bool search(const net_target_t *target, net_units_t *found, problem_t *problem)
{
    struct sockaddr_in where;
    found->count = 0;
    if (*target->host && !resolve(target, &where, problem)) {
        return false;
    }
    if (!target->family->search(*target->host ? &where : NULL, found, problem)) {
        return FAIL(problem, "cannot search for %s devices: %s", target->family->kind,
                    problem->text);
    }
    return true;
}

static const net_unit_t *find_unit(const net_units_t *found, const uint8_t *id)
{
    for (size_t i = 0; i < found->count; i++) {
        if (memcmp(found->units[i].id, id, NET_ID_BYTES) == 0) {
            return &found->units[i];
        }
    }
    return NULL;
}

static bool choose_unit(net_target_t *target, problem_t *problem)
{
    const net_family_t *family = target->family;
    net_units_t found;
    if (!search(target, &found, problem)) {
        return false;
    }
    // Guessing could light a projector that nobody is watching.
    if (!target->chosen && found.count > 1) {
        return FAIL(problem,
                    "found %zu %s devices; list them with `beamcade devices --scan` and choose one "
                    "with --out %s:HOST",
                    found.count, family->kind, family->scheme);
    }
    const net_unit_t *first = found.count ? found.units : NULL;
    const net_unit_t *unit = target->chosen ? find_unit(&found, target->unit.id) : first;
    if (!unit) {
        return FAIL(problem,
                    "found no %s device on the network; check its power and cable, or give its "
                    "address with --out %s:HOST",
                    family->kind, family->scheme);
    }
    target->unit = *unit;
    target->chosen = true;
    return true;
}

static bool find_address(net_target_t *target, problem_t *problem)
{
    if (target->by_search) {
        return choose_unit(target, problem);
    }
    return resolve(target, &target->unit.address, problem);
}

// HOST, with :PORT unless that is the usual one.
static void describe(char *text, size_t size, const struct sockaddr_in *address, uint16_t usual)
{
    char host[INET_ADDRSTRLEN];
    inet_ntop(AF_INET, &address->sin_addr, host, sizeof host);
    if (ntohs(address->sin_port) == usual) {
        snprintf(text, size, "%s", host);
    } else {
        snprintf(text, size, "%s:%d", host, ntohs(address->sin_port));
    }
}

bool net_target_claim(net_target_t *target, problem_t *problem)
{
    target->contested = false;
    if (!find_address(target, problem)) {
        return false;
    }
    // The system takes 0.0.0.0 for loopback, and the lock has to know every spelling.
    struct in_addr *host = &target->unit.address.sin_addr;
    if (host->s_addr == htonl(INADDR_ANY)) {
        host->s_addr = htonl(INADDR_LOOPBACK);
    }
    char place[32];
    describe(place, sizeof place, &target->unit.address, target->family->port);
    snprintf(target->label, sizeof target->label, "the %s device at %s", target->family->kind,
             place);
    char name[64];
    snprintf(name, sizeof name, "%s:%s", target->family->scheme, place);
    if (!device_lock_take(&target->lock, name, problem)) {
        target->contested = target->lock.refused;
        return net_target_unreachable(target, problem);
    }
    return true;
}

void net_target_release(net_target_t *target)
{
    device_lock_release(&target->lock);
}

bool net_target_unreachable(const net_target_t *target, problem_t *problem)
{
    if (target->contested) {
        return FAIL(problem, "cannot open %s: %s; end the program that is using it", target->label,
                    problem->text);
    }
    return FAIL(problem,
                "cannot open %s: %s; check its address, power and cable, and that no other program "
                "is using it",
                target->label, problem->text);
}

bool net_list(FILE *out, const net_family_t *family, const char *where, problem_t *problem)
{
    net_target_t target;
    net_units_t found;
    if (!net_target_init(&target, family, "", where, problem) ||
        !search(&target, &found, problem)) {
        return false;
    }
    for (size_t i = 0; i < found.count; i++) {
        char place[32];
        describe(place, sizeof place, &found.units[i].address, family->port);
        fprintf(out, "%s:%s  %s\n", family->scheme, place, found.units[i].about);
    }
    return true;
}

void net_units_add(net_units_t *found, const net_unit_t *unit)
{
    if (found->count < NET_MAX_UNITS && !find_unit(found, unit->id)) {
        found->units[found->count++] = *unit;
    }
}

bool net_enable(int fd, int level, int option)
{
    const int on = 1;
    return setsockopt(fd, level, option, &on, sizeof on) == 0;
}

bool net_wait(int fd, short events, double deadline_s)
{
    struct pollfd watch = { .fd = fd, .events = events };
    double left_s = deadline_s - clock_now_s();
    while (left_s > 0) {
        if (poll(&watch, 1, (int)ceil(left_s * 1000)) > 0) {
            return true;
        }
        left_s = deadline_s - clock_now_s();
    }
    errno = ETIMEDOUT;
    return false;
}

bool net_failed(problem_t *problem)
{
    return FAIL(problem, "%s", strerror(errno));
}
