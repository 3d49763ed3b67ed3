/* Tables that describe the generated structs, so that one reader and one writer serve every game. */

#ifndef FRACAS_TYPES_H
#define FRACAS_TYPES_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct cJSON;

typedef enum fracas_kind {
    FRACAS_NUMBER,
    FRACAS_INTEGER,
    FRACAS_BOOLEAN,
    FRACAS_STRING,  /* A pointer into the message. */
    FRACAS_TEXT,    /* An array of `size` chars. */
    FRACAS_FIGURES, /* A cJSON object of numbers. */
    FRACAS_ENUM,    /* `fields` has its words. */
    FRACAS_RECORD,
    FRACAS_UNION, /* An enum, and a member for each of `fields`. */
} fracas_kind;

typedef enum fracas_presence { FRACAS_ALWAYS, FRACAS_OPTIONAL, FRACAS_LIST } fracas_presence;

typedef struct fracas_field {
    const char *name;
    const struct fracas_type *type;
    size_t offset;
    fracas_presence presence;
    size_t companion; /* The offset of an optional field's `has_`, or of a list's `_count`. */
} fracas_field;

#define FRACAS_NO_MORE_FIELDS {NULL, NULL, 0, FRACAS_ALWAYS, 0}

typedef struct fracas_type {
    fracas_kind kind;
    size_t size;
    const fracas_field *fields;
    const char *tag_field;
} fracas_type;

extern const fracas_type fracas_number_type, fracas_integer_type, fracas_boolean_type, fracas_string_type,
    fracas_figures_type;

/** A generated struct as JSON, as in `fracas_to_json(&GAME_view_type, view)`. Free it with cJSON_Delete. */
struct cJSON *fracas_to_json(const fracas_type *type, const void *value);

#ifdef __cplusplus
}
#endif

#endif
