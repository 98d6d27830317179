/* Asking a server how it is, with one datagram each way and no connection. */
#pragma once

#include "core/text.h"
#include "link/datagram_filter.h"
#include "platform/udp.h"
#include "protocol/server_status.h"
#include "protocol/wire.h"

/* Sets what a link from link_listen_on answers. Until then it answers no probe. */
void link_set_status(Link *link, const ServerStatus *status);

/* Asks several times, and blocks for at most `timeout`. */
bool probe_server(Address server, Micros timeout, ServerStatus *status, Error *error);

/* Its two halves, for a caller with a socket of its own. Taking reads one datagram, and is false for anything else. */
void probe_ask(UdpSocket *socket, Address server);
bool probe_take_answer(UdpSocket *socket, Address *from, ServerStatus *status);

/* As one JSON object. */
Line server_status_json(const ServerStatus *status);

/* Never larger than a request. */
void probe_write_answer(const ServerStatus *status, Packet *answer);
bool probe_read_answer(const uint8_t *data, size_t size, ServerStatus *status);
