/* What players do, as lines of the log that a program can follow. See docs/server-reference.md. */
#pragma once

#include "server/room.h"

void event_log_join(const Room *room, int seat, bool regains_seat);

/* Call while the member still holds the seat. */
void event_log_leave(const Room *room, int seat);

void event_log_rename(const Room *room, int seat, const char *old_name);
void event_log_chat(const Room *room, int seat, const char *text);
void event_log_run(const Room *room, const RunRecord *record);

void event_log_refusal(Origin origin, Identity identity, const char *name, DisconnectReason why);
