#include "platform/windows/posix_sockets.h"

#undef setsockopt

int windows_socket(int family, int type, int protocol) {
    int kind = type & ~SOCK_NONBLOCK;
    SOCKET opened = WSASocketW(family, kind, protocol, NULL, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    if (opened == INVALID_SOCKET) { return with_errno(-1); }
    ioctlsocket(opened, (long)FIONBIO, &(u_long){kind != type});
    if (kind == SOCK_DGRAM) {
        /* Otherwise a datagram sent to a closed port would make the next read fail. */
        WSAIoctl(opened, SIO_UDP_CONNRESET, &(BOOL){FALSE}, sizeof(BOOL), NULL, 0, &(DWORD){0}, NULL, NULL);
    }
    return (int)opened;
}

int windows_setsockopt(int socket, int level, int name, const void *value, int size) {
    /* Here it would take a port that another program holds, and a port that was just closed is free without it. */
    if (level == SOL_SOCKET && name == SO_REUSEADDR) { return 0; }
    return with_errno(setsockopt((SOCKET)socket, level, name, value, size));
}

/* It takes over its listener's way of not blocking. */
int windows_accept(int listener, struct sockaddr *remote, int *size) {
    return with_errno((int)accept((SOCKET)listener, remote, size));
}

int windows_moved(int socket, int result) {
    if (with_errno(result) >= 0) { return result; }
    int failure = 0;
    if (errno == WSAENOTCONN) {
        getsockopt((SOCKET)socket, SOL_SOCKET, SO_ERROR, (char *)&failure, &(int){sizeof failure});
    }
    if (errno == WSAEWOULDBLOCK || (errno == WSAENOTCONN && !failure)) { errno = EAGAIN; }
    return result;
}
