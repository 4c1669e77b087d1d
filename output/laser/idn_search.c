#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "output/laser/idn.h"
#include "output/laser/wire.h"

enum {
    PORT = 7255,
    ID_AT = IDN_HEADER_BYTES + 4,
    NAME_AT = IDN_HEADER_BYTES + 20,
    NAME_BYTES = 20
};

static const double LISTEN_S = 0.7;

const char *idn_hindrance(uint8_t status)
{
    if (status & (IDN_FAULTY | IDN_OFFLINE)) {
        return status & IDN_FAULTY ? "faulty" : "offline";
    }
    if (status & IDN_EXCLUDED) {
        return "set to exclude this client";
    }
    return status & IDN_OCCUPIED ? "occupied" : NULL;
}

static bool ask(int fd, const struct sockaddr_in *address)
{
    const uint8_t scan[IDN_HEADER_BYTES] = { IDN_SCAN, 0, 0, 1 };
    return sendto(fd, scan, sizeof scan, 0, (const struct sockaddr *)address, sizeof *address) > 0;
}

static bool ask_every_network(int fd)
{
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) {
        return false;
    }
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET && (each->ifa_flags & IFF_UP) &&
            (each->ifa_flags & IFF_BROADCAST) && each->ifa_broadaddr) {
            struct sockaddr_in address;
            memcpy(&address, each->ifa_broadaddr, sizeof address);
            address.sin_port = htons(PORT);
            ask(fd, &address); // one dead network must not hide the others
        }
    }
    freeifaddrs(interfaces);
    return true;
}

static bool send_scan(int fd, const struct sockaddr_in *where)
{
    if (!net_enable(fd, SOL_SOCKET, SO_BROADCAST)) {
        return false;
    }
    if (where) {
        return ask(fd, where);
    }
    return ask_every_network(fd);
}

static void hear(int fd, net_units_t *found)
{
    uint8_t bytes[IDN_MAX_DATAGRAM];
    net_unit_t unit = { 0 };
    socklen_t size = sizeof unit.address;
    const ssize_t length =
        recvfrom(fd, bytes, sizeof bytes, 0, (struct sockaddr *)&unit.address, &size);
    if (length < IDN_SCAN_REPLY_BYTES || bytes[0] != IDN_SCAN_REPLY) {
        return;
    }
    char name[NAME_BYTES + 1];
    get_name(name, bytes + NAME_AT, NAME_BYTES);
    memcpy(unit.id, bytes + ID_AT, NET_ID_BYTES);
    const char *hindrance = idn_hindrance(bytes[IDN_STATUS_AT]);
    snprintf(unit.about, sizeof unit.about, "IDN device \"%s\", %s", name,
             hindrance ? hindrance : "ready");
    net_units_add(found, &unit);
}

static bool search(const struct sockaddr_in *where, net_units_t *found, problem_t *problem)
{
    const int fd = udp_socket_open();
    if (fd < 0) {
        return net_failed(problem);
    }
    if (!send_scan(fd, where)) {
        net_failed(problem);
        close(fd);
        return false;
    }
    const double end_s = clock_now_s() + LISTEN_S;
    while (net_wait(fd, POLLIN, end_s)) {
        hear(fd, found);
    }
    close(fd);
    return true;
}

const net_family_t IDN_FAMILY = { "IDN", "idn", PORT, search };

bool idn_list_devices(FILE *out, const char *address, problem_t *problem)
{
    return net_list(out, &IDN_FAMILY, address, problem);
}
