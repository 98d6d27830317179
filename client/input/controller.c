#include "input/controller.h"

#include "input/gestures.h"

enum {
    BUTTONS_DOWN_MAX = 32,
    CHANGES_MAX = 256,
    SWIPE_JUMP_TICKS = 45, /* Outlasts a buffered jump's whole rise. */
    HOLD_SIDEWAYS = HOLD_LEFT | HOLD_RIGHT,
    ANY_GUARD = PRESS_GUARD | HOLD_GUARD,
};

/* A press made while no tick was asked for, as when the link is down, is dropped after this long. */
static const Micros PRESS_LIFE = MICROS_PER_SECOND;

static const struct {
    Command pressed, held;
} EFFECTS[CONTROL_COUNT] = {
    [CONTROL_LEFT] = {0, HOLD_LEFT},    [CONTROL_RIGHT] = {0, HOLD_RIGHT},
    [CONTROL_DOWN] = {0, HOLD_DOWN},    [CONTROL_JUMP] = {PRESS_JUMP, HOLD_JUMP},
    [CONTROL_DASH] = {PRESS_DASH, 0},   [CONTROL_GUARD] = {PRESS_GUARD, HOLD_GUARD},
    [CONTROL_SLASH] = {PRESS_SLASH, 0}, [CONTROL_SHOOT] = {PRESS_SHOOT, 0},
};

typedef struct {
    Device device;
    int64_t which;
    int code;
    Command held;
} ButtonDown;

typedef struct {
    Micros at;
    Command pressed;
    Command held;         /* Everything, from then on. */
    const Stroke *stroke; /* The one that pressed, or NULL. Only compared. */
} CommandChange;

struct Controller {
    const Bindings *bindings;
    bool muted, toggles_guard;
    /* As of the latest signal. */
    ButtonDown buttons[BUTTONS_DOWN_MAX]; /* Oldest first. */
    int button_count;
    Gestures gestures;
    bool guard_is_up; /* By toggling. */
    /* Between the latest command and the latest signal. */
    CommandChange changes[CHANGES_MAX];
    int change_count;
    /* As of the latest command. */
    Command held;
    int swipe_jump_ticks;
};

Controller *controller_create(const Bindings *bindings) {
    Controller *controller = allocate(1, sizeof *controller);
    controller->bindings = bindings;
    return controller;
}

void controller_destroy(Controller *controller) { free(controller); }

/* Of left and right, the later wins, so that a turn never stalls while both are down. */
static Command hold_also(Command held, Command later) {
    return (Command)((later & HOLD_SIDEWAYS ? held & ~HOLD_SIDEWAYS : held) | later);
}

static Command held_now(const Controller *controller) {
    Command held = gestures_held(&controller->gestures) | (controller->guard_is_up ? HOLD_GUARD : 0);
    for (int index = 0; index < controller->button_count; index++) {
        held = hold_also(held, controller->buttons[index].held);
    }
    return held;
}

static void drop_changes(Controller *controller, int count) {
    controller->change_count -= count;
    memmove(controller->changes, controller->changes + count, (size_t)controller->change_count * sizeof(CommandChange));
}

static void note_change(Controller *controller, Gesture gesture, Micros at) {
    Command held = held_now(controller);
    int count = controller->change_count;
    Command before = count ? controller->changes[count - 1].held : controller->held;
    if (controller->muted || (!gesture.pressed && held == before)) { return; }
    if (count == CHANGES_MAX) { drop_changes(controller, 1); }
    controller->changes[controller->change_count++] = (CommandChange){at, gesture.pressed, held, gesture.stroke};
}

static Command read_button(Controller *controller, const Signal *signal) {
    if (signal->kind != SIGNAL_DOWN && signal->kind != SIGNAL_UP) { return 0; }
    int kept = 0;
    for (int index = 0; index < controller->button_count; index++) {
        ButtonDown button = controller->buttons[index];
        if (button.device != signal->device || button.which != signal->which || button.code != signal->code) {
            controller->buttons[kept++] = button;
        }
    }
    controller->button_count = kept;
    const Binding *binding = bindings_for_signal(controller->bindings, signal);
    if (signal->kind == SIGNAL_UP || !binding || kept == BUTTONS_DOWN_MAX) { return 0; }
    if (binding->control == CONTROL_GUARD && controller->toggles_guard) {
        controller->guard_is_up = !controller->guard_is_up && !controller->muted;
        return controller->guard_is_up ? PRESS_GUARD : 0;
    }
    if (EFFECTS[binding->control].pressed) { controller->guard_is_up = false; }
    controller->buttons[controller->button_count++] =
        (ButtonDown){signal->device, signal->which, signal->code, EFFECTS[binding->control].held};
    return EFFECTS[binding->control].pressed;
}

void controller_read(Controller *controller, const Signal *signal, Micros at) {
    Gesture gesture = {0};
    if (signal->kind == SIGNAL_FOCUS_LOST) {
        controller->button_count = 0;
        controller->guard_is_up = false;
        controller->swipe_jump_ticks = 0;
        controller->gestures = (Gestures){0};
    } else if (!signal_is_pointer(signal)) {
        gesture.pressed = read_button(controller, signal);
    } else if (!controller->muted) {
        gesture = gestures_read(&controller->gestures, signal, at);
    }
    note_change(controller, gesture, at);
}

void controller_let_go(Controller *controller, Device device, int64_t which) {
    for (int index = controller->button_count - 1; index >= 0; index--) {
        int code = controller->buttons[index].code;
        read_button(controller, &(Signal){.kind = SIGNAL_UP, .device = device, .which = which, .code = code});
    }
    if (device == DEVICE_MOUSE) { controller->gestures = (Gestures){0}; }
    controller->guard_is_up = false;
    note_change(controller, (Gesture){0}, 0);
}

void controller_mute(Controller *controller, bool muted) {
    if (controller->muted == muted) { return; }
    controller->muted = muted;
    controller->guard_is_up = false;
    controller->gestures = (Gestures){0};
    controller->change_count = 0;
    controller->swipe_jump_ticks = 0;
    controller->held = muted ? 0 : held_now(controller);
}

void controller_set_toggle_guard(Controller *controller, bool toggles) { controller->toggles_guard = toggles; }

/* What cannot begin in the same tick as `begun` without one of the two being lost. */
static Command rivals_of(Command begun) {
    return (Command)(begun | (begun & HOLD_SIDEWAYS ? HOLD_SIDEWAYS : 0) | (begun & PRESS_DASH ? PRESS_DASH : 0));
}

Command controller_command(Controller *controller, Micros due) {
    Command begun = 0;
    const Stroke *guarding = NULL;
    int taken = 0;
    for (; taken < controller->change_count && controller->changes[taken].at <= due; taken++) {
        const CommandChange *change = &controller->changes[taken];
        Command begins = due - change->at > PRESS_LIFE ? 0 : change->pressed | (change->held & ~controller->held);
        if (begins & rivals_of(begun)) { break; }
        /* A stroke that is already a swipe by its first tick never guarded. */
        if (guarding && change->stroke == guarding) { begun &= (Command)~ANY_GUARD; }
        if (begins & PRESS_GUARD) { guarding = change->stroke; }
        if (begins & PRESS_JUMP) { controller->swipe_jump_ticks = change->stroke ? SWIPE_JUMP_TICKS : 0; }
        begun |= begins;
        controller->held = change->held;
    }
    drop_changes(controller, taken);
    if (controller->swipe_jump_ticks > 0) {
        controller->swipe_jump_ticks--;
        begun |= HOLD_JUMP;
    }
    return hold_also(controller->held, begun);
}

static Command give_command(void *context, const Frame *frame, Micros due) {
    (void)frame;
    return controller_command(context, due);
}

Controls controller_controls(Controller *controller) {
    return (Controls){.command = give_command, .context = controller};
}
