#include "platform/sound_system.h"

#include "platform/web/js_client_calls.h"

void sound_system_prepare(void) { js_sound_prepare(); }
