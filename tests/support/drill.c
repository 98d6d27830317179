#include "support/drill.h"

static const char MAP_FORMAT[] =
    "<map version='1.8' orientation='orthogonal' width='32' height='20' tilewidth='32' tileheight='32' infinite='0'>"
    "<objectgroup id='1' name='things'>"
    "<object id='1' type='solid' x='0' y='576' width='1024' height='64'/>"
    "<object id='2' type='solid' x='0' y='0' width='32' height='576'/>"
    "<object id='3' type='solid' x='992' y='0' width='32' height='576'/>"
    "<object id='4' type='start' x='288' y='576'><point/></object>"
    "<object id='5' name='drill' type='enemy' x='608' y='576'><point/></object>"
    "%s</objectgroup></map>";

static const char BYSTANDER[] =
    "{'version': 1, 'title': 'Bystander', 'rig': 'forgemaster', 'size': [1, 1], 'health': 9,"
    " 'actions': {'idle': {'stages': [{'ticks': 5, 'pose': 'idle'}]}},"
    " 'phases': [{'rest': 'idle', 'choices': [{'actions': ['idle']}]}]}";

static Path attack_of(Drill drill) {
    Path harm = path_format("'damage': %d, 'knockback': [0, 0], 'parryable': true, 'posture': %d", MAX(drill.damage, 1),
                            drill.posture);
    if (!drill.shoots) { return path_format("'hits': [{'first': 0, 'last': 3, 'box': [64, 40], %s}]", harm.text); }
    Path shot = path_format(
        "'ticks': 80, 'at': [1, 1], 'aim': 'forward', 'speed': 15, 'radius': 0.4, 'look': 'orb', %s", harm.text);
    return path_format("'shots': [{'tick': 0, %s}, {'tick': 10, %s}]", shot.text, shot.text);
}

Path drill_folder(Drill drill) {
    const char *phase = "'rest': 'idle', 'choices': [{'actions': ['attack'], 'weight': 1}]";
    Path enemy = path_format(
        "{'version': 1, 'title': 'Drill', 'rig': 'forgemaster', 'boss': true, 'size': [3, 6], 'health': %d,"
        " 'posture': 100, 'drain_delay': 600, 'stun_ticks': 120, 'death_ticks': 30, 'actions': {"
        "  'idle': {'stages': [{'ticks': 10, 'pose': 'idle'}]},"
        "  'roar': {'stages': [{'ticks': 120, 'pose': 'roar', 'untouchable': true}]},"
        "  'attack': {'stages': [{'ticks': %d, 'pose': 'slam_wind_up'}, {'ticks': %d, 'pose': 'slam_strike', %s}]}},"
        " 'phases': [{'health': 1, %s}%s]}",
        drill.health ? drill.health : 100000, DRILL_WIND_UP, DRILL_ACTION_TICKS - DRILL_WIND_UP, attack_of(drill).text,
        phase, drill.second_phase ? path_format(", {'health': 0.5, 'opening': 'roar', %s}", phase).text : "");
    Path folder = scratch_folder();
    scratch_json(&folder, "assets/enemies/drill.json", enemy.text);
    Path crowd = {""};
    for (int index = 1; drill.crowded && index < LEVEL_ENEMIES_MAX; index++) {
        crowd = path_format("%s<object name='bystander' type='enemy' x='800' y='576'><point/></object>", crowd.text);
    }
    if (drill.crowded) { scratch_json(&folder, "assets/enemies/bystander.json", BYSTANDER); }
    scratch_file(&folder, "levels/drill.tmx", path_format(MAP_FORMAT, crowd.text).text);
    return folder;
}

Catalog test_catalog(const Drill *drill) {
    Path overlay = drill ? drill_folder(*drill) : (Path){""};
    Catalog catalog = {0};
    Error error;
    if (!catalog_load(&catalog, (ContentFolders){TESTS_DIR "/..", {drill ? overlay.text : NULL}}, &error)) {
        fail_msg("%s", error.text);
    }
    return catalog;
}
