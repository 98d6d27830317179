#include "content/stage_reader.h"

#include "core/text.h"

enum { PERIOD_MIN = 30, ROAM_RANGE_MAX = 64, ROUTE_EFFORT_MAX = 1 << 24 };
static const float PICKUP_RADIUS = 0.6F;
static const float ARENA_THRESHOLD = 3; /* How far in a player must be for the gates to close. */
static const float TOP_SLACK = 0.5F;    /* A zone drawn by hand may miss the map's top by this much. */
static const float MOVER_SPEED_MAX = 0.4F;

const char *const LESSON_NAMES[LESSON_COUNT] = {"strafe", "jump",  "drop",     "dash",   "guard",  "parry", "slash",
                                                "dive",   "shoot", "finisher", "revive", "unison", "flank", "plates"};

static void add_zone(LevelReader *reader, const MapObject *object, Zone zone) {
    Level *level = reader->level;
    if (has_room_for(object, level->zone_count, LEVEL_ZONES_MAX, "zones and pickups")) {
        APPEND(level->zones, level->zone_count, zone);
    }
}

static int read_group(LevelReader *reader, const MapObject *object) {
    const char *name = property_text(&object->properties, "group", "");
    bool hidden = property_flag(&object->properties, "hidden");
    int group = name[0] ? note_group(reader->loader, name) : 0;
    if (group > 0) {
        reader->level->groups[group - 1].hidden |= hidden;
    } else if (name[0]) {
        xml_fail(object->element, "a level has up to %d groups, and each has a name: %s", LEVEL_GROUPS_MAX, NAME_RULE);
    } else if (hidden) {
        xml_fail(object->element, "a hidden object needs a \"group\", or nothing could bring it out");
    }
    return group;
}

/* How far a mover's top must rise (or, for an `up` of -1, its underside sink) for a rider to walk off it onto the
 * fixed floors that it was meant to meet. */
static float shortfall_of_mover(const LevelReader *reader, const Mover *mover, float up) {
    float face = mover->home.centre.y * up + mover->home.half.y + fabsf(mover->swing.y);
    float slack = reader->loader->slack;
    float shortfall = 0;
    for (int index = 0; slack > 0 && index < reader->level->solid_count; index++) {
        const Solid *solid = &reader->level->solids[index];
        Box box = box_around(solid->points, solid->point_count);
        float lip = box.centre.y * up + box.half.y - face;
        float gap =
            fabsf(box.centre.x - mover->home.centre.x) - box.half.x - mover->home.half.x - fabsf(mover->swing.x);
        if (lip <= slack && gap < reader->loader->content->player.size.x) {
            shortfall = MAX(shortfall, lip + TERRAIN_SKIN);
        }
    }
    return shortfall;
}

static void align_with_floors(const LevelReader *reader, Mover *mover) {
    float above = shortfall_of_mover(reader, mover, 1);
    float below = shortfall_of_mover(reader, mover, -1);
    mover->home.centre.y += (above - below) / 2;
    mover->home.half.y += (above + below) / 2;
}

void read_mover(LevelReader *reader, const MapObject *object) {
    const Properties *properties = &object->properties;
    Mover mover = {
        .home = read_rectangle(object),
        .swing = {property_float(properties, "swing_x", -64, 64, 0), property_float(properties, "swing_y", -64, 64, 0)},
        .period = property_int(properties, "period", PERIOD_MIN, TICKS_MAX, 240),
        .crumbles = property_flag(properties, "crumbles")};
    mover.group = read_group(reader, object);
    mover.delay = property_int(properties, "delay", 0, TICKS_MAX, 0);
    if (vec_length(mover.swing) * 6.2832F / (float)mover.period > MOVER_SPEED_MAX) {
        xml_fail(object->element, "the mover is faster than a player falls; lengthen its period or shorten its swing");
    }
    Level *level = reader->level;
    if (has_room_for(object, level->mover_count, LEVEL_MOVERS_MAX, "movers")) {
        align_with_floors(reader, &mover);
        APPEND(level->movers, level->mover_count, mover);
    }
}

void read_spikes(LevelReader *reader, const MapObject *object) {
    Harm harm = {.damage = property_int(&object->properties, "damage", 0, POINTS_MAX, 15),
                 .knockback = {per_tick(4), per_tick(19)}};
    Zone zone = {ZONE_SPIKES, read_rectangle(object), .harm = harm};
    zone.group = read_group(reader, object);
    const char *look = property_text(&object->properties, "look", "");
    if (look[0] && !name_set(&zone.look, look)) { xml_fail(object->element, "look: %s", NAME_RULE); }
    add_zone(reader, object, zone);
}

void read_gravity(LevelReader *reader, const MapObject *object) {
    Box box = read_rectangle(object);
    /* One that reaches the map's top goes on to the pit above it, or a player would bob at its edge. */
    float above_map = box.centre.y + box.half.y - reader->map.size.y;
    float lacking = reader->loader->content->player.size.y + per_tick(SPEED_MAX) - above_map;
    if (above_map > -TOP_SLACK && lacking > 0) {
        box.centre.y += lacking / 2;
        box.half.y += lacking / 2;
    }
    add_zone(reader, object, (Zone){.kind = ZONE_GRAVITY, .box = box, .group = read_group(reader, object)});
}

void read_plate(LevelReader *reader, const MapObject *object) {
    Plate plate = {.box = read_rectangle(object)};
    plate.group = read_group(reader, object);
    plate.linger = property_int(&object->properties, "linger", 1, TICKS_MAX, 3 * TICKS_PER_SECOND);
    if (plate.group == 0) { xml_fail(object->element, "give the plate the \"group\" that it adds or removes"); }
    Level *level = reader->level;
    if (has_room_for(object, level->plate_count, LEVEL_PLATES_MAX, "plates")) {
        APPEND(level->plates, level->plate_count, plate);
    }
}

const char *const PICKUP_NAMES[PICKUP_KINDS] = {"health", "energy", "power"};

void read_pickup(LevelReader *reader, const MapObject *object) {
    static const int AMOUNTS[] = {30, 50, 600};
    int kind = text_find(object->name, PICKUP_NAMES, PICKUP_KINDS);
    if (kind < 0) {
        xml_fail(object->element, "name the pickup health, energy or power%s",
                 spelling_hint(object->name, PICKUP_NAMES, PICKUP_KINDS).text);
        return;
    }
    Box box = {box_around(object->points, object->point_count).centre, {PICKUP_RADIUS, PICKUP_RADIUS}};
    int amount = property_int(&object->properties, "amount", 1, POINTS_MAX, AMOUNTS[kind]);
    add_zone(reader, object, (Zone){(ZoneKind)(ZONE_HEALTH + kind), box, .amount = amount});
}

void read_prompt(LevelReader *reader, const MapObject *object) {
    int lesson = text_find(object->name, LESSON_NAMES, LESSON_COUNT);
    if (lesson < 0) {
        xml_fail(object->element, "name the prompt after the move that it teaches%s",
                 spelling_hint(object->name, LESSON_NAMES, LESSON_COUNT).text);
        return;
    }
    add_zone(reader, object, (Zone){ZONE_PROMPT, read_rectangle(object), .lesson = (Lesson)lesson});
}

void read_checkpoint(LevelReader *reader, const MapObject *object) {
    Level *level = reader->level;
    if (!has_room_for(object, level->checkpoint_count, LEVEL_ARENAS_MAX, "checkpoints")) { return; }
    Checkpoint checkpoint = {.zone = level->zone_count};
    read_seats(reader, object, checkpoint.starts);
    add_zone(reader, object, (Zone){ZONE_CHECKPOINT, read_rectangle(object), .index = level->checkpoint_count});
    APPEND(level->checkpoints, level->checkpoint_count, checkpoint);
}

void read_arena(LevelReader *reader, const MapObject *object) {
    Level *level = reader->level;
    if (!has_room_for(object, level->arena_count, LEVEL_ARENAS_MAX, "arenas")) { return; }
    LevelArena arena = {.box = read_rectangle(object)};
    Box trigger = {arena.box.centre, {arena.box.half.x - ARENA_THRESHOLD, arena.box.half.y}};
    if (trigger.half.x < 1) {
        xml_fail(object->element, "an arena must be at least %g tiles wide", 2.0 * (double)(ARENA_THRESHOLD + 1));
    }
    add_zone(reader, object, (Zone){ZONE_ARENA, trigger, .index = level->arena_count});
    APPEND(level->arenas, level->arena_count, arena);
}

void read_entry(LevelReader *reader, const MapObject *object) {
    int index = arena_around(reader->level, read_foot(reader, object, 0));
    if (index == NO_ARENA) {
        xml_fail(object->element, "the entry is not inside an arena");
        return;
    }
    LevelArena *arena = &reader->level->arenas[index];
    read_seats(reader, object, arena->starts);
    reader->arenas_entered |= 1U << index;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!arena_holds(arena, body_box(arena->starts[seat], reader->loader->content->player.size))) {
            xml_fail(object->element,
                     "four players around the entry would not all be inside the arena; move it further in");
        }
    }
}

void check_arena(const LevelReader *reader, const MapObject *object, int index) {
    bool has_enemies = false;
    for (int at = 0; at < reader->level->placement_count; at++) {
        has_enemies |= reader->level->placements[at].arena == index;
    }
    if (!(reader->arenas_entered >> index & 1)) {
        xml_fail(object->element,
                 "the arena has no entry; add a point with the type \"entry\" where latecomers appear");
    } else if (!has_enemies) {
        xml_fail(object->element, "the arena has no enemies with a brain, so its gates would have no reason to close");
    }
}

void read_exit(LevelReader *reader, const MapObject *object) {
    reader->level->has_exit = true;
    add_zone(reader, object, (Zone){.kind = ZONE_EXIT, .box = read_rectangle(object)});
}

void read_decoration(LevelReader *reader, const MapObject *object) {
    Decoration decoration = {.box = box_around(object->points, object->point_count),
                             .in_front = property_flag(&object->properties, "in_front"),
                             .mirrored = property_flag(&object->properties, "mirrored")};
    decoration.group = read_group(reader, object);
    if (!name_set(&decoration.name, object->name)) {
        xml_fail(object->element, "name the decoration after its art: %s", NAME_RULE);
    }
    APPEND(reader->level->decorations, reader->level->decoration_count, decoration);
}

void read_route(LevelReader *reader, const MapObject *object) {
    Level *level = reader->level;
    if (object->outline != OUTLINE_LINE || object->point_count < 2 || level->waypoint_count > 0) {
        xml_fail(object->element, "a level has at most one route, and it is a polyline from the start to the goal");
        return;
    }
    for (int index = 0; index < object->point_count; index++) {
        APPEND(level->waypoints, level->waypoint_count, object->points[index]);
    }
}

void read_roamer(LevelReader *reader, const MapObject *object, int enemy, int facing) {
    Level *level = reader->level;
    if (!has_room_for(object, level->roamer_count, LEVEL_ROAMERS_MAX, "enemies with a route")) { return; }
    const Enemy *kind = &reader->loader->content->enemies[enemy];
    RouteWish wish = {.kind = kind->route,
                      .centre = body_box(read_foot(reader, object, kind->size.y), kind->size).centre,
                      .size = kind->size,
                      .heading =
                          vec_facing(vec_of_degrees(property_float(&object->properties, "angle", -90, 90, 0)), facing),
                      .range = property_float(&object->properties, "range", 0, ROAM_RANGE_MAX, 16),
                      .within = level->bounds,
                      .slack = reader->loader->slack};
    if (kind->route != ROUTE_FLY) { wish.heading.x = (float)facing; }
    Roamer roamer = {.enemy = enemy};
    if (!route_bake(&roamer.route, wish, level->solids, level->solid_count + 2)) {
        xml_fail(object->element,
                 kind->route == ROUTE_FLY ? "the %s touches a wall; move it into the open"
                                          : "the %s has nothing to stand on",
                 object->name);
        return;
    }
    APPEND(level->roamers, level->roamer_count, roamer);
    int effort = 0;
    for (int index = 0; index < level->roamer_count; index++) { effort += level->roamers[index].route.effort; }
    if (effort > ROUTE_EFFORT_MAX) {
        xml_fail(object->element, "too many solids lie within the range of enemies with a route; shorten their ranges");
    }
}
