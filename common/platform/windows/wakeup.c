#include "platform/wakeup.h"

#include "platform/windows/posix_sockets.h"

#include <event2/util.h>
#include <stdlib.h>

/* An event loop can watch only sockets here. */
struct Wakeup {
    int reader, writer;
};

Wakeup *wakeup_create(Error *error) {
    evutil_socket_t ends[2];
    if (evutil_socketpair(AF_INET, SOCK_STREAM, 0, ends) != 0) {
        error_set(error, "%s", strerror(WSAGetLastError()));
        return NULL;
    }
    evutil_make_socket_nonblocking(ends[0]);
    evutil_make_socket_nonblocking(ends[1]);
    Wakeup *wakeup = allocate(1, sizeof *wakeup);
    *wakeup = (Wakeup){(int)ends[0], (int)ends[1]};
    setsockopt(wakeup->writer, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return wakeup;
}

void wakeup_destroy(Wakeup *wakeup) {
    if (!wakeup) { return; }
    close(wakeup->reader);
    close(wakeup->writer);
    free(wakeup);
}

int wakeup_descriptor(const Wakeup *wakeup) { return wakeup->reader; }
void wakeup_worker(const Wakeup *wakeup) { send(wakeup->writer, "", 1, 0); }

void wakeup_clear(const Wakeup *wakeup) {
    for (char bytes[256]; recv(wakeup->reader, bytes, sizeof bytes, 0) > 0;) {}
}

/* Only a hosted game runs here. Its room's thread looks for players at each tick, which is soon enough. */
void wakeup_main_thread(const Wakeup *wakeup) { (void)wakeup; }
