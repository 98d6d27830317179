#include "platform/clipboard.h"

#include "platform/web/js_client_calls.h"

enum { PASTE_SIZE = 4096 }; /* More than any field holds. */

bool clipboard_write(const char *text, Error *error) {
    return js_clipboard_write(text) || error_set(error, "the browser refused");
}

/* A page sees the clipboard only as the player pastes, so this is what was pasted last. */
char *clipboard_read(void) {
    char *text = allocate(PASTE_SIZE, 1);
    js_clipboard_read(text, PASTE_SIZE);
    return text;
}
