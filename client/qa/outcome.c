#include "qa/outcome.h"

#include "core/text.h"
#include "qa/event_json.h"
#include "qa/test_plan.h"

static void count_deed(DeedTotals *totals, const Deed *deed) {
    const DeedTraits *traits = &DEED_TRAITS[deed->kind];
    totals->parries += deed->kind == DEED_PARRY || deed->kind == DEED_DEFLECT;
    totals->hits += deed->kind == DEED_HURT;
    totals->downs += deed->kind == DEED_DOWNED;
    if (traits->is_damage) { *(traits->is_outcome ? &totals->damage_taken : &totals->damage_dealt) += deed->amount; }
}

void outcome_note_input(RerunOutcome *outcome, const Rerun *rerun, WorldInput input, const Deeds *deeds) {
    if (input.kind == INPUT_COMMAND) { outcome->has_played[input.seat] = true; }
    for (int index = 0; index < deeds->count; index++) {
        count_deed(&outcome->players[input.seat], &deeds->items[index]);
    }
    const EnemyState *boss = input.kind == INPUT_ADVANCE && !outcome->is_settled ? world_boss(&rerun->world) : NULL;
    if (!boss) { return; }
    outcome->has_boss = true;
    outcome->boss_health = 100 * boss->health / boss->enemy->health;
}

void outcome_note_end(RerunOutcome *outcome, const Rerun *rerun, const Replay *part) {
    outcome->is_whole = rerun->is_whole;
    const Run *run = &rerun->world.run;
    if (!rerun->is_whole) { return; }
    bool is_won = run->state == RUN_VICTORY, is_over = is_won || run->state == RUN_DEFEAT;
    outcome->fights_won += is_won && !outcome->is_settled;
    outcome->millis += is_over ? run->result.millis : millis_of(MAX(rerun->world.tick - run->began, 0));
    if (outcome->is_settled) { return; }
    bool has_more = part->gauntlet.stage != GAUNTLET_NONE && part->gauntlet.place + 1 < part->gauntlet.fights;
    outcome->ending = !is_over || (is_won && has_more) ? RUN_FIGHTING : run->state;
    outcome->is_settled = !is_won;
    if (is_won) { outcome->boss_health = 0; }
}

static json_t *totals_to_json(DeedTotals totals) {
    return json_pack("{sI sI sI sI sI}", "parries", (json_int_t)totals.parries, "hits", (json_int_t)totals.hits,
                     "damage_taken", (json_int_t)totals.damage_taken, "damage_dealt", (json_int_t)totals.damage_dealt,
                     "downs", (json_int_t)totals.downs);
}

json_t *outcome_to_json(const RerunOutcome *outcome) {
    json_t *players = json_object();
    DeedTotals all = {0};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        DeedTotals one = outcome->players[seat];
        if (!outcome->has_played[seat]) { continue; }
        json_object_set_new(players, line_of("%d", seat + 1).text, totals_to_json(one));
        all = (DeedTotals){all.parries + one.parries, all.hits + one.hits, all.damage_taken + one.damage_taken,
                           all.damage_dealt + one.damage_dealt, all.downs + one.downs};
    }
    bool is_whole = outcome->is_whole;
    const char *ending = outcome->ending == RUN_FIGHTING ? "unfinished" : ending_name(outcome->ending);
    json_t *figures = json_pack("{ss? so? so? so?}", "ending", is_whole ? ending : NULL, "seconds",
                                is_whole ? rounded_to_json((double)outcome->millis / 1000) : NULL, "fights_won",
                                is_whole ? json_integer(outcome->fights_won) : NULL, "boss_health",
                                outcome->has_boss ? rounded_to_json(outcome->boss_health) : NULL);
    json_object_update_new(figures, totals_to_json(all));
    json_object_set_new(figures, "players", players);
    return figures;
}
