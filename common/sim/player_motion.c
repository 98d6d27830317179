/* How each move carries the body through the terrain. */
#include "sim/player_step.h"

static const float GUARD_PACE = 0.35F; /* Of the running speed, on the ground. */
static const float SKID = 0.3F;        /* Of the running acceleration, while pushed. */
enum { CORNER_TRIES = 3 };

static void steer(Step *step) {
    PlayerState *player = step->player;
    const PlayerRules *rules = step->rules;
    const Swing *swing = swing_of(rules, (Move)player->move);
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
    case MOVE_SLASH_1:
    case MOVE_SLASH_2:
    case MOVE_SLASH_3:
    case MOVE_FINISHER: goal = player->move_age <= swing->last ? swing->lunge * (float)player->facing : 0; break;
    default: break;
    }
    /* Turning round starts from rest, so that full speed comes as quickly either way. */
    if (player->move == MOVE_FREE && goal * player->velocity.x < 0) { player->velocity.x = 0; }
    player->velocity.x = approach(player->velocity.x, goal, grip);
}

static void fall(Step *step) {
    PlayerState *player = step->player;
    const PlayerRules *rules = step->rules;
    bool hangs = player->move == MOVE_DASH || player->move == MOVE_FINISHER;
    if (hangs || player->grounded) {
        player->velocity.y = 0;
    } else if (player->move == MOVE_DIVE) {
        player->velocity.y = player->move_age < rules->dive.swing.first ? 0 : -rules->dive.speed;
    } else {
        if (player->velocity.y <= 0) { player->can_cut_jump = false; }
        bool released = player->can_cut_jump && !(step->command & HOLD_JUMP);
        float gravity = released ? rules->jump.released_gravity : rules->jump.gravity;
        player->velocity.y = MAX(player->velocity.y - gravity, -rules->jump.fall_speed);
    }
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
            terrain_sweep(terrain, (Sweep){.from = sweep.from, .by = vec(shift, 0), .up = sweep.up}).position;
        SweepResult result = terrain_sweep(terrain, shifted);
        if (!result.hit_ceiling) { return result; }
    }
    return blocked;
}

static void climb_out_of_pit(Step *step) {
    PlayerState *player = step->player;
    player->position = player->safe_ground;
    player->velocity = vec(0, 0);
    if (player->move == MOVE_DOWNED) { return; }
    int damage = health_cost(step, (float)step->rules->hurt.pit_damage);
    deeds_add(step->deeds, (Deed){.kind = DEED_HURT, .amount = damage, .at = player->position});
    begin_move(step, MOVE_TELEPORT);
    player->immunity = step->rules->hurt.immune_ticks;
    lose_health(step, damage);
}

void move_body(Step *step) {
    PlayerState *player = step->player;
    steer(step);
    fall(step);
    Sweep sweep = {player->position, player->velocity, 1, player->grounded, player->drop_through > 0};
    SweepResult result = terrain_sweep(step->content->level.terrain, sweep);
    if (result.hit_ceiling && sweep.by.y > 0) { result = slip_round_corner(step, sweep, result); }

    player->position = result.position;
    if (result.hit_wall) { player->velocity.x = 0; }
    if (result.hit_ceiling) { player->velocity.y = MIN(player->velocity.y, 0); }
    bool landed = result.grounded && !player->grounded && player->velocity.y <= 0;
    if (landed) { tell(step, DEED_LAND); }
    player->grounded = landed || (result.grounded && player->grounded);
    player->on_one_way = player->grounded && result.on_one_way;
    if (player->grounded) {
        player->velocity.y = 0;
        player->coyote =
            step->rules->jump.coyote_ticks + 2; /* One for the tick of leaving, one for the next's timers. */
        player->air_dash_spent = false;
        player->safe_ground = player->position;
    }
    if (player->move == MOVE_DASH && player->move_age == step->rules->dash.ticks - 1) {
        player->velocity.x = CLAMP(player->velocity.x, -step->rules->run.speed, step->rules->run.speed);
    }
    if (player->position.y + step->rules->size.y < box_bottom(step->content->level.bounds)) { climb_out_of_pit(step); }
}
