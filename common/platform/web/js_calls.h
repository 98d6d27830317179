/* What the page does for this folder. web/ has a function of each name. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* web/socket.js. A socket is known by a number above 0. */
int js_socket_open(void);
void js_socket_close(int socket);
void js_socket_send(int socket, const uint8_t *data, size_t size);
size_t js_socket_backlog(int socket);
size_t js_socket_receive(int socket, uint8_t *data, size_t capacity);

/* web/storage.js. The player's files, from and to the browser's store, which all its tabs share. */
void js_files_fetch(void);
void js_files_keep(void);

/* web/tabs.js. */
int js_tab_id(void);
bool js_tab_is_open(int id);
