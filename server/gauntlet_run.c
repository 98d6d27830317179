#include "server/gauntlet_run.h"

#include "content/gauntlet_levels.h"
#include "core/text.h"
#include "platform/log.h"
#include "server/chat.h"
#include "server/gauntlet_party.h"
#include "server/leader.h"
#include "server/state.h"

#include <inttypes.h>
#include <string.h>

enum {
    VICTORY_TICKS = 3 * TICKS_PER_SECOND,    /* To see the last enemy fall, before the offers. */
    LOAD_WAIT_TICKS = 15 * TICKS_PER_SECOND, /* For the rest, once one person has the level. */
};

static void set_stage(Room *room, GauntletStage stage) {
    room->gauntlet.news.stage = stage;
    room->gauntlet.news_changed = true;
}

static void take_setup(Room *room, GauntletSetup setup) {
    GauntletRun *run = &room->gauntlet;
    const GauntletRules *rules = &room->catalog->gauntlet;
    setup.handicaps &= (1U << rules->handicap_count) - 1;
    run->handicap = handicaps_together(rules, setup.handicaps);
    run->news.setup = setup;
    run->news.day = setup.is_daily ? run->today : 0;
    run->news.rank = run->handicap.card.rank;
    run->news_changed = true;
}

static void grant_boons(Room *room) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        room->members[seat].choice.boons = room->gauntlet.news.seats[seat].boons;
    }
}

void gauntlet_reset(Room *room, const Content *content) {
    GauntletRun *run = &room->gauntlet;
    GauntletSetup setup = run->next_setup;
    bool had_boons = run->news.stage != GAUNTLET_NONE;
    *run = (GauntletRun){.next_setup = setup, .has_begun = run->has_begun};
    if (had_boons) { grant_boons(room); }
    if (!catalog_is_gauntlet(room->catalog, content)) { return; }
    run->waiting_room = content;
    take_setup(room, setup);
    set_stage(room, GAUNTLET_SETUP);
}

bool gauntlet_receive_setup(Room *room, int seat, Wire *wire) {
    GauntletSetup setup = {0};
    wire_gauntlet_setup(wire, &setup);
    if (!wire_finish(wire)) { return false; }
    if (seat != room->leader && !leader_allows(room, seat)) { return true; }
    leader_note_activity(room, seat);
    room->gauntlet.next_setup = setup;
    if (room->gauntlet.news.stage == GAUNTLET_SETUP) { take_setup(room, setup); }
    return true;
}

static void end_run(Room *room, GauntletOutcome outcome) {
    room->gauntlet.news.outcome = outcome;
    set_stage(room, GAUNTLET_OVER);
}

static void move_to(Server *server, Room *room, const Content *content, Micros now) {
    room_move(room, content, room->world.difficulty);
    server_allow_loading(server, room, now);
}

static const Content *next_level(const Room *room) {
    return catalog_find(room->catalog, room->gauntlet.order.levels[room->gauntlet.news.reached].text);
}

static void load_next_fight(Server *server, Room *room, Micros now) {
    GauntletRun *run = &room->gauntlet;
    run->news.place = run->news.reached;
    run->loaded_at = TICK_NEVER;
    set_stage(room, GAUNTLET_LOADING);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (room->members[seat].taken) { gauntlet_let_in(room, seat); }
    }
    move_to(server, room, next_level(room), now);
}

static void open_pick(Room *room, Tick delay) {
    GauntletNews *news = &room->gauntlet.news;
    news->place = news->reached - 1;
    news->pick_opens = room->world.tick + delay;
    news->pick_ends = news->pick_opens + room->catalog->gauntlet.pick_ticks;
    text_copy(news->next_title, sizeof news->next_title, next_level(room)->level.title);
    set_stage(room, GAUNTLET_PICK);
}

static void draw_run(Room *room, uint64_t seed, int32_t day) {
    GauntletRun *run = &room->gauntlet;
    const GauntletRules *rules = &room->catalog->gauntlet;
    run->order = gauntlet_draw_order(rules, run->news.setup.handicaps, seed);
    run->news.seed = seed;
    run->news.day = day;
    run->news.fights = run->order.fights;
    run->news.boss_places = run->order.boss_places;
    for (int index = 0; index < rules->variant_count; index++) {
        run->news.variants[index] = rules->variants[index].look;
    }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { run->starters |= (unsigned)room->members[seat].taken << seat; }
    log_line(LOG_INFO, "room %s began a Gauntlet: seed %" PRIu64 ", rank %d", room->code.text, seed, run->news.rank);
}

/* True if it goes on with a pick. */
static bool resume_run(Room *room, const ResumedGauntlet *resumed) {
    const GauntletNews *saved = &resumed->news;
    GauntletNews *news = &room->gauntlet.news;
    take_setup(room, saved->setup);
    draw_run(room, saved->seed, saved->day);
    news->reached = MIN(saved->reached, news->fights - 1);
    news->millis = saved->millis;
    room->gauntlet.credit.is_closed = true;
    if (news->reached > 0) { open_pick(room, 0); }
    bool picks = false;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!room->members[seat].taken) { continue; }
        const GauntletSeat *was = &saved->seats[saved->seats[seat].plays ? seat : 0];
        news->seats[seat].wounds = was->wounds;
        news->seats[seat].boons = saved->seats[seat].boons;
        if (saved->seats[seat].plays) { room->members[seat].choice.fighter = resumed->fighters[seat]; }
        gauntlet_let_in(room, seat);
        picks |= gauntlet_awaits_pick(news, seat);
    }
    return picks;
}

static void begin_run(Server *server, Room *room, Micros now) {
    GauntletRun *run = &room->gauntlet;
    const ServerConfig *config = &server->lobby.config;
    const ResumedGauntlet *saved = run->has_begun ? NULL : config->gauntlet_saves.resumed;
    const Content *waiting_room = catalog_find(config->catalog, GAUNTLET_LEVEL);
    if (waiting_room && catalog_is_gauntlet(config->catalog, waiting_room)) {
        room->catalog = config->catalog;
    } else {
        waiting_room = run->waiting_room;
    }
    GauntletSetup setup = run->next_setup;
    *run = (GauntletRun){.next_setup = setup, .has_begun = true, .waiting_room = waiting_room};
    if (saved && resume_run(room, saved)) { return; }
    if (!saved) {
        int32_t day = setup.is_daily ? server_today(server) : 0;
        uint64_t seed = setup.has_seed ? setup.seed : gauntlet_draw_seed(&room->world.random);
        take_setup(room, setup);
        draw_run(room, setup.is_daily ? gauntlet_daily_seed(day) : seed, day);
    }
    load_next_fight(server, room, now);
}

/* Bots and a couch's other players have no art to load, so their being ready says nothing of the people. */
static bool party_has_loaded(Room *room) {
    GauntletRun *run = &room->gauntlet;
    int loading = 0, loaded = 0, people_loading = 0, people_loaded = 0;
    for (const Member *member = room->members; member < room->members + PLAYERS_MAX; member++) {
        if (!member_is_connected(member)) { continue; }
        ++*(member->replication.live ? &loaded : &loading);
        if (!member->is_bot && !member->couch.is_companion) {
            ++*(member->replication.live ? &people_loaded : &people_loading);
        }
    }
    if (people_loaded == 0 && (people_loading > 0 || loaded == 0)) { return false; }
    run->loaded_at = MIN(run->loaded_at, room->world.tick);
    return loading == 0 || room->world.tick - run->loaded_at >= LOAD_WAIT_TICKS;
}

static void begin_fight(Room *room) {
    GauntletRun *run = &room->gauntlet;
    World *world = &room->world;
    world->terms = gauntlet_terms(&room->catalog->gauntlet, run->news.setup.handicaps, &run->order, run->news.place);
    world->random.state = gauntlet_fight_seed(run->news.seed, run->news.place);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!room->members[seat].taken) { continue; }
        world->terms.wounds[seat] = run->news.seats[seat].wounds;
        run->credit.is_closed |= !(run->starters >> seat & 1);
    }
    set_stage(room, GAUNTLET_FIGHT);
    grant_boons(room);
    room_start_fight(room);
}

static bool anybody_plays(const GauntletNews *news) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (news->seats[seat].plays) { return true; }
    }
    return false;
}

/* A fight that is resumed begins again with the wounds and the time that it had cost, so that quitting undoes no hit.
 */
static void save_if_changed(Room *room, const GauntletSaves *saves) {
    GauntletRun *run = &room->gauntlet;
    if (!saves->save || !run->has_begun || run->news.stage < GAUNTLET_LOADING) { return; }
    GauntletNews news = run->news;
    bool fights = news.stage == GAUNTLET_FIGHT;
    bool changed = news.stage != run->saved.stage;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        GauntletSeat *player = &news.seats[seat];
        const GauntletSeat *before = &run->saved.seats[seat];
        if (fights && player->plays) { player->wounds = MAX(gauntlet_wounds_now(room, seat), before->wounds); }
        changed |=
            player->plays != before->plays || player->wounds != before->wounds || player->picked != before->picked;
    }
    if (!changed) { return; }
    if (fights) { news.millis += millis_of(MAX(room->world.tick - room->world.run.began, 0)); }
    run->saved = news;
    ResumedGauntlet resumed = {.news = news};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { resumed.fighters[seat] = room->members[seat].choice.fighter; }
    saves->save(saves->context, &resumed, &room->world);
}

void gauntlet_lead_on(Server *server, Room *room, Micros now) {
    GauntletRun *run = &room->gauntlet;
    GauntletStage stage = run->news.stage;
    if (stage == GAUNTLET_NONE || room_connected_count(room) + room->spectators == 0) { return; }
    bool starts = run->wants_start && !gauntlet_is_underway(&run->news) && !server->lobby.draining;
    run->wants_start = false;
    if (stage == GAUNTLET_SETUP && run->today != server_today(server)) {
        run->today = server_today(server);
        take_setup(room, run->next_setup);
    }
    if (starts) {
        begin_run(server, room, now);
    } else if ((stage == GAUNTLET_LOADING || stage == GAUNTLET_PICK) && server->lobby.draining) {
        end_run(room, GAUNTLET_CUT_SHORT);
        run_recorder_abandon(room);
        chat_notice(room, NO_SEAT, "The server is stopping, so this Gauntlet ends here.");
    } else if (stage == GAUNTLET_FIGHT && !anybody_plays(&run->news)) {
        end_run(room, GAUNTLET_LOST);
        run_recorder_abandon(room);
        move_to(server, room, run->waiting_room, now);
    } else if (stage == GAUNTLET_PICK && gauntlet_follow_pick(room)) {
        load_next_fight(server, room, now);
    } else if (stage == GAUNTLET_LOADING && party_has_loaded(room) && world_can_start_run(&room->world)) {
        begin_fight(room);
    }
    grant_boons(room);
    save_if_changed(room, &server->lobby.config.gauntlet_saves);
}

void gauntlet_follow(Room *room) {
    GauntletRun *run = &room->gauntlet;
    GauntletNews *news = &run->news;
    const Run *fight = &room->world.run;
    if (news->stage != GAUNTLET_FIGHT || fight->state == RUN_FIGHTING) { return; }
    news->millis = (int32_t)MIN((int64_t)news->millis + fight->result.millis, INT32_MAX);
    if (fight->state != RUN_VICTORY) {
        end_run(room, GAUNTLET_LOST);
        return;
    }
    news->reached++;
    if (!run->credit.is_closed) {
        run->credit = (GauntletCredit){false, news->reached, news->millis, MAX(run->credit.eased, fight->result.eased)};
    }
    if (news->reached == news->fights) {
        end_run(room, GAUNTLET_WON);
        return;
    }
    open_pick(room, VICTORY_TICKS);
    gauntlet_rest_party(room);
}
