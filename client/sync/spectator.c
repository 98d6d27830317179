/* Play without a player: the world is shown at the tick of whoever is followed, so their parries meet the blows. */
#include "sync/play_state.h"

static bool can_follow(const Play *play, int seat) {
    return play->frame.avatars[seat].seated && play->teammates[seat].count > 0;
}

void play_follow_next(Play *play, int way) {
    for (int step = 1; play->frame.spectating && step <= PLAYERS_MAX; step++) {
        int seat = (play->frame.seat + way * step + PLAYERS_MAX) % PLAYERS_MAX;
        if (!can_follow(play, seat)) { continue; }
        play->frame.seat = seat;
        return;
    }
}

void spectator_take_moment(Play *play, Micros now) {
    Frame *frame = &play->frame;
    if (play->has_new_snapshot) { show_clock_note_arrival(&play->clock, play->mirror.latest, now); }
    play->has_new_snapshot = false;
    show_clock_advance(&play->clock, play->mirror.complete, now);
    if (!can_follow(play, frame->seat)) { play_follow_next(play, 1); }

    double shown = can_follow(play, frame->seat) ? play->teammates[frame->seat].drawn : play->clock.shown;
    frame->tick = (Tick)ceil(shown);
    frame->behind = (float)((double)frame->tick - shown);
    play->confirmed = play->mirror.latest - PAST_TICKS - SAMPLES_KEPT * SNAPSHOT_INTERVAL;

    const Avatar *followed = &frame->avatars[frame->seat];
    play->stand_in = player_create(frame->seat);
    play->stand_in.position = followed->position;
    play->stand_in.move = (int32_t)followed->move;
    play->stand_in.inverted = followed->inverted;
    play->stand_in.health = followed->health;
    play->stand_in.loadout = followed->loadout;
    frame->own = &play->stand_in;
}
