#include "scenes/entry.h"

#include "core/text.h"
#include "scenes/widgets.h"

enum { KEY_COLUMNS = 10, FIELD_WIDTH = 640 };

/* A key's id is its index. */
static const char KEYS[][2] = {"1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "q", "w", "e", "r",
                               "t", "y", "u", "i", "o", "p", "a", "s", "d", "f", "g", "h", "j", "k",
                               "l", "-", "z", "x", "c", "v", "b", "n", "m", ".", ":", "/"};
enum { SUBMIT = COUNT_OF(KEYS), PASTE, CANCEL, ERASE, SPACE, CHANGE_CASE };

Error as_sentence(const char *text) {
    Error sentence;
    bool ends = text[0] && strchr(".?!", text[strlen(text) - 1]);
    error_set(&sentence, "%s%s", text, ends ? "" : ".");
    /* A path or an address keeps its spelling. */
    bool starts_with_word = text[strspn(text, "abcdefghijklmnopqrstuvwxyz")] == ' ';
    if (starts_with_word) { sentence.text[0] = (char)SDL_toupper(text[0]); }
    return sentence;
}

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
    if (event->type != SDL_KEYDOWN) { return; }
    SDL_Keysym key = event->key.keysym;
    bool with_control = key.mod & (KMOD_CTRL | KMOD_GUI);
    if (key.sym == SDLK_BACKSPACE && with_control) { entry->text[0] = '\0'; }
    if (key.sym == SDLK_BACKSPACE) { erase(entry); }
    if ((key.sym == SDLK_v && with_control) || (key.sym == SDLK_INSERT && key.mod & KMOD_SHIFT)) { paste(entry); }
}

static Vec field_centre(Vec screen) { return vec(screen.x / 2, screen.y / 2 - 120); }

void entry_list(Menu *menu, Vec screen, Device device, const char *submit_label) {
    Vec row = vec_add(field_centre(screen), vec(0, 122));
    menu_add(menu, (MenuItem){.id = SUBMIT, .place = button_in_row(row, FIELD_WIDTH, 0, 3), .label = submit_label});
    menu_add(menu, (MenuItem){.id = PASTE, .place = button_in_row(row, FIELD_WIDTH, 1, 3), .label = "Paste"});
    menu_add(menu, (MenuItem){.id = CANCEL, .place = button_in_row(row, FIELD_WIDTH, 2, 3), .label = "Back"});
    if (device == DEVICE_KEYS) { return; }
    for (int key = 0; key < (int)COUNT_OF(KEYS); key++) {
        if (key % KEY_COLUMNS == 0) { row.y += key ? 54 : 66; }
        Rect place = button_in_row(row, FIELD_WIDTH, key % KEY_COLUMNS, KEY_COLUMNS);
        place.width += 10;
        menu_add(menu, (MenuItem){.id = key, .kind = ITEM_KEY, .place = place, .label = KEYS[key]});
    }
    row.y += 54;
    menu_add(menu, (MenuItem){.id = CHANGE_CASE,
                              .kind = ITEM_KEY,
                              .place = button_in_row(row, FIELD_WIDTH, 0, 3),
                              .label = "Switch case"});
    menu_add(
        menu,
        (MenuItem){.id = SPACE, .kind = ITEM_KEY, .place = button_in_row(row, FIELD_WIDTH, 1, 3), .label = "Space"});
    menu_add(
        menu,
        (MenuItem){.id = ERASE, .kind = ITEM_KEY, .place = button_in_row(row, FIELD_WIDTH, 2, 3), .label = "Erase"});
}

static void change_case(Entry *entry) {
    char *last = entry->text + MAX(strlen(entry->text), 1) - 1;
    if (*last > 0) { *last = (char)(SDL_isupper(*last) ? SDL_tolower(*last) : SDL_toupper(*last)); }
}

EntryOutcome entry_choose(Entry *entry, Pick pick) {
    switch (pick.id) {
    case SUBMIT: return ENTRY_SUBMITTED;
    case CANCEL: return ENTRY_CANCELLED;
    case PASTE: paste(entry); break;
    case ERASE: erase(entry); break;
    case SPACE: append(entry, " ", 1); break;
    case CHANGE_CASE: change_case(entry); break;
    default: append(entry, KEYS[pick.id], 1);
    }
    return ENTRY_EDITED;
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

void entry_draw(const Entry *entry, Canvas *canvas, const char *heading, const char *help, float age) {
    Vec centre = field_centre(canvas->size);
    draw_veil(canvas, 0.78F);
    draw_heading(canvas, heading, vec(centre.x, centre.y - 120), 40, COLOR_ACCENT, age);
    entry_draw_field(entry, canvas, rect_around(centre, FIELD_WIDTH, 60), age);
    bool has_problem = entry->problem.text[0];
    TextStyle style = {FONT_TEXT, 17, 0, ALIGN_CENTRE, has_problem ? COLOR_DODGE_EDGE : COLOR_TEXT_DIM, FIELD_WIDTH};
    draw_paragraph(canvas, has_problem ? entry->problem.text : help, vec(centre.x, centre.y + 63), style);
}
