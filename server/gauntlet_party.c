#include "server/gauntlet_party.h"

enum {
    PICK_SHOWN_TICKS = TICKS_PER_SECOND,     /* After the last pick, for all to see it. */
    IDLER_PICK_TICKS = 4 * TICKS_PER_SECOND, /* For an idler, after the rest have picked. */
};

static int full_health(const Room *room) { return room->world.content->player.health; }

int32_t gauntlet_wounds_now(const Room *room, int seat) {
    const Seat *player = &room->world.seats[seat];
    /* Victory raises the fallen, and lying down must not be a way to heal. */
    bool was_raised = (room->world.run.slain || room->world.run.state == RUN_VICTORY) && player->downed_at > 0 &&
                      player->rises_at > room->world.run.ended;
    return full_health(room) - (was_raised ? 1 : MAX(seat_coming_health(player), 1));
}

static void set_wounds(Room *room, int seat, int32_t wounds) {
    int32_t least = full_health(room) * room->gauntlet.handicap.wounds / 100;
    room->gauntlet.news.seats[seat].wounds = CLAMP(wounds, least, full_health(room) - 1);
}

static void draw_offer(Room *room, int seat, int place) {
    GauntletRun *run = &room->gauntlet;
    GauntletSeat *player = &run->news.seats[seat];
    const Kits *kits = room->world.content->kits;
    BoonSet excluded = player->boons;
    for (int boon = 0; boon < kits->boon_count; boon++) {
        bool is_locked = !run->news.setup.is_daily && boon_set_has(&run->news.setup.locked, boon);
        if (is_locked || (kits->boons[boon].needs_teammates && room_member_count(room) == 1)) {
            boon_set_add(&excluded, boon);
        }
    }
    int drawn = gauntlet_draw_offer(kits, run->news.seed, place, seat, &excluded, player->offer);
    player->offer_count = MIN(drawn, MAX(BOON_OFFER_MAX - run->handicap.fewer_offered, 0));
}

static void take_boon(Room *room, int seat, int slot) {
    GauntletSeat *player = &room->gauntlet.news.seats[seat];
    player->picked = slot;
    boon_set_add(&player->boons, player->offer[slot]);
    room->gauntlet.news_changed = true;
}

/* A pick that was missed gives the first of its offer, so leaving and joining again draws nothing new. */
void gauntlet_let_in(Room *room, int seat) {
    GauntletRun *run = &room->gauntlet;
    GauntletSeat *player = &run->news.seats[seat];
    *player = (GauntletSeat){.plays = true, .boons = player->boons, .wounds = player->wounds, .picked = NOT_PICKED};
    set_wounds(room, seat, player->wounds);
    run->news_changed = true;
    for (int place = 0, due = 0; place < run->news.reached; place++) {
        if (run->handicap.boons_after_bosses_only && !(run->order.boss_places >> place & 1)) { continue; }
        if (boon_set_count(&player->boons) >= ++due) { continue; }
        draw_offer(room, seat, place);
        if (run->news.stage == GAUNTLET_PICK && place == run->news.place) { return; }
        if (player->offer_count > 0) { boon_set_add(&player->boons, player->offer[0]); }
        player->offer_count = 0;
    }
}

/* Any newcomer may be one of the party on a second client, so joining heals nobody. */
static int32_t worst_wounds(const GauntletRun *run) {
    int32_t worst = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (run->news.seats[seat].plays) { worst = MAX(worst, run->news.seats[seat].wounds); }
    }
    for (const GauntletLeaver *leaver = run->leavers; leaver < run->leavers + LEAVERS_KEPT; leaver++) {
        worst = MAX(worst, leaver->wounds);
    }
    return worst;
}

void gauntlet_rest_party(Room *room) {
    GauntletRun *run = &room->gauntlet;
    const GauntletRules *rules = &room->catalog->gauntlet;
    const FightPool *pool = run->order.boss_places >> run->news.place & 1 ? &rules->bosses : &rules->arenas;
    int32_t healed = full_health(room) * pool->healing / 100 * (100 + run->handicap.healing) / 100;
    int32_t worst = 0;
    run->idlers = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!run->news.seats[seat].plays) { continue; }
        set_wounds(room, seat, gauntlet_wounds_now(room, seat) - healed);
        worst = MAX(worst, run->news.seats[seat].wounds);
        run->idlers |= (unsigned)(room->world.seats[seat].idle || room->world.seats[seat].absent) << seat;
    }
    for (GauntletLeaver *leaver = run->leavers; leaver < run->leavers + LEAVERS_KEPT; leaver++) {
        leaver->wounds = MAX(leaver->wounds - healed, 0);
    }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        GauntletSeat *player = &run->news.seats[seat];
        if (!player->plays) { player->wounds = MAX(player->wounds - healed, worst); }
        if (room->members[seat].taken) { gauntlet_let_in(room, seat); }
    }
}

void gauntlet_note_arrival(Room *room, int seat) {
    GauntletRun *run = &room->gauntlet;
    if (seat >= PLAYERS_MAX || !gauntlet_is_underway(&run->news)) { return; }
    GauntletSeat *player = &run->news.seats[seat];
    *player = (GauntletSeat){.wounds = worst_wounds(run), .picked = NOT_PICKED};
    for (GauntletLeaver *leaver = run->leavers; leaver < run->leavers + LEAVERS_KEPT; leaver++) {
        if (!leaver->mark || leaver->mark != room->members[seat].marks.id) { continue; }
        player->boons = leaver->boons;
        player->wounds = leaver->wounds;
        run->starters |= (unsigned)leaver->is_starter << seat;
        *leaver = (GauntletLeaver){0};
        break;
    }
    run->news_changed = true;
    if (run->news.stage != GAUNTLET_FIGHT) { gauntlet_let_in(room, seat); }
}

void gauntlet_note_leaving(Room *room, int seat) {
    GauntletRun *run = &room->gauntlet;
    if (seat >= PLAYERS_MAX || !gauntlet_is_underway(&run->news)) { return; }
    GauntletSeat *player = &run->news.seats[seat];
    if (run->news.stage == GAUNTLET_FIGHT && player->plays) { player->wounds = gauntlet_wounds_now(room, seat); }
    run->leavers[run->leaver_count++ % LEAVERS_KEPT] =
        (GauntletLeaver){room->members[seat].marks.id, run->starters >> seat & 1, player->boons, player->wounds};
    *player = (GauntletSeat){.picked = NOT_PICKED};
    run->starters &= ~(1U << seat);
    run->idlers &= ~(1U << seat);
    run->news_changed = true;
}

bool gauntlet_keeps_out(const Room *room, int seat) {
    return room->gauntlet.news.stage == GAUNTLET_FIGHT && !room->gauntlet.news.seats[seat].plays;
}

bool gauntlet_receive_pick(Room *room, int seat, Wire *wire) {
    const GauntletNews *news = &room->gauntlet.news;
    BoonPick pick = {0};
    wire_boon_pick(wire, &pick);
    if (!wire_finish(wire)) { return false; }
    if (seat < PLAYERS_MAX && gauntlet_awaits_pick(news, seat) && pick.place == news->place &&
        pick.slot < news->seats[seat].offer_count) {
        take_boon(room, seat, pick.slot);
    }
    return true;
}

static bool a_person_has_picked(const Room *room) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Member *member = &room->members[seat];
        if (member_is_connected(member) && !member->is_bot && !gauntlet_awaits_pick(&room->gauntlet.news, seat)) {
            return true;
        }
    }
    return false;
}

bool gauntlet_follow_pick(Room *room) {
    GauntletRun *run = &room->gauntlet;
    GauntletNews *news = &run->news;
    Tick tick = room->world.tick;
    Tick from = MAX(tick, news->pick_opens);
    Tick ends = from + PICK_SHOWN_TICKS;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!gauntlet_awaits_pick(news, seat)) { continue; }
        const Member *member = &room->members[seat];
        bool idles = !member_is_connected(member) || run->idlers >> seat & 1;
        bool is_hurried = idles && (member->is_bot || a_person_has_picked(room));
        ends = MAX(ends, is_hurried ? from + IDLER_PICK_TICKS : news->pick_ends);
        if (tick >= news->pick_ends) { take_boon(room, seat, 0); }
    }
    run->news_changed |= ends < news->pick_ends;
    news->pick_ends = MIN(news->pick_ends, ends);
    return tick >= news->pick_ends;
}
