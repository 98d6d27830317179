/* After a run in a private room whose time was saved, the leader's button that puts it on the server's web page. */
#pragma once

#include "scenes/screen.h"
#include "scenes/session.h"

/* In the top left corner, while there is something to publish. Choosing it is for client_publish. */
void publish_add_button(const Screen *screen, Menu *menu, int id, const Session *session);
