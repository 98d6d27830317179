/* The frozen version-1 content under tests/, and ways to load it with changes. */
#pragma once

#include "content/content.h"

#define SAMPLE_FOLDER TESTS_DIR "/common/content/version_1"

/* The sample, under `overlay` unless that is NULL. */
ContentFolders sample_folders(const Path *overlay);

/* Writes the sample's file `name` into `overlay` with the first `old` replaced, and returns its path. */
Path sample_edit(const Path *overlay, const char *name, const char *old, const char *replacement);

/* Fail the test unless the level loads, or is refused with an error that holds `message`. */
Content *sample_load(const Path *overlay, const char *level);
void assert_level_refused(const Path *overlay, const char *level, const char *message);

/* Whether the map, enemy or player.json at `path` loads, with usable folders. Its art is not looked at. */
bool content_check_file(ContentFolders folders, const char *path, Error *error);

/* As a peer gets it. NULL on failure. */
Content *content_resent(const Content *content, Error *error);
