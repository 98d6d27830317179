#include "scenes/online/audience_menu.h"

#include "scenes/ui/widgets.h"

static const struct {
    const char *label, *value;
} CHOICES[AUDIENCE_COUNT] = {
    [AUDIENCE_NEARBY] = {"This network", "Your home, or a VPN"},
    [AUDIENCE_ANYWHERE] = {"Friends anywhere", "Over the internet"},
};

static void list(const Screen *screen, Menu *menu) {
    for (int id = 0; id < AUDIENCE_COUNT; id++) {
        menu_add(menu, (MenuItem){.id = id,
                                  .kind = ITEM_TILE,
                                  .place = rect_column(page_band(screen->size, -40, 88), id, AUDIENCE_COUNT),
                                  .label = CHOICES[id].label,
                                  .value = CHOICES[id].value});
    }
    menu_add_back(menu, screen->size);
}

static Next choose(Screen *screen, Pick pick) {
    const Difficulty *difficulty = screen->state;
    return next_play((SessionSetup){.kind = SESSION_HOST, .difficulty = *difficulty, .audience = (Audience)pick.id});
}

static void draw(const Screen *screen, Canvas *canvas) {
    draw_curtain(canvas);
    draw_heading(canvas, "Who will join?", page_at(screen->size, -180), 40, COLOR_ACCENT, screen_age(screen));
    draw_prose(canvas,
               "For friends anywhere, the game asks your router to open one port until you leave. Your link then "
               "shows your home's internet address, and nobody outside gets in without it.",
               90, 19, COLOR_TEXT_DIM);
}

const ScreenType AUDIENCE_MENU_SCREEN = {
    .title = "Host", .list = list, .choose = choose, .back = screen_close, .back_label = "Back", .draw = draw};

Screen *audience_menu_screen(Difficulty difficulty) {
    return screen_create(&AUDIENCE_MENU_SCREEN, &difficulty, sizeof difficulty);
}
