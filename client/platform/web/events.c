/* Keys, mouse, fingers and text come from the page, with the times that SDL's own listeners would drop. Pads and the
 * window's changes come from SDL. */
#include "platform/events.h"

#include "core/basics.h"
#include "platform/clock.h"
#include "platform/web/js_client_calls.h"

static const Uint32 SDL_TYPES[] = {
    [DOM_KEY_DOWN] = SDL_KEYDOWN,
    [DOM_KEY_REPEAT] = SDL_KEYDOWN,
    [DOM_KEY_UP] = SDL_KEYUP,
    [DOM_MOUSE_DOWN] = SDL_MOUSEBUTTONDOWN,
    [DOM_MOUSE_MOVE] = SDL_MOUSEMOTION,
    [DOM_MOUSE_UP] = SDL_MOUSEBUTTONUP,
    [DOM_FINGER_DOWN] = SDL_FINGERDOWN,
    [DOM_FINGER_MOVE] = SDL_FINGERMOTION,
    [DOM_FINGER_UP] = SDL_FINGERUP,
    [DOM_TEXT] = SDL_TEXTINPUT,
    [DOM_COMPOSITION] = SDL_TEXTEDITING_EXT,
    [DOM_FILE] = SDL_DROPFILE,
    [DOM_GRAPHICS_RESTORED] = SDL_RENDER_DEVICE_RESET,
};

static SDL_Event sdl_event_of(const DomEvent *dom, const char *text) {
    SDL_Event event = {.type = SDL_TYPES[(int)dom->kind]};
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        event.key.repeat = (int)dom->kind == DOM_KEY_REPEAT;
        event.key.keysym.scancode = (SDL_Scancode)dom->code;
        event.key.keysym.sym =
            dom->character > 0 ? (SDL_Keycode)dom->character : SDL_GetKeyFromScancode(event.key.keysym.scancode);
        event.key.keysym.mod = (Uint16)dom->modifiers;
        break;
    case SDL_MOUSEMOTION:
        event.motion = (SDL_MouseMotionEvent){.type = event.type, .x = (Sint32)dom->x, .y = (Sint32)dom->y};
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        event.button = (SDL_MouseButtonEvent){
            .type = event.type, .button = (Uint8)dom->code, .x = (Sint32)dom->x, .y = (Sint32)dom->y};
        break;
    case SDL_TEXTINPUT: SDL_utf8strlcpy(event.text.text, text, sizeof event.text.text); break;
    case SDL_TEXTEDITING_EXT: event.editExt.text = SDL_strdup(text); break;
    case SDL_DROPFILE: event.drop.file = SDL_strdup(text); break;
    case SDL_RENDER_DEVICE_RESET: break;
    default:
        event.tfinger = (SDL_TouchFingerEvent){
            .type = event.type, .fingerId = (SDL_FingerID)dom->code, .x = (float)dom->x, .y = (float)dom->y};
    }
    return event;
}

static Micros micros_of_millis(double millis) { return (Micros)(millis * (double)MICROS_PER_MILLI); }

static void add_from_page(EventQueue *queue) {
    DomEvent dom;
    char text[256];
    while (js_event_take(&dom, text, sizeof text)) {
        event_queue_add(queue, (TimedEvent){sdl_event_of(&dom, text), micros_of_millis(dom.millis)});
    }
}

EventQueue event_queue_open(void) { return (EventQueue){.collected = clock_now()}; }

void event_queue_close(EventQueue *queue) {
    event_queue_clear(queue);
    free(queue->items);
    *queue = (EventQueue){0};
}

void event_queue_collect(EventQueue *queue) {
    Micros now = clock_now();
    event_queue_clear(queue);
    add_from_page(queue);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        Micros at = event_is_from_pad(&event) ? micros_of_millis(js_pads_changed_at()) : now;
        event_queue_add(queue, (TimedEvent){event, CLAMP(at, queue->collected, now)});
    }
    event_queue_sort(queue);
    queue->collected = now;
}

/* The browser dates each pad's last change itself. */
void event_queue_time_pads(EventQueue *queue, bool closely) {
    (void)queue;
    js_frames_note_fight(closely);
}
