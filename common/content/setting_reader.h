/* Reads what an enemy changes in its level. Private to this folder. */
#pragma once

#include "content/action_names.h"

/* Appends to `changes`, which must be the last of the Content's. */
void read_setting_change(Loader *loader, Json json, int tick, SettingChanges *changes);
