#include "scenes/profile/campaign.h"

#include <stdio.h>

static const char *reason_untimed(const Frame *frame) {
    Credit credit = frame->result.credit;
    if (!credit_includes(credit, frame->seat)) { return "you were not there throughout"; }
    if (credit.aided) { return "someone who joined or left helped"; }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (credit_includes(credit, seat) && frame->avatars[seat].is_bot) { return "bots took part"; }
    }
    return NULL;
}

/* Whoever comes in at the end of a fight earns no grade by it. */
static bool fought_here_throughout(const Frame *frame, int seat) {
    return frame_is_own(frame, seat) && credit_includes(frame->result.credit, seat);
}

static void note_feats(const Frame *frame, Clears *clears) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!fought_here_throughout(frame, seat)) { continue; }
        const Tally *tally = &frame->result.tallies[seat];
        clears_raise_best(clears, BEST_PARRIES, tally->parries);
        clears_raise_best(clears, BEST_TEAM_PLAYS, frame_party_size(frame) > 1 ? tally->feats : 0);
        Name fighter = avatar_fighter(frame->content, &frame->avatars[seat])->label.id;
        if (fighter.text[0]) { clears_add_fighter(clears, fighter); }
    }
}

static void note_clear(RunWatch *watch, const Frame *frame, Clears *clears) {
    if (!watch->untimed) { watch->untimed = reason_untimed(frame); }
    Clear clear = {.level = frame->content->level.id,
                   .content = frame->content->board,
                   .difficulty = run_difficulty(&frame->result, frame->difficulty),
                   .party = watch->untimed ? frame_party_size(frame) : credit_party(frame->result.credit),
                   .millis = watch->untimed ? UNTIMED : frame->result.millis};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!fought_here_throughout(frame, seat)) { continue; }
        Grade grade = grading_in(frame, seat).grade;
        clear.grade = MAX(clear.grade, grade);
        clear.unhurt |= frame->result.tallies[seat].hits == 0 && content_has_boss(frame->content);
    }
    watch->best_before = clears_best(clears, clear.level.text, &clear.content, clear.difficulty, clear.party);
    watch->is_best = clears_add(clears, clear);
}

/* Its fights are not the levels as drawn, so they clear none. No two runs are alike, so it keeps no time. */
static void note_gauntlet_fight(RunWatch *watch, const Frame *frame, Clears *clears) {
    const GauntletNews *run = &frame->gauntlet;
    int won = run->place + 1;
    watch->is_farthest |= won > clears->bests[BEST_GAUNTLET_FIGHTS];
    clears_raise_best(clears, BEST_GAUNTLET_FIGHTS, won);
    clears_raise_best(clears, BEST_DAILY_FIGHTS, run->setup.is_daily ? won : 0);
    if (won < run->fights) { return; }
    clears_raise_best(clears, BEST_GAUNTLET_RANK, run->rank);
    clears_add(clears, (Clear){.level = {GAUNTLET_LEVEL},
                               .difficulty = run_difficulty(&frame->result, frame->difficulty),
                               .party = frame_party_size(frame)});
}

static void note_victory(RunWatch *watch, const Frame *frame, Profile *profile) {
    profile_refresh(profile, PROFILE_CLEARS);
    MedalSet before = medals_earned(&profile->clears);
    note_feats(frame, &profile->clears);
    (frame->gauntlet.stage == GAUNTLET_NONE ? note_clear : note_gauntlet_fight)(watch, frame, &profile->clears);
    watch->new_medals |= medals_earned(&profile->clears) & ~before;
    profile_save(profile, PROFILE_CLEARS);
}

static void note_phase(const BossBars *boss, Profile *profile) {
    if (!boss->enemy || boss->phase <= clears_phase_reached(&profile->clears, boss->enemy->name.text)) { return; }
    clears_reach_phase(&profile->clears, (PhaseReached){boss->enemy->name, MIN(boss->phase, ENEMY_PHASES_MAX - 1)});
    profile_save(profile, PROFILE_CLEARS);
}

int campaign_phase_reached(const Content *content, const Clears *clears) {
    const Level *level = &content->level;
    for (int index = 0; level_is_duel(level) && index < level->placement_count; index++) {
        const Enemy *enemy = &content->enemies[level->placements[index].enemy];
        if (!enemy->boss) { continue; }
        int last = enemy->phase_count - 1;
        return clears_hardest(clears, level->id.text) >= 0 ? last
                                                           : MIN(clears_phase_reached(clears, enemy->name.text), last);
    }
    return 0;
}

void campaign_follow(RunWatch *watch, const Frame *frame, bool slowed, Profile *profile) {
    RunWatch between_fights = {.new_medals = watch->new_medals, .is_farthest = watch->is_farthest};
    if (!frame || frame->spectating) {
        *watch = between_fights;
        return;
    }
    bool was_running = watch->state == RUN_FIGHTING || watch->state == RUN_DEFEAT;
    if (frame->run == RUN_FIGHTING && !was_running) {
        *watch = frame->gauntlet.stage != GAUNTLET_NONE && frame->gauntlet.place > 0 ? between_fights : (RunWatch){0};
    }
    if (frame->run == RUN_FIGHTING && slowed) { watch->untimed = "the game was slowed"; }
    if (frame->run == RUN_FIGHTING) { note_phase(&frame->boss, profile); }
    if (frame->run == RUN_VICTORY && was_running && frame->result.first_phase == 0) {
        note_victory(watch, frame, profile);
    }
    watch->state = frame->run;
}

/* -1 for a level outside the campaign. */
static int place_of(const Catalog *catalog, const char *id) {
    int place = catalog->campaign_count - 1;
    while (place >= 0 && strcmp(catalog->levels[place]->level.id.text, id) != 0) { place--; }
    return place;
}

const Content *campaign_resume_at(const Catalog *catalog, const Clears *clears) {
    for (int place = 0; place < catalog->campaign_count; place++) {
        if (clears_hardest(clears, catalog->levels[place]->level.id.text) < 0) { return catalog->levels[place]; }
    }
    return catalog->levels[0];
}

const Content *campaign_next(const Catalog *catalog, const char *id) {
    int place = place_of(catalog, id);
    if (place < 0 || place + 1 == catalog->campaign_count) { return NULL; }
    const Content *next = catalog->levels[place + 1];
    return level_is_duel(&next->level) && !level_is_duel(&catalog->levels[place]->level) ? NULL : next;
}

bool campaign_ends_with(const Catalog *catalog, const char *id) {
    return place_of(catalog, id) >= 0 && !campaign_next(catalog, id);
}

Name campaign_caption(const Catalog *catalog, const char *id) {
    int place = place_of(catalog, id), stage = 0;
    if (strcmp(id, GAUNTLET_LEVEL) == 0) { return (Name){"One life"}; }
    if (place < 0) { return (Name){"Custom"}; }
    if (level_is_duel(&catalog->levels[place]->level)) { return (Name){"Boss"}; }
    for (int before = 0; before <= place; before++) {
        const Level *level = &catalog->levels[before]->level;
        stage += !level_is_duel(level) && strcmp(level->id.text, "tutorial") != 0;
    }
    Name caption = {"Tutorial"};
    if (strcmp(id, "tutorial") != 0) { snprintf(caption.text, sizeof caption.text, "Stage %d", stage); }
    return caption;
}

SessionSetup campaign_setup(const Profile *profile, Name level) {
    return (SessionSetup){.kind = SESSION_SOLO,
                          .level = level,
                          .difficulty = profile_difficulty(profile),
                          .allies = profile->settings.values[SETTING_ALLIES]};
}
