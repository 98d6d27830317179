#include "view/stage/props_draw.h"

#include "sim/setting.h"
#include "view/paint/easing.h"
#include "view/space.h"
#include "view/stage/map_draw.h"

enum { FADE_TICKS = 30 };

Level props_bare_ground(const Props *props, const Level *level) {
    bool is_painted = props->map.shows_solids;
    return (Level){.bounds = level->bounds,
                   .solids = is_painted ? level->drawing.bare_solids : level->solids,
                   .solid_count = is_painted ? level->drawing.bare_solid_count : level->solid_count};
}

void props_draw_decorations(Canvas *canvas, const Props *props, const Frame *frame, Box view, bool in_front) {
    const Level *level = &frame->content->level;
    map_draw(canvas, &props->map, &level->drawing, view, in_front, (int64_t)frame->tick * 1000 / TICKS_PER_SECOND);
    for (int i = 0; i < level->decoration_count; i++) {
        const Decoration *decoration = &level->decorations[i];
        const Panel *panel = decoration->in_front == in_front ? props_panel_of(props, decoration) : NULL;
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
