#include "scenes/ui/prompts.h"

#include "core/text.h"
#include "scenes/ui/widgets.h"

#include <stdio.h>

static const struct {
    Control control;
    const char *name, *gesture;
} MOVES[] = {
    {CONTROL_LEFT, "MOVE", "Drag at left"}, {CONTROL_JUMP, "JUMP", "Swipe up"},
    {CONTROL_DASH, "DASH", "Swipe across"}, {CONTROL_GUARD, "PARRY", "Tap"},
    {CONTROL_SLASH, "SLASH", "Swipe down"}, {CONTROL_SHOOT, "SHOOT", "Two fingers"},
};

static ButtonName way_to(const Bindings *bindings, const Devices *devices, size_t move) {
    Device device = devices->in_use;
    Control control = MOVES[move].control;
    ButtonName name = bindings_label(bindings, devices, control, device);
    if (control == CONTROL_LEFT && (device == DEVICE_KEYS || device == DEVICE_MOUSE)) {
        ButtonName left = bindings_label(bindings, devices, CONTROL_LEFT, DEVICE_KEYS);
        ButtonName right = bindings_label(bindings, devices, CONTROL_RIGHT, DEVICE_KEYS);
        snprintf(name.text, sizeof name.text, "%s / %s", left.text, right.text);
    } else if (control == CONTROL_LEFT && device == DEVICE_PAD) {
        char *direction = strstr(name.text, " left");
        if (direction) { *direction = '\0'; } /* "Stick" stands for both directions. */
    } else if (control == CONTROL_GUARD && device == DEVICE_MOUSE) {
        text_copy(name.text, sizeof name.text, "Click");
    } else if (!name.text[0] && (device == DEVICE_TOUCH || device == DEVICE_MOUSE)) {
        text_copy(name.text, sizeof name.text, MOVES[move].gesture);
    }
    return name;
}

void prompts_draw_controls(Canvas *canvas, const Bindings *bindings, const Devices *devices, Vec centre, float alpha) {
    const size_t count = COUNT_OF(MOVES), rows = page_is_slim(canvas->size) ? 2 : 1, columns = count / rows;
    const Vec pitch = {rows == 1 ? 112 : 144, rows == 1 ? 56 : 64};
    canvas_panel(canvas, rect_around(centre, pitch.x * (float)columns + 32, pitch.y * (float)rows + 16),
                 color_fade(COLOR_PANEL, 0.84F * alpha), color_fade(COLOR_PANEL_EDGE, alpha));
    TextStyle caption = {FONT_BOLD, 12, 1.5F, ALIGN_CENTRE, color_fade(COLOR_TEXT_DIM, alpha), 0};
    for (size_t move = 0; move < count; move++) {
        ButtonName way = way_to(bindings, devices, move);
        size_t row = move / columns;
        Vec at = vec(centre.x + pitch.x * ((float)(move % columns) - (float)(columns - 1) / 2),
                     centre.y + pitch.y * ((float)row - (float)(rows - 1) / 2));
        draw_keycap(canvas, way.text, vec(at.x - keycap_width(canvas, way.text) / 2, at.y - 11), alpha);
        canvas_text(canvas, MOVES[move].name, vec(at.x, at.y + 18), caption);
    }
}

static const struct {
    const char *meaning;
    Control control;
    bool with_down;
} LESSONS[LESSON_COUNT] = {
    [LESSON_STRAFE] = {"MOVE", CONTROL_LEFT, false},
    [LESSON_JUMP] = {"JUMP", CONTROL_JUMP, false},
    [LESSON_DROP] = {"DROP THROUGH", CONTROL_JUMP, true},
    [LESSON_DASH] = {"DASH", CONTROL_DASH, false},
    [LESSON_GUARD] = {"HOLD TO GUARD", CONTROL_GUARD, false},
    [LESSON_PARRY] = {"PARRY GOLD", CONTROL_GUARD, false},
    [LESSON_SLASH] = {"SLASH", CONTROL_SLASH, false},
    [LESSON_DIVE] = {"DIVE FROM THE AIR", CONTROL_SLASH, true},
    [LESSON_SHOOT] = {"SHOOT", CONTROL_SHOOT, false},
    [LESSON_FINISHER] = {"FINISH IT", CONTROL_SLASH, false},
    [LESSON_REVIVE] = {"HOLD TO REVIVE", CONTROL_GUARD, false},
    [LESSON_UNISON] = {"PARRY IN THE RING, ONE PER STAR", CONTROL_GUARD, false},
    [LESSON_FLANK] = {"A FRIEND PARRIES: STRIKE ITS BACK", CONTROL_SLASH, false},
    [LESSON_PLATES] = {"LIGHT EVERY PLATE AT ONCE", CONTROL_LEFT, false},
};

static ButtonName way_down(const Bindings *bindings, const Devices *devices) {
    if (devices->in_use == DEVICE_TOUCH) { return (ButtonName){"Drag down"}; }
    if (devices->in_use == DEVICE_PAD) { return (ButtonName){"Down"}; }
    return bindings_label(bindings, devices, CONTROL_DOWN, DEVICE_KEYS);
}

void prompts_draw_lesson(Canvas *canvas, const Bindings *bindings, const Devices *devices, Lesson lesson, Vec centre,
                         float alpha) {
    const float gap = 12, plus = 22;
    size_t move = 0;
    while (MOVES[move].control != LESSONS[lesson].control) { move++; }
    ButtonName way = way_to(bindings, devices, move), down = way_down(bindings, devices);
    TextStyle style = {FONT_BOLD, 15, 2, ALIGN_LEFT, color_fade(COLOR_TEXT, alpha), 0};
    float lead = LESSONS[lesson].with_down ? keycap_width(canvas, down.text) + plus : 0;
    float keys = lead + keycap_width(canvas, way.text) + gap;
    float width = keys + canvas_text_width(canvas, LESSONS[lesson].meaning, style), left = centre.x - width / 2;
    canvas_panel(canvas, rect_around(centre, width + 40, 42), color_fade(COLOR_PANEL, 0.86F * alpha),
                 color_fade(COLOR_ACCENT, 0.8F * alpha));
    if (lead > 0) {
        draw_keycap(canvas, down.text, vec(left, centre.y), alpha);
        canvas_text(canvas, "+", vec(left + lead - plus + 6, centre.y), style);
    }
    draw_keycap(canvas, way.text, vec(left + lead, centre.y), alpha);
    canvas_text(canvas, LESSONS[lesson].meaning, vec(left + keys, centre.y), style);
}

/* Ends at `at`, and returns where the next one to its left ends. */
static Vec draw_prompt(Canvas *canvas, const char *button, const char *meaning, Vec at) {
    at.x -= draw_capitals(canvas, meaning, at, (TextStyle){FONT_BOLD, 13, 2, ALIGN_RIGHT, COLOR_TEXT_DIM, 0});
    at.x -= keycap_width(canvas, button) + 10;
    draw_keycap(canvas, button, at, 1);
    return vec(at.x - 24, at.y);
}

static Vec prompts_end(const Canvas *canvas) {
    Rect footer = page_footer(canvas->size);
    return vec(footer.x + footer.width, rect_centre(footer).y);
}

/* The label of the pad's button that means `meaning`. The letters only ever change places in pairs. */
static ButtonName pad_prompt(const Devices *devices, int meaning) {
    const Pad *pad = devices_latest_pad(devices);
    return button_label(devices, DEVICE_PAD, pad ? pad_model_meaning(pad->model, meaning) : meaning);
}

static Vec draw_select_and_back(Canvas *canvas, const Devices *devices, const char *select, const char *back) {
    bool is_pad = devices->in_use == DEVICE_PAD;
    ButtonName leaves = is_pad ? pad_prompt(devices, SDL_CONTROLLER_BUTTON_B) : (ButtonName){"Esc"};
    ButtonName selects = is_pad ? pad_prompt(devices, SDL_CONTROLLER_BUTTON_A) : (ButtonName){"Enter"};
    Vec at = prompts_end(canvas);
    if (back) { at = draw_prompt(canvas, leaves.text, back, at); }
    return draw_prompt(canvas, selects.text, select, at);
}

void prompts_draw_menu(Canvas *canvas, const Devices *devices, const char *back) {
    if (devices->in_use != DEVICE_TOUCH) { draw_select_and_back(canvas, devices, "Select", back); }
}

void prompts_draw_skip(Canvas *canvas, const Devices *devices) {
    if (devices->in_use == DEVICE_TOUCH) {
        draw_prompt(canvas, "Tap", "Skip", prompts_end(canvas));
    } else {
        draw_select_and_back(canvas, devices, "Skip", NULL);
    }
}

void prompts_draw_entry(Canvas *canvas, const Devices *devices) {
    if (devices->in_use == DEVICE_TOUCH) { return; }
    Vec at = draw_select_and_back(canvas, devices, "Select", "Back");
    if (devices->in_use != DEVICE_PAD) { return; }
    at = draw_prompt(canvas, pad_prompt(devices, SDL_CONTROLLER_BUTTON_Y).text, "Space", at);
    draw_prompt(canvas, pad_prompt(devices, SDL_CONTROLLER_BUTTON_X).text, "Erase", at);
}
