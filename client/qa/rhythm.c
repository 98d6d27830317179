#include "qa/rhythm.h"

#include "sim/world_input.h"

#include <stdlib.h>

enum { SETTLE_TICKS = 60 }; /* For a player to appear and land. */

const Rhythm SLASH_CHAIN_RHYTHM = {.ticks = 1, .buttons[BUTTON_SLASH].pattern = PRESSED_ALWAYS};

static const struct {
    const char *name;
    Command bits;
} BUTTONS[BUTTON_COUNT] = {{"slash", PRESS_SLASH},
                           {"guard", PRESS_GUARD},
                           {"jump", PRESS_JUMP},
                           {"dash", PRESS_DASH},
                           {"shoot", PRESS_SHOOT}},
  HOLDS[] = {{"down", HOLD_DOWN}, {"jump", HOLD_JUMP}, {"guard", HOLD_GUARD}};

Rhythm rhythm_varied(Rhythm rhythm, Random *random) {
    uint32_t button = random_below(random, BUTTON_COUNT);
    switch (random_below(random, 8)) {
    case 0: rhythm.ticks = 1 + (int)random_below(random, RHYTHM_TICKS_MAX); break;
    case 1: rhythm.ticks = MIN(rhythm.ticks + 1, RHYTHM_TICKS_MAX); break;
    case 2: rhythm.ticks = MAX(rhythm.ticks - 1, 1); break;
    case 3: rhythm.held ^= HOLDS[random_below(random, COUNT_OF(HOLDS))].bits; break;
    case 4: rhythm.overlaps = !rhythm.overlaps; break;
    case 5: rhythm.buttons[button].pattern = (PressPattern)random_below(random, PRESSED_COUNT); break;
    default:
        rhythm.buttons[button].pattern = PRESSED_ONCE;
        rhythm.buttons[button].at = (int)random_below(random, (uint32_t)rhythm.ticks);
    }
    return rhythm;
}

Rhythm rhythm_random(Random *random) {
    Rhythm rhythm = SLASH_CHAIN_RHYTHM;
    rhythm.ticks = 1 + (int)random_below(random, RHYTHM_TICKS_MAX / 2);
    for (uint32_t changes = 1 + random_below(random, 6); changes > 0; changes--) {
        rhythm = rhythm_varied(rhythm, random);
    }
    return rhythm;
}

Line rhythm_describe(const Rhythm *rhythm) {
    Line line = line_of("a loop of %d ticks:", rhythm->ticks);
    for (int button = 0; button < BUTTON_COUNT; button++) {
        PressPattern pattern = rhythm->buttons[button].pattern;
        if (pattern == PRESSED_ALWAYS) { line = line_of("%s mash %s,", line.text, BUTTONS[button].name); }
        if (pattern != PRESSED_ONCE) { continue; }
        line = line_of("%s %s at %d,", line.text, BUTTONS[button].name, rhythm->buttons[button].at % rhythm->ticks);
    }
    for (size_t hold = 0; hold < COUNT_OF(HOLDS); hold++) {
        if (rhythm->held & HOLDS[hold].bits) { line = line_of("%s hold %s,", line.text, HOLDS[hold].name); }
    }
    return line_of("%s %s", line.text, rhythm->overlaps ? "inside the enemy" : "at sword's length");
}

static Command steer(const Rhythm *rhythm, const PlayerRules *rules, const PlayerState *player, Box enemy) {
    float across = enemy.centre.x - player->position.x;
    float enough = rhythm->overlaps ? 0.3F : enemy.half.x + rules->slashes[0].shape.bounds.centre.x;
    bool faces = rhythm->overlaps || across * (float)player->facing >= 0;
    return fabsf(across) <= enough && faces ? 0 : across < 0 ? HOLD_LEFT : HOLD_RIGHT;
}

static Command presses_at(const Rhythm *rhythm, Tick tick) {
    Command command = rhythm->held;
    for (int button = 0; button < BUTTON_COUNT; button++) {
        PressPattern pattern = rhythm->buttons[button].pattern;
        bool is_due = pattern == PRESSED_ONCE && (tick - rhythm->buttons[button].at) % rhythm->ticks == 0;
        if (is_due || pattern == PRESSED_ALWAYS) { command |= BUTTONS[button].bits; }
    }
    return command;
}

static int damage_dealt(const Deeds *deeds) {
    int damage = 0;
    for (const Deed *deed = deeds->items; deed < deeds->items + deeds->count; deed++) {
        if (deed->kind == DEED_STRIKE || deed->kind == DEED_SHOT_STRIKE) { damage += deed->amount; }
    }
    return damage;
}

static World *begin_run(const Content *content, Loadout loadout, Difficulty difficulty, uint64_t seed) {
    World *world = allocate(1, sizeof *world);
    world_init(world, content, difficulty, seed);
    world_seat(world, 0);
    world_take_input(world, (WorldInput){.kind = INPUT_LOADOUT, .loadout = loadout}, NULL);
    world_start_run(world);
    return world;
}

static PlayerState settled_player(const Content *content, Loadout loadout) {
    World *world = begin_run(content, loadout, DIFFICULTY_NORMAL, 0);
    Deeds deeds;
    while (world->tick < SETTLE_TICKS) {
        world_advance(world);
        world_run_command(world, 0, 0, &deeds);
    }
    PlayerState player = world->seats[0].state;
    free(world);
    return player;
}

double rhythm_damage_rate(const Rhythm *rhythm, const Content *content, Loadout loadout, Vec body, int ticks) {
    PlayerState player = settled_player(content, loadout);
    player.energy = 0;
    Content with_dummy = *content;
    with_dummy.enemies = &(Enemy){.boss = true, .size = body, .health = INT32_MAX};
    with_dummy.actions = &(Action){.ticks = 1, .stages = &(Stage){.ticks = 1}, .stage_count = 1};
    with_dummy.enemy_count = with_dummy.action_count = 1;
    Box place = body_box(vec_add(player.position, vec(body.x / 2 + 1, 0)), body);
    Timeline *timeline = allocate(1, sizeof *timeline);
    Point origin = point_of(vec(place.centre.x, player.position.y));
    int facing = rhythm->starts_behind ? 1 : -1;
    timeline_add(timeline,
                 &(Record){1, RECORD_ENEMY, .until = TICK_NEVER, .enemy = {.facing = facing, .origin = origin}});
    timeline_add(timeline, &(Record){2, RECORD_ACTION, 1, .until = 1, .enemy = {.facing = facing, .origin = origin}});
    int damage = 0;
    for (int tick = 0; tick < ticks; tick++) {
        Deeds deeds;
        Command command = presses_at(rhythm, tick) | steer(rhythm, player_rules(content, &player), &player, place);
        step_player(&player, command, &with_dummy, timeline, SETTLE_TICKS + 1 + tick, &deeds);
        damage += damage_dealt(&deeds);
    }
    free(timeline);
    return (double)damage * TICKS_PER_SECOND / ticks;
}

RhythmFight rhythm_fight(const Rhythm *rhythm, const Content *content, Loadout loadout, Difficulty difficulty,
                         uint64_t seed, Tick ticks_max) {
    World *world = begin_run(content, loadout, difficulty, seed);
    const PlayerState *player = &world->seats[0].state;
    RhythmFight fight = {0};
    while (world->run.state == RUN_FIGHTING && world->tick < ticks_max) {
        world_advance(world);
        Command command = presses_at(rhythm, world->tick);
        const EnemyState *boss = world_boss(world);
        if (boss) {
            Vec feet = record_position(content, &boss->latest, (float)(world->tick - boss->latest.from));
            command |= steer(rhythm, player_rules(content, player), player, body_box(feet, boss->enemy->size));
            fight.dealt = 1 - boss->health / boss->enemy->health;
        }
        Deeds deeds;
        world_run_command(world, 0, command, &deeds);
    }
    fight.won = world->run.state == RUN_VICTORY;
    fight.seconds = world->run.result.millis / 1000.0;
    free(world);
    return fight;
}
