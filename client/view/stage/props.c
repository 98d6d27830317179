#include "view/stage/props.h"

static const char *const ZONE_PICTURES[ZONE_EXIT + 1] = {
    [ZONE_HEALTH] = "props/health",         [ZONE_ENERGY] = "props/energy", [ZONE_POWER] = "props/power",
    [ZONE_CHECKPOINT] = "props/checkpoint", [ZONE_EXIT] = "props/exit",     [ZONE_PROMPT] = "props/pupil",
};

const Panel *props_panel_of(const Props *props, const Decoration *decoration) {
    for (const Decor *decor = props->decors; decor < props->decors + props->decor_count; decor++) {
        if (strcmp(decor->name.text, decoration->name.text) == 0) { return &decor->panel; }
    }
    return NULL;
}

bool props_load(Props *props, ArtLoader *loader, const Level *level, Color lit, Error *error) {
    loader->painter->map(&props->map, loader, &level->drawing);
    for (int i = 0; i < level->zone_count; i++) {
        ZoneKind kind = level->zones[i].kind;
        if (!ZONE_PICTURES[kind]) { continue; }
        props->zones[kind] = art_loader_picture(loader, ZONE_PICTURES[kind], error);
        if (!props->zones[kind]) { return false; }
    }
    for (int i = 0; i < level->decoration_count; i++) {
        const Decoration *decoration = &level->decorations[i];
        if (props_panel_of(props, decoration)) { continue; }
        if (props->decor_count == DECOR_KINDS_MAX) {
            return error_set(error, "decoration \"%s\": a level can use at most %d kinds", decoration->name.text,
                             DECOR_KINDS_MAX);
        }
        Decor *decor = &props->decors[props->decor_count++];
        decor->name = decoration->name;
        if (!loader->painter->panel(&decor->panel, loader, path_format("decor/%s", decor->name.text).text, lit, 1,
                                    error)) {
            return false;
        }
    }
    return true;
}

void props_release(Props *props) {
    for (int i = 0; i < props->decor_count; i++) { panel_release(&props->decors[i].panel); }
    if (props->map.release) { props->map.release(&props->map); }
    memset(props, 0, sizeof *props);
}
