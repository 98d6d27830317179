/* The dating of events that Xvfb cannot make, queued as SDL's X11 driver queues them. */
#include "support/test.h"

#include "platform/clock.h"
#include "platform/events.h"

#include <SDL_syswm.h>
#include <X11/extensions/XInput2.h>

static EventQueue events;
static Micros frame_began; /* The middle of a millisecond, as every stamp is taken to be. */

static int set_up(void **state) {
    (void)state;
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS), 0);
    events = event_queue_open();
    events.collected = frame_began = (clock_now() / MICROS_PER_MILLI - 100) * MICROS_PER_MILLI + MICROS_PER_MILLI / 2;
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    event_queue_close(&events);
    SDL_Quit();
    return 0;
}

static Micros into_frame(int millis) { return frame_began + millis * MICROS_PER_MILLI; }
static Time x_time(int millis) { return (Uint32)(into_frame(millis) / MICROS_PER_MILLI); }
static void queue(Uint32 type) { SDL_PushEvent(&(SDL_Event){.type = type}); }

static void queue_x(XEvent event) {
    SDL_SysWMmsg message = {.subsystem = SDL_SYSWM_X11, .msg.x11.event = event};
    SDL_PushEvent(&(SDL_Event){.syswm = {.type = SDL_SYSWMEVENT, .msg = &message}});
}

static void queue_key(int millis) {
    queue_x((XEvent){.xkey = {.type = KeyPress, .time = x_time(millis)}});
    queue(SDL_KEYDOWN);
}

/* With its echo as the mouse. */
static void queue_touch(int millis) {
    queue(SDL_MOUSEMOTION);
    queue(SDL_FINGERDOWN);
    XIDeviceEvent data = {.time = x_time(millis)};
    queue_x((XEvent){.xcookie = {.type = GenericEvent, .evtype = XI_TouchBegin, .data = &data}});
}

static void assert_item(int index, Uint32 type, Micros at) {
    assert_true(index < events.count);
    assert_int_equal(events.items[index].event.type, type);
    assert_int_equal(events.items[index].at, at);
}

TEST(fingers_and_keys_in_one_long_frame_each_keep_their_time) {
    queue_touch(5);
    queue_key(20);
    queue_touch(70);
    queue_touch(90);
    event_queue_collect(&events);
    assert_int_equal(events.count, 7);
    assert_item(1, SDL_FINGERDOWN, into_frame(5));
    assert_item(2, SDL_KEYDOWN, into_frame(20));
    assert_item(4, SDL_FINGERDOWN, into_frame(70));
    assert_item(6, SDL_FINGERDOWN, into_frame(90));
}

TEST(a_pad_takes_its_turn_and_the_windows_events_keep_their_order) {
    queue(SDL_CONTROLLERBUTTONDOWN);
    queue(SDL_WINDOWEVENT);
    queue_key(10);
    queue(SDL_TEXTINPUT);
    event_queue_collect(&events);
    assert_item(0, SDL_WINDOWEVENT, into_frame(10));
    assert_item(1, SDL_KEYDOWN, into_frame(10));
    assert_item(2, SDL_TEXTINPUT, into_frame(10));
    assert_int_equal(events.items[3].event.type, SDL_CONTROLLERBUTTONDOWN);
    assert_true(events.items[3].at >= into_frame(100));
}

TEST(a_stamp_by_another_machines_clock_gives_way_to_the_middle_of_the_frame) {
    queue_key(-3600 * 1000);
    queue_key(3600 * 1000);
    event_queue_collect(&events);
    assert_item(0, SDL_KEYDOWN, (frame_began + events.collected) / 2);
    assert_item(1, SDL_KEYDOWN, (frame_began + events.collected) / 2);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(fingers_and_keys_in_one_long_frame_each_keep_their_time),
        CASE(a_pad_takes_its_turn_and_the_windows_events_keep_their_order),
        CASE(a_stamp_by_another_machines_clock_gives_way_to_the_middle_of_the_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
