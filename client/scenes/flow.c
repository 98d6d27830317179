#include "scenes/flow.h"

#include "scenes/gauntlet/boon_pick.h"
#include "scenes/gauntlet/run_end.h"
#include "scenes/online/forms.h"
#include "scenes/online/lobby.h"
#include "scenes/online/questions.h"
#include "scenes/screens/failure.h"
#include "scenes/screens/fight.h"
#include "scenes/screens/loading.h"
#include "scenes/screens/pause.h"
#include "scenes/screens/results.h"

const ScreenType *flow_screen_during(const Session *session, const ScreenType *present) {
    ClientState state = session_status(session)->state;
    const Frame *frame = session_frame(session);
    if (!frame || state == CLIENT_CONNECTING || state == CLIENT_LOADING) { return &LOADING_SCREEN; }
    const ScreenType *fight = present == &PAUSE_SCREEN ? &PAUSE_SCREEN : &FIGHT_SCREEN;
    switch (frame->gauntlet.stage) {
    case GAUNTLET_LOADING: return &LOADING_SCREEN;
    case GAUNTLET_FIGHT: return fight;
    case GAUNTLET_PICK: return present == &PAUSE_SCREEN ? &PAUSE_SCREEN : &BOON_PICK_SCREEN;
    case GAUNTLET_OVER: return &RUN_END_SCREEN;
    default: break;
    }
    if (frame->run == RUN_WAITING) { return session_is_online(session) ? &LOBBY_SCREEN : &LOADING_SCREEN; }
    if (frame->run == RUN_VICTORY) { return &VICTORY_SCREEN; }
    return frame->run == RUN_DEFEAT ? &DEFEAT_SCREEN : fight;
}

Screen *flow_screen_after(const Session *session, Keyring *keyring, bool autoplay, Audio *audio) {
    const ClientStatus *status = session_status(session);
    const SessionSetup *setup = session_setup(session);
    if (status->key_differs && !autoplay) { return changed_key_screen(keyring, setup, status->server_key); }
    if (status->reason == DISCONNECT_WRONG_PASSWORD) { return password_screen(keyring, setup, &status->why); }
    audio_play(audio, "error");
    return failure_screen(setup, status->reason, &status->why);
}
