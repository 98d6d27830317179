/* Compiled ahead of the posix files that use sockets: their calls, on Winsock. A socket's handle fits an int, and errno
 * takes Winsock's codes. */
#pragma once

#include "platform/windows/win32.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <ws2tcpip.h>

#include <mswsock.h>

#undef far /* A keyword of 16-bit Windows. */

enum { SOCK_CLOEXEC = 0, SOCK_NONBLOCK = 1 << 16, MSG_NOSIGNAL = 0, SHUT_WR = SD_SEND };

int windows_socket(int family, int type, int protocol);
int windows_setsockopt(int socket, int level, int name, const void *value, int size);
int windows_accept(int listener, struct sockaddr *remote, int *size);

/* What send or recv returned, with POSIX's EAGAIN for a socket that is still connecting. */
int windows_moved(int socket, int result);

static inline int with_errno(int result) {
    if (result < 0) { errno = WSAGetLastError(); }
    return result;
}

#define socket(...) windows_socket(__VA_ARGS__)
#define setsockopt windows_setsockopt
#define bind(socket, ...) with_errno(bind((SOCKET)(socket), __VA_ARGS__))
#define listen(socket, backlog) with_errno(listen((SOCKET)(socket), backlog))
#define connect(socket, to, size) with_errno(connect((SOCKET)(socket), to, (int)(size)))
#define getsockname(socket, ...) with_errno(getsockname((SOCKET)(socket), __VA_ARGS__))
#define accept4(listener, remote, size, without_blocking) windows_accept(listener, remote, size)
#define send(socket, data, size, flags) windows_moved(socket, send((SOCKET)(socket), data, (int)(size), flags))
#define recv(socket, data, size, flags) windows_moved(socket, recv((SOCKET)(socket), data, (int)(size), flags))
#define shutdown(socket, how) shutdown((SOCKET)(socket), how)
#define poll WSAPoll
#define ioctl(socket, asks_what_is_unsent, answer) ((void)(socket)) /* Windows does not tell. */
#define close(socket) closesocket((SOCKET)(socket))
#define strerror win32_error_text
#undef gai_strerror
#define gai_strerror win32_error_text
#undef EAFNOSUPPORT
#define EAFNOSUPPORT WSAEAFNOSUPPORT
#undef EINPROGRESS
#define EINPROGRESS WSAEWOULDBLOCK
