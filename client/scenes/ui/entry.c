#include "scenes/ui/entry.h"

#include "core/text.h"
#include "input/keys.h"
#include "platform/browser.h"
#include "platform/clipboard.h"
#include "platform/text_input.h"
#include "scenes/ui/prompts.h"
#include "scenes/ui/widgets.h"

enum { KEY_COLUMNS = 10, KEY_COUNT = 4 * KEY_COLUMNS, KEY_PITCH = 54, FIELD_Y = -130, BUTTONS_Y = -2 };

/* A key's id is its index. */
enum { SUBMIT = KEY_COUNT, PASTE, SHIFT, NEXT_LAYER, SPACE, ERASE };

/* With Shift and Space they hold all of printable ASCII, so that any such password can be entered. */
static const struct {
    const char *name, *keys;
} LAYERS[] = {
    {"abc", "1234567890qwertyuiopasdfghjkl-zxcvbnm.:/"},
    {"?!#", "1234567890!?,'\"@#$%&*+=_()[]{}<>;^~`|\\-."},
    {"àéñ", "àáâãäåæçèéêëìíîïñòóôõöøœùúûüýÿčěłřśšžżğş"},
};

void entry_start(Entry *entry, const char *text, size_t size, bool secret) {
    *entry = (Entry){.size = MIN(size, sizeof entry->text), .secret = secret};
    text_copy(entry->text, entry->size, text);
}

static void append(Entry *entry, const char *text, size_t length) {
    size_t used = strlen(entry->text);
    if (used + length >= entry->size) {
        error_set(&entry->problem, "That is too long.");
        return;
    }
    text_copy_bytes(entry->text + used, entry->size - used, text, length);
    entry->problem = (Error){0};
}

static bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

static void erase(Entry *entry) {
    size_t length = strlen(entry->text);
    while (length > 0 && continues_character(entry->text[--length])) {}
    entry->text[length] = '\0';
    entry->problem = (Error){0};
}

/* The clipboard's first line replaces the text, since an invite or a password is copied whole. */
static void paste(Entry *entry) {
    char *clipboard = clipboard_read();
    const char *line = clipboard + strspn(clipboard, "\r\n");
    size_t length = strcspn(line, "\r\n");
    if (length > 0 && length < entry->size) { entry->text[0] = '\0'; }
    append(entry, line, length);
    if (length == 0) { error_set(&entry->problem, "There is no text on the clipboard."); }
    free(clipboard);
}

static void compose(Entry *entry, const char *text) { text_copy(entry->composition, sizeof entry->composition, text); }

static void press_key(Entry *entry, SDL_Keysym key) {
    SDL_Keycode meaning = key_meaning(key);
    bool with_control = key.mod & (KMOD_CTRL | KMOD_GUI) && !(key.mod & KMOD_RALT); /* Windows adds Ctrl to AltGr. */
    entry->in_shortcut = with_control && meaning >= SDLK_a && meaning <= SDLK_z;
    if (meaning == SDLK_BACKSPACE && with_control) { entry->text[0] = '\0'; }
    if (meaning == SDLK_BACKSPACE) { erase(entry); }
    if ((meaning == SDLK_v && with_control) || (meaning == SDLK_INSERT && key.mod & KMOD_SHIFT)) { paste(entry); }
}

static void press_pad(Entry *entry, const SDL_ControllerButtonEvent *press) {
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(press->which);
    if (!pad || press->button >= PAD_CODE_COUNT) { return; }
    int meaning = pad_model_meaning(pad_model_of(pad), press->button);
    if (meaning == SDL_CONTROLLER_BUTTON_X) { erase(entry); }
    if (meaning == SDL_CONTROLLER_BUTTON_Y) { append(entry, " ", 1); }
}

bool entry_type(Entry *entry, const SDL_Event *event) {
    switch (event->type) {
    case SDL_TEXTEDITING: compose(entry, event->edit.text); break;
    case SDL_TEXTEDITING_EXT: compose(entry, event->editExt.text); break;
    case SDL_TEXTINPUT:
        compose(entry, "");
        if (!entry->in_shortcut) { append(entry, event->text.text, strlen(event->text.text)); }
        break;
    case SDL_KEYUP: entry->in_shortcut = false; break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) { compose(entry, ""); }
        break;
    case SDL_CONTROLLERBUTTONDOWN: press_pad(entry, &event->cbutton); break;
    case SDL_KEYDOWN:
        if (entry->composition[0]) { return true; }
        press_key(entry, event->key.keysym);
        break;
    default: break;
    }
    return false;
}

static Name key_text(const Entry *entry, int key) {
    const char *start = LAYERS[entry->layer].keys, *end = start;
    for (int index = 0; index <= key; index++) {
        start = end;
        while (continues_character(*++end)) {}
    }
    Name plain = {0}, capital = {0};
    text_copy_bytes(plain.text, sizeof plain.text, start, (size_t)(end - start));
    text_copy_capitals(capital.text, sizeof capital.text, plain.text);
    return entry->shifted ? capital : plain;
}

static int next_layer(const Entry *entry) { return (entry->layer + 1) % (int)COUNT_OF(LAYERS); }

static Rect key_row(Vec screen, int key) {
    int row = key / KEY_COLUMNS;
    return page_row(screen, (float)(BUTTONS_Y + 64 + row * KEY_PITCH));
}

static void list_keys(const Entry *entry, Menu *menu, Vec screen) {
    for (int key = 0; key < KEY_COUNT; key++) {
        menu_add(menu, (MenuItem){.id = key,
                                  .kind = ITEM_KEY,
                                  .place = rect_key(key_row(screen, key), key % KEY_COLUMNS, KEY_COLUMNS),
                                  .label = menu_keep(menu, key_text(entry, key).text)});
    }
    const char *const labels[] = {"Shift", LAYERS[next_layer(entry)].name, "Space", "Erase"};
    for (int index = 0; index < (int)COUNT_OF(labels); index++) {
        Rect place = rect_key(key_row(screen, KEY_COUNT), index, COUNT_OF(labels));
        menu_add(menu, (MenuItem){.id = SHIFT + index, .kind = ITEM_KEY, .place = place, .label = labels[index]});
    }
}

void entry_list(const Entry *entry, Menu *menu, Vec screen, Device device, const char *submit_label) {
    Rect row = page_row(screen, BUTTONS_Y);
    /* A page may not read the clipboard by itself, and a phone brings its own keyboard. */
    bool is_desktop = !browser_in_use();
    int columns = is_desktop ? 3 : 2;
    menu_add(menu, (MenuItem){.id = SUBMIT, .place = rect_column(row, 0, columns), .label = submit_label});
    if (is_desktop) {
        menu_add(menu, (MenuItem){.id = PASTE, .place = rect_column(row, 1, columns), .label = "Paste"});
    }
    menu_add(menu, (MenuItem){.id = GO_BACK, .place = rect_column(row, columns - 1, columns), .label = "Back"});
    if (device != DEVICE_KEYS && (is_desktop || device != DEVICE_TOUCH)) { list_keys(entry, menu, screen); }
}

/* A click in the middle of a composition takes it as it is shown. Returns false if it does not fit. */
static bool keep_composition(Entry *entry) {
    if (!entry->composition[0]) { return true; }
    append(entry, entry->composition, strlen(entry->composition));
    compose(entry, "");
    text_input_enable(true);
    return !entry->problem.text[0];
}

bool entry_choose(Entry *entry, Pick pick) {
    bool fits = keep_composition(entry);
    switch (pick.id) {
    case SUBMIT: return fits;
    case PASTE: paste(entry); break;
    case SHIFT: entry->shifted = !entry->shifted; break;
    case NEXT_LAYER: entry->layer = next_layer(entry); break;
    case SPACE: append(entry, " ", 1); break;
    case ERASE: erase(entry); break;
    default: {
        Name key = key_text(entry, pick.id);
        append(entry, key.text, strlen(key.text));
        entry->shifted = false;
    }
    }
    return false;
}

/* Returns the length written. */
static size_t write_as_shown(const Entry *entry, const char *text, char *out) {
    size_t length = 0;
    for (const char *byte = text; *byte; byte++) {
        if (!entry->secret || !continues_character(*byte)) { out[length++] = (char)(entry->secret ? '*' : *byte); }
    }
    return length;
}

static void place_candidates(const Canvas *canvas, Rect place) {
    int width = 0, height = 0;
    SDL_GetWindowSize(SDL_RenderGetWindow(canvas->renderer), &width, &height);
    float scale = (float)height / canvas->size.y;
    text_input_place((SDL_Rect){(int)(place.x * scale), (int)(place.y * scale), (int)(place.width * scale),
                                (int)(place.height * scale)});
}

void entry_draw_field(const Entry *entry, Canvas *canvas, Rect field, float age) {
    char shown[sizeof entry->text + sizeof entry->composition] = "";
    char *composed = shown + write_as_shown(entry, entry->text, shown);
    write_as_shown(entry, entry->composition, composed);
    TextStyle style = {FONT_BOLD, 24, 1, ALIGN_LEFT, COLOR_TEXT, 0};
    const char *tail = shown;
    while (*tail && canvas_text_width(canvas, tail, style) > field.width - 70) {
        while (continues_character(*++tail)) {}
    }
    canvas_panel(canvas, field, color_fade(COLOR_INK, 0.92F), entry->problem.text[0] ? COLOR_DODGE : COLOR_FOCUS);
    Vec pen = vec(field.x + 32, rect_centre(field).y);
    pen.x += canvas_text(canvas, tail, pen, style);
    float underlined = *composed ? canvas_text_width(canvas, MAX(composed, tail), style) : 0;
    if (*composed) { canvas_rect(canvas, (Rect){pen.x - underlined, pen.y + 16, underlined, 2}, COLOR_FOCUS); }
    place_candidates(canvas, (Rect){pen.x - underlined, field.y, underlined + 8, field.height});
    pen.x += 4;
    canvas_rect(canvas, rect_around(pen, 2, 28), color_fade(COLOR_FOCUS, 0.55F + 0.45F * cosf(age * 6)));
}

void entry_draw_page(const Entry *entry, Canvas *canvas, const Devices *devices, const char *heading, const char *help,
                     float age) {
    draw_curtain(canvas);
    draw_heading(canvas, heading, page_at(canvas->size, FIELD_Y - 120), 40, COLOR_ACCENT, age);
    entry_draw_field(entry, canvas, page_band(canvas->size, FIELD_Y, 60), age);
    bool has_problem = entry->problem.text[0];
    TextStyle style = {
        FONT_TEXT, 17, 0, ALIGN_CENTRE, has_problem ? COLOR_DODGE_EDGE : COLOR_TEXT_DIM, page_width(canvas->size)};
    draw_lines(canvas, has_problem ? entry->problem.text : help, page_at(canvas->size, FIELD_Y + 67), style,
               page_is_slim(canvas->size) ? 3 : 2);
    prompts_draw_entry(canvas, devices);
}
