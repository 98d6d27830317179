/* A way through every screen and every failure, with one device, against servers on loopback. At each screen it stops
 * for whoever wants to check it, time it or take its picture. */
#pragma once

#include "hand.h"

#include "link/handshake.h"
#include "platform/udp.h"
#include "protocol/probe.h"
#include "scenes/screens/party.h"
#include "support/bare_link.h"

#include <stdio.h>
#include <unistd.h>

#define TOUR_PASSWORD "Up_2?"

/* It may let up to three seconds pass. */
static void (*tour_visitor)(const char *name);

static inline void stop_at(const Scene *scene, const char *name) {
    await(scene);
    tour_visitor(name);
}

static inline void stop_at_failure(const char *name, const char *sentence) {
    await(&FAILURE_SCENE);
    assert_contains(app->failure.text, sentence);
    tour_visitor(name);
}

static inline void open_menu(void) {
    ask_for("II", SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_START);
    await(&PAUSE_SCENE);
}

static inline void tour_settings(void) {
    pick("Settings");
    stop_at(&SETTINGS_SCENE, "Settings, game");
    pick("Name");
    erase_all();
    spell("Zoë");
    stop_at(&NAME_SCENE, "Name");
    pick("Save");
    assert_string_equal(app->settings.name, "Zoë");
    pick("Picture");
    stop_at(&SETTINGS_SCENE, "Settings, picture");
    pick("Sound");
    pick("Music");
    assert_int_equal(app->settings.values[SETTING_MUSIC_VOLUME], 100);
    stop_at(&SETTINGS_SCENE, "Settings, sound");
    pick("Keys");
    stop_at(&SETTINGS_SCENE, "Settings, keys");
    pick("Pad");
    stop_at(&SETTINGS_SCENE, "Settings, pad");
    pick("LB");
    stop_at(&REBIND_SCENE, "Rebinding");
    if (hand_points()) {
        point_at(vec(0.5F, 0.5F));
    } else {
        strike(SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_LEFTSTICK);
    }
    assert_int_equal(item_labelled("L3") != NO_ITEM, hand.device == DEVICE_PAD);
    go_back("Back");
}

static inline void tour_alone(void) {
    pick("Replays");
    stop_at(&REPLAYS_SCENE, "Replays, none");
    go_back("Back");
    pick("Start");
    stop_at(&GAME_SCENE, "Tutorial");
    open_menu();
    stop_at(&PAUSE_SCENE, "Paused");
    pick("Quit to title");

    pick("Levels");
    stop_at(&LEVELS_SCENE, "Levels");
    pick_level("forgemaster");
    stop_at(&DEFEAT_SCENE, "Defeat");
    pick("Levels");
    for (int ally = 1; ally < PLAYERS_MAX; ally++) { pick("Bot allies"); }
    app->plan.autoplay = true; /* Winning is not the tour's business. */
    pick_level("forgemaster");
    app->plan.autoplay = false;
    reach(&VICTORY_SCENE);
    stop_at(&VICTORY_SCENE, "Victory");
    assert_int_equal(frame_party_size(app_frame(app)), PLAYERS_MAX);
    pick("Quit to title");

    pick("Replays");
    stop_at(&REPLAYS_SCENE, "Replays");
    pick(catalog_find(app->catalog, "forgemaster")->level.title);
    pick("Pause");
    pick("+5 s");
    assert_true(app->viewer.paused && viewer_tick(&app->viewer) > 0);
    stop_at(&VIEWER_SCENE, "Replay viewer");
    go_back("Back");
    go_back("Back");
    pick("Credits");
    stop_at(&CREDITS_SCENE, "Credits");
    go_back("Back");
}

static inline void paste_invite(const char *text) {
    SDL_SetClipboardText(text);
    pick("Paste");
    pick("Join");
}

static inline void give_password(const char *password) {
    await(&PASSWORD_SCENE);
    spell(password);
    pick("Join");
}

/* Answers the App's greeting as the next release would. */
static inline void greet_from_the_future(BareLink *server) {
    Greeting greeting = greeting_make(PROTOCOL_VERSION + 1);
    if (bare_link_poll(server, 0)) { bare_link_send(server, CHANNEL_PLAY, &greeting, sizeof greeting); }
}

static inline void tour_wrong_servers(void) {
    UdpSocket *silent = udp_open((Address){IP_V4_LOOPBACK, 0}, &(Error){0});
    pick("Play together");
    stop_at(&JOIN_MENU_SCENE, "Play together");
    pick("Enter an invite");
    spell(address_format(udp_address(silent)).text);
    stop_at(&JOIN_SCENE, "Join");
    pick("Join");
    stop_at(&LOADING_SCENE, "Loading");
    stop_at_failure("No answer", "did not answer");
    pick("Change the invite");
    assert_string_equal(app->entry.text, address_format(udp_address(silent)).text);
    udp_close(silent);

    BareLink future = bare_link_listen();
    paste_invite(address_format(link_address(future.link)).text);
    UNTIL((greet_from_the_future(&future), app->scene == &FAILURE_SCENE));
    link_destroy(future.link);
    char both[64];
    snprintf(both, sizeof both, "protocol %d and this game speaks %d", PROTOCOL_VERSION + 1, PROTOCOL_VERSION);
    stop_at_failure("Wrong version", both);
    go_back("Back to title");
}

static inline void say(const char *text, const char *stop) {
    spell(text);
    stop_at(&CHAT_SCENE, stop);
    pick("Send");
    UNTIL(client_talk(friends[0])->line_count && strcmp(latest_line(friends[0])->text, text) == 0);
}

static inline void lead_to(const char *level, bool starts) {
    LevelChoice choice = {.difficulty = DIFFICULTY_NORMAL, .starts = starts};
    name_set(&choice.level, level);
    client_choose_level(friends[0], choice);
}

static inline void tour_fight_as_guest(void) {
    lead_to("tutorial", true);
    await(&GAME_SCENE);
    UNTIL(app_frame(app)->own->move == MOVE_FREE);
    ask_for("Ping", SDL_SCANCODE_G, SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    UNTIL(latest_line(friends[0])->kind == CHAT_PINGED);
    stop_at(&GAME_SCENE, "Fight, online");
    ask_for("Chat", SDL_SCANCODE_T, SDL_CONTROLLER_BUTTON_BACK);
    say("go", "Chat in a fight");
    open_menu();
    stop_at(&PAUSE_SCENE, "Menu, online");
    pick("Resume");
    lead_to("forgemaster", true);
    stop_at(&DEFEAT_SCENE, "Defeat, online");
    lead_to("forgemaster", false);
}

static inline void tour_as_guest(void) {
    start_server(TOUR_PASSWORD);
    pick("Play together");
    pick("Search nearby");
    stop_at(&NEARBY_SCENE, "Nearby, none");
    go_back("Back");
    link_set_status(server_link, &(ServerStatus){.protocol = PROTOCOL_VERSION, .name = "Anvil", .players = 1});
    app->plan.scope = (LanScope){false, link_address(server_link).port, 1};
    bring_friend(server_address.text, "Ронин", TOUR_PASSWORD);
    pick("Search nearby");
    UNTIL(item_labelled("Anvil") != NO_ITEM);
    stop_at(&NEARBY_SCENE, "Nearby");
    pick("Anvil");
    stop_at(&PASSWORD_SCENE, "Password");
    give_password("2");
    stop_at(&PASSWORD_SCENE, "Wrong password");
    assert_string_equal(app->entry.problem.text, "The password is wrong.");
    give_password(TOUR_PASSWORD);

    await(&LOBBY_SCENE);
    client_say(friends[0], "Parry the gold ones, and leave the red ones to me. Ready when you are! 準備はいい?");
    UNTIL(app->online.chat.line_count > 0);
    stop_at(&LOBBY_SCENE, "Lobby, guest");
    pick("Chat");
    say("Ok!", "Chat in the lobby");
    tour_fight_as_guest();
    await(&LOBBY_SCENE);
    client_kick(friends[0], app_frame(app)->seat);
    stop_at_failure("Kicked", "removed from the room");
    go_back("Back to title");
}

static inline void tour_as_spectator(void) {
    for (int seat = 1; seat < PLAYERS_MAX; seat++) { bring_friend(server_address.text, "Lynx", TOUR_PASSWORD); }
    pick("Play together");
    pick("Your name"); /* The kick bars the old one. */
    spell("2");
    pick("Save");
    stop_at(&JOIN_MENU_SCENE, "Play together, recent");
    pick("Last room");
    stop_at_failure("Room full", "room is full");
    pick("Watch instead");
    await(&LOBBY_SCENE);
    lead_to("tutorial", true);
    await(&GAME_SCENE);
    /* Next does nothing until a snapshot has shown someone else to watch. */
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { UNTIL(app_frame(app)->avatars[seat].seated); }
    Tick all_seated = app_frame(app)->tick;
    UNTIL(app_frame(app)->tick > all_seated + TICKS_PER_SECOND / 2);
    int watched = app_frame(app)->seat;
    assert_true(app_frame(app)->spectating);
    ask_for("Next", SDL_SCANCODE_D, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    UNTIL(app_frame(app)->seat != watched);
    stop_at(&GAME_SCENE, "Watching");
    stop_server();
    stop_at_failure("Server stopping", "shutting down");
    go_back("Back to title");
    dismiss_friends();
}

static inline void tour_new_server(void) {
    start_server_on(invite_of(server_address.text).port, NULL);
    pick("Play together");
    pick("Spectate: on");
    pick(server_address.text);
    stop_at(&KEY_SCENE, "Changed key");
    pick("Trust the new key");
    await(&LOBBY_SCENE);
    assert_true(frame_leads(app_frame(app)));

    /* What a crash leaves behind, and what the next launch does about it. */
    HeldSeat seat = app->online.book.seat;
    bring_friend(server_address.text, "Lynx", "");
    pick("Leave");
    app->online.book.seat = seat;
    app->plan.online = false;
    app_show(app, &SEAT_SCENE);
    stop_at(&SEAT_SCENE, "Rejoin");
    pick("Let the seat go");
    dismiss_friends();
    stop_server();
}

/* With an enlarged interface the lobby shows one panel at a time. */
static inline void turn_to(const char *tab) {
    if (item_labelled(tab) != NO_ITEM) { pick(tab); }
}

static inline void tour_as_host(void) {
    keeps_real_time = true;
    app->plan.scope = (LanScope){0};
    pick("Play together");
    pick("Host a room");
    await(&LOBBY_SCENE);
    Client *guest = bring_friend(app_invite(app).text, "Ронин", "");
    UNTIL(app_frame(app)->avatars[1].seated && client_talk(session_client(app->session))->level_count > 0);
    pick("Add bot");
    UNTIL(app_frame(app)->avatars[2].is_bot);
    stop_at(&LOBBY_SCENE, "Lobby, host");
    pick("Remove");
    UNTIL(!app_frame(app)->avatars[2].seated);
    pick("Kick");
    stop_at(&KICK_SCENE, "Kick");
    pick("Kick");
    UNTIL(client_status(guest)->reason == DISCONNECT_KICKED);

    turn_to("Invite");
    stop_at(&LOBBY_SCENE, "Lobby, invite");
    pick("Room key");
    stop_at(&ROOM_KEY_SCENE, "Room key");
    go_back("Back");
    pick("Public address");
    spell("1.test");
    stop_at(&PUBLIC_ADDRESS_SCENE, "Public address");
    pick("Save");
    pick("Copy invite");
    char *copied = SDL_GetClipboardText();
    assert_contains(copied, "1.test:");
    SDL_free(copied);

    pick("Level");
    pick("Difficulty");
    stop_at(&LEVELS_SCENE, "Levels, online");
    pick_level("tutorial");
    UNTIL(app->scene == &LOBBY_SCENE && app_frame(app)->difficulty == DIFFICULTY_BRUTAL);
    pick("Start");
    await(&GAME_SCENE);
    open_menu();
    stop_at(&PAUSE_SCENE, "Menu, leader");
    pick("Close the room");
    stop_at(&LEAVING_SCENE, "Leave");
    pick("Close the room");
    dismiss_friends();
    keeps_real_time = false;
}

/* Begins at the title of a first launch, and ends by quitting. */
static inline void tour(Device device, void (*visitor)(const char *name)) {
    tour_visitor = visitor;
    profile_open(app);
    take_up(device);
    stop_at(&TITLE_SCENE, "Title");
    tour_settings();
    tour_alone();
    tour_wrong_servers();
    tour_as_guest();
    tour_as_spectator();
    tour_new_server();
    tour_as_host();
    pick("Quit");
    assert_true(app->quit);
    put_down();
}
