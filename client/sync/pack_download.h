/* One of the server's packs of art and sound, as it comes. It goes on from where it was after a lost connection. */
#pragma once

#include "protocol/pack_messages.h"

/* Starts zeroed. */
typedef struct {
    PackRequest request;
    Bytes archive; /* So far. */
    size_t whole;
    bool is_asked; /* On the present connection. */
} PackDownload;

/* Asks for the list's pack at `index`, unless it is already coming or has come. */
void pack_download_ask(PackDownload *download, const PackList *list, int index, Link *link);

/* False when the piece is malformed, or was not asked for. */
bool pack_download_receive(PackDownload *download, Wire *wire);

static inline bool pack_download_waits(const PackDownload *download) {
    return download->is_asked && download->archive.size < download->whole;
}

void pack_download_clear(PackDownload *download);
