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
    ENEMY_KINDS_MAX = 32,                 /* In one level, summons included. */
    PAST_TICKS = 60,                      /* How far behind the server's present a player may be judged. */
    CHECK_PAST_TICKS = 45,                /* The same, at the tick that decides a team check or locks a mark. */
    VERDICT_TICKS = CHECK_PAST_TICKS + 1, /* This long after such a tick, the server knows what everyone did on it. */
    HOLD_TICKS_MAX = 360,
    ENEMY_PARTS_MAX = 4,
    CHECK_RINGS_MAX = 4,
    ACTION_REMOTES_MAX = 8,
    SETTING_CHANGES_MAX = 32, /* In an action, and in a phase. */
    NO_ACTION = -1,
    NO_PART = -1,
    NO_ENEMY = -1,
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

/* One half of the party, or all of it. A lone player is in both, as is everyone while no phase has halves. */
typedef enum { HALF_ANY, HALF_FIRST, HALF_SECOND } Half;

/* Whom marks or remote actions are for. */
typedef enum { WHO_TARGET, WHO_OTHERS, WHO_ALL, WHO_TWO, WHO_FIRST_HALF, WHO_SECOND_HALF } Who;

typedef enum {
    HIT_PLAIN,
    HIT_GRAB,   /* Meets only the action's target, and begins its hold. */
    HIT_SQUEEZE /* Meets only the player who is held. */
} HitRole;

typedef struct {
    int first, last;
    int repeat; /* It counts as a new hit every so many ticks; 0 for one hit. */
    Anchor anchor;
    Shape shape;
    Harm harm;
    Name look; /* Empty when the enemy's own pose shows it. */
    HitRole role;
    /* How it changes from `first` to `last`. hit_shape applies these. */
    Vec shift;
    float growth;             /* Of a circle's or a ring's radius. */
    float length;             /* Of a beam, from its offset; 0 for one that ends at the action's aim. */
    float angle, final_angle; /* Of a beam, in degrees upward from the facing. */
} HitWindow;

typedef enum {
    AIM_FORWARD,
    AIM_TARGET,
    AIM_LOB /* Arcs to the floor below the target, plus `spread`, in exactly `ticks`. */
} Aim;

/* A deflected shot that falls near a teammate, to be deflected again. */
typedef struct {
    int action;              /* The remote action that brings it down; NO_ACTION for an ordinary shot. */
    int passes[PLAYERS_MAX]; /* The deflections that send it home, for one to four heads. */
    float rise;              /* How far it soars. */
    int gain;                /* Per cent more damage to players, with each pass. */
    int damage, posture;     /* To the enemy, for each pass, once it goes home. */
} Rally;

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
    int then; /* A remote action that starts where its flight ends, aimed afresh; or NO_ACTION. */
    Rally rally;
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

/* Starts a remote action at each of some players. */
typedef struct {
    int tick;
    int action;
    Who who;
} Remote;

/* Marks follow players until `lock`. VERDICT_TICKS later, a remote action is aimed at each place. */
typedef struct {
    int lock; /* 0 for an action without marks. */
    Who who;
    int then;    /* Or NO_ACTION. */
    bool joined; /* One remote action, from the first place to the second. */
    bool fells;  /* The mover under each place falls. */
} Marks;

typedef struct {
    int until;   /* The tick at which it lets go; 0 for an action that holds nobody. */
    int parries; /* Of its squeezes, that free the player. */
} Hold;

typedef enum {
    CHECK_NONE,
    CHECK_GATHER,     /* On its last tick, `need` players are in a ring. */
    CHECK_SPREAD,     /* On its last tick, `need` rings each have a player. */
    CHECK_BALANCE,    /* On its last tick, `need` players are in two rings, whose numbers differ by at most one. */
    CHECK_PARRY,      /* `need` players parry a hit or shot of the action, from its first tick to its last. */
    CHECK_PARRY_EACH, /* `need` different hits or shots are parried. */
    CHECK_DAMAGE,     /* `need` damage is dealt to `part`, or to the enemy. */
    CHECK_BEAM,       /* The line between the action's joined marks crosses the enemy. */
    CHECK_KIND_COUNT
} CheckKind;
extern const char *const CHECK_NAMES[CHECK_KIND_COUNT - CHECK_GATHER];

typedef struct {
    Anchor anchor;
    Shape shape;
} CheckRing;

typedef struct {
    CheckKind kind;
    int first, last;
    int need[PLAYERS_MAX]; /* For one to four heads. */
    CheckRing rings[CHECK_RINGS_MAX];
    int ring_count;
    int part;             /* Or NO_PART. */
    int success, failure; /* The action that comes next, or NO_ACTION. */
    int damage, posture;  /* To the enemy on success, in a lone player's points. */
} Check;

static inline bool check_is_of_standing(const Check *check) {
    return check->kind == CHECK_GATHER || check->kind == CHECK_SPREAD || check->kind == CHECK_BALANCE;
}

/* A body attached to an enemy. What strikes it strikes the enemy too. */
typedef struct {
    Name name;
    Shape shape;
    bool always; /* Otherwise it is there only in the stages that place it. */
    int health;  /* 0 for one that never breaks. */
    int posture; /* What breaking it fills. */
    int broken;  /* The action that breaking it starts, or NO_ACTION. */
    Half open_to;
} Part;

typedef enum { SETTING_GROUP, SETTING_SCENERY, SETTING_LIGHT, SETTING_GRAVITY, SETTING_KIND_COUNT } SettingKind;
typedef enum { GRAVITY_NORMAL, GRAVITY_SPLIT, GRAVITY_SWING } GravityKind;
typedef enum { PRESENCE_KEPT, PRESENCE_ADDED, PRESENCE_REMOVED } Presence;

/* A change to the level, which lasts until another of its kind, the boss's death or a retry. */
typedef struct {
    int tick; /* From the start of its action or phase. */
    SettingKind kind;
    int ticks; /* How long a move or a fade takes; or the period of a swing. */
    int group; /* As in Mover. */
    Presence presence;
    bool moves;
    Vec offset; /* From where the map has the group. */
    Name scenery;
    float light;
    GravityKind gravity;
    float pull; /* Of a swing: the greatest speed at which it carries players sideways. */
    bool flips; /* Of a swing: gravity is turned over for the second half of each period. */
} SettingChange;

/* Some of Content.changes. */
typedef struct {
    int first, count;
} SettingChanges;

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
    Vec carry;        /* Where a held player's feet are. */
    int parts_placed; /* A bit for each part that it places, and so lays open even while untouchable. */
    Vec part_offsets[ENEMY_PARTS_MAX]; /* Of those. */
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

/* Whom an action is aimed at. */
typedef enum {
    TARGET_CHOSEN,
    TARGET_NEAREST,
    TARGET_FARTHEST,
    TARGET_FIRST_HALF,
    TARGET_SECOND_HALF,
    TARGET_HOME
} Target;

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
    Remote *remotes;
    int stage_count, hit_count, shot_count, effect_count, summon_count, remote_count;
    Target target;
    int faces; /* 1 or -1 whatever its target; 0 to face that. */
    int mends; /* A part that it makes whole, or NO_PART. */
    Marks locking_marks;
    Hold hold;
    Check check;
    SettingChanges changes;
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
    int difficulties;        /* A bit for each on which it is offered. */
    Span heads;              /* Players who are present, standing and not idle. */
    Span apart;              /* The horizontal distance between the outermost of those. */
    Span behind;             /* How many of them are on the other side from its target. */
    int minion;              /* Into Content.enemies, or NO_ENEMY. */
    Span minions;            /* How many of its summons of that kind live. */
    int whole, broken;       /* A part that must be so, or NO_PART. */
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
    bool has_halves; /* The party is in two halves. */
    SettingChanges changes;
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
    float party_rest[PLAYERS_MAX]; /* Scales its recoveries, rests and cooldowns for one to four players. */
    bool bound;                    /* Its summoner takes its damage and posture, and the two are stunned together. */
    Half hunts, open_to;
    Part parts[ENEMY_PARTS_MAX];
    int part_count;
    Form forms[ENEMY_FORMS_MAX];
    int form_count;
    Phase *phases;
    int phase_count;
    /* An enemy with a route has no actions or phases; it only moves, and hurts what it touches. */
    RouteKind route;
    float speed;
    Harm contact;
} Enemy;
