#include "scenes/couch.h"

#include "core/text.h"

static const Micros PAD_PATIENCE = 30 * MICROS_PER_SECOND;

void couch_open(Couch *couch, CouchPlayer *first, Profile *profile) {
    *couch = (Couch){.profile = profile, .first = first};
    couch->devices[COUCH_KEYBOARD].is_there = true;
    for (int index = 0; index < COMPANIONS_MAX; index++) {
        couch->companions[index] = couch_player_open(&profile->couch.players[index].settings);
        couch->companions[index].place = index + 1;
        couch->companions[index].is_present = false;
    }
}

void couch_close(Couch *couch) {
    for (CouchPlayer *player = couch->companions; player < couch->companions + COMPANIONS_MAX; player++) {
        player->devices = (Devices){0}; /* Its pad is only a copy. */
        couch_player_close(player);
    }
}

static CouchPlayer *player_at(Couch *couch, int place) { return place ? &couch->companions[place - 1] : couch->first; }
const CouchPlayer *couch_at(const Couch *couch, int place) {
    return place ? &couch->companions[place - 1] : couch->first;
}

int couch_size(const Couch *couch) {
    int size = 0;
    for (int place = 0; place < PLAYERS_MAX; place++) { size += couch_at(couch, place)->is_present; }
    return size;
}

const char *couch_name_at(const Couch *couch, int place) { return profile_name_at(couch->profile, place); }

const CouchPlayer *couch_keyboard_player(const Couch *couch) {
    return couch_at(couch, couch->devices[COUCH_KEYBOARD].owner);
}

static bool is_pad(const Couch *couch, const CouchDevice *device) { return device < couch->devices + PADS_MAX; }

static bool is_spare_pad(const Couch *couch, const CouchDevice *device) {
    return is_pad(couch, device) && device->is_there && device->owner == 0 && !device->used_at;
}

/* Of the first player's devices but `except`: the one used last, or else any that is there. NULL for none. */
static const CouchDevice *first_players_best(const Couch *couch, const CouchDevice *except) {
    const CouchDevice *best = NULL;
    for (int index = 0; index < COUCH_DEVICE_COUNT; index++) {
        const CouchDevice *device = &couch->devices[index];
        if (except && device == except) { continue; }
        if (device->is_there && device->owner == 0 && (!best || device->used_at >= best->used_at)) { best = device; }
    }
    return best;
}

/* The only device that the first player has used stays theirs, and they are never left with none. */
bool couch_may_join(const Couch *couch, const CouchDevice *device) {
    const CouchDevice *kept = first_players_best(couch, device);
    return device->owner == 0 && couch_size(couch) < PLAYERS_MAX && kept && (kept->used_at || !device->used_at);
}

/* For its player's prompts and rumble. */
static void take_up(Couch *couch, const CouchDevice *device) {
    Devices *devices = &player_at(couch, device->owner)->devices;
    ptrdiff_t index = device - couch->devices;
    devices->in_use = is_pad(couch, device) ? DEVICE_PAD : index == COUCH_TOUCH ? DEVICE_TOUCH : DEVICE_KEYS;
    if (!is_pad(couch, device)) { return; }
    devices->pad_in_use = device->id;
    if (device->owner) { devices->pads[0] = couch->first->devices.pads[index]; }
}

static void give(Couch *couch, CouchDevice *device, int place) {
    Controller *before = player_at(couch, device->owner)->controller;
    if (is_pad(couch, device)) {
        controller_let_go(before, DEVICE_PAD, device->id);
    } else {
        controller_let_go(before, DEVICE_KEYS, 0);
        controller_let_go(before, DEVICE_MOUSE, 0);
    }
    device->owner = place;
    device->used_at = 0;
}

static void use(Couch *couch, CouchDevice *device) {
    device->used_at = ++couch->event_count;
    couch->lost[device->owner].is_lost = false;
}

static Line device_name(const Couch *couch, const CouchDevice *device) {
    return is_pad(couch, device) ? line_of("%s%s", device->identity.model, device->identity.serial)
                                 : line_of("keyboard");
}

static const char *hold_button(const Couch *couch, const CouchDevice *device) {
    return is_pad(couch, device) ? "Start" : "Enter";
}

/* The place that last joined with this device, so that its name and buttons come back; or else the first free one. */
static int place_for(const Couch *couch, const char *device_name) {
    int place = 0;
    for (int index = COMPANIONS_MAX - 1, best = 0; index >= 0; index--) {
        int fit = strcmp(couch->profile->couch.players[index].device, device_name) == 0;
        if (couch->companions[index].is_present || fit < best) { continue; }
        best = fit;
        place = index + 1;
    }
    return place;
}

static void join(Couch *couch, CouchDevice *device, Micros now) {
    Line name = device_name(couch, device);
    CouchPlayer *player = player_at(couch, place_for(couch, name.text));
    CompanionSettings *saved = &couch->profile->couch.players[player->place - 1];
    text_copy(saved->device, sizeof saved->device, name.text);
    profile_save(couch->profile, PROFILE_COUCH);
    player->is_present = true;
    player->joined_at = now;
    give(couch, device, player->place);
    use(couch, device);
    take_up(couch, device);
    take_up(couch, first_players_best(couch, NULL));
    couch_player_rumble(player, (Rumble){0.5F, 0.5F, 150});
    notice_news(
        couch->profile->notice,
        line_of("\u200E%s joins. Hold %s again to leave.", player->settings->name, hold_button(couch, device)).text);
}

static void leave(Couch *couch, CouchPlayer *player) {
    for (CouchDevice *device = couch->devices; device < couch->devices + COUCH_DEVICE_COUNT; device++) {
        if (device->owner != player->place) { continue; }
        give(couch, device, 0);
        device->is_held = false;
    }
    player->is_present = false;
    player->devices = (Devices){0};
    couch->lost[player->place].is_lost = false;
    notice_news(couch->profile->notice, line_of("\u200E%s has left.", player->settings->name).text);
}

static void complete_hold(Couch *couch, CouchDevice *device, Micros now) {
    device->is_held = false;
    if (device->owner) {
        leave(couch, player_at(couch, device->owner));
    } else if (couch_may_join(couch, device)) {
        join(couch, device, now);
    }
}

int couch_awaiting_pad(const Couch *couch) {
    int longest = -1;
    for (int place = 0; place < PLAYERS_MAX; place++) {
        const LostPad *lost = &couch->lost[place];
        if (lost->is_lost && (longest < 0 || lost->order < couch->lost[longest].order)) { longest = place; }
    }
    return longest;
}

static void return_pad(Couch *couch, CouchDevice *pad, int place) {
    give(couch, pad, place);
    use(couch, pad);
    take_up(couch, pad);
}

/* A new pad goes back to its player if only one can be meant. Otherwise it waits to be pressed. */
static void recognise_pad(Couch *couch, CouchDevice *pad) {
    int matches = 0, match = 0;
    for (int place = 0; place < PLAYERS_MAX; place++) {
        const LostPad *lost = &couch->lost[place];
        if (lost->is_lost && pad->id > lost->last_id &&
            memcmp(&lost->identity, &pad->identity, sizeof(PadIdentity)) == 0) {
            matches++;
            match = place;
        }
    }
    if (matches == 1) { return_pad(couch, pad, match); }
}

static void lose_pad(Couch *couch, CouchDevice *pad) {
    if (pad->owner || (pad->used_at && pad == first_players_best(couch, NULL))) {
        LostPad *lost = &couch->lost[pad->owner];
        *lost = (LostPad){.is_lost = true, .identity = pad->identity, .order = ++couch->event_count};
        for (int slot = 0; slot < PADS_MAX; slot++) { lost->last_id = MAX(lost->last_id, couch->devices[slot].id); }
    }
    if (pad->owner) { player_at(couch, pad->owner)->devices.pads[0] = (Pad){0}; }
    *pad = (CouchDevice){0};
}

static PadIdentity identity_of(const Pad *pad) {
    PadIdentity identity = {0};
    SDL_Joystick *joystick = SDL_GameControllerGetJoystick(pad->handle);
    const char *serial = SDL_JoystickGetSerial(joystick);
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(joystick), identity.model, sizeof identity.model);
    text_copy(identity.serial, sizeof identity.serial, serial ? serial : "");
    return identity;
}

static void follow_pads(Couch *couch) {
    for (int slot = 0; slot < PADS_MAX; slot++) {
        const Pad *pad = &couch->first->devices.pads[slot];
        CouchDevice *device = &couch->devices[slot];
        if (device->is_there && !pad->handle) { lose_pad(couch, device); }
        if (!device->is_there && pad->handle) {
            *device = (CouchDevice){.is_there = true, .id = pad->id, .identity = identity_of(pad)};
        }
        if (is_spare_pad(couch, device)) { recognise_pad(couch, device); }
    }
}

static CouchDevice *device_of(Couch *couch, const Signal *signal) {
    int index = signal->device == DEVICE_TOUCH ? COUCH_TOUCH : COUCH_KEYBOARD;
    for (int slot = 0; signal->device == DEVICE_PAD && slot < PADS_MAX; slot++) {
        if (couch->devices[slot].is_there && couch->devices[slot].id == signal->which) { index = slot; }
    }
    couch->devices[index].is_there = true;
    return &couch->devices[index];
}

static bool is_join_button(const Signal *signal) {
    return (signal->device == DEVICE_PAD && signal->meaning == SDL_CONTROLLER_BUTTON_START) ||
           (signal->device == DEVICE_KEYS && signal->meaning == SDLK_RETURN);
}

static bool begins_hold(const Couch *couch, const CouchDevice *device, const Signal *signal, CouchRules rules) {
    bool is_move =
        rules.is_fighting && bindings_for_signal(&couch_at(couch, device->owner)->settings->bindings, signal);
    return signal->kind == SIGNAL_DOWN && rules.is_open && !is_move && (device->owner || couch_may_join(couch, device));
}

/* Keeps back Start or Enter while it may become a hold. */
static void read_join_button(Couch *couch, CouchDevice *device, Signals *signals, CouchRules rules, Micros at) {
    Signal signal = signals->items[0];
    if (!device->is_held && !begins_hold(couch, device, &signal, rules)) { return; }
    signals->count = 0;
    if (signal.kind == SIGNAL_DOWN) {
        device->is_held = true;
        device->held_since = at;
        device->press = signal;
    } else if (signal.kind == SIGNAL_UP && at - device->held_since < JOIN_HOLD) {
        device->is_held = false;
        *signals = (Signals){{device->press, signal}, 2};
    } else if (signal.kind == SIGNAL_UP) {
        complete_hold(couch, device, at);
    }
}

static bool has_press(const Signals *signals) {
    for (int index = 0; index < signals->count; index++) {
        if (signals->items[index].kind == SIGNAL_DOWN) { return true; }
    }
    return false;
}

static void lose_focus(Couch *couch, const Signal *signal) {
    for (int index = 0; index < COUCH_DEVICE_COUNT; index++) { couch->devices[index].is_held = false; }
    for (int index = 0; index < COMPANIONS_MAX; index++) {
        controller_read(couch->companions[index].controller, signal, 0);
    }
}

CouchInput couch_read(Couch *couch, const SDL_Event *event, Vec window, CouchRules rules, Micros at) {
    CouchInput input = {.player = couch->first};
    for (int place = 0; place < PLAYERS_MAX; place++) {
        input.interrupts |= couch_player_is_interrupted(couch_at(couch, place), event);
    }
    Devices *all = &couch->first->devices;
    Device in_use = all->in_use;
    SDL_JoystickID pad_in_use = all->pad_in_use;
    input.signals = devices_read(all, event, window);
    const Signal *signal = input.signals.items;
    if (input.signals.count > 0 && signal->kind == SIGNAL_FOCUS_LOST) {
        lose_focus(couch, signal);
    } else if (input.signals.count > 0) {
        CouchDevice *device = device_of(couch, signal);
        int awaiting = couch_awaiting_pad(couch);
        bool is_join = is_join_button(signal) && event->type != SDL_CONTROLLERDEVICEREMOVED;
        if (awaiting >= 0 && is_spare_pad(couch, device) && event->type == SDL_CONTROLLERBUTTONDOWN) {
            return_pad(couch, device, awaiting);
        }
        if (!is_join && has_press(&input.signals)) { use(couch, device); }
        if (device->owner) {
            all->in_use = in_use;
            all->pad_in_use = pad_in_use;
        }
        if (is_join) { read_join_button(couch, device, &input.signals, rules, at); }
        input.player = player_at(couch, device->owner);
        if (has_press(&input.signals)) { input.player->devices.in_use = signal->device; }
    }
    follow_pads(couch);
    return input;
}

static void check_companion(Couch *couch, CouchPlayer *player, Micros unpaused) {
    LostPad *lost = &couch->lost[player->place];
    const ClientStatus *status = player->client ? client_status(player->client) : NULL;
    lost->waited += unpaused;
    if (status && status->state == CLIENT_CLOSED) {
        leave(couch, player);
        Error problem;
        error_set(&problem, "\u200E%s has no seat. %s", player->settings->name, status->why.text);
        notice_problem(couch->profile->notice, &problem);
    } else if (lost->is_lost && lost->waited > PAD_PATIENCE) {
        leave(couch, player);
    }
}

void couch_update(Couch *couch, CouchRules rules, Micros now, Micros span) {
    follow_pads(couch);
    for (CouchPlayer *player = couch->companions; player < couch->companions + COMPANIONS_MAX; player++) {
        if (player->is_present) { check_companion(couch, player, rules.is_open && !rules.is_paused ? span : 0); }
    }
    for (CouchDevice *device = couch->devices; device < couch->devices + COUCH_DEVICE_COUNT; device++) {
        device->is_held &= rules.is_open; /* Such a screen may take the release for itself. */
        if (device->is_held && now - device->held_since >= JOIN_HOLD) { complete_hold(couch, device, now); }
    }
}

void couch_rumble(Couch *couch) {
    for (int place = 0; place < PLAYERS_MAX; place++) { couch_player_follow(player_at(couch, place)); }
}
