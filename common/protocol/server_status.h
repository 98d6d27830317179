/* What a server says of itself to whoever asks. */
#pragma once

#include <stdint.h>

enum { SERVER_NAME_SIZE = 64 };

typedef struct {
    uint32_t protocol;
    char version[24];
    char name[SERVER_NAME_SIZE];
    int32_t rooms, players;
} ServerStatus;
