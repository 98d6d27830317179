#include "protocol/pack_messages.h"

PackList pack_list_of(const PackOffer *offer) {
    PackList list = {.names = offer->names};
    for (int index = 0; index < list.names.count; index++) { list.sizes[index] = (int32_t)offer->archives[index].size; }
    return list;
}

static void wire_pack_names(Wire *wire, PackNames *names) {
    wire_int(wire, &names->count, 0, PACKS_MAX);
    for (int index = 0; index < names->count; index++) {
        wire_bytes(wire, names->hashes[index].bytes, sizeof(PackHash));
    }
}

void wire_pack_list(Wire *wire, PackList *list) {
    wire_pack_names(wire, &list->names);
    int32_t room = PACKS_SIZE_MAX;
    for (int index = 0; index < list->names.count; index++) {
        wire_int(wire, &list->sizes[index], 1, MIN(room, PACK_SIZE_MAX));
        room -= list->sizes[index];
    }
}

void wire_pack_request(Wire *wire, PackRequest *request) {
    wire_int(wire, &request->serial, 0, INT32_MAX);
    wire_bytes(wire, request->hash.bytes, sizeof(PackHash));
    wire_int(wire, &request->offset, 0, PACK_SIZE_MAX);
}

void wire_pack_piece(Wire *wire, PackPiece *piece) {
    wire_int(wire, &piece->serial, 0, INT32_MAX);
    wire_blob(wire, &piece->data, &piece->size);
}
