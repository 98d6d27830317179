/* The numbers behind every move, from assets/player.json and a fighter's file.
 * Files give speeds per second; here they are units a tick, and gravity is units a tick a tick. */
#pragma once

#include "content/name.h"
#include "content/perk.h"
#include "geometry/shape.h"

enum { PLAYERS_MAX = 4, SLASHES_MAX = 5, AIR_SLASHES_MAX = 3, PARRY_WINDOW_STEPS = 3 };

/* These numbers are stored and sent: never change one. */
typedef enum { DIFFICULTY_STORY = 0, DIFFICULTY_NORMAL = 1, DIFFICULTY_BRUTAL = 2, DIFFICULTY_COUNT } Difficulty;
extern const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT];

/* One of a fighter's moves. It hits from its tick `first` to its tick `last`, counted from 0.
 * `ticks` is 0 for a move that the fighter lacks. */
typedef struct {
    int ticks, first, last;
    Shape shape;
    int damage;
    float lunge; /* Forward speed until `last`. */
    /* No other cut starts for this long after `first` (for a dive, after it lands), whatever cuts this one short. */
    int rest;
    int posture; /* That it fills. */
    float pace;  /* The share of the running speed that the stick still gives, on the ground. */
    float lift;  /* Upward speed as it begins, in the air. See LIFTING_CUTS. */
    Name clip;   /* In the fighter's rig. */
} Swing;

/* What the shoot gesture does. Whatever else follows from it is among the fighter's perks. */
typedef struct {
    int cost, cooldown;
    bool shoots;   /* PlayerRules.shot. */
    Swing pose;    /* Its perks fire on its tick `first`; without a pose, at once. */
    Swing counter; /* If there is one, the pose turns aside any hit from `first` to `last`, and this follows. */
} FighterSkill;

/* What holds for the whole party. All 0 in a file of version 1, which has none of it. */
typedef struct {
    int idle_ticks;       /* Without input, before a player is left out of head counts. */
    float unison_posture; /* The share of a blow's posture that each adds again, when several parry it. */
    int opening_ticks, opening_posture;
    float finisher_share[PLAYERS_MAX]; /* Of a boss's health, for one to four finishers that land together. */
    int revives;
    int feats_per_revive;
    int countdown_ticks; /* From a fall with no revives left to defeat; 0 for revives without limit. */
} TeamRules;

typedef struct {
    Vec size;
    int health, energy, starting_energy;
    int press_buffer; /* A jump, dash or slash that cannot act yet waits this many ticks. */
    struct {
        float speed;
        int ticks_to_speed;
    } run;
    struct {
        float speed, gravity, fall_speed;
        float released_gravity; /* While rising with the button let go. */
        float corner_nudge;
        int coyote_ticks;
    } jump;
    struct {
        int ticks, cooldown, damage;
        float speed;
    } dash;
    struct {
        int windows[PARRY_WINDOW_STEPS]; /* After no, one and more parries that met nothing. */
        int rest_ticks;                  /* Restore the first window. */
        int cover_ticks;                 /* A parry also takes the hits this close behind the first. */
        int grace_ticks;                 /* A guard that becomes another move this soon is not a miss. */
        int recovery_ticks;              /* After an empty window, presses only guard. */
        int energy;
    } parry;
    struct {
        float damage_share, push;
    } guard;
    Swing slashes[SLASHES_MAX];
    int slash_count;
    int chain_ticks; /* How long after a slash the next continues the chain. */
    Swing air_slashes[AIR_SLASHES_MAX];
    int air_slash_count;
    Swing charged; /* Takes the place of the next cut on the ground while the player is charged. */
    struct {
        Swing swing;
        float speed, bounce;
    } dive;
    struct {
        Swing swing; /* Its shape is the reach within which a slash becomes a finisher. */
        int team_ticks, team_damage;
    } finisher;
    FighterSkill skill;
    PerkRange perks;
    struct {
        int damage, ticks;
        float speed, radius;
    } shot;
    struct {
        int damage;
        float speed;
    } deflection;
    struct {
        int ticks, immune_ticks, pit_damage;
    } hurt;
    struct {
        int ticks, extra_ticks, health;
        float reach;
    } revive;
    struct {
        float damage_scale;
        int extra_parry_ticks;
    } difficulties[DIFFICULTY_COUNT];
    float party_scale[PLAYERS_MAX]; /* Of a boss's health and posture, for one to four players. */
    TeamRules team;
} PlayerRules;
