/* What the second, third and fourth player at this screen have chosen for themselves. */
#pragma once

#include "scenes/profile/settings.h"
#include "sync/couch_frame.h"

typedef struct {
    Settings settings; /* Only the name, the bindings and the personal values count. */
    char device[96];   /* The one that they last joined with. */
} CompanionSettings;

typedef struct {
    CompanionSettings players[COMPANIONS_MAX];
} CouchSettings;

extern const Store COUCH_SETTINGS_STORE;

CouchSettings couch_settings_default(void);

/* Whether each player has their own. The rest are the first player's, and hold for all. */
static inline bool setting_is_personal(SettingId id) {
    return id == SETTING_TOGGLE_GUARD || id == SETTING_RUMBLE || id == SETTING_COLOUR;
}
