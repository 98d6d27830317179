/* Which files are maps. Tiled saves one as .tmx, .tmj or .json, and tilesets and templates may end in .json too. */
#pragma once

#include "content/content_files.h"
#include "content/source.h"

/* Whether it ends as a map's name may, in small letters. */
bool has_map_ending(const char *path);

/* The same, and for a .json file, whether it holds a map. One that is too damaged to tell counts if it has begun to. */
bool is_map_file(const char *path);
bool holds_map(ContentFile file);

/* The sorted ids of the maps in levels/. Released with names_free. */
Names map_ids(ContentFolders folders);

/* The name, such as "levels/cave.tmj", of the map with that id: of the last folder that has one, and there by the
 * order of the endings above. When there is none, it is the name that a .tmx would have. */
Path map_name_of(ContentFolders folders, const char *id);
