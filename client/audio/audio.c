#include "audio/audio.h"

#include "audio/fight_sound.h"
#include "audio/music.h"
#include "platform/log.h"
#include "platform/sound_system.h"
#include "platform/thread.h"

#include <SDL.h>
#include <assert.h>

enum { DEVICE_SAMPLES = 8 * BLOCK_SAMPLES };

static const char DEFAULT_PIECE[] = "tutorial";
static const float MUSIC_FADE_SECONDS = 0.4F, PAUSED_MUSIC = 0.4F;

struct Audio {
    ContentFolders folders;
    Bank bank;
    Name music;
    bool uses_device;
    Thread *opener;           /* NULL when the system had none to give. */
    SDL_AudioDeviceID device; /* The opener's, until it has been waited for. */

    SDL_mutex *lock; /* Guards all below. */
    Mixer mixer;
    MusicPiece *piece, *boss_theme; /* Either may be NULL. */
    Sequencer sequencer;
    FightSound fight;
    Volumes volumes;
    int intensity;
    bool paused, rests;
    float rested; /* 0 for sounding, to 1 for silent. */
};

/* Squared, so that a slider feels even. */
static float gain_of(float master, float volume) {
    float share = CLAMP(master, 0, 1) * CLAMP(volume, 0, 1);
    return share * share;
}

static void set_buses(Audio *audio) {
    Bus *buses = audio->mixer.buses;
    float room = fight_sound_room_for_music(&audio->fight, BLOCK_SECONDS) * (audio->paused ? PAUSED_MUSIC : 1);
    float master = audio->volumes.master * (1 - audio->rested);
    buses[BUS_MUSIC].volume = gain_of(master, audio->volumes.music) * room;
    buses[BUS_FIGHT].volume = buses[BUS_INTERFACE].volume = gain_of(master, audio->volumes.effects);
    buses[BUS_FIGHT].held = audio->paused;
}

void audio_render(Audio *audio, Stereo *out, int count) {
    assert(count % BLOCK_SAMPLES == 0);
    SDL_LockMutex(audio->lock);
    for (int done = 0; done < count; done += BLOCK_SAMPLES) {
        audio->rested =
            CLAMP(audio->rested + (audio->rests ? BLOCK_SECONDS : -BLOCK_SECONDS) / MUSIC_FADE_SECONDS, 0, 1);
        if (audio->rested >= 1) {
            memset(out + done, 0, BLOCK_SAMPLES * sizeof *out);
            continue;
        }
        set_buses(audio);
        sequencer_step(&audio->sequencer, audio->intensity, &audio->mixer);
        mixer_render(&audio->mixer, out + done);
    }
    SDL_UnlockMutex(audio->lock);
}

static void fill_device(void *audio, Uint8 *stream, int size) {
    audio_render(audio, (void *)stream, size / (int)sizeof(Stereo));
}

static void open_device(Audio *audio) {
    SDL_AudioSpec spec = {.freq = SAMPLE_RATE,
                          .format = AUDIO_F32SYS,
                          .channels = 2,
                          .samples = DEVICE_SAMPLES,
                          .callback = fill_device,
                          .userdata = audio};
    sound_system_prepare();
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) { audio->device = SDL_OpenAudioDevice(NULL, 0, &spec, NULL, 0); }
    if (audio->device) {
        SDL_PauseAudioDevice(audio->device, 0);
    } else {
        log_line(LOG_INFO, "playing without sound: %s", SDL_GetError());
    }
}

/* A sound server can take seconds to answer. */
static void open_device_on_thread(void *audio) {
    open_device(audio);
    SDL_TLSCleanup();
}

void audio_set_folders(Audio *audio, ContentFolders folders) {
    Bank bank = {0};
    Error error;
    if (!bank_load(&bank, folders, &error)) { log_line(LOG_WARNING, "%s", error.text); }
    audio->folders = folders;
    audio->music = (Name){0};

    SDL_LockMutex(audio->lock);
    Bank last_bank = audio->bank;
    MusicPiece *last = audio->piece, *last_theme = audio->boss_theme;
    audio->bank = bank;
    audio->piece = audio->boss_theme = NULL;
    audio->sequencer = (Sequencer){0};
    audio->fight = (FightSound){0};
    mixer_stop(&audio->mixer, BUS_MUSIC, 0, MUSIC_FADE_SECONDS);
    SDL_UnlockMutex(audio->lock);
    piece_destroy(last);
    piece_destroy(last_theme);
    bank_free(&last_bank);
}

Audio *audio_open_offline(ContentFolders folders) {
    Audio *audio = allocate(1, sizeof *audio);
    audio->lock = SDL_CreateMutex();
    audio->volumes = VOLUMES_DEFAULT;
    audio_set_folders(audio, folders);
    return audio;
}

Audio *audio_open(ContentFolders folders) {
    Audio *audio = audio_open_offline(folders);
    audio->uses_device = true;
    audio->opener = thread_try_start(open_device_on_thread, audio);
    if (!audio->opener) { open_device(audio); }
    return audio;
}

void audio_close(Audio *audio) {
    if (!audio) { return; }
    if (audio->opener) { thread_join(audio->opener); }
    if (audio->uses_device) {
        if (audio->device) { SDL_CloseAudioDevice(audio->device); }
        if (SDL_WasInit(SDL_INIT_AUDIO)) { SDL_QuitSubSystem(SDL_INIT_AUDIO); }
    }
    SDL_DestroyMutex(audio->lock);
    piece_destroy(audio->piece);
    piece_destroy(audio->boss_theme);
    bank_free(&audio->bank);
    free(audio);
}

void audio_set_volumes(Audio *audio, Volumes volumes) {
    SDL_LockMutex(audio->lock);
    audio->volumes = volumes;
    SDL_UnlockMutex(audio->lock);
}

void audio_play(Audio *audio, const char *name) {
    SDL_LockMutex(audio->lock);
    mixer_play(&audio->mixer, BUS_INTERFACE, bank_find(&audio->bank, "menu.%s", name), (Playing){.gain = 1});
    SDL_UnlockMutex(audio->lock);
}

static ContentFile file_of_piece(const Audio *audio, const char *name) {
    return content_find(audio->folders, path_format("assets/music/%s.json", name).text);
}

static Name name_of_piece(const char *text) {
    Name name;
    if (!name_set(&name, text)) { name_set(&name, DEFAULT_PIECE); }
    return name;
}

static MusicPiece *load_piece(const Audio *audio, Name name) {
    ContentFile file = file_of_piece(audio, name.text);
    if (!file.exists) {
        log_line(LOG_WARNING, "assets/music/%s.json is missing; playing %s", name.text, DEFAULT_PIECE);
        file = file_of_piece(audio, DEFAULT_PIECE);
    }
    Error error;
    MusicPiece *piece = piece_load(&file, &audio->bank, &error);
    if (!piece) { log_line(LOG_WARNING, "%s", error.text); }
    return piece;
}

static void fade_to_wanted_piece(Audio *audio) {
    MusicPiece *wanted = audio->intensity > 0 && audio->boss_theme ? audio->boss_theme : audio->piece;
    if (wanted == audio->sequencer.piece) { return; }
    bool was_playing = audio->sequencer.bar != 0;
    mixer_stop(&audio->mixer, BUS_MUSIC, 0, MUSIC_FADE_SECONDS);
    audio->sequencer = (Sequencer){.piece = wanted};
    if (was_playing && wanted) { audio->sequencer.bar = (double)(-MUSIC_FADE_SECONDS / wanted->bar_seconds); }
}

void audio_choose_music(Audio *audio, const char *name) {
    Name chosen = name_of_piece(name);
    if (strcmp(chosen.text, audio->music.text) == 0) { return; }
    audio->music = chosen;
    MusicPiece *piece = load_piece(audio, chosen);
    bool has_theme = piece && piece->boss_theme.text[0];
    MusicPiece *boss_theme = has_theme ? load_piece(audio, name_of_piece(piece->boss_theme.text)) : NULL;

    SDL_LockMutex(audio->lock);
    MusicPiece *last = audio->piece, *last_theme = audio->boss_theme;
    audio->piece = piece;
    audio->boss_theme = boss_theme;
    fade_to_wanted_piece(audio);
    SDL_UnlockMutex(audio->lock);
    piece_destroy(last);
    piece_destroy(last_theme);
}

void audio_follow(Audio *audio, const Frame *frame, Vec listener) {
    SDL_LockMutex(audio->lock);
    audio->intensity = frame ? fight_intensity(frame) : 0;
    fade_to_wanted_piece(audio);
    if (frame) {
        fight_sound_follow(&audio->fight, frame, listener, &audio->bank, &audio->mixer);
    } else {
        audio->fight = (FightSound){0};
        mixer_stop(&audio->mixer, BUS_FIGHT, 0, BLOCK_SECONDS * 8);
    }
    SDL_UnlockMutex(audio->lock);
}

void audio_pause(Audio *audio, bool paused) {
    SDL_LockMutex(audio->lock);
    audio->paused = paused;
    SDL_UnlockMutex(audio->lock);
}

void audio_rest(Audio *audio, bool rests) {
    SDL_LockMutex(audio->lock);
    audio->rests = rests;
    SDL_UnlockMutex(audio->lock);
}
