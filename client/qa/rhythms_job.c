#include "qa/rhythms_job.h"

#include "platform/system.h"
#include "qa/rhythm.h"
#include "qa/sim_job.h"

#include <stdlib.h>

enum {
    GLANCE_TICKS = 4 * TICKS_PER_SECOND,
    CONFIRM_TICKS = 30 * TICKS_PER_SECOND,
    FIGHT_TICKS_MAX = 300 * TICKS_PER_SECOND,
    DUMMY_TRIES = 250, /* At random, and as many again to better the best. */
    BOSS_TRIES = 32,
    EXPERT_RUNS = 3,
    /* Loops are kept apart by which other buttons they use and whether they hold down, so that the best of one kind
     * does not hide the others. */
    KINDS = 2 << (BUTTON_COUNT - 1),
};
static const double CHAIN_RATIO_MAX = 1.5;

static const struct {
    const char *name;
    Vec body;
} DUMMIES[] = {{"tall dummy", {3, 6}}, {"short dummy", {2, 2}}};

typedef struct {
    Rhythm rhythm;
    double rate;
} RatedRhythm;

typedef struct {
    const Content *content;
    Loadout loadout;
    Vec body;
    RatedRhythm best[KINDS];
} DummySearch;

static int kind_of(const Rhythm *rhythm) {
    int kind = !!(rhythm->held & HOLD_DOWN);
    for (int button = BUTTON_SLASH + 1; button < BUTTON_COUNT; button++) {
        kind |= (rhythm->buttons[button].pattern != PRESSED_NEVER) << button;
    }
    return kind;
}

static void try_on_dummy(DummySearch *search, Rhythm rhythm) {
    double rate = rhythm_damage_rate(&rhythm, search->content, search->loadout, search->body, GLANCE_TICKS);
    RatedRhythm *best = &search->best[kind_of(&rhythm)];
    if (rate > best->rate) { *best = (RatedRhythm){rhythm, rate}; }
}

/* Slash with each other button, at a few tempos. */
static void try_pairs(DummySearch *search) {
    static const int LENGTHS[] = {4, 6, 8, 10, 14, 20, 30};
    for (int button = BUTTON_SLASH + 1; button < BUTTON_COUNT; button++) {
        for (size_t length = 0; length < COUNT_OF(LENGTHS); length++) {
            for (int form = 0; form < 4; form++) {
                Rhythm rhythm = {LENGTHS[length], .held = form & 1 ? HOLD_DOWN : 0, .overlaps = form & 1};
                rhythm.buttons[BUTTON_SLASH].pattern = form & 2 ? PRESSED_ALWAYS : PRESSED_ONCE;
                rhythm.buttons[button].pattern = PRESSED_ONCE;
                rhythm.buttons[button].at = rhythm.ticks - 1;
                try_on_dummy(search, rhythm);
            }
        }
    }
}

/* The better of two kinds drawn, so that most effort goes to the strong. */
static Rhythm promising(const DummySearch *search, Random *random) {
    const RatedRhythm *first = &search->best[random_below(random, KINDS)];
    const RatedRhythm *second = &search->best[random_below(random, KINDS)];
    const RatedRhythm *better = first->rate > second->rate ? first : second;
    return better->rate > 0 ? better->rhythm : SLASH_CHAIN_RHYTHM;
}

static int strongest_first(const void *a, const void *b) {
    const RatedRhythm *first = a, *second = b;
    if (first->rate == second->rate) { return kind_of(&first->rhythm) - kind_of(&second->rhythm); }
    return first->rate < second->rate ? 1 : -1;
}

/* Leaves `best` measured at length, and in order. */
static void search_dummy(DummySearch *search, int64_t tries, Random *random) {
    try_on_dummy(search, SLASH_CHAIN_RHYTHM);
    try_pairs(search);
    for (int64_t count = 0; count < 2 * tries && !system_stop_requests(); count++) {
        try_on_dummy(search, count < tries ? rhythm_random(random) : rhythm_varied(promising(search, random), random));
    }
    for (RatedRhythm *best = search->best; best < search->best + KINDS; best++) {
        if (best->rate == 0) { continue; }
        best->rate = rhythm_damage_rate(&best->rhythm, search->content, search->loadout, search->body, CONFIRM_TICKS);
    }
    qsort(search->best, KINDS, sizeof *search->best, strongest_first);
}

/* From whichever side pays better, since a boon may reward one. */
static double chain_rate(const DummySearch *search) {
    Rhythm chain = SLASH_CHAIN_RHYTHM;
    double in_front = rhythm_damage_rate(&chain, search->content, search->loadout, search->body, CONFIRM_TICKS);
    chain.starts_behind = true;
    double behind = rhythm_damage_rate(&chain, search->content, search->loadout, search->body, CONFIRM_TICKS);
    return MAX(in_front, behind);
}

static void judge_dummy(const DummySearch *search, const char *name, Report *report) {
    double chain = chain_rate(search);
    if (chain == 0) {
        report_add_case(report, name, CASE_ERROR, "the slash chain dealt nothing, so there is no measure");
        return;
    }
    bool fails = search->best[0].rate > CHAIN_RATIO_MAX * chain;
    report_add_case(
        report, name, fails ? CASE_FAILED : CASE_PASSED,
        line_of("the chain deals %.1f a second, and a loop may deal %g times that", chain, CHAIN_RATIO_MAX).text);
    for (const RatedRhythm *best = search->best; best < search->best + KINDS; best++) {
        if (best > search->best && (best->rate <= CHAIN_RATIO_MAX * chain || best->rate == best[-1].rate)) { continue; }
        report_extend_case(report,
                           line_of("%.2f times: %s", best->rate / chain, rhythm_describe(&best->rhythm).text).text);
    }
}

static bool is_better(RhythmFight fight, RhythmFight than) {
    if (fight.won != than.won) { return fight.won; }
    return fight.won ? fight.seconds < than.seconds : fight.dealt > than.dealt;
}

/* The median of its wins; infinite if it has none, so that any winning loop is faster. */
static double expert_seconds(const TestPlan *plan, const Content *content) {
    TestPlan solo = {plan->catalog, content->level.id, plan->difficulty,  1,
                     SKILL_EXPERT,  .runs = 1,         .kits = plan->kits};
    Report wins = report_create();
    for (int run = 0; run < EXPERT_RUNS; run++) {
        Report one = report_create();
        solo.seed = plan->seed + (uint64_t)run;
        sim_job_run(&solo, 1, &one, &(Error){""});
        if (one.victories) { report_merge(&wins, &one); }
        report_free(&one);
    }
    double seconds = wins.victories ? report_median_seconds(&wins) : (double)INFINITY;
    report_free(&wins);
    return seconds;
}

/* First the dummy's strongest loops, then variations of whichever has come furthest. */
static void search_boss(const TestPlan *plan, const Content *content, const DummySearch *dummy, Random *random,
                        Report *report) {
    Rhythm best = SLASH_CHAIN_RHYTHM;
    RhythmFight furthest = {0};
    int64_t tries = BOSS_TRIES * plan->runs;
    for (int64_t count = 0; count < 2 * tries && !system_stop_requests(); count++) {
        const RatedRhythm *strong = &dummy->best[count % (KINDS / 2)];
        Rhythm rhythm = count < tries && strong->rate > 0 ? strong->rhythm : rhythm_varied(best, random);
        RhythmFight fight =
            rhythm_fight(&rhythm, content, dummy->loadout, plan->difficulty, random_bits(random), FIGHT_TICKS_MAX);
        if (!is_better(fight, furthest)) { continue; }
        furthest = fight;
        best = rhythm;
    }
    double expert = furthest.won ? expert_seconds(plan, content) : 0;
    Line outcome = furthest.won ? line_of("a loop wins in %.0f s, and an expert in %.0f s", furthest.seconds, expert)
                                : line_of("no loop wins; the best takes %.0f%% of the boss", 100 * furthest.dealt);
    report_add_case(report, content->level.id.text, furthest.seconds < expert ? CASE_FAILED : CASE_PASSED,
                    path_format("%s (%s)", outcome.text, rhythm_describe(&best).text).text);
}

/* Crude steering cannot cross a stage. */
static bool is_boss_fight(const Content *content) {
    return content_has_boss(content) && level_is_duel(&content->level);
}

static Path list_boons(const Kits *kits, const BoonSet *boons) {
    Path ids = {""};
    for (int boon = boon_set_next(boons, 0); boon < BOONS_MAX; boon = boon_set_next(boons, boon + 1)) {
        ids = path_format("%s%s%s", ids.text, ids.text[0] ? "," : "", kits->boons[boon].label.id.text);
    }
    return ids;
}

bool rhythms_job_run(const TestPlan *plan, Report *report, Error *error) {
    const Catalog *catalog = plan->catalog;
    const Content *only = plan->all_levels ? NULL : catalog_find(catalog, plan->level.text);
    if (only && !is_boss_fight(only)) { return error_set(error, "%s is not a boss's level", plan->level.text); }
    Content *const *ground = catalog->levels;
    while (ground < catalog->levels + catalog->level_count && !is_boss_fight(*ground)) { ground++; }
    if (ground == catalog->levels + catalog->level_count) { return error_set(error, "no level has a boss"); }

    /* What is drawn at random is drawn once, and the expert plays with the same. */
    const Kits *kits = (*ground)->kits;
    Loadout loadout = kit_plan_loadout(&plan->kits, kits, plan->seed, 0, 1);
    Path boons = list_boons(kits, &loadout.boons);
    TestPlan drawn = *plan;
    if (plan->kits.fighter_text || boons.text[0]) {
        kit_plan_parse(kits->fighters[loadout.fighter].label.id.text, boons.text[0] ? boons.text : NULL, &drawn.kits,
                       error);
        report_add_case(report, "played with", CASE_PASSED, kit_plan_words(&drawn.kits).text + 1);
    }

    Random random = random_stream(plan->seed, 0);
    DummySearch searches[COUNT_OF(DUMMIES)];
    for (size_t index = 0; index < COUNT_OF(DUMMIES); index++) {
        searches[index] = (DummySearch){.content = *ground, .loadout = loadout, .body = DUMMIES[index].body};
        search_dummy(&searches[index], DUMMY_TRIES * plan->runs, &random);
        judge_dummy(&searches[index], DUMMIES[index].name, report);
    }
    for (Content *const *level = ground; level < catalog->levels + catalog->level_count; level++) {
        if (only ? *level == only : is_boss_fight(*level)) { search_boss(&drawn, *level, searches, &random, report); }
    }
    return true;
}
