/* How a server's packs of art and sound reach a client. The welcome lists them, and the client asks for those that it
 * lacks, one at a time. */
#pragma once

#include "content/pack_offer.h"
#include "protocol/wire.h"

enum { PACK_PIECE_SIZE = 1080 };

typedef struct {
    PackNames names;
    int32_t sizes[PACKS_MAX]; /* Of their archives. */
} PackList;

PackList pack_list_of(const PackOffer *offer);
void wire_pack_list(Wire *wire, PackList *list);

/* It replaces any request before it. */
typedef struct {
    int32_t serial; /* The pieces repeat it, so that stale ones are known. */
    PackHash hash;
    int32_t offset; /* What came before a lost connection. */
} PackRequest;
void wire_pack_request(Wire *wire, PackRequest *request);

typedef struct {
    int32_t serial;
    const uint8_t *data;
    size_t size;
} PackPiece;
void wire_pack_piece(Wire *wire, PackPiece *piece);
