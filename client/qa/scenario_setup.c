#include "qa/scenario_setup.h"

#include <string.h>

static const InputKind INPUTS[] = {[SETUP_HEALTH] = INPUT_SET_HEALTH,
                                   [SETUP_POSTURE] = INPUT_SET_POSTURE,
                                   [SETUP_PHASE] = INPUT_SET_PHASE,
                                   [SETUP_ACTION] = INPUT_FORCE_ACTION,
                                   [SETUP_PLACE] = INPUT_PLACE};

static int find_enemy(const Content *content, const Name *name) {
    for (int index = 0; index < content->enemy_count; index++) {
        const Enemy *enemy = &content->enemies[index];
        if (name->text[0] ? strcmp(enemy->name.text, name->text) == 0 : enemy->boss && !enemy->bound) { return index; }
    }
    return NO_ENEMY;
}

static bool make_input(const Setup *setup, const Content *content, WorldInput *out, Error *error) {
    *out = (WorldInput){.kind = INPUTS[setup->kind], .seat = setup->seat, .at = setup->place};
    if (setup->kind == SETUP_PLACE) { return true; }
    int enemy = out->index = find_enemy(content, &setup->enemy);
    if (enemy == NO_ENEMY) {
        return error_set(error, "the level has no %s", setup->enemy.text[0] ? setup->enemy.text : "boss");
    }
    const Enemy *kind = &content->enemies[enemy];
    if (setup->kind == SETUP_PHASE) {
        out->value = (int)setup->value - 1;
        return out->value < kind->phase_count || error_set(error, "%s has no phase %g", kind->name.text, setup->value);
    }
    out->share = (float)(setup->value / 100);
    if (setup->kind != SETUP_ACTION) { return true; }
    for (out->index = 0; out->index < content->action_count; out->index++) {
        const Action *action = &content->actions[out->index];
        if (action->enemy == enemy && strcmp(action->name.text, setup->action.text) == 0) { return true; }
    }
    return error_set(error, "%s has no action '%s'", kind->name.text, setup->action.text);
}

/* A teleport is announced, so it is ordered early enough to happen at its tick. */
static Tick due_at(const Setup *setup) { return setup->tick - 1 - (setup->kind == SETUP_PLACE ? ANNOUNCE_TICKS : 0); }

bool setups_next(SetupProgress *progress, const Scenario *scenario, const World *world, Tick tick, WorldInput *out) {
    for (int index = 0; index < scenario->setup_count; index++) {
        const Setup *setup = &scenario->setups[index];
        if (progress->offered[index] || due_at(setup) != tick) { continue; }
        progress->offered[index] = true;
        progress->latest = index;
        if (make_input(setup, world->content, out, &(Error){""})) { return true; }
    }
    return false;
}

void setups_note_taken(SetupProgress *progress, WorldInput input) {
    for (size_t kind = 0; kind < COUNT_OF(INPUTS); kind++) {
        progress->taken[progress->latest] |= input.kind == INPUTS[kind];
    }
}

bool setup_was_done(const SetupProgress *progress, const Scenario *scenario, int index, const Content *content,
                    Error *why_not) {
    const Setup *setup = &scenario->setups[index];
    if (progress->taken[index]) { return true; }
    if (!make_input(setup, content, &(WorldInput){0}, why_not)) { return false; }
    return error_set(why_not, "it could not be done at tick %d: %s", setup->tick,
                     setup->kind == SETUP_PLACE ? "that place is not open, or the player was not in the fight"
                                                : "that enemy was not in the fight, or cannot be set so");
}
