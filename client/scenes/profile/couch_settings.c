#include "scenes/profile/couch_settings.h"

#include <stdio.h>

static void name_by_number(Settings *settings, int index) {
    snprintf(settings->name, sizeof settings->name, DEFAULT_PLAYER_NAME " %d", index + 2);
}

CouchSettings couch_settings_default(void) {
    CouchSettings couch = {0};
    for (int index = 0; index < COMPANIONS_MAX; index++) {
        couch.players[index].settings = settings_default();
        name_by_number(&couch.players[index].settings, index);
    }
    return couch;
}

static void read_couch(Json root, void *value) {
    CouchSettings *couch = value;
    *couch = couch_settings_default();
    Json list = json_list(root, "players", 0, COMPANIONS_MAX);
    for (int index = 0; index < list.count; index++) {
        CompanionSettings *player = &couch->players[index];
        Json item = json_item(list, index);
        SETTINGS_STORE.read(item, &player->settings);
        if (strcmp(player->settings.name, DEFAULT_PLAYER_NAME) == 0) { name_by_number(&player->settings, index); }
        json_copy_text(item, "device", player->device, sizeof player->device, "");
    }
}

static void write_couch(json_t *root, const void *value) {
    const CouchSettings *couch = value;
    json_t *list = json_array();
    for (const CompanionSettings *player = couch->players; player < couch->players + COMPANIONS_MAX; player++) {
        json_t *item = json_pack("{s:s}", "device", player->device);
        SETTINGS_STORE.write(item, &player->settings);
        for (SettingId id = 0; id < SETTING_COUNT; id++) {
            if (!setting_is_personal(id)) { json_object_del(item, SETTING_RULES[id].key); }
        }
        json_array_append_new(list, item);
    }
    json_object_set_new(root, "players", list);
}

static void merge_couch(void *onto, const void *before_or_null, const void *after_value) {
    CouchSettings *couch = onto, usual = couch_settings_default();
    const CouchSettings *before = before_or_null ? before_or_null : &usual, *after = after_value;
    for (int index = 0; index < COMPANIONS_MAX; index++) {
        const CompanionSettings *old = &before->players[index], *changed = &after->players[index];
        SETTINGS_STORE.merge(&couch->players[index].settings, &old->settings, &changed->settings);
        if (strcmp(old->device, changed->device) != 0) {
            memcpy(couch->players[index].device, changed->device, sizeof changed->device);
        }
    }
}

const Store COUCH_SETTINGS_STORE = {"couch",    USER_CONFIG, FILE_SHARED, 1, sizeof(CouchSettings),
                                    read_couch, write_couch, merge_couch};
