#include "content/json_reader.h"

#include "content/spelling.h"
#include "core/text.h"

#include <jansson.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HINT_KEYS_MAX = 64 };
static const char NOT_UTF8[] = "is not UTF-8 text; save it with the encoding UTF-8";

void json_fail(Json place, const char *format, ...) {
    if (place.file->failed) { return; }
    char cause[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    place.file->failed = true;
    error_set(place.file->error, "%s: %s%s%s", place.file->name, place.path, place.path[0] ? ": " : "", cause);
}

static Json member_of(const Json *object, const char *key) {
    Json member = {
        .file = object->file, .value = json_object_get(object->value, key), .parent = object->value, .key = key};
    snprintf(member.path, sizeof member.path, "%s%s%s", object->path, object->path[0] ? "." : "", key);
    return member;
}

static Json item_of(const Json *list, size_t index) {
    Json item = {.file = list->file, .value = json_array_get(list->value, index)};
    snprintf(item.path, sizeof item.path, "%s[%zu]", list->path, index);
    return item;
}

/* The set of keys that callers have asked of `object`, filed under its address. */
static json_t *keys_asked_of(JsonFile *file, const json_t *object) {
    char address[32];
    snprintf(address, sizeof address, "%p", (const void *)object);
    if (!json_object_get(file->asked, address)) { json_object_set_new(file->asked, address, json_object()); }
    return json_object_get(file->asked, address);
}

Json json_at(Json object, const char *key) {
    if (!key) { return object; }
    if (json_is_object(object.value)) {
        json_object_set_new(keys_asked_of(object.file, object.value), key, json_null());
    } else if (object.value) {
        json_fail(object, "must be an object, in { }");
    }
    Json member = member_of(&object, key);
    if (!object.value) { member.parent = object.parent; }
    return member;
}

static Json required(Json object, const char *key) {
    Json place = json_at(object, key);
    if (!place.value && json_ok(place)) {
        json_fail(place, "is missing");
        place.file->lacking = place.parent;
    }
    return place;
}

static Json counted(Json place, size_t count, int min, int max) {
    if (min == max && count != (size_t)min) { json_fail(place, "must have %d entries, not %zu", min, count); }
    if (count < (size_t)min || count > (size_t)max) {
        json_fail(place, "must have %d to %d entries, not %zu", min, max, count);
    }
    place.count = json_ok(place) ? (int)count : 0;
    return place;
}

Json json_list(Json object, const char *key, int min, int max) {
    Json list = min > 0 ? required(object, key) : json_at(object, key);
    if (list.value && !json_is_array(list.value)) { json_fail(list, "must be a list, in [ ]"); }
    return counted(list, json_array_size(list.value), min, max);
}

Json json_table(Json object, const char *key, int min, int max) {
    Json table = min > 0 ? required(object, key) : json_at(object, key);
    if (table.value && !json_is_object(table.value)) { json_fail(table, "must be an object, in { }"); }
    return counted(table, json_object_size(table.value), min, max);
}

Json json_item(Json items, int index) {
    void *member = json_object_iter(items.value);
    for (int skipped = 0; member && skipped < index; skipped++) { member = json_object_iter_next(items.value, member); }
    return member ? json_at(items, json_object_iter_key(member)) : item_of(&items, (size_t)index);
}

int json_int(Json object, const char *key, int min, int max) {
    Json place = required(object, key);
    double number = json_number_value(place.value);
    if (!json_is_number(place.value)) {
        json_fail(place, "must be a whole number from %d to %d, without quotes", min, max);
    } else if (number < min || number > max || number != floor(number)) {
        json_fail(place, "must be a whole number from %d to %d, not %.15g", min, max, number);
    } else {
        return (int)number;
    }
    return min;
}

float json_float(Json object, const char *key, float min, float max) {
    Json place = required(object, key);
    double number = json_number_value(place.value);
    float rounded = (float)CLAMP(number, -1e38, 1e38);
    if (!json_is_number(place.value)) {
        json_fail(place, "must be a number from %g to %g, without quotes", (double)min, (double)max);
    } else if (rounded < min || rounded > max) {
        json_fail(place, "must be a number from %g to %g, not %.15g", (double)min, (double)max, number);
    } else {
        return rounded;
    }
    return min;
}

Vec json_vec(Json object, const char *key, float min, float max) {
    Json pair = json_list(object, key, 2, 2);
    float x = json_float(json_item(pair, 0), NULL, min, max);
    return vec(x, json_float(json_item(pair, 1), NULL, min, max));
}

const char *json_text(Json object, const char *key) {
    Json place = required(object, key);
    if (json_is_string(place.value)) { return json_string_value(place.value); }
    json_fail(place, "must be text, in quotes");
    return "";
}

int json_choice(Json object, const char *key, const char *const *names, size_t count) {
    const char *text = json_text(object, key);
    int index = text_find(text, names, count);
    if (index >= 0) { return index; }
    json_fail(json_at(object, key), "unknown name \"%.64s\"%s", text, spelling_hint(text, names, count).text);
    return 0;
}

void json_copy_text(Json object, const char *key, char *out, size_t size, const char *fallback) {
    const char *text = fallback ? json_text_or(object, key, fallback) : json_text(object, key);
    if (strlen(text) >= size) { json_fail(json_at(object, key), "is over the limit of %zu bytes", size - 1); }
    text_copy(out, size, text);
}

bool json_flag_or(Json object, const char *key, bool fallback) {
    Json place = json_at(object, key);
    if (json_is_boolean(place.value)) { return json_is_true(place.value); }
    if (place.value) { json_fail(place, "must be true or false, without quotes"); }
    return fallback;
}

int json_int_or(Json object, const char *key, int min, int max, int fallback) {
    return json_has(object, key) ? json_int(object, key, min, max) : fallback;
}

float json_float_or(Json object, const char *key, float min, float max, float fallback) {
    return json_has(object, key) ? json_float(object, key, min, max) : fallback;
}

Vec json_vec_or(Json object, const char *key, float min, float max, Vec fallback) {
    return json_has(object, key) ? json_vec(object, key, min, max) : fallback;
}

const char *json_text_or(Json object, const char *key, const char *fallback) {
    return json_has(object, key) ? json_text(object, key) : fallback;
}

int json_choice_or(Json object, const char *key, const char *const *names, size_t count, int fallback) {
    return json_has(object, key) ? json_choice(object, key, names, count) : fallback;
}

static bool nests_deeper_than(json_t *value, int depth) {
    if (!json_is_object(value) && !json_is_array(value)) { return false; }
    if (depth == 0) { return true; }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        if (nests_deeper_than(json_object_iter_value(at), depth - 1)) { return true; }
    }
    for (size_t index = 0; index < json_array_size(value); index++) {
        if (nests_deeper_than(json_array_get(value, index), depth - 1)) { return true; }
    }
    return false;
}

static const char *syntax_cause(const json_error_t *syntax) {
    if (json_error_code(syntax) == json_error_invalid_utf8) { return NOT_UTF8; }
    if (json_error_code(syntax) == json_error_null_character) { return "text cannot hold \\u0000"; }
    if (strstr(syntax->text, "near '/'")) { return "JSON has no comments"; }
    if (strstr(syntax->text, "'}' expected near '}'") || strstr(syntax->text, "unexpected token near ']'")) {
        return "JSON allows no comma before } or ]";
    }
    return syntax->text;
}

Json json_parse(JsonFile *file, const char *name, Bytes bytes, int newest_version, Error *error) {
    *file = (JsonFile){.error = error, .asked = json_object()};
    text_copy(file->name, sizeof file->name, name);
    Json root = {.file = file};
    if (bytes.size > JSON_SIZE_MAX) {
        json_fail(root, "%zu bytes is over the limit of %d", bytes.size, JSON_SIZE_MAX);
        return root;
    }
    if (bytes.size >= 2 && (bytes.data[0] >= 0xFE || !bytes.data[0] || !bytes.data[1])) {
        json_fail(root, "%s", NOT_UTF8);
        return root;
    }
    size_t mark = bytes.size >= 3 && memcmp(bytes.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t syntax;
    file->root = json_loadb((const char *)bytes.data + mark, bytes.size - mark, JSON_REJECT_DUPLICATES, &syntax);
    if (!file->root) {
        file->failed = true;
        error_set(error, "%s:%d: %s", name, MAX(syntax.line, 1), syntax_cause(&syntax));
        return root;
    }
    if (nests_deeper_than(file->root, JSON_DEPTH_MAX)) {
        json_fail(root, "nests deeper than the limit of %d", JSON_DEPTH_MAX);
        return root;
    }
    root.value = file->root;
    int version = json_int(root, "version", 1, INT_MAX);
    if (version > newest_version) {
        json_fail(json_at(root, "version"), "%d is for a newer Riposte; this one reads up to %d", version,
                  newest_version);
    }
    return root;
}

Json json_open(JsonFile *file, const char *path, int newest_version, Error *error) {
    Bytes bytes;
    if (!file_read(path, JSON_SIZE_MAX, &bytes, error)) {
        *file = (JsonFile){.error = error, .failed = true};
        return (Json){.file = file};
    }
    Json root = json_parse(file, path, bytes, newest_version, error);
    free(bytes.data);
    return root;
}

static void refuse_key(const Json *member, json_t *asked) {
    JsonFile *file = member->file;
    const char *known[HINT_KEYS_MAX] = {0};
    size_t count = 0;
    for (void *at = json_object_iter(asked); at && count < HINT_KEYS_MAX; at = json_object_iter_next(asked, at)) {
        const char *key = json_object_iter_key(at);
        known[count++] = key;
        /* A missing key is most often a misspelt one, so that error gives way to this better one. */
        if (member->parent == file->lacking && !json_object_get(member->parent, key) &&
            spelling_is_near(member->key, key)) {
            file->failed = false;
            file->lacking = NULL;
        }
    }
    if (!file->failed) { json_fail(*member, "unknown key%s", spelling_hint(member->key, known, count).text); }
}

static void refuse_unknown_keys(const Json *place) {
    for (void *at = json_object_iter(place->value); at; at = json_object_iter_next(place->value, at)) {
        Json member = member_of(place, json_object_iter_key(at));
        json_t *asked = keys_asked_of(place->file, place->value);
        if (json_object_get(asked, member.key)) {
            refuse_unknown_keys(&member);
        } else {
            refuse_key(&member, asked);
        }
    }
    for (size_t index = 0; index < json_array_size(place->value); index++) {
        Json item = item_of(place, index);
        refuse_unknown_keys(&item);
    }
}

bool json_close(JsonFile *file) {
    if (!file->failed || file->lacking) { refuse_unknown_keys(&(Json){.file = file, .value = file->root}); }
    json_decref(file->root);
    json_decref(file->asked);
    file->root = file->asked = NULL;
    return !file->failed;
}
