#include "server/idle_timeout.h"

#include "server/room.h"

int idle_timeout_waiter(const Room *room) {
    for (int seat = 0; seat < PLAYERS_MAX && room->world.run.state == RUN_FIGHTING; seat++) {
        const Member *member = &room->members[seat];
        if (member_is_connected(member) && !member->is_bot && room->world.seats[seat].body) { return seat; }
    }
    return NO_SEAT;
}

void idle_timeout_note_command(IdleTimeout *idle_timeout, const PlayerState *player, Command command,
                               const Deeds *deeds) {
    bool stirs = command_stirs(command) && player->health > 0;
    for (const Deed *deed = deeds->items; deed < deeds->items + deeds->count; deed++) {
        stirs = stirs || deed->kind == DEED_HURT;
    }
    if (stirs) { idle_timeout->ticks = 0; }
}
