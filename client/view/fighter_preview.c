#include "view/fighter_preview.h"

#include "view/figures/fighter_drive.h"
#include "view/overlays/kit_signs.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define PACE 0.8F                    /* A little slower than in a fight, to be read. */
#define HOP_HEIGHT 0.55F             /* Units. */
static const Vec STAGE = {225, 215}; /* The art pixels that the place must show. */
enum { STEPS_MAX = 24, REST_TICKS = 26, HOP_TICKS = 12, AFTER_SKILL_TICKS = 60 };

typedef struct {
    Move move;
    int ticks;
    const char *caption;
    float from_height, to_height; /* Shares of a hop. */
    bool follows_skill;
} PreviewStep;

typedef struct {
    PreviewStep steps[STEPS_MAX];
    int count, ticks;
} Routine;

static void add_step(Routine *routine, const PlayerRules *rules, PreviewStep step) {
    const Swing *swing = swing_of(rules, step.move);
    if (swing && step.ticks == 0) { step.ticks = swing->ticks; }
    if (step.ticks == 0) { return; }
    routine->steps[routine->count++] = step;
    routine->ticks += step.ticks;
}

static Routine routine_of(const Fighter *fighter) {
    static const Move CHAIN[] = {MOVE_SLASH_1, MOVE_SLASH_2, MOVE_SLASH_3, MOVE_SLASH_4, MOVE_SLASH_5};
    static const Move AIR[] = {MOVE_AIR_SLASH, MOVE_AIR_SLASH_2, MOVE_AIR_SLASH_3};
    const PlayerRules *rules = &fighter->rules;
    const PreviewStep rest = {MOVE_FREE, REST_TICKS, .caption = ""};
    Routine routine = {.count = 0};
    add_step(&routine, rules, rest);
    for (int i = 0; i < rules->slash_count; i++) {
        add_step(&routine, rules, (PreviewStep){CHAIN[i], .caption = "Chain"});
    }
    add_step(&routine, rules, rest);
    add_step(&routine, rules, (PreviewStep){MOVE_FREE, HOP_TICKS, "In the air", .to_height = 1});
    for (int i = 0; i < rules->air_slash_count; i++) {
        add_step(&routine, rules, (PreviewStep){AIR[i], 0, "In the air", 1, 1, false});
    }
    add_step(&routine, rules, (PreviewStep){MOVE_DIVE, HOP_TICKS, "Dive", .from_height = 1});
    add_step(&routine, rules, rest);
    add_step(&routine, rules, (PreviewStep){MOVE_SKILL, .caption = fighter->skill_title});
    add_step(&routine, rules, (PreviewStep){MOVE_COUNTER, .caption = fighter->skill_title});
    add_step(&routine, rules, (PreviewStep){MOVE_FREE, AFTER_SKILL_TICKS, fighter->skill_title, .follows_skill = true});
    add_step(&routine, rules, (PreviewStep){MOVE_CHARGED, .caption = "After a parry"});
    add_step(&routine, rules, rest);
    add_step(&routine, rules, (PreviewStep){MOVE_FINISHER, .caption = "Finisher"});
    add_step(&routine, rules, rest);
    return routine;
}

static Avatar avatar_at(PreviewStep step, float age, const PlayerRules *rules) {
    float height = lerp(step.from_height, step.to_height, age / (float)step.ticks);
    return (Avatar){.move = step.move,
                    .move_age = age,
                    .position = {0, HOP_HEIGHT * ease_out(height)},
                    .velocity = {0, step.to_height - step.from_height},
                    .grounded = step.from_height + step.to_height == 0,
                    .shooting = step.follows_skill && age < (float)rules->skill.cooldown};
}

static float pull_back_for(const Swing *swing, Move move) {
    if (!swing || move == MOVE_SKILL) { return 0; }
    float reach = (swing->shape.bounds.centre.x + swing->shape.bounds.half.x) * ART_PER_UNIT;
    return CLAMP(reach / (STAGE.x * 0.56F) - 1, 0, 1);
}

/* Smaller and briefer than in a fight, to fit. */
static void draw_skill(Canvas *canvas, const Art *art, const PreviewRequest *request, float ticks) {
    const PlayerRules *rules = &kits_fighter(request->kits, request->fighter)->rules;
    AidAge age = {progress(ticks, 0, 12), progress(ticks, 12, AFTER_SKILL_TICKS)};
    if (rules->skill.shoots) {
        OwnShot shot = {.position = {0.9F + ticks / 8, 1.4F}, .velocity = {1, 0}};
        draw_own_shot(canvas, &art->effects, &shot, NULL, request->color);
    }
    for (int i = 0; i < rules->perks.count; i++) {
        const Perk *perk = &request->kits->perks[rules->perks.first + i];
        if (perk->trigger != TRIGGER_SKILL) { continue; }
        if (perk->kind == PERK_WARD) { draw_ward(canvas, vec(0, -56), 112, age, request->color); }
        if (perk->kind == PERK_MARK) { draw_enemy_mark(canvas, vec(100, -140), 22, age, request->color); }
    }
}

const char *fighter_preview_draw(FighterPreview *preview, Canvas *canvas, const Art *art, PreviewRequest request,
                                 ViewOptions options) {
    const Fighter *fighter = kits_fighter(request.kits, request.fighter);
    const Rig *rig = art_fighter_rig(art, fighter);
    if (preview->figure.animator.rig != rig) {
        *preview = (FighterPreview){figure_create(rig, fighter->rules.size.y, 0), .effects.set = &art->effects};
    }
    Routine routine = routine_of(fighter);
    float seconds = CLAMP(request.clock - preview->clock, 0, 0.25F);
    preview->clock = request.clock;
    const PreviewStep *step = routine.steps;
    float age = fmodf(request.clock * TICKS_PER_SECOND * PACE, (float)routine.ticks);
    for (; age >= (float)step->ticks && step + 1 < routine.steps + routine.count; step++) { age -= (float)step->ticks; }

    Avatar avatar = avatar_at(*step, age, &fighter->rules);
    FigureStance stance = {.drive = fighter_drive(&avatar, &fighter->rules),
                           .at = art_point(avatar.position),
                           .facing = 1,
                           .lit = request.color,
                           .opacity = 1};
    effects_advance(&preview->effects, seconds * PACE);
    figure_advance(&preview->figure, &stance, &preview->effects, seconds * PACE);

    Rect place = request.place;
    float wanted = pull_back_for(swing_of(&fighter->rules, step->move), step->move);
    preview->pull_back = chase(preview->pull_back, wanted, wanted > preview->pull_back ? 16 : 2.5F, seconds);
    float scale = MIN(place.width / STAGE.x, place.height / STAGE.y) / (1 + preview->pull_back);
    canvas_show_only(canvas, place);
    Transform before = canvas_warp(
        canvas, transform_at(vec(place.x + place.width / 2 - 14 * scale, place.y + place.height - 12), 0, scale));
    canvas_glow(canvas, vec(0, 2), vec(120, 14), color_fade(request.color, 0.3F));
    if (step->follows_skill) { draw_skill(canvas, art, &request, age); }
    figure_draw_trails(canvas, &preview->figure, 1);
    effects_draw(canvas, &preview->effects, DEPTH_BEHIND_PLAYERS, options);
    canvas_flush(canvas);
    figure_draw(canvas, &preview->figure, &(Light){0}, options);
    draw_counter_stance(canvas, &preview->figure, &avatar, &fighter->rules);
    effects_draw(canvas, &preview->effects, DEPTH_IN_FRONT, options);
    canvas_unwarp(canvas, before);
    canvas_show_all(canvas);
    return step->caption;
}
