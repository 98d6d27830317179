/* A RoomBench whose one room plays the Gauntlet, with the test deciding when each fight is won. */
#pragma once

#include "support/room_bench.h"

enum { GAUNTLET_RECORDS_MAX = 8 };

typedef struct {
    RoomBench *bench;
    RoomCode code;
    bool slays; /* Whatever is awake dies at once. */
    Tick slew_at;
    int64_t wall_seconds;
    int record_count;
    RunRecord records[GAUNTLET_RECORDS_MAX];
    Bytes replay; /* The server's, of its latest run. */
} GauntletBench;

/* There is only one. `saves` may be all NULL. */
GauntletBench *gauntlet_bench_open(GauntletSaves saves);
void gauntlet_bench_close(void);

/* The first makes the room with `config`'s setup, and the rest join it. Equal `copy` numbers are one player. */
Visitor *gauntlet_bench_join(uint8_t copy, ClientConfig config);

const World *gauntlet_bench_world(void);

/* All 0 while it has no Frame. */
GauntletNews news_of(const Visitor *visitor);
GauntletSeat own_seat(const Visitor *visitor);
int count_boons(BoonSet boons);

#define GAUNTLET_UNTIL(gauntlet, condition)                                                                            \
    for (int waited = 0; !(condition); room_bench_run((gauntlet)->bench, 1)) {                                         \
        assert_true(waited++ < 200 * TICKS_PER_SECOND);                                                                \
    }

/* Each returns once the visitor has seen it happen. */
void gauntlet_bench_await_fight(const Visitor *visitor);
void gauntlet_bench_win_fight(const Visitor *visitor);

/* Everyone takes their first offer. Returns in the next fight. */
void gauntlet_bench_pick_and_go_on(const Visitor *visitor);
