/* Joins a bot to a Fracas arena, from C11 or C++. Include a game's header from `fracas/games/`. */

#ifndef FRACAS_H
#define FRACAS_H

#include "messages.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Where and how to join. A field that is zero has its default. */
typedef struct fracas_config {
    int seats;          /* How many to hold at once; 1 by default. */
    const char *server; /* host:port. By default FRACAS_SERVER, or else localhost:7411. */
    const char *name;   /* By default FRACAS_NAME, or else the name of the current folder. */
    const char *token;  /* By default FRACAS_TOKEN. */
} fracas_config;

/** One place in one match. */
typedef struct fracas_seat {
    fracas_start start;
    const void *rules; /* `GAME_rules_of(seat)` gives them with their type. */
    void *memory;      /* The bot's `memory_size` bytes: zeros at first, and kept across the rounds. */
    int round;
    int tick;
} fracas_seat;

/** An option of `mine:gun=linear` on the command line, or NULL. */
const char *fracas_option(const fracas_seat *seat, const char *name);

#if defined(__GNUC__) && !defined(_WIN32)
#define FRACAS_PRINTF(at) __attribute__((format(printf, at, at + 1)))
#else
#define FRACAS_PRINTF(at)
#endif

/* Notes are shown to the bot's owner in the viewer. Text is UTF-8, and shapes are in the game's
 * coordinates. A colour is written "#rrggbb", or is NULL for the bot's own. */
void fracas_log(fracas_seat *seat, const char *format, ...) FRACAS_PRINTF(2);
void fracas_line(fracas_seat *seat, double x1, double y1, double x2, double y2, const char *color);
void fracas_circle(fracas_seat *seat, double x, double y, double radius, const char *color);
void fracas_label(fracas_seat *seat, double x, double y, const char *text, const char *color);

/** A bot without its types, as `GAME_run` hands it to `fracas_run`. */
typedef struct fracas_binding {
    const char *game, *blank_order;
    const fracas_type *view, *order, *rules;
    size_t memory_size;
    void (*start)(fracas_seat *seat);
    void (*match_end)(fracas_seat *seat, const fracas_player_result *players, size_t count);
    void (*sense)(const void *bot, fracas_seat *seat, const void *view, void *order); /* No order: the end. */
    const void *bot;
} fracas_binding;

int fracas_run(const fracas_binding *binding, const fracas_config *config);

#ifdef __cplusplus
}
#endif

/* Defines, for each game:
 *
 * `GAME_bot`, whose functions may all be NULL but `tick`, which fills in the order. A view, and all that it
 * points to, lasts only for the call.
 *
 * `GAME_run(&bot, &config)`, which joins a server and plays until it says goodbye. It gives the exit code:
 * 0, or 2 after printing a failure.
 */
#define FRACAS_GAME(game, View, Order, Rules, blank_order)                                                  \
    typedef struct game##_bot {                                                                             \
        size_t memory_size;                                                                                 \
        void (*start)(fracas_seat *seat);                                                                   \
        void (*tick)(fracas_seat *seat, const View *view, Order *order);                                    \
        void (*round_end)(fracas_seat *seat, const View *view);                                             \
        void (*match_end)(fracas_seat *seat, const fracas_player_result *players, size_t count);            \
    } game##_bot;                                                                                           \
                                                                                                            \
    static inline const Rules *game##_rules_of(const fracas_seat *seat) {                                   \
        return (const Rules *)seat->rules;                                                                  \
    }                                                                                                       \
                                                                                                            \
    static inline void game##_sense(const void *untyped, fracas_seat *seat, const void *view, void *order) { \
        const game##_bot *bot = (const game##_bot *)untyped;                                                \
        if (order)                                                                                          \
            bot->tick(seat, (const View *)view, (Order *)order);                                            \
        else if (bot->round_end)                                                                            \
            bot->round_end(seat, (const View *)view);                                                       \
    }                                                                                                       \
                                                                                                            \
    static inline int game##_run(const game##_bot *bot, const fracas_config *config) {                      \
        const fracas_binding binding = {#game, blank_order, &View##_type, &Order##_type, &Rules##_type,     \
                                        bot->memory_size, bot->start, bot->match_end, game##_sense, bot};   \
        return fracas_run(&binding, config);                                                                \
    }

#endif
