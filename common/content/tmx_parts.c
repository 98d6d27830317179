#include "content/tmx_parts.h"

#include "content/tmx_json.h"

const char *tmx_type(const Xml *element, const char *fallback) {
    const char *type = xml_text(element, "type", "");
    if (!type[0]) { type = xml_text(element, "class", ""); }
    return type[0] ? type : fallback;
}

const Xml *tmx_follow(TmxReader *reader, const Xml *referrer, const char *attribute, const char *tag) {
    const char *reference = xml_text(referrer, attribute, "");
    FileName name;
    if (!file_name_resolve(referrer->file->name.text, reference, &name)) {
        xml_fail(referrer,
                 "the %s \"%.100s\" is outside the content folder, or its path is too long; move it beside the map",
                 tag, reference);
        return NULL;
    }
    Error cause;
    const SourceFile *file = source_read(reader->source, name.text, &cause);
    if (!file) {
        xml_fail(referrer, "%s", cause.text);
        return NULL;
    }
    return xml_parse(&reader->map->forest, file, tag, tmx_build_either);
}

Vec tmx_place(const Xml *element, cpTransform transform, cpVect pixel) {
    cpVect at = cpTransformPoint(transform, pixel);
    if (!(fabs(at.x) <= COORDINATE_MAX && fabs(at.y) <= COORDINATE_MAX)) {
        xml_fail(element, "reaches more than %d tiles from the map's origin", COORDINATE_MAX);
        return vec(0, 0);
    }
    /* On this grid, neighbours meet exactly whatever the tile size, and any place in a level is a float. */
    return vec((float)(round(at.x * 2048) / 2048), (float)(round(at.y * 2048) / 2048));
}
