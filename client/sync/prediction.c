#include "sync/prediction.h"

static const float CORRECTION_DISTANCE = 1.0F / 16;

static size_t slot_of(Tick tick) { return (size_t)((tick % PREDICTED_KEPT + PREDICTED_KEPT) % PREDICTED_KEPT); }

const PlayerState *prediction_state(const Prediction *prediction, Tick tick) {
    return &prediction->states[slot_of(CLAMP(tick, prediction->oldest, prediction->tick))];
}

void prediction_begin(Prediction *prediction, const OwnState *state) {
    prediction->tick = prediction->oldest = state->tick;
    prediction->states[slot_of(state->tick)] = state->player;
}

static void step(Prediction *prediction, PlayerState *player, Tick tick, bool again) {
    Deeds deeds;
    step_player(player, prediction->commands[slot_of(tick)], prediction->content, prediction->timeline, tick, &deeds);
    for (int index = 0; index < deeds.count; index++) {
        prediction->listener.hear(prediction->listener.context, &deeds.items[index], tick, again);
    }
}

void prediction_step(Prediction *prediction, Command command) {
    Tick tick = ++prediction->tick;
    prediction->oldest = MAX(prediction->oldest, tick - PREDICTED_KEPT + 1);
    prediction->commands[slot_of(tick)] = command;
    prediction->states[slot_of(tick)] = prediction->states[slot_of(tick - 1)];
    step(prediction, &prediction->states[slot_of(tick)], tick, false);
}

static void overwrite(Prediction *prediction, Tick tick, const PlayerState *player) {
    PlayerState *kept = &prediction->states[slot_of(tick)];
    prediction->ticks_mispredicted += player_hash(kept) != player_hash(player);
    *kept = *player;
}

static void note_correction(Prediction *prediction, const PlayerState *before) {
    const PlayerState *after = prediction_state(prediction, prediction->tick);
    Vec moved = vec_sub(before->position, after->position);
    if (before->move == MOVE_ABSENT || after->move == MOVE_ABSENT || after->move == MOVE_TELEPORT) {
        prediction->error = vec(0, 0);
        return;
    }
    prediction->error = vec_add(prediction->error, moved);
    prediction->corrections += vec_length(moved) > CORRECTION_DISTANCE;
}

static void replay_after(Prediction *prediction, Tick tick, PlayerState player) {
    PlayerState before = *prediction_state(prediction, prediction->tick);
    overwrite(prediction, tick, &player);
    while (++tick <= prediction->tick) {
        step(prediction, &player, tick, true);
        overwrite(prediction, tick, &player);
    }
    note_correction(prediction, &before);
}

void prediction_adopt(Prediction *prediction, const OwnState *state) {
    if (state->tick < prediction->oldest) { return; }
    if (state->tick > prediction->tick) {
        PlayerState before = *prediction_state(prediction, prediction->tick);
        prediction_begin(prediction, state);
        note_correction(prediction, &before);
        return;
    }
    prediction->oldest = state->tick;
    replay_after(prediction, state->tick, state->player);
}

void prediction_replay_from(Prediction *prediction, Tick tick) {
    Tick sound = MAX(tick - 1, prediction->oldest);
    if (sound < prediction->tick) { replay_after(prediction, sound, *prediction_state(prediction, sound)); }
}

void prediction_unconfirmed(const Prediction *prediction, Tick confirmed, CommandBatch *out) {
    out->last = prediction->tick;
    out->count = (int)CLAMP(prediction->tick - MAX(confirmed, prediction->oldest), 0, COMMANDS_MAX);
    for (int index = 0; index < out->count; index++) {
        out->commands[index] = prediction->commands[slot_of(out->last - out->count + 1 + index)];
    }
}
