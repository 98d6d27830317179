/* A checked reader for JSON files that people edit.
 *
 *     JsonFile file;
 *     Json root = json_open(&file, path, 1, error);
 *     sound->volume = json_float_or(root, "volume", 0, 1, 0.8F);
 *     Json notes = json_list(root, "notes", 1, NOTES_MAX);
 *     for (int index = 0; index < notes.count; index++) { read_note(json_item(notes, index)); }
 *     return json_close(&file);
 *
 * The first error sticks, so read straight through: every call returns a value within the range that it was given,
 * even then. Errors read `FILE: key.path: cause`, or `FILE:LINE: cause` for bad syntax. A key that nobody asked for
 * is an error on closing. Wherever a `key` is taken, NULL means the value itself, such as an item of a list. */
#pragma once

#include "core/vec.h"
#include "platform/files.h"

enum { JSON_SIZE_MAX = 1 << 20, JSON_DEPTH_MAX = 16 };

/* A file that was read without fault, kept for the same reader to read again. Starts zeroed. */
typedef struct {
    struct json_t *root;
} JsonMemo;

void json_memo_free(JsonMemo *memo);

/* The members are the reader's own. */
typedef struct {
    char name[256];
    Error *error;
    bool failed;
    struct json_t *root;
    struct JsonAsked *asked; /* NULL when a memo's keys have been checked before. */
    JsonMemo *memo;
    const struct json_t *lacking; /* The object whose missing key was the first error. */
} JsonFile;

/* A place in a file, valid until it is closed. */
typedef struct {
    JsonFile *file;
    struct json_t *value; /* NULL when the file has nothing here. */
    const struct json_t *parent;
    const char *key; /* NULL for the root and for the items of a list. */
    int count;       /* Of items or members; set by json_list and json_table. */
    char path[128];
} Json;

/* Return the root object, whose "version" must be from 1 to `newest_version`. Always call json_close after. */
Json json_open(JsonFile *file, const char *path, int newest_version, Error *error);
Json json_parse(JsonFile *file, const char *name, Bytes bytes, int newest_version, Error *error);

/* The same, but `memo`, unless NULL, spares parsing the bytes and checking their keys after the first time. */
Json json_parse_once(JsonFile *file, JsonMemo *memo, const char *name, Bytes bytes, int newest_version, Error *error);

/* Refuses unknown keys, frees the file, and returns whether all went well. */
bool json_close(JsonFile *file);

/* Records an error of the caller's own at `place`, unless there is one already. */
PRINTF_LIKE(2, 3) void json_fail(Json place, const char *format, ...);
static inline bool json_ok(Json place) { return !place.file->failed; }

/* The member `key`, which may be absent; then so are all its own members. */
Json json_at(Json object, const char *key);
static inline bool json_has(Json object, const char *key) { return json_at(object, key).value != NULL; }

/* A list, or an object whose keys are the author's own names. Either may be absent when `min` is 0.
 * After an error, count is 0. */
Json json_list(Json object, const char *key, int min, int max);
Json json_table(Json object, const char *key, int min, int max);

/* An item of a list, or a member of a table in file order, with its `key` set. */
Json json_item(Json items, int index);

/* The plain forms require the key; the _or forms return `fallback` without it. */
int json_int(Json object, const char *key, int min, int max);
int json_int_or(Json object, const char *key, int min, int max, int fallback);
float json_float(Json object, const char *key, float min, float max);
float json_float_or(Json object, const char *key, float min, float max, float fallback);
bool json_flag_or(Json object, const char *key, bool fallback);

/* [x, y], each within the range. */
Vec json_vec(Json object, const char *key, float min, float max);
Vec json_vec_or(Json object, const char *key, float min, float max, Vec fallback);

/* The index of the text among `names`; 0 after an error. */
int json_choice(Json object, const char *key, const char *const *names, size_t count);
int json_choice_or(Json object, const char *key, const char *const *names, size_t count, int fallback);

/* The text as written, valid until the file is closed; "" after an error. */
const char *json_text(Json object, const char *key);
const char *json_text_or(Json object, const char *key, const char *fallback);

/* Copies text made safe to print, and refuses any that does not fit. A NULL `fallback` requires the key. */
void json_copy_text(Json object, const char *key, char *out, size_t size, const char *fallback);
