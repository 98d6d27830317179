/* strip: bots fight, and frames from one action or moment on are saved side by side. scripts/strip runs it. */
#include "../client/view/fight_screen.h"

#include "content/kit_lists.h"
#include "core/options.h"
#include "local/local.h"
#include "support/art_load.h"
#include "sync/perk_names.h"

enum { FIGHTS_MAX = 12, SETTLING_TICKS = 200, FIGHT_TICKS_MAX = 12 * 60 * TICKS_PER_SECOND };

static const char *const MOMENTS[MOMENT_KIND_COUNT] = {"", "entrance", "phase", "break", "finisher", "kill", "pose"};

static struct {
    const char *contents[OVERLAYS_MAX], *force, *fighters, *boons;
    int64_t players, frames, every, after, columns, width, seed, skip, phase, zoom;
    int difficulty, skill;
    bool calm, hitboxes;
} given = {.players = 4,
           .frames = 6,
           .columns = 3,
           .width = 640,
           .zoom = 1,
           .seed = 1,
           .difficulty = DIFFICULTY_NORMAL,
           .skill = SKILL_EXPERT};

static const Option OPTIONS[] = {
    {"force", "ACTION", "of the boss: start it at once, instead of waiting for it", .text = &given.force},
    {"phase", "N", "that the boss is put in (1)", .integer = &given.phase, .min = 1, .max = ENEMY_PHASES_MAX},
    {"players", "N", "bots in the party (4)", .integer = &given.players, .min = 1, .max = PLAYERS_MAX},
    {"fighter", "ID[,ID...]", "that the bots play, seat by seat", .text = &given.fighters},
    {"boons", "ID[,ID...]", "that each bot has", .text = &given.boons},
    {"frames", "N", "in the strip (6)", .integer = &given.frames, .min = 1, .max = 48},
    {"every", "TICKS", "between frames (to span the action; else 20)", .integer = &given.every, .min = 1, .max = 3600},
    {"after", "TICKS", "until the first frame (half of --every)", .integer = &given.after, .min = 1, .max = 36000},
    {"skip", "N", "times that it is let pass first", .integer = &given.skip, .max = 100},
    {"columns", "N", "frames in a row (3)", .integer = &given.columns, .min = 1, .max = 12},
    {"width", "PIXELS", "of each frame (640)", .integer = &given.width, .min = 160, .max = 1920},
    {"zoom", "N", "show a part so many times smaller, about the first bot (1)", .integer = &given.zoom, .min = 1,
     .max = 4},
    {"seed", "N", "of the first fight (1)", .integer = &given.seed, .max = UINT32_MAX},
    {"difficulty", NULL, "(normal)", .choice = &given.difficulty, .choices = DIFFICULTY_NAMES,
     .choice_count = DIFFICULTY_COUNT},
    {"skill", NULL, "of the bots (expert)", .choice = &given.skill, .choices = SKILL_NAMES,
     .choice_count = SKILL_COUNT},
    {"content", "DIR", "laid over the built-in content", .texts = given.contents, .max = OVERLAYS_MAX},
    {"calm", NULL, "with shake and flashes off", .flag = &given.calm},
    {"hitboxes", NULL, "outline what hits", .flag = &given.hitboxes},
};

static const Program PROGRAM = {
    .name = "scripts/strip",
    .usage = "Usage: scripts/strip LEVEL WHAT FILE.png [OPTIONS]\n\n"
             "WHAT is an enemy's action, an event such as unison or check_won, a deed such as caught, or a moment:\n"
             "entrance, phase, break, finisher, kill or pose. It can also be the clip of a move of the first bot's,\n"
             "such as slash_2 or skill, or one of its boons.\n",
    .examples = "  scripts/strip forgemaster slam slam.png --players 2\n"
                "  scripts/strip forgemaster explosion boom.png --force explosion --phase 2\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
};

static FightScreen shown;
static FighterList fighters;
static BoonSet boons;

typedef struct {
    Local *local;
    Client *client;
    Tick ticks;
    uint64_t cue_cursor;
    bool needs_phase, needs_force;
    Tick next_order; /* The boss's openings are let finish first. */
} BotFight;

static int action_named(const Content *content, const Enemy *enemy, const char *name) {
    for (int index = 0; index < content->action_count; index++) {
        const Action *action = &content->actions[index];
        if (&content->enemies[action->enemy] == enemy && strcmp(action->name.text, name) == 0) { return index; }
    }
    options_reject(&PROGRAM, "%s has no action '%s'", enemy->name.text, name);
}

static bool give_order(void *context, const World *world, WorldInput *out) {
    BotFight *fight = context;
    const EnemyState *boss = world->run.state == RUN_FIGHTING ? world_boss(world) : NULL;
    if (!boss) { fight->next_order = world->tick + SETTLING_TICKS; }
    if (!boss || world->tick < fight->next_order || !(fight->needs_phase || fight->needs_force)) { return false; }
    if (fight->needs_phase) {
        *out = (WorldInput){.kind = INPUT_SET_PHASE,
                            .index = (int32_t)(boss->enemy - world->content->enemies),
                            .value = (int32_t)given.phase - 1};
        fight->needs_phase = false;
    } else {
        *out =
            (WorldInput){.kind = INPUT_FORCE_ACTION, .index = action_named(world->content, boss->enemy, given.force)};
        fight->needs_force = false;
    }
    fight->next_order = world->tick + (Tick)2 * SETTLING_TICKS;
    return true;
}

static const Frame *step(BotFight *fight) {
    local_advance(fight->local, micros_of(++fight->ticks) - local_now(fight->local));
    const Frame *frame = client_frame(fight->client);
    if (frame) { fight_screen_advance(&shown, frame, 1); }
    return frame;
}

/* The ticks that the first bot's move or boon is worth, if the deed begins one of that name; otherwise 0. */
static int64_t span_of_own_deed(const Frame *frame, const Deed *deed, const char *what) {
    const Kits *kits = frame->content->kits;
    if (deed_is_of_perk(deed)) {
        int boon = kits->perks[deed->index].boon;
        return boon != NO_BOON && strcmp(kits->boons[boon].label.id.text, what) == 0 ? 5 * given.frames : 0;
    }
    const Swing *swing = swing_of(player_rules(frame->content, frame->own), (Move)frame->own->move);
    bool begins = deed->kind == DEED_SWING || deed->kind == DEED_SKILL || deed->kind == DEED_COUNTER;
    return begins && swing && strcmp(swing->clip.text, what) == 0 ? swing->ticks : 0;
}

/* How many ticks are worth showing, if `what` begins in this frame; otherwise 0. */
static int64_t span_beginning(BotFight *fight, const Frame *frame, const char *what, MomentKind before) {
    int64_t span = 0, usual = 20 * given.frames;
    MomentKind moment = shown.fight.moments.now.kind;
    if (moment != before && strcmp(MOMENTS[moment], what) == 0) { return usual; }
    for (const Cue *cue; (cue = frame_next_cue(frame, &fight->cue_cursor));) {
        if (cue->kind == CUE_ACTION && strcmp(cue->action->name.text, what) == 0) { span = cue->action->ticks; }
        if (cue->kind == CUE_STAGE && strcmp(cue->event, what) == 0) { span = usual; }
        bool is_deed = cue->kind == CUE_DEED && cue->deed.kind != DEED_FINISHER;
        if (is_deed && strcmp(DEED_TRAITS[cue->deed.kind].name, what) == 0) { span = usual; }
        int64_t own = cue->kind == CUE_DEED && cue->seat == 0 ? span_of_own_deed(frame, &cue->deed, what) : 0;
        if (own > 0) { return own; }
    }
    return span;
}

static void save_strip(BotFight *fight, int64_t span, const char *path) {
    int width = (int)given.width, height = width * 9 / 16, columns = (int)MIN(given.columns, given.frames);
    Screen sheet =
        screen_open(columns * (width + 4) - 4, ((int)given.frames + columns - 1) / columns * (height + 4) - 4);
    screen_fill(sheet, 0xFFFFFF);
    int64_t every = given.every ? given.every : MAX(span / given.frames, 1), tick = 0;
    ViewOptions options = VIEW_OPTIONS_DEFAULT;
    options.hitboxes = given.hitboxes;
    options.flashes = !given.calm;
    options.shake = given.calm ? 0 : 1;
    int most_calls = 0;
    printf("%s: ticks", path);
    for (int index = 0; index < given.frames; index++) {
        for (; tick < (given.after ? given.after : every / 2) + index * every; tick++) { step(fight); }
        shown.canvas->draw_calls = 0;
        fight_screen_draw(&shown, client_frame(fight->client), options);
        most_calls = MAX(most_calls, shown.canvas->draw_calls);
        SDL_Rect place = {index % columns * (width + 4), index / columns * (height + 4), width, height};
        Vec feet = client_frame(fight->client)->avatars[0].position;
        SDL_Rect bot = fight_screen_area(&shown, (Box){.centre = {feet.x, feet.y + 1.6F}});
        SDL_Rect part = {CLAMP(bot.x - width / 2, 0, shown.screen.pixels->w - width),
                         CLAMP(bot.y - height / 2, 0, shown.screen.pixels->h - height), width, height};
        SDL_BlitSurface(shown.screen.pixels, &part, sheet.pixels, &place);
        printf(" %d", (int)tick);
    }
    printf("; at most %d draw calls\n", most_calls);
    Error error;
    if (!image_save_screen(sheet.renderer, path, &error)) { options_reject(&PROGRAM, "%s", error.text); }
    screen_close(sheet);
}

static bool film(const Content *content, uint64_t seed, const char *what, const char *path) {
    BotFight fight = {.needs_phase = given.phase > 1, .needs_force = given.force != NULL};
    fight.local = local_create(&(LocalConfig){.catalog = &catalog,
                                              .level = content->level.id,
                                              .difficulty = (Difficulty)given.difficulty,
                                              .party = (int)given.players,
                                              .seed = seed,
                                              .runs = {.context = &fight, .inject = give_order}});
    for (int seat = 0; seat < given.players; seat++) {
        LocalPlayer player = {.name = "Bot", .bot = {.skill = (Skill)given.skill, .seed = seed + (uint64_t)seat}};
        name_set(&player.fighter, fighter_list_at(&fighters, seat));
        player.boons = boons;
        Client *client = local_add_player(fight.local, &player);
        if (seat == 0) { fight.client = client; }
    }
    memset(&shown.fight, 0, sizeof shown.fight);
    int64_t span = 0;
    for (Tick end = FIGHT_TICKS_MAX; span == 0 && fight.ticks < end;) {
        MomentKind before = shown.fight.moments.now.kind;
        const Frame *frame = step(&fight);
        if (!frame) { continue; }
        if (frame->run > RUN_FIGHTING) { end = MIN(end, fight.ticks + (Tick)8 * TICKS_PER_SECOND); }
        span = span_beginning(&fight, frame, what, before);
        if (span > 0 && (fight.needs_phase || fight.needs_force || given.skip-- > 0)) { span = 0; }
    }
    if (span > 0) { save_strip(&fight, span, path); }
    local_destroy(fight.local);
    return span > 0;
}

int main(int argc, char **argv) {
    Operands words = options_parse(&PROGRAM, argc, argv);
    if (words.count != 3) { options_reject(&PROGRAM, "give a level, what to show, and a file"); }
    ContentFolders folders = folders_with(NULL);
    memcpy(folders.overlays, given.contents, sizeof given.contents);
    Error error;
    const Content *content =
        catalog_load(&catalog, folders, &error) ? catalog_require(&catalog, folders, words.words[0], &error) : NULL;
    shown.screen = screen_open((int)(given.width * given.zoom), (int)(given.width * 9 / 16 * given.zoom));
    shown.canvas = screen_canvas(shown.screen);
    if (!content || !fighter_list_parse(given.fighters, &fighters, &error) ||
        !fighter_list_check(&fighters, content->kits, &error) ||
        (given.boons && !boon_list_parse(given.boons, content->kits, &boons, &error)) ||
        !art_load(&shown.art, shown.canvas, folders, &error) || !art_load_level(&shown.art, content, &error)) {
        options_reject(&PROGRAM, "%s", error.text);
    }
    bool filmed = false;
    for (int fight = 0; fight < FIGHTS_MAX && !filmed; fight++) {
        filmed = film(content, (uint64_t)(given.seed + fight), words.words[1], words.words[2]);
    }
    if (!filmed) { fprintf(stderr, "%s: no %s in %d fights\n", PROGRAM.name, words.words[1], FIGHTS_MAX); }
    fight_screen_close(&shown);
    catalog_free(&catalog);
    return filmed ? EXIT_SUCCESS : EXIT_JOB_FAILED;
}
