/* An enemy as data, from assets/enemies/NAME.json.
 * Every tick here counts from the start of the action. Offsets are for an enemy that faces right.
 * Files give speeds per second; here they are units a tick. */
#pragma once

#include "content/name.h"
#include "content/player_rules.h"
#include "geometry/route.h"

enum {
    ANNOUNCE_TICKS = 24,    /* Nothing hurts or moves a player sooner after its record is made. */
    WIND_UP_TICKS_MIN = 30, /* No action's first hit or shot comes sooner. */
    ACTION_REACH_MAX = 1200,
    ACTION_THREATS_MAX = 64, /* Hits and shots together. */
    CHAIN_MAX = 4,
    PHASE_CHOICES_MAX = 32,
    ACTION_STAGES_MAX = 32,
    ACTION_EFFECTS_MAX = 64,
    ACTION_SUMMONS_MAX = 8,
    ENEMY_ACTIONS_MAX = 64,
    ENEMY_PHASES_MAX = 8,
    ENEMY_FORMS_MAX = 4,
    ANY_FORM = -1,
    PARTY_DAMAGE_MAX = 4,
    ENEMY_KINDS_MAX = 32, /* In one level, summons included. */
};

typedef enum {
    ANCHOR_SELF,        /* Moves with the enemy. */
    ANCHOR_TARGET,      /* Where its target was when the action began. */
    ANCHOR_TARGET_FLOOR /* The floor under that. */
} Anchor;

typedef struct {
    int damage;
    Vec knockback;  /* x is away from the threat. */
    bool parryable; /* Gold. Otherwise red: it must be dodged, and breaks a guard. */
    int posture;    /* What a parry of it fills. */
} Harm;

typedef struct {
    int first, last;
    int repeat; /* It counts as a new hit every so many ticks; 0 for one hit. */
    Anchor anchor;
    Shape shape;
    Harm harm;
    Name look; /* Empty when the enemy's own pose shows it. */
} HitWindow;

typedef enum {
    AIM_FORWARD,
    AIM_TARGET,
    AIM_LOB /* Arcs to the floor below the target, plus `spread`, in exactly `ticks`. */
} Aim;

typedef struct {
    int tick, ticks; /* Fired then; flies that long, or until it meets a wall. */
    Vec muzzle;
    Aim aim;
    Vec turn; /* The file's "angle" from the aim, as a unit vector. */
    float speed, radius;
    float arc, spread;
    bool fells; /* A lob that brings down the mover it lands on, unless it is deflected first. */
    Harm harm;
    Name look;
} Shot;

/* Seen and heard only. */
typedef struct {
    int tick;
    Name name;
    Anchor anchor;
    Vec offset;
    float size;
} Effect;

typedef struct {
    int tick;
    int enemy; /* Into Content.enemies. */
    Vec offset;
} Summon;

typedef enum { EASE_LINEAR, EASE_IN, EASE_OUT, EASE_BOTH } Ease;

typedef struct {
    int start, ticks;
    Name pose;
    /* The shares of the action's travel done at each end of the stage. The file gives the second, as
     * "travel"; a stage without it stays where the last one ended. */
    float travel_from, travel_to;
    float arc; /* Extra height at the middle of the stage. */
    Ease ease;
    bool untouchable;
} Stage;

/* Where an action takes the enemy. Fixed when it starts, and never through a wall. */
typedef enum {
    TRAVEL_NONE,
    TRAVEL_FORWARD,
    TRAVEL_BACK,
    TRAVEL_TO_TARGET, /* To `gap` short of the target, by at most `distance`. */
    TRAVEL_HOME,      /* To where it first stood, by at most `distance`. */
    TRAVEL_TO_RANGE   /* To `gap` from the target, nearer or farther, on whichever side has room. */
} TravelKind;

/* What the travel's `climb` is measured from. */
typedef enum { HEIGHT_OWN, HEIGHT_TARGET, HEIGHT_FLOOR, HEIGHT_HOME } Height;

typedef struct {
    TravelKind kind;
    float distance, gap;
    Height height;
    float climb;
} Travel;

typedef struct {
    float height;
    int period; /* 0 for an enemy that does not hover. */
} Hover;

typedef struct {
    float low, high;
} Span;

static inline bool span_holds(Span span, float value) { return value >= span.low && value <= span.high; }

/* Hits, shots, effects and summons are each in order of their first tick. */
typedef struct {
    Name name;
    int enemy; /* Into Content.enemies. */
    int ticks;
    int chained_ticks; /* Its length when a chain goes on from it: up to the stage marked "recovery", else `ticks`. */
    int wind_up;       /* The tick of its first hit or shot; 0 when it has none. */
    int reach;         /* From this tick on it is over and nothing of it can hurt. */
    int flip;          /* The tick at which it turns gravity over; 0 when it does not. */
    bool marks;        /* It shows a harmless mark on its target, who keeps it for the next action of a chain. */
    Hover hover;       /* Its enemy's. */
    Travel travel;
    Stage *stages;
    HitWindow *hits;
    Shot *shots;
    Effect *effects;
    Summon *summons;
    int stage_count, hit_count, shot_count, effect_count, summon_count;
} Action;

/* Of its first hit or shot; NULL when it is harmless. */
static inline const Harm *action_first_harm(const Action *action) {
    if (action->hit_count > 0 && action->hits[0].first == action->wind_up) { return &action->hits[0].harm; }
    return action->shot_count > 0 ? &action->shots[0].harm : NULL;
}

/* Something that a free enemy may do: one action, or a chain of them, each aimed afresh. */
typedef struct {
    int actions[CHAIN_MAX]; /* Into Content.actions. */
    int action_count;
    int weight;
    float nearest, farthest; /* The horizontal distances to the target at which it is offered. */
    int cooldown;            /* From its start until it is offered again. */
    int minions_below;       /* Offered only while fewer of the enemy's summons live; 0 for always. */
    Span height;             /* Of the enemy above its target. */
    Span altitude;           /* Of the enemy above its own floor. */
    Span calm;               /* Ticks since its last attack ended. */
    Span party;              /* Players on the field. */
    int form;                /* Into Enemy.forms, or ANY_FORM. */
    int priority;            /* Only the highest that is offered is drawn from. */
    /* When the target is outside `reach`, this action comes first and takes it to the `ideal` distance. -1 for none. */
    int approach;
    Span reach;
    float ideal;
} Choice;

/* An enemy takes its next form each time it recovers from a stun. */
typedef struct {
    Name name;
    int opening; /* Into Content.actions. */
} Form;

typedef struct {
    float health; /* The share of full health at which it begins: 1 for the first, then falling. */
    int opening;  /* Into Content.actions: the entrance or the phase change. -1 for none. */
    int rest;     /* Into Content.actions: done when no choice is offered. */
    Choice *choices;
    int choice_count;
} Phase;

typedef struct {
    Name name; /* The file's, without ".json". */
    char title[64];
    Name rig;
    bool boss;
    Vec size;
    int health;
    int posture; /* 0 for an enemy that cannot be stunned. */
    int drain_delay;
    float drain; /* Posture lost each tick once it has been left alone for `drain_delay`. */
    int stun_ticks, death_ticks;
    Travel stun_travel; /* Brings a flyer within reach. */
    float death_drop;   /* How far it plummets. */
    Hover hover;
    Span band;     /* The heights above its home within which it flies. */
    bool contrary; /* It stands on the surface opposite the players'. */
    bool bar_per_phase;
    float
        party_damage[PLAYERS_MAX]; /* Scales its actions' damage for one to four players, who can revive each other. */
    Form forms[ENEMY_FORMS_MAX];
    int form_count;
    Phase *phases;
    int phase_count;
    /* An enemy with a route has no actions or phases; it only moves, and hurts what it touches. */
    RouteKind route;
    float speed;
    Harm contact;
} Enemy;
