/* The player's settings and progress. What is accepted must be accepted again once it has been saved. */
#include "fuzz/fuzz.h"

#include "scenes/clears.h"
#include "scenes/settings.h"

#include <stdlib.h>
#include <string.h>

static bool read_text(const Store *store, void *value, Bytes text, Error *error) {
    JsonFile file;
    store->read(json_parse(&file, store->name, text, store->version, error), value);
    return json_close(&file);
}

static void read_and_save(const Store *store, void *value, const uint8_t *data, size_t size) {
    Bytes text = {memcpy(allocate(size + 1, 1), data, size), size};
    Error error;
    if (read_text(store, value, text, &error)) {
        json_t *root = json_pack("{s:i}", "version", store->version);
        store->write(root, value);
        char *saved = json_dumps(root, 0);
        require(read_text(store, value, (Bytes){(uint8_t *)saved, strlen(saved)}, &error), error.text);
        free(saved);
        json_decref(root);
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

static void sow_settings(void) { seed_add_files("tests/client/scenes/samples/settings-*.json"); }
static void sow_progress(void) { seed_add_files("tests/client/scenes/samples/progress-*.json"); }

const Target SETTINGS_TARGET = {"settings", sow_settings, run_settings, mutate_text};
const Target PROGRESS_TARGET = {"progress", sow_progress, run_progress, mutate_text};
