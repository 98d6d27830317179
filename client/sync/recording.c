/* Records each run as this client saw it. Its own player, whom snapshots leave out, is taken from the prediction. */
#include "protocol/summarise.h"
#include "sync/play_state.h"

enum { LINGER_TICKS = 3 * TICKS_PER_SECOND }; /* After a victory, for the boss's fall. */

void recording_end(Play *play) {
    Recording *recording = &play->recording;
    if (!play->mirror.replay) { return; }
    replay_end(&recording->writer);
    recording->sink.end(recording->writer.output.context);
    play->mirror.replay = NULL;
}

static void begin(Play *play) {
    Recording *recording = &play->recording;
    recording->attempt = play->run.attempt;
    recording->won_at = TICK_NEVER;
    void *replay = recording->sink.begin(recording->sink.context, play->frame.content);
    if (!replay) { return; }
    replay_begin(&recording->writer, (ReplayOutput){recording->sink.write, replay}, play->frame.content,
                 play->frame.difficulty, play->frame.seat);
    replay_write_key(&recording->writer, &play->mirror.timeline, play->mirror.latest);
    play->mirror.replay = &recording->writer;
}

void recording_take_snapshot(Play *play) {
    Recording *recording = &play->recording;
    Tick latest = play->mirror.latest;
    if (!recording->sink.begin) { return; }
    bool is_next_run = recording->won_at != TICK_NEVER && play->run.state == RUN_FIGHTING;
    if (is_next_run || latest - LINGER_TICKS > recording->won_at) { recording_end(play); }
    if (!play->mirror.replay) {
        if (play->run.state == RUN_FIGHTING && play->run.attempt != recording->attempt) { begin(play); }
        return;
    }
    if (play->run.state == RUN_VICTORY) { recording->won_at = MIN(recording->won_at, latest); }
    Summary summary = *mirror_summary(&play->mirror);
    if (!play->frame.spectating) {
        Tick shown = CLAMP(play->prediction.tick, latest - INT16_MAX, latest);
        summarise_player(&recording->own, prediction_state(&play->prediction, shown), play->frame.content, shown,
                         latest);
        summarise_ping(&recording->own, (float)play->frame.link.round_trip_millis);
        summary.players[play->frame.seat] = recording->own;
    }
    replay_write_step(&recording->writer, &summary, &play->roster, &play->run, &play->mirror.timeline);
}
