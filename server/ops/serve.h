/* The dedicated server: starts its parts, runs them, and takes them down in order. */
#pragma once

#include "ops/reloader.h"
#include "ops/web_service.h"

typedef enum {
    HTTP_OFF,
    HTTP_IF_FREE, /* The default address, which another server on this machine may hold. */
    HTTP_REQUIRED,
} HttpWish;

typedef struct {
    Address bind, http;
    HttpWish http_wish;
    WebSettings web;
    HostFiles files;
    HostTexts texts; /* Those that no file gives. */
    const char *name;
    const char *data_dir, *records_dir;
    const char *key_file;
    int rooms_max;
    AddressCap per_address;
    RecordMode record;
    bool logs_chat;
    int drain_seconds;
    uint16_t agones_port; /* 0 outside Agones. */
} ServeSettings;

/* Returns true after a signal or a drain, and false at once if the server cannot start. */
bool serve(const ServeSettings *settings, Error *error);
