/* The parts of a World. Private to it. */
#pragma once

#include "sim/movers.h"
#include "sim/team.h"
#include "sim/world_input.h"

static inline Tick world_present(const World *world) { return world->tick + 1; }

static inline const Action *world_action(const World *world, const Record *record) {
    return &world->content->actions[record->enemy.index];
}

static inline const TeamRules *team_rules(const World *world) { return &world->content->player.team; }

/* NOLINTBEGIN(bugprone-macro-parentheses): `state` is declared here. */
#define FOR_EACH_ENEMY(state, world)                                                                                   \
    for (EnemyState *state = (world)->enemies; state < (world)->enemies + (world)->enemy_count; state++)               \
        if ((state)->life)
/* NOLINTEND(bugprone-macro-parentheses) */

/* journal.c: the only writers of the Timeline. */

/* Gives the record its id. */
Record world_add_record(World *world, Record record);
void world_end_record(World *world, RecordId id);
void world_end_record_at(World *world, RecordId id, Tick until);

/* Ends every record of that kind and subject at the present. */
void world_end_records_of(World *world, RecordKind kind, uint32_t subject);

/* Puts `record`, from the present, in place of the one of its kind and subject, unless that says the same. */
void world_restate(World *world, Record record);

/* Whether enemies may act, and a wave or an attempt begin. The last records are kept for what cannot wait or be left
 * out: orders, stuns, deaths, and the rest of a wave. */
bool world_has_room(const World *world);

/* brain.c: what enemies choose to do. */
void enemy_spawn(World *world, const Placement *placement, RecordId summoner);
void enemy_remove(World *world, EnemyState *state);
void enemy_think(World *world, EnemyState *state);
void enemy_enter_phase(World *world, EnemyState *state, int phase);

/* With the health at which that phase begins, and the level as the earlier ones leave it. */
void enemy_skip_to_phase(World *world, EnemyState *state, int phase);

/* fight_terms.c: what the world's terms do. */
int starting_health(const World *world, int seat);

/* As in a life's record. */
int draw_variant(World *world, const Enemy *enemy, RecordId summoner);

/* Against the party as it now stands. */
Strength strength_of(const World *world, int variant);

/* What the party's damage and posture are divided by. A lesser enemy's is fixed when it appears. */
double toughness_of(const World *world, const EnemyState *state);

/* Scales its recoveries, rests and cooldowns. */
float rest_share_of(const World *world, const EnemyState *state);

/* targets.c: whom an enemy goes for. */
bool can_be_targeted(const World *world, int seat);
int choose_target(const World *world, const EnemyState *state, Vec from, Half half);
void retarget(const World *world, EnemyState *state, const Action *action);

/* The seats in that half that the enemy may go for; or, if there are none, any that it may. */
int targets_among(const World *world, Half half);

/* enemy_action.c: where an action goes and what it aims at. */
void enemy_start_action(World *world, EnemyState *state, int index, Travel travel, bool chained);

/* A remote action of the enemy that starts at the present, from `origin`, and is aimed at `seat`. Not yet added. */
Record enemy_remote(const World *world, const EnemyState *state, int index, Vec origin, int seat);
void enemy_call_minions(World *world, const EnemyState *state);
void enemy_interrupt(World *world, EnemyState *state);
Vec enemy_feet(const World *world, const EnemyState *state);
float enemy_altitude(const World *world, const EnemyState *state);

/* Cuts its action short, and adds a record of `kind` that holds it where it stands for `ticks`. */
void enemy_halt(World *world, EnemyState *state, RecordKind kind, int ticks);

/* combat.c: what deeds do to enemies. */
void apply_strike(World *world, int seat, const Deed *deed);
void apply_parry(World *world, int seat, const Deed *deed);
void apply_flank(World *world, int seat, const Deed *deed);

/* NULL when that life, or the boss's phase at `tick`, is over. */
EnemyState *find_living(World *world, RecordId life, Tick tick);

/* The enemy whose health and posture it has: its summoner if it is bound, else itself. */
EnemyState *owner_of(World *world, EnemyState *state);

/* In a lone player's points. */
double scaled(World *world, EnemyState *state, double amount);

/* Both take a lone player's points. The first may end the enemy's phase or life. */
void wound_enemy(World *world, EnemyState *state, double damage, Tick tick);
void fill_posture(World *world, EnemyState *state, double posture);
void drain_posture(const World *world, EnemyState *state);

/* Ends every threat, and every enemy; or, when one is `spared`, only those that were summoned. */
void clear_field(World *world, const EnemyState *spared);

/* team_combat.c: what several players do to an enemy together. */

/* Returns the seats that had parried the hit before. */
int note_parry(World *world, int seat, HitId hit);
void apply_unison(World *world, EnemyState *state, int seats, const Deed *deed, bool fills);
void open_far_side(World *world, const EnemyState *state, int seat, int parriers);
void land_team_finisher(World *world, EnemyState *state);
void strike_part(World *world, EnemyState *state, int seat, const Deed *deed);
void mend_part(World *world, EnemyState *state, int part);
bool part_is_broken(const EnemyState *state, int part);

/* aid.c: loadouts, and the perks that pass from one player to another. */
enum { ANY_PERK = -1 };
void order_loadout(World *world, int seat, Loadout loadout);
void apply_aid(World *world, int seat, const Deed *deed);
void fire_team_perks(World *world, Trigger trigger, int seats);
void end_aid_of(World *world, int seat, int perk);

/* checks.c: from a check's deeds to its verdict, and what follows. */
void check_open(World *world, EnemyState *state);
void check_note_deed(World *world, int seat, const Deed *deed);
void check_follow(World *world, EnemyState *state);

/* As its enemy is stunned, or one of its parts breaks: wins a check that this answers. */
void check_note_stun(World *world, EnemyState *state);
void check_note_break(World *world, EnemyState *state, int part);

/* marks.c: marks that follow, lock and burst. */
void marks_place(World *world, const EnemyState *state);
void apply_lock(World *world, int seat, const Deed *deed);
void marks_follow(World *world, const EnemyState *state);

/* The feet at each end of the line between joined marks. False when none has locked. */
bool marks_line(const World *world, const EnemyState *state, Vec *from, Vec *to);

/* remotes.c: actions done away from their enemy's body. */
int seats_meant(const World *world, const EnemyState *state, Who who);
void start_remotes(World *world, const EnemyState *state);
void start_next_legs(World *world);
void end_next_leg(World *world, const Record *action, const Shot *shot);
void pass_rally(World *world, EnemyState *state, int seat, const Deed *deed, const Rally *rally);

/* heads.c: who counts in team play. */

/* The seats whose players are present, standing and not idle. */
int heads_of(const World *world);

/* For lists with a number for each size of party. */
static inline int size_index(int seats) { return MAX(seat_count(seats), 1) - 1; }
void note_command(World *world, int seat_index, Command command);
int half_of_heads(const World *world, Half half);
void follow_halves(World *world);

/* feats.c: feats, and the revives that they earn. */
void tell_feat(World *world, Feat feat, RecordId life, int seats, Vec at, int amount);

/* Credits `seats` with team play, and brings the next revive nearer. */
void earn_feat(World *world, int seats);
void refill_revives(World *world);
void spend_revive(World *world, const Seat *seat);
bool revive_is_barred(const World *world, const Seat *seat);
void follow_countdown(World *world);

/* setting_changes.c: what phases, actions and plates do to the level. */
void announce_changes(World *world, SettingChanges changes, Tick began);
void make_changes_at_once(World *world, SettingChanges changes);
void follow_plates(World *world);
void restore_setting(World *world, bool keeps_plates);

/* overrides.c: what tests may do to a fight. False when the input makes no sense. */
bool world_override(World *world, WorldInput input);

/* party.c: orders, bodies and revival. */
void order_spawn(World *world, int seat_index, int health);
void apply_downed(World *world, int seat_index, const Deed *deed);

/* Keeps the place at which a player can be revived where they lie. Does nothing for one who is not down. */
void move_downed_body(World *world, int seat_index, Vec to);
void apply_revive(World *world, int reviver, const Deed *deed);
void order_teleport(World *world, int seat_index, Vec to);
void rally_party(World *world);

/* Bars and unbars the bodies as the party's revives run out and come back. */
void follow_bodies(World *world);

/* Those on the field who are not idle, and at least 1. */
int party_size(const World *world);
bool seat_is_standing(const Seat *seat);
bool seat_is_downed(const Seat *seat);

/* referee.c: victory, defeat and the timer. */
bool every_cursor_has_reached(const World *world, Tick tick);
void note_blow(World *world, Blow blow);
void note_death(World *world, const EnemyState *state, Tick tick);
void note_exit(World *world, int seat, int thousandths_early);
void decide_run(World *world);

/* credit.c: whose time a run is. */
Credit credit_at_start(const World *world);
void credit_note_help(World *world, int seat);
void credit_note_absence(World *world, int seat);
void credit_note_leaving(World *world, int seat);
void credit_note_newcomer(World *world, int seat);

/* stage_events.c: falling movers and flipping gravity. */
const Shot *felling_shot(const Action *action);
bool has_mover_to_spare(const World *world);

/* Moves the aim of an action that fells onto the mover that it will hit. Returns that, or NO_MOVER. */
int aim_at_mover(const World *world, const Action *action, Record *record);
void expect_impact(World *world, const Record *record, int mover);
void land_impacts(World *world);
void cancel_impact(World *world, HitId shot);
void fell_mover_under(World *world, Vec feet, int up);
void apply_tread(World *world, const Deed *deed);
void order_flip(World *world, Tick tick);

/* Rights gravity, and forgets the shots on their way to movers. */
void end_stage_events(World *world);

/* progress.c: arenas, checkpoints, roamers and the exit. */
bool arena_is_shut(const World *world, int arena);
bool is_yet_to_come(const World *world, const Placement *placed);
void follow_arena(World *world);
void apply_entry(World *world, int seat, const Deed *deed);
void strike_roamer(World *world, int seat, const Deed *deed);
Vec start_of_seat(const World *world, int seat);

/* Puts back all that the run's last checkpoint does not keep. */
void reset_stage(World *world);
