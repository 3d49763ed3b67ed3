/* Between JSON and the generated structs, by their tables. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

const fracas_type fracas_number_type = {FRACAS_NUMBER, sizeof(double), NULL, NULL};
const fracas_type fracas_integer_type = {FRACAS_INTEGER, sizeof(int), NULL, NULL};
const fracas_type fracas_boolean_type = {FRACAS_BOOLEAN, sizeof(bool), NULL, NULL};
const fracas_type fracas_string_type = {FRACAS_STRING, sizeof(char *), NULL, NULL};
const fracas_type fracas_figures_type = {FRACAS_FIGURES, sizeof(cJSON *), NULL, NULL};

#define AT(Type, base, offset) ((Type *)(void *)((char *)(base) + (offset)))

static int index_of(const fracas_type *type, const char *word) {
    for (int index = 0; type->fields[index].name; index++)
        if (!strcmp(type->fields[index].name, word)) return index;
    return -1;
}

static const char *word_at(const fracas_type *type, int wanted) {
    for (int index = 0; type->fields[index].name; index++)
        if (index == wanted) return type->fields[index].name;
    return "";
}

/* Kinds of a union that we do not know are dropped. */
static bool read_list(const fracas_field *field, const cJSON *json, void *record) {
    const fracas_type *type = field->type;
    if (!cJSON_IsArray(json)) return false;
    if (!json->child) return true;
    char *items = *AT(void *, record, field->offset) = fr_zeros((size_t)cJSON_GetArraySize(json), type->size);
    size_t *count = AT(size_t, record, field->companion);
    for (const cJSON *item = json->child; item; item = item->next) {
        if (type->kind == FRACAS_UNION && index_of(type, fr_string(item, type->tag_field)) < 0) continue;
        if (!fr_read(type, item, items + (*count)++ * type->size)) return false;
    }
    return true;
}

static bool read_field(const fracas_field *field, const cJSON *json, void *record) {
    if (!json || cJSON_IsNull(json)) return true;
    if (field->presence == FRACAS_LIST) return read_list(field, json, record);
    if (field->presence == FRACAS_OPTIONAL) *AT(bool, record, field->companion) = true;
    return fr_read(field->type, json, AT(void, record, field->offset));
}

bool fr_read(const fracas_type *type, const cJSON *json, void *value) {
    if (!json) return false;
    const char *text = cJSON_IsString(json) ? json->valuestring : "";
    switch (type->kind) {
    case FRACAS_NUMBER:
        *(double *)value = json->valuedouble;
        return cJSON_IsNumber(json);
    case FRACAS_INTEGER:
        *(int *)value = json->valueint;
        return cJSON_IsNumber(json);
    case FRACAS_BOOLEAN:
        *(bool *)value = cJSON_IsTrue(json);
        return cJSON_IsBool(json);
    case FRACAS_STRING:
        *(const char **)value = text;
        return cJSON_IsString(json);
    case FRACAS_TEXT:
        snprintf(value, type->size, "%s", text);
        return cJSON_IsString(json);
    case FRACAS_FIGURES:
        *(const cJSON **)value = json;
        return cJSON_IsObject(json);
    case FRACAS_ENUM:
        *(int *)value = index_of(type, text);
        return cJSON_IsString(json);
    case FRACAS_RECORD:
        for (const fracas_field *field = type->fields; field->name; field++)
            if (!read_field(field, fr_get(json, field->name), value)) return false;
        return cJSON_IsObject(json);
    case FRACAS_UNION: {
        int index = *(int *)value = index_of(type, fr_string(json, type->tag_field));
        return fr_read(type->fields[index].type, json, AT(void, value, type->fields[index].offset));
    }
    }
    return false;
}

/* Lists are only ever at the top of a record. */
void fr_release(const fracas_type *type, void *value) {
    for (const fracas_field *field = type->fields; field->name; field++)
        if (field->presence == FRACAS_LIST) free(*AT(void *, value, field->offset));
    memset(value, 0, type->size);
}

/* cJSON's own printing is slow, and may lose the last bit. */
static cJSON *number_to_json(double number) {
    if (!isfinite(number)) return cJSON_CreateNull();
    if (number == 0) return cJSON_CreateRaw("0");
    char text[32];
    snprintf(text, sizeof text, "%.17g", number);
    char *comma = strchr(text, ','); /* If the bot has chosen such a locale. */
    if (comma) *comma = '.';
    return cJSON_CreateRaw(text);
}

static cJSON *field_to_json(const fracas_field *field, const void *record) {
    if (field->presence != FRACAS_LIST) return fracas_to_json(field->type, AT(void, record, field->offset));
    cJSON *list = cJSON_CreateArray();
    const char *items = *AT(void *, record, field->offset);
    for (size_t index = 0; index < *AT(size_t, record, field->companion); index++)
        cJSON_AddItemToArray(list, fracas_to_json(field->type, items + index * field->type->size));
    return list;
}

static cJSON *record_to_json(const fracas_type *type, const void *value) {
    cJSON *record = cJSON_CreateObject();
    for (const fracas_field *field = type->fields; field->name; field++)
        if (field->presence != FRACAS_OPTIONAL || *AT(bool, value, field->companion))
            cJSON_AddItemToObjectCS(record, field->name, field_to_json(field, value));
    return record;
}

cJSON *fracas_to_json(const fracas_type *type, const void *value) {
    switch (type->kind) {
    case FRACAS_NUMBER:
        return number_to_json(*(const double *)value);
    case FRACAS_INTEGER:
        return cJSON_CreateNumber(*(const int *)value);
    case FRACAS_BOOLEAN:
        return cJSON_CreateBool(*(const bool *)value);
    case FRACAS_STRING:
        return cJSON_CreateString(*(const char *const *)value);
    case FRACAS_TEXT:
        return cJSON_CreateString(value);
    case FRACAS_FIGURES:
        return cJSON_Duplicate(*(const cJSON *const *)value, true);
    case FRACAS_ENUM:
        return cJSON_CreateString(word_at(type, *(const int *)value));
    case FRACAS_RECORD:
        return record_to_json(type, value);
    case FRACAS_UNION: {
        const fracas_field *member = &type->fields[*(const int *)value];
        cJSON *record = field_to_json(member, value);
        cJSON_AddStringToObject(record, type->tag_field, member->name);
        return record;
    }
    }
    return NULL;
}
