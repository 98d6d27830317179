#include "platform/browser.h"

#include "platform/web/js_client_calls.h"

const Browser *browser_in_use(void) {
    static Browser browser;
    static bool is_known;
    if (!is_known) {
        browser.has_full_screen = js_has_full_screen();
        browser.is_phone = js_is_phone();
        js_server_link(browser.server, sizeof browser.server);
        js_server_name(browser.server_name, sizeof browser.server_name);
        is_known = true;
    }
    return &browser;
}

void browser_note_room(BrowserRoom room) {
    js_note_room(room.code, room.fingerprint, room.seat, room.spectates, (double)room.ticks_played,
                 (double)room.ticks_mispredicted, (double)room.ticks_compared, (double)room.ticks_diverged);
}

void browser_visit(const char *link) { js_visit(link); }
void browser_download(const char *path) { js_download(path); }
void browser_ask_for_replay(void) { js_ask_for_replay(); }
