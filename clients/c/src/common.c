#include <stdio.h>
#include <stdlib.h>

#include "internal.h"

void *fr_checked(void *allocated) {
    if (!allocated) {
        fputs("fracas: out of memory.\n", stderr);
        abort();
    }
    return allocated;
}

void *fr_zeros(size_t count, size_t size) {
    return fr_checked(calloc(count ? count : 1, size ? size : 1));
}

void fr_reserve(fr_buffer *buffer, size_t more) {
    if (buffer->capacity <= buffer->size + more) {
        buffer->capacity = 2 * (buffer->size + more + 1);
        buffer->data = fr_checked(realloc(buffer->data, buffer->capacity));
    }
}

void fr_vappend(fr_buffer *buffer, const char *format, va_list values) {
    va_list again;
    va_copy(again, values);
    fr_reserve(buffer, 256);
    size_t room = buffer->capacity - buffer->size;
    int size = vsnprintf(buffer->data + buffer->size, room, format, values);
    if (size > 0 && (size_t)size >= room) {
        fr_reserve(buffer, (size_t)size);
        vsnprintf(buffer->data + buffer->size, (size_t)size + 1, format, again);
    }
    va_end(again);
    buffer->size += size > 0 ? (size_t)size : 0;
    buffer->data[buffer->size] = '\0';
}

void fr_append(fr_buffer *buffer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fr_vappend(buffer, format, values);
    va_end(values);
}

void fr_append_line(fr_buffer *buffer, const cJSON *message) {
    char *text = fr_checked(cJSON_PrintUnformatted(message));
    fr_append(buffer, "%s\n", text);
    cJSON_free(text);
}

const char *fr_setting(const char *given, const char *variable, const char *otherwise) {
    const char *value = given && *given ? given : getenv(variable);
    return value && *value ? value : otherwise;
}

cJSON *fr_get(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *fr_string(const cJSON *object, const char *key) {
    const cJSON *item = fr_get(object, key);
    return cJSON_IsString(item) ? item->valuestring : "";
}

int fr_integer(const cJSON *object, const char *key) {
    const cJSON *item = fr_get(object, key);
    return cJSON_IsNumber(item) ? item->valueint : 0;
}

void fr_set_string(cJSON *object, const char *key, const char *text) {
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    if (text && *text) cJSON_AddStringToObject(object, key, text);
}
