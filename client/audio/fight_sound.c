#include "audio/fight_sound.h"

#include "audio/music.h"
#include "audio/wind_up.h"
#include "sim/team.h"
#include "sync/ending.h"
#include "sync/feat_cue.h"
#include "sync/perk_names.h"

enum { STREAK_TICKS = 5 * TICKS_PER_SECOND, ECHO_TICKS = 3, COUNTED_SECONDS = 10 };

static const float PAN_MAX = 0.8F, PAN_UNITS = 14;      /* Never wholly in one ear. */
static const float FADE_UNITS = 16, EARSHOT_UNITS = 48; /* From about the screen's edge. */
static const float TEAMMATE_GAIN = 0.4F, LESSER_GAIN = 0.65F;
static const float CANCEL_SECONDS = 0.08F;
static const float DUCKED_MUSIC = 0.25F, DUCK_SECONDS = 1.4F, MUSIC_RETURN_SECONDS = 0.6F, STING_SECONDS = 4.1F;
static const float STREAK_SEMITONES[] = {0, 2, 4, 7, 9, 12};

static const char *const DEED_NAMES[DEED_KIND_COUNT] = {
    [DEED_DODGE] = "dodge",       [DEED_PARRY] = "parry",   [DEED_DEFLECT] = "deflect",
    [DEED_GUARD] = "guard",       [DEED_HURT] = "hurt",     [DEED_STRIKE] = "strike",
    [DEED_FINISHER] = "finisher", [DEED_DOWNED] = "downed", [DEED_SHOT_STRIKE] = "shot_strike",
    [DEED_REVIVE] = "revive",     [DEED_APPEAR] = "appear", [DEED_RISE] = "rise",
    [DEED_JUMP] = "jump",         [DEED_LAND] = "land",     [DEED_DASH] = "dash",
    [DEED_SWING] = "swing",       [DEED_SHOOT] = "shoot",   [DEED_RAISE_PARRY] = "raise_parry",
    [DEED_PICKUP] = "pickup",     [DEED_TREAD] = "tread",   [DEED_FLIP] = "flip",
    [DEED_STAND] = "stand",       [DEED_LOCK] = "lock",     [DEED_FLANK] = "flank",
    [DEED_GLANCE] = "glance",     [DEED_CAUGHT] = "caught", [DEED_ESCAPE] = "escape",
    [DEED_MISTIMED] = "mistimed", [DEED_SKILL] = "skill",   [DEED_COUNTER] = "counter",
    [DEED_PERK] = "perk",         [DEED_AID] = "aid",
};

static Playing heard_from(Vec listener, const Frame *frame, const Cue *cue) {
    Vec offset = vec_sub(cue->at, listener);
    float gain = CLAMP((EARSHOT_UNITS - vec_length(offset)) / (EARSHOT_UNITS - FADE_UNITS), 0, 1);
    if (cue->kind == CUE_DEED && !frame_is_own(frame, cue->seat)) { gain *= TEAMMATE_GAIN; }
    if (cue->enemy && !cue->enemy->boss) { gain *= LESSER_GAIN; }
    return (Playing){.gain = gain, .pan = PAN_MAX * CLAMP(offset.x / PAN_UNITS, -1, 1)};
}

/* The boon's or the fighter's own sound for the deed, if there is one. A move's is named after its clip. */
static const Sound *sound_of_kit(const Bank *bank, const Frame *frame, const Cue *cue) {
    DeedKind kind = cue->deed.kind;
    if (deed_is_of_perk(&cue->deed)) {
        PerkNames names = perk_names_of_deed(frame->content->kits, &cue->deed);
        const Sound *own = bank_find(bank, "%s", names.own.text);
        return own ? own : bank_find(bank, "%s", names.usual.text);
    }
    const Avatar *avatar = &frame->avatars[cue->seat];
    const Fighter *fighter = avatar_fighter(frame->content, avatar);
    const Swing *swing = kind == DEED_SWING ? swing_of(&fighter->rules, avatar->move) : NULL;
    const Sound *own = swing ? bank_find(bank, "%s/%s", fighter->rig.text, swing->clip.text) : NULL;
    return own ? own : bank_find(bank, "%s/deed.%s", fighter->rig.text, DEED_NAMES[kind]);
}

static const Sound *sound_of(const Bank *bank, const Frame *frame, const Cue *cue) {
    const char *family = cue->harm && !cue->harm->parryable ? "red" : "gold";
    const Sound *sound = NULL;
    switch (cue->kind) {
    case CUE_DEED:
        /* Zones are invisible, so crossing one makes no sound. */
        if (!DEED_NAMES[cue->deed.kind]) { return NULL; }
        if (frame->content) { sound = sound_of_kit(bank, frame, cue); }
        if (!sound) { sound = bank_find(bank, "deed.%s", DEED_NAMES[cue->deed.kind]); }
        break;
    case CUE_HIT: return bank_find(bank, "hit.%s", family);
    case CUE_SHOT: return bank_find(bank, "shot.%s", family);
    case CUE_STAGE: return bank_find(bank, "stage.%s", cue->event);
    case CUE_STUN: return bank_find(bank, "stun");
    case CUE_DEATH: return bank_find(bank, "death.%s", cue->enemy->boss ? "boss" : "lesser");
    case CUE_EFFECT: sound = bank_find(bank, "effect.%s", cue->effect->name.text); break;
    default: break;
    }
    return sound ? sound : bank_find(bank, "effect.default");
}

/* A volley of ten shots is one bang, not one ten times as loud. */
static bool is_echo(FightSound *fight, const Sound *sound, Tick tick, float gain) {
    for (int index = 0; index < RECENT_SOUNDS; index++) {
        Tick since = tick - fight->recent[index].tick;
        if (fight->recent[index].sound == sound && since >= 0 && since < ECHO_TICKS &&
            gain < 1.5F * fight->recent[index].gain) {
            return true;
        }
    }
    fight->recent[fight->next_recent].sound = sound;
    fight->recent[fight->next_recent].tick = tick;
    fight->recent[fight->next_recent].gain = gain;
    fight->next_recent = (fight->next_recent + 1) % RECENT_SOUNDS;
    return false;
}

/* Returns how far the streak lifts this deed's pitch. */
static float follow_streak(FightSound *fight, DeedKind deed, Tick tick) {
    if (deed == DEED_HURT || tick - fight->last_parry > STREAK_TICKS) { fight->streak = 0; }
    if (deed != DEED_PARRY && deed != DEED_DEFLECT) { return 0; }
    float semitones = STREAK_SEMITONES[fight->streak];
    fight->streak = MIN(fight->streak + 1, (int)COUNT_OF(STREAK_SEMITONES) - 1);
    fight->last_parry = tick;
    return semitones;
}

static void follow_run(FightSound *fight, const Frame *frame, const Bank *bank, Mixer *mixer) {
    if (frame->attempt != fight->attempt) {
        fight->streak = 0;
        fight->ducked = fight->hushed = 0;
        mixer_stop(mixer, BUS_FIGHT, 0, CANCEL_SECONDS);
    }
    if (frame->run != fight->run && (frame->run == RUN_VICTORY || frame->run == RUN_DEFEAT)) {
        bool won = frame->run == RUN_VICTORY;
        float delay = won ? (float)ending_ticks_until_pose(frame->content) / TICKS_PER_SECOND : 0;
        const Sound *sting = bank_find(bank, "sting.%s", won ? "victory" : "defeat");
        mixer_play(mixer, BUS_FIGHT, sting, (Playing){.gain = 1, .delay = delay});
        fight->hushed = delay + STING_SECONDS;
    }
    if (frame->boss.enemy && frame->boss.phase > fight->phase) {
        mixer_play(mixer, BUS_FIGHT, bank_find(bank, "sting.phase"), (Playing){.gain = 1});
        fight->ducked = DUCK_SECONDS;
    }
    fight->phase = frame->boss.phase;
    fight->attempt = frame->attempt;
    fight->run = frame->run;
}

/* A beat on each of its last seconds. */
static void follow_countdown(FightSound *fight, const Frame *frame, const Bank *bank, Mixer *mixer) {
    const Record *count = frame->timeline ? timeline_holding(frame->timeline, RECORD_COUNTDOWN, 0, frame->tick) : NULL;
    int left = count ? (int)MIN((count->until - frame->tick - 1) / TICKS_PER_SECOND, COUNTED_SECONDS) : COUNTED_SECONDS;
    if (left < fight->seconds_counted) {
        mixer_play(mixer, BUS_FIGHT, bank_find(bank, "stage.count"), (Playing){.gain = 1});
    }
    fight->seconds_counted = left;
}

/* A note for each player, and one more. */
static void play_chord(Mixer *mixer, const Sound *sound, Playing playing, int players) {
    static const float CHORD[PLAYERS_MAX + 1] = {0, 7, 12, 16, 19};
    for (int note = 0; note <= MIN(players, PLAYERS_MAX); note++) {
        playing.semitones = CHORD[note];
        playing.delay = 0.025F * (float)note;
        mixer_play(mixer, BUS_FIGHT, sound, playing);
    }
}

void fight_sound_follow(FightSound *fight, const Frame *frame, Vec listener, const Bank *bank, Mixer *mixer) {
    /* On coming to a fight that is under way, earlier events make no sound. */
    if (!fight->following && frame->tick - frame->attempt_began > TICKS_PER_SECOND) {
        *fight = (FightSound){
            .cursor = frame->cue_count, .run = frame->run, .attempt = frame->attempt, .phase = frame->boss.phase};
    }
    fight->following = true;
    follow_run(fight, frame, bank, mixer);
    follow_countdown(fight, frame, bank, mixer);
    for (const Cue *cue; (cue = frame_next_cue(frame, &fight->cursor));) {
        Playing playing = heard_from(listener, frame, cue);
        /* A warning of an attack that will not come is cut short. */
        if ((cue->kind == CUE_STUN || cue->kind == CUE_DEATH) && cue->life) {
            mixer_stop(mixer, BUS_FIGHT, cue->life, CANCEL_SECONDS);
            if (cue->enemy->boss) { fight->ducked = DUCK_SECONDS; }
        }
        if (playing.gain == 0) { continue; }
        if (cue->kind == CUE_ACTION) {
            wind_up_play(mixer, bank, frame->content, cue, playing);
            continue;
        }
        const Sound *sound = sound_of(bank, frame, cue);
        if (is_echo(fight, sound, frame->tick, playing.gain)) { continue; }
        if (cue->kind == CUE_DEED && frame_is_own(frame, cue->seat)) {
            playing.semitones = follow_streak(fight, cue->deed.kind, frame->tick);
        }
        if (cue_is_feat(cue, FEAT_TEAM_FINISHER)) { fight->ducked = DUCK_SECONDS; }
        if (cue_is_feat(cue, FEAT_RALLY_PASS)) {
            playing.semitones = STREAK_SEMITONES[CLAMP(cue->amount, 0, (int)COUNT_OF(STREAK_SEMITONES) - 1)];
        }
        if (cue_is_feat(cue, FEAT_UNISON)) {
            play_chord(mixer, sound, playing, seat_count(cue->seats));
        } else {
            mixer_play(mixer, BUS_FIGHT, sound, playing);
        }
    }
}

static float music_returned(float seconds_left) { return MAX(1 - seconds_left / MUSIC_RETURN_SECONDS, 0); }

float fight_sound_room_for_music(FightSound *fight, float seconds) {
    fight->ducked = MAX(fight->ducked - seconds, 0);
    fight->hushed = MAX(fight->hushed - seconds, 0);
    return lerp(DUCKED_MUSIC, 1, music_returned(fight->ducked)) * music_returned(fight->hushed);
}

int fight_intensity(const Frame *frame) {
    const BossBars *boss = &frame->boss;
    if (frame->run != RUN_FIGHTING || !boss->enemy) { return 0; }
    return 1 + boss->phase * (INTENSITY_MAX - 1) / MAX(boss->enemy->phase_count - 1, 1);
}
