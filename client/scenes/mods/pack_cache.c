#include "scenes/mods/pack_cache.h"

#include "platform/clock.h"
#include "platform/log.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { HEX_SIZE = 2 * sizeof(PackHash), RENEWED_AFTER_SECONDS = 24 * 60 * 60 };

static Path path_in_cache(const char *folder, PackHash hash) {
    char hex[HEX_SIZE + 1];
    return path_format("%s/%s%s", folder, sodium_bin2hex(hex, sizeof hex, hash.bytes, sizeof hash.bytes), PACK_ENDING);
}

Pack *pack_parse_sent(Bytes archive, PackHash hash, Error *error) {
    Pack *pack = pack_parse(archive, "the server's pack", PACK_ART, error);
    if (!pack) { return NULL; }
    PackHash found = pack_art_hash(pack);
    if (memcmp(&found, &hash, sizeof hash) == 0) { return pack; }
    error_set(error, "%s: is not the one that it named", pack->label);
    pack_destroy(pack);
    return NULL;
}

Pack *pack_cache_find(const PackCache *cache, PackHash hash) {
    Path path = path_in_cache(cache->folder.text, hash);
    Bytes archive;
    Error unused;
    if (!file_read(path.text, PACK_SIZE_MAX, &archive, &unused)) { return NULL; }
    Pack *pack = pack_parse_sent(archive, hash, &unused);
    /* Its date says when it was last used. */
    if (pack && cache->may_write && clock_wall_seconds() - path_status(path.text).modified > RENEWED_AFTER_SECONDS) {
        file_write(path.text, archive.data, archive.size, FILE_SHARED, &unused);
    }
    free(archive.data);
    return pack;
}

/* Drafts that a crash left count too. Whatever else the player has put there is theirs. */
static bool is_cached(const char *name) {
    return strspn(name, "0123456789abcdef") == HEX_SIZE &&
           strncmp(name + HEX_SIZE, PACK_ENDING, strlen(PACK_ENDING)) == 0;
}

/* False once there is room, or no more can be made. */
static bool remove_oldest_for(const char *folder, size_t wanted) {
    Names names;
    folder_list(folder, &names, &(Error){0});
    Path oldest = {0};
    int64_t oldest_date = INT64_MAX;
    uint64_t size = wanted, count = 1;
    for (size_t index = 0; index < names.count; index++) {
        if (!is_cached(names.items[index])) { continue; }
        Path path = path_format("%s/%s", folder, names.items[index]);
        PathStatus status = path_status(path.text);
        size += status.size;
        count++;
        if (status.modified < oldest_date) {
            oldest = path;
            oldest_date = status.modified;
        }
    }
    names_free(&names);
    return (size > CACHE_SIZE_MAX || count > CACHED_PACKS_MAX) && oldest.text[0] && file_remove(oldest.text);
}

void pack_cache_keep(const PackCache *cache, PackHash hash, Bytes archive) {
    if (!cache->may_write) { return; }
    const char *folder = cache->folder.text;
    Error error;
    while (remove_oldest_for(folder, archive.size)) {}
    if (!folder_create(folder, &error) ||
        !file_write(path_in_cache(folder, hash).text, archive.data, archive.size, FILE_SHARED, &error)) {
        log_line(LOG_WARNING, "the server's pack is not kept: %s", error.text);
    }
}
