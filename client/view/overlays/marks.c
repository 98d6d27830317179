/* The mark that an enemy lays on a player, which follows and then locks. */
#include "sim/team.h"
#include "view/overlays/team_signs.h"
#include "view/paint/easing.h"
#include "view/space.h"

/* Open and turning while it follows, and closing as `closing` rises; shut and still once it is locked. */
static void draw_mark(const OverlayContext *overlay, Vec at, const Harm *harm, float closing) {
    Canvas *canvas = overlay->canvas;
    bool is_locked = closing >= 1;
    Color color = harm ? color_mix(color_of_harm(harm), COLOR_WHITE, 0.3F) : COLOR_ACCENT;
    float turn = is_locked ? 45 : (float)fmod(overlay->clock * 120, 360);
    float radius = lerp(92, 62, closing), sweep = lerp(40, 90, closing);
    for (int i = 0; i < 4; i++) {
        float degrees = turn + 90 * (float)i;
        canvas_arc(canvas, at, radius, degrees - sweep / 2, sweep, 9, color_fade(COLOR_INK, 0.6F));
        canvas_arc(canvas, at, radius, degrees - sweep / 2, sweep, 4, color);
        canvas_chevron(canvas, vec_along(at, heading(degrees), radius + 8), heading(degrees + 180), 15, color);
    }
}

/* The mark of an action that a chain follows with a blow at the same target. */
static void draw_chain_mark(const OverlayContext *overlay, const EnemyFigure *enemy) {
    const Frame *frame = overlay->frame;
    const Telegraph *telegraph = &enemy->telegraph;
    int seat = enemy->record->enemy.target_seat;
    if (enemy->action->marks && seat_is_present(frame, seat)) {
        draw_mark(overlay, art_point(middle_of_player(frame, seat)), NULL, 0.2F);
    } else if (enemy->record->id == enemy->marked_action && telegraph->harm) {
        Anchor anchor =
            telegraph->hit && telegraph->hit->anchor != ANCHOR_SELF ? telegraph->hit->anchor : ANCHOR_TARGET;
        Vec lift = vec(0, frame->content->player.size.y / 2);
        draw_mark(overlay, art_point(action_point(enemy->action, enemy->record, anchor, lift, enemy->age)),
                  telegraph->harm, 1);
    }
}

/* Of the feet. Until the server tells where it locked, it stays where this screen showed it last. */
static Vec place_of_mark(const OverlayContext *overlay, const Record *mark, bool follows) {
    if (mark->mark.locked || !seat_is_present(overlay->frame, mark->mark.seat)) { return vec_of(mark->mark.at); }
    const Frame *frame = overlay->frame;
    return follows ? avatar_point(&frame->avatars[mark->mark.seat], &frame->content->player, 0)
                   : overlay->figures->marks_last_at[mark->mark.seat];
}

/* The remote action as it would be if the mark burst now, so that everyone sees how much room it needs. */
static void draw_burst_preview(const OverlayContext *overlay, const Record *source, const Marks *marks, Vec from,
                               Vec to, float closing) {
    const Action *burst = &overlay->frame->content->actions[marks->then];
    Record record = {.kind = RECORD_REMOTE,
                     .enemy = {marks->then, source->enemy.facing, point_of(from), .aim = point_of(to)}};
    for (int i = 0; i < burst->hit_count && burst->hits[i].first == burst->hits[0].first; i++) {
        Shape shape = hit_shape(burst, &record, &burst->hits[i], (float)burst->hits[i].first);
        draw_warning_shape(overlay, shape, &burst->hits[i].harm, 0, closing < 1 ? 0.45F : 0.8F);
    }
}

/* The line that is to be laid across the enemy, and a pip on the enemy that is filled while it is. */
static void draw_line_to_lay(const OverlayContext *overlay, const EnemyFigure *enemy, Vec from, Vec to) {
    Vec lift = vec(0, overlay->frame->content->player.size.y / 2);
    Shape line = shape_beam(vec_add(from, lift), vec_add(to, lift), 0.5F);
    bool crosses = line_lies_across(overlay->frame->content, from, to, enemy->body);
    Vec target = art_point(enemy->body.centre);
    for (int side = -1; side <= 1; side += 2) {
        Vec end = art_point(vec_along(line.bounds.centre, line.axis, (float)side));
        if (crosses) { canvas_lit_line(overlay->canvas, art_point(line.bounds.centre), end, 5, COLOR_TEAM); }
        if (!crosses) { draw_tether(overlay, end, art_point(line.bounds.centre), COLOR_TEAM); }
        Vec beside = vec(target.x + (float)side * (enemy->body.half.x + 2) * ART_PER_UNIT, target.y);
        float x = enemy->body.centre.x;
        Pips pip = {PIP_PLAYER, 1, .filled = (from.x - x) * (float)side > 0 || (to.x - x) * (float)side > 0,
                    .shown = 1};
        canvas_dashes(overlay->canvas, target, beside, 3, COLOR_TEAM);
        draw_pips(overlay, pip, beside);
    }
    draw_pips(overlay, (Pips){PIP_STRIKE, 1, .filled = crosses, .shown = 1}, target);
}

static void draw_locking_marks(const OverlayContext *overlay, const Attack *attack) {
    const Frame *frame = overlay->frame;
    const Marks *marks = &attack->action->locking_marks;
    float closing = progress(attack->age, 0, (float)marks->lock);
    bool bursts = marks->then != NO_ACTION;
    if (marks->lock == 0 || attack->age >= (float)(marks->lock + VERDICT_TICKS)) { return; }
    Vec places[PLAYERS_MAX], lift = vec(0, frame->content->player.size.y / 2);
    int count = 0;
    for (const Record *mark = frame->timeline->records; mark < frame->timeline->records + frame->timeline->count;
         mark++) {
        bool is_one =
            mark->kind == RECORD_MARK && mark->subject == attack->record->id && record_holds(mark, frame->tick);
        if (is_one && count < PLAYERS_MAX) { places[count++] = place_of_mark(overlay, mark, closing < 1); }
    }
    const Harm *harm = bursts ? action_first_harm(&frame->content->actions[marks->then]) : NULL;
    for (int i = 0; i < count; i++) {
        if (bursts && !marks->joined) {
            draw_burst_preview(overlay, attack->record, marks, places[i], places[i], closing);
        }
        draw_mark(overlay, art_point(vec_add(places[i], lift)), harm, closing);
    }
    if (!marks->joined || count == 0) { return; }
    if (count == 1) { places[1] = vec_of(attack->record->enemy.aim); }
    if (bursts) { draw_burst_preview(overlay, attack->record, marks, places[0], places[1], closing); }
    const EnemyFigure *enemy = figure_set_enemy(overlay->figures, attack->record->subject);
    if (enemy && attack->action->check.kind == CHECK_BEAM) { draw_line_to_lay(overlay, enemy, places[0], places[1]); }
}

void draw_marks(const OverlayContext *overlay) {
    const FigureSet *figures = overlay->figures;
    for (const EnemyFigure *enemy = figures->enemies; enemy < figures->enemies + figures->enemy_count; enemy++) {
        if (enemy->action) { draw_chain_mark(overlay, enemy); }
    }
    for (int i = 0; i < figures->attack_count; i++) { draw_locking_marks(overlay, &figures->attacks[i]); }
}
