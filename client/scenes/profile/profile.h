/* Keeps the App's settings and progress: on disk once opened, and otherwise only in memory. */
#pragma once

#include "scenes/app.h"

/* Reads the files, and from now on lets the App touch the XDG folders. Tests and unattended runs never call it. */
void profile_open(App *app);

/* For any Store. They do nothing until the profile is open, and show the player any failure. */
void profile_load(App *app, const Store *store, void *value);
void profile_save(App *app, const Store *store, const void *value);

/* Reads it again before a change, since another window may have written to it. Any damage was reported at launch. */
void profile_refresh(App *app, const Store *store, void *value);

/* Opens the scene that asks for the player's name. */
void profile_ask_for_name(App *app);

/* Puts `app->settings` into effect. */
void profile_apply_settings(App *app);

/* Steps one setting, puts it into effect and saves it. */
void profile_step_setting(App *app, SettingId id, int way);
