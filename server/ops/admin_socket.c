#include "ops/admin_socket.h"

#include "platform/files.h"

#include <errno.h>
#include <event2/http.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { ANSWER_PATIENCE_SECONDS = 120 };

/* A socket's path holds about 100 bytes, so it is used from inside its folder. */
static const struct sockaddr_un ADDRESS = {.sun_family = AF_UNIX, .sun_path = ADMIN_SOCKET_FILE};

int admin_socket_listen(const char *data_dir, Error *error) {
    Path before;
    if (!getcwd(before.text, sizeof before.text)) { before = path_format("/"); }
    unlink(path_format("%s/" ADMIN_SOCKET_FILE, data_dir).text);
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bool listens = listener >= 0 && chdir(data_dir) == 0 &&
                   bind(listener, (const struct sockaddr *)&ADDRESS, sizeof ADDRESS) == 0 &&
                   chmod(ADMIN_SOCKET_FILE, 0600) == 0 && listen(listener, SOMAXCONN) == 0;
    if (!listens) { error_set(error, "%s/" ADMIN_SOCKET_FILE ": %s", data_dir, strerror(errno)); }
    /* If this user may not enter the first folder, no relative path has worked so far either. */
    if (chdir(before.text) != 0 && data_dir[0] != '/') {
        listens = error_set(error, "%s: %s", before.text, strerror(errno));
    }
    if (listens) { return listener; }
    if (listener >= 0) { close(listener); }
    return -1;
}

static Path join_words(char *const *words, int count) {
    Path line = path_format("%s", words[0]);
    Path here;
    /* The server has a working folder of its own. */
    if (count == 2 && strcmp(words[0], "backup") == 0 && words[1][0] != '/' && getcwd(here.text, sizeof here.text)) {
        return path_format("backup %s/%s", here.text, words[1]);
    }
    for (int index = 1; index < count; index++) { line = path_format("%s %s", line.text, words[index]); }
    return line;
}

static int print_answer(FILE *answer) {
    char line[1024];
    long status = fgets(line, sizeof line, answer) && strchr(line, ' ') ? strtol(strchr(line, ' '), NULL, 10) : 0;
    while (fgets(line, sizeof line, answer) && strcmp(line, "\r\n") != 0) {}
    while (fgets(line, sizeof line, answer)) { fputs(line, status == HTTP_OK ? stdout : stderr); }
    if (status == 0 || ferror(answer)) {
        fputs("The server did not answer.\n", stderr);
        return EXIT_JOB_FAILED;
    }
    if (status == HTTP_BADREQUEST) { return EXIT_WRONG_USAGE; }
    return status == HTTP_OK ? EXIT_SUCCESS : EXIT_JOB_FAILED;
}

int admin_socket_ask(const char *data_dir, char *const *words, int count) {
    Path order = join_words(words, count);
    int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct timeval patience = {.tv_sec = ANSWER_PATIENCE_SECONDS};
    bool asked =
        connection >= 0 && chdir(data_dir) == 0 &&
        setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&
        connect(connection, (const struct sockaddr *)&ADDRESS, sizeof ADDRESS) == 0 &&
        dprintf(connection, "POST / HTTP/1.0\r\nContent-Length: %zu\r\n\r\n%s", strlen(order.text), order.text) > 0;
    FILE *answer = asked ? fdopen(connection, "r") : NULL;
    if (!answer) {
        fprintf(stderr,
                "Cannot reach a server through %s/" ADMIN_SOCKET_FILE ": %s. Use its --data-dir and its user.\n",
                data_dir, strerror(errno));
        if (connection >= 0) { close(connection); }
        return EXIT_JOB_FAILED;
    }
    int status = print_answer(answer);
    fclose(answer);
    return status;
}
