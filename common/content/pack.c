#include "content/pack.h"

#include "core/text.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const char *const ART_DATA[] = {"assets/art/",         "assets/rigs/",        "assets/scenery/",
                                       "assets/music/",       "assets/sounds/",      "assets/effects/",
                                       "assets/effects.json", "assets/backdrop.json"};

Pack *pack_create(const char *label) {
    Pack *pack = allocate(1, sizeof *pack);
    text_copy(pack->label, sizeof pack->label, label);
    return pack;
}

void pack_destroy(Pack *pack) {
    if (!pack) { return; }
    for (int index = 0; index < pack->count; index++) { free(pack->entries[index].bytes.data); }
    free(pack->entries);
    free(pack);
}

static bool begins_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

/* Of the first entry that does not sort before `name`. */
static int place_of(const Pack *pack, const char *name) {
    int low = 0, high = pack->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(pack->entries[middle].name.text, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Bytes *pack_find(const Pack *pack, const char *name) {
    int at = place_of(pack, name);
    return at < pack->count && strcmp(pack->entries[at].name.text, name) == 0 ? &pack->entries[at].bytes : NULL;
}

/* NULL if there is none. */
static const char *fault_of_name(const Pack *pack, const char *name) {
    FileName plain;
    if (!file_name_resolve("top", name, &plain) || strcmp(plain.text, name) != 0 ||
        strcmp(line_of("%s", name).text, name) != 0) {
        return "is not a path of printable UTF-8, under 200 bytes, inside the content folder";
    }
    if (begins_with(name, "assets/art/") && path_has_extension_in_any_case(name, ".svg")) {
        return "a pack's pictures must be PNG; unzip it, and give the folder to \"riposte pack\"";
    }
    return pack_find(pack, name) ? "is in it twice" : NULL;
}

bool pack_add(Pack *pack, const char *name, Bytes bytes, Error *error) {
    const char *fault = fault_of_name(pack, name);
    if (fault || pack->count == PACK_FILES_MAX || bytes.size > PACK_SIZE_MAX - pack->size) {
        free(bytes.data);
        if (fault) { return error_set(error, "%s: %s: %s", pack->label, name, fault); }
        return error_set(error, "%s: %s takes it over the limit of %d files and %d MiB", pack->label, name,
                         PACK_FILES_MAX, PACK_SIZE_MAX >> 20);
    }
    int at = place_of(pack, name);
    pack->entries = reallocate(pack->entries, (size_t)pack->count + 1, sizeof(PackEntry));
    memmove(pack->entries + at + 1, pack->entries + at, (size_t)(pack->count++ - at) * sizeof(PackEntry));
    pack->entries[at].bytes = bytes;
    text_copy(pack->entries[at].name.text, sizeof(FileName), name);
    pack->size += bytes.size;
    return true;
}

void pack_remove(Pack *pack, int index) {
    pack->size -= pack->entries[index].bytes.size;
    free(pack->entries[index].bytes.data);
    memmove(pack->entries + index, pack->entries + index + 1, (size_t)(--pack->count - index) * sizeof(PackEntry));
}

bool pack_part_holds(PackPart part, const char *name) {
    if (part == PACK_WHOLE || path_has_extension_in_any_case(name, ".png")) { return true; }
    for (size_t index = 0; index < COUNT_OF(ART_DATA); index++) {
        if (begins_with(name, ART_DATA[index])) { return path_has_extension(name, ".json"); }
    }
    return false;
}

PackHash pack_art_hash(const Pack *pack) {
    PackHash hash;
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof hash.bytes);
    for (const PackEntry *entry = pack->entries; entry < pack->entries + pack->count; entry++) {
        if (!pack_part_holds(PACK_ART, entry->name.text)) { continue; }
        Line heading = line_of("%zu %s", entry->bytes.size, entry->name.text);
        crypto_generichash_update(&state, (const uint8_t *)heading.text, strlen(heading.text) + 1);
        crypto_generichash_update(&state, entry->bytes.data, entry->bytes.size);
    }
    crypto_generichash_final(&state, hash.bytes, sizeof hash.bytes);
    return hash;
}

Pack *pack_read(const char *path, PackPart part, Error *error) {
    Bytes archive;
    if (!file_read(path, PACK_SIZE_MAX, &archive, error)) { return NULL; }
    Pack *pack = pack_parse(archive, path, part, error);
    free(archive.data);
    return pack;
}
