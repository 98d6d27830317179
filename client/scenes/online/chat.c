#include "scenes/online/chat.h"

#include "core/text.h"
#include "scenes/ui/notice.h"
#include "scenes/ui/widgets.h"

enum { ROW_PITCH = 25, ROWS_PER_LINE = 12, NAME_WIDTH = 150, ELLIPSIS_WIDTH = 20, BANNER_BYTES_MAX = 400 };

static const float LINE_SECONDS = 10, PING_SECONDS = 4;

static const RoomTalk *talk_of(const Chat *chat) { return client_talk(session_client(chat->session)); }

bool chat_is_logged(const Chat *chat) { return talk_of(chat)->about.logs_chat; }

static bool is_muted(const Chat *chat, const ChatLine *line) {
    return mutes_include(&chat->profile->book.mutes, line->from);
}

void chat_follow(Chat *chat, Audio *audio, Micros now) {
    chat->now = now;
    if (!session_is_online(chat->session) || !session_client(chat->session)) { return; }
    const RoomTalk *talk = talk_of(chat);
    if (chat->line_count == talk->line_count) { return; }
    while (chat->line_count < talk->line_count) { chat->heard_at[chat->line_count++ % CHAT_LINES_KEPT] = chat->now; }
    const ChatLine *newest = &talk->lines[(talk->line_count - 1) % CHAT_LINES_KEPT];
    if (!is_muted(chat, newest)) { audio_play(audio, newest->kind == CHAT_PINGED ? "ping" : "chat"); }
}

/* The next older line that is not muted and its age in seconds, or NULL. `passed` starts at 0. */
static const ChatLine *older_line(const Chat *chat, uint64_t *passed, float *age) {
    while (*passed < MIN(chat->line_count, CHAT_LINES_KEPT)) {
        uint64_t index = (chat->line_count - ++*passed) % CHAT_LINES_KEPT;
        *age = (float)(chat->now - chat->heard_at[index]) / (float)MICROS_PER_SECOND;
        const ChatLine *line = &talk_of(chat)->lines[index];
        if (!is_muted(chat, line)) { return line; }
    }
    return NULL;
}

static Color color_of_speaker(const ChatLine *line) {
    return line->seat == NO_SEAT ? COLOR_TEXT_DIM : color_of_player(line->seat);
}

static TextStyle style_of_text(float width, Color color) {
    return (TextStyle){FONT_TEXT, 17, 0, ALIGN_LEFT, color, width - ELLIPSIS_WIDTH};
}

/* Draws upward from the bottom of `place`, as many rows as fit, and returns the height taken. */
static float draw_line(Canvas *canvas, const ChatLine *line, Rect place, float alpha, bool backed) {
    bool is_notice = line->kind == CHAT_NOTICE;
    TextStyle name = {FONT_BOLD, 16, 0, ALIGN_LEFT, color_fade(color_of_speaker(line), alpha), NAME_WIDTH};
    float indent = is_notice ? 0 : MIN(canvas_text_width(canvas, line->name, name), NAME_WIDTH) + 10;
    Color color = color_fade(is_notice ? COLOR_ACCENT : COLOR_TEXT, alpha);
    TextStyle style = style_of_text(place.width - indent, color);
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

static bool fits_whole(Canvas *canvas, const ChatLine *notice, Rect place) {
    char row[LINE_SIZE];
    int rows = 0;
    for (const char *rest = notice->text; *rest; rows++) {
        rest = take_line(canvas, rest, style_of_text(place.width, COLOR_TEXT), row);
    }
    return (float)(rows * ROW_PITCH) <= place.height;
}

void chat_draw_lines(const Chat *chat, Canvas *canvas, Rect place, bool fleeting) {
    bool is_over_fight = session_frame(chat->session)->run != RUN_WAITING;
    Line banner = {""};
    float age = 0, banner_alpha = 0;
    const ChatLine *line = NULL;
    for (uint64_t passed = 0; (line = older_line(chat, &passed, &age));) {
        float fresh = saturate(LINE_SECONDS - age), alpha = fleeting ? fresh : 1;
        if (line->kind == CHAT_PINGED || alpha <= 0) { continue; }
        if (line->kind == CHAT_NOTICE && fresh > 0 && !fits_whole(canvas, line, place)) {
            if (strlen(banner.text) < BANNER_BYTES_MAX) { banner = line_of("\u200E%s  %s", line->text, banner.text); }
            banner_alpha = MAX(banner_alpha, fresh);
        } else if (place.height >= ROW_PITCH) {
            place.height -= draw_line(canvas, line, place, alpha, is_over_fight);
        }
    }
    if (banner.text[0]) { draw_notice_band(canvas, banner.text, COLOR_ACCENT, banner_alpha); }
}

void chat_draw_corner(const Chat *chat, Canvas *canvas, Vec size) {
    Rect place = page_footer(size);
    if (page_is_slim(size)) {
        place.y -= place.height + 8;
    } else {
        place.width -= 280; /* For the prompts. */
    }
    chat_draw_lines(chat, canvas, place, true);
}

/* The badge stands over the place. For one out of sight it waits at the screen's edge, and points the way. */
static void draw_ping(const View *view, Canvas *canvas, const ChatLine *line, float age) {
    Vec share = view_locate(view, vec_add(line->at, vec(0, 0.9F)));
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

void chat_draw_pings(const Chat *chat, const View *view, Canvas *canvas) {
    float age = 0;
    const ChatLine *line = NULL;
    for (uint64_t passed = 0; (line = older_line(chat, &passed, &age)) && age < PING_SECONDS;) {
        if (line->kind == CHAT_PINGED) { draw_ping(view, canvas, line, age); }
    }
}

const ChatLine *chat_last_said(const Chat *chat) {
    float age = 0;
    const ChatLine *line = NULL;
    for (uint64_t passed = 0; (line = older_line(chat, &passed, &age)) && line->kind != CHAT_SAID;) {}
    return line;
}
