#include "ops/admin_socket.h"

#include "core/text.h"
#include "platform/local_socket.h"

#include <event2/http.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define END_OF_HEADERS "\r\n\r\n"

enum { ANSWER_PATIENCE_SECONDS = 120 };

int admin_socket_listen(const char *data_dir, Error *error) {
    return local_socket_listen(data_dir, ADMIN_SOCKET_FILE, error);
}

static Path join_words(char *const *words, int count) {
    /* The server has a working folder of its own. */
    if (count == 2 && strcmp(words[0], "backup") == 0) {
        return path_format("backup %s", path_absolute(words[1]).text);
    }
    Path line = path_format("%s", words[0]);
    for (int index = 1; index < count; index++) { line = path_format("%s %s", line.text, words[index]); }
    return line;
}

static int print_answer(const char *answer) {
    const char *space = strchr(answer, ' '), *headers_end = strstr(answer, END_OF_HEADERS);
    if (!space || !headers_end) {
        fputs("The server did not answer.\n", stderr);
        return EXIT_JOB_FAILED;
    }
    long status = strtol(space, NULL, 10);
    fputs(headers_end + strlen(END_OF_HEADERS), status == HTTP_OK ? stdout : stderr);
    if (status == HTTP_BADREQUEST) { return EXIT_WRONG_USAGE; }
    return status == HTTP_OK ? EXIT_SUCCESS : EXIT_JOB_FAILED;
}

/* Its words; then, if it has terms, a line for each. */
static Path write_order(char *const *words, int count, AdminTerms terms) {
    Path order;
    text_copy(order.text, sizeof order.text, join_words(words, count).text);
    if (terms.motd && strcmp(order.text, "reload") == 0) {
        order = path_format("reload " RELOAD_MOTD "%s", line_of("%s", terms.motd).text);
    }
    if (!terms.duration && !terms.reason) { return order; }
    /* An empty duration must not pass for none, which is for ever. */
    const char *duration = !terms.duration ? "" : terms.duration[0] ? terms.duration : " ";
    return path_format("%s\n%s\n%s", line_of("%s", order.text).text, line_of("%s", duration).text,
                       line_of("%s", terms.reason ? terms.reason : "").text);
}

int admin_socket_ask(const char *data_dir, char *const *words, int count, AdminTerms terms) {
    Path order = write_order(words, count, terms);
    char request[2 * sizeof order];
    snprintf(request, sizeof request, "POST / HTTP/1.0\r\nContent-Length: %zu" END_OF_HEADERS "%s", strlen(order.text),
             order.text);
    Bytes answer;
    Error error;
    if (!local_socket_ask(data_dir, ADMIN_SOCKET_FILE, request, ANSWER_PATIENCE_SECONDS, &answer, &error)) {
        fprintf(stderr, "Cannot reach a server through %s. Use its --data-dir and its user.\n", error.text);
        return EXIT_JOB_FAILED;
    }
    int status = print_answer((const char *)answer.data);
    free(answer.data);
    return status;
}
