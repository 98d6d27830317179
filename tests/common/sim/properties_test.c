/* What holds in every fight: seeded parties press anything, at any lag, and come and go. */
#include "common/sim/sparring.h"

#include <stdlib.h>

enum { SEEDS = 4, TICKS = 4000 };

#define LEAP_HIT HIT(32, 39, GOLD_HARM)
#define VOLLEY_SHOTS SHOT(30) "," SHOT(45)

/* Has every kind of thing that an action can hold, and little health, so that runs are won as well as lost. */
static const char BRAWLER[] =
    "{'version': 1, 'boss': true, 'size': [3, 5], 'health': 120, 'posture': 8, 'stun_ticks': 150, 'actions': {"
    "'rest': {'stages': [{'ticks': 10, 'pose': 'idle'}]},"
    "'leap': {'travel': {'kind': 'to_target', 'distance': 12}, 'stages': [{'ticks': 40, 'pose': 'leap', 'travel': 1,"
    "  'arc': 3, 'hits': [" LEAP_HIT "]}, {'ticks': 20, 'pose': 'idle', 'recovery': true}]},"
    "'volley': {'stages': [{'ticks': 50, 'pose': 'fire', 'shots': [" VOLLEY_SHOTS ","
    "  {'tick': 35, 'ticks': 60, 'aim': 'lob', 'arc': 4, 'radius': 1, " RED_HARM "}]}]},"
    "'blaze': {'stages': [{'ticks': 90, 'pose': 'fire', 'hits': [{'first': 30, 'last': 89, 'repeat': 20, 'circle': 4,"
    "  'anchor': 'target', 'damage': 30, 'knockback': [30, 20]}]}]},"
    "'call': {'stages': [{'ticks': 20, 'pose': 'call', 'summons': [{'tick': 5, 'enemy': 'minion', 'at': [3, 0]}]}]}},"
    "'phases': [{'rest': 'rest', 'choices': [{'actions': ['leap']}, {'actions': ['volley']}, {'actions': ['blaze']},"
    "  {'actions': ['call'], 'minions_below': 2}]},"
    "{'health': 0.5, 'rest': 'rest', 'choices': [{'actions': ['leap', 'volley', 'blaze']}]}]}";
static const char MINION[] = ARENA_ENEMY(
    "'health': 10, 'posture': 10", "'spit': {'stages': [{'ticks': 90, 'pose': 'fire', 'shots': [" SHOT(30) "]}]},",
    "{'actions': ['spit']}");

typedef struct {
    Arena *arena;
    Random random;
    Command held[PLAYERS_MAX];
} Brawl;

static Brawl brawl_create(uint64_t seed) {
    ArenaPlan plan = {.enemies = {{"brawler", BRAWLER, 24}, {.name = "minion", MINION}},
                      .no_floor = true,
                      .objects = {{.type = "solid", 10, 0, 19, ARENA_FLOOR},
                                  {.type = "solid", 10, ARENA_FLOOR, 1, 20},
                                  {.type = "solid", 32, 0, 2, 24},
                                  {.type = "solid", 12, ARENA_FLOOR + 3, 2.3F, 1},
                                  {.type = "platform", 18, ARENA_FLOOR + 2.5F, 4, 0.5F},
                                  {.type = "solid", 11, 12, 7, 1},
                                  {.type = "gravity", 14, ARENA_FLOOR + 2, 2, 6},
                                  {.type = "spikes", 27, ARENA_FLOOR, 1, 0.5F},
                                  {.type = "pickup", 22, ARENA_FLOOR + 1, .name = "power"}},
                      .tmx_objects = "<object type='solid' x='352' y='896'><polygon points='0,0 160,0 0,-64'/></object>"
                                     "<object type='mover' x='896' y='880' width='96' height='16'><properties>"
                                     "<property name='swing_x' value='3'/><property name='swing_y' "
                                     "value='2'/><property name='crumbles' value='true'/></properties></object>",
                      .players = 1 + (int)(seed % PLAYERS_MAX),
                      .difficulty = DIFFICULTY_NAMES[seed % DIFFICULTY_COUNT],
                      .seed = seed};
    return (Brawl){.arena = arena_create(&plan), .random = random_stream(seed, 1)};
}

static void come_or_go(Brawl *brawl) {
    World *world = &brawl->arena->world;
    int seat = 1 + (int)random_below(&brawl->random, PLAYERS_MAX - 1);
    if (!world->seats[seat].taken) {
        world_seat(world, seat);
    } else if (random_chance(&brawl->random, 0.3F)) {
        world_unseat(world, seat);
    } else {
        world_set_absent(world, seat, !world->seats[seat].absent);
    }
}

static void brawl_step(Brawl *brawl) {
    Random *random = &brawl->random;
    if (random_chance(random, 0.005F)) { come_or_go(brawl); }
    if (random_chance(random, 0.03F)) { world_start_run(&brawl->arena->world); }
    Command commands[PLAYERS_MAX];
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (random_chance(random, 0.01F)) { brawl->arena->lag[seat] = (int)random_below(random, PAST_TICKS + 1); }
        if (random_chance(random, 0.05F)) {
            brawl->held[seat] = random_bits(random) & (HOLD_LEFT | HOLD_RIGHT | HOLD_GUARD | HOLD_JUMP | HOLD_DOWN);
        }
        commands[seat] = brawl->held[seat];
        if (random_chance(random, 0.3F)) { commands[seat] |= (Command)(1 << random_below(random, 11)); }
        if (random_chance(random, 0.01F)) { commands[seat] = (Command)random_bits(random); }
    }
    arena_step(brawl->arena, commands);
}

static void check_player(const Arena *arena, const PlayerState *player) {
    if (player->move == MOVE_ABSENT) { return; }
    assert_true(vec_length(player->velocity) < 4);
    assert_true(player->position.x > 0 && player->position.x < ARENA_WIDTH && fabsf(player->position.y) < 100);
    assert_false(terrain_blocks_body(arena->content->level.terrain, player->position));
    assert_in_range(player->health, 0, arena->rules->health);
    assert_in_range(player->energy, 0, arena->rules->energy);
    assert_in_range(player->move, 0, MOVE_COUNT - 1);
    assert_int_equal(player->move == MOVE_DOWNED, player->health == 0);
    assert_true(player->parry_window == 0 || player->move == MOVE_GUARD || player->move == MOVE_PARRY);
    for (int shot = 0; shot < OWN_SHOTS_MAX; shot++) { assert_true(vec_length(player->shots[shot].position) < 200); }
}

TEST(every_number_stays_in_range_and_nobody_enters_a_wall) {
    bool deeds_seen[DEED_KIND_COUNT] = {0};
    bool states_seen[RUN_STATE_COUNT] = {0};
    for (uint64_t seed = 0; seed < 3 * SEEDS; seed++) {
        Brawl brawl = brawl_create(seed);
        const World *world = &brawl.arena->world;
        for (int tick = 0; tick < TICKS; tick++) {
            brawl_step(&brawl);
            states_seen[world->run.state] = true;
            for (int seat = 0; seat < PLAYERS_MAX; seat++) { check_player(brawl.arena, &world->seats[seat].state); }
            for (const EnemyState *living = world->enemies; living < world->enemies + world->enemy_count; living++) {
                assert_true(!living->life || (living->health > 0 && living->health <= living->enemy->health));
                assert_true(living->posture >= 0 && living->posture < living->enemy->posture);
            }
            assert_true(world->timeline.count < TIMELINE_CAPACITY / 2);
        }
        for (int index = 0; index < brawl.arena->log_count; index++) {
            deeds_seen[brawl.arena->log[index].deed.kind] = true;
        }
        arena_destroy(brawl.arena);
    }
    /* The brawls must reach the rules that they are meant to try. Nobody guards at random for a whole revive.
     * The deeds of team play need other enemies, and team_test reaches them. */
    for (int kind = 0; kind < DEED_STAND; kind++) {
        if (!deeds_seen[kind] && kind != DEED_REVIVE) { fail_msg("no deed of kind %d", kind); }
    }
    assert_true(states_seen[RUN_VICTORY] && states_seen[RUN_DEFEAT]);
}

static bool resolves(const LoggedDeed *logged) {
    return deed_is_outcome(&logged->deed) && logged->deed.kind != DEED_DODGE;
}

TEST(each_player_resolves_each_hit_once) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Brawl brawl = brawl_create(seed);
        for (int tick = 0; tick < TICKS; tick++) { brawl_step(&brawl); }
        const LoggedDeed *end = brawl.arena->log + brawl.arena->log_count;
        int resolved = 0;
        for (const LoggedDeed *first = brawl.arena->log; first < end; first++) {
            resolved += resolves(first);
            for (const LoggedDeed *later = first + 1; resolves(first) && later < end; later++) {
                assert_false(later->seat == first->seat && later->deed.hit == first->deed.hit);
            }
        }
        assert_true(resolved > 10);
        arena_destroy(brawl.arena);
    }
}

TEST(no_record_is_made_or_ended_in_the_past_and_orders_are_announced) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Brawl brawl = brawl_create(seed);
        const World *world = &brawl.arena->world;
        for (int tick = 0; tick < TICKS; tick++) {
            Tick complete = world->tick;
            int64_t next = world->journal.count;
            brawl_step(&brawl);
            for (; next < world->journal.count; next++) {
                const Change *change = &world->journal.changes[next % JOURNAL_CAPACITY];
                const Record *record = &change->record;
                assert_true(record_is_valid(record, world->content));
                assert_true(change->made > complete);
                assert_true((change->ends ? record->until : record->from) >= change->made);
                assert_true(change->ends || !record_is_order(record) || record->from >= change->made + ANNOUNCE_TICKS);
            }
        }
        arena_destroy(brawl.arena);
    }
}

static void assert_same_field(const Content *content, const Timeline *one, const Timeline *other, Tick tick) {
    static EnemyPoses poses[2];
    static Threats threats[2];
    for (int side = 0; side < 2; side++) {
        enemy_poses_at(content, side ? other : one, tick, &poses[side]);
        threats_at(content, side ? other : one, tick, content->level.bounds, &threats[side]);
    }
    assert_int_equal(poses[0].count, poses[1].count);
    for (int index = 0; index < poses[0].count; index++) {
        assert_memory_equal(poses[0].items[index].record, poses[1].items[index].record, sizeof(RecordId));
        assert_memory_equal(&poses[0].items[index].position, &poses[1].items[index].position, sizeof(Vec));
    }
    assert_int_equal(threats[0].count, threats[1].count);
    for (int index = 0; index < threats[0].count; index++) {
        assert_int_equal(threats[0].items[index].id, threats[1].items[index].id);
    }
}

TEST(forgetting_old_records_never_changes_a_tick_that_can_still_be_played) {
    for (uint64_t seed = 0; seed < 2 * SEEDS; seed++) {
        Brawl brawl = brawl_create(seed);
        const World *world = &brawl.arena->world;
        Timeline *whole = allocate(1, sizeof *whole);
        for (int64_t next = 0; world->tick < TICKS && whole->count < TIMELINE_CAPACITY - ENEMIES_MAX;) {
            brawl_step(&brawl);
            for (; next < world->journal.count; next++) {
                const Change *change = &world->journal.changes[next % JOURNAL_CAPACITY];
                if (change->ends) {
                    timeline_end(whole, change->record.id, change->record.until);
                } else {
                    assert_true(timeline_add(whole, &change->record));
                }
            }
            assert_same_field(world->content, whole, &world->timeline, world->tick - PAST_TICKS);
            assert_same_field(world->content, whole, &world->timeline, world->tick);
        }
        assert_true(world->timeline.count < whole->count / 2);
        free(whole);
        arena_destroy(brawl.arena);
    }
}

TEST(equal_seeds_give_equal_worlds_and_another_seed_does_not) {
    Brawl brawls[3] = {brawl_create(3), brawl_create(3), brawl_create(3)};
    brawls[2].arena->world.random = random_stream(4, 0);
    for (int tick = 0; tick < TICKS; tick++) {
        for (int index = 0; index < 3; index++) { brawl_step(&brawls[index]); }
        assert_int_equal(world_hash(&brawls[0].arena->world), world_hash(&brawls[1].arena->world));
    }
    assert_memory_equal(arena_player(brawls[0].arena, 0), arena_player(brawls[1].arena, 0), sizeof(PlayerState));
    assert_memory_not_equal(arena_player(brawls[0].arena, 0), arena_player(brawls[2].arena, 0), sizeof(PlayerState));
    for (int index = 0; index < 3; index++) { arena_destroy(brawls[index].arena); }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_number_stays_in_range_and_nobody_enters_a_wall),
        cmocka_unit_test(each_player_resolves_each_hit_once),
        cmocka_unit_test(no_record_is_made_or_ended_in_the_past_and_orders_are_announced),
        cmocka_unit_test(forgetting_old_records_never_changes_a_tick_that_can_still_be_played),
        cmocka_unit_test(equal_seeds_give_equal_worlds_and_another_seed_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
