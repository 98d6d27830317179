#include "qa/kit_plan.h"

#include "core/text.h"
#include "qa/run_trace.h"

#include <string.h>

enum { FIRST_KIT_STREAM = 80 };

bool kit_plan_parse(const char *fighter_text, const char *boon_text, KitPlan *out, Error *error) {
    *out = (KitPlan){fighter_text, boon_text, .draws_fighters = fighter_text && strcmp(fighter_text, "random") == 0,
                     .all_fighters = fighter_text && strcmp(fighter_text, "all") == 0};
    double count;
    if (boon_text && text_to_number(boon_text, &count)) {
        if (!(count >= 0 && count <= BOONS_MAX) || count != floor(count)) {
            return error_set(error, "--boons takes ids, or a whole number from 0 to %d; not '%s'", BOONS_MAX,
                             boon_text);
        }
        out->drawn_boons = (int)count;
        if (out->drawn_boons == 0) { out->boon_text = NULL; }
    }
    return out->draws_fighters || out->all_fighters || fighter_list_parse(fighter_text, &out->fighters, error) ||
           error_set(error, "--fighter: %s", error->text);
}

bool kit_plan_check(const KitPlan *plan, const Kits *kits, Error *error) {
    return fighter_list_check(&plan->fighters, kits, error) &&
           (plan->drawn_boons > 0 || boon_list_parse(plan->boon_text, kits, &(BoonSet){0}, error));
}

Loadout kit_plan_loadout(const KitPlan *plan, const Kits *kits, uint64_t seed, int member, int party) {
    Random random = random_stream(seed, FIRST_KIT_STREAM + (uint64_t)member);
    Loadout loadout = {.boons = boons_at_random(kits, plan->drawn_boons, party, &random)};
    if (plan->drawn_boons == 0) { boon_list_parse(plan->boon_text, kits, &loadout.boons, &(Error){""}); }
    loadout.fighter = plan->draws_fighters ? (int32_t)random_below(&random, (uint32_t)kits->fighter_count)
                                           : MAX(0, kits_find_fighter(kits, fighter_list_at(&plan->fighters, member)));
    return loadout;
}

KitPlan kit_plan_with_fighter(const KitPlan *plan, const Fighter *fighter) {
    KitPlan one = *plan;
    one.fighter_text = fighter->label.id.text;
    one.fighters = (FighterList){.count = 1, .ids = {fighter->label.id}};
    return one;
}

Path kit_plan_words(const KitPlan *plan) {
    Path words = {""};
    if (plan->fighter_text) { words = path_format(" --fighter %s", shell_word(plan->fighter_text).text); }
    return plan->boon_text ? path_format("%s --boons %s", words.text, shell_word(plan->boon_text).text) : words;
}
