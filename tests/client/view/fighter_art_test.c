/* The fighters' rigs, the icons, and the signs of skills and boons. */
#include "art_fixture.h"
#include "staged_fight.h"

#include "sim/perks.h"
#include "support/art_load.h"
#include "sync/cues.h"
#include "sync/perk_names.h"

static Art art;
static const Content *duel;

static void load_art_with(const Path *overlay, const Content *content) {
    Error error;
    art_release(&art);
    if (!art_load(&art, fixture.canvas, folders_with(overlay), &error) ||
        !art_load_fighters(&art, content->kits, &error)) {
        fail_msg("%s", error.text);
    }
}

static int open_everything(void **state) {
    open_fixture(state);
    load_levels(state);
    duel = catalog_find(&catalog, "forgemaster");
    return 0;
}

static int close_everything(void **state) {
    art_release(&art);
    return free_levels(state) || close_fixture(state);
}

static Animator animator_in(const Rig *rig, const PlayerRules *rules, Move move, int age) {
    Animator animator = animator_create(rig);
    AnimatorInput drive = fighter_drive(&(Avatar){.move = move, .move_age = (float)age, .grounded = true}, rules);
    animator_advance(&animator, &drive, 0);
    return animator;
}

static void assert_weapon_arrives(const Fighter *fighter, Move move, const Swing *swing) {
    const Rig *rig = art_fighter_rig(&art, fighter);
    Animator animator = animator_in(rig, &fighter->rules, move, swing->first);
    assert_string_equal(animator.clip->name.text, swing->clip.text);
    Skeleton skeleton =
        skeleton_solve(rig, &animator.pose, transform_at(vec(0, 0), 0, fighter->rules.size.y / rig->height));
    Weapon weapon = animator.clip->weapon;
    Vec blade = vec_lerp(skeleton_point(&skeleton, weapon.tip), skeleton_point(&skeleton, weapon.hilt), 0.5F);
    if (move != MOVE_SKILL && !shape_overlaps(swing->shape, (Box){{blade.x, -blade.y}, {0.01F, 0.01F}})) {
        fail_msg("%s, %s: the weapon is at %.1f, %.1f", rig->name.text, swing->clip.text, (double)blade.x,
                 (double)-blade.y);
    }
}

TEST(each_move_of_each_fighter_has_a_clip_whose_weapon_is_in_its_shape_as_it_first_hits) {
    load_art_with(NULL, duel);
    int checked = 0;
    for (const Fighter *fighter = duel->kits->fighters; fighter < duel->kits->fighters + duel->kits->fighter_count;
         fighter++) {
        assert_string_equal(art_fighter_rig(&art, fighter)->name.text, fighter->rig.text);
        for (Move move = 0; move < MOVE_COUNT; move++) {
            const Swing *swing = swing_of(&fighter->rules, move);
            if (!swing || swing->ticks == 0) { continue; }
            assert_weapon_arrives(fighter, move, swing);
            checked++;
        }
    }
    assert_true(checked > 4 * 6);
}

TEST(a_clips_blow_falls_on_the_moves_first_tick_however_the_move_is_timed) {
    load_art_with(NULL, duel);
    PlayerRules rules = duel->player;
    for (int first = 1; first < 40; first += 6) {
        rules.slashes[0].first = first;
        rules.slashes[0].ticks = 40;
        Animator animator = animator_in(art.player, &rules, MOVE_SLASH_1, first);
        assert_float_equal(animator.tick, animator.clip->strike, 0.001);
        assert_float_equal(animator_in(art.player, &rules, MOVE_SLASH_1, 40).tick, animator.clip->ticks, 0.001);
    }
}

TEST(a_fighter_with_no_rig_gets_the_plain_one_which_has_a_stroke_for_every_move) {
    static Content modded;
    static Kits kits;
    modded = *duel;
    kits = *duel->kits;
    modded.kits = &kits;
    for (int i = 0; i < kits.fighter_count; i++) { kits.fighters[i].rig = (Name){"nobody"}; }
    load_art_with(NULL, &modded);
    for (const Fighter *fighter = kits.fighters; fighter < kits.fighters + kits.fighter_count; fighter++) {
        const Rig *rig = art_fighter_rig(&art, fighter);
        assert_string_equal(rig->name.text, "fighter");
        for (Move move = 0; move < MOVE_COUNT; move++) {
            const Swing *swing = swing_of(&fighter->rules, move);
            if (swing) { assert_string_not_equal(animator_in(rig, &fighter->rules, move, 1).clip->name.text, "idle"); }
        }
    }
}

TEST(a_mod_that_replaces_the_players_rig_changes_the_first_fighter_and_breaks_no_other) {
    Path mod = scratch_folder();
    scratch_file(
        &mod, "assets/rigs/player.json",
        "{\"version\": 2, \"height\": 100, \"start\": \"still\", \"poses\": {\"rest\": {}},"
        " \"bones\": [{\"name\": \"blob\", \"art\": [\"player/head_fin\", \"player/head_hat\","
        " \"player/head_ears\", \"player/head_halo\"]}],"
        " \"clips\": {\"still\": {\"keys\": [[0, \"rest\"]]}, \"chop\": {\"keys\": [[0, \"rest\"], [8, \"rest\"]]}},"
        " \"transitions\": [{\"when\": [\"slash_1\"], \"to\": \"chop\", \"driven\": true}, {\"to\": \"still\"}]}");
    load_art_with(&mod, duel);
    const Rig *first = art_fighter_rig(&art, &duel->kits->fighters[0]);
    Animator animator = animator_in(first, &duel->player, MOVE_SLASH_1, duel->player.slashes[0].ticks / 2);
    assert_string_equal(animator.clip->name.text, "chop");
    assert_float_equal(animator.tick, 4, 0.001);
    assert_string_equal(first->bones[0].pictures[3]->name, "player/head_halo");
    assert_false(art.loader.first_fault.text[0]);
    assert_non_null(rig_clip(art_fighter_rig(&art, &duel->kits->fighters[1]), "charged"));
}

static Rig *rig_from(const char *text, Error *error) {
    scratch_file(&fixture.overlay, "assets/rigs/heir.json", text);
    art_loader_reset(&fixture.loader, fixture.canvas, folders_with(&fixture.overlay));
    return rig_load(&fixture.loader, "heir", error);
}

TEST(a_rig_that_is_like_another_changes_only_what_it_names) {
    Error error;
    Rig *rig =
        rig_from("{\"version\": 2, \"like\": \"player\", \"poses\": {\"idle\": {\"head\": 77}},"
                 " \"bones\": [{\"name\": \"coat\", \"art\": \"\"}, {\"name\": \"tail\", \"parent\": \"pelvis\"}]}",
                 &error);
    assert_non_null(rig);
    Rig *base = fixture_rig("player");
    assert_int_equal(rig->bone_count, base->bone_count + 1);
    assert_int_equal(rig->clip_count, base->clip_count);
    Pose own = clip_pose(rig_clip(rig, "idle"), 0), usual = clip_pose(rig_clip(base, "idle"), 0);
    for (int i = 0; i < base->bone_count; i++) {
        const char *name = base->bones[i].name.text;
        assert_float_equal(own.joints[i].degrees, strcmp(name, "head") == 0 ? 77 : usual.joints[i].degrees, 0.001);
        assert_ptr_equal(rig->bones[i].pictures[0], strcmp(name, "coat") == 0 ? NULL : base->bones[i].pictures[0]);
    }
    rig_destroy(rig);
    rig_destroy(base);
}

TEST(a_wrong_like_is_refused_with_its_cause) {
    static const char *const CASES[][2] = {{"\"heir\"", "circle"},
                                           {"\"nobody\"", "nobody.json"},
                                           {"\"../player\"", "no slash"},
                                           {"3", "must be text"},
                                           {"\"player\", \"bones\": 3", "must be a list"},
                                           {"\"player\", \"bones\": [3]", "must be an object"},
                                           {"\"player\", \"poses\": {\"idle\": {\"haed\": 1}}", "haed"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Error error;
        assert_null(rig_from(line_of("{\"version\": 2, \"like\": %s}", CASES[i][0]).text, &error));
        assert_contains(error.text, CASES[i][1]);
    }
}

enum { ICON_SIDE = 20 };

typedef struct {
    const char *name;
    uint32_t pixels[ICON_SIDE][ICON_SIDE];
} SmallIcon;

static SmallIcon small_icon(const char *name) {
    SmallIcon icon = {.name = name};
    screen_fill(fixture.screen, 0);
    canvas_begin(fixture.canvas, 1);
    icon_draw(fixture.canvas, &art.named_icons, name, vec(ICON_SIDE / 2.0F, ICON_SIDE / 2.0F), ICON_SIDE, COLOR_WHITE);
    canvas_flush(fixture.canvas);
    SDL_RenderFlush(fixture.screen.renderer);
    for (int y = 0; y < ICON_SIDE; y++) {
        memcpy(icon.pixels[y], image_row(fixture.screen.pixels, y), sizeof *icon.pixels);
    }
    return icon;
}

static int pixels_unlike(const SmallIcon *a, const SmallIcon *b) {
    int count = 0;
    for (int at = 0; at < ICON_SIDE * ICON_SIDE; at++) {
        Color x = color_hex(a->pixels[at / ICON_SIDE][at % ICON_SIDE]),
              y = color_hex(b->pixels[at / ICON_SIDE][at % ICON_SIDE]);
        count += fabsf(x.r - y.r) + fabsf(x.g - y.g) + fabsf(x.b - y.b) > 0.5F;
    }
    return count;
}

TEST(every_boon_handicap_and_skill_has_an_icon_unlike_any_other_at_the_huds_size) {
    static SmallIcon icons[ICONS_MAX];
    load_art_with(NULL, duel);
    int count = 0;
    icons[count++] = small_icon("never drawn");
    for (int i = 0; i < duel->kits->boon_count; i++) {
        icons[count++] = small_icon(duel->kits->boons[i].label.icon.text);
    }
    for (int i = 0; i < duel->kits->fighter_count; i++) {
        icons[count++] = small_icon(duel->kits->fighters[i].label.icon.text);
    }
    for (int i = 0; i < catalog.gauntlet.handicap_count; i++) {
        icons[count++] = small_icon(catalog.gauntlet.handicaps[i].card.icon.text);
    }
    assert_true(count > 36 + 4 + 8);
    for (const SmallIcon *a = icons; a < icons + count; a++) {
        for (const SmallIcon *b = icons; b < a; b++) {
            if (pixels_unlike(a, b) < 30) {
                fail_msg("%s and %s differ in %d pixels", a->name, b->name, pixels_unlike(a, b));
            }
        }
    }
}

static uint64_t picture_of(StagedFight *staged) {
    return fight_screen_draw(&staged->shown, &staged->frame, VIEW_OPTIONS_DEFAULT);
}

TEST(every_perk_that_takes_effect_has_an_effect_and_lights_its_boon_on_the_hud) {
    StagedFight *staged = staged_open("forgemaster");
    const FightView *fight = &staged->shown.fight;
    for (int index = 0; index < duel->kits->perk_count; index++) {
        const Perk *perk = &duel->kits->perks[index];
        if (perk->trigger == TRIGGER_NONE) { continue; }
        Deed deed = {.kind = perk_is_placed(perk) ? DEED_AID : DEED_PERK, .index = index};
        cue_add(&staged->frame, (Cue){.kind = CUE_DEED, .deed = deed});
        run(staged, 1);
        const char *started = fight->effects.playing[fight->effects.count - 1].kind->name.text;
        PerkNames names = perk_names(duel->kits, perk);
        assert_true(strcmp(started, names.own.text) == 0 || strcmp(started, names.usual.text) == 0);
        assert_true(perk->boon == NO_BOON || fight->hud.boon_glows[0][perk->boon] > 0.9F);
    }
    staged_close(staged);
}

static int first_perk(PerkKind kind) {
    int index = 0;
    while (duel->kits->perks[index].kind != kind) { index++; }
    return index;
}

TEST(a_fighter_a_boon_a_charge_a_shield_a_ward_and_a_mark_each_change_the_picture) {
    StagedFight *staged = staged_open("forgemaster");
    Avatar *avatar = &staged->frame.avatars[0];
    RecordId enemy = start_action(staged, is_any, vec_add(avatar->position, vec(5, 0)), vec(0, 0))->subject;
    avatar->loadout.fighter = 2;
    run(staged, 1);
    assert_string_equal(staged->shown.fight.figures.players[0].animator.rig->name.text,
                        duel->kits->fighters[2].rig.text);
    uint64_t before = picture_of(staged);
    assert_true(picture_of(staged) == before);
    for (int step = 0; step < 5; step++) {
        avatar->charged = step >= 1;
        avatar->shielded = step >= 2;
        boon_set_add(&avatar->loadout.boons, 0);
        Record aid = {.kind = RECORD_AID,
                      .subject = enemy,
                      .aid = {first_perk(step == 3 ? PERK_WARD : PERK_MARK), 0, 1, point_of(avatar->position)}};
        if (step >= 3) { add(staged, aid, -5, 100); }
        uint64_t after = picture_of(staged);
        if (after == before) { fail_msg("step %d shows nothing", step); }
        before = after;
    }
    staged_close(staged);
}

TEST(a_stronger_variant_is_outlined_in_its_colour) {
    StagedFight *staged = staged_open("forgemaster");
    start_action(staged, is_any, vec_add(staged->own.position, vec(6, 0)), vec(0, 0));
    staged->frame.gauntlet.variants[1] = (VariantLook){{"lime"}, "Lime", 0xB0FF00};
    run(staged, 1);
    Box body = staged->shown.fight.figures.enemies[0].body;
    assert_int_equal(count_in(staged, body, color_hex(0xB0FF00)), 0);
    staged->timeline.records[0].enemy.variant = 2;
    run(staged, 1);
    assert_true(count_in(staged, body, color_hex(0xB0FF00)) > 50);
    staged_close(staged);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_move_of_each_fighter_has_a_clip_whose_weapon_is_in_its_shape_as_it_first_hits),
        cmocka_unit_test(a_clips_blow_falls_on_the_moves_first_tick_however_the_move_is_timed),
        cmocka_unit_test(a_fighter_with_no_rig_gets_the_plain_one_which_has_a_stroke_for_every_move),
        cmocka_unit_test(a_mod_that_replaces_the_players_rig_changes_the_first_fighter_and_breaks_no_other),
        cmocka_unit_test(a_rig_that_is_like_another_changes_only_what_it_names),
        cmocka_unit_test(a_wrong_like_is_refused_with_its_cause),
        cmocka_unit_test(every_boon_handicap_and_skill_has_an_icon_unlike_any_other_at_the_huds_size),
        cmocka_unit_test(every_perk_that_takes_effect_has_an_effect_and_lights_its_boon_on_the_hud),
        cmocka_unit_test(a_fighter_a_boon_a_charge_a_shield_a_ward_and_a_mark_each_change_the_picture),
        cmocka_unit_test(a_stronger_variant_is_outlined_in_its_colour),
    };
    return cmocka_run_group_tests(tests, open_everything, close_everything);
}
