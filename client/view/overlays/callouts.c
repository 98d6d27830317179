#include "view/overlays/callouts.h"

#include "core/text.h"
#include "sim/team.h"
#include "sync/feat_cue.h"
#include "view/overlays/team_signs.h"
#include "view/paint/easing.h"
#include "view/paint/label.h"
#include "view/space.h"

#define CALLOUT_SECONDS 1.1F
#define LINE_HEIGHT 46.0F

static Callout callout_of_feat(const Cue *cue, Feat feat) {
    switch (feat) {
    case FEAT_UNISON: return (Callout){"UNISON", seat_count(cue->seats), .color = COLOR_PARRY, .is_large = true};
    case FEAT_CHECK_WON:
        return (Callout){seat_count(cue->seats) > 1 ? "TOGETHER" : "DONE", .color = COLOR_TEAM, .is_large = true};
    case FEAT_CHECK_LOST: return (Callout){"FAILED", .color = COLOR_DODGE_EDGE, .is_large = true};
    case FEAT_PART_BROKEN: return (Callout){"BROKEN", .color = COLOR_TEAM, .is_large = true};
    case FEAT_RALLY_PASS: return (Callout){"RALLY", cue->amount, .color = COLOR_PARRY};
    case FEAT_RALLY_HOME: return (Callout){"SENT HOME", .color = COLOR_PARRY, .is_large = true};
    default: return (Callout){0};
    }
}

static Callout callout_of_deed(const Deed *deed) {
    switch (deed->kind) {
    case DEED_MISTIMED: return (Callout){deed->amount < 0 ? "EARLY" : "LATE", .color = COLOR_TEXT};
    case DEED_FLANK: return (Callout){"FLANK", .color = COLOR_TEAM};
    case DEED_GLANCE: return (Callout){"NO EFFECT", .color = COLOR_TEXT_DIM};
    case DEED_ESCAPE: return (Callout){"FREE", .color = COLOR_TEAM};
    default: return (Callout){0};
    }
}

/* A word replaces its like, or else the oldest, and goes above any other that it would cover. */
static void add(Callouts *callouts, Callout callout) {
    Callout *slot = callouts->items;
    for (Callout *item = callouts->items; item < callouts->items + CALLOUTS_MAX; item++) {
        if (item->word == callout.word) { item->word = NULL; }
        if (!item->word || (slot->word && item->age > slot->age)) { slot = item; }
    }
    slot->word = NULL;
    for (int pass = 0; pass < CALLOUTS_MAX * CALLOUTS_MAX; pass++) {
        const Callout *other = &callouts->items[pass % CALLOUTS_MAX];
        Vec apart = vec_sub(other->at, callout.at);
        if (other->word && fabsf(apart.x) < 220 && fabsf(apart.y) < LINE_HEIGHT) {
            callout.at.y = other->at.y - LINE_HEIGHT - 1;
        }
    }
    *slot = callout;
}

void callouts_react(Callouts *callouts, const Frame *frame, const Cue *cue) {
    Callout callout = {0};
    Vec at = vec_add(cue->at, vec(0, 5));
    if (cue->kind == CUE_DEED && frame_is_own(frame, cue->seat)) {
        callout = callout_of_deed(&cue->deed);
        at = avatar_overhead(&frame->avatars[cue->seat], &frame->content->player, 1.9F);
    }
    for (Feat feat = 0; feat < FEAT_COUNT; feat++) {
        if (cue_is_feat(cue, feat)) { callout = callout_of_feat(cue, feat); }
    }
    callout.at = art_point(at);
    if (callout.word) { add(callouts, callout); }
}

void callouts_advance(Callouts *callouts, float seconds) {
    for (Callout *callout = callouts->items; callout < callouts->items + CALLOUTS_MAX; callout++) {
        callout->age += seconds;
        if (callout->age > CALLOUT_SECONDS) { *callout = (Callout){0}; }
    }
}

/* The screen's top edge presses a stack of words together, so there they stack downward. */
static Box below_those_covered(Box word, const Box *drawn, int count) {
    for (int pass = 0; pass < count * count; pass++) {
        const Box *other = &drawn[pass % count];
        if (boxes_overlap(word, *other)) { word.centre.y = other->centre.y + other->half.y + word.half.y + 1; }
    }
    return word;
}

void callouts_draw(const OverlayContext *overlay, const Callouts *callouts, Transform camera) {
    Canvas *canvas = overlay->canvas;
    Box drawn[CALLOUTS_MAX];
    int count = 0;
    canvas_begin(canvas, 1);
    for (const Callout *callout = callouts->items; callout < callouts->items + CALLOUTS_MAX; callout++) {
        if (!callout->word) { continue; }
        Line text =
            callout->times > 1 ? line_of("%s \u00D7%d", callout->word, callout->times) : line_of("%s", callout->word);
        float shown = progress(callout->age, CALLOUT_SECONDS, CALLOUT_SECONDS - 0.3F);
        float size = (callout->is_large ? 32.0F : 21.0F) * sqrtf(overlay->options.ui_scale);
        float opened = ease_out(progress(callout->age, 0, 0.3F));
        TextStyle style = {FONT_TITLE, size, 4 * opened, ALIGN_CENTRE, color_fade(COLOR_INK, shown), 0};
        float half = canvas_text_width(canvas, text.text, style) / 2 + 12;
        Vec at = vec(callout->at.x, callout->at.y - 20 * opened);
        at = transform_point(camera, overlay_clear_of_markers(overlay, at, vec(half, size)));
        at = vec(approach(canvas->size.x / 2, at.x, MAX(canvas->size.x / 2 - half, 0)),
                 CLAMP(at.y, 110, canvas->size.y - 90));
        drawn[count] = below_those_covered((Box){at, {half, size / 2}}, drawn, count);
        at = drawn[count++].centre;
        for (int side = 0; side < 4; side++) {
            canvas_text(canvas, text.text, vec_along(at, heading(45 + 90 * (float)side), 2.8F), style);
        }
        style.color = color_fade(callout->color, shown);
        canvas_text(canvas, text.text, at, style);
    }
}
