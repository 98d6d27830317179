#include "scenes/profile/settings.h"

#include "core/text.h"
#include "platform/browser.h"
#include "view/paint/scarf_colours.h"

#include <stdio.h>

static const char *const SWITCH[] = {"off", "on"};
static const char *const PICTURES[] = {"automatic", "low", "full"};
static const char *const GUARDS[] = {"hold", "toggle"};
static const char *const ALLIES[PLAYERS_MAX] = {"none", "one", "two", "three"};
static const char *const DEVICES[] = {[DEVICE_KEYS] = "keys", [DEVICE_PAD] = "pad"};

const SettingRule SETTING_RULES[SETTING_COUNT] = {
    [SETTING_MASTER_VOLUME] = {"master_volume", 0, 100, 10, 90, NULL},
    [SETTING_MUSIC_VOLUME] = {"music_volume", 0, 100, 10, 90, NULL},
    [SETTING_EFFECTS_VOLUME] = {"effects_volume", 0, 100, 10, 100, NULL},
    [SETTING_FULL_SCREEN] = {"full_screen", 0, 1, 1, false, SWITCH},
    [SETTING_QUALITY] = {"quality", 0, PICTURE_FULL, 1, PICTURE_AUTOMATIC, PICTURES},
    [SETTING_UI_SCALE] = {"ui_scale", 70, 150, 10, 100, NULL},
    [SETTING_HIGH_CONTRAST] = {"high_contrast", 0, 1, 1, false, SWITCH},
    [SETTING_SHAKE] = {"shake", 0, 100, 25, 100, NULL},
    [SETTING_FLASHES] = {"flashes", 0, 1, 1, true, SWITCH},
    [SETTING_TOGGLE_GUARD] = {"guard", 0, 1, 1, false, GUARDS},
    [SETTING_SOLO_SPEED] = {"solo_speed", 50, 100, 10, 100, NULL},
    [SETTING_RUMBLE] = {"rumble", 0, 100, 25, 100, NULL},
    [SETTING_DIFFICULTY] = {"difficulty", 0, DIFFICULTY_COUNT - 1, 1, DIFFICULTY_NORMAL, DIFFICULTY_NAMES},
    [SETTING_ALLIES] = {"allies", 0, PLAYERS_MAX - 1, 1, 0, ALLIES},
    [SETTING_COLOUR] = {"colour", 0, SCARF_COLOUR_COUNT - 1, 1, 0, SCARF_COLOUR_NAMES},
};

Settings settings_default(void) {
    Settings settings = {.name = DEFAULT_PLAYER_NAME, .bindings = bindings_default()};
    for (int id = 0; id < SETTING_COUNT; id++) { settings.values[id] = SETTING_RULES[id].usual; }
    if (browser_in_use() && browser_in_use()->is_phone) {
        settings.values[SETTING_FULL_SCREEN] = browser_in_use()->has_full_screen;
        settings.values[SETTING_UI_SCALE] = 130;
    }
    return settings;
}

int settings_fighter(const Settings *settings, const Kits *kits) {
    return MAX(kits_find_fighter(kits, settings->fighter.text), 0);
}

int settings_ally_fighter(const Settings *settings, const Kits *kits, int ally) {
    int chosen = kits_find_fighter(kits, settings->ally_fighters[ally].text);
    return chosen >= 0 ? chosen : (settings_fighter(settings, kits) + 1 + ally) % kits->fighter_count;
}

void settings_step(Settings *settings, SettingId id, int way) {
    const SettingRule *rule = &SETTING_RULES[id];
    int value = settings->values[id] + way * rule->step;
    settings->values[id] = rule->words ? (value + rule->max + 1) % (rule->max + 1) : CLAMP(value, rule->min, rule->max);
}

Name settings_text(const Settings *settings, SettingId id) {
    Name text;
    if (SETTING_RULES[id].words) {
        snprintf(text.text, sizeof text.text, "%s", SETTING_RULES[id].words[settings->values[id]]);
    } else {
        snprintf(text.text, sizeof text.text, "%d%%", settings->values[id]);
    }
    return text;
}

/* A control that the file does not name keeps its usual buttons. */
static void read_buttons(Json object, Device device, Bindings *bindings) {
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        if (!json_has(object, CONTROL_NAMES[control])) { continue; }
        Json buttons = json_list(object, CONTROL_NAMES[control], 0, BINDING_SLOTS);
        bindings_clear(bindings, control, device);
        for (int slot = 0; slot < buttons.count; slot++) {
            Json button = json_item(buttons, slot);
            int code = button_from_id(device, json_text(button, NULL));
            if (button_can_be_bound(device, code)) {
                bindings_add(bindings, (Binding){control, device, code});
            } else {
                json_fail(button, "is no button that can be bound");
            }
        }
    }
}

static void read_settings(Json root, void *value) {
    Settings *settings = value;
    char name[sizeof settings->name];
    json_copy_text(root, "name", name, sizeof name, "");
    text_copy_trimmed(settings->name, sizeof settings->name, text_is_blank(name) ? DEFAULT_PLAYER_NAME : name);
    for (int id = 0; id < SETTING_COUNT; id++) {
        const SettingRule *rule = &SETTING_RULES[id];
        settings->values[id] = rule->words
                                   ? json_choice_or(root, rule->key, rule->words, (size_t)rule->max + 1, rule->usual)
                                   : json_int_or(root, rule->key, rule->min, rule->max, rule->usual);
    }
    json_copy_text(root, "fighter", settings->fighter.text, sizeof(Name), "");
    Json allies = json_list(root, "ally_fighters", 0, PLAYERS_MAX - 1);
    memset(settings->ally_fighters, 0, sizeof settings->ally_fighters);
    for (int ally = 0; ally < allies.count; ally++) {
        json_copy_text(json_item(allies, ally), NULL, settings->ally_fighters[ally].text, sizeof(Name), "");
    }
    settings->bindings = bindings_default();
    for (Device device = 0; device < COUNT_OF(DEVICES); device++) {
        read_buttons(json_at(root, DEVICES[device]), device, &settings->bindings);
    }
}

static json_t *write_buttons(const Bindings *bindings, Device device) {
    json_t *object = json_object();
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        json_t *buttons = json_array();
        const Binding *binding;
        for (int slot = 0; (binding = bindings_slot(bindings, control, device, slot)); slot++) {
            json_array_append_new(buttons, json_string(button_id(device, binding->code)));
        }
        json_object_set_new(object, CONTROL_NAMES[control], buttons);
    }
    return object;
}

static void write_settings(json_t *root, const void *value) {
    const Settings *settings = value;
    json_object_set_new(root, "name", json_string(settings->name));
    for (int id = 0; id < SETTING_COUNT; id++) {
        const SettingRule *rule = &SETTING_RULES[id];
        int number = settings->values[id];
        json_object_set_new(root, rule->key, rule->words ? json_string(rule->words[number]) : json_integer(number));
    }
    if (settings->fighter.text[0]) { json_object_set_new(root, "fighter", json_string(settings->fighter.text)); }
    const Name *allies = settings->ally_fighters;
    if (allies[0].text[0] || allies[1].text[0] || allies[2].text[0]) {
        json_object_set_new(root, "ally_fighters", json_pack("[sss]", allies[0].text, allies[1].text, allies[2].text));
    }
    for (Device device = 0; device < COUNT_OF(DEVICES); device++) {
        json_object_set_new(root, DEVICES[device], write_buttons(&settings->bindings, device));
    }
}

static void merge_settings(void *onto, const void *before_or_null, const void *after_value) {
    Settings *settings = onto, usual = settings_default();
    const Settings *before = before_or_null ? before_or_null : &usual, *after = after_value;
    if (strcmp(before->name, after->name) != 0) { memcpy(settings->name, after->name, sizeof after->name); }
    for (int id = 0; id < SETTING_COUNT; id++) {
        if (before->values[id] != after->values[id]) { settings->values[id] = after->values[id]; }
    }
    if (strcmp(before->fighter.text, after->fighter.text) != 0) { settings->fighter = after->fighter; }
    for (int ally = 0; ally < PLAYERS_MAX - 1; ally++) {
        if (strcmp(before->ally_fighters[ally].text, after->ally_fighters[ally].text) != 0) {
            settings->ally_fighters[ally] = after->ally_fighters[ally];
        }
    }
    for (Device device = 0; device < COUNT_OF(DEVICES); device++) {
        bindings_merge(&settings->bindings, &before->bindings, &after->bindings, device);
    }
}

const Store SETTINGS_STORE = {"settings",       USER_CONFIG,   FILE_SHARED,    1,
                              sizeof(Settings), read_settings, write_settings, merge_settings};
