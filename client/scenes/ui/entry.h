/* One line of text to fill in: typed, pasted, or picked from keys on the screen with a pad or a pointer. */
#pragma once

#include "core/error.h"
#include "protocol/invite.h"
#include "scenes/ui/menu.h"

typedef struct {
    char text[sizeof(InviteText)];        /* An invite is the longest. */
    char composition[sizeof(InviteText)]; /* What an input method is still composing. It is drawn after the text. */
    size_t size;                          /* Of the longest text allowed, with its terminator. */
    bool secret;
    bool in_shortcut; /* A letter is down with Ctrl. On some layouts SDL also sends it as text. */
    int layer;        /* Of the keys on the screen. */
    bool shifted;     /* For one key. */
    Error problem;    /* Shown under the text until it changes. */
} Entry;

void entry_start(Entry *entry, const char *text, size_t size, bool secret);

/* Returns true for a key that belongs to an input method's composition: nothing else may act on that event. */
bool entry_type(Entry *entry, const SDL_Event *event);

/* Lists its buttons, of which the first submits, and its keys unless the keyboard is in use. */
void entry_list(const Entry *entry, Menu *menu, Vec screen, Device device, const char *submit_label);

/* Returns whether the pick submits the text. */
bool entry_choose(Entry *entry, Pick pick);

/* Draws the whole scene but the menu. `help` stands under the text while there is no problem. */
void entry_draw_page(const Entry *entry, Canvas *canvas, const Devices *devices, const char *heading, const char *help,
                     float age);

/* The text alone, in its box. An input method lists its candidates there. */
void entry_draw_field(const Entry *entry, Canvas *canvas, Rect field, float age);
