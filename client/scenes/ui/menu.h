/* A screen's buttons, worked by keys, pad, mouse and touch alike. The screen lists them anew at every update;
 * the menu remembers only the focus. Places are in canvas units. */
#pragma once

#include "core/tick.h"
#include "input/navigation.h"
#include "view/paint/canvas.h"

enum { MENU_ITEMS_MAX = 56, NO_ITEM = -1, GO_BACK = -2 /* The id of an item that does what Escape does. */ };

typedef enum {
    ITEM_BUTTON,
    ITEM_CHOICE, /* Left and right step through its values. */
    ITEM_NAME,   /* A button whose label is somebody's own, and so keeps its case. */
    ITEM_TILE,   /* A tall button, with its value on a second line. */
    ITEM_KEY,    /* Small, with its label centred. */
    ITEM_CARD,   /* The screen draws it. */
} ItemKind;

typedef struct {
    int id;
    ItemKind kind;
    Rect place;
    const char *label, *value; /* Must last until the menu is next listed. */
    const char *hint;          /* For the screen to show while it has the focus. May be NULL. */
    float gauge;               /* Under the value of a choice that has one, from 0 to 1. */
    bool has_gauge;
} MenuItem;

typedef struct {
    Navigation navigation;
    int code; /* Of the pad's button. */
    Micros due;
} HeldDirection;

/* Starts zeroed, with the focus on the first item. */
typedef struct {
    MenuItem items[MENU_ITEMS_MAX];
    float glow[MENU_ITEMS_MAX];
    char kept[MENU_ITEMS_MAX][64];
    int count, focus;
    bool pressed;     /* A pointer went down on the focus, and chooses it by lifting there. */
    int64_t presser;  /* Which finger. */
    bool hides_focus; /* Unless it is pressed: for buttons that only a finger works. */
    HeldDirection held;
} Menu;

typedef struct {
    int id;   /* NO_ITEM when nothing was chosen. */
    int step; /* For an ITEM_CHOICE: -1 or 1. */
} Pick;

void menu_add(Menu *menu, MenuItem item);

/* The button in the corner of the screen that leads back. */
void menu_add_back(Menu *menu, Vec screen);

/* The button that turns the page, if there is more than one. Pages count from 0. */
void menu_add_page_turn(Menu *menu, int id, Rect place, int page, int page_count);

/* A copy of one short text for the next item to be added, which lasts as long as that does. */
const char *menu_keep(Menu *menu, const char *text);

/* NULL for an empty menu. */
const MenuItem *menu_focused(const Menu *menu);

bool menu_lights(const Menu *menu, int index);

/* Moves the focus to the nearest item that way, wrapping round, or chooses it. */
Pick menu_navigate(Menu *menu, Navigation navigation);

Pick menu_point(Menu *menu, SignalKind kind, Vec at);

/* `age` is the seconds since it appeared, and `seconds` those since it was last drawn. */
void menu_draw(Menu *menu, Canvas *canvas, float age, float seconds);
