#include "view/stage/props.h"

#include "sim/setting.h"
#include "view/paint/easing.h"
#include "view/space.h"

enum { FADE_TICKS = 30 };

static const char *const ZONE_PICTURES[ZONE_EXIT + 1] = {
    [ZONE_HEALTH] = "props/health",         [ZONE_ENERGY] = "props/energy", [ZONE_POWER] = "props/power",
    [ZONE_CHECKPOINT] = "props/checkpoint", [ZONE_EXIT] = "props/exit",     [ZONE_PROMPT] = "props/pupil",
};

static const Panel *panel_of(const Props *props, const Decoration *decoration) {
    for (const Decor *decor = props->decors; decor < props->decors + props->decor_count; decor++) {
        if (strcmp(decor->name.text, decoration->name.text) == 0) { return &decor->panel; }
    }
    return NULL;
}

bool props_load(Props *props, ArtLoader *loader, const Level *level, Color lit, Error *error) {
    for (int i = 0; i < level->zone_count; i++) {
        ZoneKind kind = level->zones[i].kind;
        if (!ZONE_PICTURES[kind]) { continue; }
        props->zones[kind] = art_loader_picture(loader, ZONE_PICTURES[kind], error);
        if (!props->zones[kind]) { return false; }
    }
    for (int i = 0; i < level->decoration_count; i++) {
        const Decoration *decoration = &level->decorations[i];
        if (panel_of(props, decoration)) { continue; }
        if (props->decor_count == DECOR_KINDS_MAX) {
            return error_set(error, "decoration \"%s\": a level can use at most %d kinds", decoration->name.text,
                             DECOR_KINDS_MAX);
        }
        Decor *decor = &props->decors[props->decor_count++];
        decor->name = decoration->name;
        if (!panel_load(&decor->panel, loader, path_format("decor/%s", decor->name.text).text, lit, 1, error)) {
            return false;
        }
    }
    return true;
}

void props_release(Props *props) {
    for (int i = 0; i < props->decor_count; i++) { panel_release(&props->decors[i].panel); }
    memset(props, 0, sizeof *props);
}

void props_draw_decorations(Canvas *canvas, const Props *props, const Frame *frame, Box view, bool in_front) {
    const Level *level = &frame->content->level;
    for (int i = 0; i < level->decoration_count; i++) {
        const Decoration *decoration = &level->decorations[i];
        const Panel *panel = decoration->in_front == in_front ? panel_of(props, decoration) : NULL;
        if (!panel) { continue; }
        GroupState group = group_at(level, frame->timeline, decoration->group, frame->tick, frame->behind);
        float settled =
            decoration->group ? progress((float)(frame->tick - MAX(group.since, -FADE_TICKS)), 0, FADE_TICKS) : 1;
        float shown = group.present ? settled : 1 - settled;
        Rect place = art_rect((Box){vec_add(decoration->box.centre, group.offset), decoration->box.half}),
             own = panel->bounds;
        if (place.width == 0 || place.height == 0) {
            place = (Rect){place.x + (decoration->mirrored ? -own.x - own.width : own.x), place.y + own.y, own.width,
                           own.height};
        }
        if (shown > 0 && rects_overlap(place, art_rect(view))) {
            SDL_SetTextureAlphaMod(panel->texture, (uint8_t)(255 * shown));
            canvas_texture(canvas, panel->texture, NULL, place,
                           decoration->mirrored ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
        }
    }
}
