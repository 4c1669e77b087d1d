// An Ether Dream cannot be asked for; it announces itself once a second. Trying its TCP port is no
// way to search, because closing that connection stops whatever it is playing.
#include <arpa/inet.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "output/laser/etherdream.h"
#include "output/laser/wire.h"

enum { STREAM_PORT = 7765, ANNOUNCEMENT_PORT = 7654, LOOPBACK_NET = 127 };
enum { ANNOUNCEMENT_BYTES = 36, MAC_BYTES = 6, CAPACITY_AT = 10, MAX_RATE_AT = 12 };

static const double LISTEN_S = 1.3;

// Whether `where` is the host itself, or a broadcast address that covers it, as 10.0.0.255 does.
static bool covers(const struct sockaddr_in *where, const struct sockaddr_in *host)
{
    uint32_t wanted = ntohl(where->sin_addr.s_addr), actual = ntohl(host->sin_addr.s_addr);
    while ((wanted & 0xFF) == 0xFF) {
        wanted >>= 8;
        actual >>= 8;
    }
    return wanted == actual;
}

static void hear(int fd, const struct sockaddr_in *where, net_units_t *found)
{
    uint8_t bytes[256];
    net_unit_t unit = { 0 };
    socklen_t size = sizeof unit.address;
    const ssize_t length =
        recvfrom(fd, bytes, sizeof bytes, 0, (struct sockaddr *)&unit.address, &size);
    if (length < ANNOUNCEMENT_BYTES || (where && !covers(where, &unit.address))) {
        return;
    }
    unit.address.sin_port = where ? where->sin_port : htons(STREAM_PORT);
    memcpy(unit.id, bytes, MAC_BYTES);
    unit.capacity = get_le16(bytes + CAPACITY_AT);
    unit.max_rate_hz = get_le32(bytes + MAX_RATE_AT);
    snprintf(unit.about, sizeof unit.about,
             "Ether Dream %02x%02x%02x, buffer of %u points, up to %u points a second", bytes[3],
             bytes[4], bytes[5], unit.capacity, unit.max_rate_hz);
    net_units_add(found, &unit);
}

static bool search(const struct sockaddr_in *where, net_units_t *found, problem_t *problem)
{
    // Broadcasts only reach the wildcard address, but a search of loopback stays on loopback.
    struct sockaddr_in local = { .sin_family = AF_INET, .sin_port = htons(ANNOUNCEMENT_PORT) };
    if (where && ntohl(where->sin_addr.s_addr) >> 24 == LOOPBACK_NET) {
        local.sin_addr = where->sin_addr;
    }
    const int fd = udp_socket_open();
    if (fd < 0) {
        return net_failed(problem);
    }
    if (!net_enable(fd, SOL_SOCKET, SO_REUSEADDR) ||
        bind(fd, (struct sockaddr *)&local, sizeof local) != 0) {
        net_failed(problem);
        close(fd);
        return false;
    }
    const double end_s = clock_now_s() + LISTEN_S;
    while (net_wait(fd, POLLIN, end_s)) {
        hear(fd, where, found);
    }
    close(fd);
    return true;
}

const net_family_t ETHERDREAM_FAMILY = { "Ether Dream", "etherdream", STREAM_PORT, search };

bool etherdream_list_devices(FILE *out, const char *address, problem_t *problem)
{
    return net_list(out, &ETHERDREAM_FAMILY, address, problem);
}
