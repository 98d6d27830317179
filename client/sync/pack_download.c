#include "sync/pack_download.h"

#include "protocol/messages.h"

#include <stdlib.h>
#include <string.h>

void pack_download_clear(PackDownload *download) {
    free(download->archive.data);
    *download = (PackDownload){.request.serial = download->request.serial + 1};
}

void pack_download_ask(PackDownload *download, const PackList *list, int index, Link *link) {
    PackRequest *request = &download->request;
    size_t whole = (size_t)list->sizes[index];
    if (whole != download->whole || memcmp(&request->hash, &list->names.hashes[index], sizeof(PackHash)) != 0) {
        pack_download_clear(download);
        request->hash = list->names.hashes[index];
        download->whole = whole;
        download->archive.data = allocate(whole + 1, 1);
    }
    if (download->is_asked) { return; }
    download->is_asked = true;
    request->serial++;
    request->offset = (int32_t)download->archive.size;
    Message message;
    wire_pack_request(message_begin(&message, TAG_PACK), request);
    message_send(&message, link, 0, CHANNEL_CONTROL);
}

bool pack_download_receive(PackDownload *download, Wire *wire) {
    PackPiece piece = {0};
    wire_pack_piece(wire, &piece);
    if (!wire_finish(wire) || piece.serial > download->request.serial) { return false; }
    if (piece.serial < download->request.serial) { return true; }
    Bytes *archive = &download->archive;
    if (piece.size == 0 || piece.size > download->whole - archive->size) { return false; }
    memcpy(archive->data + archive->size, piece.data, piece.size);
    archive->size += piece.size;
    return true;
}
