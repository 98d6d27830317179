#include "sim/movers.h"

#include "sim/setting.h"

static const float FALL_DEPTH = 26; /* Off any screen. */
static const float RIDING_MARGIN = 0.01F;

MoverTrip mover_trip(const Timeline *timeline, int mover, Tick tick) {
    static const int LENGTHS[] = {[MOVER_SHAKING] = MOVER_SHAKE_TICKS,
                                  [MOVER_FALLING] = MOVER_FALL_TICKS,
                                  [MOVER_WAITING] = MOVER_WAIT_TICKS,
                                  [MOVER_RISING] = MOVER_RISE_TICKS};
    for (const Record *record = timeline->records; record < timeline->records + timeline->count; record++) {
        if (record->kind != RECORD_FALL || record->subject != (uint32_t)mover || !record_holds(record, tick)) {
            continue;
        }
        Tick age = tick - record->from;
        for (int state = MOVER_SHAKING; state <= MOVER_RISING; age -= LENGTHS[state++]) {
            if (age < LENGTHS[state]) { return (MoverTrip){(MoverState)state, (int)age}; }
        }
    }
    return (MoverTrip){MOVER_HOME, 0};
}

MoverTrip mover_state(const Level *level, const Timeline *timeline, int mover, Tick tick) {
    MoverTrip trip = mover_trip(timeline, mover, tick);
    if (level->movers[mover].group == 0) { return trip; }
    GroupState group = group_at(level, timeline, level->movers[mover].group, tick, 0);
    int left = (int)MIN(group.toggles - tick, MOVER_TRIP_TICKS);
    if (group.present) {
        bool shakes = trip.state == MOVER_HOME && left <= MOVER_SHAKE_TICKS;
        return shakes ? (MoverTrip){MOVER_SHAKING, MOVER_SHAKE_TICKS - left} : trip;
    }
    if (left <= MOVER_RISE_TICKS) { return (MoverTrip){MOVER_RISING, MOVER_RISE_TICKS - left}; }
    int gone = (int)(tick - group.since);
    return gone < MOVER_FALL_TICKS ? (MoverTrip){MOVER_FALLING, gone} : (MoverTrip){MOVER_WAITING, 0};
}

Box mover_box(const Mover *mover, Tick tick, float behind) {
    if (mover->swing.x == 0 && mover->swing.y == 0) { return mover->home; }
    float turns = ((float)((tick - mover->delay) % mover->period) - behind) / (float)mover->period;
    return (Box){vec_add(mover->home.centre, vec_scale(mover->swing, sine_of_turns(turns))), mover->home.half};
}

Box mover_place(const Level *level, const Timeline *timeline, int mover, Tick tick, float behind) {
    Box box = mover_box(&level->movers[mover], tick, behind);
    int group = level->movers[mover].group;
    if (group) { box.centre = vec_add(box.centre, group_at(level, timeline, group, tick, behind).offset); }
    return box;
}

float mover_drop(MoverTrip trip, float behind) {
    float age = MAX(0, (float)trip.age - behind);
    float share = trip.state == MOVER_FALLING  ? age / MOVER_FALL_TICKS
                  : trip.state == MOVER_RISING ? 1 - age / MOVER_RISE_TICKS
                                               : 1;
    return mover_bears(trip) ? 0 : FALL_DEPTH * share * share;
}

Floor floor_under(const Content *content, const Timeline *timeline, Tick tick, Vec position, int up, float depth) {
    const Level *level = &content->level;
    Vec size = content->player.size;
    SweepResult fixed =
        terrain_sweep(level->terrain, &(Sweep){.from = position, .by = vec(0, -depth * (float)up), .up = up});
    Floor floor = {fixed.grounded, fixed.position.y, NO_MOVER};
    NearWalk near = level_near(level, THINGS_MOVERS, position.x, size.x);
    for (int index; near_next(&near, &index);) {
        if (!mover_is_near(level, &level->movers[index], floor.y, position, size, up)) { continue; }
        Box box = mover_place(level, timeline, index, tick, 0);
        float y = standing_height(box, size, up);
        bool between = (position.y - y) * (float)up >= -RIDING_MARGIN && (y - floor.y) * (float)up > 0;
        if (between && stands_over(box, position, size) && mover_bears(mover_state(level, timeline, index, tick))) {
            floor = (Floor){true, y, index};
        }
    }
    return floor;
}
