/* What the player has chosen about picture, sound and controls. */
#pragma once

#include "content/kits.h"
#include "input/bindings.h"
#include "protocol/join.h"
#include "scenes/profile/store.h"

typedef enum {
    SETTING_MASTER_VOLUME,
    SETTING_MUSIC_VOLUME,
    SETTING_EFFECTS_VOLUME,
    SETTING_FULL_SCREEN,
    SETTING_QUALITY,
    SETTING_UI_SCALE,
    SETTING_HIGH_CONTRAST,
    SETTING_SHAKE,
    SETTING_FLASHES,
    SETTING_TOGGLE_GUARD,
    SETTING_SOLO_SPEED,
    SETTING_RUMBLE,
    SETTING_DIFFICULTY,
    SETTING_ALLIES,
    SETTING_COLOUR,
    SETTING_COUNT
} SettingId;

enum { PICTURE_AUTOMATIC, PICTURE_LOW, PICTURE_FULL };

/* Each setting is a whole number: a percentage, or the index of one of its words. */
typedef struct {
    const char *key;
    int min, max, step, usual;
    const char *const *words; /* NULL for a percentage. */
} SettingRule;

extern const SettingRule SETTING_RULES[SETTING_COUNT];

typedef struct {
    char name[PLAYER_NAME_SIZE];
    int values[SETTING_COUNT];
    Bindings bindings;
    Name fighter, ally_fighters[PLAYERS_MAX - 1]; /* Ids; empty until chosen. */
} Settings;

extern const Store SETTINGS_STORE;

Settings settings_default(void);

static inline float settings_share(const Settings *settings, SettingId id) { return (float)settings->values[id] / 100; }

/* Into `kits`. Without a choice that it has, a player gets the first, and the bots those that follow the player's. */
int settings_fighter(const Settings *settings, const Kits *kits);
int settings_ally_fighter(const Settings *settings, const Kits *kits, int ally);

/* Words go round; a percentage stops at its ends. */
void settings_step(Settings *settings, SettingId id, int way);

/* As "80%" or "on". */
Name settings_text(const Settings *settings, SettingId id);
