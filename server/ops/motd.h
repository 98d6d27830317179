/* The host's message, as it was typed or saved. */
#pragma once

#include "protocol/room_life.h"

/* Makes it one line. A blank one is none. */
bool motd_read_text(const char *text, char motd[CHAT_TEXT_SIZE], Error *error);

/* The same, from a file of UTF-8 or UTF-16. */
bool motd_read_file(const char *path, char motd[CHAT_TEXT_SIZE], Error *error);
