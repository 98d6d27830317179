#include "scenes/online/mute_menu.h"

#include "core/text.h"
#include "scenes/ui/widgets.h"

enum { ROWS = 5, LISTED_MAX = CHAT_LINES_KEPT + MUTES_MAX, MORE = LISTED_MAX };

/* The list is made once, so that no row moves under a press. */
typedef struct {
    Profile *profile;
    MutedPlayer players[LISTED_MAX];
    int count, first;
} MuteMenu;

static bool is_of_another(const ChatLine *line) {
    return line->kind != CHAT_NOTICE && line->from.text[0] && !line->is_own;
}

bool mute_menu_is_offered(const Chat *chat) {
    if (!session_is_online(chat->session) || !session_client(chat->session)) { return false; }
    const RoomTalk *talk = client_talk(session_client(chat->session));
    bool has_speaker = false;
    for (size_t index = 0; index < COUNT_OF(talk->lines); index++) {
        has_speaker |= is_of_another(&talk->lines[index]);
    }
    return has_speaker || chat->profile->book.mutes.count > 0;
}

static void list(const Screen *screen, Menu *menu) {
    const MuteMenu *self = screen->state;
    for (int index = self->first; index < MIN(self->first + ROWS, self->count); index++) {
        const MutedPlayer *player = &self->players[index];
        bool is_muted = mutes_include(&self->profile->book.mutes, player->identity);
        menu_add(menu, (MenuItem){.id = index,
                                  .kind = ITEM_NAME,
                                  .place = page_button(screen->size, -150, index - self->first),
                                  .label = player->name,
                                  .value = is_muted ? "Muted" : "Heard"});
    }
    if (self->count > ROWS) {
        menu_add(menu, (MenuItem){.id = MORE, .place = page_button(screen->size, -150, ROWS), .label = "More"});
    }
    menu_add_back(menu, screen->size);
}

static Next choose(Screen *screen, Pick pick) {
    MuteMenu *self = screen->state;
    if (pick.id == MORE) {
        self->first = self->first + ROWS < self->count ? self->first + ROWS : 0;
        screen->menu.focus = MIN(ROWS, self->count - self->first);
        return STAY;
    }
    const MutedPlayer *player = &self->players[pick.id];
    Mutes *mutes = &self->profile->book.mutes;
    bool was_muted = mutes_include(mutes, player->identity);
    profile_refresh(self->profile, PROFILE_BOOK);
    mutes_set(mutes, player, !was_muted);
    profile_save(self->profile, PROFILE_BOOK);
    return STAY;
}

static void draw(const Screen *screen, Canvas *canvas) {
    draw_curtain(canvas);
    draw_heading(canvas, "Mute a player", page_at(screen->size, -250), 40, COLOR_ACCENT, screen_age(screen));
    draw_prose(canvas, "You will not see their chat or pings, whatever name they take. They are not told.", 230, 17,
               COLOR_TEXT_DIM);
}

const ScreenType MUTE_MENU_SCREEN = {
    .title = "Mute", .list = list, .choose = choose, .back = screen_close, .back_label = "Back", .draw = draw};

static void add_once(MuteMenu *menu, Identity identity, const char *name) {
    for (int index = 0; index < menu->count; index++) {
        if (identity_equal(menu->players[index].identity, identity)) { return; }
    }
    MutedPlayer *player = &menu->players[menu->count++];
    player->identity = identity;
    text_copy(player->name, sizeof player->name, name);
}

Screen *mute_menu_screen(const Chat *chat) {
    MuteMenu menu = {.profile = chat->profile};
    const RoomTalk *talk = client_talk(session_client(chat->session));
    for (uint64_t back = 1; back <= MIN(talk->line_count, CHAT_LINES_KEPT); back++) {
        const ChatLine *line = &talk->lines[(talk->line_count - back) % CHAT_LINES_KEPT];
        if (is_of_another(line)) { add_once(&menu, line->from, line->name); }
    }
    const Mutes *mutes = &chat->profile->book.mutes;
    for (int index = 0; index < mutes->count; index++) {
        add_once(&menu, mutes->players[index].identity, mutes->players[index].name);
    }
    return screen_create(&MUTE_MENU_SCREEN, &menu, sizeof menu);
}
