/* What SDL's port to the browser lacks, or does in a way that does not suit the page. The linker sends the game's calls
 * here: see cmake/targets/web-programs.cmake. */
#include "platform/web/js_client_calls.h"

#include <SDL.h>

/* Sound is mixed between frames, so its buffer must outlast one. */
enum { SOUND_BUFFER_SAMPLES = 1024 };

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
__typeof__(SDL_DisableScreenSaver) __wrap_SDL_DisableScreenSaver, __wrap_SDL_EnableScreenSaver;
__typeof__(SDL_GameControllerRumble) __wrap_SDL_GameControllerRumble;
__typeof__(SDL_OpenAudioDevice) __wrap_SDL_OpenAudioDevice, __real_SDL_OpenAudioDevice;
__typeof__(SDL_SetWindowFullscreen) __wrap_SDL_SetWindowFullscreen;

void __wrap_SDL_DisableScreenSaver(void) { js_keep_awake(true); }
void __wrap_SDL_EnableScreenSaver(void) { js_keep_awake(false); }

int __wrap_SDL_GameControllerRumble(SDL_GameController *pad, Uint16 heavy, Uint16 light, Uint32 millis) {
    SDL_JoystickID id = SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad));
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (SDL_JoystickGetDeviceInstanceID(index) != id) { continue; }
        js_pad_rumble(index, (double)heavy / UINT16_MAX, (double)light / UINT16_MAX, (int)millis);
    }
    return 0;
}

SDL_AudioDeviceID __wrap_SDL_OpenAudioDevice(const char *device, int captures, const SDL_AudioSpec *wanted,
                                             SDL_AudioSpec *obtained, int changes) {
    SDL_AudioSpec spec = *wanted;
    spec.samples = SOUND_BUFFER_SAMPLES;
    return __real_SDL_OpenAudioDevice(device, captures, &spec, obtained, changes);
}

/* SDL would enlarge the canvas alone, without the text field or the margins around a notch. */
int __wrap_SDL_SetWindowFullscreen(SDL_Window *window, Uint32 flags) {
    (void)window;
    js_set_full_screen(flags != 0);
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier) */
