/* A page cannot listen on a port. */
#include "hosting/host.h"

Host *host_start(const HostConfig *config, Error *error) {
    (void)config;
    error_set(error, "a browser cannot host a room");
    return NULL;
}

void host_update(Host *host) { (void)host; }
void host_stop(Host *host) { (void)host; }

HostStatus host_status(const Host *host) {
    (void)host;
    return (HostStatus){0};
}
