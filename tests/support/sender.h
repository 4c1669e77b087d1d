// sender.h: the other end of a stream's TCP port, on loopback.
#pragma once

#include "tests/support/art.h"

// The port that a log says is listened on.
uint16_t port_in_log(const char *log);

// Returns a socket, which waits as a plain one does.
int sender_connect(uint16_t port);

void sender_send(int sender, const char *text);

// Connects, sends and closes.
void sender_visit(uint16_t port, const char *text);
