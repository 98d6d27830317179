/* Everything moves at a steady speed in a long hall, so every frame should move it by that speed times the frame's
 * length. Frames come at 30 to 240 Hz, each up to a quarter early or late, on a simulated clock. */
#include "client/view/screen.h"

#include "local/local.h"
#include "support/art_load.h"
#include "view/fight.h"
#include "view/space.h"

static const char MAP[] =
    "<map version='1.8' orientation='orthogonal' width='300' height='20' tilewidth='32' tileheight='32' infinite='0'>"
    "<objectgroup id='1' name='things'><object id='1' type='solid' x='0' y='576' width='9600' height='64'/>"
    "<object id='2' type='start' x='640' y='576'><point/></object>"
    "<object id='3' name='walker' type='enemy' x='1200' y='576'><point/></object></objectgroup></map>";

/* It backs away a little faster than a player runs, and fires one slow shot over their heads. */
static const char WALKER[] =
    "{'version': 1, 'title': 'Walker', 'rig': 'forgemaster', 'boss': true, 'size': [3, 6],"
    " 'health': 9, 'actions': {'idle': {'stages': [{'ticks': 1, 'pose': 'idle'}]},"
    "  'walk': {'travel': {'kind': 'back', 'distance': 100}, 'stages': [{'ticks': 600, 'pose': 'walk',"
    "   'travel': 1, 'shots': [{'tick': 30, 'ticks': 570, 'at': [1, 5], 'aim': 'forward', 'speed': 2,"
    "    'radius': 0.4, 'look': 'orb', 'damage': 1, 'knockback': [0, 0], 'parryable': true}]}]}},"
    " 'phases': [{'rest': 'idle', 'choices': [{'actions': ['walk']}]}]}";

enum { WATCH_FROM = 270, WATCH_UNTIL = 570, FRAMES_MAX = 2000 }; /* In ticks of the boss's walk. */
typedef enum { OWN, TEAMMATE, BOSS, SHOT, CAMERA, SUBJECT_COUNT } Subject;
static const char *const SUBJECT_NAMES[SUBJECT_COUNT] = {"own", "teammate", "boss", "shot", "camera"};
/* In percent. A teammate's place travels in 32nds of a unit: a tenth of a run's step between snapshots. */
static const float JUDDER_MAX = 5, TEAMMATE_JUDDER_MAX = 16;
static const int RATES[] = {30, 60, 75, 144, 240};

static Catalog catalog;
static Screen screen;
static Canvas *canvas;
static Art art;

typedef struct {
    Micros at;
    float x[SUBJECT_COUNT];
} Still;

typedef struct {
    Still stills[FRAMES_MAX];
    int count;
    int ping_millis;
} Film;

static int set_up(void **state) {
    (void)state;
    static Path overlay;
    overlay = scratch_folder();
    scratch_json(&overlay, "assets/enemies/walker.json", WALKER);
    scratch_file(&overlay, "levels/hall.tmx", MAP);
    Error error;
    screen = screen_open(320, 180);
    canvas = canvas_create(screen.renderer, &error);
    if (!catalog_load(&catalog, folders_with(&overlay), &error) ||
        !art_load(&art, canvas, folders_with(NULL), &error) ||
        !art_load_level(&art, catalog_find(&catalog, "hall"), &error)) {
        fail_msg("%s", error.text);
    }
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    art_release(&art);
    canvas_destroy(canvas);
    screen_close(screen);
    catalog_free(&catalog);
    return 0;
}

static Command run_right(void *context, const Frame *frame, Micros due) {
    (void)context, (void)frame, (void)due;
    return HOLD_RIGHT;
}

static Still still_of(const FightView *fight, const Frame *frame, Micros at) {
    const EnemyFigure *boss = fight->figures.enemies;
    const Shot *shot = boss->action->shots;
    return (Still){at,
                   {[OWN] = fight->figures.players[frame->seat].stance.at.x / ART_PER_UNIT,
                    [TEAMMATE] = fight->figures.players[1 - frame->seat].stance.at.x / ART_PER_UNIT,
                    [BOSS] = boss->figure.stance.at.x / ART_PER_UNIT,
                    [SHOT] = shot_position(frame->content, boss->record, shot, boss->age - (float)shot->tick).x,
                    [CAMERA] = fight->camera.x}};
}

/* `link` is NULL for solo play, where a client is also run at each of the server's ticks. Online it is run only for a
 * frame, and so is the teammate's, whose machine makes 30 a second. */
static void shoot_film(Film *film, int hertz, const Faults *link, uint64_t seed) {
    Local *local = local_create(&(LocalConfig){&catalog, {"hall"}, DIFFICULTY_NORMAL, 2, seed});
    LocalPlayer player = {.name = "Runner", .controls = {run_right}, .faults = link ? *link : (Faults){0}};
    Client *own = local_add_player(local, &player), *mate = local_add_player(local, &player);
    FightView *fight = allocate(1, sizeof *fight);
    Random random = random_stream(seed, (uint64_t)hertz);
    Micros next_mate = 0;
    film->count = 0;
    for (float age = 0; age < WATCH_UNTIL;) {
        assert_true(local_now(local) < 30 * MICROS_PER_SECOND);
        float seconds = random_between(&random, 0.75F, 1.25F) / (float)hertz;
        Micros until = local_now(local) + (Micros)(seconds * (float)MICROS_PER_SECOND);
        if (link) { local_freeze(local, own, until - local_now(local)); }
        while (link && next_mate < until) {
            local_advance(local, next_mate - local_now(local));
            next_mate += (Micros)(random_between(&random, 0.75F, 1.25F) * (float)MICROS_PER_SECOND / 30);
            local_freeze(local, mate, next_mate - local_now(local));
        }
        local_advance(local, until - local_now(local));
        const Frame *frame = client_frame(own);
        if (!frame) { continue; }
        fight_advance(fight, &art, frame, (Viewport){16.0F / 9, 1}, seconds);
        const EnemyFigure *boss = fight->figures.enemies;
        if (!fight->figures.enemy_count || !boss->action || !boss->action->shot_count) { continue; }
        age = boss->age;
        if (age > WATCH_FROM) { film->stills[film->count++] = still_of(fight, frame, until); }
        film->ping_millis = frame->link.round_trip_millis;
    }
    free(fight);
    local_destroy(local);
}

static float speed_between(const Still *from, const Still *to, Subject subject) {
    return (to->x[subject] - from->x[subject]) / (float)(to->at - from->at);
}

/* The most that any frame's step differs from a steady one, in percent. Standing still for a frame is 100. */
static float judder_of(const Film *film, Subject subject) {
    const Still *first = film->stills, *last = first + film->count - 1;
    assert_true(fabsf(last->x[subject] - first->x[subject]) > 5);
    float worst = 0;
    for (const Still *still = first; still < last; still++) {
        worst = MAX(worst, fabsf(speed_between(still, still + 1, subject) / speed_between(first, last, subject) - 1));
    }
    return 100 * worst;
}

static void assert_smooth(const Faults *link) {
    static Film film;
    bool smooth = true;
    for (size_t rate = 0; rate < COUNT_OF(RATES); rate++) {
        float worst[SUBJECT_COUNT] = {0};
        for (uint64_t seed = 1; seed <= 5; seed++) {
            shoot_film(&film, RATES[rate], link, seed);
            for (Subject subject = 0; subject < SUBJECT_COUNT; subject++) {
                worst[subject] = MAX(worst[subject], judder_of(&film, subject));
            }
        }
        print_message("%3d Hz:", RATES[rate]);
        for (Subject subject = 0; subject < SUBJECT_COUNT; subject++) {
            print_message(" %s %.1f%%", SUBJECT_NAMES[subject], (double)worst[subject]);
            smooth = smooth && worst[subject] <= (subject == TEAMMATE ? TEAMMATE_JUDDER_MAX : JUDDER_MAX);
        }
        print_message("\n");
    }
    assert_true(smooth);
}

TEST(solo_motion_is_steady_at_any_frame_rate) { assert_smooth(NULL); }

TEST(online_motion_is_steady_at_any_frame_rate) {
    assert_smooth(&(Faults){.round_trip = 60 * MICROS_PER_MILLI, .jitter = 3 * MICROS_PER_MILLI});
}

TEST(motion_is_steady_on_a_poor_link) {
    assert_smooth(&(Faults){.round_trip = 150 * MICROS_PER_MILLI, .jitter = 20 * MICROS_PER_MILLI, .loss = 0.05F});
}

/* Over several routes, since on any one the wait for a snapshot keeps the same phase. */
TEST(the_ping_shown_is_the_links_at_any_frame_rate) {
    enum { ROUTES = 8 };
    static Film film;
    for (size_t rate = 0; rate < COUNT_OF(RATES); rate++) {
        int excess = 0;
        for (int route = 0; route < ROUTES; route++) {
            int millis = 50 + 13 * route;
            shoot_film(&film, RATES[rate], &(Faults){.round_trip = millis * MICROS_PER_MILLI}, (uint64_t)route);
            excess += film.ping_millis - millis;
        }
        print_message("%3d Hz: %+d ms\n", RATES[rate], excess / ROUTES);
        assert_true(abs(excess / ROUTES) <= 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solo_motion_is_steady_at_any_frame_rate),
        cmocka_unit_test(online_motion_is_steady_at_any_frame_rate),
        cmocka_unit_test(motion_is_steady_on_a_poor_link),
        cmocka_unit_test(the_ping_shown_is_the_links_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
