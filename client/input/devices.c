#include "input/devices.h"

#include "input/keys.h"

/* Shares of an axis's travel. Up and down take more, so that running does not hit them; the slack stops chatter. */
static const float TRIGGER_TRAVEL = 0.3F, SIDEWAYS_TRAVEL = 0.4F, UPRIGHT_TRAVEL = 0.6F, TRAVEL_SLACK = 0.1F;

static Pad *find_pad(Devices *devices, SDL_JoystickID id) {
    for (Pad *pad = devices->pads; pad < devices->pads + PADS_MAX; pad++) {
        if (pad->handle && pad->id == id) { return pad; }
    }
    return NULL;
}

static void open_pad(Devices *devices, int index) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    Pad *pad = devices->pads;
    while (pad < devices->pads + PADS_MAX && pad->handle) { pad++; }
    if (pad == devices->pads + PADS_MAX || find_pad(devices, id)) { return; }
    SDL_GameController *handle = pad_open(index);
    if (handle) { *pad = (Pad){.handle = handle, .id = id, .model = pad_model_of(handle)}; }
}

/* SDL's event names a new pad by an index, which may have changed since. */
static void open_new_pads(Devices *devices) {
    SDL_LockJoysticks();
    for (int index = 0; index < SDL_NumJoysticks(); index++) { open_pad(devices, index); }
    SDL_UnlockJoysticks();
}

static void set_button(Pad *pad, int code, bool down, Signals *out) {
    if (code >= PAD_CODE_COUNT || pad->down[code] == down) { return; }
    pad->down[code] = down;
    out->items[out->count++] = (Signal){.kind = down ? SIGNAL_DOWN : SIGNAL_UP,
                                        .device = DEVICE_PAD,
                                        .which = pad->id,
                                        .code = code,
                                        .meaning = pad_model_meaning(pad->model, code)};
}

static void set_travel(Pad *pad, int code, float travel, float needed, Signals *out) {
    set_button(pad, code, travel > needed - (pad->down[code] ? TRAVEL_SLACK : 0), out);
}

static void move_axis(Pad *pad, int axis, float value, Signals *out) {
    switch (axis) {
    case SDL_CONTROLLER_AXIS_TRIGGERLEFT: set_travel(pad, PAD_LEFT_TRIGGER, value, TRIGGER_TRAVEL, out); break;
    case SDL_CONTROLLER_AXIS_TRIGGERRIGHT: set_travel(pad, PAD_RIGHT_TRIGGER, value, TRIGGER_TRAVEL, out); break;
    case SDL_CONTROLLER_AXIS_LEFTX:
        set_travel(pad, PAD_STICK_LEFT, -value, SIDEWAYS_TRAVEL, out);
        set_travel(pad, PAD_STICK_RIGHT, value, SIDEWAYS_TRAVEL, out);
        break;
    case SDL_CONTROLLER_AXIS_LEFTY:
        set_travel(pad, PAD_STICK_UP, -value, UPRIGHT_TRAVEL, out);
        set_travel(pad, PAD_STICK_DOWN, value, UPRIGHT_TRAVEL, out);
        break;
    default: break;
    }
}

static void read_pad(Devices *devices, const SDL_Event *event, Signals *out) {
    Pad *pad = find_pad(devices, event->cdevice.which); /* Every pad event starts alike. */
    if (!pad) { return; }
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        move_axis(pad, event->caxis.axis, (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX, out);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        for (int code = 0; code < PAD_CODE_COUNT; code++) { set_button(pad, code, false, out); }
        SDL_GameControllerClose(pad->handle);
        *pad = (Pad){0};
    } else {
        set_button(pad, event->cbutton.button, event->type == SDL_CONTROLLERBUTTONDOWN, out);
    }
}

static Signal key_signal(SignalKind kind, const SDL_KeyboardEvent *key) {
    return (Signal){
        .kind = kind, .device = DEVICE_KEYS, .code = (int)key->keysym.scancode, .meaning = key_meaning(key->keysym)};
}

static Signal mouse_signal(SignalKind kind, int button, int x, int y, Vec window) {
    return (Signal){kind, DEVICE_MOUSE, 0, button, vec((float)x / window.x, (float)y / window.y), window, 0};
}

static Signal finger_signal(SignalKind kind, const SDL_TouchFingerEvent *touch, Vec window) {
    return (Signal){kind, DEVICE_TOUCH, touch->fingerId, SDL_BUTTON_LEFT, vec(touch->x, touch->y), window, 0};
}

static bool read_single(const SDL_Event *event, Vec window, Signal *out) {
    const SDL_MouseButtonEvent *click = &event->button;
    switch (event->type) {
    case SDL_KEYDOWN: *out = key_signal(event->key.repeat ? SIGNAL_REPEAT : SIGNAL_DOWN, &event->key); return true;
    case SDL_KEYUP: *out = key_signal(SIGNAL_UP, &event->key); return true;
    case SDL_FINGERDOWN: *out = finger_signal(SIGNAL_DOWN, &event->tfinger, window); return true;
    case SDL_FINGERMOTION: *out = finger_signal(SIGNAL_MOVE, &event->tfinger, window); return true;
    case SDL_FINGERUP: *out = finger_signal(SIGNAL_UP, &event->tfinger, window); return true;
    /* SDL echoes each touch as the mouse. */
    case SDL_MOUSEMOTION:
        *out = mouse_signal(SIGNAL_MOVE, SDL_BUTTON_LEFT, event->motion.x, event->motion.y, window);
        return event->motion.which != SDL_TOUCH_MOUSEID;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *out = mouse_signal(event->type == SDL_MOUSEBUTTONDOWN ? SIGNAL_DOWN : SIGNAL_UP, click->button, click->x,
                            click->y, window);
        return click->which != SDL_TOUCH_MOUSEID;
    case SDL_WINDOWEVENT:
        *out = (Signal){.kind = SIGNAL_FOCUS_LOST};
        return event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    default: return false;
    }
}

/* A window that opens under a resting mouse is told that it moved, which would take a menu's focus. */
static bool is_resting_mouse(Devices *devices, const Signal *signal) {
    if (signal->device != DEVICE_MOUSE) { return false; }
    bool moved = devices->mouse_seen && vec_length(vec_sub(signal->at, devices->mouse)) > 0;
    devices->mouse_seen = true;
    devices->mouse = signal->at;
    return signal->kind == SIGNAL_MOVE && !moved;
}

Signals devices_read(Devices *devices, const SDL_Event *event, Vec window) {
    Signals out = {0};
    switch (event->type) {
    case SDL_JOYDEVICEADDED:
    case SDL_CONTROLLERDEVICEADDED: open_new_pads(devices); break;
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERAXISMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: read_pad(devices, event, &out); break;
    default: out.count = read_single(event, window, out.items) && !is_resting_mouse(devices, out.items);
    }
    for (int index = 0; index < out.count; index++) {
        if (out.items[index].kind != SIGNAL_DOWN) { continue; }
        devices->in_use = out.items[index].device;
        if (devices->in_use == DEVICE_PAD) { devices->pad_in_use = (SDL_JoystickID)out.items[index].which; }
    }
    return out;
}

const Pad *devices_latest_pad(const Devices *devices) {
    const Pad *latest = NULL;
    for (const Pad *pad = devices->pads; pad < devices->pads + PADS_MAX; pad++) {
        if (pad->handle && (!latest || pad->id == devices->pad_in_use)) { latest = pad; }
    }
    return latest;
}

void devices_rumble(const Devices *devices, Rumble rumble, float strength) {
    const Pad *pad = devices_latest_pad(devices);
    if (!pad || pad->id != devices->pad_in_use || devices->in_use != DEVICE_PAD || rumble.millis == 0 ||
        strength <= 0) {
        return;
    }
    SDL_GameControllerRumble(pad->handle, (Uint16)(rumble.heavy * strength * UINT16_MAX),
                             (Uint16)(rumble.light * strength * UINT16_MAX), (Uint32)rumble.millis);
}

void devices_close(Devices *devices) {
    for (Pad *pad = devices->pads; pad < devices->pads + PADS_MAX; pad++) {
        if (pad->handle) { SDL_GameControllerClose(pad->handle); }
    }
    *devices = (Devices){0};
}
