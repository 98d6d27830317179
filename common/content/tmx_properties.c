#include "content/tmx.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>

const Xml *properties_of(const Xml *owner) {
    const Xml *list = xml_child(owner, "properties");
    int count = 0;
    for (const Xml *item = list ? list->child : NULL; item; item = item->next) { count++; }
    if (count <= MAP_PROPERTIES_MAX) { return list; }
    xml_fail(list, "%d properties is over the limit of %d", count, MAP_PROPERTIES_MAX);
    return NULL;
}

const Xml *property_find(const Properties *properties, const char *name) {
    for (size_t list = 0; list < COUNT_OF(properties->lists); list++) {
        for (const Xml *item = xml_child(properties->lists[list], "property"); item;
             item = xml_next(item, "property")) {
            if (strcmp(xml_text(item, "name", ""), name) == 0) { return item; }
        }
    }
    return NULL;
}

/* Tiled writes a value of several lines as the element's text. */
static const char *value_of(const Xml *property) {
    return xml_text(property, "value", property->text ? property->text : "");
}

const char *property_text(const Properties *properties, const char *name, const char *fallback) {
    const Xml *property = property_find(properties, name);
    return property ? value_of(property) : fallback;
}

int property_int(const Properties *properties, const char *name, int min, int max, int fallback) {
    const Xml *property = property_find(properties, name);
    return property ? (int)xml_parse_number(property, name, value_of(property), min, max, true) : fallback;
}

float property_float(const Properties *properties, const char *name, float min, float max, float fallback) {
    const Xml *property = property_find(properties, name);
    return property ? (float)xml_parse_number(property, name, value_of(property), (double)min, (double)max, false)
                    : fallback;
}

bool property_flag(const Properties *properties, const char *name) {
    static const char *const TRUTHS[] = {"false", "true"};
    return property_choice(properties, name, TRUTHS, COUNT_OF(TRUTHS), 0);
}

int property_choice(const Properties *properties, const char *name, const char *const *choices, size_t count,
                    int fallback) {
    const Xml *property = property_find(properties, name);
    if (!property) { return fallback; }
    const char *text = value_of(property);
    int index = text_find(text, choices, count);
    if (index >= 0) { return index; }
    xml_fail(property, "unknown %s \"%.64s\"%s", name, text, spelling_hint(text, choices, count).text);
    return fallback;
}

bool property_counts(const TmxMap *map, const Properties *properties, const char *name, bool is_ours) {
    const Xml *property = property_find(properties, name);
    if (!property || is_ours || !map->is_foreign) { return true; }
    xml_warn(property, "the %s \"%.64s\" is passed over as another game's", name, value_of(property));
    return false;
}

bool property_is_int(const Properties *properties, const char *name, int min, int max) {
    char *end;
    const char *text = property_text(properties, name, "");
    double number = strtod(text, &end);
    return end != text && !*end && number >= min && number <= max && number == (int)number;
}

void properties_allow(const Properties *properties, const char *const *known) {
    size_t count = 0;
    while (known[count]) { count++; }
    for (size_t list = 0; list + 1 < COUNT_OF(properties->lists); list++) {
        for (const Xml *item = xml_child(properties->lists[list], "property"); item;
             item = xml_next(item, "property")) {
            const char *name = xml_text(item, "name", "");
            if (text_find(name, known, count) >= 0) { continue; }
            xml_warn(item, "unknown property \"%.64s\"%s", name, spelling_hint(name, known, count).text);
        }
    }
}
