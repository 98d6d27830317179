#include "scenes/profile/gauntlet_save.h"

#include "core/text.h"
#include "platform/clock.h"
#include "scenes/profile/store.h"

#include <string.h>

static void read_seat(Json json, SavedSeat *seat) {
    seat->plays = json_has(json, "wounds");
    seat->wounds = json_int_or(json, "wounds", 0, UINT16_MAX, 0);
    json_copy_text(json, "fighter", seat->fighter.text, sizeof(Name), "");
    seat->boon_count = store_read_names(json, "boons", seat->boons, GAUNTLET_FIGHTS_MAX);
}

static void read_save(Json root, void *value) {
    SavedGauntlet *saved = value;
    *saved = (SavedGauntlet){.exists = json_has(root, "run")};
    if (!saved->exists) { return; }
    Json run = json_at(root, "run");
    int64_t seed = 0;
    if (!text_to_integer(json_text(run, "seed"), &seed)) { json_fail(json_at(run, "seed"), "must be a whole number"); }
    saved->seed = (uint64_t)seed;
    saved->has_seed = json_flag_or(run, "seed_was_chosen", false);
    saved->day = json_int(run, "day", 0, INT32_MAX);
    saved->rank = json_int(run, "rank", 0, HANDICAPS_MAX * HANDICAP_RANK_MAX);
    saved->fights = json_int(run, "fights", 1, GAUNTLET_FIGHTS_MAX);
    saved->reached = json_int(run, "reached", 0, saved->fights - 1);
    saved->millis = json_int(run, "millis", 0, INT32_MAX / 2);
    saved->difficulty = (Difficulty)json_choice(run, "difficulty", DIFFICULTY_NAMES, DIFFICULTY_COUNT);
    saved->allies = json_int(run, "allies", 0, PLAYERS_MAX - 1);
    saved->handicap_count = store_read_names(run, "handicaps", saved->handicaps, HANDICAPS_MAX);
    saved->locked_count = store_read_names(run, "locked", saved->locked, BOONS_MAX);
    Json seats = json_list(run, "seats", 1, PLAYERS_MAX);
    for (int seat = 0; seat < seats.count; seat++) { read_seat(json_item(seats, seat), &saved->seats[seat]); }
}

static void write_save(json_t *root, const void *value) {
    const SavedGauntlet *saved = value;
    if (!saved->exists) { return; }
    json_t *seats = json_array();
    for (const SavedSeat *seat = saved->seats; seat < saved->seats + PLAYERS_MAX; seat++) {
        json_array_append_new(seats, seat->plays
                                         ? json_pack("{sisss o}", "wounds", seat->wounds, "fighter", seat->fighter.text,
                                                     "boons", store_names(seat->boons, seat->boon_count))
                                         : json_object());
    }
    json_object_set_new(
        root, "run",
        json_pack("{ss sb si si si si si ss si so so so}", "seed", line_of("%lld", (long long)saved->seed).text,
                  "seed_was_chosen", saved->has_seed, "day", saved->day, "rank", saved->rank, "fights", saved->fights,
                  "reached", saved->reached, "millis", saved->millis, "difficulty", DIFFICULTY_NAMES[saved->difficulty],
                  "allies", saved->allies, "handicaps", store_names(saved->handicaps, saved->handicap_count), "locked",
                  store_names(saved->locked, saved->locked_count), "seats", seats));
}

/* The end of this window's run does not erase another window's. */
static void merge_saves(void *onto, const void *before, const void *after) {
    SavedGauntlet *kept = onto;
    const SavedGauntlet *was = before, *is = after;
    if (is->exists || (was && was->seed == kept->seed)) { *kept = *is; }
}

const Store GAUNTLET_SAVE_STORE = {"gauntlet", USER_DATA,  FILE_SHARED, 1, sizeof(SavedGauntlet),
                                   read_save,  write_save, merge_saves};

static Store store_of(bool is_bots) {
    Store store = GAUNTLET_SAVE_STORE;
    if (is_bots) { store.name = "gauntlet-autoplay"; }
    return store;
}

SavedGauntlet gauntlet_save_load(const Profile *profile, bool is_bots) {
    SavedGauntlet saved = {0};
    Store store = store_of(is_bots);
    Error error;
    if (profile_is_open(profile) && !store_load(&store, &saved, &error)) { notice_problem(profile->notice, &error); }
    return saved;
}

SessionSetup gauntlet_save_setup(const SavedGauntlet *saved) {
    return (SessionSetup){.kind = SESSION_SOLO,
                          .level = {GAUNTLET_LEVEL},
                          .difficulty = saved->difficulty,
                          .allies = saved->allies,
                          .resumes_gauntlet = true};
}

static int name_boons(const Kits *kits, const BoonSet *boons, Name *names, int max) {
    int count = 0;
    for (int boon = 0; boon < kits->boon_count && count < max; boon++) {
        if (boon_set_has(boons, boon)) { names[count++] = kits->boons[boon].label.id; }
    }
    return count;
}

static BoonSet find_boons(const Kits *kits, const Name *names, int count) {
    BoonSet boons = {0};
    for (int index = 0; index < count; index++) {
        int boon = kits_find_boon(kits, names[index].text);
        if (boon >= 0) { boon_set_add(&boons, boon); }
    }
    return boons;
}

static uint32_t find_handicaps(const SavedGauntlet *saved, const GauntletRules *rules) {
    uint32_t handicaps = 0;
    for (int index = 0; index < saved->handicap_count; index++) {
        uint32_t bit = 0;
        handicaps_named(rules, saved->handicaps[index].text, &bit, &(Error){0});
        handicaps |= bit;
    }
    return handicaps;
}

bool setup_begins_solo_gauntlet(const SessionSetup *setup) {
    return setup->kind == SESSION_SOLO && strcmp(setup->level.text, GAUNTLET_LEVEL) == 0 && !setup->resumes_gauntlet;
}

bool gauntlet_save_suits(const Profile *profile, const Catalog *catalog, const SessionSetup *setup, bool is_bots) {
    if (!setup_begins_solo_gauntlet(setup)) { return false; }
    SavedGauntlet saved = gauntlet_save_load(profile, is_bots);
    const GauntletSetup *asked = &setup->gauntlet;
    bool seed_suits = asked->is_daily ? saved.day == gauntlet_day_at(clock_wall_seconds())
                                      : !asked->has_seed || asked->seed == saved.seed;
    return saved.exists && seed_suits && saved.difficulty == setup->difficulty && saved.allies == setup->allies &&
           (!asked->handicaps || asked->handicaps == find_handicaps(&saved, &catalog->gauntlet));
}

static SavedGauntlet describe(const GauntletSaver *saver, const ResumedGauntlet *run, const World *world) {
    const GauntletNews *news = &run->news;
    const GauntletRules *rules = &saver->catalog->gauntlet;
    const Kits *kits = world->content->kits;
    SavedGauntlet saved = {.exists = true,
                           .seed = news->seed,
                           .has_seed = news->setup.has_seed,
                           .day = news->day,
                           .rank = news->rank,
                           .fights = news->fights,
                           .reached = news->reached,
                           .millis = news->millis,
                           .difficulty = world->difficulty,
                           .allies = saver->allies};
    for (int index = 0; index < rules->handicap_count; index++) {
        if (news->setup.handicaps >> index & 1) {
            saved.handicaps[saved.handicap_count++] = rules->handicaps[index].card.id;
        }
    }
    saved.locked_count = name_boons(kits, &news->setup.locked, saved.locked, BOONS_MAX);
    for (int index = 0; index < PLAYERS_MAX; index++) {
        const GauntletSeat *player = &news->seats[index];
        SavedSeat *seat = &saved.seats[index];
        *seat = (SavedSeat){.plays = player->plays, .wounds = player->wounds, .fighter = run->fighters[index]};
        seat->boon_count = name_boons(kits, &player->boons, seat->boons, GAUNTLET_FIGHTS_MAX);
    }
    return saved;
}

static ResumedGauntlet run_of(const SavedGauntlet *saved, const GauntletRules *rules, const Kits *kits) {
    ResumedGauntlet run = {.news = {.setup = {.is_daily = saved->day > 0,
                                              .has_seed = saved->has_seed,
                                              .seed = saved->seed,
                                              .handicaps = find_handicaps(saved, rules),
                                              .locked = find_boons(kits, saved->locked, saved->locked_count)},
                                    .seed = saved->seed,
                                    .day = saved->day,
                                    .reached = saved->reached,
                                    .millis = saved->millis}};
    for (int index = 0; index < PLAYERS_MAX; index++) {
        const SavedSeat *seat = &saved->seats[index];
        run.news.seats[index] = (GauntletSeat){
            .plays = seat->plays, .boons = find_boons(kits, seat->boons, seat->boon_count), .wounds = seat->wounds};
        run.fighters[index] = seat->fighter;
    }
    return run;
}

static void save_run(void *context, const ResumedGauntlet *run, const World *world) {
    GauntletSaver *saver = context;
    SavedGauntlet saved = gauntlet_is_underway(&run->news) ? describe(saver, run, world) : (SavedGauntlet){0};
    Store store = store_of(saver->is_bots);
    Error error;
    bool failed = !store_save_changes(&store, &saver->saved, &saved, &error);
    if (failed && !saver->has_failed) { notice_problem(saver->profile->notice, &error); }
    saver->has_failed = failed;
}

GauntletSaves gauntlet_saver_begin(GauntletSaver *saver, const Profile *profile, const Catalog *catalog,
                                   const SessionSetup *setup, bool is_bots) {
    const Content *waiting_room = catalog_find(catalog, GAUNTLET_LEVEL);
    if (setup->kind != SESSION_SOLO || !profile_is_open(profile) || !waiting_room) { return (GauntletSaves){0}; }
    *saver = (GauntletSaver){.profile = profile, .catalog = catalog, .is_bots = is_bots, .allies = setup->allies};
    if (setup->resumes_gauntlet) { saver->saved = gauntlet_save_load(profile, is_bots); }
    saver->resumed = run_of(&saver->saved, &catalog->gauntlet, waiting_room->kits);
    return (GauntletSaves){saver, save_run, saver->saved.exists ? &saver->resumed : NULL};
}
