/* A way through every screen and every failure, with one device, against servers on loopback. At each screen it stops
 * for whoever wants to check it, time it or take its picture. */
#pragma once

#include "hand.h"
#include "scenes/screens/assist.h"

#include "link/handshake.h"
#include "platform/udp.h"
#include "protocol/probe.h"
#include "scenes/online/audience_menu.h"
#include "scenes/online/mute_menu.h"
#include "scenes/screens/fighter_select.h"
#include "scenes/screens/party.h"
#include "support/bare_link.h"

#include <stdio.h>
#include <unistd.h>

#define TOUR_PASSWORD "Up_2?"

/* It may let up to three seconds pass. */
static void (*tour_visitor)(const char *name);

static inline void stop_at(const ScreenType *screen, const char *name) {
    await(screen);
    tour_visitor(name);
}

static inline void stop_at_failure(const char *name, const char *sentence) {
    await(&FAILURE_SCREEN);
    assert_contains(failure_text(), sentence);
    tour_visitor(name);
}

static inline void open_menu(void) {
    ask_for("II", SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_START);
    await(&PAUSE_SCREEN);
}

static inline void tour_settings(void) {
    pick("Settings");
    stop_at(&SETTINGS_SCREEN, "Settings, game");
    pick("Name");
    erase_all();
    spell("Zoë");
    stop_at(&NAME_SCREEN, "Name");
    pick("Save");
    assert_string_equal(game->profile->settings.name, "Zoë");
    pick("Picture");
    stop_at(&SETTINGS_SCREEN, "Settings, picture");
    pick("Sound");
    pick("Music");
    assert_int_equal(game->profile->settings.values[SETTING_MUSIC_VOLUME], 100);
    stop_at(&SETTINGS_SCREEN, "Settings, sound");
    pick("Keys");
    stop_at(&SETTINGS_SCREEN, "Settings, keys");
    pick("Pad");
    stop_at(&SETTINGS_SCREEN, "Settings, pad");
    pick("LB");
    stop_at(&REBIND_SCREEN, "Rebinding");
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
    stop_at(&REPLAYS_SCREEN, "Replays, none");
    go_back("Back");
    pick("Start");
    stop_at(&FIGHT_SCREEN, "Tutorial");
    open_menu();
    stop_at(&PAUSE_SCREEN, "Paused");
    pick("Quit to title");

    pick("Levels");
    stop_at(&LEVELS_SCREEN, "Levels");
    pick("Fighter");
    stop_at(&FIGHTERS_SCREEN, "Fighters");
    go_back("Back");
    pick_level("forgemaster");
    stop_at(&DEFEAT_SCREEN, "Defeat");
    pick("Levels");
    for (int ally = 1; ally < PLAYERS_MAX; ally++) { pick("Bot allies"); }
    pick("Fighter");
    stop_at(&FIGHTERS_SCREEN, "Fighters, with bots");
    go_back("Back");
    game->options.autoplay = true; /* Winning is not the tour's business. */
    pick_level("forgemaster");
    game->options.autoplay = false;
    reach(&VICTORY_SCREEN);
    stop_at(&VICTORY_SCREEN, "Victory");
    assert_int_equal(frame_party_size(own_frame()), PLAYERS_MAX);
    pick("Practise");
    stop_at(&ASSIST_SCREEN, "Practise");
    go_back("Back");
    pick("Quit to title");

    pick("Replays");
    stop_at(&REPLAYS_SCREEN, "Replays");
    pick(catalog_find(game->catalog, "forgemaster")->level.title);
    pick("Pause");
    pick("+5 s");
    assert_true(viewer_is_paused(viewer_in(top())) && viewer_tick(viewer_in(top())) > 0);
    stop_at(&VIEWER_SCREEN, "Replay viewer");
    go_back("Back");
    go_back("Back");
    pick("Credits");
    stop_at(&CREDITS_SCREEN, "Credits");
    go_back("Back");
}

static inline void paste_invite(const char *text) {
    SDL_SetClipboardText(text);
    pick("Paste");
    pick("Join");
}

static inline void give_password(const char *password) {
    await(&PASSWORD_SCREEN);
    spell(password);
    pick("Join");
}

/* Answers the game's greeting as the next release would. */
static inline void greet_from_the_future(BareLink *server) {
    Greeting greeting = greeting_make(PROTOCOL_VERSION + 1);
    if (bare_link_poll(server, 0)) { bare_link_send(server, CHANNEL_PLAY, &greeting, sizeof greeting); }
}

static inline void tour_wrong_servers(void) {
    UdpSocket *silent = udp_open((Address){IP_V4_LOOPBACK, 0}, &(Error){0});
    pick("Play together");
    stop_at(&JOIN_MENU_SCREEN, "Play together");
    pick("Enter an invite");
    spell(address_format(udp_address(silent)).text);
    stop_at(&INVITE_SCREEN, "Join");
    pick("Join");
    stop_at(&LOADING_SCREEN, "Loading");
    stop_at_failure("No answer", "did not answer");
    pick("Change the invite");
    assert_string_equal(typed()->text, address_format(udp_address(silent)).text);
    udp_close(silent);

    BareLink future = bare_link_listen();
    paste_invite(address_format(link_address(future.link)).text);
    UNTIL((greet_from_the_future(&future), is_at(&FAILURE_SCREEN)));
    link_destroy(future.link);
    char both[64];
    snprintf(both, sizeof both, "protocol %d and this game speaks %d", PROTOCOL_VERSION + 1, PROTOCOL_VERSION);
    stop_at_failure("Wrong version", both);
    go_back("Back to title");
}

static inline void say(const char *text, const char *stop) {
    spell(text);
    stop_at(&CHAT_SCREEN, stop);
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
    await(&FIGHT_SCREEN);
    UNTIL(own_frame()->own->move == MOVE_FREE);
    ask_for("Ping", SDL_SCANCODE_G, SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    UNTIL(latest_line(friends[0])->kind == CHAT_PINGED);
    stop_at(&FIGHT_SCREEN, "Fight, online");
    ask_for("Chat", SDL_SCANCODE_T, SDL_CONTROLLER_BUTTON_BACK);
    say("go", "Chat in a fight");
    open_menu();
    stop_at(&PAUSE_SCREEN, "Menu, online");
    pick("Resume");
    lead_to("forgemaster", true);
    stop_at(&DEFEAT_SCREEN, "Defeat, online");
    lead_to("forgemaster", false);
}

static inline void tour_as_guest(void) {
    start_server(TOUR_PASSWORD);
    pick("Play together");
    pick("Search nearby");
    stop_at(&NEARBY_SCREEN, "Nearby, none");
    go_back("Back");
    link_set_status(server_link, &(ServerStatus){.protocol = PROTOCOL_VERSION, .name = "Anvil", .players = 1});
    game->options.scope = (LanScope){false, link_address(server_link).port, 1};
    bring_friend(server_address.text, "Ронин", TOUR_PASSWORD);
    pick("Search nearby");
    UNTIL(item_labelled("Anvil") != NO_ITEM);
    stop_at(&NEARBY_SCREEN, "Nearby");
    pick("Anvil");
    stop_at(&PASSWORD_SCREEN, "Password");
    give_password("2");
    stop_at(&PASSWORD_SCREEN, "Wrong password");
    assert_string_equal(typed()->problem.text, "The password is wrong.");
    give_password(TOUR_PASSWORD);
    stop_at(&ROOM_LIST_SCREEN, "Rooms");
    pick(client_frame(friends[0])->content->level.title);

    await(&LOBBY_SCREEN);
    client_say(friends[0], "Parry the gold ones, and leave the red ones to me. Ready when you are! 準備はいい?");
    UNTIL(lines_heard() > 0);
    stop_at(&LOBBY_SCREEN, "Lobby, guest");
    pick("Ready");
    client_set_readiness(friends[0], (Readiness){true, 9});
    UNTIL(own_frame()->avatars[own_frame()->seat].ready && own_frame()->starts_in == 9);
    stop_at(&LOBBY_SCREEN, "Lobby, counting");
    pick("Chat");
    say("Ok!", "Chat in the lobby");
    pick("Mute");
    stop_at(&MUTE_MENU_SCREEN, "Mute");
    go_back("Back");
    tour_fight_as_guest();
    await(&LOBBY_SCREEN);
    client_kick(friends[0], own_frame()->seat);
    stop_at_failure("Kicked", "removed from the room");
    go_back("Back to title");
}

static inline void tour_as_spectator(void) {
    for (int seat = 1; seat < PLAYERS_MAX; seat++) { bring_friend(server_address.text, "Lynx", TOUR_PASSWORD); }
    pick("Play together");
    /* The kick bars this copy of the game, so it becomes another. */
    game->profile->book.host_secret[1] ^= 1;
    assert_int_equal(remove(path_format("%s/riposte/online.json", home.text).text), 0);
    profile_open(game->profile);
    pick("Your name");
    spell("2");
    pick("Save");
    stop_at(&JOIN_MENU_SCREEN, "Play together, recent");
    pick("Last room");
    stop_at_failure("Room full", "room is full");
    pick("Watch instead");
    await(&LOBBY_SCREEN);
    lead_to("tutorial", true);
    await(&FIGHT_SCREEN);
    /* Next does nothing until a snapshot has shown someone else to watch. */
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { UNTIL(own_frame()->avatars[seat].seated); }
    Tick all_seated = own_frame()->tick;
    UNTIL(own_frame()->tick > all_seated + TICKS_PER_SECOND / 2);
    int watched = own_frame()->seat;
    assert_true(own_frame()->spectating);
    ask_for("Next", SDL_SCANCODE_D, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    UNTIL(own_frame()->seat != watched);
    stop_at(&FIGHT_SCREEN, "Watching");
    stop_server();
    UNTIL(session_status(own_session())->state == CLIENT_REJOINING);
    stop_at(&FIGHT_SCREEN, "Server restarting");
    game->now += 120 * MICROS_PER_SECOND; /* It never comes back. */
    stop_at_failure("Server stopping", "shutting down");
    go_back("Back to title");
    dismiss_friends();
}

static inline void tour_new_server(void) {
    start_server_on(invite_of(server_address.text).port, NULL);
    pick("Play together");
    pick("Spectate: on");
    pick(server_address.text);
    stop_at(&CHANGED_KEY_SCREEN, "Changed key");
    pick("Trust the new key");
    stop_at(&ROOM_LIST_SCREEN, "Rooms, none");
    pick("Quick match");
    await(&LOBBY_SCREEN);
    assert_true(frame_leads(own_frame()));

    /* What a crash leaves behind, and what the next launch does about it. */
    HeldSeat seat = game->profile->book.seat;
    bring_friend(server_address.text, "Lynx", "");
    pick("Leave");
    game->profile->book.seat = seat;
    go(next_show(lost_seat_screen(&game->keyring, next_is(NEXT_TITLE))));
    stop_at(&LOST_SEAT_SCREEN, "Rejoin");
    pick("Let the seat go");
    dismiss_friends();
    stop_server();
}

/* With an enlarged interface the lobby shows one panel at a time. */
static inline void turn_to(const char *tab) {
    if (item_labelled(tab) != NO_ITEM) { pick(tab); }
}

/* On loopback no router is asked, so none answers. */
static inline void tour_as_host_without_a_router(void) {
    pick("Play together");
    pick("Host a room");
    stop_at(&AUDIENCE_MENU_SCREEN, "Who will join");
    pick("Friends anywhere");
    await(&LOBBY_SCREEN);
    turn_to("Invite");
    stop_at(&LOBBY_SCREEN, "Lobby, no router");
    pick("Use a server");
    stop_at(&INVITE_SCREEN, "Use a server");
    go(next_is(NEXT_TITLE));
    game->profile->book.hosted_at = 0; /* Or the next room would open under a banner that says it is back. */
    profile_save(game->profile, PROFILE_BOOK);
}

static inline void tour_as_host(void) {
    keeps_real_time = true;
    game->options.scope = (LanScope){0};
    tour_as_host_without_a_router();
    pick("Play together");
    pick("Host a room");
    pick("This network");
    await(&LOBBY_SCREEN);
    Client *guest = bring_friend(own_invite().text, "Ронин", "");
    UNTIL(own_frame()->avatars[1].seated && client_talk(session_client(own_session()))->level_count > 0);
    pick("Add bot");
    UNTIL(own_frame()->avatars[2].is_bot);
    stop_at(&LOBBY_SCREEN, "Lobby, host");
    pick("Remove");
    UNTIL(!own_frame()->avatars[2].seated);
    pick("Kick");
    stop_at(&KICK_SCREEN, "Kick");
    pick("Kick");
    UNTIL(client_status(guest)->reason == DISCONNECT_KICKED);

    turn_to("Invite");
    stop_at(&LOBBY_SCREEN, "Lobby, invite");
    pick("Room key");
    stop_at(&ROOM_KEY_SCREEN, "Room key");
    go_back("Back");
    pick("Public address");
    spell("1.test");
    stop_at(&PUBLIC_ADDRESS_SCREEN, "Public address");
    pick("Save");
    pick("Copy invite");
    char *copied = SDL_GetClipboardText();
    assert_contains(copied, "1.test:");
    SDL_free(copied);

    pick("Level");
    pick("Difficulty");
    stop_at(&LEVELS_SCREEN, "Levels, online");
    pick_level("tutorial");
    UNTIL(is_at(&LOBBY_SCREEN) && own_frame()->difficulty == DIFFICULTY_BRUTAL);
    pick("Start");
    await(&FIGHT_SCREEN);
    open_menu();
    stop_at(&PAUSE_SCREEN, "Menu, leader");
    pick("Close the room");
    stop_at(&LEAVING_SCREEN, "Leave");
    pick("Close the room");
    dismiss_friends();
    keeps_real_time = false;
}

/* Begins at the title of a first launch, and ends by quitting. */
static inline void tour(Device device, void (*visitor)(const char *name)) {
    tour_visitor = visitor;
    profile_open(game->profile);
    take_up(device);
    stop_at(&TITLE_SCREEN, "Title");
    tour_settings();
    tour_alone();
    tour_wrong_servers();
    tour_as_guest();
    tour_as_spectator();
    tour_new_server();
    tour_as_host();
    pick("Quit");
    assert_true(shell_has_quit(game->shell));
    put_down();
}
