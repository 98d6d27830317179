#include "scenes/workshop/workshop.h"

#include "input/keys.h"

static const World *world_of(const Session *session) { return session ? session_world(session) : NULL; }

bool workshop_handle(Workshop *workshop, const Session *session, const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN) { return false; }
    SDL_Keycode key = key_meaning(event->key.keysym);
    if (key == SDLK_F3 && !event->key.repeat) {
        workshop->net_graph.shown = !workshop->net_graph.shown;
        return true;
    }
    return world_of(session) && inspector_press(&workshop->inspector, key, event->key.repeat);
}

void workshop_follow(Workshop *workshop, const Session *session, Micros now) {
    const Frame *frame = session ? session_frame(session) : NULL;
    if (!session || session_is_online(session)) { workshop->inspector = (Inspector){0}; }
    /* A level that starts again must be let load. */
    if (!frame || frame->run == RUN_WAITING) { workshop->inspector.paused = false; }
    if (frame) { net_graph_note(&workshop->net_graph, &frame->link, now); }
}

void workshop_draw(const Workshop *workshop, const Session *session, Canvas *canvas) {
    net_graph_draw(canvas, &workshop->net_graph);
    if (workshop->inspector.shown && world_of(session)) {
        inspector_draw(&workshop->inspector, world_of(session), session_frame(session), canvas);
    }
}
