#include "view/moments/moment_draw.h"

#include "core/text.h"
#include "view/paint/easing.h"
#include "view/paint/label.h"
#include "view/space.h"

#define BAR_HEIGHT 62.0F
#define CUT_GAP_SECONDS 0.09F

static float dimming_of(const Moment *moment) {
    switch (moment->kind) {
    case MOMENT_TEAM_FINISHER: return 0.7F * moment_envelope(moment, 0.12F, 0.6F);
    case MOMENT_KILL: return 0.6F * progress(moment->age, 0, 0.12F) * progress(moment->age, 1.7F, 0.9F);
    case MOMENT_PHASE: return 0.4F * moment_envelope(moment, 0.6F, 0.8F);
    case MOMENT_POSE: return 0.35F * moment_envelope(moment, 0.6F, 0.6F);
    default: return 0;
    }
}

/* A shaft of each player's colour. */
static void draw_spotlights(const OverlayContext *overlay, const Moment *moment) {
    float shown = moment_envelope(moment, 0.5F, 0.5F) * (overlay->options.flashes ? 0.5F : 0.2F);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Figure *figure = &overlay->figures->players[seat];
        if (!figure->animator.rig) { continue; }
        Color color = color_fade(color_of_player(seat), shown);
        Vec feet = figure->stance.at, top = vec(feet.x, feet.y + (figure->stance.is_inverted ? 520.0F : -520.0F));
        canvas_stroke(overlay->canvas, (StrokePoint[]){{feet, 170, color}, {top, 70, color_fade(color, 0)}}, 2,
                      EDGE_SOFT);
    }
}

void draw_moment_backing(const OverlayContext *overlay, const Moments *moments) {
    float dimming = overlay->options.flashes ? dimming_of(&moments->now) : 0;
    if (dimming > 0) {
        canvas_flush(overlay->canvas);
        canvas_rect(overlay->canvas, art_rect(box_grown(overlay->view, 1)), color_fade(COLOR_INK, dimming));
        canvas_flush(overlay->canvas);
    }
    if (moments->now.kind == MOMENT_POSE) { draw_spotlights(overlay, &moments->now); }
}

/* It is drawn across in an instant, hangs, and thins away. */
static void draw_cut(const OverlayContext *overlay, Vec through, float degrees, Color color, float age) {
    if (age <= 0) { return; }
    float reach = 640, left = 1 - ease_in(progress(age, 0, 1)), width = left * (overlay->options.flashes ? 1 : 0.3F);
    Vec from = vec_along(through, heading(degrees), -reach);
    Vec to = vec_along(from, heading(degrees), 2 * reach * ease_out(progress(age, 0, 0.12F)));
    const StrokePoint passes[] = {{.width = 80, .color = color_fade(color, 0.5F)},
                                  {.width = 24, .color = color},
                                  {.width = 9, .color = COLOR_WHITE}};
    for (size_t i = 0; i < COUNT_OF(passes) && left > 0; i++) {
        const StrokePoint cut[] = {{from, 0, passes[i].color},
                                   {vec_lerp(from, to, 0.5F), passes[i].width * width, passes[i].color},
                                   {to, 0, passes[i].color}};
        canvas_stroke(overlay->canvas, cut, 3, i == 0 ? EDGE_SOFT : EDGE_CRISP);
    }
}

void draw_moment_cuts(const OverlayContext *overlay, const Moments *moments) {
    static const float ANGLES[PLAYERS_MAX] = {32, 148, -8, 104};
    const TeamFinisher *finisher = &moments->finisher;
    if (moments->now.kind == MOMENT_KILL) {
        draw_cut(overlay, art_point(moments->now.body.centre), -16, COLOR_ACCENT, moments->now.age);
    }
    for (int seat = 0, order = 0; seat < PLAYERS_MAX; seat++) {
        if (!(finisher->seats >> seat & 1)) { continue; }
        draw_cut(overlay, art_point(finisher->at), ANGLES[order], color_of_player(seat),
                 finisher->age - CUT_GAP_SECONDS * (float)order);
        order++;
    }
}

typedef struct {
    const char *title, *caption;
    float size;
    Color color;
    Vec at; /* Of its middle, in shares of the screen. */
    float shown;
} Card;

/* A title on a band of ink, over a rule that is drawn out from a star. */
static void draw_card(const OverlayContext *overlay, Card card) {
    Canvas *canvas = overlay->canvas;
    if (card.shown == 0) { return; }
    char title[160], caption[160];
    text_copy_capitals(title, sizeof title, card.title);
    text_copy_capitals(caption, sizeof caption, card.caption);
    float room = MIN(canvas->size.x - 48, 520), opened = ease_out(card.shown);
    TextStyle style = {FONT_TITLE, card.size, card.size / 8, ALIGN_CENTRE, color_fade(card.color, card.shown), 0};
    float fit = MIN(room / MAX(canvas_text_width(canvas, title, style), 1), 1);
    style.size *= fit;
    style.tracking *= fit;
    float half = MAX(canvas_text_width(canvas, title, style) / 2, 120), y = canvas->size.y * card.at.y;
    float x = approach(canvas->size.x / 2, canvas->size.x * card.at.x, MAX(canvas->size.x / 2 - half - 40, 0));
    float rule = y + style.size * 0.72F, top = y - style.size * 0.85F,
          height = rule - top + (caption[0] ? 46.0F : 16.0F);

    Color ink = color_fade(COLOR_INK, 0.8F * card.shown * (overlay->options.flashes ? 1 : 0.5F)),
          clear = color_fade(ink, 0);
    canvas_gradient_across(canvas, (Rect){x - half * 0.7F - 200, top, 200, height}, clear, ink);
    canvas_rect(canvas, (Rect){x - half * 0.7F, top, half * 1.4F, height}, ink);
    canvas_gradient_across(canvas, (Rect){x + half * 0.7F, top, 200, height}, ink, clear);
    style.tracking += 14 * (1 - opened);
    canvas_text(canvas, title, vec(x, y), style);
    Color accent = color_fade(COLOR_ACCENT, card.shown);
    const StrokePoint line[] = {{{x - (half + 60) * opened, rule}, 0, accent},
                                {{x, rule}, 4, accent},
                                {{x + (half + 60) * opened, rule}, 0, accent}};
    canvas_stroke(canvas, line, 3, EDGE_CRISP);
    canvas_sprite(canvas, &overlay->art->effects.star->base, transform_at(vec(x, rule), 0, 0.24F), style.color);
    canvas_text(canvas, caption, vec(x, rule + 25), (TextStyle){FONT_BOLD, 17, 5, ALIGN_CENTRE, accent, room});
}

/* On the side of the screen that the boss is not on. */
static Card card_of_opening(const OverlayContext *overlay, const Moment *moment) {
    const Rig *rig = art_rig(overlay->art, moment->boss->rig.text);
    const char *epithet = rig ? rig->looks[moment->phase].title : "";
    float start = moment->is_repeat ? 0 : moment->seconds * 0.22F;
    Card card = {.title = moment->boss->title,
                 .caption = epithet,
                 .size = 62,
                 .color = COLOR_TEXT,
                 .at = {moment->body.centre.x > overlay->view.centre.x ? 0.27F : 0.73F, 0.3F},
                 .shown = progress(moment->age, start, start + 0.4F) * moment_envelope(moment, 0.01F, 0.3F)};
    if (moment->kind == MOMENT_ENTRANCE) { return card; }
    static const char *const ORDINALS[ENEMY_PHASES_MAX] = {"",           "Phase two", "Phase three", "Phase four",
                                                           "Phase five", "Phase six", "Phase seven", "Phase eight"};
    const char *ordinal = moment->phase + 1 == moment->boss->phase_count ? "Last phase" : ORDINALS[moment->phase];
    card.title = epithet[0] ? epithet : ordinal;
    card.caption = epithet[0] ? ordinal : moment->boss->title;
    card.size = 50;
    return card;
}

void draw_moment_card(const OverlayContext *overlay, const Moments *moments) {
    Canvas *canvas = overlay->canvas;
    const Moment *moment = &moments->now;
    canvas_flush(canvas);
    canvas_begin(canvas, 1);
    float bar = BAR_HEIGHT * ease_both(moments->bars);
    if (bar > 0) {
        canvas_rect(canvas, (Rect){0, 0, canvas->size.x, bar}, COLOR_INK);
        canvas_rect(canvas, (Rect){0, canvas->size.y - bar, canvas->size.x, bar}, COLOR_INK);
    }
    Card blow = {.caption = "", .size = 34, .color = COLOR_TEXT, .at = {0.5F, 0.175F}};
    blow.shown = moment_envelope(moment, 0.15F, 0.25F);
    switch (moment->kind) {
    case MOMENT_ENTRANCE:
    case MOMENT_PHASE: draw_card(overlay, card_of_opening(overlay, moment)); break;
    case MOMENT_BREAK:
    case MOMENT_TEAM_FINISHER:
        blow.title = moment->kind == MOMENT_BREAK ? "Posture broken" : "Team finisher";
        draw_card(overlay, blow);
        break;
    default: break;
    }
}
