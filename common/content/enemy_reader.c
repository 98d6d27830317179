#include "content/enemy_reader.h"

#include "content/action_reader.h"
#include "content/setting_reader.h"
#include "content/team_reader.h"

#include <float.h>
#include <string.h>

#define RANGE_UNLIMITED 1e6F

static ActionNames read_actions_and_parts(Loader *loader, Json root, int enemy) {
    Content *content = loader->content;
    Json table = json_table(root, "actions", 1, ENEMY_ACTIONS_MAX);
    ActionNames known = {.count = (size_t)table.count,
                         .first = content->action_count,
                         .enemy = &content->enemies[enemy],
                         .loader = loader};
    for (int index = 0; index < table.count; index++) { known.names[index] = json_item(table, index).key; }
    read_parts(root, &known, &content->enemies[enemy]);
    content->actions = reallocate(content->actions, (size_t)known.first + known.count, sizeof(Action));
    for (int index = 0; index < table.count; index++) {
        Json json = json_item(table, index);
        Action *action = &content->actions[content->action_count++];
        *action = (Action){.enemy = enemy, .hover = content->enemies[enemy].hover};
        if (!name_set(&action->name, json.key)) { json_fail(json, NAME_RULE); }
        read_action(&known, json, action);
    }
    for (int index = 0; json_ok(root) && index < table.count; index++) {
        check_team_action(json_item(table, index), content, &content->actions[known.first + index]);
    }
    return known;
}

static Span read_span(Json object, const char *key, float limit) {
    Vec span = json_vec_or(object, key, -limit, limit, vec(-FLT_MAX, FLT_MAX));
    if (span.x > span.y) { json_fail(json_at(object, key), "must be [least, most], in that order"); }
    return (Span){span.x, span.y};
}

static int read_form_name(Json json, const Enemy *enemy) {
    const char *names[ENEMY_FORMS_MAX];
    for (int index = 0; index < enemy->form_count; index++) { names[index] = enemy->forms[index].name.text; }
    if (enemy->form_count > 0) { return json_choice_or(json, "form", names, (size_t)enemy->form_count, ANY_FORM); }
    if (json_has(json, "form")) { json_fail(json_at(json, "form"), "the enemy has no \"forms\""); }
    return ANY_FORM;
}

static void read_team_conditions(Json json, const ActionNames *known, Choice *choice) {
    Json difficulties = json_list(json, "difficulty", json_has(json, "difficulty"), DIFFICULTY_COUNT);
    choice->difficulties = difficulties.count > 0 ? 0 : (1 << DIFFICULTY_COUNT) - 1;
    for (int index = 0; index < difficulties.count; index++) {
        choice->difficulties |=
            1 << json_choice(json_item(difficulties, index), NULL, DIFFICULTY_NAMES, DIFFICULTY_COUNT);
    }
    choice->heads = read_span(json, "heads", PLAYERS_MAX);
    choice->apart = read_span(json, "apart", LEVEL_EXTENT_MAX);
    choice->behind = read_span(json, "behind", PLAYERS_MAX);
    choice->whole = read_part_name(json, "whole", known->enemy);
    choice->broken = read_part_name(json, "broken", known->enemy);
    Json minions = json_at(json, "minions");
    choice->minion = NO_ENEMY;
    if (!minions.value) { return; }
    Error cause;
    choice->minion = note_enemy(known->loader, json_text(minions, "enemy"), &cause);
    if (choice->minion < 0) { json_fail(json_at(minions, "enemy"), "%s", cause.text); }
    choice->minions = read_span(minions, "count", LEVEL_ENEMIES_MAX);
}

static void read_conditions(Json json, const ActionNames *known, Choice *choice) {
    choice->height = read_span(json, "height", LEVEL_EXTENT_MAX);
    choice->altitude = read_span(json, "altitude", LEVEL_EXTENT_MAX);
    choice->calm = read_span(json, "calm", TICKS_MAX);
    choice->party = read_span(json, "party", PLAYERS_MAX);
    choice->form = read_form_name(json, known->enemy);
    choice->priority = json_int_or(json, "priority", -100, 100, 0);
    Json approach = json_at(json, "approach");
    choice->approach = approach.value ? read_action_name(approach, "action", known) : -1;
    if (!approach.value) { return; }
    choice->reach = read_span(approach, "unless_within", LEVEL_EXTENT_MAX);
    choice->ideal = json_float(approach, "ideal", 0, DISTANCE_MAX);
}

static Choice read_choice(Json json, const ActionNames *known) {
    Json chain = json_list(json, "actions", 1, CHAIN_MAX);
    Choice choice = {.action_count = chain.count};
    for (int index = 0; index < chain.count; index++) {
        choice.actions[index] = read_action_name(json_item(chain, index), NULL, known);
    }
    choice.weight = json_int_or(json, "weight", 1, POINTS_MAX, 1);
    Vec range = json_vec_or(json, "range", 0, LEVEL_EXTENT_MAX, vec(0, RANGE_UNLIMITED));
    if (range.x > range.y) { json_fail(json_at(json, "range"), "must be [nearest, farthest], in that order"); }
    choice.nearest = range.x;
    choice.farthest = range.y;
    choice.cooldown = json_int_or(json, "cooldown", 0, TICKS_MAX, 0);
    choice.minions_below = json_int_or(json, "minions_below", 0, LEVEL_ENEMIES_MAX, 0);
    read_conditions(json, known, &choice);
    read_team_conditions(json, known, &choice);
    return choice;
}

static Phase read_phase(Json json, const Phase *before, const ActionNames *known) {
    Phase phase = {.health = before ? json_float(json, "health", 0.001F, 1) : json_float_or(json, "health", 0, 1, 1)};
    if (before ? phase.health >= before->health : phase.health != 1) {
        json_fail(json_at(json, "health"), "must be 1 in the first phase, and lower in each one after");
    }
    phase.opening = read_action_name_or_none(json, "opening", known);
    phase.rest = read_action_name(json, "rest", known);
    Json choices = json_list(json, "choices", 0, PHASE_CHOICES_MAX);
    phase.choices = allocate((size_t)choices.count, sizeof(Choice));
    phase.choice_count = choices.count;
    for (int index = 0; index < choices.count; index++) {
        phase.choices[index] = read_choice(json_item(choices, index), known);
    }
    phase.has_halves = json_flag_or(json, "halves", false);
    Json changes = json_list(json, "changes", 0, SETTING_CHANGES_MAX);
    for (int index = 0; index < changes.count; index++) {
        Json change = json_item(changes, index);
        int tick = json_int_or(change, "tick", WIND_UP_TICKS_MIN, TICKS_MAX, WIND_UP_TICKS_MIN);
        read_setting_change(known->loader, change, tick, &phase.changes);
    }
    return phase;
}

static void read_traits(Json root, Enemy *enemy) {
    json_copy_text(root, "title", enemy->title, sizeof enemy->title, enemy->name.text);
    enemy->rig = read_name(root, "rig", enemy->name.text);
    enemy->boss = json_flag_or(root, "boss", false);
    enemy->size = json_vec(root, "size", 0.25F, 64);
    enemy->health = json_int(root, "health", 1, HEALTH_MAX);
    enemy->posture = json_int_or(root, "posture", 0, POINTS_MAX, 0);
    enemy->drain_delay = json_int_or(root, "drain_delay", 0, TICKS_MAX, 0);
    enemy->drain = per_tick(json_float_or(root, "drain", 0, POINTS_MAX, 0));
    enemy->stun_ticks = json_int_or(root, "stun_ticks", 1, ACTION_REACH_MAX, 120);
    enemy->death_ticks = json_int_or(root, "death_ticks", 1, ACTION_REACH_MAX, 40);
    enemy->death_drop = json_float_or(root, "death_drop", 0, DISTANCE_MAX, 0);
}

static void read_bearing(Json root, Enemy *enemy) {
    enemy->stun_travel = read_travel(json_at(root, "stun_travel"));
    enemy->band = read_span(root, "band", LEVEL_EXTENT_MAX);
    enemy->contrary = json_flag_or(root, "contrary", false);
    enemy->bar_per_phase = json_flag_or(root, "bar_per_phase", false);
    read_party_factors(root, "party_damage", 1, PARTY_DAMAGE_MAX, enemy->party_damage);
    read_party_factors(root, "party_rest", 0.1F, 1, enemy->party_rest);
    enemy->bound = json_flag_or(root, "bound", false);
    if (enemy->bound && enemy->boss) {
        json_fail(json_at(root, "bound"), "a bound enemy shares a boss's bars, so it cannot be one");
    }
    enemy->hunts = read_half(root, "hunts");
    enemy->open_to = read_half(root, "open_to");
    Json hover = json_at(root, "hover");
    if (hover.value) {
        enemy->hover = (Hover){json_float(hover, "height", 0, 16), json_int(hover, "period", 30, TICKS_MAX)};
    }
}

static void read_brain(Loader *loader, Json root, int enemy_index) {
    Enemy *enemy = &loader->content->enemies[enemy_index];
    read_bearing(root, enemy);
    ActionNames known = read_actions_and_parts(loader, root, enemy_index);
    Json forms = json_list(root, "forms", 0, ENEMY_FORMS_MAX);
    enemy->form_count = forms.count;
    for (int index = 0; index < forms.count; index++) {
        Json form = json_item(forms, index);
        enemy->forms[index] = (Form){read_name(form, "name", NULL), read_action_name(form, "opening", &known)};
    }
    Json phases = json_list(root, "phases", 1, ENEMY_PHASES_MAX);
    enemy->phases = allocate((size_t)phases.count, sizeof(Phase));
    enemy->phase_count = phases.count;
    for (int index = 0; index < phases.count; index++) {
        const Phase *before = index > 0 ? &enemy->phases[index - 1] : NULL;
        enemy->phases[index] = read_phase(json_item(phases, index), before, &known);
    }
}

static void read_roaming(Json route, Enemy *enemy) {
    static const char *const KINDS[] = {"patrol", "crawl", "fly"};
    enemy->route = (RouteKind)(ROUTE_PATROL + json_choice(route, "kind", KINDS, COUNT_OF(KINDS)));
    enemy->speed = per_tick(json_float(route, "speed", 0, 30));
    enemy->contact = read_harm(json_at(route, "contact"));
    if (enemy->boss || enemy->posture > 0) {
        json_fail(route, "an enemy with a route cannot be a boss, or have posture");
    }
}

static bool read_enemy(Loader *loader, int enemy_index) {
    Enemy *enemy = &loader->content->enemies[enemy_index];
    const SourceFile *source = source_read(loader->source, file_of_enemy(&enemy->name).text, loader->error);
    if (!source) { return false; }
    JsonFile file;
    Json root = source_json(&file, source, FORMAT_VERSION, loader->error);
    read_traits(root, enemy);
    if (json_has(root, "route")) {
        read_roaming(json_at(root, "route"), enemy);
    } else {
        read_brain(loader, root, enemy_index);
    }
    return json_close(&file);
}

static bool summons_have_brains(const Loader *loader) {
    const Content *content = loader->content;
    for (const Action *action = content->actions; action && action < content->actions + content->action_count;
         action++) {
        for (int index = 0; index < action->summon_count; index++) {
            const Enemy *summoned = &content->enemies[action->summons[index].enemy];
            if (summoned->route == ROUTE_NONE) { continue; }
            return error_set(loader->error, "%s: actions.%s: \"%s\" has a route, so it can be placed but not summoned",
                             file_of_enemy(&content->enemies[action->enemy].name).text, action->name.text,
                             summoned->name.text);
        }
    }
    return true;
}

bool read_enemies(Loader *loader) {
    while (loader->enemies_read < loader->content->enemy_count) {
        if (!read_enemy(loader, loader->enemies_read++)) { return false; }
    }
    return summons_have_brains(loader);
}
