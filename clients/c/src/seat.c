/* A seat's options and notes. */

#include <string.h>

#include "internal.h"

enum {
    LOG_CHARACTERS = 8192,
    LABEL_CHARACTERS = 200,
    MOST_SHAPES = 256,
    SHAPE_BYTES = 60000, /* The server hangs up on a message of 64 KiB. */
    MOST_BYTES_A_CHARACTER = 4,
};

/* A JSON string of the first characters of some UTF-8. */
static cJSON *cut(const char *text, int characters) {
    cJSON *string = fr_checked(cJSON_CreateString(text));
    for (char *at = string->valuestring; *at; at++) {
        if ((*at & 0xC0) != 0x80 && characters-- == 0) {
            *at = '\0';
            break;
        }
    }
    return string;
}

const char *fracas_option(const fracas_seat *seat, const char *name) {
    return cJSON_GetStringValue(fr_get(((const fr_seat *)seat)->options, name));
}

void fracas_log(fracas_seat *seat, const char *format, ...) {
    fr_buffer *text = &((fr_seat *)seat)->text;
    if (!seat->start.notes || text->size >= MOST_BYTES_A_CHARACTER * LOG_CHARACTERS) return;
    va_list values;
    va_start(values, format);
    fr_vappend(text, format, values);
    va_end(values);
    fr_append(text, "\n");
}

/* `names` ends with NULL. `text` is only for labels. */
static void draw(fracas_seat *shown, const char *kind, const char *const *names, const double *numbers,
                 const char *text, const char *color) {
    fr_seat *seat = (fr_seat *)shown;
    if (!shown->start.notes || cJSON_GetArraySize(seat->shapes) == MOST_SHAPES) return;
    if (seat->shape_bytes > SHAPE_BYTES) return;
    cJSON *shape = cJSON_CreateObject();
    fr_set_string(shape, "kind", kind);
    fr_set_string(shape, "color", color);
    while (*names) cJSON_AddNumberToObject(shape, *names++, *numbers++);
    if (text) cJSON_AddItemToObject(shape, "text", cut(text, LABEL_CHARACTERS));
    char *encoded = fr_checked(cJSON_PrintUnformatted(shape));
    seat->shape_bytes += strlen(encoded);
    if (seat->shape_bytes <= SHAPE_BYTES) {
        if (!seat->shapes) seat->shapes = cJSON_CreateArray();
        cJSON_AddItemToArray(seat->shapes, cJSON_CreateRaw(encoded));
    }
    cJSON_free(encoded);
    cJSON_Delete(shape);
}

void fracas_line(fracas_seat *seat, double x1, double y1, double x2, double y2, const char *color) {
    draw(seat, "line", (const char *[]){"x1", "y1", "x2", "y2", NULL}, (double[]){x1, y1, x2, y2}, NULL, color);
}

void fracas_circle(fracas_seat *seat, double x, double y, double radius, const char *color) {
    draw(seat, "circle", (const char *[]){"x", "y", "radius", NULL}, (double[]){x, y, radius}, NULL, color);
}

void fracas_label(fracas_seat *seat, double x, double y, const char *text, const char *color) {
    draw(seat, "label", (const char *[]){"x", "y", NULL}, (double[]){x, y}, text ? text : "", color);
}

void fr_append_message(const fr_seat *seat, fr_buffer *lines, const char *type, const char *field, cJSON *value) {
    char *encoded = fr_checked(cJSON_PrintUnformatted(value));
    fr_append(lines, "{\"type\":\"%s\",\"seat\":%d,\"tick\":%d,\"%s\":%s}\n", type, seat->shown.start.seat,
              seat->shown.tick, field, encoded);
    cJSON_free(encoded);
    cJSON_Delete(value);
}

void fr_take_notes(fr_seat *seat, fr_buffer *lines) {
    if (seat->text.size) fr_append_message(seat, lines, "log", "text", cut(seat->text.data, LOG_CHARACTERS));
    if (seat->shapes) fr_append_message(seat, lines, "draw", "shapes", seat->shapes);
    seat->text.size = seat->shape_bytes = 0;
    seat->shapes = NULL;
}
