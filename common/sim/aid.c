/* The server's part in perks: loadouts, the triggers that only it can judge, and the records that carry effects from
 * one player to another. All are announced, so that no client mispredicts them. */
#include "sim/perks.h"
#include "sim/world_parts.h"

static Tick announced_tick(const World *world) { return world_present(world) + ANNOUNCE_TICKS; }

void order_loadout(World *world, int seat, Loadout loadout) {
    const Record *before = loadout_order_of(&world->timeline, seat);
    if (before) { world_end_record_at(world, before->id, announced_tick(world)); }
    world_add_record(world, (Record){.kind = ORDER_LOADOUT,
                                     .subject = (uint32_t)seat,
                                     .from = announced_tick(world),
                                     .until = TICK_NEVER,
                                     .loadout = loadout});
}

void end_aid_of(World *world, int seat, int perk) {
    for (const Record *record = world->timeline.records; record < world->timeline.records + world->timeline.count;
         record++) {
        if (record->kind == RECORD_AID && record->aid.seat == seat && (perk == ANY_PERK || record->aid.perk == perk)) {
            world_end_record_at(world, record->id, announced_tick(world));
        }
    }
}

static int recipients_of(const World *world, const Perk *perk, int seat) {
    int taken = 0;
    for (int other = 0; other < PLAYERS_MAX; other++) { taken |= world->seats[other].taken << other; }
    return perk->recipients == TO_SELF ? 1 << seat : perk->recipients == TO_PARTY ? taken : taken & ~(1 << seat);
}

static void give_aid(World *world, int seat, int seats, const Deed *deed) {
    const Perk *perk = &world->content->kits->perks[deed->index];
    if (!seats || !world_has_room(world)) { return; }
    if (perk_is_placed(perk)) { end_aid_of(world, seat, deed->index); }
    world_add_record(world, (Record){.kind = RECORD_AID,
                                     .subject = deed->enemy,
                                     .from = announced_tick(world),
                                     .until = announced_tick(world) + (perk_is_placed(perk) ? perk->ticks : 1),
                                     .aid = {deed->index, seat, seats, point_of(deed->at)}});
}

void apply_aid(World *world, int seat, const Deed *deed) {
    const Perk *perk = &world->content->kits->perks[deed->index];
    int served = perk_is_placed(perk) ? 0 : 1 << seat; /* In their own step. */
    give_aid(world, seat, recipients_of(world, perk, seat) & ~served, deed);
}

void fire_team_perks(World *world, Trigger trigger, int seats) {
    const Kits *kits = world->content->kits;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!(seats >> seat & 1) || !world->seats[seat].taken) { continue; }
        const PlayerState *player = &world->seats[seat].state;
        PerkWalk walk = perks_of(kits, &player->loadout);
        for (const Perk *perk; (perk = perk_next(&walk));) {
            if (perk->trigger != trigger) { continue; }
            give_aid(world, seat, recipients_of(world, perk, seat),
                     &(Deed){.index = (int)(perk - kits->perks), .at = player->position});
        }
    }
}
