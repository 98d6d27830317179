#include "content/json_reader.h"

#include "content/json_asked.h"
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
    va_list arguments;
    va_start(arguments, format);
    Line cause = line_of_list(format, arguments);
    va_end(arguments);
    place.file->failed = true;
    error_set(place.file->error, "%s: %s%s%s", place.file->name, place.path, place.path[0] ? ": " : "", cause.text);
}

/* Every key that is read passes here, so this spares snprintf. */
static void extend_path(Json *place, const char *text) {
    size_t used = strlen(place->path);
    size_t length = MIN(strlen(text), sizeof place->path - 1 - used);
    memcpy(place->path + used, text, length);
    place->path[used + length] = '\0';
}

/* `at` is jansson's iterator at the key, or NULL. */
static Json member_of(const Json *object, const char *key, void *at) {
    Json member = *object;
    member.value = json_object_iter_value(at);
    member.parent = object->value ? object->value : object->parent;
    member.key = key;
    member.count = 0;
    if (member.path[0]) { extend_path(&member, "."); }
    extend_path(&member, key);
    return member;
}

static Json item_of(const Json *list, size_t index) {
    Json item = {.file = list->file, .value = json_array_get(list->value, index)};
    snprintf(item.path, sizeof item.path, "%s[%zu]", list->path, index);
    return item;
}

Json json_at(Json object, const char *key) {
    if (!key) { return object; }
    void *at = json_object_iter_at(object.value, key);
    if (json_is_object(object.value)) {
        if (object.file->asked) { asked_note(object.file->asked, object.value, key, at); }
    } else if (object.value) {
        json_fail(object, "must be an object, in { }");
    }
    return member_of(&object, key, at);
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

static bool holds_more(const json_t *value) { return json_is_object(value) || json_is_array(value); }

static bool nests_deeper_than(json_t *value, int depth) {
    if (!holds_more(value)) { return false; }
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
    *file = (JsonFile){.error = error, .asked = asked_create()};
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
    size_t mark = text_mark_size(bytes.data, bytes.size);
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

Json json_parse_once(JsonFile *file, JsonMemo *memo, const char *name, Bytes bytes, int newest_version, Error *error) {
    if (memo && memo->root) {
        *file = (JsonFile){.error = error, .root = json_incref(memo->root)};
        text_copy(file->name, sizeof file->name, name);
        return (Json){.file = file, .value = file->root};
    }
    Json root = json_parse(file, name, bytes, newest_version, error);
    file->memo = memo;
    return root;
}

void json_memo_free(JsonMemo *memo) { json_decref(memo->root); }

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

/* A missing key is most often a misspelt one, so that error gives way to the better one. */
static bool is_misspelt(const Json *member, const char *const *known, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (!json_object_get(member->parent, known[index]) && spelling_is_near(member->key, known[index])) {
            return true;
        }
    }
    return false;
}

static void refuse_unknown_keys(const Json *place) {
    JsonFile *file = place->file;
    const char *known[HINT_KEYS_MAX];
    size_t count = 0;
    for (void *at = json_object_iter(place->value); at; at = json_object_iter_next(place->value, at)) {
        bool is_known = asked_for(file->asked, at);
        if (is_known ? !holds_more(json_object_iter_value(at)) : file->failed && place->value != file->lacking) {
            continue;
        }
        Json member = member_of(place, json_object_iter_key(at), at);
        if (is_known) {
            refuse_unknown_keys(&member);
            continue;
        }
        if (count == 0) { count = asked_keys(file->asked, place->value, known, COUNT_OF(known)); }
        if (file->failed && !is_misspelt(&member, known, count)) { continue; }
        file->failed = false;
        file->lacking = NULL;
        json_fail(member, "unknown key%s", spelling_hint(member.key, known, count).text);
    }
    for (size_t index = 0; index < json_array_size(place->value); index++) {
        if (!holds_more(json_array_get(place->value, index))) { continue; }
        Json item = item_of(place, index);
        refuse_unknown_keys(&item);
    }
}

bool json_close(JsonFile *file) {
    if (file->asked && (!file->failed || file->lacking)) {
        asked_finish(file->asked);
        refuse_unknown_keys(&(Json){.file = file, .value = file->root});
    }
    if (file->memo && !file->failed) { file->memo->root = json_incref(file->root); }
    json_decref(file->root);
    asked_destroy(file->asked);
    file->root = NULL;
    file->asked = NULL;
    return !file->failed;
}
