#include "server/loadouts.h"

#include "server/room.h"
#include "server/state.h"
#include "sim/perks.h"

void loadout_apply(Room *room, int seat) {
    const World *world = &room->world;
    const LoadoutChoice *choice = &room->members[seat].choice;
    Loadout wanted = {MAX(0, kits_find_fighter(world->content->kits, choice->fighter.text)), choice->boons};
    Loadout held = loadout_of_seat(&world->timeline, seat);
    if (!world->seats[seat].taken || loadouts_are_equal(&wanted, &held)) { return; }
    run_recorder_apply(room, (WorldInput){.kind = INPUT_LOADOUT, .seat = seat, .loadout = wanted}, NULL);
}

void loadout_follow(Room *room, int seat) {
    if (room->world.run.state == RUN_FIGHTING) { return; }
    const Record *order = loadout_order_of(&room->world.timeline, seat);
    if (!order || order->from <= room->world.tick) { loadout_apply(room, seat); }
}

void server_grant_boons(Server *server, RoomCode code, SeatToken token, BoonSet boons) {
    Room *room = lobby_find(&server->lobby, code);
    int seat = room ? room_seat_of_token(room, token) : NO_SEAT;
    if (seat != NO_SEAT) { room->members[seat].choice.boons = boons; }
}
