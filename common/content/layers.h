/* Files that add to one another across content folders, where others hide one another. */
#pragma once

#include "content/folders.h"

/* The paths of the files in `folder`, such as "assets/sounds", that end in `extension`: the built-in ones, then each
 * overlay's. Within one folder they go by name, but "custom" is last. Released with names_free. */
Names content_layers(ContentFolders folders, const char *folder, const char *extension);
