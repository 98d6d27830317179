#include "ops/moderation.h"

#include "content/board_hash.h"
#include "ops/sanction_store.h"
#include "platform/clock.h"
#include "protocol/gauntlet_score.h"
#include "server/names.h"

#include <stdlib.h>

enum { DURATION_DAYS_MAX = 10 * 366, SECONDS_PER_DAY = 24 * 60 * 60 };

static Line id_of(const MemberView *member) { return line_of("%s/%d", member->room.text, member->seat); }

static bool names_match(const char *name, const Line *tidied) {
    return strcmp(text_tidy(name).text, tidied->text) == 0;
}

static const char *text_or_null(const char *text) { return text[0] ? text : NULL; }

bool moderation_list_players(Order *order, Server *server) {
    MemberView *members;
    int count = server_list_members(server, &members);
    for (const MemberView *member = members; member < members + count; member++) {
        order_add_row(order,
                      json_pack("{sssssssssbsbsbsi}", "id", id_of(member).text, "name", member->name, "address",
                                origin_format(member->origin).text, "identity", member->identity.text, "connected",
                                member->connected, "bot", member->is_bot, "spectator", member->seat >= PLAYERS_MAX,
                                "round_trip_ms", (int)(member->round_trip / MICROS_PER_MILLI)));
    }
    free(members);
    return true;
}

/* How many here go by the argument. An id or an identity is never taken for a name, or a player could hide behind
 * another's. */
static int find_members(Order *order, Server *server) {
    Line wanted = text_tidy(order->argument.text);
    Identity identity = {0};
    bool is_identity = identity_parse(wanted.text, &identity);
    MemberView *members;
    int count = server_list_members(server, &members);
    int matches = 0;
    for (const MemberView *member = members; member < members + count; member++) {
        bool has_id =
            text_equals_ignoring_case(id_of(member).text, wanted.text) || identity_equal(member->identity, identity);
        if (!has_id && (is_identity || !names_match(member->name, &wanted))) { continue; }
        order->member = *member;
        matches = has_id ? 1 : matches + 1;
        if (has_id) { break; }
    }
    free(members);
    return matches;
}

static bool refuse_matches(Order *order, int matches) {
    return error_set(&order->error, "%d players go by '%s': give an id from 'admin players'", matches,
                     order->argument.text);
}

bool moderation_kick(Order *order, Server *server) {
    int matches = find_members(order, server);
    if (matches != 1) { return refuse_matches(order, matches); }
    server_kick(server, &order->member, clock_now());
    order_add_row(order, json_pack("{ssss}", "kicked", order->member.name, "identity", order->member.identity.text));
    return true;
}

bool moderation_look_here(Order *order, Server *server) {
    if (address_range_parse(order->argument.text, &(AddressRange){0})) { return true; }
    int matches = find_members(order, server);
    return matches <= 1 || refuse_matches(order, matches);
}

static bool load_visits(Order *order, Visits *visits) {
    records_sync_save_visits(order->admin->records_sync);
    return visits_load(order_database(order), visits, &order->error);
}

/* The latest visit of the one player who goes by the argument. Of an unknown identity it has only that. */
static bool find_player(Order *order, Visit *found) {
    const MemberView *member = &order->member;
    *found =
        (Visit){member->identity, member->origin, .last_seen = member->identity.text[0] ? clock_wall_seconds() : 0};
    memcpy(found->name, member->asked_name, sizeof found->name);
    if (found->last_seen) {
        records_sync_save_visits(order->admin->records_sync);
        return true;
    }
    Line wanted = text_tidy(order->argument.text);
    bool is_identity = identity_parse(wanted.text, &found->identity);
    Visits visits = {0};
    bool sound = load_visits(order, &visits);
    for (size_t index = 0; sound && index < visits.count; index++) {
        const Visit *visit = &visits.items[index];
        bool is_same = identity_equal(visit->identity, found->identity);
        if (is_identity ? !is_same : !names_match(visit->name, &wanted)) { continue; }
        if (!found->last_seen) {
            *found = *visit;
        } else if (!is_same) {
            sound = error_set(&order->error, "several players have gone by '%s': give an identity from 'admin seen'",
                              wanted.text);
        }
    }
    free(visits.items);
    return sound && (found->identity.text[0] ||
                     error_set(&order->error, "nobody has gone by '%s' here: 'admin seen' lists who has", wanted.text));
}

/* As "90s", "30m", "12h", "7d" or "2w". */
static bool read_duration(Order *order, int64_t *seconds) {
    static const char UNITS[] = "smhdw";
    static const int SECONDS[] = {1, 60, 60 * 60, SECONDS_PER_DAY, 7 * SECONDS_PER_DAY};
    Line text = text_tidy(order->duration.text);
    char *last = text.text + MAX(strlen(text.text), 1) - 1;
    const char *unit = *last ? strchr(UNITS, *last) : NULL;
    *last = '\0';
    int64_t count;
    if (!unit || !text_to_integer(text.text, &count) || count < 1 ||
        count > DURATION_DAYS_MAX * SECONDS_PER_DAY / SECONDS[unit - UNITS]) {
        return error_set(&order->error,
                         "--for takes a time such as 90s, 30m, 12h, 7d or 2w, of up to ten years, or ever; not '%s'",
                         order->duration.text);
    }
    *seconds = count * SECONDS[unit - UNITS];
    return true;
}

static void keep_terms(void *again, const StoredSanction *earlier) {
    StoredSanction *stored = again;
    if (earlier->sanction.kind != stored->sanction.kind ||
        strcmp(sanction_target(&earlier->sanction).text, sanction_target(&stored->sanction).text) != 0) {
        return;
    }
    stored->until = earlier->until;
    memcpy(stored->sanction.reason, earlier->sanction.reason, SANCTION_REASON_SIZE);
}

/* What the order does not give stays as in the target's present sanction. */
static bool read_terms(Order *order, StoredSanction *stored) {
    if (strlen(order->reason.text) >= SANCTION_REASON_SIZE) {
        return error_set(&order->error, "--reason takes at most %d bytes", SANCTION_REASON_SIZE - 1);
    }
    if (!sanction_store_each(order_database(order), keep_terms, stored, &order->error)) { return false; }
    if (order->reason.text[0]) { text_copy_trimmed(stored->sanction.reason, SANCTION_REASON_SIZE, order->reason.text); }
    if (!order->duration.text[0]) { return true; }
    int64_t seconds = 0;
    if (strcmp(order->duration.text, "ever") != 0 && !read_duration(order, &seconds)) { return false; }
    stored->until = seconds ? clock_wall_seconds() + seconds : 0;
    return true;
}

static bool read_target(Order *order, Sanction *sanction) {
    if (address_range_parse_origins(order->argument.text, &sanction->range)) { return true; }
    Visit player;
    if (!find_player(order, &player)) { return false; }
    sanction->identity = player.identity;
    memcpy(sanction->name, player.name, sizeof sanction->name);
    return !player.last_seen || address_range_parse_origins(origin_format(player.origin).text, &sanction->range);
}

/* Takes over `row`, and adds the rest. */
static void add_sanction_row(Order *order, json_t *row, const StoredSanction *stored) {
    const Sanction *sanction = &stored->sanction;
    json_object_update_new(row, json_pack("{ss?ssss?ss?ss?}", "address",
                                          sanction->range.bits ? address_range_format(sanction->range).text : NULL,
                                          "name", sanction->name, "identity", text_or_null(sanction->identity.text),
                                          "reason", text_or_null(sanction->reason), "until",
                                          stored->until ? date_format(stored->until, DATE_ISO).text : NULL));
    order_add_row(order, row);
}

static bool impose(Order *order, SanctionKind kind, const char *done) {
    StoredSanction stored = {.sanction.kind = kind};
    if (!read_target(order, &stored.sanction) || !read_terms(order, &stored)) { return false; }
    bool saved = sanction_store_add(order_database(order), &stored, &order->error);
    add_sanction_row(order, json_pack("{ss}", done, sanction_target(&stored.sanction).text), &stored);
    return records_sync_send_sanctions(order->admin->records_sync, &order->error) && saved;
}

bool moderation_ban(Order *order) { return impose(order, SANCTION_BAN, "banned"); }
bool moderation_mute(Order *order) { return impose(order, SANCTION_MUTE, "muted"); }

typedef struct {
    Sanction wanted; /* Its kind; and its identity or range, if the argument is one. */
    bool has_target;
    Line name;
    StoredSanction found;
    bool is_exact;
    int matches;
} SanctionSearch;

/* A player's sanction also answers to their name and their address, unless another has that very target. */
static void match_sanction(void *context, const StoredSanction *stored) {
    SanctionSearch *search = context;
    const Sanction *sanction = &stored->sanction;
    if (sanction->kind != search->wanted.kind || search->is_exact) { return; }
    AddressText target = sanction_target(&search->wanted);
    search->is_exact = search->has_target && strcmp(sanction_target(sanction).text, target.text) == 0;
    bool is_near = search->has_target ? strcmp(address_range_format(sanction->range).text, target.text) == 0
                                      : names_match(sanction->name, &search->name);
    if (!search->is_exact && !is_near) { return; }
    search->found = *stored;
    search->matches = search->is_exact ? 1 : search->matches + 1;
}

static bool lift(Order *order, SanctionKind kind, const char *state) {
    const char *text = order->argument.text;
    SanctionSearch search = {.wanted = {.kind = kind, .identity = order->member.identity}, .name = text_tidy(text)};
    bool is_here = search.wanted.identity.text[0];
    search.has_target = is_here || address_range_parse_origins(text, &search.wanted.range) ||
                        identity_parse(text, &search.wanted.identity);
    if (!sanction_store_each(order_database(order), match_sanction, &search, &order->error)) { return false; }
    if (search.matches == 0) { return error_set(&order->error, "%s is not %s", text, state); }
    if (search.matches > 1) {
        return error_set(&order->error, "%d who are %s go by '%s': give an identity from 'admin %ss'", search.matches,
                         state, text, SANCTION_KIND_NAMES[kind]);
    }
    const Sanction *sanction = &search.found.sanction;
    order_add_row(order, json_pack("{ssss}", line_of("un%s", state).text, sanction_target(sanction).text, "name",
                                   sanction->name));
    bool removed = sanction_store_remove(order_database(order), sanction, &order->error);
    return records_sync_send_sanctions(order->admin->records_sync, &order->error) && removed;
}

bool moderation_unban(Order *order) { return lift(order, SANCTION_BAN, "banned"); }
bool moderation_unmute(Order *order) { return lift(order, SANCTION_MUTE, "muted"); }

static void add_ban_row(void *order, const StoredSanction *stored) {
    if (stored->sanction.kind != SANCTION_BAN) { return; }
    add_sanction_row(order, json_pack("{ss}", "banned_at", stored->made_at), stored);
}

static void add_mute_row(void *order, const StoredSanction *stored) {
    if (stored->sanction.kind != SANCTION_MUTE) { return; }
    add_sanction_row(order, json_pack("{ss}", "muted_at", stored->made_at), stored);
}

bool moderation_list_bans(Order *order) {
    return sanction_store_each(order_database(order), add_ban_row, order, &order->error);
}

bool moderation_list_mutes(Order *order) {
    return sanction_store_each(order_database(order), add_mute_row, order, &order->error);
}

bool moderation_list_visits(Order *order) {
    Line wanted = text_tidy(order->argument.text);
    Identity identity = {0};
    AddressRange range = {0};
    bool is_name = !identity_parse(wanted.text, &identity) && !address_range_parse_origins(wanted.text, &range);
    Visits visits = {0};
    bool sound = load_visits(order, &visits);
    for (size_t index = 0; index < visits.count; index++) {
        const Visit *visit = &visits.items[index];
        if (wanted.text[0] && !identity_equal(visit->identity, identity) &&
            !address_range_includes(range, visit->origin.network) &&
            !(is_name && names_look_alike(visit->name, wanted.text))) {
            continue;
        }
        order_add_row(order, json_pack("{ssssssssss}", "identity", visit->identity.text, "name", visit->name, "address",
                                       origin_format(visit->origin).text, "first_joined",
                                       date_format(visit->first_seen, DATE_ISO).text, "last_joined",
                                       date_format(visit->last_seen, DATE_ISO).text));
    }
    free(visits.items);
    return sound;
}

static void add_time_row(void *context, const StoredTime *time) {
    Order *order = context;
    const Admin *admin = order->admin;
    const BestTime *best = &time->best;
    json_t *names = json_array(), *identities = json_array();
    for (int seat = 0; seat < best->party; seat++) {
        json_array_append_new(names, json_string(best->entry.names[seat]));
        json_array_append_new(identities, json_pack("s?", text_or_null(time->identities[seat].text)));
    }
    Path replay = path_format("%s/%s", admin->saver->replays.folder.text, time->replay.text);
    json_t *row =
        json_pack("{sIsssssisssisosssbss?sosb}", "id", (json_int_t)time->id, "level", time->level.text, "difficulty",
                  DIFFICULTY_NAMES[best->difficulty], "party", best->party, "time",
                  run_time_format(best->entry.millis).text, "millis", best->entry.millis, "names", names, "set_at",
                  time->set_at, "current", catalog_find_board(admin->records_sync->catalog, best->content) != NULL,
                  "replay", time->replay.text[0] && path_exists(replay.text) ? time->replay.text : NULL, "identities",
                  identities, "public", time->is_public);
    if (best->entry.reached > 0) {
        GauntletScore score = gauntlet_score_unpack(best->entry.reached);
        json_object_update_new(row, json_pack("{sbsisisb}", "won", score.won, "fights", score.fights, "rank",
                                              score.rank, "daily", best->day > 0));
    }
    order_add_row(order, row);
}

bool moderation_list_records(Order *order) {
    return times_each(order_database(order), add_time_row, order, &order->error);
}

bool moderation_remove_record(Order *order) {
    int64_t id = 0;
    StoredTime time = {0};
    if (text_to_integer(order->argument.text, &id) && !times_remove(order_database(order), id, &time, &order->error)) {
        return false;
    }
    if (!time.id) {
        return error_set(&order->error, "no record has the id '%s': 'admin records' lists them", order->argument.text);
    }
    add_time_row(order, &time);
    return records_sync_send_times(order->admin->records_sync, &order->error);
}

bool moderation_remove_records(Order *order) {
    Visit player;
    Database *database = order_database(order);
    bool is_known = find_player(order, &player);
    /* With an identity but no finding, several have gone by the name. */
    if (!is_known && player.identity.text[0]) { return false; }
    return (!is_known || times_remove_player(database, player.identity, add_time_row, order, &order->error)) &&
           times_remove_name(database, order->argument.text, add_time_row, order, &order->error) &&
           (is_known || json_array_size(order->rows) > 0) &&
           records_sync_send_times(order->admin->records_sync, &order->error);
}
