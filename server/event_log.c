#include "server/event_log.h"

#include "core/text.h"
#include "platform/log.h"
#include "protocol/gauntlet_score.h"

#include <inttypes.h>
#include <jansson.h>

/* Takes over `more`. */
static json_t *describe(const Room *room, const Member *member, json_t *more) {
    json_t *fields = json_pack("{sssbssss}", "room", room->code.text, "open", room->open, "name", member->name,
                               "identity", member->identity.text);
    json_object_update_new(fields, more);
    return fields;
}

void event_log_join(const Room *room, int seat, bool regains_seat) {
    const Member *member = &room->members[seat];
    AddressText address = origin_format(member->origin);
    json_t *more = json_pack("{sssbsbsb}", "address", address.text, "bot", member->is_bot, "spectator",
                             seat >= PLAYERS_MAX, "rejoined", regains_seat);
    log_event("join", describe(room, member, more), "%s %s room %s as %s from %s", member->name,
              regains_seat ? "rejoined" : "joined", room->code.text, member->identity.text, address.text);
}

void event_log_leave(const Room *room, int seat) {
    const Member *member = &room->members[seat];
    const int64_t *deeds = member->activity.deeds;
    log_event("leave", describe(room, member, json_object()),
              "%s left room %s: strafed=%" PRId64 " jumps=%" PRId64 " dashes=%" PRId64 " guards=%" PRId64
              " slashes=%" PRId64 " parries=%" PRId64,
              member->name, room->code.text, member->activity.strafed, deeds[DEED_JUMP], deeds[DEED_DASH],
              deeds[DEED_RAISE_PARRY], deeds[DEED_SWING], deeds[DEED_PARRY] + deeds[DEED_DEFLECT]);
}

void event_log_rename(const Room *room, int seat, const char *old_name) {
    const Member *member = &room->members[seat];
    log_event("rename", describe(room, member, json_pack("{ss}", "old_name", old_name)), "%s is now %s in room %s",
              old_name, member->name, room->code.text);
}

void event_log_chat(const Room *room, int seat, const char *text) {
    const Member *member = &room->members[seat];
    log_event("chat", describe(room, member, json_pack("{ss}", "text", text)), "chat in room %s from %s, %s: %s",
              room->code.text, member->identity.text, member->name, text);
}

void event_log_run(const Room *room, const RunRecord *record) {
    const RunRecorder *recorder = &room->recorder;
    json_t *players = json_array();
    Line names = {0};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const RunPlayer *player = &recorder->players[seat];
        if (!player->name[0]) { continue; }
        json_array_append_new(players, json_pack("{sssssb}", "name", player->name, "identity", player->identity.text,
                                                 "bot", player->is_bot));
        names = line_of("%s%s%s", names.text, names.text[0] ? ", " : "", player->name);
    }
    const char *level = record->level.text, *difficulty = DIFFICULTY_NAMES[record->difficulty];
    bool is_lost = room->gauntlet.news.outcome == GAUNTLET_LOST;
    const char *result = record->won ? "won" : is_lost ? "lost" : "given_up";
    json_t *fields = json_pack("{sssbsssssssisbso}", "room", room->code.text, "open", record->is_public, "level_id",
                               level, "difficulty", difficulty, "result", result, "attempts", record->attempts,
                               "counts", record->counts, "players", players);
    if (record->won) { json_object_set_new(fields, "millis", json_integer(record->millis)); }
    Line detail = line_of("attempt %d", record->attempts);
    if (room->gauntlet.news.stage != GAUNTLET_NONE) {
        GauntletScore score = gauntlet_score_unpack(record->reached);
        json_object_update_new(fields, json_pack("{sisi}", "fights", score.fights, "rank", score.rank));
        detail = gauntlet_score_text(record->reached);
    }
    log_event("run", fields, "run in room %s %s%s%s: %s, %s, %s, by %s", room->code.text, result,
              record->won ? " in " : "", record->won ? run_time_format(record->millis).text : "", level, difficulty,
              detail.text, names.text);
}

void event_log_refusal(Origin origin, Identity identity, const char *name, DisconnectReason why) {
    AddressText address = origin_format(origin);
    Error reason = disconnect_explain(why, 0);
    json_t *fields = json_pack("{ssss}", "address", address.text, "reason", reason.text);
    Line who = {0};
    if (identity.text[0]) {
        json_object_update_new(fields, json_pack("{ssss}", "name", name, "identity", identity.text));
        who = line_of(" (%s, %s)", identity.text, name);
    }
    log_event("refusal", fields, "refused %s: %s%s", address.text, reason.text, who.text);
}
