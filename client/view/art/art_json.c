#include "view/art/art_json.h"

#include <jansson.h>
#include <stdlib.h>

Color json_color(Json object, const char *key, const char *fallback) {
    const char *text = fallback ? json_text_or(object, key, fallback) : json_text(object, key);
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[digits + 1] != '\0') {
        json_fail(json_at(object, key), "must be a colour such as \"#ffc53d\" or \"#ffc53d80\"");
        return COLOR_WHITE;
    }
    uint32_t bits = (uint32_t)strtoul(text + 1, NULL, 16);
    return digits == 6 ? color_hex(bits) : color_fade(color_hex(bits >> 8), (float)(bits & 255) / 255);
}

const Picture *json_picture(Json object, const char *key, ArtLoader *loader) {
    char name[ART_NAME_SIZE];
    json_copy_text(object, key, name, sizeof name, NULL);
    if (!json_ok(object)) { return NULL; }
    Error error;
    const Picture *picture = art_loader_picture(loader, name, &error);
    if (!picture) { json_fail(json_at(object, key), "%s", error.text); }
    return picture;
}

Name json_member_name(Json member) {
    Name name = {0};
    const char *text = member.key ? member.key : json_text(member, "name");
    if ((size_t)snprintf(name.text, sizeof name.text, "%s", text) >= sizeof name.text) {
        json_fail(member, "the name must be at most %zu bytes", sizeof name.text - 1);
    }
    return name;
}

bool json_holds_list(Json value) { return json_is_array(value.value); }
