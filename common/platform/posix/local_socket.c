#include "platform/local_socket.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

enum { READ_SIZE = 64 << 10 };

typedef bool SocketUse(int socket, const struct sockaddr_un *address);

/* An address holds about 100 bytes, so the socket is used from inside its folder. */
static int open_in(const char *folder, const char *name, int flags, SocketUse *use, Error *error) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", name);
    Path before = path_absolute(".");
    int opened = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
    bool works = (opened >= 0 && chdir(folder) == 0 && use(opened, &address)) ||
                 error_set(error, "%s/%s: %s", folder, name, strerror(errno));
    /* If this user may not enter the first folder, no relative path has worked so far either. */
    if (chdir(before.text) != 0 && folder[0] != '/') {
        works = error_set(error, "%s: %s", before.text, strerror(errno));
    }
    if (!works && opened >= 0) { close(opened); }
    return works ? opened : -1;
}

static bool listen_at(int socket, const struct sockaddr_un *address) {
    unlink(address->sun_path);
    return bind(socket, (const struct sockaddr *)address, sizeof *address) == 0 &&
           chmod(address->sun_path, 0600) == 0 && listen(socket, SOMAXCONN) == 0;
}

static bool connect_to(int socket, const struct sockaddr_un *address) {
    return connect(socket, (const struct sockaddr *)address, sizeof *address) == 0;
}

int local_socket_listen(const char *folder, const char *name, Error *error) {
    return open_in(folder, name, SOCK_NONBLOCK, listen_at, error);
}

static bool read_to_end(int connection, Bytes *answer) {
    ssize_t count = 0;
    do {
        answer->size += (size_t)count;
        answer->data = reallocate(answer->data, answer->size + READ_SIZE + 1, 1);
        count = read(connection, answer->data + answer->size, READ_SIZE);
    } while (count > 0);
    answer->data[answer->size] = 0;
    return count == 0;
}

bool local_socket_ask(const char *folder, const char *name, const char *request, int patience_seconds, Bytes *answer,
                      Error *error) {
    *answer = (Bytes){0};
    int connection = open_in(folder, name, 0, connect_to, error);
    if (connection < 0) { return false; }
    struct timeval patience = {.tv_sec = patience_seconds};
    bool answered = setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&
                    send(connection, request, strlen(request), MSG_NOSIGNAL) > 0 && read_to_end(connection, answer);
    if (!answered) {
        error_set(error, "%s/%s: %s", folder, name, errno == EAGAIN ? "no answer" : strerror(errno));
        free(answer->data);
    }
    close(connection);
    return answered;
}
