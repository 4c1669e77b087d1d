#include "tests/support/sender.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

uint16_t port_in_log(const char *log)
{
    static const char BEFORE[] = " on 127.0.0.1:";
    const char *place = strstr(log, BEFORE);
    assert_non_null(place);
    return (uint16_t)strtol(place + strlen(BEFORE), NULL, 10);
}

int sender_connect(uint16_t port)
{
    const struct sockaddr_in address = { .sin_family = AF_INET,
                                         .sin_port = htons(port),
                                         .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
    const int sender = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(connect(sender, (const struct sockaddr *)&address, sizeof address), 0);
    return sender;
}

void sender_send(int sender, const char *text)
{
    assert_int_equal(send(sender, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

void sender_visit(uint16_t port, const char *text)
{
    const int sender = sender_connect(port);
    sender_send(sender, text);
    close(sender);
}
