/* Turns the server's messages into the bot's answers. No sockets here. */

#include <stdlib.h>
#include <string.h>

#include "internal.h"

void fr_open_player(fr_player *player, const fracas_binding *binding, int capacity, const cJSON *options) {
    *player = (fr_player){
        .binding = binding,
        .options = options,
        .capacity = capacity,
        .seats = fr_zeros((size_t)capacity, sizeof(fr_seat *)),
        .view = fr_zeros(1, binding->view->size),
        .order = fr_zeros(1, binding->order->size),
        .blank_order = fr_zeros(1, binding->order->size),
    };
    cJSON *blank = cJSON_Parse(binding->blank_order);
    fr_read(binding->order, blank, player->blank_order); /* An order holds no pointers. */
    cJSON_Delete(blank);
}

static void vacate(const fr_player *player, fr_seat **place) {
    fr_seat *seat = *place;
    if (!seat) return;
    fr_release(&fracas_start_type, &seat->shown.start);
    fr_release(player->binding->rules, seat->rules);
    cJSON_Delete(seat->start);
    cJSON_Delete(seat->unanswered);
    cJSON_Delete(seat->shapes);
    free(seat->rules);
    free(seat->shown.memory);
    free(seat->text.data);
    free(seat);
    *place = NULL;
}

void fr_forget_seats(fr_player *player) {
    for (int index = 0; index < player->capacity; index++) vacate(player, &player->seats[index]);
}

void fr_close_player(fr_player *player) {
    fr_forget_seats(player);
    free(player->seats);
    free(player->view);
    free(player->order);
    free(player->blank_order);
}

static bool start(const fr_player *player, fr_seat **place, cJSON *message) {
    const fracas_binding *binding = player->binding;
    vacate(player, place);
    fr_seat *seat = *place = fr_zeros(1, sizeof(fr_seat));
    seat->start = message;
    seat->options = player->options;
    seat->shown.rules = seat->rules = fr_zeros(1, binding->rules->size);
    seat->shown.memory = fr_zeros(1, binding->memory_size);
    if (!fr_read(&fracas_start_type, message, &seat->shown.start)) return false;
    if (!fr_read(binding->rules, fr_get(message, "rules"), seat->rules)) return false;
    if (binding->start) binding->start(&seat->shown);
    return true;
}

/* Show the bot a message's view. There is no order at the end of a round. */
static bool sense(const fr_player *player, fr_seat *seat, const cJSON *message, void *order) {
    const fracas_binding *binding = player->binding;
    seat->shown.round = fr_integer(message, "round");
    bool fits = fr_read(binding->view, fr_get(message, "view"), player->view);
    if (fits) binding->sense(binding->bot, &seat->shown, player->view, order);
    fr_release(binding->view, player->view);
    return fits;
}

static bool end(const fr_player *player, fr_seat *seat, const cJSON *message) {
    if (!player->binding->match_end) return true;
    const cJSON *listed = fr_get(message, "players"), *item;
    fracas_player_result *players = fr_zeros((size_t)cJSON_GetArraySize(listed), sizeof *players);
    size_t count = 0;
    bool fits = true;
    cJSON_ArrayForEach(item, listed) fits &= fr_read(&fracas_player_result_type, item, &players[count++]);
    if (fits) player->binding->match_end(&seat->shown, players, count);
    free(players);
    return fits;
}

/* Hand on the events of a tick that the message overtakes. */
static void catch_up(fr_seat *seat, cJSON *message) {
    cJSON *view = fr_get(message, "view"), *newer = fr_get(view, "events");
    cJSON *older = cJSON_DetachItemFromObjectCaseSensitive(fr_get(seat->unanswered, "view"), "events");
    if (older && newer) {
        while (newer->child) cJSON_AddItemToArray(older, cJSON_DetachItemViaPointer(newer, newer->child));
        cJSON_ReplaceItemViaPointer(view, newer, older);
    } else {
        cJSON_Delete(older);
    }
    cJSON_Delete(seat->unanswered);
    seat->unanswered = NULL;
}

bool fr_take_message(fr_player *player, cJSON *message) {
    const char *type = fr_string(message, "type");
    int number = fr_integer(message, "seat");
    fr_seat **place = &player->seats[number > 0 ? (number - 1) % player->capacity : 0];
    fr_seat *seat = *place && (*place)->shown.start.seat == number ? *place : NULL;
    bool fits = true;
    if (!seat) {
        if (!strcmp(type, "start")) return start(player, place, message); /* It comes again on resuming. */
    } else if (!strcmp(type, "tick")) {
        catch_up(seat, message);
        seat->unanswered = message;
        return true;
    } else if (!strcmp(type, "round_end")) {
        catch_up(seat, message);
        fits = sense(player, seat, message, NULL);
    } else if (!strcmp(type, "end")) {
        fits = end(player, seat, message);
        vacate(player, place);
    }
    cJSON_Delete(message);
    return fits;
}

/* Add the lines that answer the newest tick of each seat. */
bool fr_answer(fr_player *player, fr_buffer *lines) {
    const fracas_type *order = player->binding->order;
    for (int index = 0; index < player->capacity; index++) {
        fr_seat *seat = player->seats[index];
        if (!seat || !seat->unanswered) continue;
        seat->shown.tick = fr_integer(seat->unanswered, "tick");
        memcpy(player->order, player->blank_order, order->size);
        if (!sense(player, seat, seat->unanswered, player->order)) return false;
        fr_take_notes(seat, lines);
        fr_append_message(seat, lines, "act", "order", fracas_to_json(order, player->order));
        cJSON_Delete(seat->unanswered);
        seat->unanswered = NULL;
    }
    return true;
}
