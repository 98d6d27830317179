#include "protocol/wire.h"

#include "core/text.h"

#include <math.h>
#include <string.h>

/* The first bytes of msgpack's containers, and the size of an array's header in its two forms. */
enum { FIXMAP = 0x80, FIXARRAY = 0x90, FIXARRAY_LAST = 0x9f, ARRAY_16 = 0xdc, MAP_32 = 0xdf };
enum { SHORT_HEADER = 1, LONG_HEADER = 3, SHORT_HEADER_COUNT_MAX = FIXARRAY_LAST - FIXARRAY };

static int append(void *context, const char *bytes, size_t size) {
    Wire *wire = context;
    Packet *packet = wire->packet;
    if (wire->failed || size > sizeof packet->data - packet->size) {
        wire->failed = true;
        return -1;
    }
    if (size > 0) { memcpy(packet->data + packet->size, bytes, size); }
    packet->size += size;
    return 0;
}

void wire_begin_writing(Wire *wire, Packet *packet) {
    *wire = (Wire){.packet = packet};
    msgpack_packer_init(&wire->packer, wire, append);
    packet->size = LONG_HEADER;
}

void wire_begin_reading(Wire *wire, const uint8_t *data, size_t size) {
    *wire = (Wire){.reading = true, .data = data, .size = size};
    if (size >= SHORT_HEADER && data[0] >= FIXARRAY && data[0] <= FIXARRAY_LAST) {
        wire->claimed = data[0] - (uint32_t)FIXARRAY;
        wire->offset = SHORT_HEADER;
    } else if (size >= LONG_HEADER && data[0] == ARRAY_16) {
        wire->claimed = (uint32_t)data[1] << 8 | data[2];
        wire->offset = LONG_HEADER;
    } else {
        wire->failed = true;
    }
}

/* The count is known only now, so the header goes into the space kept for it. */
static void write_header(Wire *wire) {
    Packet *packet = wire->packet;
    size_t body = packet->size - LONG_HEADER;
    if (wire->count <= SHORT_HEADER_COUNT_MAX) {
        memmove(packet->data + SHORT_HEADER, packet->data + LONG_HEADER, body);
    }
    packet->size = 0;
    msgpack_pack_array(&wire->packer, wire->count);
    packet->size += body;
}

bool wire_finish(Wire *wire) {
    if (wire->reading) { return !wire->failed && wire->count == wire->claimed && wire->offset == wire->size; }
    if (wire->failed) {
        wire->packet->size = 0;
        return false;
    }
    write_header(wire);
    return true;
}

bool wire_has_more(const Wire *wire) { return wire->reading && !wire->failed && wire->count < wire->claimed; }

size_t wire_room(const Wire *wire) {
    return wire->reading || wire->failed ? 0 : sizeof wire->packet->data - wire->packet->size;
}

static bool opens_container(uint8_t byte) {
    return (byte >= FIXMAP && byte <= FIXARRAY_LAST) || (byte >= ARRAY_16 && byte <= MAP_32);
}

/* The next value, or nil. msgpack allocates for a container whatever count it claims, so none is ever
 * handed to it, and its zone stays untouched. */
static msgpack_object take(Wire *wire) {
    msgpack_zone unused_zone;
    msgpack_object value;
    if (wire_has_more(wire) && wire->offset < wire->size && !opens_container(wire->data[wire->offset]) &&
        msgpack_unpack((const char *)wire->data, wire->size, &wire->offset, &unused_zone, &value) >
            MSGPACK_UNPACK_CONTINUE) {
        wire->count++;
        return value;
    }
    wire->failed = true;
    return (msgpack_object){.type = MSGPACK_OBJECT_NIL};
}

static msgpack_packer *put(Wire *wire) {
    wire->count++;
    return &wire->packer;
}

static bool require(Wire *wire, bool condition) {
    wire->failed |= !condition;
    return condition;
}

void wire_int64(Wire *wire, int64_t *value, int64_t min, int64_t max) {
    if (!wire->reading) {
        msgpack_pack_int64(put(wire), *value);
        return;
    }
    msgpack_object read = take(wire);
    bool is_integer = read.type == MSGPACK_OBJECT_NEGATIVE_INTEGER ||
                      (read.type == MSGPACK_OBJECT_POSITIVE_INTEGER && read.via.u64 <= INT64_MAX);
    *value = require(wire, is_integer && read.via.i64 >= min && read.via.i64 <= max) ? read.via.i64 : min;
}

void wire_int(Wire *wire, int32_t *value, int32_t min, int32_t max) {
    int64_t wide = wire->reading ? 0 : *value;
    wire_int64(wire, &wide, min, max);
    if (wire->reading) { *value = (int32_t)wide; }
}

void wire_uint(Wire *wire, uint32_t *value) {
    int64_t wide = wire->reading ? 0 : *value;
    wire_int64(wire, &wide, 0, UINT32_MAX);
    if (wire->reading) { *value = (uint32_t)wide; }
}

void wire_bool(Wire *wire, bool *value) {
    if (wire->reading) {
        msgpack_object read = take(wire);
        *value = require(wire, read.type == MSGPACK_OBJECT_BOOLEAN) && read.via.boolean;
    } else if (*value) {
        msgpack_pack_true(put(wire));
    } else {
        msgpack_pack_false(put(wire));
    }
}

void wire_float(Wire *wire, float *value, float limit) {
    if (!wire->reading) {
        msgpack_pack_float(put(wire), *value);
        return;
    }
    msgpack_object read = take(wire);
    bool fits = read.type == MSGPACK_OBJECT_FLOAT32 && isfinite(read.via.f64) && fabs(read.via.f64) <= (double)limit;
    *value = require(wire, fits) ? (float)read.via.f64 : 0;
}

void wire_text(Wire *wire, char *text, size_t size) {
    if (!wire->reading) {
        msgpack_pack_str_with_body(put(wire), text, strnlen(text, size - 1));
        return;
    }
    msgpack_object read = take(wire);
    text[0] = '\0';
    if (require(wire, read.type == MSGPACK_OBJECT_STR && read.via.str.size < size)) {
        text_copy_bytes(text, size, read.via.str.ptr, read.via.str.size);
    }
}

void wire_blob(Wire *wire, const uint8_t **data, size_t *size) {
    if (!wire->reading) {
        msgpack_pack_bin_with_body(put(wire), *data, *size);
        return;
    }
    msgpack_object read = take(wire);
    bool is_blob = require(wire, read.type == MSGPACK_OBJECT_BIN);
    *data = is_blob ? (const uint8_t *)read.via.bin.ptr : (const uint8_t *)"";
    *size = is_blob ? read.via.bin.size : 0;
}

void wire_bytes(Wire *wire, uint8_t *bytes, size_t size) {
    const uint8_t *data = bytes;
    size_t found = size;
    wire_blob(wire, &data, &found);
    if (!wire->reading) { return; }
    if (require(wire, found == size)) {
        memcpy(bytes, data, size);
    } else {
        memset(bytes, 0, size);
    }
}
