/* The checks of art, sound and music. They run the game's own readers, with pictures measured in place of drawn. */
#pragma once

#include "content/content.h"
#include "content/content_files.h"
#include "ops/check_report.h"

typedef struct ArtCheck ArtCheck;

ArtCheck *art_check_create(ContentFolders folders, CheckReport *report);
void art_check_destroy(ArtCheck *check);

/* All that the game loads to show and sound this level; with NULL, what it loads for its menus. */
void check_level_art(ArtCheck *check, const Content *content);

/* `name` is as other files give it, such as "forge/anvil" for a picture. */
void check_rig(ArtCheck *check, const char *name);
void check_scenery(ArtCheck *check, const char *name);
void check_picture(ArtCheck *check, const char *name);
void check_music(ArtCheck *check, const char *name);

void check_sounds(ArtCheck *check, const ContentFile *file);

/* A PNG file for a map, by its name in the content. */
void check_map_image(ArtCheck *check, const FileName *name);
