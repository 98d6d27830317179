/* One screen of the game. Its constructor is given what it needs, its state is private to its file, and its input
 * functions return where to go next. No screen knows the shell that runs it. */
#pragma once

#include "scenes/couch_player.h"
#include "scenes/session_setup.h"
#include "scenes/ui/entry.h"
#include "scenes/ui/notice.h"

typedef struct Screen Screen;

typedef enum {
    NEXT_STAY,
    NEXT_OPEN,  /* `screen`, over this one. */
    NEXT_CLOSE, /* Back to the one that this was opened over. */
    NEXT_SHOW,  /* `screen`, in place of all that are open. */
    NEXT_PLAY,  /* A new session, from `setup`. */
    NEXT_TITLE, /* Also ends the session. */
    NEXT_QUIT,
    /* The shell makes these, so that no screen has to carry what they need. */
    NEXT_FIGHT,
    NEXT_PAUSE,
    NEXT_LEVELS,
    NEXT_FIGHTERS,
    NEXT_GAUNTLET,
    NEXT_RECORDS,
    NEXT_JOIN_MENU,
    NEXT_SETTINGS,
    NEXT_REPLAYS,
    NEXT_REPORT, /* Saves one, and stays. */
} NextKind;

typedef struct {
    NextKind kind;
    Screen *screen; /* The shell takes it over. */
    SessionSetup setup;
} Next;

static inline Next next_is(NextKind kind) { return (Next){.kind = kind}; }
static inline Next next_open(Screen *screen) { return (Next){.kind = NEXT_OPEN, .screen = screen}; }
static inline Next next_show(Screen *screen) { return (Next){.kind = NEXT_SHOW, .screen = screen}; }
static inline Next next_play(SessionSetup setup) { return (Next){.kind = NEXT_PLAY, .setup = setup}; }

#define STAY next_is(NEXT_STAY)

/* Every member but `title` and `draw` may be NULL or zero. */
typedef struct {
    const char *title;   /* Follows the game's name in the window's title. */
    bool shows_fight;    /* Drawn over a Frame, instead of the backdrop. */
    bool takes_controls; /* Input moves the player. */
    bool extends_hud;    /* Sized as the HUD is, and has no prompts. `takes_controls` implies it. */
    bool pauses;         /* Stops the embedded server's clock. */
    float menu_delay;    /* Seconds before the menu appears, so that presses meant for the fight choose nothing. */
    const char *back_label;

    Vec (*fit)(const Screen *screen, Vec size); /* A larger size of the same shape, for one that needs the room. */
    void (*list)(const Screen *screen, Menu *menu);
    Entry *(*entry)(const Screen *screen); /* The text that the keyboard writes. The prompts are then its own. */

    Next (*choose)(Screen *screen, Pick pick); /* Never with GO_BACK. */
    Next (*back)(Screen *screen);
    int (*shortcut)(const Screen *screen, const Signal *signal); /* The id that a button chooses, or NO_ITEM. */
    Next (*capture)(Screen *screen, const Signal *signal);       /* Takes every signal, in place of the menu. */

    void (*update)(Screen *screen);                     /* At every update, even while covered. */
    void (*prepare)(Screen *screen);                    /* Before each frame that is drawn. */
    void (*draw)(const Screen *screen, Canvas *canvas); /* Under the menu. */
    void (*release)(Screen *screen);                    /* What its state owns. */
} ScreenType;

struct Screen {
    const ScreenType *type;
    void *state;
    /* The stack keeps the rest up to date. */
    Vec size; /* That it lays itself out in. */
    Menu menu;
    Micros now, began, copied_until;
    const CouchPlayer *player; /* Who pressed last. */
    const Devices *devices;    /* Theirs; in a fight, where all press at once, the first player's. */
    Notice *notice;
};

/* Keeps a copy of the state's `size` bytes. */
Screen *screen_create(const ScreenType *type, const void *state, size_t size);
void screen_destroy(Screen *screen);

/* Seconds since it appeared. */
static inline float screen_age(const Screen *screen) {
    return (float)(screen->now - screen->began) / (float)MICROS_PER_SECOND;
}

/* The two usual ways back. */
Next screen_close(Screen *screen);
Next screen_to_title(Screen *screen);

/* Puts the text on the clipboard. For a moment afterwards, a button's `label` is replaced by one that says so. */
void screen_copy(Screen *screen, const char *text);
const char *screen_copy_label(const Screen *screen, const char *label);
