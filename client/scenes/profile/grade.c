#include "scenes/profile/grade.h"

#include <stdio.h>

const char *const GRADE_LETTERS[GRADE_COUNT] = {"", "D", "C", "B", "A", "S"};

/* The per cent of all the stars that each grade takes. */
static const int GRADE_SHARES[GRADE_COUNT] = {[GRADE_C] = 30, [GRADE_B] = 55, [GRADE_A] = 75, [GRADE_S] = 100};

/* Fitted to what expert bots take over the built-in levels. */
static const float BOSS_SECONDS = 60, BOSS_HEALTH_PACE = 48, LESSER_HEALTH_PACE = 38, ROUTE_PACE = 6.5F;
static const float BOSS_HELP = 0.04F, LESSER_HELP = 0.4F; /* How much faster each teammate makes it. */
static const float PAR_MIN = 10, PAR_MAX = 36000;

int par_seconds(const Content *content, int party) {
    const Level *level = &content->level;
    float seconds = 0;
    bool has_boss = false;
    for (const Placement *placed = level->placements; placed < level->placements + level->placement_count; placed++) {
        const Enemy *enemy = &content->enemies[placed->enemy];
        has_boss |= enemy->boss;
        seconds += enemy->boss ? BOSS_SECONDS + (float)enemy->health / BOSS_HEALTH_PACE
                               : (float)enemy->health / LESSER_HEALTH_PACE;
    }
    for (int leg = 1; leg < level->waypoint_count; leg++) {
        seconds += vec_length(vec_sub(level->waypoints[leg], level->waypoints[leg - 1])) / ROUTE_PACE;
    }
    if (level->waypoint_count == 0 && level->has_exit) { seconds += 2 * level->bounds.half.x / ROUTE_PACE; }
    if (level->par_seconds > 0) { seconds = (float)level->par_seconds; }
    seconds /= 1 + (has_boss || level->has_exit ? BOSS_HELP : LESSER_HELP) * (float)(party - 1);
    return (int)CLAMP(seconds, PAR_MIN, PAR_MAX);
}

static Grade grade_of(const Grading *grading) {
    int stars = 0;
    for (int part = 0; part < grading->part_count; part++) { stars += grading->parts[part].stars; }
    Grade grade = GRADE_S;
    while (100 * stars < GRADE_SHARES[grade] * STARS_MAX * grading->part_count) { grade--; }
    return grade;
}

static int percent_of(int whole, int percent) { return (int)(((int64_t)whole * percent + 99) / 100); }

static GradePart part_of(int value, int one_star, int two_stars, int three_stars) {
    return (GradePart){.value = value, .goals = {one_star, two_stars, three_stars}};
}

Grading grading_of(int par, int32_t millis, const Tally *tally, int party) {
    /* One parry and no other blow met is not mastery, so a fight is held to offer a few. */
    int blows = MAX((int)MIN((int64_t)tally->parries + tally->unparried, INT32_MAX), MAX(1, par / (16 * party)));
    Grading grading = {.part_count = party > 1 ? GRADED_COUNT : GRADED_TEAM, .blows = blows};
    grading.parts[GRADED_TIME] = part_of(millis / 1000, percent_of(par, 160), percent_of(par, 125), par);
    grading.parts[GRADED_HITS] = part_of(tally->hits, MAX(3, par / 18), MAX(1, par / 50), 0);
    grading.parts[GRADED_PARRIES] =
        part_of(tally->parries, percent_of(blows, 50), percent_of(blows, 80), percent_of(blows, 95));
    grading.parts[GRADED_TEAM] = part_of(tally->feats, MAX(1, par / 40), MAX(2, par / 20), MAX(3, par / 10));
    for (int index = 0; index < grading.part_count; index++) {
        GradePart *part = &grading.parts[index];
        for (const int *goal = part->goals; goal < part->goals + STARS_MAX; goal++) {
            part->stars += index <= GRADED_HITS ? part->value <= *goal : part->value >= *goal;
        }
    }
    grading.grade = grade_of(&grading);
    return grading;
}

Grading grading_in(const Frame *frame, int seat) {
    int party = MAX(frame_party_size(frame), 1);
    /* A Gauntlet toughens its enemies to match the party. */
    int par = par_seconds(frame->content, frame->gauntlet.stage == GAUNTLET_NONE ? party : 1);
    return grading_of(par, frame->result.millis, &frame->result.tallies[seat], party);
}

Grading grading_raised(const Grading *grading) {
    Grading raised = *grading;
    while (raised.grade == grading->grade && raised.grade != GRADE_S) {
        GradePart *weakest = raised.parts;
        for (GradePart *part = raised.parts; part < raised.parts + raised.part_count; part++) {
            if (part->stars <= weakest->stars) { weakest = part; }
        }
        weakest->value = weakest->goals[weakest->stars++];
        raised.grade = grade_of(&raised);
    }
    return raised;
}

Name minutes_and_seconds(int seconds) {
    Name text;
    snprintf(text.text, sizeof text.text, "%d:%02d", seconds / 60, seconds % 60);
    return text;
}

static Line advice_on(Graded part, int value, int goal) {
    int more = goal - value;
    switch (part) {
    case GRADED_TIME: return line_of("finish in %s", minutes_and_seconds(goal).text);
    case GRADED_HITS:
        return goal ? line_of("take %d hit%s at most", goal, goal > 1 ? "s" : "") : line_of("take no hit");
    case GRADED_PARRIES: return line_of("parry %d more blow%s", more, more > 1 ? "s" : "");
    default: return line_of("join %d more team play%s", more, more > 1 ? "s" : "");
    }
}

Line grading_advice(const Grading *grading) {
    if (grading->grade == GRADE_S) { return line_of("Flawless. There is no higher grade."); }
    Grading raised = grading_raised(grading);
    Line advice = line_of("For %s %s:", raised.grade >= GRADE_A ? "an" : "a", GRADE_LETTERS[raised.grade]);
    const char *joint = "";
    for (int part = 0; part < grading->part_count; part++) {
        if (raised.parts[part].stars == grading->parts[part].stars) { continue; }
        Line step = advice_on((Graded)part, grading->parts[part].value, raised.parts[part].value);
        advice = line_of("%s%s %s", advice.text, joint, step.text);
        joint = ",";
    }
    return line_of("%s.", advice.text);
}
