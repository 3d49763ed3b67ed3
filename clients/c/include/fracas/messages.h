/* Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT. */

#ifndef FRACAS_MESSAGES_H
#define FRACAS_MESSAGES_H

#include "types.h"

/** The bot has been given a seat in a match. */
typedef struct fracas_start {
    int seat;
    const char *match;
    const char *game;
    /** The index of this seat's player in `players`. */
    int you;
    const char *const *players;
    size_t players_count;
    int rounds;
    /** 31 bits for the bot's own random choices. */
    int seed;
    /** The time to answer a tick in; 0 for no limit. */
    int deadline_ms;
    /** In a team game, this member's role. */
    const char *role;
    bool has_role;
    /** In a team game, this member's number. */
    int number;
    bool has_number;
    /** Whether `log` and `draw` messages are being kept. */
    bool notes;
} fracas_start;
static const fracas_field fracas_start_fields[] = {
    {"seat", &fracas_integer_type, offsetof(fracas_start, seat), FRACAS_ALWAYS, 0},
    {"match", &fracas_string_type, offsetof(fracas_start, match), FRACAS_ALWAYS, 0},
    {"game", &fracas_string_type, offsetof(fracas_start, game), FRACAS_ALWAYS, 0},
    {"you", &fracas_integer_type, offsetof(fracas_start, you), FRACAS_ALWAYS, 0},
    {"players", &fracas_string_type, offsetof(fracas_start, players), FRACAS_LIST, offsetof(fracas_start, players_count)},
    {"rounds", &fracas_integer_type, offsetof(fracas_start, rounds), FRACAS_ALWAYS, 0},
    {"seed", &fracas_integer_type, offsetof(fracas_start, seed), FRACAS_ALWAYS, 0},
    {"deadline_ms", &fracas_integer_type, offsetof(fracas_start, deadline_ms), FRACAS_ALWAYS, 0},
    {"role", &fracas_string_type, offsetof(fracas_start, role), FRACAS_OPTIONAL, offsetof(fracas_start, has_role)},
    {"number", &fracas_integer_type, offsetof(fracas_start, number), FRACAS_OPTIONAL, offsetof(fracas_start, has_number)},
    {"notes", &fracas_boolean_type, offsetof(fracas_start, notes), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type fracas_start_type = {FRACAS_RECORD, sizeof(fracas_start), fracas_start_fields, NULL};

typedef enum fracas_player_result_outcome {
    FRACAS_PLAYER_RESULT_OUTCOME_UNRECOGNISED = -1,
    FRACAS_PLAYER_RESULT_OUTCOME_CRASHED,
    FRACAS_PLAYER_RESULT_OUTCOME_DISCONNECTED,
    FRACAS_PLAYER_RESULT_OUTCOME_NO_SHOW,
    FRACAS_PLAYER_RESULT_OUTCOME_OK,
    FRACAS_PLAYER_RESULT_OUTCOME_TIMED_OUT,
} fracas_player_result_outcome;
static const fracas_field fracas_player_result_outcome_fields[] = {
    {"crashed", NULL, 0, FRACAS_ALWAYS, 0},
    {"disconnected", NULL, 0, FRACAS_ALWAYS, 0},
    {"no_show", NULL, 0, FRACAS_ALWAYS, 0},
    {"ok", NULL, 0, FRACAS_ALWAYS, 0},
    {"timed_out", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type fracas_player_result_outcome_type = {FRACAS_ENUM, sizeof(fracas_player_result_outcome), fracas_player_result_outcome_fields, NULL};

/** How one player did in a match. */
typedef struct fracas_player_result {
    const char *name;
    double score;
    /** Rounds won. */
    int wins;
    fracas_player_result_outcome outcome;
    int missed_ticks;
    /** Figures particular to the game. */
    const struct cJSON *stats;
    /** From 1; equal players share one, and a forfeit comes last. */
    int rank;
    /** Why it forfeited, if it did. */
    const char *reason;
} fracas_player_result;
static const fracas_field fracas_player_result_fields[] = {
    {"name", &fracas_string_type, offsetof(fracas_player_result, name), FRACAS_ALWAYS, 0},
    {"score", &fracas_number_type, offsetof(fracas_player_result, score), FRACAS_ALWAYS, 0},
    {"wins", &fracas_integer_type, offsetof(fracas_player_result, wins), FRACAS_ALWAYS, 0},
    {"outcome", &fracas_player_result_outcome_type, offsetof(fracas_player_result, outcome), FRACAS_ALWAYS, 0},
    {"missed_ticks", &fracas_integer_type, offsetof(fracas_player_result, missed_ticks), FRACAS_ALWAYS, 0},
    {"stats", &fracas_figures_type, offsetof(fracas_player_result, stats), FRACAS_ALWAYS, 0},
    {"rank", &fracas_integer_type, offsetof(fracas_player_result, rank), FRACAS_ALWAYS, 0},
    {"reason", &fracas_string_type, offsetof(fracas_player_result, reason), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type fracas_player_result_type = {FRACAS_RECORD, sizeof(fracas_player_result), fracas_player_result_fields, NULL};

#endif
