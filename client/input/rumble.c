#include "input/rumble.h"

static const Rumble OF_DEED[DEED_KIND_COUNT] = {
    [DEED_PARRY] = {0.3F, 1, 90},    [DEED_DEFLECT] = {0.2F, 0.8F, 70}, [DEED_GUARD] = {0.4F, 0.2F, 70},
    [DEED_HURT] = {0.9F, 0.4F, 180}, [DEED_STRIKE] = {0, 0.35F, 40},    [DEED_FINISHER] = {1, 1, 260},
    [DEED_DOWNED] = {1, 0.5F, 450},
};

static Rumble rumble_of(const Frame *frame, const Cue *cue) {
    if (cue->kind == CUE_DEED && cue->seat == frame->seat) { return OF_DEED[cue->deed.kind]; }
    if (cue->kind == CUE_STUN && cue->enemy->boss) { return (Rumble){0.7F, 0.7F, 220}; }
    if (cue->kind == CUE_DEATH && cue->enemy->boss) { return (Rumble){1, 0.8F, 800}; }
    return (Rumble){0};
}

Rumble rumble_follow(const Frame *frame, uint64_t *cursor) {
    Rumble strongest = {0};
    for (const Cue *cue; (cue = frame_next_cue(frame, cursor));) {
        Rumble rumble = rumble_of(frame, cue);
        if (rumble.millis > strongest.millis && !frame->spectating) { strongest = rumble; }
    }
    return strongest;
}
