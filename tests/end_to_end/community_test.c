/* A running riposte-server as its host moderates it, follows its log, reloads it and upgrades it. */
#include "core/text.h"
#include "support/venue.h"

#include <jansson.h>
#include <signal.h>
#include <stdlib.h>

#define HOSTILE "\"},{\\ %s <b>"

/* Each line must be JSON. */
static json_t *rows_of(const char *text) {
    json_t *rows = json_array();
    for (size_t length; text[length = strcspn(text, "\n")]; text += length + 1) {
        assert_int_equal(json_array_append_new(rows, json_loadb(text, length, 0, NULL)), 0);
    }
    return rows;
}

/* Of the first line that holds `part`. */
static Line field_of(const char *text, const char *part, const char *key) {
    json_decref(rows_of(text));
    const char *line = strstr(text, part);
    assert_non_null(line);
    while (line > text && line[-1] != '\n') { line--; }
    json_t *row = json_loads(line, JSON_DISABLE_EOF_CHECK, NULL), *value = json_object_get(row, key);
    assert_non_null(value);
    Line field =
        json_is_string(value) ? line_of("%s", json_string_value(value)) : line_of("%lld", json_integer_value(value));
    json_decref(row);
    return field;
}

static Line event_field(Venue *venue, const char *event, const char *key) {
    Line part = line_of("\"event\":\"%s\"", event);
    VENUE_UNTIL(venue, strstr(process_stderr(&venue->server), part.text))
    return field_of(process_stderr(&venue->server), part.text, key);
}

static void leave(Venue *venue) {
    venue->guest_count--;
    client_destroy(venue->guests[venue->guest_count]);
    bot_destroy(venue->bots[venue->guest_count]);
}

static Client *enter(Venue *venue, uint8_t copy, JoinRequest join) {
    join.level = (Name){"drill"};
    return venue_enter(venue, (ClientConfig){.join = join, .player_secret = {copy}}, SKILL_IDLE);
}

static bool gets_in(Venue *venue, uint8_t copy, JoinRequest join) {
    bool is_in = !is_closed(enter(venue, copy, join));
    leave(venue);
    return is_in;
}

TEST(the_log_tells_of_joins_runs_and_chat_and_a_record_can_be_removed) {
    Venue *venue = venue_open(WORDS("--log-format", "json", "--log-chat"), NULL);
    Client *ada = venue_join(venue, HOSTILE, SKILL_EXPERT, "");
    client_say(ada, HOSTILE "!");
    VENUE_UNTIL(venue, has_heard(ada, "Best time saved"))
    assert_true(client_talk(ada)->about.logs_chat && has_heard(ada, "logs the chat"));
    Line identity = event_field(venue, "join", "identity");
    assert_string_equal(event_field(venue, "join", "name").text, HOSTILE);
    assert_string_equal(event_field(venue, "join", "address").text, "127.0.0.1");
    assert_string_equal(event_field(venue, "chat", "text").text, HOSTILE "!");
    assert_string_equal(event_field(venue, "chat", "identity").text, identity.text);
    assert_string_equal(event_field(venue, "run", "result").text, "won");
    Line millis = event_field(venue, "run", "millis");
    assert_string_equal(field_of(venue_admin(venue, 0, WORDS("records")), identity.text, "millis").text, millis.text);

    Line id = field_of(venue_admin(venue, 0, WORDS("records")), identity.text, "id");
    venue_admin(venue, 0, WORDS("remove-record", id.text));
    assert_contains(venue_admin(venue, EXIT_JOB_FAILED, WORDS("remove-record", id.text)), "no record has");
    client_ask_for_board(ada, (BoardChoice){{"drill"}, DIFFICULTY_NORMAL, 1});
    VENUE_UNTIL(venue, client_talk(ada)->board_count > 0)
    assert_int_equal(client_talk(ada)->board.count, 0);
    client_start_run(ada);
    VENUE_UNTIL(venue, venue_admin(venue, 0, WORDS("records"))[0])
    assert_contains(venue_admin(venue, 0, WORDS("remove-records", HOSTILE)), identity.text);
    assert_string_equal(venue_admin(venue, 0, WORDS("records")), "");
    venue_close(venue);
}

TEST(bans_and_mutes_reach_one_who_has_left_outlast_a_restart_and_run_out) {
    static const JoinRequest PEST = {.name = "Pest"}, ANGEL = {.name = "Angel"};
    Venue *venue = venue_open(NULL, NULL);
    assert_true(gets_in(venue, 1, PEST));
    VENUE_UNTIL(venue, !venue_admin(venue, 0, WORDS("players"))[0])
    assert_contains(venue_admin(venue, EXIT_JOB_FAILED, WORDS("ban", "Pest", "--for", "7")), "--for takes");
    assert_contains(venue_admin(venue, EXIT_JOB_FAILED, WORDS("ban", "Pest", "--for", "")), "--for takes");
    assert_contains(venue_admin(venue, EXIT_JOB_FAILED, WORDS("ban", "Pets")), "nobody has gone by");
    Line identity =
        field_of(venue_admin(venue, 0, WORDS("ban", "Pest", "--for", "7d", "--reason", HOSTILE)), "Pest", "banned");
    assert_contains(venue_admin(venue, 0, WORDS("ban", "Pest", "--for", "ever")), "\"until\":null");
    venue_admin(venue, 0, WORDS("ban", "Pest", "--for", "7d"));
    venue_admin(venue, 0, WORDS("ban", "Pest")); /* It keeps its length and its reason. */
    process_stop(&venue->server, SIGKILL);
    venue_reopen(venue, NULL, NULL);
    assert_string_equal(field_of(venue_admin(venue, 0, WORDS("bans")), identity.text, "reason").text, HOSTILE);
    assert_contains(client_status(enter(venue, 1, ANGEL))->why.text, "for 7 more days: " HOSTILE);
    assert_false(gets_in(venue, 2, PEST));
    assert_true(gets_in(venue, 3, ANGEL));

    venue_admin(venue, 0, WORDS("mute", identity.text));
    venue_admin(venue, 0, WORDS("unban", "Pest"));
    Client *pest = enter(venue, 1, ANGEL);
    client_say(pest, "spam");
    VENUE_UNTIL(venue, has_heard(pest, "You are muted"))
    assert_contains(venue_admin(venue, 0, WORDS("seen", identity.text)), "\"Angel\"");
    assert_contains(venue_admin(venue, 0, WORDS("seen", "an gel")), identity.text);
    venue_admin(venue, 0, WORDS("unmute", "Angel"));
    client_say(pest, "not for the log");
    VENUE_UNTIL(venue, has_heard(pest, "not for the log"))

    venue_admin(venue, 0, WORDS("ban", "127.9.9.9/8"));
    VENUE_UNTIL(venue, is_closed(pest))
    assert_false(gets_in(venue, 3, ANGEL));
    venue_admin(venue, 0, WORDS("ban", "127.0.0.0/8", "--for", "1s"));
    VENUE_UNTIL(venue, !venue_admin(venue, 0, WORDS("bans"))[0] && gets_in(venue, 3, ANGEL))
    assert_null(strstr(process_stderr(&venue->server), "not for the log"));
    venue_close(venue);
}

TEST(bots_with_one_phrase_are_the_same_players_again) {
    Venue *venue = venue_open(WORDS("--log-format", "json"), NULL);
    Line address = line_of("127.0.0.1:%u", venue->port);
    const char *const *words = WORDS("riposte-bot", "join", address.text, "--bots", "1", "--identity", "tin can");
    Process bot = process_start(words, NULL);
    venue_admin(venue, 0, WORDS("ban", event_field(venue, "join", "identity").text, "--reason", "Too good"));
    process_expect(&bot, EXIT_JOB_FAILED);
    process_free(&bot);
    assert_int_equal(process_run(&bot, words), EXIT_JOB_FAILED);
    assert_string_equal(event_field(venue, "refusal", "identity").text, event_field(venue, "join", "identity").text);
    process_free(&bot);
    venue_close(venue);
}

static void rewrite(const Path *folder, const char *name, const char *old, const char *new) {
    Bytes file = bytes_of_file(path_format("%s/%s", folder->text, name).text);
    const char *text = (const char *)file.data, *at = strstr(text, old);
    assert_non_null(at);
    scratch_file(folder, name, path_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old)).text);
    free(file.data);
}

TEST(a_reload_takes_all_or_nothing_and_playing_again_takes_the_new_level) {
    static const char ENEMY[] = "assets/enemies/drill.json";
    Path config = scratch_folder();
    Path motd = scratch_file(&config, "motd", "");
    Venue *venue = venue_open(WORDS("--motd-file", motd.text), NULL);
    Client *ada = venue_join(venue, "Ada", SKILL_EXPERT, "");
    VENUE_UNTIL(venue, has_heard(ada, "Best time saved"))

    scratch_file(&config, "motd", "\xEF\xBB\xBFTwo\r\nlines\r\n");
    rewrite(&venue->content, ENEMY, "\"Drill\"", "\"Awl");
    assert_contains(venue_admin(venue, EXIT_JOB_FAILED, WORDS("reload")), "drill.json");
    assert_false(has_heard(venue_join(venue, "Bo", SKILL_IDLE, ""), "Two"));
    assert_false(is_closed(venue->guests[1]));

    rewrite(&venue->content, ENEMY, "\"Awl", "\"Awl\"");
    assert_true(file_copy(path_format("%s/levels/drill.tmx", venue->content.text).text,
                          path_format("%s/levels/awl.tmx", venue->content.text).text, 1 << 20, FILE_SHARED,
                          &(Error){0}));
    kill(venue->server.pid, SIGHUP);
    process_await(&venue->server, "added: 1; changed: 1; removed: 0");
    VENUE_UNTIL(venue, has_heard(ada, "Two lines"))
    assert_string_equal(client_status(ada)->content->enemies[0].title, "Drill");
    client_start_run(ada);
    VENUE_UNTIL(venue, strstr(venue_admin(venue, 0, WORDS("records")), "\"current\":true"))
    assert_string_equal(client_status(ada)->content->enemies[0].title, "Awl");
    assert_string_equal(client_status(venue->guests[1])->content->enemies[0].title, "Drill");
    assert_contains(venue_admin(venue, 0, WORDS("reload", "--motd", HOSTILE)), "\"added\":0,\"changed\":0");
    VENUE_UNTIL(venue, has_heard(ada, HOSTILE))
    venue_close(venue);
}

TEST(a_reload_takes_a_new_password_and_never_an_empty_one) {
    Path config = scratch_folder();
    Venue *venue = venue_open(WORDS("--password-file", scratch_file(&config, "password", "old").text), NULL);
    scratch_file(&config, "password", "\n");
    assert_contains(venue_admin(venue, EXIT_JOB_FAILED, WORDS("reload")), "password is empty");
    assert_true(gets_in(venue, 1, (JoinRequest){.password = "old"}));
    scratch_file(&config, "password", "new\r\n");
    venue_admin(venue, 0, WORDS("reload"));
    assert_false(gets_in(venue, 1, (JoinRequest){.password = "old"}));
    assert_true(gets_in(venue, 1, (JoinRequest){.password = "new"}));
    venue_close(venue);
}

static Pack *example_with(const char *name, size_t kept) {
    Pack *pack = pack_read(TESTS_DIR "/common/content/samples/version-1.rpack", PACK_WHOLE, NULL);
    ((Bytes *)pack_find(pack, name))->size = kept;
    return pack;
}

/* Takes over the pack. */
static void put_pack(const Venue *venue, Pack *pack) {
    Bytes archive = pack_archive(pack, PACK_WHOLE);
    Path path = path_format("%s/belfry.rpack", venue->content.text);
    assert_true(file_write(path.text, archive.data, archive.size, FILE_SHARED, NULL));
    free(archive.data);
    pack_destroy(pack);
}

/* With these effects, no joiner could load any level. */
TEST(broken_art_in_a_pack_stops_a_reload_and_is_not_sent_after_a_start) {
    static const char EFFECTS[] = "assets/effects.json";
    Venue *venue = venue_open(NULL, NULL);
    put_pack(venue, example_with(EFFECTS, 50));
    assert_contains(venue_admin(venue, EXIT_JOB_FAILED, WORDS("reload")), "belfry.rpack/assets/effects.json:");
    process_stop(&venue->server, SIGKILL);
    venue_reopen(venue, NULL, NULL);
    assert_contains(process_stderr(&venue->server), "belfry.rpack/assets/effects.json:");

    Client *ada = enter(venue, 1, (JoinRequest){0});
    const PackList *list = &client_status(ada)->packs;
    assert_int_equal(list->names.count, 1);
    Pack *meant = example_with(EFFECTS, 0);
    for (int index = 0; index < meant->count; index++) {
        if (strcmp(meant->entries[index].name.text, EFFECTS) == 0) { pack_remove(meant, index); }
    }
    PackHash hash = pack_art_hash(meant);
    assert_memory_equal(&list->names.hashes[0], &hash, sizeof hash);
    pack_destroy(meant);
    venue_close(venue);
}

#define SAMPLES TESTS_DIR "/server/ops/samples/0.3.0"

/* Every row that 0.3.0 listed, in order, with all that it held. */
static void assert_still_lists(Venue *venue, const char *command, const Path *records) {
    Bytes file = bytes_of_file(path_format(SAMPLES "/%s.jsonl", command).text);
    json_t *before = rows_of((const char *)file.data), *row, *value;
    size_t index;
    const char *key;
    json_array_foreach(before, index, row) {
        json_object_del(row, "current"); /* The rules have changed since. */
        const char *replay = json_string_value(json_object_get(row, "replay"));
        if (replay) { scratch_file(records, path_format("replays/%s", replay).text, ""); }
    }
    json_t *after = rows_of(venue_admin(venue, 0, WORDS(command)));
    assert_true(json_array_size(before) > 0 && json_array_size(after) == json_array_size(before));
    json_array_foreach(before, index, row) {
        json_object_foreach(row, key, value) {
            assert_true(json_equal(value, json_object_get(json_array_get(after, index), key)));
        }
        assert_false(json_is_true(json_object_get(json_array_get(after, index), "public")));
    }
    json_decref(before);
    json_decref(after);
    free(file.data);
}

TEST(the_upgrade_keeps_every_time_and_ban_that_release_0_3_0_wrote) {
    Path records = scratch_folder();
    assert_true(file_copy(SAMPLES "/records.sqlite3", path_format("%s/records.sqlite3", records.text).text, 1 << 20,
                          FILE_SHARED, &(Error){0}));
    Venue *venue = venue_open(WORDS("--records-dir", records.text), NULL);
    process_stop(&venue->server, SIGKILL);
    venue_reopen(venue, WORDS("--records-dir", records.text), NULL);
    assert_still_lists(venue, "records", &records);
    assert_still_lists(venue, "bans", &records);
    assert_false(gets_in(venue, 1, (JoinRequest){0}));
    venue_admin(venue, 0, WORDS("unban", "127.0.0.1"));
    assert_true(gets_in(venue, 1, (JoinRequest){0}));
    venue_close(venue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_log_tells_of_joins_runs_and_chat_and_a_record_can_be_removed),
        cmocka_unit_test(bans_and_mutes_reach_one_who_has_left_outlast_a_restart_and_run_out),
        cmocka_unit_test(bots_with_one_phrase_are_the_same_players_again),
        cmocka_unit_test(a_reload_takes_all_or_nothing_and_playing_again_takes_the_new_level),
        cmocka_unit_test(a_reload_takes_a_new_password_and_never_an_empty_one),
        cmocka_unit_test(the_upgrade_keeps_every_time_and_ban_that_release_0_3_0_wrote),
        cmocka_unit_test(broken_art_in_a_pack_stops_a_reload_and_is_not_sent_after_a_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
