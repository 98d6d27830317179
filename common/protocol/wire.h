/* One table of calls both writes and reads a message, so the two cannot drift apart.
 * A message is one flat msgpack array. Each call packs the value, or unpacks and checks it.
 * A failure sticks: later calls do nothing, reads give their least value (0 for a float), and wire_finish
 * says so. Nothing here allocates. */
#pragma once

#include "link/link.h"

#include <msgpack.h>

typedef struct {
    size_t size;
    uint8_t data[MESSAGE_SIZE_MAX];
} Packet;

typedef struct Wire {
    bool reading, failed;
    uint32_t count; /* Values written or read so far. */
    Packet *packet;
    msgpack_packer packer;
    const uint8_t *data; /* The message being read. */
    size_t size, offset;
    uint32_t claimed; /* How many values its header promised. */
} Wire;

void wire_begin_writing(Wire *wire, Packet *packet);

/* The bytes are untrusted. They are read in place, so they must last until wire_finish. */
void wire_begin_reading(Wire *wire, const uint8_t *data, size_t size);

/* Whether everything fitted; or was present, in range, and with nothing left over. */
bool wire_finish(Wire *wire);

/* While reading, whether values remain. */
bool wire_has_more(const Wire *wire);

/* While writing, how many more bytes surely fit. */
size_t wire_room(const Wire *wire);

/* The range is checked only while reading. */
void wire_int64(Wire *wire, int64_t *value, int64_t min, int64_t max);
void wire_int(Wire *wire, int32_t *value, int32_t min, int32_t max);
void wire_uint(Wire *wire, uint32_t *value);
void wire_bool(Wire *wire, bool *value);
void wire_float(Wire *wire, float *value, float limit); /* Finite, and within plus or minus `limit`. */

/* A terminated string in a buffer of `size`. What is read has been through text_copy_bytes. */
void wire_text(Wire *wire, char *text, size_t size);

/* Exactly `size` bytes. */
void wire_bytes(Wire *wire, uint8_t *bytes, size_t size);

/* Any number of bytes. After reading, `*data` points into the message. */
void wire_blob(Wire *wire, const uint8_t **data, size_t *size);
