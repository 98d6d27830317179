#include "scenes/online/lobby_ready.h"

#include "core/text.h"

/* The leader has no Ready, and others can start only while the leader is away. */
static bool is_awaited(const Frame *frame, int seat) {
    const Avatar *avatar = &frame->avatars[seat];
    return avatar->seated && avatar->connected && !avatar->is_bot && !avatar->ready && seat != frame->leader;
}

bool lobby_is_ready(const Frame *frame) {
    bool ready = true;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        ready &= !frame_is_own(frame, seat) || frame->avatars[seat].ready;
    }
    return ready;
}

static void end_call(StartCall *call, const Session *session) {
    if (call->seconds_told) { client_set_readiness(session_client(session), (Readiness){0}); }
    *call = (StartCall){0};
}

void start_call_switch(StartCall *call, const Session *session, Micros now) {
    if (call->ends_at) {
        end_call(call, session);
        return;
    }
    call->ends_at = now + READY_WAIT_SECONDS * MICROS_PER_SECOND;
    start_call_follow(call, session, now);
}

void start_call_follow(StartCall *call, const Session *session, Micros now) {
    if (!call->ends_at) { return; }
    if (!session_may_start(session)) {
        end_call(call, session);
        return;
    }
    const Frame *frame = session_frame(session);
    bool awaits = false;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { awaits |= is_awaited(frame, seat) && !frame_is_own(frame, seat); }
    int seconds = (int)((call->ends_at - now + MICROS_PER_SECOND - 1) / MICROS_PER_SECOND);
    if (!awaits || seconds <= 0) {
        client_start_run(session_client(session));
        end_call(call, session);
    } else if (seconds != call->seconds_told) {
        client_set_readiness(session_client(session), (Readiness){true, seconds});
        call->seconds_told = seconds;
    }
}

void draw_start_count(Canvas *canvas, const Frame *frame, Vec at) {
    canvas_text(canvas, line_of("Starting in %d, or when all are ready", frame->starts_in).text, at,
                (TextStyle){FONT_BOLD, 21, 1, ALIGN_CENTRE, COLOR_PARRY, 0});
}
