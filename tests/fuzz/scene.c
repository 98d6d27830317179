/* A hostile server's level, played through a real server and client, and drawn and sounded. */
#include "fuzz/fuzz.h"

#include "fuzz/studio.h"
#include "local/local.h"

#include <stdlib.h>
#include <string.h>

enum { ATTEMPTS_MAX = 32, FRAMES = 30, TICKS_PER_FRAME = 4, FRAMES_PER_DRAWING = 10 };

static void run_scene(const uint8_t *data, size_t size) {
    Content *content = content_from_bundle(data, size, &(Error){0});
    if (!content) { return; }
    Catalog catalog = {&content, 1, 0};
    Local *local = local_create(&(LocalConfig){.catalog = &catalog, .level = content->level.id, .party = 1});
    const Client *client = local_add_player(local, &(LocalPlayer){.bot = {.skill = SKILL_MASHER}});
    studio_begin();
    for (int frame = 1; frame <= FRAMES; frame++) {
        local_advance(local, micros_of(TICKS_PER_FRAME));
        studio_show(client_frame(client), frame % FRAMES_PER_DRAWING == 0);
    }
    require_of_seed(client_frame(client), &(Error){"the player gets no frame"});
    local_destroy(local);
    content_destroy(content);
}

/* Most changes make a level that is refused, which is the bundle target's business, so this tries until one loads. */
static size_t mutate_scene(uint8_t *data, size_t size, size_t size_max, unsigned seed) {
    uint8_t *draft = allocate(size_max, 1);
    Content *content = NULL;
    for (unsigned attempt = 0; attempt < ATTEMPTS_MAX && !content; attempt++) {
        size_t changed = mutate_bundle(memcpy(draft, data, size), size, size_max, seed + attempt);
        content = content_from_bundle(draft, changed, &(Error){0});
        if (content) { memcpy(data, draft, size = changed); }
    }
    content_destroy(content);
    free(draft);
    return size;
}

const FuzzTarget SCENE_TARGET = {"scene", sow_bundles, run_scene, mutate_scene, 24000, 10000};
