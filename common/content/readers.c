#include "content/readers.h"

#include <string.h>

Name read_name(Json object, const char *key, const char *fallback) {
    Name name;
    const char *text = fallback ? json_text_or(object, key, fallback) : json_text(object, key);
    if (!name_set(&name, text)) { json_fail(json_at(object, key), NAME_RULE); }
    return name;
}

Vec read_offset(Json object) { return json_vec_or(object, "at", -DISTANCE_MAX, DISTANCE_MAX, vec(0, 0)); }

Shape read_shape(Json object) {
    Vec centre = read_offset(object);
    if (!json_has(object, "circle")) {
        return shape_box((Box){centre, vec_scale(json_vec(object, "box", 0.05F, DISTANCE_MAX), 0.5F)});
    }
    if (json_has(object, "box")) { json_fail(object, "has both \"box\" and \"circle\"; keep one"); }
    return shape_circle(centre, json_float(object, "circle", 0.05F, DISTANCE_MAX));
}

void read_by_party(Json object, const char *key, int min, int max, int out[PLAYERS_MAX]) {
    Json list = json_list(object, key, PLAYERS_MAX, PLAYERS_MAX);
    for (int index = 0; index < PLAYERS_MAX; index++) {
        out[index] = index < list.count ? json_int(json_item(list, index), NULL, min, max) : min;
    }
}

void read_party_factors(Json object, const char *key, float min, float max, float out[PLAYERS_MAX]) {
    Json list = json_list(object, key, json_has(object, key) ? PLAYERS_MAX : 0, PLAYERS_MAX);
    for (int index = 0; index < PLAYERS_MAX; index++) {
        out[index] = index < list.count ? json_float(json_item(list, index), NULL, min, max) : 1;
    }
}

int note_group(Loader *loader, const char *name) {
    Level *level = &loader->content->level;
    for (int index = 0; index < level->group_count; index++) {
        if (strcmp(level->groups[index].name.text, name) == 0) { return index + 1; }
    }
    if (level->group_count == LEVEL_GROUPS_MAX || !name_set(&level->groups[level->group_count].name, name)) {
        return 0;
    }
    return ++level->group_count;
}

Path file_of_enemy(const Name *name) { return path_format("assets/enemies/%s.json", name->text); }

int note_enemy(Loader *loader, const char *name, Error *cause) {
    Content *content = loader->content;
    for (int index = 0; index < content->enemy_count; index++) {
        if (strcmp(content->enemies[index].name.text, name) == 0) { return index; }
    }
    Name checked;
    if (!name_set(&checked, name) || !source_has(loader->source, file_of_enemy(&checked).text)) {
        error_set(cause, "no enemy \"%.64s\" in assets/enemies%s", name,
                  source_hint(loader->source, "assets/enemies", ".json", name).text);
        return -1;
    }
    if (content->enemy_count == ENEMY_KINDS_MAX) {
        error_set(cause, "takes the level over the limit of %d kinds of enemy", ENEMY_KINDS_MAX);
        return -1;
    }
    content->enemies[content->enemy_count].name = checked;
    return content->enemy_count++;
}
