#include "bot/sight.h"

#include "bot/duty.h"
#include "bot/goal.h"
#include "sim/field.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>

enum { RESCUE_TICKS_MAX = 12 * TICKS_PER_SECOND }; /* In a stage; then the next checkpoint revives them. */
/* A revive can take longer than any gap in the boss's attacks. After trying for so long, the bot fights for a while. */
enum { FAILED_RESCUE_TICKS = 30 * TICKS_PER_SECOND, RESCUE_PAUSE_TICKS = 15 * TICKS_PER_SECOND };

/* Half of what a camera shows: as far ahead as it promises a traveller, and as high as it ever zooms out. */
static const Vec SCREEN_HALF = {11, 11};

Box sight_screen(const Frame *frame) { return (Box){frame->own->position, SCREEN_HALF}; }

PlayerState player_as_felt(const PlayerState *player) {
    PlayerState felt = *player;
    felt.parry_misses = felt.parry_rest = felt.parry_recovery = 0;
    return felt;
}

typedef struct {
    int count;
    RecordId lives[POSES_MAX];
} HiddenEnemies;

/* The camera always frames a boss. A lesser enemy is given away by its body, or by a hit or shot of its own. */
static void find_hidden(const Frame *frame, Tick tick, HiddenEnemies *out) {
    out->count = 0;
    Box screen = sight_screen(frame);
    EnemyPoses poses;
    enemy_poses_at(frame->content, frame->timeline, tick, &poses);
    Threats threats;
    threats.count = -1;
    for (const EnemyPose *pose = poses.items; pose < poses.items + poses.count; pose++) {
        if (pose->enemy->boss || boxes_overlap(screen, enemy_body(pose))) { continue; }
        if (threats.count < 0) { threats_at(frame->content, frame->timeline, tick, screen, &threats); }
        bool shows = false;
        for (int index = 0; index < threats.count; index++) { shows |= threats.items[index].life == pose->life; }
        if (!shows) { out->lives[out->count++] = pose->life; }
    }
}

static bool is_hidden(const HiddenEnemies *hidden, const Record *record) {
    RecordId life = record->kind == RECORD_ENEMY ? record->id : record->subject;
    for (int index = 0; index < hidden->count && record_is_of_enemy(record); index++) {
        if (hidden->lives[index] == life) { return true; }
    }
    return false;
}

static void turn_at_gates(BotSight *sight, const Frame *frame) {
    const LevelArena *arena = arena_at(frame->content, frame->timeline, frame->tick);
    float across = arena ? frame->own->position.x - arena->box.centre.x : 0;
    if (!arena) {
        sight->search_way = 1;
    } else if (fabsf(across) > arena->box.half.x - SCREEN_HALF.x / 2) {
        sight->search_way = across < 0 ? 1 : -1;
    }
}

static bool is_nearest_to(const Frame *frame, Vec place) {
    float own = fabsf(frame->own->position.x - place.x);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *mate = &frame->avatars[seat];
        bool helps = seat != frame->seat && avatar_is_standing(mate);
        /* The margin keeps two bots from each leaving it to the other. */
        if (helps && fabsf(mate->position.x - place.x) < own - 1) { return false; }
    }
    return true;
}

static bool is_worth_rescue(const Frame *frame, const Record *body) {
    return frame->content->level.waypoint_count == 0 || frame->tick - body->from < RESCUE_TICKS_MAX ||
           arena_at(frame->content, frame->timeline, frame->tick);
}

static void update_rescue_timer(RescueTimer *rescue, const Frame *frame, bool revives) {
    bool made_progress = frame->own->revived != rescue->revived ||
                         swing_of(player_rules(frame->content, frame->own), (Move)frame->own->move);
    rescue->revived = frame->own->revived;
    rescue->rescue_ticks = made_progress ? 0 : rescue->rescue_ticks + revives;
    if (rescue->rescue_ticks < FAILED_RESCUE_TICKS) { return; }
    rescue->rescue_ticks = 0;
    rescue->fights_until = frame->tick + RESCUE_PAUSE_TICKS;
}

/* Gates, gravity and aid are shown to be coming before their records begin; a roamer's death is plain at once.
 * A change of ground is shown from when its record arrives. */
static bool is_noticed(const BotSight *sight, const Record *record, Tick noticed) {
    if (record->kind == RECORD_GROUP || record->kind == RECORD_SETTING) {
        return record->from <= noticed || (int32_t)(record->id - sight->newest[MAX(noticed, 0) % ARRIVALS_KEPT]) <= 0;
    }
    bool is_announced = record_shapes_field(record) || record->kind == RECORD_AID;
    return !record_is_order(record) && record->from - (is_announced ? ANNOUNCE_TICKS : 0) <= noticed;
}

/* Its end is news like any other, and whatever replaces it has not been noticed yet. */
static bool ends_unforeseen(const Record *record) {
    return record->kind == RECORD_ENEMY || record->kind == RECORD_CHECK || record->kind == RECORD_MARK ||
           record->kind == RECORD_PARTS || record->kind == RECORD_HALVES || record->kind == RECORD_PLATE;
}

static void notice(BotSight *sight, const Frame *frame, Record *record, Tick noticed) {
    if (record_is_action(record)) {
        const Action *action = &frame->content->actions[record->enemy.index];
        if (record->until > noticed) { record->until = record->from + action->ticks; }
        if (action->wind_up > 0) { sight->danger_until = MAX(sight->danger_until, record->from + action->reach); }
    } else if (ends_unforeseen(record) && record->until > noticed) {
        record->until = TICK_NEVER;
    } else if (record->kind == RECORD_BODY && record_holds(record, frame->tick) && !record->body.barred &&
               record->id != frame->own->revived && !sight->revives && frame->tick >= sight->rescue.fights_until &&
               is_worth_rescue(frame, record) && is_nearest_to(frame, vec_of(record->body.at))) {
        sight->revives = true;
        sight->body = vec_of(record->body.at);
    }
}

void sight_update(BotSight *sight, const Frame *frame, int reaction_ticks) {
    Tick noticed = frame->tick - reaction_ticks;
    sight->tick = frame->tick;
    update_rescue_timer(&sight->rescue, frame, sight->revives);
    int count = frame->timeline->count;
    sight->newest[frame->tick % ARRIVALS_KEPT] = count ? frame->timeline->records[count - 1].id : 0;
    /* From here on every change raises the version. Bytes are compared, so that a new field cannot be left out. */
    static_assert(offsetof(BotSight, timeline.records) + sizeof sight->timeline.records == sizeof *sight,
                  "the records come last");
    uint8_t before[offsetof(BotSight, timeline.records)];
    memcpy(before, sight, sizeof before);
    bool changed = false;
    sight->content = frame->content;
    const Level *level = &frame->content->level;
    sight->danger_until =
        level->mover_count + level->zone_count + level->roamer_count + level->waypoint_count > 0 ? TICK_NEVER : 0;
    sight->leg = route_leg_near(frame->content, frame->own, 0, level->waypoint_count);
    sight->revives = false;
    turn_at_gates(sight, frame);
    HiddenEnemies hidden;
    find_hidden(frame, noticed, &hidden);
    sight->timeline.count = 0;
    const Record *end = frame->timeline->records + frame->timeline->count;
    for (const Record *record = frame->timeline->records; record < end; record++) {
        if (!is_noticed(sight, record, noticed) || is_hidden(&hidden, record)) { continue; }
        Record seen = *record;
        notice(sight, frame, &seen, noticed);
        Record *kept = &sight->timeline.records[sight->timeline.count++];
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false alarm costs only time. */
        changed = changed || memcmp(kept, &seen, sizeof seen) != 0;
        *kept = seen;
    }
    sight->duty = duty_choose(sight, frame);
    sight->version += changed || memcmp(before, sight, sizeof before) != 0;
}
