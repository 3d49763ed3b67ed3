/* What the client's files share. Its names have the prefix `fr_`. */

#ifndef FRACAS_INTERNAL_H
#define FRACAS_INTERNAL_H

#include <cjson/cJSON.h>
#include <stdarg.h>
#include <stdint.h>

#include "fracas/fracas.h"

enum { FR_FAILURE = 2 }; /* As an exit code. */

/* common.c. Running out of memory ends the process. */

typedef struct fr_buffer {
    char *data; /* Ends with a zero, unless it is NULL. */
    size_t size, capacity;
} fr_buffer;

void *fr_checked(void *allocated);
void *fr_zeros(size_t count, size_t size);
void fr_reserve(fr_buffer *buffer, size_t more);
void fr_vappend(fr_buffer *buffer, const char *format, va_list values);
void fr_append(fr_buffer *buffer, const char *format, ...) FRACAS_PRINTF(2);
void fr_append_line(fr_buffer *buffer, const cJSON *message);
const char *fr_setting(const char *given, const char *variable, const char *otherwise);
cJSON *fr_get(const cJSON *object, const char *key);
const char *fr_string(const cJSON *object, const char *key); /* Empty if there is none. */
int fr_integer(const cJSON *object, const char *key);        /* 0 if there is none. */
void fr_set_string(cJSON *object, const char *key, const char *text);

/* codec.c. `value` starts as zeros, and points into `json` afterwards. */

bool fr_read(const fracas_type *type, const cJSON *json, void *value);
void fr_release(const fracas_type *type, void *value);

/* address.c */

typedef struct fr_address {
    char host[256];
    int port;
    char text[272];
} fr_address;

bool fr_parse_address(const char *text, fr_address *address);

/* tokens.c. Both set the hello's `kept_token`. */

void fr_load_token(const fr_address *server, cJSON *hello);
void fr_keep_token(const fr_address *server, cJSON *hello, const char *token);

/* net.c. Those that give text give NULL, or else the cause of a failure. */

typedef intptr_t fr_socket;

const char *fr_connect(const fr_address *server, int seconds, fr_socket *connection);
void fr_read_timeout(fr_socket connection, int seconds);
const char *fr_receive(fr_socket connection, fr_buffer *into);
void fr_send(fr_socket connection, fr_buffer *unsent);
void fr_close(fr_socket connection);
void fr_sleep(int milliseconds);

/* seat.c */

typedef struct fr_seat {
    fracas_seat shown; /* First, so that a pointer to it leads here. */
    const cJSON *options;
    cJSON *start, *unanswered, *shapes;
    void *rules;
    fr_buffer text;
    size_t shape_bytes;
} fr_seat;

/* Adds a message that has one field besides the seat and its tick, and deletes `value`. */
void fr_append_message(const fr_seat *seat, fr_buffer *lines, const char *type, const char *field, cJSON *value);
void fr_take_notes(fr_seat *seat, fr_buffer *lines);

/* player.c. Those that give a bool give false if a message does not fit the game's types. */

typedef struct fr_player {
    const fracas_binding *binding;
    const cJSON *options;
    int capacity;
    fr_seat **seats; /* By (seat - 1) % capacity. */
    void *view, *order, *blank_order;
} fr_player;

void fr_open_player(fr_player *player, const fracas_binding *binding, int capacity, const cJSON *options);
void fr_close_player(fr_player *player);
void fr_forget_seats(fr_player *player);
bool fr_take_message(fr_player *player, cJSON *message); /* Deletes it, now or later. */
bool fr_answer(fr_player *player, fr_buffer *lines);

/* link.c. Gives the exit code. */

int fr_play(const fr_address *server, cJSON *hello, fr_player *player);

#endif
