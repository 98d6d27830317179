/* How each move carries the body through the terrain, and on and off movers. */
#include "sim/movers.h"
#include "sim/player_step.h"
#include "sim/setting.h"

static const float GUARD_PACE = 0.35F; /* Of the running speed, on the ground. */
static const float SKID = 0.3F;        /* Of the running acceleration, while pushed. */
static const float STEP_UP = 0.2F;     /* A mover this much higher than the feet is still stepped onto. */
static const float SAFE_MARGIN = 1;    /* From spikes. */
static const float LEDGE_MARGIN = 2;
static const float CARRY_SPEED = 0.8F; /* Units a tick. */
enum { CORNER_TRIES = 3 };

/* The move, if it sets the player's speed in place of the stick. */
static const Swing *lunging_swing(const Step *step) {
    Move move = (Move)step->player->move;
    bool flies = move == MOVE_DIVE || move_is_air_slash(move) || (move == MOVE_SKILL && !step->player->grounded);
    return flies ? NULL : swing_of(step->rules, move);
}

static void steer(Step *step) {
    PlayerState *player = step->player;
    const PlayerRules *rules = step->rules;
    float goal = rules->run.speed * (float)command_stick(step->command);
    float grip = rules->run.speed / (float)rules->run.ticks_to_speed;
    switch (player->move) {
    case MOVE_DASH: player->velocity.x = rules->dash.speed * (float)player->facing; return;
    case MOVE_DOWNED: player->velocity.x = 0; return;
    case MOVE_GUARD:
    case MOVE_PARRY:
        goal *= player->grounded ? GUARD_PACE : 1;
        grip *= player->velocity.x * (float)player->facing < 0 ? SKID : 1;
        break;
    case MOVE_HURT:
        goal = 0;
        grip *= SKID;
        break;
    case MOVE_TELEPORT: goal = 0; break;
    default: break;
    }
    const Swing *swing = lunging_swing(step);
    if (swing) {
        float lunge = player->move_age <= swing->last ? swing->lunge * (float)player->facing : 0;
        goal = swing->pace > 0 ? lunge + goal * swing->pace : lunge;
    }
    /* Turning round starts from rest, so that full speed comes as quickly either way. */
    if (player->move == MOVE_FREE && goal * player->velocity.x < 0) { player->velocity.x = 0; }
    player->velocity.x = approach(player->velocity.x, goal, grip);
}

static void fall(Step *step) {
    PlayerState *player = step->player;
    const PlayerRules *rules = step->rules;
    float rise = player_rise(player);
    if (player->move == MOVE_DASH || player->move == MOVE_FINISHER || player->grounded) {
        rise = 0;
    } else if (player->move == MOVE_DIVE) {
        rise = player->move_age < rules->dive.swing.first ? 0 : -rules->dive.speed;
    } else {
        if (rise <= 0) { player->can_cut_jump = false; }
        bool released = player->can_cut_jump && !(step->command & HOLD_JUMP);
        rise = MAX(rise - (released ? rules->jump.released_gravity : rules->jump.gravity), -rules->jump.fall_speed);
    }
    player_set_rise(player, rise);
}

static void apply_gravity(Step *step) {
    PlayerState *player = step->player;
    if (gravity_is_inverted(&step->content->level, &step->field, step_body(step).centre) == player->inverted) {
        return;
    }
    player->inverted = !player->inverted;
    player->grounded = player->coyote = player->can_cut_jump = player->air_dash_spent = 0;
    tell(step, DEED_FLIP);
}

/* A head that only clips a corner slips past it. */
static SweepResult slip_round_corner(const Step *step, Sweep sweep, SweepResult blocked) {
    const Terrain *terrain = step->content->level.terrain;
    for (int attempt = 0; attempt < 2 * CORNER_TRIES; attempt++) {
        int nudges = attempt / 2 + 1;
        float shift = step->rules->jump.corner_nudge * (float)nudges / CORNER_TRIES * (attempt % 2 ? -1.0F : 1.0F);
        if (shift * sweep.by.x < 0) { continue; }
        Sweep shifted = sweep;
        shifted.from =
            terrain_sweep(terrain, &(Sweep){.from = sweep.from, .by = vec(shift, 0), .up = sweep.up}).position;
        SweepResult result = terrain_sweep(terrain, &shifted);
        if (!result.hit_ceiling) { return result; }
    }
    return blocked;
}

typedef struct {
    SweepResult swept;
    int mover; /* What it stands on, or NO_MOVER. */
} Outcome;

/* Movers are one-way, and are met as seen from themselves: above before the tick, and not above after it. */
static void land_on_movers(const Step *step, Vec from, Outcome *outcome) {
    const Level *level = &step->content->level;
    const PlayerState *player = step->player;
    Vec size = step->rules->size;
    int up = player_up(player);
    float slack = player->grounded ? STEP_UP : 0.01F;
    if (player->drop_through > 0 || player->move == MOVE_DOWNED || player_rise(player) > 0) { return; }
    NearWalk near = level_near(level, THINGS_MOVERS, outcome->swept.position.x, size.x);
    for (int index; near_next(&near, &index);) {
        Vec at = outcome->swept.position;
        if (!mover_is_near(level, &level->movers[index], from.y, at, size, up)) { continue; }
        Box box = mover_place(level, step->timeline, index, step->tick, 0);
        if (!stands_over(box, at, size)) { continue; }
        Box was = mover_place(level, step->timeline, index, step->tick - 1, 0);
        float before = (from.y - standing_height(was, size, up)) * (float)up;
        float after = (at.y - standing_height(box, size, up)) * (float)up;
        bool crossed = before >= -slack && after <= (outcome->swept.grounded ? 0 : slack);
        if (!crossed || !mover_bears(mover_state(level, step->timeline, index, step->tick))) { continue; }
        /* Onto it through the terrain, so that a wall or a ceiling is never entered. */
        SweepResult settled =
            terrain_sweep(level->terrain, &(Sweep){.from = at, .by = vec(0, -after * (float)up), .up = up});
        if (settled.hit_ceiling) { continue; }
        outcome->swept.position = settled.position;
        outcome->swept.grounded = outcome->swept.on_one_way = true;
        outcome->mover = index;
    }
}

static void travel(const Step *step, Vec by, Outcome *outcome) {
    const PlayerState *player = step->player;
    const Level *level = &step->content->level;
    bool rides = player->grounded && player->mover > 0 && player->mover <= level->mover_count;
    if (rides) {
        by = vec_add(by, vec_sub(mover_place(level, step->timeline, player->mover - 1, step->tick, 0).centre,
                                 mover_place(level, step->timeline, player->mover - 1, step->tick - 1, 0).centre));
    }
    if (step->field.pull != 0 && player->move != MOVE_DOWNED && !player->held_by) { by.x += step->field.pull; }
    if (step->field.arena) {
        Box box = step->field.arena->box;
        by.x = approach(box.centre.x, player->position.x + by.x, box.half.x - step->rules->size.x / 2) -
               player->position.x;
    }
    Sweep sweep = {player->position, by, player_up(player), player->grounded && !rides, player->drop_through > 0};
    outcome->swept = terrain_sweep(level->terrain, &sweep);
    outcome->mover = NO_MOVER;
    if (outcome->swept.hit_ceiling && player_rise(player) > 0) {
        outcome->swept = slip_round_corner(step, sweep, outcome->swept);
    }
    land_on_movers(step, player->position, outcome);
}

bool is_clear_of_spikes(const Step *step, Vec position) {
    const Level *level = &step->content->level;
    Box around = body_box(position, step->rules->size);
    around.half.x += SAFE_MARGIN;
    NearWalk near = level_near(level, THINGS_SPIKES, position.x, around.half.x);
    for (int index; near_next(&near, &index);) {
        Box box;
        if (zone_box_at(level, step->timeline, &level->zones[index], step->tick, &box) && boxes_overlap(box, around)) {
            return false;
        }
    }
    return true;
}

static void take_footing(Step *step, Outcome outcome) {
    PlayerState *player = step->player;
    bool landed = outcome.swept.grounded && !player->grounded && player_rise(player) <= 0;
    if (landed) { tell(step, DEED_LAND); }
    player->grounded = landed || (outcome.swept.grounded && player->grounded);
    player->on_one_way = player->grounded && outcome.swept.on_one_way;
    player->mover = player->grounded ? outcome.mover + 1 : 0;
    if (!player->grounded) { return; }
    player->velocity.y = 0;
    player->coyote = step->rules->jump.coyote_ticks + 2; /* One for the tick of leaving, one for the next's timers. */
    player->air_dash_spent = player->air_chain_step = player->air_cuts = player->air_jumps = 0;
    if (outcome.mover == NO_MOVER) {
        bool stays =
            gravity_is_inverted(&step->content->level, &step->field, step_body(step).centre) == player->inverted;
        if (stays && is_clear_of_spikes(step, player->position)) { player->safe_ground = player->position; }
    } else if (step->content->level.movers[outcome.mover].crumbles &&
               mover_state(&step->content->level, step->timeline, outcome.mover, step->tick).state == MOVER_HOME) {
        deeds_add(step->deeds, (Deed){.kind = DEED_TREAD, .index = outcome.mover, .at = player->position});
    }
}

static bool is_in_pit(const Step *step) {
    Box bounds = step->content->level.bounds;
    Box body = step_body(step);
    return (bounds.centre.y - body.centre.y) * (float)player_up(step->player) > bounds.half.y + body.half.y;
}

static void climb_out_of_pit(Step *step) {
    PlayerState *player = step->player;
    float back = copysignf(LEDGE_MARGIN, player->safe_ground.x - player->position.x);
    player->position = player->safe_ground;
    player->velocity = vec(0, 0);
    if (player->move == MOVE_DOWNED) { return; }
    /* Back from the very lip, or whoever still holds the stick would fall again at once. */
    int up = gravity_is_inverted(&step->content->level, &step->field, step_body(step).centre) ? -1 : 1;
    SweepResult inland =
        terrain_sweep(step->content->level.terrain, &(Sweep){player->position, {back, 0}, up, true, false});
    if (inland.grounded && is_clear_of_spikes(step, inland.position)) { player->position = inland.position; }
    int damage = health_cost(step, (float)step->rules->hurt.pit_damage);
    deeds_add(step->deeds, (Deed){.kind = DEED_HURT, .amount = damage, .at = player->position});
    begin_move(step, MOVE_TELEPORT);
    player->immunity = step->rules->hurt.immune_ticks;
    lose_health(step, damage);
}

/* Through one-way platforms, but never into a wall. */
static void be_carried(Step *step, Vec to) {
    PlayerState *player = step->player;
    Vec gap = vec_sub(to, player->position);
    player->grounded = player->mover = player->coyote = 0;
    player->drop_through = 1;
    player->velocity = vec(0, 0);
    Outcome outcome;
    travel(step, vec_scale(gap, CARRY_SPEED / MAX(vec_length(gap), CARRY_SPEED)), &outcome);
    player->position = outcome.swept.position;
    if (is_in_pit(step)) { climb_out_of_pit(step); }
}

void move_body(Step *step) {
    PlayerState *player = step->player;
    apply_gravity(step);
    Vec held_at;
    if (player->held_by && find_hold(step, &held_at)) {
        be_carried(step, held_at);
        return;
    }
    steer(step);
    fall(step);
    Outcome outcome;
    travel(step, player->velocity, &outcome);
    /* A cut never carries a player off a ledge. */
    if (player->grounded && !outcome.swept.grounded && lunging_swing(step)) {
        player->velocity.x = 0;
        travel(step, player->velocity, &outcome);
    }
    player->position = outcome.swept.position;
    if (outcome.swept.hit_wall) { player->velocity.x = 0; }
    if (outcome.swept.hit_ceiling) { player_set_rise(player, MIN(player_rise(player), 0)); }
    take_footing(step, outcome);
    if (player->move == MOVE_DASH && player->move_age == step->rules->dash.ticks - 1) {
        player->velocity.x = CLAMP(player->velocity.x, -step->rules->run.speed, step->rules->run.speed);
    }
    if (is_in_pit(step)) { climb_out_of_pit(step); }
}
