/* An input that is a sequence of messages. Each step is a byte of circumstances, a 16-bit size, and the message.
 * Any bytes are a script. */
#pragma once

#include "link/link.h"
#include "platform/files.h"

enum { STEP_HEADER_SIZE = 3, STEP_PEERS = 4, STEP_WAIT_MAX = 12, STEP_SIZE_MAX = 1400 };

typedef struct {
    int wait; /* Up to STEP_WAIT_MAX, the ticks that pass first. The few above stand for long silences. */
    int peer;
    Channel channel; /* CHANNEL_COUNT ends the connection instead, with the size as its reason. */
    const uint8_t *data;
    size_t size;
} Step;

typedef struct {
    const uint8_t *data;
    size_t size;
} Script;

/* Takes the first step off the script. False when there is none. */
bool script_next(Script *script, Step *step);
void script_append(Bytes *script, Step step);

/* Adds the script as a seed, and empties it. */
void script_sow(Bytes *script);

Micros step_delay(const Step *step);

/* The message in memory of exactly its size, so that reading past it is caught. Released with free(). */
uint8_t *step_copy(const Step *step);
