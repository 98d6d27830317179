/* Asking a server how it is, with one datagram each way and no connection. */
#pragma once

#include "net/wire.h"

enum { SERVER_NAME_SIZE = 64, PROBE_REQUEST_SIZE = 128 };

typedef struct {
    uint32_t protocol;
    char version[24];
    char name[SERVER_NAME_SIZE];
    int32_t rooms, players;
} ServerStatus;

/* Sets what a link from link_listen_udp answers. Until then it answers no probe. */
void link_set_status(Link *link, const ServerStatus *status);

/* Asks several times, and blocks for at most `timeout`. */
bool probe_server(Address server, Micros timeout, ServerStatus *status, Error *error);

bool probe_is_request(const uint8_t *data, size_t size);

/* Never larger than a request. */
void probe_write_answer(const ServerStatus *status, Packet *answer);
