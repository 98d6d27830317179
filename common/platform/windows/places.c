/* Where files.h looks for things on this system. */
#include "platform/windows/win32.h"

#include <stdlib.h>

Path path_absolute(const char *path) {
    WideText whole;
    DWORD length = GetFullPathNameW(wide_text(path).text, COUNT_OF(whole.text), whole.text, NULL);
    return length > 0 && length < COUNT_OF(whole.text) ? path_of_wide(whole.text, -1) : path_format("%s", path);
}

/* Installed, the data is beside the programs. A build folder has it where Linux does. */
Path path_of_built_in_content(void) {
    WideText program = {0};
    GetModuleFileNameW(NULL, program.text, COUNT_OF(program.text));
    Path folder = path_parent(path_of_wide(program.text, -1).text), beside = path_format("%s/data", folder.text);
    return path_exists(beside.text) ? beside : path_format("%s/share/riposte", path_parent(folder.text).text);
}

Path path_of_user_folder(UserFolder which) {
    (void)which;
    const wchar_t *folder = _wgetenv(L"APPDATA");
    return path_format("%s/Riposte", folder ? path_of_wide(folder, -1).text : ".");
}
