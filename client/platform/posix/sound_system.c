#include "platform/sound_system.h"

#include <alsa/asoundlib.h>

/* With no sound card, ALSA would fill stderr with its search for one. */
static void ignore_alsa(const char *file, int line, const char *function, int code, const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

void sound_system_prepare(void) { snd_lib_error_set_handler(ignore_alsa); }
