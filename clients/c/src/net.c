/* Sockets, on POSIX and on Windows. */

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
typedef int SOCKET;
#define closesocket close
#endif

#include "internal.h"

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

enum { READ_BYTES = 1 << 18, KEEP_ALIVE_SECONDS = 4 };

#ifdef _WIN32

static bool interrupted(void) {
    return false;
}

static const char *last_error(void) {
    static char text[256];
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    return FormatMessageA(flags, NULL, (DWORD)WSAGetLastError(), 0, text, sizeof text, NULL) ? text : "it failed";
}

static void set_timeout(fr_socket connection, int option, int seconds) {
    DWORD time = 1000 * (DWORD)seconds;
    setsockopt((SOCKET)connection, SOL_SOCKET, option, (const char *)&time, sizeof time);
}

void fr_sleep(int milliseconds) {
    Sleep((DWORD)milliseconds);
}

#else

static bool interrupted(void) {
    return errno == EINTR;
}

static const char *last_error(void) {
    return strerror(errno == EAGAIN || errno == EINPROGRESS ? ETIMEDOUT : errno);
}

static void set_timeout(fr_socket connection, int option, int seconds) {
    struct timeval time = {seconds, 0};
    setsockopt((SOCKET)connection, SOL_SOCKET, option, &time, sizeof time);
}

void fr_sleep(int milliseconds) {
    struct timespec time = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    nanosleep(&time, NULL);
}

#endif

static void set_option(fr_socket connection, int level, int option, int value) {
    setsockopt((SOCKET)connection, level, option, (const char *)&value, sizeof value);
}

static const char *connect_to(const struct addrinfo *address, int seconds, fr_socket *made) {
    fr_socket connection = (fr_socket)socket(address->ai_family, address->ai_socktype, address->ai_protocol);
    if (connection == -1) return last_error();
    set_timeout(connection, SO_SNDTIMEO, seconds); /* On Linux, this also limits connect(). */
    if (connect((SOCKET)connection, address->ai_addr, (socklen_t)address->ai_addrlen)) {
        const char *cause = last_error();
        fr_close(connection);
        return cause;
    }
    set_timeout(connection, SO_SNDTIMEO, 0);
    set_timeout(connection, SO_RCVTIMEO, seconds);
    set_option(connection, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(connection, SOL_SOCKET, SO_KEEPALIVE, 1);
#ifdef TCP_KEEPIDLE
    set_option(connection, IPPROTO_TCP, TCP_KEEPIDLE, KEEP_ALIVE_SECONDS);
#endif
#ifdef SO_NOSIGPIPE
    set_option(connection, SOL_SOCKET, SO_NOSIGPIPE, 1);
#endif
    *made = connection;
    return NULL;
}

const char *fr_connect(const fr_address *server, int seconds, fr_socket *connection) {
#ifdef _WIN32
    static WSADATA winsock;
    if (!winsock.wVersion && WSAStartup(MAKEWORD(2, 2), &winsock)) return "Winsock did not start";
#endif
    char port[8];
    snprintf(port, sizeof port, "%d", server->port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM}, *found;
    int failure = getaddrinfo(server->host, port, &hints, &found);
    if (failure) return gai_strerror(failure);
    const char *cause = "it has no address";
    for (const struct addrinfo *address = found; address && cause; address = address->ai_next)
        cause = connect_to(address, seconds, connection);
    freeaddrinfo(found);
    return cause;
}

void fr_read_timeout(fr_socket connection, int seconds) {
    set_timeout(connection, SO_RCVTIMEO, seconds);
}

const char *fr_receive(fr_socket connection, fr_buffer *into) {
    fr_reserve(into, READ_BYTES);
    long count;
    do {
        count = (long)recv((SOCKET)connection, into->data + into->size, READ_BYTES, 0);
    } while (count < 0 && interrupted());
    if (count <= 0) return count ? last_error() : "the server closed the connection";
    into->size += (size_t)count;
    into->data[into->size] = '\0';
    return NULL;
}

/* A failure is left for the next read to find, which may first bring the server's reason. */
void fr_send(fr_socket connection, fr_buffer *unsent) {
    for (size_t sent = 0; sent < unsent->size;) {
        long count = (long)send((SOCKET)connection, unsent->data + sent, unsent->size - sent, MSG_NOSIGNAL);
        if (count < 0 && !interrupted()) break;
        if (count > 0) sent += (size_t)count;
    }
    unsent->size = 0;
}

void fr_close(fr_socket connection) {
    closesocket((SOCKET)connection);
}
