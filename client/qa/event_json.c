#include "qa/event_json.h"

#include "core/text.h"
#include "qa/frame_json.h"

#include <string.h>

json_t *event_create(const char *name, int seat) {
    Name word;
    text_copy(word.text, sizeof word.text, name);
    for (char *space; (space = strchr(word.text, ' '));) { *space = '_'; }
    json_t *event = json_pack("{ss}", "event", word.text);
    if (seat != NO_SEAT) { json_object_set_new(event, "player", json_integer(seat + 1)); }
    return event;
}

json_t *rounded_to_json(double value) { return json_real(round(value * 1000) / 1000); }

char *event_text(const json_t *event) {
    return json_dumps(event, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
}

static void add_text(json_t *event, const char *key, const char *text) {
    json_object_set_new(event, key, json_string(text));
}

static void add_number(json_t *event, const char *key, int number) {
    json_object_set_new(event, key, json_integer(number));
}

static void add_place(json_t *event, Vec at) {
    json_object_set_new(event, "x", rounded_to_json((double)at.x));
    json_object_set_new(event, "y", rounded_to_json((double)at.y));
}

static void add_players(json_t *event, int seats) {
    json_t *players = json_array();
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (seats >> seat & 1) { json_array_append_new(players, json_integer(seat + 1)); }
    }
    json_object_set_new(event, "players", players);
}

static void add_enemy(json_t *event, const Content *content, const Record *record) {
    const Action *action = record_is_action(record) ? &content->actions[record->enemy.index] : NULL;
    add_text(event, "enemy", content->enemies[action ? action->enemy : record->enemy.index].name.text);
    if (action) { add_text(event, "action", action->name.text); }
}

static void add_source(json_t *event, const Content *content, const Timeline *timeline, RecordId id) {
    const Record *record = timeline_find(timeline, id);
    if (record && record_is_of_enemy(record)) {
        add_enemy(event, content, record);
    } else if (life_is_roamer(id) && roamer_index(id) < content->level.roamer_count) {
        add_text(event, "enemy", content->enemies[content->level.roamers[roamer_index(id)].enemy].name.text);
    } else if (id >= FIRST_SPIKES_ID) {
        add_text(event, "hazard", "spikes");
    }
}

json_t *event_of_deed(const Content *content, const Timeline *timeline, const PlayerState *player, const Deed *deed) {
    json_t *event = event_create(DEED_TRAITS[deed->kind].name, player->seat);
    add_source(event, content, timeline, deed->hit ? hit_record(deed->hit) : deed->enemy);
    if (deed->kind == DEED_HURT && !deed->hit) { add_text(event, "hazard", "pit"); }
    if (deed->amount) { add_number(event, "amount", deed->amount); }
    if (deed->posture) { add_number(event, "posture", deed->posture); }
    add_number(event, "health", player->health);
    add_place(event, player->position);
    return event;
}

static void add_loadout(json_t *event, const Kits *kits, const Loadout *loadout) {
    add_text(event, "fighter", kits_fighter(kits, loadout->fighter)->label.id.text);
    json_t *boons = json_array();
    for (int boon = 0; boon < kits->boon_count; boon++) {
        if (boon_set_has(&loadout->boons, boon)) {
            json_array_append_new(boons, json_string(kits->boons[boon].label.id.text));
        }
    }
    json_object_set_new(event, "boons", boons);
}

static void add_values(json_t *event, const Content *content, const Record *record) {
    switch (RECORD_TRAITS[record->kind].values) {
    case VALUES_ENEMY:
        add_enemy(event, content, record);
        if (record_is_action(record) && record->enemy.target_seat != NO_SEAT) {
            add_number(event, "target", record->enemy.target_seat + 1);
        }
        add_place(event, vec_of(record->enemy.origin));
        break;
    case VALUES_LOADOUT: add_loadout(event, content->kits, &record->loadout); break;
    case VALUES_FEAT: add_players(event, record->feat.seats); break;
    case VALUES_CHECK: add_players(event, record->check.done); break;
    case VALUES_MARK: add_number(event, "target", record->mark.seat + 1); break;
    case VALUES_REVIVES: add_number(event, "left", record->revives.left); break;
    default: break;
    }
}

json_t *event_of_record(const Content *content, const Record *record) {
    const RecordTraits *traits = &RECORD_TRAITS[record->kind];
    Line name = line_of("%s%s", traits->is_order ? "order " : "",
                        record->kind == RECORD_FEAT ? FEAT_NAMES[record->feat.kind] : traits->name);
    json_t *event = event_create(name.text, traits->subject == SUBJECT_SEAT ? (int)record->subject : NO_SEAT);
    add_values(event, content, record);
    return event;
}

json_t *player_figures(const PlayerState *player) {
    json_t *figures = json_pack("{si si ss}", "health", player->health, "energy", player->energy, "move",
                                move_name((Move)player->move));
    add_place(figures, player->position);
    return figures;
}
