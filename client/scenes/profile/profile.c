#include "scenes/profile/profile.h"

#include "core/text.h"

static const struct {
    const Store *store;
    size_t offset; /* Of its value in a Profile. */
} FILES[PROFILE_FILE_COUNT] = {
    [PROFILE_SETTINGS] = {&SETTINGS_STORE, offsetof(Profile, settings)},
    [PROFILE_CLEARS] = {&CLEARS_STORE, offsetof(Profile, clears)},
    [PROFILE_BOOK] = {&ADDRESS_BOOK_STORE, offsetof(Profile, book)},
    [PROFILE_COUCH] = {&COUCH_SETTINGS_STORE, offsetof(Profile, couch)},
};

static void *value_of(Profile *profile, ProfileFile file) { return (char *)profile + FILES[file].offset; }

Profile *profile_create(Notice *notice) {
    Profile *profile = allocate(1, sizeof *profile);
    profile->settings = settings_default();
    profile->couch = couch_settings_default();
    profile->notice = notice;
    text_copy(profile->name, sizeof profile->name, profile->settings.name);
    return profile;
}

void profile_destroy(Profile *profile) {
    for (ProfileFile file = 0; file < PROFILE_FILE_COUNT; file++) { free(profile->saved[file]); }
    free(profile);
}

static bool load(Profile *profile, ProfileFile file, Error *error) {
    bool loaded = store_load(FILES[file].store, value_of(profile, file), error);
    memcpy(profile->saved[file], value_of(profile, file), FILES[file].store->size);
    return loaded;
}

void profile_open(Profile *profile) {
    profile->replays = recent_replays_sink(&profile->recent);
    for (ProfileFile file = 0; file < PROFILE_FILE_COUNT; file++) {
        Error error;
        if (!profile->saved[file]) { profile->saved[file] = allocate(1, FILES[file].store->size); }
        if (!load(profile, file, &error)) { notice_problem(profile->notice, &error); }
    }
    if (!text_is_blank(profile->settings.name)) {
        text_copy_trimmed(profile->name, sizeof profile->name, profile->settings.name);
    }
}

void profile_save(Profile *profile, ProfileFile file) {
    Error error;
    if (profile->saved[file] &&
        !store_save_changes(FILES[file].store, profile->saved[file], value_of(profile, file), &error)) {
        error_set(&error, "Not saved: %s", error.text);
        notice_problem(profile->notice, &error);
    }
}

void profile_refresh(Profile *profile, ProfileFile file) {
    void *saved = profile->saved[file], *value = value_of(profile, file);
    if (!saved) { return; }
    /* Changes whose save failed must not be read over. */
    bool has_unsaved = memcmp(saved, value, FILES[file].store->size) != 0;
    if (!has_unsaved || store_save_changes(FILES[file].store, saved, value, &(Error){0})) {
        load(profile, file, &(Error){0});
    }
}

void profile_step_setting(Profile *profile, SettingId id, int way) {
    settings_step(&profile->settings, id, way);
    profile_save(profile, PROFILE_SETTINGS);
}

Settings *profile_settings_at(Profile *profile, int place) {
    return place ? &profile->couch.players[place - 1].settings : &profile->settings;
}

const char *profile_name_at(const Profile *profile, int place) {
    return place ? profile->couch.players[place - 1].settings.name : profile->name;
}

void profile_save_settings_at(Profile *profile, int place) {
    profile_save(profile, place ? PROFILE_COUCH : PROFILE_SETTINGS);
}

void profile_rename_at(Profile *profile, int place, const char *name) {
    Settings *settings = profile_settings_at(profile, place);
    text_copy_trimmed(settings->name, sizeof settings->name, name);
    if (place == 0) { text_copy(profile->name, sizeof profile->name, settings->name); }
    profile_save_settings_at(profile, place);
}
