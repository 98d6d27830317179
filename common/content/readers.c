#include "content/readers.h"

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
        return (Shape){SHAPE_BOX, {centre, vec_scale(json_vec(object, "box", 0.05F, DISTANCE_MAX), 0.5F)}};
    }
    if (json_has(object, "box")) { json_fail(object, "has both \"box\" and \"circle\"; keep one"); }
    return shape_circle(centre, json_float(object, "circle", 0.05F, DISTANCE_MAX));
}
