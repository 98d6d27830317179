#include "fuzz/fuzz.h"

#include "core/random.h"
#include "fuzz/script.h"

#include <ctype.h>
#include <msgpack.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t size_max);

typedef struct {
    uint8_t *data;
    size_t size, size_max;
} Buffer;

typedef struct {
    size_t at, size;
} Slice;

static size_t below(Random *random, size_t count) { return count ? random_bits(random) % count : 0; }

/* Does nothing when the result would not fit. `with` may point into the buffer. */
static void replace(Buffer *buffer, Slice slice, const void *with, size_t size) {
    if (buffer->size - slice.size + size > buffer->size_max) { return; }
    void *copy = memcpy(allocate(size, 1), with, size);
    memmove(buffer->data + slice.at + size, buffer->data + slice.at + slice.size, buffer->size - slice.at - slice.size);
    memcpy(buffer->data + slice.at, copy, size);
    buffer->size += size - slice.size;
    free(copy);
}

/* Deletes `slice`, puts a copy of `other` before it, or puts that in its place. */
static void rearrange(Buffer *buffer, Slice slice, Slice other, Random *random) {
    size_t how = below(random, 3);
    replace(buffer, (Slice){slice.at, how == 1 ? 0 : slice.size}, buffer->data + other.at, how == 0 ? 0 : other.size);
}

/* Limits are mostly powers of two, so these are the numbers at and beside them. */
static int64_t odd_integer(Random *random, int64_t was) {
    int64_t sign = below(random, 3) ? 1 : -1;
    switch (below(random, 4)) {
    case 0: return (int64_t)below(random, 21) - 1;
    case 1: return (int64_t)((uint64_t)was + (uint64_t)sign * (1 + below(random, 64)));
    case 2: return sign * ((INT64_C(1) << below(random, 32)) - (int64_t)below(random, 2));
    default: return sign * ((INT64_C(1) << (16 + 4 * below(random, 9))) / (below(random, 2) ? 1 : 2) - 1);
    }
}

/* Rewrites one value of a message, and leaves it a well-formed message. */
static void mutate_value(Buffer *message, Random *random) {
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    bool is_small_array =
        message->size > 3 && (message->data[0] >> 4 == 9 || (message->data[0] == 0xdc && message->data[1] < 5));
    Slice slice = {0};
    msgpack_object value = {0};
    size_t seen = 0;
    for (size_t at = message->data[0] == 0xdc ? 3 : 1; is_small_array && at < message->size;) {
        size_t start = at;
        uint8_t first = message->data[at];
        bool is_container = (first >= 0x80 && first <= 0x9f) || (first >= 0xdc && first <= 0xdf);
        if (is_container || msgpack_unpack_next(&unpacked, (char *)message->data, message->size, &at) <= 0) { break; }
        if (below(random, ++seen) > 0) { continue; }
        slice = (Slice){start, at - start};
        value = unpacked.data;
    }
    msgpack_unpacked_destroy(&unpacked);
    msgpack_sbuffer packed;
    msgpack_sbuffer_init(&packed);
    msgpack_packer packer;
    msgpack_packer_init(&packer, &packed, msgpack_sbuffer_write);
    if (value.type == MSGPACK_OBJECT_POSITIVE_INTEGER || value.type == MSGPACK_OBJECT_NEGATIVE_INTEGER) {
        msgpack_pack_int64(&packer, odd_integer(random, value.via.i64));
    } else if (value.type == MSGPACK_OBJECT_FLOAT32) {
        msgpack_pack_float(&packer, (float)odd_integer(random, 0) / (below(random, 2) ? 1.0F : 1024.0F));
    } else if (value.type == MSGPACK_OBJECT_BOOLEAN) {
        msgpack_pack_object(&packer, (msgpack_object){MSGPACK_OBJECT_BOOLEAN, {.boolean = !value.via.boolean}});
    } else if (value.type == MSGPACK_OBJECT_STR) {
        uint8_t text[256];
        size_t size = MIN(value.via.str.size, sizeof text);
        if (size > 0) { memcpy(text, value.via.str.ptr, size); }
        msgpack_pack_str_with_body(&packer, text, LLVMFuzzerMutate(text, size, sizeof text));
    } else if (slice.size > 0) {
        LLVMFuzzerMutate(message->data + slice.at, slice.size, slice.size);
    }
    if (packed.size > 0) { replace(message, slice, packed.data, packed.size); }
    msgpack_sbuffer_destroy(&packed);
}

static Slice any_step(const Buffer *buffer, Random *random) {
    Script script = {buffer->data, buffer->size};
    Slice slice = {0};
    size_t seen = 0;
    for (Step step; script_next(&script, &step);) {
        /* A long message has more in it to change. */
        size_t weight = 16 + MIN(step.size, 200);
        seen += weight;
        if (below(random, seen) >= weight) { continue; }
        slice = (Slice){(size_t)(step.data - buffer->data) - STEP_HEADER_SIZE, STEP_HEADER_SIZE + step.size};
    }
    return slice;
}

static void mutate_message(Buffer *buffer, Slice slice, Random *random) {
    uint8_t step[STEP_HEADER_SIZE + STEP_SIZE_MAX] = {0};
    memcpy(step, buffer->data + slice.at, slice.size);
    Buffer message = {step + STEP_HEADER_SIZE, slice.size - STEP_HEADER_SIZE, STEP_SIZE_MAX};
    if (below(random, 5) > 0 && message.data[0] >= 0x90) {
        mutate_value(&message, random);
    } else {
        message.size = LLVMFuzzerMutate(message.data, message.size, message.size_max);
    }
    step[1] = (uint8_t)message.size;
    step[2] = (uint8_t)(message.size >> 8);
    replace(buffer, slice, step, STEP_HEADER_SIZE + message.size);
}

size_t mutate_script(uint8_t *data, size_t size, size_t size_max, unsigned seed) {
    Random random = random_stream(seed, 0);
    Buffer buffer = {data, size, size_max};
    Slice slice = any_step(&buffer, &random);
    size_t how = below(&random, 32);
    if (slice.size == 0 || how == 0) { return LLVMFuzzerMutate(data, size, size_max); }
    if (how == 1) { return slice.at + slice.size; }
    if (how < 5) {
        data[slice.at] ^= (uint8_t)(below(&random, 2) ? 1 << below(&random, 8) : (int)below(&random, 16) << 4);
    } else if (how < 10) {
        rearrange(&buffer, slice, any_step(&buffer, &random), &random);
    } else {
        mutate_message(&buffer, slice, &random);
    }
    return buffer.size;
}

static bool is_of_number(uint8_t byte) { return isdigit(byte) || byte == '.' || byte == '-'; }
static bool is_of_word(uint8_t byte) { return isalpha(byte) || byte == '_'; }
static bool is_of_line(uint8_t byte) { return byte != '\n'; }

/* A run of bytes of one sort, somewhere. */
static Slice any_run(const Buffer *buffer, bool (*belongs)(uint8_t), Random *random) {
    size_t end = below(random, buffer->size);
    while (end < buffer->size && !belongs(buffer->data[end])) { end++; }
    size_t start = end;
    while (start > 0 && belongs(buffer->data[start - 1])) { start--; }
    while (end < buffer->size && belongs(buffer->data[end])) { end++; }
    return (Slice){start, end - start};
}

size_t mutate_text(uint8_t *data, size_t size, size_t size_max, unsigned seed) {
    static const char *const NUMBERS[] = {"0",    "1",     "2",     "-1",      "0.01",       "0.001", "1e-30",
                                          "8",    "16",    "60",    "64",      "100",        "240",   "256",
                                          "-256", "4096",  "10000", "36000",   "131072",     "1e30",  "nan",
                                          "0.5",  "-0.01", "360",   "1000000", "2147483647", "3600",  "-2147483648"};
    Random random = random_stream(seed, 0);
    Buffer buffer = {data, size, size_max};
    size_t how = below(&random, 10);
    if (how < 6) {
        const char *number = NUMBERS[below(&random, COUNT_OF(NUMBERS))];
        replace(&buffer, any_run(&buffer, is_of_number, &random), number, strlen(number));
    } else if (how == 6) {
        Slice word = any_run(&buffer, is_of_word, &random);
        replace(&buffer, any_run(&buffer, is_of_word, &random), data + word.at, word.size);
    } else if (how < 9) {
        Slice line = any_run(&buffer, is_of_line, &random);
        rearrange(&buffer, any_run(&buffer, is_of_line, &random), line, &random);
    } else {
        return LLVMFuzzerMutate(data, size, size_max);
    }
    return buffer.size;
}
