#include "scenes/online/chat.h"

#include "core/text.h"
#include "scenes/online/lobby.h"
#include "scenes/ui/widgets.h"

enum { ROW_PITCH = 25, ROWS_PER_LINE = 12, NAME_WIDTH = 150, FIELD_HEIGHT = 48, SEND_WIDTH = 100, ELLIPSIS_WIDTH = 20 };

static const float LINE_SECONDS = 10, PING_SECONDS = 4;

static const RoomTalk *talk_of(const App *app) { return client_talk(session_client(app->session)); }

void chat_follow(App *app) {
    Chat *chat = &app->online.chat;
    const RoomTalk *talk = talk_of(app);
    if (chat->line_count == talk->line_count) { return; }
    while (chat->line_count < talk->line_count) { chat->heard_at[chat->line_count++ % CHAT_LINES_KEPT] = app->now; }
    audio_play(app->audio,
               talk->lines[(talk->line_count - 1) % CHAT_LINES_KEPT].kind == CHAT_PINGED ? "accept" : "move");
}

/* The line `back` before the newest and its age in seconds, or NULL. */
static const ChatLine *line_before(const App *app, uint64_t back, float *age) {
    const Chat *chat = &app->online.chat;
    if (back >= MIN(chat->line_count, CHAT_LINES_KEPT)) { return NULL; }
    uint64_t index = (chat->line_count - 1 - back) % CHAT_LINES_KEPT;
    *age = (float)(app->now - chat->heard_at[index]) / (float)MICROS_PER_SECOND;
    return &talk_of(app)->lines[index];
}

static Color color_of_speaker(const ChatLine *line) {
    return line->seat == NO_SEAT ? COLOR_TEXT_DIM : color_of_player(line->seat);
}

/* Draws upward from the bottom of `place`, as many rows as fit, and returns the height taken. */
static float draw_line(Canvas *canvas, const ChatLine *line, Rect place, float alpha, bool backed) {
    bool is_notice = line->kind == CHAT_NOTICE;
    TextStyle name = {FONT_BOLD, 16, 0, ALIGN_LEFT, color_fade(color_of_speaker(line), alpha), NAME_WIDTH};
    float indent = is_notice ? 0 : MIN(canvas_text_width(canvas, line->name, name), NAME_WIDTH) + 10;
    Color color = color_fade(is_notice ? COLOR_ACCENT : COLOR_TEXT, alpha);
    TextStyle style = {FONT_TEXT, 17, 0, ALIGN_LEFT, color, place.width - indent - ELLIPSIS_WIDTH};
    char rows[ROWS_PER_LINE][LINE_SIZE];
    int count = 0;
    for (const char *rest = line->text; *rest && count < MIN(ROWS_PER_LINE, (int)(place.height / ROW_PITCH));) {
        rest = take_line(canvas, rest, style, rows[count++]);
        bool is_last = count == (int)(place.height / ROW_PITCH);
        if (*rest && is_last) { SDL_strlcat(rows[count - 1], " …", LINE_SIZE); }
    }
    style.width_max = 0;
    float height = (float)(count * ROW_PITCH);
    for (int row = 0; row < count; row++) {
        Vec at = vec(place.x, place.y + place.height - height + ((float)row + 0.5F) * ROW_PITCH);
        if (backed) {
            float width = indent + canvas_text_width(canvas, rows[row], style) + 16;
            canvas_rect(canvas, (Rect){at.x - 8, at.y - ROW_PITCH / 2.0F, width, ROW_PITCH},
                        color_fade(COLOR_INK, 0.72F * alpha));
        }
        if (row == 0 && !is_notice) { canvas_text(canvas, line->name, at, name); }
        /* A notice is English, even when it starts with a name that runs leftward. */
        canvas_text(canvas, line_of("%s%s", is_notice ? "\u200E" : "", rows[row]).text, vec(at.x + indent, at.y),
                    style);
    }
    return height;
}

void chat_draw_lines(const App *app, Canvas *canvas, Rect place, bool fleeting) {
    float age = 0;
    const ChatLine *line = NULL;
    for (uint64_t back = 0; place.height >= ROW_PITCH && (line = line_before(app, back, &age)); back++) {
        float alpha = fleeting ? saturate(LINE_SECONDS - age) : 1;
        if (line->kind == CHAT_PINGED || alpha <= 0) { continue; }
        place.height -= draw_line(canvas, line, place, alpha, app_base_scene(app)->shows_fight);
    }
}

void chat_draw_corner(const App *app, Canvas *canvas) {
    Rect place = page_footer(app->screen);
    if (page_is_slim(app->screen)) {
        place.y -= place.height + 8;
    } else {
        place.width = MIN(place.width - 280, 420);
    }
    chat_draw_lines(app, canvas, place, true);
}

/* The badge stands over the place. For one out of sight it waits at the screen's edge, and points the way. */
static void draw_ping(const App *app, Canvas *canvas, const ChatLine *line, float age) {
    Vec share = view_locate(app->view, vec_add(line->at, vec(0, 0.9F)));
    Vec place = vec(share.x * canvas->size.x, share.y * canvas->size.y);
    Vec badge = vec(CLAMP(place.x, 70, canvas->size.x - 70), CLAMP(place.y - 140, 130, canvas->size.y - 130));
    Color color = color_fade(color_of_speaker(line), saturate(2 * (PING_SECONDS - age)));
    float ripple = fmodf(age, 1);
    canvas_ring(canvas, place, lerp(22, 74, ease_out(ripple)), 3, color_fade(color, 1 - ripple));
    Vec away = vec_sub(place, badge), way = vec_scale(away, 1 / MAX(sqrtf(vec_dot(away, away)), 1));
    canvas_chevron(canvas, vec_add(badge, vec_scale(way, 32)), way, 10, color);
    canvas_disc(canvas, badge, 17, color_fade(COLOR_INK, 0.85F * color.a));
    canvas_ring(canvas, badge, 17, 2.5F, color);
    canvas_text(canvas, "!", badge, (TextStyle){FONT_BOLD, 22, 0, ALIGN_CENTRE, color, 0});
    canvas_text(canvas, line->name, vec(badge.x, badge.y - 32),
                (TextStyle){FONT_BOLD, 15, 1, ALIGN_CENTRE, color, 130});
}

void chat_draw_pings(const App *app, Canvas *canvas) {
    float age = 0;
    const ChatLine *line = NULL;
    for (uint64_t back = 0; (line = line_before(app, back, &age)) && age < PING_SECONDS; back++) {
        if (line->kind == CHAT_PINGED) { draw_ping(app, canvas, line, age); }
    }
}

void chat_open(App *app) {
    Entry *draft = &app->online.chat.draft;
    if (!draft->size) { entry_start(draft, "", CHAT_TEXT_SIZE, false); }
    app->online.lobby_tab = LOBBY_CHAT;
    app_open(app, &CHAT_SCENE);
}

/* With a keyboard at hand it is one line over the scene. Otherwise it needs the screen for keys. */
static bool is_one_line(const App *app) {
    return app->devices.in_use == DEVICE_KEYS || app->devices.in_use == DEVICE_MOUSE;
}

static bool is_in_lobby(const App *app) { return app_base_scene(app) == &LOBBY_SCENE; }

static Vec fit(const App *app, Vec screen) {
    return is_one_line(app) && is_in_lobby(app) ? LOBBY_SCENE.fit(app, screen) : screen;
}

static Rect line_place(const App *app) {
    if (is_in_lobby(app)) { return lobby_layout(app).buttons; }
    float above_hud = 100 * MAX(settings_share(&app->settings, SETTING_UI_SCALE) * page_squeeze(app->screen), 1);
    return rect_around(vec(app->screen.x / 2, app->screen.y - above_hud), page_width(app->screen), FIELD_HEIGHT);
}

static void list(const App *app, Menu *menu) {
    entry_list(&app->online.chat.draft, menu, app->screen, app->devices.in_use, "Send");
    if (!is_one_line(app)) { return; }
    Rect line = line_place(app);
    menu->count = 1;
    menu->items[0].kind = ITEM_KEY;
    menu->items[0].place = (Rect){line.x + line.width - SEND_WIDTH, line.y, SEND_WIDTH, line.height};
}

static void close_chat(App *app) {
    app->online.chat.draft = (Entry){0};
    app_close(app);
}

static void choose(App *app, Pick pick) {
    Entry *draft = &app->online.chat.draft;
    if (!entry_choose(draft, pick)) { return; }
    if (session_status(app->session)->state != CLIENT_PLAYING) {
        error_set(&draft->problem, "Not sent: reconnecting.");
        return;
    }
    client_say(session_client(app->session), draft->text);
    close_chat(app);
}

/* The keys hide the conversation, so what is being answered stands under the text. */
static Error last_said(const App *app) {
    Error said = {"Everyone in the room will see it."};
    float age = 0;
    const ChatLine *line = NULL;
    for (uint64_t back = 0; (line = line_before(app, back, &age)) && line->kind != CHAT_SAID;) { back++; }
    if (line) { error_set(&said, "%s: %s", line->name, line->text); }
    return said;
}

static void type(App *app, const SDL_Event *event) { entry_type(&app->online.chat.draft, event); }

static void draw(const App *app, Canvas *canvas) {
    const Entry *draft = &app->online.chat.draft;
    if (!is_one_line(app)) {
        entry_draw(draft, canvas, app->devices.in_use, "Chat", last_said(app).text, app_scene_age(app));
        return;
    }
    Rect line = line_place(app);
    if (is_in_lobby(app)) {
        LOBBY_SCENE.draw(app, canvas);
    } else {
        chat_draw_lines(app, canvas, (Rect){line.x + 20, line.y - 210, line.width - 40, 200}, false);
    }
    line.width -= SEND_WIDTH;
    entry_draw_field(draft, canvas, line, app_scene_age(app));
}

const Scene CHAT_SCENE = {
    .title = "Chat", .fit = fit, .list = list, .choose = choose, .back = close_chat, .type = type, .draw = draw};
