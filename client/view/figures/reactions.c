#include "view/figures/figure_set.h"

#include "sync/feat_cue.h"
#include "sync/perk_names.h"
#include "view/space.h"

typedef struct {
    const char *effect;
    bool is_on_enemy;
    Vec offset; /* Otherwise: units from a player who faces right. */
    bool is_gold;
    float player_stop, enemy_stop; /* Seconds. */
    const char *player_recoil, *enemy_recoil;
    bool flashes_player, flashes_enemy;
} Reaction;

static const Reaction REACTIONS[DEED_KIND_COUNT] = {
    [DEED_PARRY] = {.effect = "parry",
                    .offset = {0.6F, 2.2F},
                    .is_gold = true,
                    .player_stop = 0.07F,
                    .enemy_stop = 0.07F,
                    .enemy_recoil = "rebound"},
    [DEED_DEFLECT] = {.effect = "deflect", .offset = {0.6F, 1.6F}, .is_gold = true, .player_stop = 0.03F},
    [DEED_GUARD] = {.effect = "guard", .offset = {0.6F, 1.3F}, .player_recoil = "flinch"},
    [DEED_HURT] = {.effect = "hurt", .offset = {0, 1.1F}, .player_stop = 0.06F, .flashes_player = true},
    [DEED_STRIKE] = {.effect = "strike",
                     .is_on_enemy = true,
                     .player_stop = 0.04F,
                     .enemy_recoil = "flinch",
                     .flashes_enemy = true},
    [DEED_SHOT_STRIKE] = {.effect = "shot_strike",
                          .is_on_enemy = true,
                          .enemy_recoil = "flinch",
                          .flashes_enemy = true},
    [DEED_FINISHER] = {.effect = "finisher",
                       .is_on_enemy = true,
                       .player_stop = 0.12F,
                       .enemy_recoil = "reel",
                       .flashes_enemy = true},
    [DEED_DOWNED] = {.effect = "downed", .offset = {0, 0.8F}},
    [DEED_APPEAR] = {.effect = "appear"},
    [DEED_RISE] = {.effect = "rise"},
    [DEED_JUMP] = {.effect = "dust"},
    [DEED_LAND] = {.effect = "dust", .player_recoil = "land"},
    [DEED_PICKUP] = {.effect = "pickup", .offset = {0, 1}},
    [DEED_FLIP] = {.effect = "flip", .offset = {0, 1}},
    [DEED_DASH] = {.effect = "dash", .offset = {0, 0.7F}},
    [DEED_SHOOT] = {.effect = "muzzle", .offset = {0.8F, 1.4F}},
    [DEED_FLANK] = {.effect = "flank", .is_on_enemy = true},
    [DEED_GLANCE] = {.effect = "guard", .is_on_enemy = true, .player_recoil = "flinch"},
    [DEED_CAUGHT] = {.effect = "hurt", .offset = {0, 1.1F}, .flashes_player = true},
    [DEED_ESCAPE] = {.effect = "part_broken", .offset = {0, 1.1F}},
    [DEED_COUNTER] = {.effect = "counter", .offset = {0.3F, 1.2F}, .player_stop = 0.05F},
    [DEED_RAISE_PARRY] = {.effect = "raise_parry", .offset = {0.5F, 1.6F}},
};

/* A teammate's deed does not name its enemy. */
static EnemyFigure *enemy_of_deed(FigureSet *figures, const Cue *cue) {
    EnemyFigure *nearest = NULL;
    float least = INFINITY;
    for (EnemyFigure *enemy_figure = figures->enemies; enemy_figure < figures->enemies + figures->enemy_count;
         enemy_figure++) {
        if (enemy_figure->life == cue->deed.enemy) { return enemy_figure; }

        float gap = vec_length(vec_sub(box_nearest_point(enemy_figure->body, cue->at), cue->at));
        if (gap < least) {
            least = gap;
            nearest = enemy_figure;
        }
    }
    return nearest;
}

static void jolt(Figure *figure, float stop, const char *recoil, bool flashes) {
    if (stop > 0) { figure_stop(figure, stop); }
    if (recoil) { animator_play_effect(&figure->animator, recoil); }
    if (flashes) { figure_flash(figure); }
}

static const char *own_effect_or(const Effects *effects, const char *own, const char *usual) {
    return effect_set_kind(effects->set, own) ? own : usual;
}

/* A burst's effect is drawn for a radius of one unit. */
static void react_to_perk(const Frame *frame, const Cue *cue, Effects *effects) {
    const Avatar *avatar = &frame->avatars[cue->seat];
    const Perk *perk = &frame->content->kits->perks[cue->deed.index];
    PerkNames names = perk_names_of_deed(frame->content->kits, &cue->deed);
    effects_start(effects, own_effect_or(effects, names.own.text, names.usual.text),
                  (Burst){art_point(cue->at), avatar->facing < 0 ? -1 : 1, perk->kind == PERK_BURST ? perk->radius : 1,
                          color_of_player(cue->seat), avatar->inverted, !frame_is_own(frame, cue->seat)});
}

static void react_to_deed(FigureSet *figures, const Frame *frame, const Cue *cue, Effects *effects) {
    const Reaction *reaction = &REACTIONS[cue->deed.kind];
    const Avatar *avatar = &frame->avatars[cue->seat];
    if (deed_is_of_perk(&cue->deed)) { react_to_perk(frame, cue, effects); }
    if (!reaction->effect || !avatar_is_present(avatar)) { return; }
    int facing = avatar->facing < 0 ? -1 : 1;
    bool is_teammates = !frame_is_own(frame, cue->seat);
    Vec at = reaction->is_on_enemy ? cue->at
                                   : vec_add(avatar_point(avatar, &frame->content->player, reaction->offset.y),
                                             vec(reaction->offset.x * (float)facing, 0));
    Color tint = reaction->is_gold ? COLOR_PARRY : color_of_player(cue->seat);
    float shake = effects->shake;
    Line own = line_of("%s/%s", avatar_fighter(frame->content, avatar)->rig.text, reaction->effect);
    effects_start(effects, own_effect_or(effects, own.text, reaction->effect),
                  (Burst){.at = art_point(at),
                          .facing = facing,
                          .size = 1,
                          .tint = tint,
                          .is_inverted = avatar->inverted,
                          .is_muted = is_teammates && cue->deed.kind != DEED_PARRY});
    if (is_teammates && cue->deed.kind == DEED_PARRY) { effects->shake = MAX(shake, effects->shake * TEAMMATE_SHAKE); }

    jolt(&figures->players[cue->seat], reaction->player_stop, reaction->player_recoil, reaction->flashes_player);

    /* A teammate's parry arrives late, when holding the enemy still would hide the start of its next blow. */
    bool is_too_late = reaction->enemy_stop > 0 && is_teammates;
    EnemyFigure *enemy_figure = reaction->enemy_recoil && !is_too_late ? enemy_of_deed(figures, cue) : NULL;
    if (!enemy_figure) { return; }
    /* A boss that flinched at each of four blades would shudder without a pause. */
    bool shrugs = enemy_figure->enemy->boss && is_teammates && cue->deed.kind != DEED_FINISHER;
    jolt(&enemy_figure->figure, reaction->enemy_stop, shrugs ? NULL : reaction->enemy_recoil, reaction->flashes_enemy);
}

/* A check's verdict bursts from its rings, if it has any. */
static void react_to_event(const FigureSet *figures, const Cue *cue, Burst burst, Effects *effects) {
    if (!effect_set_kind(effects->set, cue->event)) { return; }
    bool is_verdict = cue_is_feat(cue, FEAT_CHECK_WON) || cue_is_feat(cue, FEAT_CHECK_LOST);
    int rings = 0;
    for (const CheckView *check = figures->checks.items; check < figures->checks.items + figures->checks.count;
         check++) {
        for (; is_verdict && check->record->subject == cue->life && rings < check->ring_count; rings++) {
            burst.at = art_point(check->rings[rings].bounds.centre);
            burst.size = CLAMP(check->rings[rings].bounds.half.x / 2.5F, 0.5F, 1.2F);
            effects_start(effects, cue->event, burst);
        }
    }
    if (rings == 0) { effects_start(effects, cue->event, burst); }
}

void figure_set_react(FigureSet *figures, const Frame *frame, const Cue *cue, Effects *effects) {
    Burst burst = {art_point(cue->at), cue->facing < 0 ? -1 : 1, 1, color_of_harm(cue->harm), cue->inverted, false};
    switch (cue->kind) {
    case CUE_DEED: react_to_deed(figures, frame, cue, effects); break;
    case CUE_STAGE: react_to_event(figures, cue, burst, effects); break;
    case CUE_SHOT: effects_start(effects, "enemy_muzzle", burst); break;
    case CUE_EFFECT:
        burst.size = cue->effect->size;
        burst.tint = color_of_harm(action_telegraph(cue->action, (float)cue->effect->tick).harm);
        effects_start(effects, cue->effect->name.text, burst);
        break;
    /* Rigs show these through their clips. */
    case CUE_ACTION:
    case CUE_HIT:
    case CUE_STUN:
    case CUE_DEATH: break;
    }
}
