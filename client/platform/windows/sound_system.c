#include "platform/sound_system.h"

/* WASAPI needs nothing. */
void sound_system_prepare(void) {}
