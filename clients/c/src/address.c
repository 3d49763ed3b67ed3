#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

#define SPACE " \t\r\n"

/* Reads host, host:port and [ipv6]:port. */
bool fr_parse_address(const char *text, fr_address *address) {
    text += strspn(text, SPACE);
    bool bracketed = *text == '[';
    const char *host = text + bracketed;
    size_t length = strcspn(host, bracketed ? "]" : ":/" SPACE);
    if (!length || length >= sizeof address->host || (bracketed && !host[length])) return false;
    const char *rest = host + length + bracketed;
    long port = 7411;
    if (*rest == ':' && isdigit((unsigned char)rest[1])) {
        char *end;
        port = strtol(rest + 1, &end, 10);
        rest = end;
    }
    if (port > 65535 || rest[strspn(rest, SPACE)]) return false;
    for (size_t at = 0; at < length; at++) address->host[at] = (char)tolower((unsigned char)host[at]);
    address->host[length] = '\0';
    address->port = (int)port;
    snprintf(address->text, sizeof address->text, bracketed ? "[%s]:%d" : "%s:%d", address->host, (int)port);
    return true;
}
