#include "fuzz/script.h"

#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

bool script_next(Script *script, Step *step) {
    if (script->size < STEP_HEADER_SIZE) { return false; }
    const uint8_t *at = script->data;
    size_t size = MIN(MIN(at[1] | (size_t)at[2] << 8, script->size - STEP_HEADER_SIZE), STEP_SIZE_MAX);
    *step = (Step){at[0] >> 4, at[0] >> 2 & 3, (Channel)(at[0] & 3), at + STEP_HEADER_SIZE, size};
    script->data += STEP_HEADER_SIZE + size;
    script->size -= STEP_HEADER_SIZE + size;
    return true;
}

void script_append(Bytes *script, Step step) {
    script->data = reallocate(script->data, script->size + STEP_HEADER_SIZE + step.size, 1);
    uint8_t *at = script->data + script->size;
    at[0] = (uint8_t)(step.wait << 4 | step.peer << 2 | (int)step.channel);
    at[1] = (uint8_t)step.size;
    at[2] = (uint8_t)(step.size >> 8);
    if (step.size > 0) { memcpy(at + STEP_HEADER_SIZE, step.data, step.size); }
    script->size += STEP_HEADER_SIZE + step.size;
}

void script_sow(Bytes *script) {
    seed_add(script->data, script->size);
    free(script->data);
    *script = (Bytes){0};
}

Micros step_delay(const Step *step) {
    static const int SILENCES[] = {2, 16, 130};
    return step->wait <= STEP_WAIT_MAX ? step->wait * (micros_of(1) + 1)
                                       : SILENCES[step->wait - STEP_WAIT_MAX - 1] * MICROS_PER_SECOND;
}

uint8_t *step_copy(const Step *step) { return memcpy(allocate(step->size, 1), step->data, step->size); }
