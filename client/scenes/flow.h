/* Which scene the state of the session calls for. */
#pragma once

#include "scenes/app.h"

/* Loads the level's art when it is due, shows the scene, and turns a closed session into a failure. */
void flow_follow_session(App *app);
