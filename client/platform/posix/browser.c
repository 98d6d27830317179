#include "platform/browser.h"

#include <stddef.h>

const Browser *browser_in_use(void) { return NULL; }
void browser_note_room(BrowserRoom room) { (void)room; }
void browser_visit(const char *link) { (void)link; }
void browser_download(const char *path) { (void)path; }
void browser_ask_for_replay(void) {}
