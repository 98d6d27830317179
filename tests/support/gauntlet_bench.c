#include "support/gauntlet_bench.h"

#include <stdlib.h>
#include <string.h>

static GauntletBench gauntlet;

static bool slay(void *context, const World *world, WorldInput *out) {
    (void)context;
    if (!gauntlet.slays || gauntlet.slew_at == world->tick || world->tick < world->run.attempt_began) { return false; }
    gauntlet.slew_at = world->tick;
    for (const EnemyState *state = world->enemies; state < world->enemies + world->enemy_count; state++) {
        *out = (WorldInput){.kind = INPUT_SET_HEALTH, .index = (int32_t)(state->enemy - world->content->enemies)};
        if (state->life && state->awake) { return true; }
    }
    return false;
}

static void *begin_run(void *context, bool *wants_replay) {
    *wants_replay = true;
    gauntlet.replay.size = 0;
    return context;
}

static void write_run(void *run, const uint8_t *bytes, size_t size) {
    (void)run;
    Bytes *replay = &gauntlet.replay;
    assert_true(replay->size + size <= 16 << 20);
    memcpy(replay->data + replay->size, bytes, size);
    replay->size += size;
}

static void end_run(void *run, const RunRecord *record) {
    (void)run;
    assert_true(gauntlet.record_count < GAUNTLET_RECORDS_MAX);
    gauntlet.records[gauntlet.record_count++] = *record;
}

static int64_t wall_seconds(void) { return gauntlet.wall_seconds; }

GauntletBench *gauntlet_bench_open(GauntletSaves saves) {
    gauntlet = (GauntletBench){.wall_seconds = 1800000000, .replay.data = allocate(16 << 20, 1)};
    gauntlet.bench = room_bench_create(
        (ServerConfig){.rooms_max = 2,
                       .wall_seconds = wall_seconds,
                       .gauntlet_saves = saves,
                       .runs = {.begin = begin_run, .write = write_run, .end = end_run, .inject = slay}});
    return &gauntlet;
}

void gauntlet_bench_close(void) {
    room_bench_destroy(gauntlet.bench);
    free(gauntlet.replay.data);
}

Visitor *gauntlet_bench_join(uint8_t copy, ClientConfig config) {
    config.join.mode = gauntlet.code.text[0] ? JOIN_BY_CODE : JOIN_NEW_ROOM;
    config.join.code = gauntlet.code;
    config.join.level = (Name){GAUNTLET_LEVEL};
    config.join.difficulty = DIFFICULTY_NORMAL;
    config.join.name[0] = (char)('A' + copy);
    config.player_secret[0] = copy;
    Visitor *visitor = room_bench_dial(gauntlet.bench, config);
    GAUNTLET_UNTIL(&gauntlet, visitor_plays(visitor));
    gauntlet.code = visitor_code(visitor);
    return visitor;
}

const World *gauntlet_bench_world(void) { return server_world(gauntlet.bench->server, gauntlet.code); }

GauntletNews news_of(const Visitor *visitor) {
    const Frame *frame = client_frame(visitor->client);
    return frame ? frame->gauntlet : (GauntletNews){0};
}

GauntletSeat own_seat(const Visitor *visitor) { return news_of(visitor).seats[client_frame(visitor->client)->seat]; }

int count_boons(BoonSet boons) {
    int count = 0;
    for (int boon = 0; boon < BOONS_MAX; boon++) { count += boon_set_has(&boons, boon); }
    return count;
}

void gauntlet_bench_await_fight(const Visitor *visitor) {
    GAUNTLET_UNTIL(&gauntlet,
                   news_of(visitor).stage == GAUNTLET_FIGHT &&
                       client_frame(visitor->client)->tick > client_frame(visitor->client)->attempt_began + 4);
}

void gauntlet_bench_win_fight(const Visitor *visitor) {
    gauntlet.slays = true;
    GAUNTLET_UNTIL(&gauntlet, news_of(visitor).stage >= GAUNTLET_PICK);
    gauntlet.slays = false;
}

void gauntlet_bench_pick_and_go_on(const Visitor *visitor) {
    for (const Visitor *each = gauntlet.bench->visitors; each < gauntlet.bench->visitors + gauntlet.bench->count;
         each++) {
        if (each->client) { client_pick_boon(each->client, 0); }
    }
    gauntlet_bench_await_fight(visitor);
}
