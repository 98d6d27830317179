/* Where files.h looks for things on this system. */
#include "platform/files.h"

#include <stdlib.h>
#include <unistd.h>

Path path_absolute(const char *path) {
    Path here;
    bool is_relative = path[0] != '/' && getcwd(here.text, sizeof here.text);
    return is_relative ? path_format("%s/%s", here.text, path) : path_format("%s", path);
}

Path path_of_built_in_content(void) {
    Path program = {0};
    if (readlink("/proc/self/exe", program.text, sizeof program.text - 1) < 0) {
        return path_format("/usr/share/riposte");
    }
    return path_format("%s/share/riposte", path_parent(path_parent(program.text).text).text);
}

Path path_of_user_folder(UserFolder which) {
    const char *chosen = getenv(which == USER_CONFIG ? "XDG_CONFIG_HOME" : "XDG_DATA_HOME");
    if (chosen && chosen[0] == '/') { return path_format("%s/riposte", chosen); }
    const char *home = getenv("HOME");
    return path_format("%s/%s/riposte", home ? home : ".", which == USER_CONFIG ? ".config" : ".local/share");
}
