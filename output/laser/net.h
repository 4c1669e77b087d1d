// net.h: finding a DAC on an IPv4 network, and waiting on its socket.
#pragma once

#include <netinet/in.h>
#include <stdint.h>
#include <stdio.h>

#include "base/report.h"
#include "base/socket.h"
#include "output/device_lock.h"

enum { NET_MAX_UNITS = 64, NET_ID_BYTES = 16, NET_HOST_BYTES = 256 };

typedef struct {
    struct sockaddr_in address;
    uint8_t id[NET_ID_BYTES];
    char about[96];                 // for users
    uint32_t capacity, max_rate_hz; // 0 if it does not say
} net_unit_t;

typedef struct {
    net_unit_t units[NET_MAX_UNITS];
    size_t count;
} net_units_t;

// One kind of DAC.
typedef struct {
    const char *kind, *scheme; // such as "Ether Dream" and "etherdream"
    uint16_t port;
    // Adds the units that it finds at one address, or on every local network if that is NULL.
    bool (*search)(const struct sockaddr_in *where, net_units_t *found, problem_t *problem);
} net_family_t;

typedef struct {
    const net_family_t *family;
    char host[NET_HOST_BYTES]; // of the unit, or of where to search; "" is every local network
    uint16_t port;
    bool by_search, chosen;
    net_unit_t unit;
    char label[96];
    device_lock_t lock;
    bool contested; // the last failure was that another program is using the unit
} net_target_t;

// `name` is HOST[:PORT], or "" for the only unit that a search of `where` finds. `where` is
// HOST[:PORT] too, or NULL for every local network.
bool net_target_init(net_target_t *target, const net_family_t *family, const char *name,
                     const char *where, problem_t *problem);

// Fills in `unit`, and locks it until net_target_release. Once a search has chosen a unit, later
// calls find the same, even at a new address.
bool net_target_claim(net_target_t *target, problem_t *problem);
void net_target_release(net_target_t *target);

// Puts the target in front of the cause that `problem` holds, and a remedy behind. Returns false.
bool net_target_unreachable(const net_target_t *target, problem_t *problem);

// Prints a line for each unit that a search of `where` finds.
bool net_list(FILE *out, const net_family_t *family, const char *where, problem_t *problem);

// Ignores a unit that is there already.
void net_units_add(net_units_t *found, const net_unit_t *unit);

// Turns an option on. Returns false with errno set.
bool net_enable(int fd, int level, int option);

// Waits for poll() `events` or an error. Returns false, with errno ETIMEDOUT, at the deadline.
bool net_wait(int fd, short events, double deadline_s);

// Sets the problem to errno's cause, and returns false.
bool net_failed(problem_t *problem);
