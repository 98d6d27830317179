#include "core/basics.h"

#include <stdio.h>
#include <stdlib.h>

static void *required(void *memory) {
    if (memory) { return memory; }
    fputs("out of memory\n", stderr);
    abort();
}

void *allocate(size_t count, size_t size) { return required(calloc(MAX(count, 1), size)); }

void *reallocate(void *items, size_t count, size_t size) {
    return required(count <= SIZE_MAX / size ? realloc(items, MAX(count, 1) * size) : NULL);
}
