#include "server/idle_timeout.h"

#include "server/room.h"

bool idle_timeout_runs(const Room *room) {
    for (int seat = 0; seat < PLAYERS_MAX && room->world.run.state == RUN_FIGHTING; seat++) {
        const Member *member = &room->members[seat];
        if (member_is_connected(member) && !member->is_bot && room->world.seats[seat].body) { return true; }
    }
    return false;
}

void idle_timeout_note_command(IdleTimeout *idle_timeout, const PlayerState *player, Command command,
                               const Deeds *deeds) {
    bool is_active = command_shows_activity(command) && player->health > 0;
    for (const Deed *deed = deeds->items; deed < deeds->items + deeds->count; deed++) {
        is_active = is_active || deed->kind == DEED_HURT;
    }
    if (is_active) { idle_timeout->ticks = 0; }
}
