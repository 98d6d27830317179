/* What a client refuses of a server's records, and a world of a replay's inputs. */
#include "content/gauntlet_rules.h"
#include "sim/world_input.h"
#include "support/arena.h"

#define ENEMY_RECORD(record_kind) ((Record){.id = 1, .kind = (record_kind), .enemy.facing = 1})

/* `record` is accepted with `member` at `good`, and refused with it at `bad`. */
#define assert_limit(record, member, good, bad)                                                                        \
    do {                                                                                                               \
        Record changed = (record);                                                                                     \
        changed.member = (good);                                                                                       \
        assert_true(record_is_valid(&changed, content));                                                               \
        changed.member = (bad);                                                                                        \
        assert_false(record_is_valid(&changed, content));                                                              \
    } while (false)

enum { FAR_SIDE = 256 * LEVEL_EXTENT_MAX };

static Arena *arena;
static const Content *content;

static int open_level(void **state) {
    (void)state;
    arena = arena_create_empty(&(ArenaPlan){
        .enemies = {{"guard", ARENA_ENEMY("'health': 1", "'nap': {'stages': [{'ticks': 1, 'pose': 'idle'}]},", ""),
                     40}},
        .objects = {{"arena", 30, ARENA_FLOOR, 16, 10},
                    {"entry", .x = 35, .y = ARENA_FLOOR},
                    {"mover", 4, 12, 4, 0.5F},
                    {"checkpoint", 50, ARENA_FLOOR, 1, 10}}});
    content = arena->content;
    return 0;
}

static int close_level(void **state) {
    (void)state;
    arena_destroy(arena);
    return 0;
}

static void assert_point_limits(Record record, size_t offset) {
    static const Point FAR[] = {{INT32_MAX, 0}, {INT32_MIN, 0}, {0, INT32_MAX}, {0, INT32_MIN}};
    Point *point = (Point *)((char *)&record + offset);
    *point = (Point){FAR_SIDE, -FAR_SIDE};
    assert_true(record_is_valid(&record, content));
    for (size_t index = 0; index < COUNT_OF(FAR); index++) {
        *point = FAR[index];
        assert_false(record_is_valid(&record, content));
    }
}

TEST(a_record_has_an_id_of_its_own_and_does_not_end_before_it_begins) {
    Record clear = {.id = 1, .kind = RECORD_CLEAR};
    assert_limit(clear, id, 1, 0);
    assert_limit(clear, id, FIRST_ROAMER_ID - 1, FIRST_ROAMER_ID);
    assert_limit(clear, until, 0, -1);
}

TEST(every_kind_of_record_and_deed_has_its_traits_and_keeps_its_released_number) {
    Error records = {""}, deeds = {""};
    for (int kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        const RecordTraits *traits = &RECORD_TRAITS[kind];
        assert_non_null(traits->name);
        error_set(&records, "%s%s%s%s%s,", records.text, traits->name, traits->values == VALUES_ENEMY ? ":enemy" : "",
                  traits->shapes_field ? ":field" : "", traits->is_order ? ":order" : "");
    }
    for (int kind = 0; kind < DEED_KIND_COUNT; kind++) {
        assert_non_null(DEED_TRAITS[kind].name);
        error_set(&deeds, "%s%s,", deeds.text, DEED_TRAITS[kind].name);
    }
    static const char RECORDS[] = "enemy:enemy,action:enemy,stun:enemy,death:enemy,clear,shot end,fall,flip:field,"
                                  "arena:field,checkpoint:field,slain:field,body,spawn:order,teleport:order,revive:"
                                  "order,leave:order,return:order,";
    static const char DEEDS[] = "dodge,parry,deflect,guard,hurt,strike,shot strike,finisher,downed,revive,enter,exit,"
                                "pickup,tread,appear,rise,jump,land,flip,dash,swing,shoot,raise parry,";
    assert_memory_equal(records.text, RECORDS, sizeof RECORDS - 1);
    assert_memory_equal(deeds.text, DEEDS, sizeof DEEDS - 1);
}

TEST(an_enemys_record_names_only_what_there_is_and_stays_near_the_level) {
    assert_int_not_equal(content->action_count, content->enemy_count);
    for (RecordKind kind = RECORD_ENEMY; kind < RECORD_KIND_COUNT; kind++) {
        Record record = ENEMY_RECORD(kind);
        if (!record_is_of_enemy(&record)) { continue; }
        int count = record_is_action(&record) ? content->action_count : content->enemy_count;
        assert_limit(record, enemy.index, 0, -1);
        assert_limit(record, enemy.index, count - 1, count);
        assert_limit(record, enemy.facing, -1, 0);
        assert_limit(record, enemy.target_seat, NO_SEAT, NO_SEAT - 1);
        assert_limit(record, enemy.target_seat, PLAYERS_MAX - 1, PLAYERS_MAX);
        if (kind == RECORD_ENEMY) {
            assert_limit(record, enemy.variant, 0, -1);
            assert_limit(record, enemy.variant, VARIANTS_MAX, VARIANTS_MAX + 1);
            assert_limit(record, enemy.toughness, STRENGTH_MIN, STRENGTH_MIN - 1);
            assert_limit(record, enemy.toughness, STRENGTH_MAX, STRENGTH_MAX + 1);
        } else {
            assert_limit(record, enemy.extra_damage, STRENGTH_MIN, STRENGTH_MIN - 1);
            assert_limit(record, enemy.extra_damage, 100, INT32_MAX);
            assert_limit(record, enemy.drop, FAR_SIDE, INT32_MAX);
        }
        assert_limit(record, enemy.travel, FAR_SIDE, INT32_MAX);
        assert_limit(record, enemy.climb, -FAR_SIDE, INT32_MIN);
        assert_point_limits(record, offsetof(Record, enemy.origin));
        assert_point_limits(record, offsetof(Record, enemy.aim));
    }
}

TEST(an_order_or_a_body_is_for_a_seat_and_within_the_rules) {
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        Record order = {.id = 1, .kind = kind};
        if (!record_is_order(&order)) { continue; }
        assert_limit(order, subject, PLAYERS_MAX - 1, PLAYERS_MAX);
        if (kind == ORDER_LOADOUT) { continue; }
        assert_limit(order, order.health, 0, -1);
        assert_limit(order, order.health, content->player.health, content->player.health + 1);
        assert_limit(order, order.difficulty, DIFFICULTY_COUNT - 1, DIFFICULTY_COUNT);
        assert_point_limits(order, offsetof(Record, order.at));
    }
    Record body = {.id = 1, .kind = RECORD_BODY, .body.revive_ticks = 1};
    assert_limit(body, subject, PLAYERS_MAX - 1, PLAYERS_MAX);
    assert_limit(body, body.revive_ticks, 1, 0);
    assert_point_limits(body, offsetof(Record, body.at));
}

TEST(a_loadout_or_an_aid_names_only_the_fighters_boons_and_perks_that_there_are) {
    const Kits *kits = content->kits;
    Record order = {.id = 1, .kind = ORDER_LOADOUT};
    assert_limit(order, loadout.fighter, 0, -1);
    assert_limit(order, loadout.fighter, kits->fighter_count - 1, kits->fighter_count);
    boon_set_add(&order.loadout.boons, kits->boon_count - 1);
    assert_true(record_is_valid(&order, content));
    boon_set_add(&order.loadout.boons, kits->boon_count);
    assert_false(record_is_valid(&order, content));
    Record aid = {.id = 1, .kind = RECORD_AID};
    assert_limit(aid, aid.perk, 0, -1);
    assert_limit(aid, aid.perk, kits->perk_count - 1, kits->perk_count);
    assert_limit(aid, aid.seat, PLAYERS_MAX - 1, PLAYERS_MAX);
    assert_limit(aid, aid.seats, SEATS_ALL, SEATS_ALL + 1);
    assert_point_limits(aid, offsetof(Record, aid.at));
}

TEST(a_record_names_only_a_mover_arena_checkpoint_or_shot_that_can_be) {
    static const RecordKind KINDS[] = {RECORD_FALL, RECORD_ARENA, RECORD_CHECKPOINT};
    for (size_t index = 0; index < COUNT_OF(KINDS); index++) {
        assert_limit(((Record){.id = 1, .kind = KINDS[index]}), subject, 0, 1);
    }
    Record end = {.id = 1, .kind = RECORD_SHOT_END};
    assert_limit(end, shot_end.threat, 0, -1);
    assert_limit(end, shot_end.threat, ACTION_THREATS_MAX - 1, ACTION_THREATS_MAX);
}

TEST(an_input_for_an_empty_seat_a_second_seating_and_a_command_for_the_future_are_refused) {
    World *world = &arena->world;
    Deeds deeds;
    for (InputKind kind = INPUT_UNSEAT; kind <= INPUT_PRESENT; kind++) {
        assert_false(world_take_input(world, (WorldInput){kind}, &deeds));
    }
    assert_true(world_take_input(world, (WorldInput){INPUT_SEAT}, &deeds));
    assert_false(world_take_input(world, (WorldInput){INPUT_SEAT}, &deeds));
    assert_true(world_take_input(world, (WorldInput){INPUT_ADVANCE}, &deeds));
    assert_false(world_take_input(world, (WorldInput){INPUT_COMMAND, 1}, &deeds));
    while (world->seats[0].cursor < world->tick) {
        assert_true(world_take_input(world, (WorldInput){INPUT_COMMAND}, &deeds));
    }
    assert_false(world_take_input(world, (WorldInput){INPUT_COMMAND}, &deeds));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_has_an_id_of_its_own_and_does_not_end_before_it_begins),
        cmocka_unit_test(every_kind_of_record_and_deed_has_its_traits_and_keeps_its_released_number),
        cmocka_unit_test(an_enemys_record_names_only_what_there_is_and_stays_near_the_level),
        cmocka_unit_test(an_order_or_a_body_is_for_a_seat_and_within_the_rules),
        cmocka_unit_test(a_loadout_or_an_aid_names_only_the_fighters_boons_and_perks_that_there_are),
        cmocka_unit_test(a_record_names_only_a_mover_arena_checkpoint_or_shot_that_can_be),
        cmocka_unit_test(an_input_for_an_empty_seat_a_second_seating_and_a_command_for_the_future_are_refused),
    };
    return cmocka_run_group_tests(tests, open_level, close_level);
}
