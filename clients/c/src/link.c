/* A bot's connection to a server, made again when it is lost. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "internal.h"

enum { RETRY_SECONDS = 120, RETRY_EVERY_MS = 250, HANDSHAKE_SECONDS = 15 };

typedef enum state { PLAYING, GOODBYE, FAILED, LOST } state;

typedef struct server_link {
    const fr_address *server;
    cJSON *hello;
    fr_player *player;
    fr_socket connection;
    const char *cause; /* Of being lost. */
    int grace_ms;      /* Negative before the first welcome. */
    time_t lost_at;
} server_link;

static void welcomed(server_link *link, const cJSON *welcome) {
    const char *key = fr_string(welcome, "resume"), *token = fr_string(welcome, "token");
    if (strcmp(key, fr_string(link->hello, "resume"))) fr_forget_seats(link->player);
    fr_set_string(link->hello, "resume", key);
    fr_read_timeout(link->connection, 0);
    link->grace_ms = fr_integer(welcome, "grace_ms");
    link->lost_at = 0;
    if (link->grace_ms)
        fprintf(stderr, "fracas: %s joined %s.\n", fr_string(welcome, "name"), link->server->text);
    const char *sign_in = fr_string(welcome, "sign_in");
    if (*sign_in) fprintf(stderr, "fracas: sign in to see what it senses and draws: %s\n", sign_in);
    if (*token) fr_keep_token(link->server, link->hello, token);
}

static state complained(const cJSON *error) {
    bool fatal = cJSON_IsTrue(fr_get(error, "fatal"));
    if (fatal && !strcmp(fr_string(error, "code"), "goodbye")) return GOODBYE;
    fprintf(stderr, "%s%s\n", fatal ? "" : "fracas: ", fr_string(error, "message"));
    return fatal ? FAILED : PLAYING;
}

static state mismatch(void) {
    fputs("The server's game differs from the one built into this bot.\n", stderr);
    return FAILED;
}

static state receive(server_link *link, const char *line) {
    cJSON *message = cJSON_Parse(line);
    const char *type = fr_string(message, "type");
    state next = PLAYING;
    if (!*type) {
        link->cause = "it does not speak Fracas's protocol";
        next = LOST;
    } else if (!strcmp(type, "welcome")) {
        welcomed(link, message);
    } else if (!strcmp(type, "error")) {
        next = complained(message);
    } else {
        return fr_take_message(link->player, message) ? PLAYING : mismatch();
    }
    cJSON_Delete(message);
    return next;
}

/* Deal with the whole lines that have arrived, and keep the rest. */
static state receive_all(server_link *link, fr_buffer *arrived) {
    state next = PLAYING;
    char *line = arrived->data;
    for (char *end; next == PLAYING && (end = strchr(line, '\n')) != NULL; line = end + 1) {
        *end = '\0';
        next = receive(link, line);
    }
    arrived->size -= (size_t)(line - arrived->data);
    memmove(arrived->data, line, arrived->size + 1);
    return next;
}

static state converse(server_link *link) {
    link->cause = fr_connect(link->server, HANDSHAKE_SECONDS, &link->connection);
    if (link->cause) return LOST;
    fr_buffer arrived = {0}, unsent = {0};
    fr_append_line(&unsent, link->hello);
    state next = PLAYING;
    while (next == PLAYING) {
        fflush(stdout); /* Into a pipe, what the bot prints would wait until the buffer is full. */
        fr_send(link->connection, &unsent);
        link->cause = fr_receive(link->connection, &arrived);
        next = link->cause ? LOST : receive_all(link, &arrived);
        if (next == PLAYING && !fr_answer(link->player, &unsent)) next = mismatch();
    }
    free(arrived.data);
    free(unsent.data);
    fr_close(link->connection);
    return next;
}

int fr_play(const fr_address *server, cJSON *hello, fr_player *player) {
    server_link link = {.server = server, .hello = hello, .player = player, .grace_ms = -1};
    for (;; fr_sleep(RETRY_EVERY_MS)) {
        state ending = converse(&link);
        if (ending != LOST) return ending == GOODBYE ? 0 : FR_FAILURE;
        if (link.grace_ms == 0) return 0; /* The server started this bot, and is done with it. */
        if (link.grace_ms < 0) {
            fprintf(stderr, "Cannot join %s: %s. Is `fracas serve` running there?\n", server->text, link.cause);
            return FR_FAILURE;
        }
        if (!link.lost_at) {
            link.lost_at = time(NULL);
            fprintf(stderr, "fracas: lost %s (%s); trying again.\n", server->text, link.cause);
        } else if (difftime(time(NULL), link.lost_at) > RETRY_SECONDS) {
            fprintf(stderr, "Gave up on %s after %d s: %s.\n", server->text, RETRY_SECONDS, link.cause);
            return FR_FAILURE;
        }
    }
}
