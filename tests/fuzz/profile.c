/* The player's saved files. What is accepted must be accepted again once it has been saved. */
#include "fuzz/fuzz.h"

#include "scenes/profile/address_book.h"
#include "scenes/profile/clears.h"
#include "scenes/profile/couch_settings.h"
#include "scenes/profile/gauntlet_save.h"
#include "scenes/profile/settings.h"

#include <stdlib.h>
#include <string.h>

static bool read_text(const Store *store, void *value, Bytes text, Error *error) {
    JsonFile file;
    store->read(json_parse(&file, store->name, text, store->version, error), value);
    return json_close(&file);
}

/* Released with free(). */
static char *text_of(const Store *store, const void *value) {
    json_t *root = json_pack("{s:i}", "version", store->version);
    store->write(root, value);
    char *text = json_dumps(root, JSON_INDENT(1));
    json_decref(root);
    return text;
}

static void seed_add_saved(const Store *store, const void *value) {
    char *text = text_of(store, value);
    seed_add_text(text);
    free(text);
}

static void read_and_save(const Store *store, void *value, const uint8_t *data, size_t size) {
    Bytes text = {memcpy(allocate(size + 1, 1), data, size), size};
    Error error;
    bool is_accepted = read_text(store, value, text, &error);
    require_of_seed(is_accepted, &error);
    if (is_accepted) {
        char *saved = text_of(store, value);
        require(read_text(store, value, (Bytes){(uint8_t *)saved, strlen(saved)}, &error), error.text);
        free(saved);
    }
    free(text.data);
}

static void run_settings(const uint8_t *data, size_t size) {
    Settings settings = settings_default();
    read_and_save(&SETTINGS_STORE, &settings, data, size);
}

static void run_progress(const uint8_t *data, size_t size) {
    static Clears clears;
    read_and_save(&CLEARS_STORE, &clears, data, size);
}

static void run_addresses(const uint8_t *data, size_t size) {
    static AddressBook book;
    read_and_save(&ADDRESS_BOOK_STORE, &book, data, size);
}

static void run_couch(const uint8_t *data, size_t size) {
    static CouchSettings couch;
    read_and_save(&COUCH_SETTINGS_STORE, &couch, data, size);
}

static void run_saved_run(const uint8_t *data, size_t size) {
    SavedGauntlet saved = {0};
    read_and_save(&GAUNTLET_SAVE_STORE, &saved, data, size);
}

static void sow_saved_run(void) {
    SavedGauntlet saved = {.exists = true,
                           .seed = 7,
                           .fights = 14,
                           .reached = 1,
                           .millis = 90000,
                           .allies = 1,
                           .handicap_count = 1,
                           .handicaps = {{"frail"}},
                           .locked_count = 1,
                           .locked = {{"spite"}},
                           .seats = {{true, 20, {"blade"}, 1, {{"echo"}}}, {true, 0, {"dancer"}}}};
    seed_add_saved(&GAUNTLET_SAVE_STORE, &saved);
}

static void sow_couch(void) { seed_add_files("tests/client/scenes/samples/couch-*.json"); }

static void sow_addresses(void) {
    static AddressBook book = {.seat = {{"127.0.0.1", DEFAULT_PORT, {"ABCDEFGHJK"}}, .process = 7}, .host_secret = {1}};
    address_book_meet(&book, &(Invite){.host = "arena.example", .port = 9000}, (PublicKey){{2}});
    seed_add_saved(&ADDRESS_BOOK_STORE, &book);
}

static void sow_settings(void) { seed_add_files("tests/client/scenes/samples/settings-*.json"); }
static void sow_progress(void) { seed_add_files("tests/client/scenes/samples/progress-*.json"); }

const FuzzTarget SETTINGS_TARGET = {"settings", sow_settings, run_settings, mutate_text, 4000, MILLION};
const FuzzTarget PROGRESS_TARGET = {"progress", sow_progress, run_progress, mutate_text, 2000, MILLION};
const FuzzTarget ADDRESSES_TARGET = {"addresses", sow_addresses, run_addresses, mutate_text, 4000, MILLION};
const FuzzTarget COUCH_TARGET = {"couch", sow_couch, run_couch, mutate_text, 4000, MILLION};
const FuzzTarget SAVED_RUN_TARGET = {"saved-run", sow_saved_run, run_saved_run, mutate_text, 1500, MILLION};
