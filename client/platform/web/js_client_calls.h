/* What the page does for this folder. web/ has a function of each name. Text is cut to `size` with its zero byte. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* web/events.js, which lists the kinds and writes the numbers in the same order. */
typedef enum {
    DOM_KEY_DOWN,
    DOM_KEY_REPEAT,
    DOM_KEY_UP,
    DOM_MOUSE_DOWN,
    DOM_MOUSE_MOVE,
    DOM_MOUSE_UP,
    DOM_FINGER_DOWN,
    DOM_FINGER_MOVE,
    DOM_FINGER_UP,
    DOM_TEXT,
    DOM_COMPOSITION,
    DOM_FILE,
    DOM_GRAPHICS_RESTORED,
} DomEventKind;

typedef struct {
    double kind;
    double millis;    /* By performance.now(), as clock_now is. */
    double code;      /* A scancode, a mouse button, or a finger's id. */
    double character; /* That the key writes, or 0. */
    double modifiers;
    double x, y; /* The mouse's in the window's units; a finger's as shares of the window. */
} DomEvent;

/* Takes the oldest. False when there is none. */
bool js_event_take(DomEvent *event, char *text, size_t size);

/* web/pads.js. */
double js_pads_changed_at(void);
void js_pad_rumble(int index, double heavy, double light, int millis);

/* web/frames.js. */
void js_frames_start(void);
void js_frames_note_fight(bool fights);

/* web/keyboard.js. */
void js_text_enable(bool enabled);
void js_text_place(int top, int height);
bool js_clipboard_write(const char *text);
void js_clipboard_read(char *text, size_t size);

/* web/pictures.js. Both kinds of drawing leave a picture for js_picture_take, which gives ARGB8888. */
typedef struct {
    int32_t width, height, left, top, advance, has_own_colors;
} DomText;

void js_svg_request(const char *document);
bool js_svg_is_ready(void);
bool js_svg_draw(const char *document, int width, int height);
void js_text_draw(int font, int pixels, const char *text, bool is_leftward, DomText *drawn);
void js_picture_take(void *pixels, bool premultiplied);
uint32_t js_script_of(uint32_t character);

/* web/display.js. SDL itself calls the first. */
double js_pixel_ratio(void);
bool js_is_phone(void);
bool js_has_full_screen(void);
void js_set_full_screen(bool full);
void js_keep_awake(bool awake);

/* web/sound.js. */
void js_sound_prepare(void);

/* web/place.js. */
void js_server_link(char *link, size_t size);
void js_server_name(char *name, size_t size);
void js_note_room(const char *code, const char *fingerprint, int seat, bool spectates, double played,
                  double mispredicted, double compared, double diverged);
void js_visit(const char *link);

/* web/replays.js. */
void js_download(const char *path);
void js_ask_for_replay(void);
