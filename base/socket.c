#include "base/socket.h"

#include <arpa/inet.h>
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/letter_case.h"
#include "base/number.h"

enum { BACKLOG = 128 };
enum { KEEP_ALIVE_IDLE_S = 4, KEEP_ALIVE_INTERVAL_S = 2, KEEP_ALIVE_PROBES = 3 };

static int never_blocking(int fd)
{
    if (fd < 0) {
        return NO_SOCKET;
    }
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    fcntl(fd, F_SETFL, O_NONBLOCK);
    return fd;
}

static void close_keeping_errno(int fd)
{
    const int cause = errno;
    close(fd);
    errno = cause;
}

void socket_close(int fd)
{
    if (fd != NO_SOCKET) {
        close_keeping_errno(fd);
    }
}

bool socket_wait(const int *fds, size_t count, int wait_ms)
{
    assert(count <= SOCKET_WAIT_MAX);
    struct pollfd watched[SOCKET_WAIT_MAX];
    for (size_t i = 0; i < count; i++) {
        watched[i] = (struct pollfd){ .fd = fds[i], .events = POLLIN };
    }
    return poll(watched, (nfds_t)count, wait_ms) > 0;
}

static long size_or_cause(ssize_t size)
{
    if (size >= 0) {
        return (long)size;
    }
    return errno == EAGAIN ? SOCKET_NOTHING_YET : SOCKET_BROKEN;
}

long socket_receive(int fd, void *bytes, size_t capacity)
{
    return size_or_cause(recv(fd, bytes, capacity, 0));
}

void socket_send(int fd, const void *bytes, size_t size)
{
    send(fd, bytes, size, MSG_NOSIGNAL);
}

typedef bool socket_attach_t(int fd, const struct sockaddr_un *address);

static bool bind_and_listen(int fd, const struct sockaddr_un *address)
{
    if (bind(fd, (const struct sockaddr *)address, sizeof *address) != 0) {
        return false;
    }
    return listen(fd, BACKLOG) == 0;
}

static bool connect_to(int fd, const struct sockaddr_un *address)
{
    return connect(fd, (const struct sockaddr *)address, sizeof *address) == 0;
}

static int open_local(const char *folder, const char *name, socket_attach_t *attach)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    const int size = sizeof address.sun_path;
    int folder_fd = -1;
    // An address holds about 100 bytes, so a deep folder is reached through its descriptor.
    if (snprintf(address.sun_path, sizeof address.sun_path, "%s%s", folder, name) >= size) {
        folder_fd = open(folder, O_RDONLY | O_CLOEXEC);
        snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%.60s", folder_fd,
                 name);
    }
    int fd = never_blocking(socket(AF_UNIX, SOCK_STREAM, 0));
    if (fd != NO_SOCKET && !attach(fd, &address)) {
        socket_close(fd);
        fd = NO_SOCKET;
    }
    if (folder_fd >= 0) {
        close_keeping_errno(folder_fd);
    }
    return fd;
}

local_socket_outcome_t local_socket_listen(const char *folder, const char *name, int *fd)
{
    *fd = open_local(folder, name, bind_and_listen);
    if (*fd != NO_SOCKET) {
        return LOCAL_SOCKET_OPENED;
    }
    return errno == EADDRINUSE ? LOCAL_SOCKET_NAME_TAKEN : LOCAL_SOCKET_FAILED;
}

local_socket_outcome_t local_socket_connect(const char *folder, const char *name, int *fd)
{
    *fd = open_local(folder, name, connect_to);
    if (*fd != NO_SOCKET) {
        return LOCAL_SOCKET_OPENED;
    }
    const bool is_deserted = errno == ECONNREFUSED || errno == ENOENT;
    return is_deserted ? LOCAL_SOCKET_NO_LISTENER : LOCAL_SOCKET_FAILED;
}

int local_socket_accept(int listener)
{
    return never_blocking(accept(listener, NULL, NULL));
}

bool local_socket_post(const char *name, const void *bytes, size_t size)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    const size_t length = strlen(name);
    if (length >= sizeof address.sun_path) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(address.sun_path, name, length + 1);
    if (name[0] == '@') {
        address.sun_path[0] = '\0';
    }
    const int fd = never_blocking(socket(AF_UNIX, SOCK_DGRAM, 0));
    if (fd == NO_SOCKET) {
        return false;
    }
    // An abstract name has no end but that of the address.
    const socklen_t used = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length);
    const ssize_t sent = sendto(fd, bytes, size, MSG_NOSIGNAL, (struct sockaddr *)&address, used);
    socket_close(fd);
    return sent >= 0;
}

bool ip_address_parse_host(ip_address_t *address, const char *text)
{
    return inet_pton(AF_INET, text, address->host) == 1;
}

bool ip_address_parse(ip_address_t *address, const char *text)
{
    const char *colon = strrchr(text, ':');
    double port;
    problem_t untold;
    if (!number_parse_within(colon ? colon + 1 : text, 0, UINT16_MAX, true, &port, &untold)) {
        return false;
    }
    *address = ip_address_loopback((uint16_t)port);
    if (!colon || same_start(text, "localhost:", (size_t)(colon + 1 - text))) {
        return true;
    }
    // One byte more than the longest host, so that a longer one is not cut down to a good one.
    char host[sizeof "255.255.255.255" + 1];
    snprintf(host, sizeof host, "%.*s", (int)(colon - text), text);
    return ip_address_parse_host(address, host);
}

ip_address_text_t ip_address_text(ip_address_t address)
{
    ip_address_text_t written;
    const uint8_t *host = address.host;
    snprintf(written.text, sizeof written.text, "%u.%u.%u.%u:%u", host[0], host[1], host[2],
             host[3], address.port);
    return written;
}

int tcp_socket_open(void)
{
    return never_blocking(socket(AF_INET, SOCK_STREAM, 0));
}

int udp_socket_open(void)
{
    return never_blocking(socket(AF_INET, SOCK_DGRAM, 0));
}

static void set_option(int fd, int level, int option, int value)
{
    setsockopt(fd, level, option, &value, sizeof value);
}

static struct sockaddr_in system_address(ip_address_t address)
{
    struct sockaddr_in converted = { .sin_family = AF_INET, .sin_port = htons(address.port) };
    memcpy(&converted.sin_addr, address.host, sizeof address.host);
    return converted;
}

static ip_address_t ip_address_of(const struct sockaddr_in *address)
{
    ip_address_t converted = { .port = ntohs(address->sin_port) };
    memcpy(converted.host, &address->sin_addr, sizeof converted.host);
    return converted;
}

// Replaces a port of 0 with the one that it gets.
static bool bind_to(int fd, ip_address_t *address)
{
    struct sockaddr_in local = system_address(*address);
    socklen_t size = sizeof local;
    if (bind(fd, (struct sockaddr *)&local, size) != 0 ||
        getsockname(fd, (struct sockaddr *)&local, &size) != 0) {
        return false;
    }
    address->port = ntohs(local.sin_port);
    return true;
}

int tcp_socket_listen(ip_address_t *address)
{
    const int fd = tcp_socket_open();
    if (fd == NO_SOCKET) {
        return NO_SOCKET;
    }
    set_option(fd, SOL_SOCKET, SO_REUSEADDR, true);
    if (!bind_to(fd, address) || listen(fd, BACKLOG) != 0) {
        socket_close(fd);
        return NO_SOCKET;
    }
    return fd;
}

int tcp_socket_accept(int listener, ip_address_t *caller)
{
    struct sockaddr_in remote = { 0 };
    socklen_t size = sizeof remote;
    const int fd = never_blocking(accept(listener, (struct sockaddr *)&remote, &size));
    if (fd == NO_SOCKET) {
        return NO_SOCKET;
    }
    *caller = ip_address_of(&remote);
    set_option(fd, SOL_SOCKET, SO_KEEPALIVE, true);
    set_option(fd, IPPROTO_TCP, TCP_KEEPIDLE, KEEP_ALIVE_IDLE_S);
    set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, KEEP_ALIVE_INTERVAL_S);
    set_option(fd, IPPROTO_TCP, TCP_KEEPCNT, KEEP_ALIVE_PROBES);
    return fd;
}

int udp_socket_listen(ip_address_t *address, int buffer_bytes)
{
    const int fd = udp_socket_open();
    if (fd == NO_SOCKET) {
        return NO_SOCKET;
    }
    if (!bind_to(fd, address)) {
        socket_close(fd);
        return NO_SOCKET;
    }
    set_option(fd, SOL_SOCKET, SO_RCVBUF, buffer_bytes);
    return fd;
}

long udp_socket_receive(int fd, void *bytes, size_t capacity, ip_address_t *sender)
{
    struct sockaddr_in remote = { 0 };
    socklen_t size = sizeof remote;
    const ssize_t got = recvfrom(fd, bytes, capacity, 0, (struct sockaddr *)&remote, &size);
    *sender = ip_address_of(&remote);
    return size_or_cause(got);
}

void udp_socket_send(int fd, const void *bytes, size_t size, ip_address_t receiver)
{
    const struct sockaddr_in remote = system_address(receiver);
    sendto(fd, bytes, size, MSG_NOSIGNAL, (const struct sockaddr *)&remote, sizeof remote);
}
