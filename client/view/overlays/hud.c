#include "view/overlays/hud.h"

#include "core/text.h"
#include "sim/perks.h"
#include "sync/perk_names.h"
#include "view/paint/easing.h"
#include "view/paint/label.h"
#include "view/paint/shapes.h"

#define COLOR_EMPTY color_hex(0x302C58)
#define WITHDRAWAL 160.0F
#define BOON_GLOW_SECONDS 0.45F
#define TRAIL_WAIT_SECONDS 0.5F
enum { CHIP_PITCH = 232, CHIP_WIDTH = 212, CHIP_BOTTOM = 60, CHIP_BAR_WIDTH = 128, HEALTH_PIPS = 5 };
enum { CHIP_HEIGHT = 48, BOON_ROW = 21, ENERGY_NOTCHES_MAX = 5 };
enum { BOSS_BAR_WIDTH = 600, POSTURE_WIDTH = 340, TOP_ROW_WIDTH = 900, TOP_ROW_HEIGHT = 78 };

static void bar_advance(HudBar *bar, float value, float seconds) {
    if (value < bar->value && bar->trail <= bar->value) { bar->trail_wait = TRAIL_WAIT_SECONDS; }
    bar->value = value;
    bar->trail_wait = MAX(bar->trail_wait - seconds, 0);
    if (bar->trail_wait == 0) { bar->trail = approach(bar->trail, value, seconds * 0.35F); }
    bar->trail = MAX(bar->trail, value);
}

/* The share of the bar that is full: of all its health, or of the present phase's. */
static float bar_share(const BossBars *boss) {
    const Enemy *enemy = boss->enemy;
    if (!enemy->bar_per_phase) { return saturate(boss->health); }
    int phase = CLAMP(boss->phase, 0, enemy->phase_count - 1);
    float empty = phase + 1 < enemy->phase_count ? enemy->phases[phase + 1].health : 0;
    return progress(boss->health, empty, enemy->phases[phase].health);
}

void hud_react(Hud *hud, const Frame *frame, const Cue *cue) {
    if (cue->kind != CUE_DEED || !deed_is_of_perk(&cue->deed)) { return; }
    int boon = frame->content->kits->perks[cue->deed.index].boon;
    if (boon != NO_BOON) { hud->boon_glows[cue->seat][boon] = 1; }
}

void hud_advance(Hud *hud, const Frame *frame, float seconds) {
    const BossBars *boss = &frame->boss;
    if (boss->enemy) {
        hud->boss = boss->enemy;
        hud->phase = boss->phase;
    }
    hud->boss_shown = approach(hud->boss_shown, boss->enemy ? 1 : 0, seconds / 1.2F);
    /* A new bar starts empty, and fills on screen. */
    bar_advance(&hud->boss_health, boss->enemy ? MIN(bar_share(boss), hud->boss_health.value + seconds) : 0, seconds);
    hud->posture = chase(hud->posture, boss->enemy ? saturate(boss->posture) : 0, 14, seconds);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        float share = (float)frame->avatars[seat].health / (float)frame->content->player.health;
        bar_advance(&hud->healths[seat], saturate(share), seconds);
        for (int boon = 0; boon < frame->content->kits->boon_count; boon++) {
            hud->boon_glows[seat][boon] = approach(hud->boon_glows[seat][boon], 0, seconds / BOON_GLOW_SECONDS);
        }
    }
}

static void fill_bar(Canvas *canvas, Rect bar, float share, Color color) {
    bar.width *= saturate(share);
    canvas_gradient_down(canvas, bar, color, color_shade(color, 0.78F));
}

static Rect framed(Rect bar, float by) {
    return (Rect){bar.x - by, bar.y - by, bar.width + 2 * by, bar.height + 2 * by};
}

/* A diamond for each bar, hollow once it is spent. */
static void draw_bars_left(Canvas *canvas, const Hud *hud, Vec at, float shown) {
    for (int i = 0; i < hud->boss->phase_count; i++) {
        float x = at.x - 22 * (float)i;
        const Vec diamond[] = {{x - 8, at.y}, {x, at.y - 9}, {x + 8, at.y}, {x, at.y + 9}};
        canvas_polygon(canvas, diamond, 4, color_fade(i < hud->phase ? COLOR_INK : COLOR_WHITE, shown));
        canvas_outline(canvas, diamond, 4, 1.5F, color_fade(COLOR_ACCENT, shown));
    }
}

static void draw_boss_bars(Canvas *canvas, const Hud *hud, const Art *art) {
    float shown = saturate(hud->boss_shown * 3), opened = ease_out(hud->boss_shown), middle = canvas->size.x / 2;
    char title[2 * sizeof hud->boss->title];
    text_copy_capitals(title, sizeof title, hud->boss->title);
    canvas_glow(canvas, vec(middle, 20), vec(520, 110), color_fade(COLOR_INK, 0.75F * shown));
    TextStyle style = {FONT_TITLE,    25, lerp(16, 7, opened), ALIGN_CENTRE, color_fade(COLOR_TEXT, shown),
                       BOSS_BAR_WIDTH};
    canvas_text(canvas, title, vec(middle, 25), style);

    Rect bar = {middle - BOSS_BAR_WIDTH / 2.0F, 47, BOSS_BAR_WIDTH, 10};
    Color ink = color_fade(COLOR_INK, shown);
    canvas_rect(canvas, framed(bar, 3), ink);
    fill_bar(canvas, bar, 1, color_fade(COLOR_EMPTY, shown));
    fill_bar(canvas, bar, hud->boss_health.trail * opened, color_fade(color_hex(0xA890F0), shown));
    fill_bar(canvas, bar, hud->boss_health.value * opened, color_fade(COLOR_WHITE, shown));
    if (hud->boss->bar_per_phase) { draw_bars_left(canvas, hud, vec(bar.x - 18, bar.y + bar.height / 2), shown); }
    for (int i = 1; i < hud->boss->phase_count && !hud->boss->bar_per_phase; i++) {
        canvas_rect(canvas, (Rect){bar.x + bar.width * hud->boss->phases[i].health - 1.5F, bar.y, 3, bar.height}, ink);
    }

    if (hud->boss->posture == 0) { return; }
    Rect track = {middle - POSTURE_WIDTH / 2.0F, 65, POSTURE_WIDTH, 5};
    float half = hud->posture * POSTURE_WIDTH / 2, alarm = progress(hud->posture, 0.7F, 1);
    canvas_rect(canvas, framed(track, 1), color_fade(ink, 0.7F));
    fill_bar(canvas, track, 1, color_fade(COLOR_EMPTY, shown));
    fill_bar(canvas, (Rect){middle - half, track.y, 2 * half, track.height}, 1, color_fade(COLOR_PARRY, shown));
    Vec centre = vec(middle, track.y + track.height / 2);
    canvas_glow(canvas, centre, vec(half * 1.4F, 16), color_light(COLOR_PARRY_TRAIL, 0.6F * alarm * shown));
    canvas_sprite(canvas, &art->effects.star->base, transform_at(centre, 0, 0.16F + 0.14F * alarm),
                  color_fade(COLOR_WHITE, shown));
}

/* Its bone called "head", or else the one that has a picture for each seat. */
static const Picture *head_of(const Rig *rig, int seat) {
    const Picture *head = NULL;
    for (const Bone *bone = rig->bones; bone < rig->bones + rig->bone_count; bone++) {
        if (strcmp(bone->name.text, "head") == 0) { return bone->pictures[seat]; }
        if (bone->pictures[0] != bone->pictures[1]) { head = bone->pictures[seat]; }
    }
    return head;
}

void hud_draw_portrait(Canvas *canvas, const Rig *rig, int seat, Vec at, float scale, Color color) {
    const Picture *head = head_of(rig, seat);
    if (!head) { return; }
    Rect bounds = head->silhouette.bounds;
    scale /= MAX(MAX(bounds.width / 50, bounds.height / 44), 1);
    Vec middle = vec(bounds.x + bounds.width / 2, bounds.y + bounds.height / 2);
    picture_draw(canvas, head, transform_at(vec_along(at, middle, -scale), 0, scale), color, 0.15F);
}

static void draw_health_pips(Canvas *canvas, Vec at, const HudBar *health, Color color) {
    float pitch = (CHIP_BAR_WIDTH + 3.0F) / HEALTH_PIPS;
    for (int i = 0; i < HEALTH_PIPS; i++) {
        Rect pip = {at.x + (float)i * pitch, at.y, pitch - 3, 9};
        fill_bar(canvas, pip, 1, COLOR_EMPTY);
        fill_bar(canvas, pip, health->trail * HEALTH_PIPS - (float)i, COLOR_DODGE);
        fill_bar(canvas, pip, health->value * HEALTH_PIPS - (float)i, color);
    }
}

/* The energy, with a notch at each use that it pays for; and the skill's icon, which is dark while it pays for none. */
static void draw_skill(Canvas *canvas, const Art *art, const Content *content, const Avatar *avatar, Vec at) {
    int cost = player_skill_cost(content, &(PlayerState){.loadout = avatar->loadout}), full = content->player.energy;
    bool is_ready = avatar->energy >= cost;
    Rect bar = {at.x, at.y, CHIP_BAR_WIDTH, 4};
    fill_bar(canvas, bar, 1, COLOR_EMPTY);
    fill_bar(canvas, bar, (float)avatar->energy / (float)full, color_shade(COLOR_ACCENT, is_ready ? 1 : 0.55F));
    for (int notch = cost; cost * ENERGY_NOTCHES_MAX >= full && notch < full; notch += cost) {
        canvas_rect(canvas, (Rect){bar.x + bar.width * (float)notch / (float)full - 1, bar.y, 2, bar.height},
                    COLOR_INK);
    }
    icon_draw(canvas, &art->named_icons, avatar_fighter(content, avatar)->label.icon.text, vec(at.x - 13, at.y + 1), 22,
              color_shade(COLOR_WHITE, is_ready ? 1 : 0.4F));
}

/* They close up to fit the chip. Each swells as it takes effect, and a teammate's are dim until then. */
static void draw_boons(Canvas *canvas, const Hud *hud, const Art *art, const Frame *frame, int seat, Vec at) {
    const Kits *kits = frame->content->kits;
    const Avatar *avatar = &frame->avatars[seat];
    float pitch = MIN(BOON_ROW, (CHIP_WIDTH - 12.0F) / (float)MAX(boon_set_count(&avatar->loadout.boons), 1));
    for (int boon = 0; boon < kits->boon_count; boon++) {
        if (!boon_set_has(&avatar->loadout.boons, boon)) { continue; }
        float glow = hud->boon_glows[seat][boon];
        icon_draw(canvas, &art->named_icons, kits->boons[boon].label.icon.text, vec(at.x + pitch / 2, at.y - 6 * glow),
                  MIN(pitch + 2, BOON_ROW) + 12 * glow,
                  color_shade(COLOR_WHITE, frame_is_own(frame, seat) ? 1 : 0.6F + 0.4F * glow));
        at.x += pitch;
    }
}

static void draw_chip(Canvas *canvas, const Hud *hud, const Art *art, const Frame *frame, int seat, Vec at) {
    const Avatar *avatar = &frame->avatars[seat];
    bool is_down = avatar->move == MOVE_DOWNED;
    Color color = color_shade(color_of_player(seat), is_down || !avatar->connected ? 0.55F : 1);
    picture_draw(canvas, art->icons.chip, transform_at(at, 0, 1), color, 0);
    hud_draw_portrait(canvas, art_fighter_rig(art, avatar_fighter(frame->content, avatar)), seat,
                      vec(at.x + 33, at.y + 24), 1, color);
    picture_draw(canvas, art->icons.marks[seat], transform_at(vec(at.x + 194, at.y + 13), 0, 0.62F), color, 0);
    if (frame_is_own(frame, seat)) {
        canvas_line(canvas, vec(at.x + 12, at.y), vec(at.x + CHIP_WIDTH, at.y), 2, color);
    }

    char name[2 * PLAYER_NAME_SIZE];
    text_copy_capitals(name, sizeof name, avatar->name);
    TextStyle style = {FONT_BOLD, 13, 1.5F, ALIGN_LEFT, avatar->connected ? COLOR_TEXT : COLOR_TEXT_DIM, 92};
    canvas_text(canvas, (char[]){'P', (char)('1' + seat), '\0'}, vec(at.x + 68, at.y + 14), style);
    canvas_text(canvas, name, vec(at.x + 93, at.y + 14), style);
    Vec bars = vec(at.x + 66, at.y + 25);
    if (!avatar->connected) {
        canvas_text(canvas, "AWAY", vec(bars.x, bars.y + 8), style);
    } else if (is_down) {
        Rect bar = {bars.x + 56, bars.y + 5, CHIP_BAR_WIDTH - 58, 6};
        canvas_text(canvas, "DOWN", vec(bars.x, bars.y + 8), style);
        fill_bar(canvas, bar, 1, COLOR_EMPTY);
        fill_bar(canvas, bar, avatar->revived_share, COLOR_WHITE);
    } else {
        draw_health_pips(canvas, bars, &hud->healths[seat], color);
        draw_skill(canvas, art, frame->content, avatar, vec(bars.x - 2, bars.y + 13));
    }
    draw_boons(canvas, hud, art, frame, seat, vec(at.x, at.y + CHIP_HEIGHT + BOON_ROW / 2.0F));
}

/* Each digit has a cell of its own, so the figures do not jitter. */
static void draw_timer(Canvas *canvas, int32_t millis) {
    RunTime time = run_time_format(millis);
    const char *text = time.text;
    int length = (int)strlen(text);
    float x = canvas->size.x - 22;
    for (int i = length - 1; i >= 0; i--) {
        bool is_fraction = i >= length - 4, is_digit = text[i] >= '0' && text[i] <= '9';
        TextStyle style = {FONT_BOLD, is_fraction ? 15 : 20, 0, ALIGN_CENTRE, is_fraction ? COLOR_TEXT_DIM : COLOR_TEXT,
                           0};
        float cell = style.size * (is_digit ? 0.64F : 0.34F);
        canvas_text(canvas, (char[]){text[i], '\0'}, vec(x - cell / 2, is_fraction ? 27 : 25), style);
        x -= cell;
    }
}

static void draw_poor_link(Canvas *canvas, const LinkQuality *link) {
    for (int i = 0; i < 3; i++) {
        float height = 6 + 5 * (float)i;
        Color color = i == 0 && !link->frozen ? COLOR_TEXT : color_fade(COLOR_TEXT, 0.3F);
        canvas_rect(canvas, (Rect){22 + 7 * (float)i, 33 - height, 5, height}, color);
    }
    char text[24];
    snprintf(text, sizeof text, "%d ms", link->round_trip_millis);
    canvas_text(canvas, link->frozen ? "NO SIGNAL" : text, vec(50, 27),
                (TextStyle){.font = FONT_BOLD, .size = 13, .tracking = 1, .color = COLOR_TEXT});
}

static float top_row_scale(Viewport viewport) {
    return MIN(viewport.ui_scale, viewport.aspect * CANVAS_HEIGHT / TOP_ROW_WIDTH);
}

float hud_bars_share(Viewport viewport) { return top_row_scale(viewport) * TOP_ROW_HEIGHT / CANVAS_HEIGHT; }

void hud_draw(Canvas *canvas, const Hud *hud, const Art *art, const Frame *frame, float scale) {
    canvas_begin(canvas, 1);
    float width = canvas->size.x;
    canvas_begin(canvas, top_row_scale((Viewport){width / CANVAS_HEIGHT, scale}));
    canvas_warp(canvas, transform_at(vec(0, -WITHDRAWAL * hud->withdrawn), 0, 1));
    if (hud->boss && hud->boss_shown > 0) { draw_boss_bars(canvas, hud, art); }
    if (frame->run != RUN_WAITING) { draw_timer(canvas, MAX(frame->run_millis, 0)); }
    if (frame->gauntlet.stage == GAUNTLET_FIGHT) {
        canvas_text(canvas, line_of("FIGHT %d OF %d", frame->gauntlet.place + 1, frame->gauntlet.fights).text,
                    vec(canvas->size.x - 22, 47), (TextStyle){FONT_BOLD, 12, 1, ALIGN_RIGHT, COLOR_ACCENT, 0});
    }
    hud_draw_countdown(canvas, frame, vec(canvas->size.x / 2, TOP_ROW_HEIGHT + 40));
    if (frame->link.poor || frame->link.frozen) { draw_poor_link(canvas, &frame->link); }

    float row = 0, lift = 0;
    for (const Avatar *avatar = frame->avatars; avatar < frame->avatars + PLAYERS_MAX; avatar++) {
        row += avatar->seated ? CHIP_PITCH : 0;
        if (boon_set_count(&avatar->loadout.boons) > 0) { lift = CHIP_HEIGHT + BOON_ROW + 1 - CHIP_BOTTOM; }
    }
    canvas_begin(canvas, MIN(scale, width / (MAX(row, 2 * CHIP_PITCH) + 1))); /* Even a lone chip takes at most half. */
    Vec at = vec(roundf((canvas->size.x - row + CHIP_PITCH - CHIP_WIDTH) / 2), canvas->size.y - CHIP_BOTTOM);
    at.y += WITHDRAWAL * hud->withdrawn - lift;
    if (row > CHIP_PITCH) { hud_draw_revives(canvas, frame, vec(canvas->size.x / 2, at.y - 19)); }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (!frame->avatars[seat].seated) { continue; }
        draw_chip(canvas, hud, art, frame, seat, at);
        at.x += CHIP_PITCH;
    }
}
