#include "protocol/summarise.h"

#include "sim/movers.h"

#include <stdlib.h>

static int32_t steps_of(float value, int steps) { return (int32_t)floorf(value * (float)steps + 0.5F); }

/* Rounds up, so that a bar is empty only when nothing is left. */
static int32_t share_steps(double part, double whole, int steps) {
    return whole > 0 ? (int32_t)CLAMP(ceil(part / whole * steps), 0, steps) : 0;
}

static void summarise_perk(PlayerSummary *summary, int perk) {
    int32_t count = (summary->last_perks + 1) & ((1 << PERK_COUNT_BITS) - 1);
    int32_t kept = summary->last_perks >> PERK_COUNT_BITS & ((1 << PERK_BITS * (PERKS_TOLD - 1)) - 1);
    summary->last_perks = (kept << PERK_BITS | perk) << PERK_COUNT_BITS | count;
}

void summarise_deed(PlayerSummary *summary, const Deed *deed, const PlayerState *player) {
    if (deed->kind == DEED_PERK) { summarise_perk(summary, deed->index); }
    if (!DEED_TRAITS[deed->kind].reaches_teammates) { return; }
    summary->deed_count = (summary->deed_count + 1) & UINT16_MAX;
    summary->last_deeds =
        (summary->last_deeds << DEED_KIND_BITS | (int32_t)deed->kind) & ((1 << DEED_KIND_BITS * DEEDS_TOLD) - 1);
    if (deed->kind != DEED_SHOOT && deed->kind != DEED_DEFLECT) { return; }
    const OwnShot *latest = player->shots;
    for (const OwnShot *shot = player->shots; shot < player->shots + OWN_SHOTS_MAX; shot++) {
        if (!shot->perk && (latest->perk || shot->ticks_left > latest->ticks_left)) { latest = shot; }
    }
    summary->shot_x = steps_of(latest->velocity.x, VELOCITY_STEPS);
    summary->shot_y = steps_of(latest->velocity.y, VELOCITY_STEPS);
}

void summarise_player(PlayerSummary *summary, const PlayerState *player, const Content *content, Tick cursor,
                      Tick tick) {
    summary->lag = (int32_t)(tick - cursor);
    summary->mover = player->mover <= content->level.mover_count ? player->mover : 0;
    Vec base = summary->mover ? mover_box(&content->level.movers[summary->mover - 1], cursor, 0).centre : vec(0, 0);
    summary->x = steps_of(player->position.x - base.x, POSITION_STEPS);
    summary->y = steps_of(player->position.y - base.y, POSITION_STEPS);
    summary->stance = stance_of(player);
    if (player->move != MOVE_ABSENT) { summary->move_began = (uint16_t)(cursor - player->move_age); }
    summary->energy = player->energy;
    summary->health = player->health;
}

/* Small changes are not worth their bytes. */
void summarise_ping(PlayerSummary *summary, float millis) {
    int32_t ping = steps_of(MIN(millis / PING_STEP_MILLIS, UINT16_MAX), 1);
    if (abs(ping - summary->ping) > 1) { summary->ping = ping; }
}

static int32_t revived_steps(const World *world, const Seat *downed) {
    if (!downed->taken || downed->state.move != MOVE_DOWNED) { return 0; }
    const Record *body = timeline_find(&world->timeline, downed->body);
    if (!body) { return downed->cursor < downed->rises_at ? SHARE_STEPS : 0; }
    int progress = 0;
    for (const Seat *seat = world->seats; seat < world->seats + PLAYERS_MAX; seat++) {
        if (seat->taken && seat->state.reviving == body->id) { progress = MAX(progress, seat->state.revive_progress); }
    }
    return share_steps(progress, body->body.revive_ticks, SHARE_STEPS);
}

void summarise_world(const World *world, PlayerSummary players[PLAYERS_MAX], Summary *out) {
    *out = (Summary){.tick = world->tick};
    const EnemyState *boss = world_boss(world);
    if (boss) {
        out->bars.boss = (int32_t)(boss->enemy - world->content->enemies) + 1;
        out->bars.health = share_steps(boss->health, boss->enemy->health, HEALTH_STEPS);
        out->bars.posture = share_steps(boss->posture, boss->enemy->posture, SHARE_STEPS);
        out->bars.phase = boss->phase;
    }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!world->seats[seat].taken) { continue; }
        summarise_player(&players[seat], &world->seats[seat].state, world->content, world->seats[seat].cursor,
                         world->tick);
        out->players[seat] = players[seat];
        out->bars.revived[seat] = revived_steps(world, &world->seats[seat]);
    }
}
