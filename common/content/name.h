/* The names of levels, enemies, actions and art. */
#pragma once

#include "core/basics.h"

typedef struct {
    char text[32];
} Name;

enum { FILE_NAME_SIZE = 200 };

/* Of a file within the content, such as "assets/player.json". */
typedef struct {
    char text[FILE_NAME_SIZE];
} FileName;

#define NAME_RULE "a name has 1 to 31 bytes of printable text, no slash, and no dot at the start"

/* False unless `text` keeps NAME_RULE, which makes it safe to print and to use as a file's name. */
bool name_set(Name *name, const char *text);

/* The same for the last part of `path`, which must end in `extension`. */
bool name_of_file(Name *name, const char *path, const char *extension);

bool path_has_extension(const char *path, const char *extension);
bool path_has_extension_in_any_case(const char *path, const char *extension);
const char *path_last_part(const char *path);

/* The name of what `reference` means inside the file `from`. False if it leaves the content folder or is too long. */
bool file_name_resolve(const char *from, const char *reference, FileName *out);
