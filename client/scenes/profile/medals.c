#include "scenes/profile/medals.h"

#include "view/paint/scarf_colours.h"

#include <string.h>

_Static_assert(MEDAL_COUNT <= 8 * sizeof(MedalSet), "each needs a bit");

/* However many boons begin locked, so many medals open them all. */
enum { MEDALS_FOR_EVERY_BOON = 14, LEVELS_COUNTED_MAX = 16 };

static const int COLOUR_COSTS[SCARF_COLOUR_COUNT] = {0, 1, 3, 6, 9, 12, 16, 21, MEDAL_COUNT};

/* How many levels have a clear that is at least `least` in every way. No medal asks for more than are counted. */
static int levels_cleared(const Clears *clears, Clear least) {
    const char *levels[LEVELS_COUNTED_MAX];
    size_t count = 0;
    for (const Clear *clear = clears->items; clear < clears->items + clears->count; clear++) {
        if (count < COUNT_OF(levels) && clear->difficulty >= least.difficulty && clear->grade >= least.grade &&
            clear->unhurt >= least.unhurt && text_find(clear->level.text, levels, count) < 0) {
            levels[count++] = clear->level.text;
        }
    }
    return (int)count;
}

static int cleared(const Clears *clears) { return levels_cleared(clears, (Clear){0}); }
static int on_brutal(const Clears *clears) { return levels_cleared(clears, (Clear){.difficulty = DIFFICULTY_BRUTAL}); }
static int graded_a(const Clears *clears) { return levels_cleared(clears, (Clear){.grade = GRADE_A}); }
static int graded_s(const Clears *clears) { return levels_cleared(clears, (Clear){.grade = GRADE_S}); }
static int unhurt(const Clears *clears) { return levels_cleared(clears, (Clear){.unhurt = true}); }
static int parries(const Clears *clears) { return clears->bests[BEST_PARRIES]; }
static int team_plays(const Clears *clears) { return clears->bests[BEST_TEAM_PLAYS]; }
static int fighters(const Clears *clears) { return clears->fighter_count; }
static int gauntlet_fights(const Clears *clears) { return clears->bests[BEST_GAUNTLET_FIGHTS]; }
static int gauntlets(const Clears *clears) { return clears_hardest(clears, GAUNTLET_LEVEL) >= 0; }
static int daily_fights(const Clears *clears) { return clears->bests[BEST_DAILY_FIGHTS]; }
static int rank(const Clears *clears) { return clears->bests[BEST_GAUNTLET_RANK]; }

const Medal MEDALS[MEDAL_COUNT] = {
    {"First Step", "Clear a level.", cleared, 1},
    {"Wayfarer", "Clear 6 different levels.", cleared, 6},
    {"Conqueror", "Clear 11 different levels.", cleared, 11},
    {"Scarred", "Clear a level on brutal.", on_brutal, 1},
    {"Tempered", "Clear 5 levels on brutal.", on_brutal, 5},
    {"Unbroken", "Clear 10 levels on brutal.", on_brutal, 10},
    {"Apt Pupil", "Earn an A or better in 3 levels.", graded_a, 3},
    {"Flawless", "Earn an S in 2 levels.", graded_s, 2},
    {"Master", "Earn an S in 6 levels.", graded_s, 6},
    {"Quick Wrist", "Win a fight in which you parry 25 blows.", parries, 25},
    {"Ringing Steel", "Win a fight in which you parry 50 blows.", parries, 50},
    {"Wall of Blades", "Win a fight in which you parry 75 blows.", parries, 75},
    {"Untouched", "Beat a boss's level without being hit.", unhurt, 1},
    {"Mist", "Beat 3 bosses' levels without being hit.", unhurt, 3},
    {"Phantom", "Beat 5 bosses' levels without being hit.", unhurt, 5},
    {"Comrade", "Join 10 team plays in one won fight. Bot allies count.", team_plays, 10},
    {"In Step", "Join 30 team plays in one won fight. Bot allies count.", team_plays, 30},
    {"As One", "Join 60 team plays in one won fight. Bot allies count.", team_plays, 60},
    {"Second Nature", "Win a fight with each of 2 fighters.", fighters, 2},
    {"Versatile", "Win a fight with each of 3 fighters.", fighters, 3},
    {"Every Blade", "Win a fight with each of 4 fighters.", fighters, 4},
    {"Contender", "Win 3 fights of one Gauntlet.", gauntlet_fights, 3},
    {"Survivor", "Win 8 fights of one Gauntlet.", gauntlet_fights, 8},
    {"Champion", "Finish the Gauntlet.", gauntlets, 1},
    {"Early Riser", "Win 3 fights of a daily Gauntlet.", daily_fights, 3},
    {"Burdened", "Finish the Gauntlet at rank 4 or higher.", rank, 4},
    {"Legend", "Finish the Gauntlet at rank 10 or higher.", rank, 10},
};

MedalSet medals_earned(const Clears *clears) {
    MedalSet earned = 0;
    for (int medal = 0; medal < MEDAL_COUNT; medal++) {
        earned |= (MedalSet)(MEDALS[medal].measure(clears) >= MEDALS[medal].goal) << medal;
    }
    return earned;
}

int medals_for_colour(int colour) { return COLOUR_COSTS[colour]; }

int medals_for_boon(const Kits *kits, int boon) {
    int before = 0, locked = 1;
    if (!kits->boons[boon].starts_locked) { return 0; }
    for (int other = 0; other < kits->boon_count; other++) {
        before += other < boon && kits->boons[other].starts_locked;
        locked += other != boon && kits->boons[other].starts_locked;
    }
    return 1 + before * MEDALS_FOR_EVERY_BOON / locked;
}

BoonSet boons_locked(const Kits *kits, int medals) {
    BoonSet locked = {0};
    for (int boon = 0; boon < kits->boon_count; boon++) {
        if (medals_for_boon(kits, boon) > medals) { boon_set_add(&locked, boon); }
    }
    return locked;
}

Line unlocked_by(const Kits *kits, int medals) {
    Line text = {""};
    for (int boon = 0, count = 0; boon < kits->boon_count; boon++) {
        if (medals_for_boon(kits, boon) != medals) { continue; }
        text = ++count > 1 ? line_of("%d boons", count) : line_of("the boon %s", kits->boons[boon].label.title);
    }
    for (int colour = 0; colour < SCARF_COLOUR_COUNT; colour++) {
        if (COLOUR_COSTS[colour] != medals) { continue; }
        text = line_of("%s%sthe colour %s", text.text, text.text[0] ? " and " : "", SCARF_COLOUR_NAMES[colour]);
    }
    return text;
}

Line next_unlock(const Kits *kits, int medals) {
    for (int more = 1; medals + more <= MEDAL_COUNT; more++) {
        Line prize = unlocked_by(kits, medals + more);
        if (!prize.text[0]) { continue; }
        return more > 1 ? line_of("%d more medals unlock %s.", more, prize.text)
                        : line_of("The next medal unlocks %s.", prize.text);
    }
    return line_of("You have every medal, colour and boon.");
}
