/* The parts of step_player, in the order in which they run. Private to it. */
#pragma once

#include "sim/field.h"
#include "sim/perks.h"

typedef struct {
    PlayerState *player;
    Command command;
    const Content *content;
    const PlayerRules *rules;
    const Timeline *timeline;
    Tick tick;
    Deeds *deeds;
    EnemyPoses *poses; /* Read through step_enemies, since most ticks never need them. */
    bool has_poses;
    bool has_aid; /* Whether the Timeline holds any RECORD_AID. */
    Field field;
} Step;

void choose_move(Step *step);           /* player_moves.c */
void move_body(Step *step);             /* player_motion.c */
void deal_hits(Step *step);             /* player_attack.c */
void receive_hits(Step *step);          /* player_defence.c */
void touch_zones(Step *step, Vec from); /* player_zones.c */
void answer_team_calls(Step *step);     /* player_team.c */
void revive_teammate(Step *step);       /* player_revive.c */

const EnemyPoses *step_enemies(Step *step);

/* Where the enemy that holds the player has their position. False once it has let go. */
bool find_hold(const Step *step, Vec *position);

/* Counts a parry of a squeeze, and frees the player after enough. */
void struggle(Step *step, const Threat *squeeze);

/* Also shuts any parry window. A held player stays held through a guard, a parry or a hurt. */
void begin_move(Step *step, Move move);

/* The stunned enemy in reach that this player has not yet finished, or NULL. */
const EnemyPose *find_finisher_target(Step *step);

/* The nearest enemy within `range`, a boss before any other; or NULL. */
const EnemyPose *find_mark_target(Step *step, float range);

/* A teammate's that this player could revive, or NULL. */
const Record *find_body_within(const Step *step, Vec from, float reach);

/* player_perks.c */
void fire_perks(Step *step, Trigger trigger);
void receive_aid(Step *step, const Record *aid);

/* What the best mark on that enemy adds to this player's strikes. */
int mark_percent(const Step *step, RecordId life);

/* Of a hit, past wards and the shield, which an unguarded hit uses up. */
float share_let_through(Step *step, bool guarded);

/* Pays for the skill, and does what it does. */
void use_skill(Step *step);

void deal_burst(Step *step, const Perk *perk);
void throw_shots(Step *step, int perk);
void fire_shot(Step *step);
void deflect_shot(Step *step, const Threat *threat);
bool has_slain(const PlayerState *player, RecordId life, const Enemy *enemy);
bool is_clear_of_spikes(const Step *step, Vec position);

/* What a blow of `damage` costs at the player's difficulty, up to the health that is left. */
int health_cost(const Step *step, float damage);

/* Downs the player when none is left. */
void lose_health(Step *step, int damage);

static inline Box step_body(const Step *step) { return body_box(step->player->position, step->rules->size); }

/* Speed against gravity. */
static inline float player_rise(const PlayerState *player) { return player->velocity.y * (float)player_up(player); }
static inline void player_set_rise(PlayerState *player, float rise) {
    player->velocity.y = rise * (float)player_up(player);
}

static inline void lift_player(PlayerState *player, float rise) {
    player_set_rise(player, rise);
    player->grounded = player->can_cut_jump = false;
}

static inline bool move_is_air_slash(Move move) {
    return move == MOVE_AIR_SLASH || move == MOVE_AIR_SLASH_2 || move == MOVE_AIR_SLASH_3;
}

/* Tells a deed that has only a kind and the player's place. */
static inline void tell(Step *step, DeedKind kind) {
    deeds_add(step->deeds, (Deed){.kind = kind, .at = player_feet(step->player, step->rules)});
}
