/* One screen of the game. A scene keeps no state of its own: it reads and changes the App.
 * Every member but `title` and `draw` may be NULL or zero. */
#pragma once

#include "scenes/ui/menu.h"

typedef struct App App;

typedef struct {
    const char *title;   /* Follows the game's name in the window's title. */
    bool shows_fight;    /* Drawn over the session's Frame, instead of the backdrop. */
    bool takes_controls; /* Input moves the player. */
    bool extends_hud;    /* Sized as the HUD is, and has no prompts. `takes_controls` implies it. */
    bool pauses;         /* Stops the embedded server's clock. */
    float menu_delay;    /* Seconds before the menu appears, so that presses meant for the fight choose nothing. */
    Vec (*fit)(const App *app, Vec screen); /* A larger size of the same shape, for a scene that needs the room. */
    void (*list)(const App *app, Menu *menu);
    void (*choose)(App *app, Pick pick); /* Never with GO_BACK. */
    void (*back)(App *app);
    const char *back_label;
    void (*type)(App *app, const SDL_Event *event);  /* Makes the keyboard write. The prompts are its own. */
    void (*capture)(App *app, const Signal *signal); /* Takes every signal, in place of the menu. */
    void (*prepare)(App *app);                       /* Before each frame that is drawn. */
    void (*draw)(const App *app, Canvas *canvas);    /* Under the menu. */
} Scene;

extern const Scene TITLE_SCENE, JOIN_SCENE, PASSWORD_SCENE, LOADING_SCENE, LOBBY_SCENE, GAME_SCENE, PAUSE_SCENE,
    VICTORY_SCENE, DEFEAT_SCENE, FAILURE_SCENE;
extern const Scene LEVELS_SCENE, SETTINGS_SCENE, NAME_SCENE, REBIND_SCENE, CREDITS_SCENE;
extern const Scene JOIN_MENU_SCENE, NEARBY_SCENE, PUBLIC_ADDRESS_SCENE, CHAT_SCENE, KEY_SCENE, SEAT_SCENE,
    LEAVING_SCENE;
extern const Scene KICK_SCENE, ROOM_KEY_SCENE;
