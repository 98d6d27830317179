#include "support/test.h"

#include <string.h>

#undef fclose

static struct {
    FILE *stream;
    Path path;
    char **text;
    size_t *size;
} memory;

char *stpcpy(char *to, const char *from) { return (char *)memmove(to, from, strlen(from) + 1) + strlen(from); }

FILE *open_memstream(char **text, size_t *size) {
    assert_null(memory.stream);
    if (!memory.path.text[0]) { memory.path = path_format("%s/stream", scratch_folder().text); }
    memory.text = text;
    memory.size = size;
    return memory.stream = fopen(memory.path.text, "wb");
}

int close_any_stream(FILE *stream) {
    bool is_memory = stream == memory.stream;
    int result = fclose(stream);
    if (is_memory) {
        Bytes bytes = bytes_of_file(memory.path.text);
        *memory.text = (char *)bytes.data;
        *memory.size = bytes.size;
        memory.stream = NULL;
    }
    return result;
}
