/* What a player keeps: settings, progress, known servers and replays. On disk once opened, and until then only in
 * memory. A file that cannot be read or saved is reported in the notice. */
#pragma once

#include "scenes/profile/address_book.h"
#include "scenes/profile/clears.h"
#include "scenes/profile/couch_settings.h"
#include "scenes/profile/recent_replays.h"
#include "scenes/ui/notice.h"

typedef enum { PROFILE_SETTINGS, PROFILE_CLEARS, PROFILE_BOOK, PROFILE_COUCH, PROFILE_FILE_COUNT } ProfileFile;

typedef struct {
    Settings settings;
    CouchSettings couch;
    Clears clears;
    AddressBook book;
    char name[PLAYER_NAME_SIZE]; /* The settings', unless the command line gave another. */
    ReplaySink replays;
    RecentReplay recent;

    Notice *notice;
    void *saved[PROFILE_FILE_COUNT]; /* Each value as last read or written. NULL until opened. */
} Profile;

Profile *profile_create(Notice *notice);
void profile_destroy(Profile *profile);

/* Reads the files, and from now on touches the user's folders. Unattended runs never call it. */
void profile_open(Profile *profile);
static inline bool profile_is_open(const Profile *profile) { return profile->saved[PROFILE_SETTINGS] != NULL; }

void profile_save(Profile *profile, ProfileFile file);

/* Reads it again before a change, since another window may have written to it. Any damage was reported at launch. */
void profile_refresh(Profile *profile, ProfileFile file);

/* Saves the change. */
void profile_step_setting(Profile *profile, SettingId id, int way);

/* For the player at that place on the couch; 0 is the first, whose are the Profile's own. */
Settings *profile_settings_at(Profile *profile, int place);
const char *profile_name_at(const Profile *profile, int place);
void profile_save_settings_at(Profile *profile, int place);
void profile_rename_at(Profile *profile, int place, const char *name);

static inline Difficulty profile_difficulty(const Profile *profile) {
    return (Difficulty)profile->settings.values[SETTING_DIFFICULTY];
}
