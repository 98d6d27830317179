#include "view/art/art.h"

#include "view/art/art_json.h"

static const Name PLAIN_FIGHTER = {"fighter"};

const Rig *art_rig(const Art *art, const char *name) {
    for (int i = 0; i < art->rig_count; i++) {
        if (strcmp(art->rigs[i]->name.text, name) == 0) { return art->rigs[i]; }
    }
    return NULL;
}

static const Rig *load_rig_once(Art *art, Name name, Error *error) {
    const Rig *known = art_rig(art, name.text);
    if (known) { return known; }
    if (art->rig_count == RIGS_MAX) {
        error_set(error, "rig \"%s\": a level can use at most %d rigs", name.text, RIGS_MAX);
        return NULL;
    }
    Rig *rig = rig_load(&art->loader, name.text, error);
    if (rig) { art->rigs[art->rig_count++] = rig; }
    return rig;
}

static bool load_icons(Art *art, Error *error) {
    Icons *icons = &art->icons;
    const struct {
        const Picture **picture;
        const char *name;
    } wanted[] = {{&icons->marks[0], "fx/mark_p1"}, {&icons->marks[1], "fx/mark_p2"}, {&icons->marks[2], "fx/mark_p3"},
                  {&icons->marks[3], "fx/mark_p4"}, {&icons->chip, "fx/chip"},        {&icons->parry, "fx/cue_parry"},
                  {&icons->dodge, "fx/warn"}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        *wanted[i].picture = art_loader_picture(&art->loader, wanted[i].name, error);
        if (!*wanted[i].picture) { return false; }
    }
    return true;
}

static Name read_backdrop_figure(BackdropFigure *posed, Json json, int facing) {
    Name rig = {0};
    json_copy_text(json, "rig", rig.text, sizeof rig.text, NULL);
    json_copy_text(json, "clip", posed->clip.text, sizeof posed->clip.text, NULL);
    posed->at = json_vec(json, "at", -20, 20);
    posed->lit = json_color(json, "lit", NULL);
    posed->scale = json_float_or(json, "scale", 0.1F, 4, 1);
    posed->facing = facing;
    return rig;
}

bool art_load_menu_scenery(Art *art, Error *error) {
    art->defers_menu_scenery = false;
    art->menu_scenery = scenery_load(&art->loader, art->menu_scenery_name.text, error);
    return art->menu_scenery != NULL;
}

static bool load_backdrop(Art *art, Error *error) {
    JsonFile file;
    ContentFile found = content_find(art->loader.folders, "assets/backdrop.json");
    Json root = json_open_content(&file, &found, BACKDROP_VERSION, error);
    Name hero = read_backdrop_figure(&art->hero, json_at(root, "hero"), 1);
    Name boss = read_backdrop_figure(&art->boss, json_at(root, "boss"), -1);
    json_copy_text(root, "scenery", art->menu_scenery_name.text, sizeof art->menu_scenery_name.text, NULL);
    if (!json_close(&file)) { return false; }
    art->hero.rig = load_rig_once(art, hero, error);
    art->boss.rig = art->hero.rig ? load_rig_once(art, boss, error) : NULL;
    return art->boss.rig && (art->defers_menu_scenery || art_load_menu_scenery(art, error));
}

bool art_read(Art *art, Error *error) {
    art->player = load_rig_once(art, (Name){"player"}, error);
    return art->player && load_icons(art, error) && icon_set_load(&art->named_icons, &art->loader, error) &&
           effect_set_load(&art->effects, &art->loader, error) && load_backdrop(art, error);
}

static bool plays_stages(const Rig *rig) {
    for (int i = 0; i < rig->transition_count; i++) {
        if (!rig->transitions[i].to) { return true; }
    }
    return false;
}

static void note_missing_look(Art *art, const Enemy *enemy, const Action *action, const char *look) {
    /* None, the one that needs no picture, and the default. */
    static const char *const ALWAYS_KNOWN[] = {"", "laser", "orb"};
    if (text_find(look, ALWAYS_KNOWN, COUNT_OF(ALWAYS_KNOWN)) >= 0 || effect_set_find_look(&art->effects, look)) {
        return;
    }
    art->loader.painter->note_missing(&art->loader,
                                      line_of("enemy %s, action %s: assets/effects.json has no shot \"%s\"",
                                              enemy->name.text, action->name.text, look)
                                          .text);
}

/* A misspelt name would otherwise only look wrong. */
static void note_missing_names(Art *art, const Enemy *enemy, const Action *action) {
    const Rig *rig = art_rig(art, enemy->rig.text);
    for (const Stage *stage = action->stages; stage < action->stages + action->stage_count; stage++) {
        if (plays_stages(rig) && !rig_clip(rig, stage->pose.text)) {
            art->loader.painter->note_missing(
                &art->loader, line_of("enemy %s, action %s: assets/rigs/%s.json has no clip \"%s\"", enemy->name.text,
                                      action->name.text, enemy->rig.text, stage->pose.text)
                                  .text);
        }
    }
    for (int i = 0; i < action->hit_count; i++) { note_missing_look(art, enemy, action, action->hits[i].look.text); }
    for (int i = 0; i < action->shot_count; i++) { note_missing_look(art, enemy, action, action->shots[i].look.text); }
    for (int i = 0; i < action->effect_count; i++) {
        if (!effect_set_kind(&art->effects, action->effects[i].name.text)) {
            art->loader.painter->note_missing(&art->loader,
                                              line_of("enemy %s, action %s: assets/effects.json has no effect \"%s\"",
                                                      enemy->name.text, action->name.text, action->effects[i].name.text)
                                                  .text);
        }
    }
}

const Scenery *art_scenery(const Art *art, const Name *name) {
    for (int i = 0; i < LATER_SCENERIES_MAX && art->later_sceneries[i]; i++) {
        if (strcmp(art->later_sceneries[i]->name.text, name->text) == 0) { return art->later_sceneries[i]; }
    }
    return art_level_scenery(art);
}

static void release_later_sceneries(Art *art) {
    for (int i = 0; i < LATER_SCENERIES_MAX; i++) { scenery_destroy(art->later_sceneries[i]); }
    memset(art->later_sceneries, 0, sizeof art->later_sceneries);
}

static bool load_later_sceneries(Art *art, const Content *content, Error *error) {
    release_later_sceneries(art);
    int count = 0;
    for (int i = 0; i < content->change_count; i++) {
        const Name *name = &content->changes[i].scenery;
        if (!name->text[0] || strcmp(art_scenery(art, name)->name.text, name->text) == 0) { continue; }
        if (count == LATER_SCENERIES_MAX) {
            return error_set(error, "scenery \"%s\": a level can change to at most %d others", name->text,
                             LATER_SCENERIES_MAX);
        }
        art->later_sceneries[count] = scenery_load(&art->loader, name->text, error);
        if (!art->later_sceneries[count++]) { return false; }
    }
    return true;
}

const Rig *art_fighter_rig(const Art *art, const Fighter *fighter) {
    const Rig *own = art_rig(art, fighter->rig.text), *plain = own ? NULL : art_rig(art, PLAIN_FIGHTER.text);
    return own ? own : plain ? plain : art->player;
}

/* A fighter may do without a rig, so only one that it names in so many words is missed. */
bool art_load_fighters(Art *art, const Kits *kits, Error *error) {
    for (const Fighter *fighter = kits->fighters; fighter < kits->fighters + kits->fighter_count; fighter++) {
        Path path = path_format("assets/rigs/%s.json", fighter->rig.text);
        bool exists = content_find(art->loader.folders, path.text).exists;
        if (!exists && strcmp(fighter->rig.text, fighter->label.id.text) != 0) {
            art->loader.painter->note_missing(
                &art->loader, line_of("fighter %s: %s is missing", fighter->label.id.text, path.text).text);
        }
        if (!load_rig_once(art, exists ? fighter->rig : PLAIN_FIGHTER, error)) { return false; }
    }
    return true;
}

bool art_load_level(Art *art, const Content *content, Error *error) {
    if (!art_load_fighters(art, content->kits, error)) { return false; }
    for (int i = 0; i < content->enemy_count; i++) {
        if (!load_rig_once(art, content->enemies[i].rig, error)) { return false; }
    }
    for (int i = 0; i < content->action_count; i++) {
        note_missing_names(art, &content->enemies[content->actions[i].enemy], &content->actions[i]);
    }
    scenery_destroy(art->level_scenery);
    art->level_scenery = NULL;
    const char *name = scenery_name_of(&content->level);
    if (!art->menu_scenery || strcmp(name, art->menu_scenery_name.text) != 0) {
        art->level_scenery = scenery_load(&art->loader, name, error);
        if (!art->level_scenery) { return false; }
    }
    if (!load_later_sceneries(art, content, error)) { return false; }
    props_release(&art->props);
    return props_load(&art->props, &art->loader, &content->level, art_level_scenery(art)->ground.edge, error);
}

void art_release(Art *art) {
    for (int i = 0; i < art->rig_count; i++) { rig_destroy(art->rigs[i]); }
    effect_set_release(&art->effects);
    icon_set_release(&art->named_icons);
    props_release(&art->props);
    scenery_destroy(art->menu_scenery);
    scenery_destroy(art->level_scenery);
    release_later_sceneries(art);
    memset(art, 0, sizeof *art);
}
