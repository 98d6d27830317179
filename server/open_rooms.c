#include "server/open_rooms.h"

#include "core/text.h"

#include <math.h>

int32_t room_listed_id(const Room *room) {
    static const char PURPOSE[] = "listed";
    return 1 + (int32_t)(room_codes_hash(room->codes, room->code, PURPOSE, sizeof PURPOSE) % INT32_MAX);
}

static Line describe_fight(const World *world) {
    const EnemyState *boss = world_boss(world);
    int checkpoints = world->content->level.checkpoint_count;
    if (boss) { return line_of("Boss at %d%%", (int)ceil(100 * MAX(boss->health, 0) / boss->enemy->health)); }
    if (checkpoints == 0) { return line_of("Fighting"); }
    return line_of("Checkpoint %d of %d", __builtin_popcount(world->run.saved.visited), checkpoints);
}

static Line describe_progress(const Room *room) {
    const World *world = &room->world;
    const GauntletNews *gauntlet = &room->gauntlet.news;
    if (gauntlet_is_underway(gauntlet)) { return line_of("Fight %d of %d", gauntlet->reached + 1, gauntlet->fights); }
    if (world->run.state == RUN_WAITING) { return line_of("In the lobby"); }
    if (world->run.state != RUN_FIGHTING) { return line_of(world->run.state == RUN_VICTORY ? "Won" : "Defeated"); }
    int seconds = (int)(MAX(world->tick - world->run.began, 0) / TICKS_PER_SECOND);
    return line_of("%s, %d:%02d", describe_fight(world).text, seconds / 60, seconds % 60);
}

ListedRoom room_listing(const Room *room) {
    const World *world = &room->world;
    ListedRoom listed = {
        .id = room_listed_id(room), .difficulty = world->difficulty, .seats_taken = room_member_count(room)};
    text_copy(listed.title, sizeof listed.title, room_content(room)->level.title);
    text_copy(listed.leader, sizeof listed.leader, room->members[room->leader].name);
    text_copy(listed.progress, sizeof listed.progress, describe_progress(room).text);
    return listed;
}
