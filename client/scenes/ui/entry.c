#include "scenes/ui/entry.h"

#include "core/text.h"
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
    char *clipboard = SDL_GetClipboardText();
    const char *line = clipboard + strspn(clipboard, "\r\n");
    size_t length = strcspn(line, "\r\n");
    if (length > 0 && length < entry->size) { entry->text[0] = '\0'; }
    append(entry, line, length);
    if (length == 0) { error_set(&entry->problem, "There is no text on the clipboard."); }
    SDL_free(clipboard);
}

void entry_type(Entry *entry, const SDL_Event *event) {
    if (event->type == SDL_TEXTINPUT) { append(entry, event->text.text, strlen(event->text.text)); }
    if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        if (event->cbutton.button == SDL_CONTROLLER_BUTTON_X) { erase(entry); }
        if (event->cbutton.button == SDL_CONTROLLER_BUTTON_Y) { append(entry, " ", 1); }
    }
    if (event->type != SDL_KEYDOWN) { return; }
    SDL_Keysym key = event->key.keysym;
    bool with_control = key.mod & (KMOD_CTRL | KMOD_GUI);
    if (key.sym == SDLK_BACKSPACE && with_control) { entry->text[0] = '\0'; }
    if (key.sym == SDLK_BACKSPACE) { erase(entry); }
    if ((key.sym == SDLK_v && with_control) || (key.sym == SDLK_INSERT && key.mod & KMOD_SHIFT)) { paste(entry); }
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
    menu_add(menu, (MenuItem){.id = SUBMIT, .place = rect_column(row, 0, 3), .label = submit_label});
    menu_add(menu, (MenuItem){.id = PASTE, .place = rect_column(row, 1, 3), .label = "Paste"});
    menu_add(menu, (MenuItem){.id = GO_BACK, .place = rect_column(row, 2, 3), .label = "Back"});
    if (device != DEVICE_KEYS) { list_keys(entry, menu, screen); }
}

bool entry_choose(Entry *entry, Pick pick) {
    switch (pick.id) {
    case SUBMIT: return true;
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

void entry_draw_field(const Entry *entry, Canvas *canvas, Rect field, float age) {
    char shown[sizeof entry->text] = "";
    size_t length = 0;
    for (const char *byte = entry->text; *byte; byte++) {
        if (!entry->secret || !continues_character(*byte)) { shown[length++] = (char)(entry->secret ? '*' : *byte); }
    }
    TextStyle style = {FONT_BOLD, 24, 1, ALIGN_LEFT, COLOR_TEXT, 0};
    const char *tail = shown;
    while (canvas_text_width(canvas, tail, style) > field.width - 70) {
        while (continues_character(*++tail)) {}
    }
    canvas_panel(canvas, field, color_fade(COLOR_INK, 0.92F), entry->problem.text[0] ? COLOR_DODGE : COLOR_FOCUS);
    Vec pen = vec(field.x + 32, rect_centre(field).y);
    pen.x += canvas_text(canvas, tail, pen, style) + 4;
    canvas_rect(canvas, rect_around(pen, 2, 28), color_fade(COLOR_FOCUS, 0.55F + 0.45F * cosf(age * 6)));
}

void entry_draw(const Entry *entry, Canvas *canvas, Device device, const char *heading, const char *help, float age) {
    draw_curtain(canvas);
    draw_heading(canvas, heading, page_at(canvas->size, FIELD_Y - 120), 40, COLOR_ACCENT, age);
    entry_draw_field(entry, canvas, page_band(canvas->size, FIELD_Y, 60), age);
    bool has_problem = entry->problem.text[0];
    TextStyle style = {
        FONT_TEXT, 17, 0, ALIGN_CENTRE, has_problem ? COLOR_DODGE_EDGE : COLOR_TEXT_DIM, page_width(canvas->size)};
    draw_lines(canvas, has_problem ? entry->problem.text : help, page_at(canvas->size, FIELD_Y + 67), style,
               page_is_slim(canvas->size) ? 3 : 2);
    draw_entry_prompts(canvas, device);
}
