/* Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT. */

#ifndef FRACAS_SHOOTOUT_H
#define FRACAS_SHOOTOUT_H

#include "../fracas.h"

typedef enum shootout_rules_sight {
    SHOOTOUT_RULES_SIGHT_UNRECOGNISED = -1,
    SHOOTOUT_RULES_SIGHT_BLIND,
    SHOOTOUT_RULES_SIGHT_EXACT,
    SHOOTOUT_RULES_SIGHT_ROUGH,
} shootout_rules_sight;
static const fracas_field shootout_rules_sight_fields[] = {
    {"blind", NULL, 0, FRACAS_ALWAYS, 0},
    {"exact", NULL, 0, FRACAS_ALWAYS, 0},
    {"rough", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type shootout_rules_sight_type = {FRACAS_ENUM, sizeof(shootout_rules_sight), shootout_rules_sight_fields, NULL};

/** The settings of a match. */
typedef struct shootout_rules {
    /** Kicks that begin each round, and do not score. */
    int learn_kicks;
    /** Kicks that follow, and score. */
    int play_kicks;
    /** The bots swap roles after each round. Otherwise the first always shoots. */
    bool change_ends;
    /** How well the keeper sees a kick before diving. */
    shootout_rules_sight sight;
    /** The shooter also picks how hard to kick. */
    bool power;
    /** The strongest crosswind, in metres a second. */
    int wind;
    /** Metres a second squared; Earth has 9.81. */
    double gravity;
} shootout_rules;
static const fracas_field shootout_rules_fields[] = {
    {"learn_kicks", &fracas_integer_type, offsetof(shootout_rules, learn_kicks), FRACAS_ALWAYS, 0},
    {"play_kicks", &fracas_integer_type, offsetof(shootout_rules, play_kicks), FRACAS_ALWAYS, 0},
    {"change_ends", &fracas_boolean_type, offsetof(shootout_rules, change_ends), FRACAS_ALWAYS, 0},
    {"sight", &shootout_rules_sight_type, offsetof(shootout_rules, sight), FRACAS_ALWAYS, 0},
    {"power", &fracas_boolean_type, offsetof(shootout_rules, power), FRACAS_ALWAYS, 0},
    {"wind", &fracas_integer_type, offsetof(shootout_rules, wind), FRACAS_ALWAYS, 0},
    {"gravity", &fracas_number_type, offsetof(shootout_rules, gravity), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type shootout_rules_type = {FRACAS_RECORD, sizeof(shootout_rules), shootout_rules_fields, NULL};

/** A kick or a dive. A field left out is 0; values beyond the limits are clamped. */
typedef struct shootout_order {
    /** -3 to 3, from left to right. 2 is just inside the post. */
    int direction;
    /** -2 to 2: the kick's direction that a dive covers. */
    int angle;
    /** 0 to 3 for a kick, and 0 to 2 for a dive. */
    int height;
    /** -1 is soft and 1 hard, if the rule `power` is on. */
    int power;
} shootout_order;
static const fracas_field shootout_order_fields[] = {
    {"direction", &fracas_integer_type, offsetof(shootout_order, direction), FRACAS_ALWAYS, 0},
    {"angle", &fracas_integer_type, offsetof(shootout_order, angle), FRACAS_ALWAYS, 0},
    {"height", &fracas_integer_type, offsetof(shootout_order, height), FRACAS_ALWAYS, 0},
    {"power", &fracas_integer_type, offsetof(shootout_order, power), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type shootout_order_type = {FRACAS_RECORD, sizeof(shootout_order), shootout_order_fields, NULL};

typedef enum shootout_view_role {
    SHOOTOUT_VIEW_ROLE_UNRECOGNISED = -1,
    SHOOTOUT_VIEW_ROLE_KEEPER,
    SHOOTOUT_VIEW_ROLE_SHOOTER,
} shootout_view_role;
static const fracas_field shootout_view_role_fields[] = {
    {"keeper", NULL, 0, FRACAS_ALWAYS, 0},
    {"shooter", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type shootout_view_role_type = {FRACAS_ENUM, sizeof(shootout_view_role), shootout_view_role_fields, NULL};

typedef enum shootout_phase {
    SHOOTOUT_PHASE_UNRECOGNISED = -1,
    SHOOTOUT_PHASE_LEARN,
    SHOOTOUT_PHASE_PLAY,
} shootout_phase;
static const fracas_field shootout_phase_fields[] = {
    {"learn", NULL, 0, FRACAS_ALWAYS, 0},
    {"play", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type shootout_phase_type = {FRACAS_ENUM, sizeof(shootout_phase), shootout_phase_fields, NULL};

/** A shooter's choice. */
typedef struct shootout_kick {
    /** -3 to 3, from left to right. 2 is just inside the post. */
    int direction;
    /** 0 to 3, from the ground up. 2 is just under the bar. */
    int height;
    /** -1 is soft and 1 hard, if the rule `power` is on. */
    int power;
} shootout_kick;
static const fracas_field shootout_kick_fields[] = {
    {"direction", &fracas_integer_type, offsetof(shootout_kick, direction), FRACAS_ALWAYS, 0},
    {"height", &fracas_integer_type, offsetof(shootout_kick, height), FRACAS_ALWAYS, 0},
    {"power", &fracas_integer_type, offsetof(shootout_kick, power), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type shootout_kick_type = {FRACAS_RECORD, sizeof(shootout_kick), shootout_kick_fields, NULL};

/** A keeper's choice. */
typedef struct shootout_dive {
    /** -2 to 2: the kick's direction that a dive covers. */
    int angle;
    /** 0 to 2: the kick's height that it covers. */
    int height;
} shootout_dive;
static const fracas_field shootout_dive_fields[] = {
    {"angle", &fracas_integer_type, offsetof(shootout_dive, angle), FRACAS_ALWAYS, 0},
    {"height", &fracas_integer_type, offsetof(shootout_dive, height), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type shootout_dive_type = {FRACAS_RECORD, sizeof(shootout_dive), shootout_dive_fields, NULL};

/** The last kick went in. */
typedef struct shootout_goal {
    /** Only the kicks of `play` score. */
    shootout_phase phase;
    /** Metres a second, blowing to the right. */
    int wind;
    shootout_kick kick;
    /** The kick as the keeper saw it. */
    shootout_kick seen;
    shootout_dive dive;
    /** Where the ball reached the line: metres right of the middle. */
    double x;
    /** And metres above the ground. */
    double y;
} shootout_goal;
static const fracas_field shootout_goal_fields[] = {
    {"phase", &shootout_phase_type, offsetof(shootout_goal, phase), FRACAS_ALWAYS, 0},
    {"wind", &fracas_integer_type, offsetof(shootout_goal, wind), FRACAS_ALWAYS, 0},
    {"kick", &shootout_kick_type, offsetof(shootout_goal, kick), FRACAS_ALWAYS, 0},
    {"seen", &shootout_kick_type, offsetof(shootout_goal, seen), FRACAS_ALWAYS, 0},
    {"dive", &shootout_dive_type, offsetof(shootout_goal, dive), FRACAS_ALWAYS, 0},
    {"x", &fracas_number_type, offsetof(shootout_goal, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(shootout_goal, y), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type shootout_goal_type = {FRACAS_RECORD, sizeof(shootout_goal), shootout_goal_fields, NULL};

/** The keeper stopped the last kick. */
typedef struct shootout_save {
    /** Only the kicks of `play` score. */
    shootout_phase phase;
    /** Metres a second, blowing to the right. */
    int wind;
    shootout_kick kick;
    /** The kick as the keeper saw it. */
    shootout_kick seen;
    shootout_dive dive;
    /** Where the ball reached the line: metres right of the middle. */
    double x;
    /** And metres above the ground. */
    double y;
} shootout_save;
static const fracas_field shootout_save_fields[] = {
    {"phase", &shootout_phase_type, offsetof(shootout_save, phase), FRACAS_ALWAYS, 0},
    {"wind", &fracas_integer_type, offsetof(shootout_save, wind), FRACAS_ALWAYS, 0},
    {"kick", &shootout_kick_type, offsetof(shootout_save, kick), FRACAS_ALWAYS, 0},
    {"seen", &shootout_kick_type, offsetof(shootout_save, seen), FRACAS_ALWAYS, 0},
    {"dive", &shootout_dive_type, offsetof(shootout_save, dive), FRACAS_ALWAYS, 0},
    {"x", &fracas_number_type, offsetof(shootout_save, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(shootout_save, y), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type shootout_save_type = {FRACAS_RECORD, sizeof(shootout_save), shootout_save_fields, NULL};

/** The last kick went wide or over. */
typedef struct shootout_miss {
    /** Only the kicks of `play` score. */
    shootout_phase phase;
    /** Metres a second, blowing to the right. */
    int wind;
    shootout_kick kick;
    /** The kick as the keeper saw it. */
    shootout_kick seen;
    shootout_dive dive;
    /** Where the ball reached the line: metres right of the middle. */
    double x;
    /** And metres above the ground. */
    double y;
} shootout_miss;
static const fracas_field shootout_miss_fields[] = {
    {"phase", &shootout_phase_type, offsetof(shootout_miss, phase), FRACAS_ALWAYS, 0},
    {"wind", &fracas_integer_type, offsetof(shootout_miss, wind), FRACAS_ALWAYS, 0},
    {"kick", &shootout_kick_type, offsetof(shootout_miss, kick), FRACAS_ALWAYS, 0},
    {"seen", &shootout_kick_type, offsetof(shootout_miss, seen), FRACAS_ALWAYS, 0},
    {"dive", &shootout_dive_type, offsetof(shootout_miss, dive), FRACAS_ALWAYS, 0},
    {"x", &fracas_number_type, offsetof(shootout_miss, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(shootout_miss, y), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type shootout_miss_type = {FRACAS_RECORD, sizeof(shootout_miss), shootout_miss_fields, NULL};

typedef enum shootout_event_kind {
    SHOOTOUT_EVENT_UNRECOGNISED = -1,
    SHOOTOUT_EVENT_GOAL,
    SHOOTOUT_EVENT_SAVE,
    SHOOTOUT_EVENT_MISS,
} shootout_event_kind;
typedef struct shootout_event {
    shootout_event_kind kind;
    union {
        shootout_goal goal;
        shootout_save save;
        shootout_miss miss;
    };
} shootout_event;
static const fracas_field shootout_event_fields[] = {
    {"goal", &shootout_goal_type, offsetof(shootout_event, goal), FRACAS_ALWAYS, 0},
    {"save", &shootout_save_type, offsetof(shootout_event, save), FRACAS_ALWAYS, 0},
    {"miss", &shootout_miss_type, offsetof(shootout_event, miss), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type shootout_event_type = {FRACAS_UNION, sizeof(shootout_event), shootout_event_fields, "kind"};

/** All that a player knows when it is its turn. */
typedef struct shootout_view {
    /** Yours, in this round. */
    shootout_view_role role;
    /** Only the kicks of `play` score. */
    shootout_phase phase;
    /** The kicks of this round before this one. */
    int taken;
    /** Metres a second, blowing to the right. */
    int wind;
    /** This kick as a keeper sees it. All 0 if blind, or the shooter. */
    shootout_kick seen;
    /** What became of the kick before. */
    shootout_event const *events;
    size_t events_count;
} shootout_view;
static const fracas_field shootout_view_fields[] = {
    {"role", &shootout_view_role_type, offsetof(shootout_view, role), FRACAS_ALWAYS, 0},
    {"phase", &shootout_phase_type, offsetof(shootout_view, phase), FRACAS_ALWAYS, 0},
    {"taken", &fracas_integer_type, offsetof(shootout_view, taken), FRACAS_ALWAYS, 0},
    {"wind", &fracas_integer_type, offsetof(shootout_view, wind), FRACAS_ALWAYS, 0},
    {"seen", &shootout_kick_type, offsetof(shootout_view, seen), FRACAS_ALWAYS, 0},
    {"events", &shootout_event_type, offsetof(shootout_view, events), FRACAS_LIST, offsetof(shootout_view, events_count)},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type shootout_view_type = {FRACAS_RECORD, sizeof(shootout_view), shootout_view_fields, NULL};

/** Penalty kicks between a shooter and a goalkeeper, who first have time to learn. */
FRACAS_GAME(shootout, shootout_view, shootout_order, shootout_rules,
            "{\"direction\":0,\"angle\":0,\"height\":0,\"power\":0}")

#endif
