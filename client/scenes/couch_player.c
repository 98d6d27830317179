#include "scenes/couch_player.h"

CouchPlayer couch_player_open(const Settings *settings) {
    return (CouchPlayer){
        .settings = settings, .controller = controller_create(&settings->bindings), .is_present = true};
}

void couch_player_close(CouchPlayer *player) {
    controller_destroy(player->controller);
    devices_close(&player->devices);
}

void couch_player_connect(CouchPlayer *player, Client *client) {
    player->client = client;
    player->rumble_cursor = 0;
}

void couch_player_rumble(const CouchPlayer *player, Rumble rumble) {
    devices_rumble(&player->devices, rumble, settings_share(player->settings, SETTING_RUMBLE));
}

void couch_player_follow(CouchPlayer *player) {
    const Frame *frame = couch_player_frame(player);
    if (frame) { couch_player_rumble(player, rumble_follow(frame, &player->rumble_cursor)); }
}

bool couch_players_press_alike(const CouchPlayer *a, const CouchPlayer *b) {
    Device device = a->devices.in_use;
    bool alike = device == b->devices.in_use;
    for (Control control = 0; alike && control < CONTROL_CHAT; control++) {
        alike = strcmp(bindings_label(&a->settings->bindings, &a->devices, control, device).text,
                       bindings_label(&b->settings->bindings, &b->devices, control, device).text) == 0;
    }
    return alike;
}

bool couch_player_is_interrupted(const CouchPlayer *player, const SDL_Event *event) {
    const Devices *devices = &player->devices;
    return (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) ||
           (event->type == SDL_CONTROLLERDEVICEREMOVED && devices->in_use == DEVICE_PAD &&
            event->cdevice.which == devices->pad_in_use);
}
