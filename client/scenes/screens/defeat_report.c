#include "scenes/screens/defeat_report.h"

#include "scenes/ui/widgets.h"
#include "sim/field.h"

static AttemptProgress progress_against(const BossBars *boss) {
    const Enemy *enemy = boss->enemy;
    int left = MAX((int)ceilf(100 * saturate(boss->health)), 1);
    AttemptProgress attempt = {.caption = line_of("%s  /  %d%% left", enemy->title, left),
                               .share = 1 - saturate(boss->health)};
    if (enemy->phase_count > 1) {
        attempt.caption = line_of("Phase %d of %d  /  %d%% left", boss->phase + 1, enemy->phase_count, left);
    }
    for (int phase = 1; phase < enemy->phase_count; phase++) {
        attempt.marks[attempt.mark_count++] = 1 - enemy->phases[phase].health;
    }
    return attempt;
}

/* Checkpoints are counted outward from the start, since a map lists them in any order. */
static AttemptProgress progress_along(const Frame *frame) {
    const Level *level = &frame->content->level;
    int latest = field_at(frame->content, frame->timeline, frame->tick).checkpoint, count = level->checkpoint_count,
        passed = 0;
    float distances[LEVEL_ARENAS_MAX];
    for (int i = 0; i < count; i++) {
        distances[i] = vec_length(vec_sub(level->zones[level->checkpoints[i].zone].box.centre, level->starts[0]));
    }
    AttemptProgress attempt = {.mark_count = count};
    for (int i = 0; i < count; i++) {
        passed += latest != NO_CHECKPOINT && distances[i] <= distances[latest];
        attempt.marks[i] = (float)(i + 1) / (float)(count + 1);
    }
    attempt.share = (float)passed / (float)(count + 1);
    if (count > 0) { attempt.caption = line_of("%d of %d checkpoints", passed, count); }
    return attempt;
}

AttemptProgress attempt_progress_of(const Frame *frame) {
    return frame->boss.enemy ? progress_against(&frame->boss) : progress_along(frame);
}

void draw_attempt_progress(Canvas *canvas, const AttemptProgress *attempt, Rect place, float age) {
    float shown = progress(age, 0, 0.35F), y = rect_centre(place).y;
    Rect done = place;
    done.width *= attempt->share * ease_out(progress(age, 0, 0.7F));
    canvas_rect(canvas, place, color_fade(COLOR_PANEL_EDGE, shown));
    canvas_rect(canvas, done, color_fade(COLOR_TEXT, shown));
    for (int i = 0; i < attempt->mark_count; i++) {
        float x = place.x + place.width * attempt->marks[i];
        canvas_line(canvas, vec(x, y - 11), vec(x, y + 11), 3, color_fade(COLOR_ACCENT, shown));
    }
    draw_star(canvas, vec(place.x + place.width, y), 15, color_fade(COLOR_PARRY, shown));
    float x = done.x + done.width;
    canvas_polygon(canvas, (Vec[]){{x - 9, y - 24}, {x + 9, y - 24}, {x, y - 9}}, 3, color_fade(COLOR_FOCUS, shown));
    draw_capitals_to_fit(canvas, attempt->caption.text, vec(rect_centre(place).x, y + 28),
                         (TextStyle){FONT_BOLD, 15, 2, ALIGN_CENTRE, color_fade(COLOR_TEXT, shown), place.width});
}

static const char *title_of(const Enemy *enemy) { return enemy->title[0] ? enemy->title : enemy->name.text; }

Line cause_of_fall(const Frame *frame, int seat) {
    const Content *content = frame->content;
    const Tally *tally = &frame->result.tallies[seat];
    unsigned index = (unsigned)tally->downed_by_index;
    if (tally->downed_by == CAUSE_ACTION && index < (unsigned)content->action_count) {
        Name action = content->actions[index].name;
        for (char *gap = action.text; (gap = strchr(gap, '_'));) { *gap = ' '; }
        return line_of("Downed by %s: %s", title_of(&content->enemies[content->actions[index].enemy]), action.text);
    }
    if (tally->downed_by == CAUSE_TOUCH && index < (unsigned)content->enemy_count) {
        return line_of("Downed by %s", title_of(&content->enemies[index]));
    }
    if (tally->downed_by == CAUSE_SPIKES && index < (unsigned)content->level.zone_count) {
        const char *look = content->level.zones[index].look.text;
        return line_of("Downed by %s", look[0] ? look : "spikes");
    }
    return line_of("%s", tally->downed_by == CAUSE_PIT ? "Downed by a fall" : "");
}

void draw_cause_of_fall(Canvas *canvas, const Frame *frame, int seat, Rect plate, float alpha) {
    canvas_text(canvas, cause_of_fall(frame, seat).text, vec(plate.x + 98, plate.y + plate.height - 9),
                (TextStyle){FONT_TEXT, 13 * page_squeeze(canvas->size), 0, ALIGN_LEFT,
                            color_fade(COLOR_DODGE_EDGE, alpha), plate.width - 120});
}
