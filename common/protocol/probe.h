/* Asking a server how it is, with one datagram each way and no connection. */
#pragma once

#include "protocol/server_status.h"
#include "protocol/wire.h"

enum { PROBE_REQUEST_SIZE = 128 };

/* Sets what a link from link_listen_udp answers. Until then it answers no probe. */
void link_set_status(Link *link, const ServerStatus *status);

/* Asks several times, and blocks for at most `timeout`. */
bool probe_server(Address server, Micros timeout, ServerStatus *status, Error *error);

/* Its two halves, for a caller with a socket of its own. Taking reads one datagram, and is false for anything else. */
void probe_ask(int socket, Address server);
bool probe_take_answer(int socket, Address *from, ServerStatus *status);

bool probe_is_request(const uint8_t *data, size_t size);

/* Never larger than a request. */
void probe_write_answer(const ServerStatus *status, Packet *answer);
bool probe_read_answer(const uint8_t *data, size_t size, ServerStatus *status);
