#include "scenes/screens/pause.h"

#include "scenes/online/mute_menu.h"
#include "scenes/online/questions.h"
#include "scenes/online/room_invite.h"
#include "scenes/screens/assist.h"
#include "scenes/screens/party.h"
#include "scenes/ui/corner_button.h"
#include "scenes/ui/prompts.h"
#include "scenes/ui/widgets.h"

enum { RESUME, RESTART, COPY_INVITE, ROOM_KEY, LOBBY, ACCESS, SETTINGS, LEAVE, ASSIST, MUTE, REPORT };

enum { ROW_WIDTH = 460 };

typedef struct {
    const Session *session;
    const Chat *chat;
    const Profile *profile;
} PauseScreen;

static bool offers_lobby(const Screen *screen) {
    const PauseScreen *self = screen->state;
    return session_is_online(self->session) && session_may_start(self->session);
}

static Rect row_place(const Screen *screen, int row) {
    Rect place = page_button(screen->size, offers_lobby(screen) ? -186 : -157, row);
    return rect_around(rect_centre(place), ROW_WIDTH, place.height);
}

static void list(const Screen *screen, Menu *menu) {
    const PauseScreen *self = screen->state;
    int row = 0;
    menu_add(menu, (MenuItem){.id = RESUME, .place = row_place(screen, row++), .label = "Resume"});
    if (session_is_online(self->session)) {
        Rect second = row_place(screen, row++);
        const char *copy = screen_copy_label(screen, "Copy invite");
        menu_add(menu, (MenuItem){.id = COPY_INVITE, .place = rect_column(second, 0, 2), .label = copy});
        menu_add(menu, (MenuItem){.id = ROOM_KEY, .place = rect_column(second, 1, 2), .label = "Room key"});
    } else if (session_frame(self->session)->gauntlet.stage == GAUNTLET_NONE) { /* One press must not lose a run. */
        menu_add(menu, (MenuItem){.id = RESTART, .place = row_place(screen, row++), .label = "Restart"});
    }
    Rect third = row_place(screen, row++);
    bool offers_mute = mute_menu_is_offered(self->chat);
    menu_add(menu, (MenuItem){.id = SETTINGS, .place = rect_column(third, 0, 1 + offers_mute), .label = "Settings"});
    if (offers_mute) { menu_add(menu, (MenuItem){.id = MUTE, .place = rect_column(third, 1, 2), .label = "Mute"}); }
    if (offers_lobby(screen)) {
        Rect place = row_place(screen, row++);
        bool leads = frame_leads(session_frame(self->session));
        menu_add(menu,
                 (MenuItem){.id = LOBBY, .place = rect_column(place, 0, leads ? 2 : 1), .label = "Back to lobby"});
        if (leads) { menu_add(menu, room_access_item(self->session, ACCESS, rect_column(place, 1, 2))); }
    }
    menu_add(menu, (MenuItem){.id = LEAVE, .place = row_place(screen, row), .label = leave_label(self->session)});
    assist_add_button(screen, menu, ASSIST, (AssistOffer){self->session, NULL, self->profile});
    menu_add_report(menu, screen->size, REPORT);
}

static Next resume(Screen *screen) {
    (void)screen;
    return next_is(NEXT_FIGHT);
}

static Next choose(Screen *screen, Pick pick) {
    const PauseScreen *self = screen->state;
    switch (pick.id) {
    case RESUME: return resume(screen);
    case RESTART: return next_play(*session_setup(self->session));
    case COPY_INVITE: room_invite_copy(screen, self->session, &self->profile->book); return STAY;
    case ROOM_KEY: return next_open(room_key_screen(self->session, &self->profile->book));
    case LOBBY: session_return_to_lobby(self->session); return STAY;
    case ACCESS: room_access_switch(self->session); return STAY;
    case ASSIST: return next_open(assist_screen((AssistOffer){self->session, NULL, self->profile}));
    case MUTE: return next_open(mute_menu_screen(self->chat));
    case REPORT: return next_is(NEXT_REPORT);
    case SETTINGS: return next_is(NEXT_SETTINGS);
    default: return leave_session(self->session, &self->profile->book);
    }
}

static bool is_shared(const Frame *frame) {
    bool shared = false;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { shared |= frame->couch[seat] != NULL; }
    return shared;
}

static void draw(const Screen *screen, Canvas *canvas) {
    const PauseScreen *self = screen->state;
    float age = screen_age(screen), shown = progress(age, 0, 0.15F);
    bool online = session_is_online(self->session);
    /* The others at this screen are still fighting, and need to see. */
    if (online && is_shared(session_frame(self->session))) { return; }
    draw_veil(canvas, (online ? 0.64F : 0.78F) * shown);
    const char *heading = online ? "The fight goes on" : "Paused";
    draw_heading(canvas, session_status(self->session)->state == CLIENT_REJOINING ? "Reconnecting" : heading,
                 page_at(screen->size, -276), 40, COLOR_ACCENT, age);
    bool is_slim = page_is_slim(screen->size);
    prompts_draw_controls(canvas, &screen->player->settings->bindings, screen->devices,
                          page_at(screen->size, is_slim ? 158 : 136), shown);
    draw_prose(canvas,
               "Parry gold attacks and dodge red ones. Parries break the boss's posture: slash it while it is "
               "stunned. Hold parry to guard, or to revive a teammate.",
               is_slim ? 278 : 226, 17, color_fade(COLOR_TEXT, shown));
    if (!online) { return; }
    draw_capitals(canvas, room_access_caption(self->session), page_at(screen->size, -322),
                  style_caption(ALIGN_CENTRE, color_fade(COLOR_ACCENT, shown)));
    chat_draw_corner(self->chat, canvas, screen->size);
}

const ScreenType PAUSE_SCREEN = {.title = "Menu",
                                 .shows_fight = true,
                                 .pauses = true,
                                 .list = list,
                                 .choose = choose,
                                 .back = resume,
                                 .back_label = "Resume",
                                 .draw = draw};

Screen *pause_screen(const Session *session, const Chat *chat, const Profile *profile) {
    PauseScreen state = {session, chat, profile};
    return screen_create(&PAUSE_SCREEN, &state, sizeof state);
}
