#include "content/player_reader.h"

#include "content/swing_reader.h"

enum { WINDOW_TICKS_MAX = 60, GRAVITY_MAX = 1000 };

const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT] = {"story", "normal", "brutal"};

static float read_gravity(Json json, const char *key) {
    return per_tick(per_tick(json_float(json, key, 1, GRAVITY_MAX)));
}

static bool is_version_1(Json root) { return json_int(root, "version", 1, FORMAT_VERSION) == 1; }

static void read_movement(Json root, PlayerRules *rules) {
    Json run = json_at(root, "run");
    rules->run.speed = read_speed(run, "speed");
    rules->run.ticks_to_speed = read_ticks(run, "ticks_to_speed", 1);

    Json jump = json_at(root, "jump");
    rules->jump.speed = read_speed(jump, "speed");
    rules->jump.gravity = read_gravity(jump, "gravity");
    rules->jump.fall_speed = read_speed(jump, "fall_speed");
    rules->jump.released_gravity = read_gravity(jump, "released_gravity");
    rules->jump.corner_nudge = json_float(jump, "corner_nudge", 0, 1);
    rules->jump.coyote_ticks = json_int(jump, "coyote_ticks", 0, WINDOW_TICKS_MAX);

    Json dash = json_at(root, "dash");
    rules->dash.ticks = read_ticks(dash, "ticks", 1);
    rules->dash.cooldown = read_ticks(dash, "cooldown", 0);
    rules->dash.damage = read_points(dash, "damage");
    rules->dash.speed = read_speed(dash, "speed");
}

static void read_defence(Json root, PlayerRules *rules) {
    Json parry = json_at(root, "parry");
    Json windows = json_list(parry, "windows", PARRY_WINDOW_STEPS, PARRY_WINDOW_STEPS);
    for (int step = 0, longest = WINDOW_TICKS_MAX; step < PARRY_WINDOW_STEPS; step++) {
        longest = rules->parry.windows[step] = json_int(json_item(windows, step), NULL, 1, longest);
    }
    rules->parry.rest_ticks = read_ticks(parry, "rest_ticks", 0);
    rules->parry.cover_ticks = json_int(parry, "cover_ticks", 0, WINDOW_TICKS_MAX);
    rules->parry.grace_ticks = json_int(parry, "grace_ticks", 0, WINDOW_TICKS_MAX);
    rules->parry.recovery_ticks = read_ticks(parry, "recovery_ticks", 0);
    rules->parry.energy = read_points(parry, "energy");

    Json guard = json_at(root, "guard");
    rules->guard.damage_share = json_float(guard, "damage_share", 0, 1);
    rules->guard.push = per_tick(json_float(guard, "push", 0, SPEED_MAX));

    Json deflection = json_at(root, "deflection");
    rules->deflection.damage = read_points(deflection, "damage");
    rules->deflection.speed = read_speed(deflection, "speed");

    Json hurt = json_at(root, "hurt");
    rules->hurt.ticks = read_ticks(hurt, "ticks", 1);
    rules->hurt.immune_ticks = read_ticks(hurt, "immune_ticks", 0);
    rules->hurt.pit_damage = read_points(hurt, "pit_damage");
}

static void read_shot(Json root, PlayerRules *rules) {
    Json shot = json_at(root, "shot");
    rules->skill = (FighterSkill){.cost = json_int(shot, "cost", 0, rules->energy), .shoots = true};
    rules->shot.damage = read_points(shot, "damage");
    rules->shot.ticks = read_ticks(shot, "ticks", 1);
    rules->skill.cooldown = read_ticks(shot, "cooldown", 1);
    rules->shot.speed = read_speed(shot, "speed");
    rules->shot.radius = json_float(shot, "radius", 0.05F, 8);
}

static void read_party(Json root, PlayerRules *rules) {
    Json revive = json_at(root, "revive");
    rules->revive.ticks = read_ticks(revive, "ticks", 1);
    rules->revive.extra_ticks = read_ticks(revive, "extra_ticks", 0);
    rules->revive.health = json_int(revive, "health", 1, rules->health);
    rules->revive.reach = json_float(revive, "reach", 0.1F, DISTANCE_MAX);

    int shortest_window = rules->parry.windows[PARRY_WINDOW_STEPS - 1];
    for (int index = 0; index < DIFFICULTY_COUNT; index++) {
        Json difficulty = json_at(json_at(root, "difficulties"), DIFFICULTY_NAMES[index]);
        rules->difficulties[index].damage_scale = json_float(difficulty, "damage_scale", 0, 10);
        rules->difficulties[index].extra_parry_ticks =
            json_int(difficulty, "extra_parry_ticks", 1 - shortest_window, WINDOW_TICKS_MAX);
    }
    Json scales = json_list(root, "party_scale", PLAYERS_MAX, PLAYERS_MAX);
    for (int index = 0; index < scales.count; index++) {
        rules->party_scale[index] = json_float(json_item(scales, index), NULL, 1, 10);
    }
}

static void read_team(Json json, TeamRules *team) {
    team->idle_ticks = json_int(json, "idle_ticks", 0, TICKS_MAX);
    team->unison_posture = json_float(json, "unison_posture", 0, 10);
    team->opening_ticks = read_ticks(json, "opening_ticks", 0);
    team->opening_posture = read_points(json, "opening_posture");
    Json shares = json_list(json, "finisher_share", PLAYERS_MAX - 1, PLAYERS_MAX - 1);
    for (int index = 0; index < shares.count; index++) {
        team->finisher_share[index + 1] = json_float(json_item(shares, index), NULL, 0, 1);
    }
    team->revives = json_int(json, "revives", 0, 99);
    team->feats_per_revive = json_int(json, "feats_per_revive", 1, POINTS_MAX);
    team->countdown_ticks = json_int(json, "countdown_ticks", 0, TICKS_MAX);
}

bool read_player(Loader *loader) {
    const SourceFile *source = source_read(loader->source, "assets/player.json", loader->error);
    if (!source) { return false; }
    JsonFile file;
    Json root = source_json(&file, source, FORMAT_VERSION, loader->error);
    PlayerRules *rules = &loader->content->player;
    rules->size = json_vec(root, "size", 0.25F, 8);
    rules->health = json_int(root, "health", 1, POINTS_MAX);
    rules->energy = json_int(root, "energy", 1, POINTS_MAX);
    rules->starting_energy = json_int(root, "starting_energy", 0, rules->energy);
    rules->press_buffer = json_int(root, "press_buffer", 0, WINDOW_TICKS_MAX);
    read_movement(root, rules);
    read_defence(root, rules);
    read_cuts(root, (CutFormat){.has_rests = !is_version_1(root)}, rules);
    rules->finisher.team_ticks = read_ticks(json_at(root, "finisher"), "team_ticks", 0);
    rules->finisher.team_damage = read_points(json_at(root, "finisher"), "team_damage");
    read_shot(root, rules);
    read_party(root, rules);
    if (!is_version_1(root) || json_has(root, "team")) { read_team(json_at(root, "team"), &rules->team); }
    return json_close(&file);
}
