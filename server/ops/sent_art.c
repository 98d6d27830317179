#include "ops/sent_art.h"

#include "ops/check_art.h"

#include <string.h>

static void find_faults(Catalog *catalog, CheckReport *report) {
    ContentFolders joiners = {.built_in = catalog->folders.built_in, .visiting = &catalog->folders.packs->set};
    ArtCheck *check = art_check_create(joiners, report);
    check_music(check, "title");
    check_music(check, "tutorial");
    for (int at = 0; at < catalog->level_count; at++) { check_level_art(check, catalog->levels[at]); }
    art_check_destroy(check);
}

static bool remove_file_named_by(const PackSet *packs, const Error *fault) {
    for (int index = 0; index < packs->count; index++) {
        Pack *pack = packs->packs[index];
        for (int at = 0; at < pack->count; at++) {
            if (!strstr(fault->text, path_format("%s/%s:", pack->label, pack->entries[at].name.text).text)) {
                continue;
            }
            pack_remove(pack, at);
            return true;
        }
    }
    return false;
}

bool sent_art_skip_broken(Catalog *catalog, Error *error) {
    SkippedFiles *skipped = &catalog->skipped;
    CheckReport report = {.allows_stand_ins = true, .faults = skipped};
    /* A reader stops at its first fault, and another file may have needed the one that has gone. */
    for (bool has_more = catalog->offer.names.count > 0; has_more;) {
        int known = skipped->count;
        find_faults(catalog, &report);
        has_more = false;
        for (int at = known; at < skipped->count; at++) {
            has_more |= remove_file_named_by(&catalog->folders.packs->set, &skipped->items[at].cause);
        }
    }
    names_free(&report.said);
    return !report.failed || catalog_offer_art(catalog, (Pack *[OVERLAYS_MAX]){0}, error);
}
