/* The party's revives, and the count that runs once someone falls with none left. */
#include "core/text.h"
#include "view/overlays/hud.h"
#include "view/overlays/team_signs.h"
#include "view/paint/easing.h"
#include "view/paint/label.h"

enum { REVIVES_SHOWN_MAX = 9, REVIVE_PITCH = 26 };

static void draw_heart(Canvas *canvas, Vec at, Color color) {
    Transform before = canvas_warp(canvas, transform_at(at, 0, 1));
    canvas_disc(canvas, vec(-3.4F, -2), 4.2F, color);
    canvas_disc(canvas, vec(3.4F, -2), 4.2F, color);
    canvas_polygon(canvas, (Vec[]){{-6.8F, 0.4F}, {6.8F, 0.4F}, {0, 7.5F}}, 3, color);
    canvas_unwarp(canvas, before);
}

void hud_draw_revives(Canvas *canvas, const Frame *frame, Vec at) {
    const Record *record = timeline_holding(frame->timeline, RECORD_REVIVES, 0, frame->tick);
    if (!record) { return; }
    const TeamRules *rules = &frame->content->player.team;
    int left = record->revives.left, count = MIN(MAX(rules->revives, left), REVIVES_SHOWN_MAX);
    float width = 92 + (float)(count * REVIVE_PITCH), x = at.x - width / 2;
    canvas_panel(canvas, (Rect){x, at.y - 13, width, 26}, color_fade(COLOR_PANEL, 0.85F), COLOR_PANEL_EDGE);
    canvas_text(canvas, "REVIVES", vec(x + 14, at.y),
                (TextStyle){FONT_BOLD, 12, 1.5F, ALIGN_LEFT, left ? COLOR_TEXT_DIM : COLOR_DODGE_EDGE, 0});
    for (int i = 0; i < count; i++) {
        Vec place = vec(x + 98 + (float)(i * REVIVE_PITCH), at.y);
        draw_heart(canvas, place, i < left ? COLOR_TEAM : COLOR_PANEL_EDGE);
        float earned = (float)record->revives.feats / (float)MAX(rules->feats_per_revive, 1);
        if (i == left && earned > 0) { canvas_arc(canvas, place, 11, -90, 360 * saturate(earned), 2, COLOR_TEAM); }
    }
}

void hud_draw_countdown(Canvas *canvas, const Frame *frame, Vec at) {
    const Record *record = timeline_holding(frame->timeline, RECORD_COUNTDOWN, 0, frame->tick);
    if (!record || frame->run != RUN_FIGHTING) { return; }
    float left = MIN(drawn_ticks_until(frame, record->until), (float)frame->content->player.team.countdown_ticks);
    canvas_panel(canvas, (Rect){at.x - 190, at.y - 30, 380, 60}, color_fade(COLOR_PANEL, 0.85F), COLOR_DODGE);
    Vec dial = vec(at.x - 146, at.y);
    canvas_arc(canvas, dial, 23, -90, 360 * progress(left, 0, (float)frame->content->player.team.countdown_ticks), 4,
               COLOR_DODGE);
    canvas_text(canvas, line_of("%d", (int)ceilf(left / TICKS_PER_SECOND)).text, dial,
                (TextStyle){FONT_BOLD, 24, 0, ALIGN_CENTRE, COLOR_TEXT, 0});
    canvas_text(canvas, "NO REVIVES LEFT", vec(at.x - 108, at.y - 10),
                (TextStyle){FONT_BOLD, 17, 2, ALIGN_LEFT, COLOR_DODGE_EDGE, 0});
    canvas_text(canvas, "Win a team check, or reach the next phase", vec(at.x - 108, at.y + 13),
                (TextStyle){FONT_TEXT, 14, 0, ALIGN_LEFT, COLOR_TEXT, 290});
}
