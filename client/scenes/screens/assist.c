#include "scenes/screens/assist.h"

#include "core/text.h"
#include "scenes/profile/campaign.h"
#include "scenes/screens/party.h"
#include "scenes/ui/corner_button.h"
#include "scenes/ui/widgets.h"

/* A phase's id is its row times ENEMY_PHASES_MAX, plus the phase. */
enum { ROWS_MAX = 6, DIFFICULTY = ROWS_MAX * ENEMY_PHASES_MAX, FIRST_ROW_Y = -110, PHASE_WIDTH = 64 };

typedef struct {
    const Level *level;
    int reached;
} PracticeRow;

typedef struct {
    PracticeRow items[ROWS_MAX];
    int count;
} PracticeRows;

static const Frame *room_frame(AssistOffer offer) {
    return offer.session && session_is_online(offer.session) ? session_frame(offer.session) : NULL;
}

static void add_row(PracticeRows *rows, const Content *content, const Clears *clears) {
    int reached = campaign_phase_reached(content, clears);
    if (reached > 0 && rows->count < ROWS_MAX) { rows->items[rows->count++] = (PracticeRow){&content->level, reached}; }
}

static PracticeRows rows_of(AssistOffer offer) {
    PracticeRows rows = {0};
    const Frame *room = room_frame(offer);
    if (room && frame_leads(room) && room->run != RUN_FIGHTING && room->gauntlet.stage == GAUNTLET_NONE) {
        add_row(&rows, room->content, &offer.profile->clears);
    }
    /* From the last, so that a custom boss is not the one left out. */
    for (int index = room || !offer.catalog ? 0 : offer.catalog->level_count; index-- > 0;) {
        add_row(&rows, offer.catalog->levels[index], &offer.profile->clears);
    }
    return rows;
}

static bool offers_difficulty(AssistOffer offer) {
    const Frame *room = room_frame(offer);
    return room && !room->spectating && room->difficulty > DIFFICULTY_STORY;
}

static Difficulty own_difficulty(AssistOffer offer) {
    return MIN(client_chosen_difficulty(session_client(offer.session)), room_frame(offer)->difficulty);
}

void assist_add_button(const Screen *screen, Menu *menu, int id, AssistOffer offer) {
    if (!offers_difficulty(offer) && rows_of(offer).count == 0) { return; }
    menu_add_corner(menu, screen->size, id, room_frame(offer) ? "Assist" : "Practise");
}

static Rect row_place(Vec size, const PracticeRows *rows, int row) {
    return page_row(size, (float)(FIRST_ROW_Y + (rows->count - 1 - row) * BUTTON_PITCH));
}

static Rect phases_place(Rect row, int reached) {
    float width = MIN((float)(PHASE_WIDTH * (reached + 1)), row.width * 0.55F);
    return (Rect){row.x + row.width - width - 16, row.y + 4, width, row.height - 8};
}

static void list(const Screen *screen, Menu *menu) {
    AssistOffer offer = *(const AssistOffer *)screen->state;
    if (offers_difficulty(offer)) {
        menu_add(menu, (MenuItem){.id = DIFFICULTY,
                                  .kind = ITEM_CHOICE,
                                  .place = page_button(screen->size, -214, 0),
                                  .label = "My difficulty",
                                  .value = DIFFICULTY_NAMES[own_difficulty(offer)],
                                  .hint = "The party's run counts at the easiest that anyone took."});
    }
    PracticeRows rows = rows_of(offer);
    for (int row = rows.count; row-- > 0;) {
        int reached = rows.items[row].reached;
        Rect phases = phases_place(row_place(screen->size, &rows, row), reached);
        for (int phase = 0; phase <= reached; phase++) {
            menu_add(menu, (MenuItem){.id = row * ENEMY_PHASES_MAX + phase,
                                      .kind = ITEM_KEY,
                                      .place = rect_key(phases, phase, reached + 1),
                                      .label = menu_keep(menu, line_of("%d", phase + 1).text),
                                      .hint = phase > 0 ? "Practice earns no clear and no time." : "The whole fight."});
        }
    }
    menu_add_back(menu, screen->size);
}

static Next choose(Screen *screen, Pick pick) {
    AssistOffer offer = *(const AssistOffer *)screen->state;
    const Frame *room = room_frame(offer);
    if (pick.id == DIFFICULTY) {
        int choices = (int)room->difficulty + 1, chosen = ((int)own_difficulty(offer) + pick.step + choices) % choices;
        /* To take the room's is to follow it, should it rise. */
        client_choose_difficulty(session_client(offer.session),
                                 chosen + 1 == choices ? DIFFICULTY_BRUTAL : (Difficulty)chosen);
        return STAY;
    }
    if (room) {
        client_practise(session_client(offer.session), pick.id % ENEMY_PHASES_MAX);
        return screen_close(screen);
    }
    SessionSetup setup = campaign_setup(offer.profile, rows_of(offer).items[pick.id / ENEMY_PHASES_MAX].level->id);
    setup.first_phase = pick.id % ENEMY_PHASES_MAX;
    return next_play(setup);
}

static void draw(const Screen *screen, Canvas *canvas) {
    AssistOffer offer = *(const AssistOffer *)screen->state;
    PracticeRows rows = rows_of(offer);
    draw_curtain(canvas);
    draw_heading(canvas, room_frame(offer) ? "Assist" : "Practise", page_at(screen->size, -290), 34, COLOR_ACCENT,
                 screen_age(screen));
    if (rows.count > 0) {
        draw_capitals(canvas, "Begin at a phase that you have reached", page_at(screen->size, FIRST_ROW_Y - 46),
                      style_caption(ALIGN_CENTRE, COLOR_TEXT_DIM));
    }
    for (int row = 0; row < rows.count; row++) {
        Rect place = row_place(screen->size, &rows, row);
        float room = phases_place(place, rows.items[row].reached).x - place.x - 36;
        canvas_panel(canvas, place, color_fade(COLOR_PANEL, 0.9F), COLOR_PANEL_EDGE);
        draw_capitals_to_fit(canvas, rows.items[row].level->title, vec(place.x + 26, rect_centre(place).y),
                             (TextStyle){FONT_BOLD, 17, 2, ALIGN_LEFT, COLOR_TEXT, room});
    }
    draw_hint(canvas, menu_focused(&screen->menu)->hint, page_at(screen->size, 250));
}

const ScreenType ASSIST_SCREEN = {.title = "Assist",
                                  .pauses = true,
                                  .list = list,
                                  .choose = choose,
                                  .back = screen_close,
                                  .back_label = "Back",
                                  .draw = draw};

Screen *assist_screen(AssistOffer offer) { return screen_create(&ASSIST_SCREEN, &offer, sizeof offer); }
