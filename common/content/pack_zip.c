/* A pack to and from ZIP, by minizip over bytes in memory. */
#include "content/json_reader.h"
#include "content/pack.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>
#include <unzip.h>
#include <zip.h>

enum { PACK_VERSION = 1, ZIP_ENTRIES_MAX = 4 * PACK_FILES_MAX, ZIP_ENCRYPTED = 1, ZIP_UTF8_NAME = 1 << 11 };
static const char VERSION_FILE[] = "pack.json";

typedef struct {
    Bytes bytes;
    size_t at, capacity;
} ZipMemory;

static void *memory_open(void *memory, const char *name, int mode) {
    (void)name, (void)mode;
    return memory;
}

static uLong memory_read(void *context, void *stream, void *out, uLong wanted) {
    (void)stream;
    ZipMemory *memory = context;
    size_t size = MIN(wanted, memory->bytes.size - memory->at);
    memcpy(out, memory->bytes.data + memory->at, size);
    memory->at += size;
    return (uLong)size;
}

static uLong memory_write(void *context, void *stream, const void *data, uLong size) {
    (void)stream;
    ZipMemory *memory = context;
    if (memory->at + size >= memory->capacity) {
        memory->capacity = 2 * (memory->at + size) + 1;
        memory->bytes.data = reallocate(memory->bytes.data, memory->capacity, 1);
    }
    memcpy(memory->bytes.data + memory->at, data, size);
    memory->at += size;
    memory->bytes.size = MAX(memory->bytes.size, memory->at);
    memory->bytes.data[memory->bytes.size] = 0;
    return size;
}

static long memory_tell(void *context, void *stream) {
    (void)stream;
    return (long)((ZipMemory *)context)->at;
}

static long memory_seek(void *context, void *stream, uLong offset, int origin) {
    (void)stream;
    ZipMemory *memory = context;
    size_t from = origin == ZLIB_FILEFUNC_SEEK_END ? memory->bytes.size : 0;
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) { from = memory->at; }
    if (offset > memory->bytes.size - from) { return -1; }
    memory->at = from + offset;
    return 0;
}

static int memory_succeed(void *context, void *stream) {
    (void)context, (void)stream;
    return 0;
}

static zlib_filefunc_def calls_for(ZipMemory *memory) {
    return (zlib_filefunc_def){memory_open, memory_read,    memory_write,   memory_tell,
                               memory_seek, memory_succeed, memory_succeed, memory};
}

typedef struct {
    unzFile zip;
    Bytes archive;
    Pack *pack;
    PackPart part;
    size_t unread; /* Of the archive. Entries that overlap could make it take any time. */
    FileName top;  /* The folder that everything is in, with its slash, when a whole folder was zipped. */
    bool has_content;
    Error *error;
} ZipReader;

typedef struct {
    unz_file_info64 info;
    char name[2 * FILE_NAME_SIZE];
} ZipEntry;

static bool fail_as_damaged(const ZipReader *reader) {
    return error_set(reader->error, "%s: is cut short or damaged", reader->pack->label);
}

/* Folders, and what systems and archivers leave beside people's files. */
static bool is_passed_over(const char *name) {
    bool is_hidden = name[0] == '.' && name[1] != '.';
    for (const char *dot = name; (dot = strstr(dot, "/.")); dot++) { is_hidden |= dot[2] != '.'; }
    return !name[0] || name[strlen(name) - 1] == '/' || is_hidden || strstr(name, "__MACOSX/");
}

/* No checksum covers a name, but the archive has each twice. */
static bool has_same_name_twice(const ZipReader *reader, const ZipEntry *entry) {
    if (entry->info.compression_method != 0 && entry->info.compression_method != Z_DEFLATED) { return true; }
    if (unzOpenCurrentFile2(reader->zip, NULL, NULL, true) != UNZ_OK) { return false; }
    ZPOS64_T end = unzGetCurrentFileZStreamPos64(reader->zip) - (ZPOS64_T)unzGetLocalExtrafield(reader->zip, NULL, 0);
    unzCloseCurrentFile(reader->zip);
    size_t length = entry->info.size_filename;
    return end >= length && end <= reader->archive.size &&
           memcmp(reader->archive.data + end - length, entry->name, MIN(length, sizeof entry->name - 1)) == 0;
}

static bool visit_entries(ZipReader *reader, bool (*visit)(ZipReader *reader, const ZipEntry *entry)) {
    int count = 0, status = unzGoToFirstFile(reader->zip);
    for (; status == UNZ_OK; status = unzGoToNextFile(reader->zip)) {
        ZipEntry entry = {0};
        if (unzGetCurrentFileInfo64(reader->zip, &entry.info, entry.name, sizeof entry.name - 1, NULL, 0, NULL, 0)) {
            break;
        }
        if (!has_same_name_twice(reader, &entry)) { break; }
        if (++count > ZIP_ENTRIES_MAX) {
            return error_set(reader->error, "%s: is over the limit of %d files", reader->pack->label, PACK_FILES_MAX);
        }
        for (char *slash = entry.name; (slash = strchr(slash, '\\'));) { *slash = '/'; }
        if (strncmp(entry.name, "./", 2) == 0) { memmove(entry.name, entry.name + 2, sizeof entry.name - 2); }
        if (!is_passed_over(entry.name) && !visit(reader, &entry)) { return false; }
    }
    return status == UNZ_END_OF_LIST_OF_FILE || fail_as_damaged(reader);
}

static bool is_content(const char *name) {
    return strncmp(name, "levels/", 7) == 0 || strncmp(name, "assets/", 7) == 0 || strcmp(name, VERSION_FILE) == 0;
}

static bool look_for_top(ZipReader *reader, const ZipEntry *entry) {
    size_t length = strcspn(entry->name, "/") + 1;
    if (is_content(entry->name)) {
        reader->top = (FileName){0};
        reader->has_content = true;
    } else if (!reader->has_content && length < FILE_NAME_SIZE && is_content(entry->name + length)) {
        memcpy(reader->top.text, entry->name, length);
        reader->has_content = true;
    }
    return true;
}

static bool inflate_entry(ZipReader *reader, const ZipEntry *entry, Bytes *out) {
    const unz_file_info64 *info = &entry->info;
    const char *label = reader->pack->label;
    if (info->flag & ZIP_ENCRYPTED) { return error_set(reader->error, "%s: has a password; zip it without", label); }
    if (info->compression_method != 0 && info->compression_method != Z_DEFLATED) {
        return error_set(reader->error, "%s: %s: is compressed by a method other than Deflate", label, entry->name);
    }
    /* The true size is then in an extension, which minizip 1.1 does not read on every system. */
    if (info->uncompressed_size == UINT32_MAX || info->compressed_size == UINT32_MAX) {
        return error_set(reader->error, "%s: is in the Zip64 format; zip it without", label);
    }
    if (info->uncompressed_size > PACK_SIZE_MAX - reader->pack->size) {
        return error_set(reader->error, "%s: unzips to over the limit of %d MiB", label, PACK_SIZE_MAX >> 20);
    }
    if (info->compressed_size > reader->unread || unzOpenCurrentFile(reader->zip) != UNZ_OK) {
        return fail_as_damaged(reader);
    }
    reader->unread -= (size_t)info->compressed_size;
    size_t size = (size_t)info->uncompressed_size;
    *out = (Bytes){allocate(size + 1, 1), size};
    bool is_whole = unzReadCurrentFile(reader->zip, out->data, (unsigned)size) == (int)size;
    if (unzCloseCurrentFile(reader->zip) == UNZ_OK && is_whole) { return true; }
    free(out->data);
    return fail_as_damaged(reader);
}

static bool take_entry(ZipReader *reader, const ZipEntry *entry) {
    size_t top = strlen(reader->top.text);
    const char *name = entry->name + top;
    bool is_version = strcmp(name, VERSION_FILE) == 0;
    if (strncmp(entry->name, reader->top.text, top) != 0 || !(is_version || pack_part_holds(reader->part, name))) {
        return true;
    }
    /* Windows writes a read-me's name in its own code page, and no map could name such a file. */
    if (!is_content(name) && strcmp(line_of("%s", name).text, name) != 0) { return true; }
    Bytes bytes = {0};
    return inflate_entry(reader, entry, &bytes) && pack_add(reader->pack, name, bytes, reader->error);
}

static bool check_version(const Pack *pack, Error *error) {
    const Bytes *bytes = pack_find(pack, VERSION_FILE);
    if (!bytes) { return true; }
    JsonFile file;
    json_parse(&file, path_format("%s/%s", pack->label, VERSION_FILE).text, *bytes, PACK_VERSION, error);
    return json_close(&file);
}

static bool read_archive(ZipReader *reader) {
    Bytes archive = reader->archive;
    const char *label = reader->pack->label;
    if (archive.size < 2 || memcmp(archive.data, "PK", 2) != 0) {
        return error_set(reader->error, "%s: is a file, but not a pack; \"riposte pack\" makes one of a content folder",
                         label);
    }
    if (!reader->zip) { return fail_as_damaged(reader); }
    if (!visit_entries(reader, look_for_top)) { return false; }
    if (!reader->has_content) { return error_set(reader->error, "%s: holds neither levels/ nor assets/", label); }
    return visit_entries(reader, take_entry) && check_version(reader->pack, reader->error);
}

Pack *pack_parse(Bytes archive, const char *label, PackPart part, Error *error) {
    ZipMemory memory = {.bytes = archive};
    zlib_filefunc_def calls = calls_for(&memory);
    ZipReader reader = {.zip = unzOpen2("", &calls),
                        .archive = archive,
                        .pack = pack_create(label),
                        .part = part,
                        .unread = archive.size,
                        .error = error};
    bool ok = read_archive(&reader);
    unzClose(reader.zip);
    if (ok) { return reader.pack; }
    pack_destroy(reader.pack);
    return NULL;
}

static void write_entry(zipFile zip, const char *name, const void *data, size_t size) {
    static const zip_fileinfo UNDATED = {.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
    int method = path_has_extension_in_any_case(name, ".png") ? 0 : Z_DEFLATED;
    zipOpenNewFileInZip4(zip, name, &UNDATED, NULL, 0, NULL, 0, NULL, method, method ? Z_DEFAULT_COMPRESSION : 0, 0,
                         -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0, 0, ZIP_UTF8_NAME);
    zipWriteInFileInZip(zip, data, (unsigned)size);
    zipCloseFileInZip(zip);
}

Bytes pack_archive(const Pack *pack, PackPart part) {
    static const char VERSION[] = "{\"version\": 1}\n";
    ZipMemory memory = {0};
    zlib_filefunc_def calls = calls_for(&memory);
    zipFile zip = zipOpen2("", APPEND_STATUS_CREATE, NULL, &calls);
    write_entry(zip, VERSION_FILE, VERSION, strlen(VERSION));
    for (const PackEntry *entry = pack->entries; entry < pack->entries + pack->count; entry++) {
        if (strcmp(entry->name.text, VERSION_FILE) == 0 || !pack_part_holds(part, entry->name.text)) { continue; }
        write_entry(zip, entry->name.text, entry->bytes.data, entry->bytes.size);
    }
    zipClose(zip, NULL);
    return memory.bytes;
}
