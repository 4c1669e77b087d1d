// socket.h: local sockets, and IPv4 sockets. A socket is a descriptor, or NO_SOCKET.
// Only socket_wait waits, and nothing raises a signal. A call that fails leaves its cause in errno.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NO_SOCKET = -1, SOCKET_WAIT_MAX = 64 };

// Harmless on NO_SOCKET.
void socket_close(int fd);

// Waits until one of at most SOCKET_WAIT_MAX sockets has a caller, bytes or an end to give. Returns
// false if none has by then. NO_SOCKET may be among them.
bool socket_wait(const int *fds, size_t count, int wait_ms);

enum { SOCKET_NOTHING_YET = -1, SOCKET_BROKEN = -2 };

// Returns the number of bytes, or one of the two above. On a stream, 0 means that it has ended.
long socket_receive(int fd, void *bytes, size_t capacity);

// For a message that is far smaller than a socket's buffer. It is lost if the reader has gone.
void socket_send(int fd, const void *bytes, size_t size);

typedef enum {
    LOCAL_SOCKET_OPENED,
    LOCAL_SOCKET_NAME_TAKEN,
    LOCAL_SOCKET_NO_LISTENER,
    LOCAL_SOCKET_FAILED,
} local_socket_outcome_t;

// `folder` ends with a slash, and may be of any depth. `name` has at most 60 bytes. The socket's
// file stays until somebody removes it.
local_socket_outcome_t local_socket_listen(const char *folder, const char *name, int *fd);
local_socket_outcome_t local_socket_connect(const char *folder, const char *name, int *fd);

// NO_SOCKET if nobody is calling.
int local_socket_accept(int listener);

// Sends one datagram to a path, or to an abstract name after an @.
bool local_socket_post(const char *name, const void *bytes, size_t size);

typedef struct {
    uint8_t host[4]; // IPv4, in the order in which it is written
    uint16_t port;
} ip_address_t;

typedef struct {
    char text[sizeof "255.255.255.255:65535"];
} ip_address_text_t;

// Reads a host such as 192.0.2.7, and leaves the port alone.
bool ip_address_parse_host(ip_address_t *address, const char *text);

// Reads [HOST:]PORT. The host may be "localhost", which is also what none means.
bool ip_address_parse(ip_address_t *address, const char *text);

ip_address_text_t ip_address_text(ip_address_t address);

static inline ip_address_t ip_address_loopback(uint16_t port)
{
    return (ip_address_t){ { 127, 0, 0, 1 }, port };
}

static inline bool ip_address_is_loopback(ip_address_t address)
{
    return address.host[0] == 127;
}

// IPv4 sockets with no address yet.
int tcp_socket_open(void);
int udp_socket_open(void);

// A port of 0 is replaced with a free one. A port can be had again as soon as it is closed.
int tcp_socket_listen(ip_address_t *address);

// NO_SOCKET if nobody is calling. The socket breaks about 10 s after the caller's computer or cable
// has gone.
int tcp_socket_accept(int listener, ip_address_t *caller);

// A port of 0 is replaced with a free one. The system may grant less than `buffer_bytes`.
int udp_socket_listen(ip_address_t *address, int buffer_bytes);

// As socket_receive and socket_send.
long udp_socket_receive(int fd, void *bytes, size_t capacity, ip_address_t *sender);
void udp_socket_send(int fd, const void *bytes, size_t size, ip_address_t receiver);
