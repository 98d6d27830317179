#include "protocol/commands.h"

static int32_t run_length(const CommandBatch *batch, int at) {
    int32_t length = 1;
    while (at + length < batch->count && batch->commands[at + length] == batch->commands[at]) { length++; }
    return length;
}

void wire_commands(Wire *wire, CommandBatch *batch, Tick near) {
    wire_low_bits(wire, &batch->last, near);
    wire_ticks_before(wire, &batch->snapshot, batch->last, INT16_MIN, INT16_MAX);
    int at = 0;
    while (!wire->failed && (wire->reading ? wire_has_more(wire) && at < COMMANDS_MAX : at < batch->count)) {
        int32_t command = wire->reading ? 0 : batch->commands[at];
        int32_t length = wire->reading ? 0 : run_length(batch, at);
        wire_int(wire, &command, 0, COMMAND_BITS);
        wire_int(wire, &length, 1, COMMANDS_MAX - at);
        while (length-- > 0) { batch->commands[at++] = (Command)command; }
    }
    batch->count = at;
}
