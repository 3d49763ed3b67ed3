/* Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT. */

#ifndef FRACAS_KEEPAWAY_H
#define FRACAS_KEEPAWAY_H

#include "../fracas.h"

typedef enum keepaway_rules_vision {
    KEEPAWAY_RULES_VISION_UNRECOGNISED = -1,
    KEEPAWAY_RULES_VISION_ALL_ROUND,
    KEEPAWAY_RULES_VISION_CONE,
    KEEPAWAY_RULES_VISION_FULL,
} keepaway_rules_vision;
static const fracas_field keepaway_rules_vision_fields[] = {
    {"all_round", NULL, 0, FRACAS_ALWAYS, 0},
    {"cone", NULL, 0, FRACAS_ALWAYS, 0},
    {"full", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_rules_vision_type = {FRACAS_ENUM, sizeof(keepaway_rules_vision), keepaway_rules_vision_fields, NULL};

/** The settings of a match. */
typedef struct keepaway_rules {
    /** How many keep the ball. */
    int keepers;
    /** How many try to take it. */
    int takers;
    /** The side of the square, in metres. */
    double size;
    /** The longest an episode lasts. */
    int episode_cycles;
    /** An episode this long scores the same for both sides. */
    double par_seconds;
    /** `cone` and `all_round` are quantised; `full` is exact. The last two come every cycle. */
    keepaway_rules_vision vision;
    /** Scales the noise of motion and kicks; 0 for none. */
    double noise;
    /** Stamina comes back at once, as in the benchmark. */
    bool tireless;
} keepaway_rules;
static const fracas_field keepaway_rules_fields[] = {
    {"keepers", &fracas_integer_type, offsetof(keepaway_rules, keepers), FRACAS_ALWAYS, 0},
    {"takers", &fracas_integer_type, offsetof(keepaway_rules, takers), FRACAS_ALWAYS, 0},
    {"size", &fracas_number_type, offsetof(keepaway_rules, size), FRACAS_ALWAYS, 0},
    {"episode_cycles", &fracas_integer_type, offsetof(keepaway_rules, episode_cycles), FRACAS_ALWAYS, 0},
    {"par_seconds", &fracas_number_type, offsetof(keepaway_rules, par_seconds), FRACAS_ALWAYS, 0},
    {"vision", &keepaway_rules_vision_type, offsetof(keepaway_rules, vision), FRACAS_ALWAYS, 0},
    {"noise", &fracas_number_type, offsetof(keepaway_rules, noise), FRACAS_ALWAYS, 0},
    {"tireless", &fracas_boolean_type, offsetof(keepaway_rules, tireless), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_rules_type = {FRACAS_RECORD, sizeof(keepaway_rules), keepaway_rules_fields, NULL};

typedef enum keepaway_order_action {
    KEEPAWAY_ORDER_ACTION_UNRECOGNISED = -1,
    KEEPAWAY_ORDER_ACTION_CATCH,
    KEEPAWAY_ORDER_ACTION_DASH,
    KEEPAWAY_ORDER_ACTION_KICK,
    KEEPAWAY_ORDER_ACTION_MOVE,
    KEEPAWAY_ORDER_ACTION_NONE,
    KEEPAWAY_ORDER_ACTION_TACKLE,
    KEEPAWAY_ORDER_ACTION_TURN,
} keepaway_order_action;
static const fracas_field keepaway_order_action_fields[] = {
    {"catch", NULL, 0, FRACAS_ALWAYS, 0},
    {"dash", NULL, 0, FRACAS_ALWAYS, 0},
    {"kick", NULL, 0, FRACAS_ALWAYS, 0},
    {"move", NULL, 0, FRACAS_ALWAYS, 0},
    {"none", NULL, 0, FRACAS_ALWAYS, 0},
    {"tackle", NULL, 0, FRACAS_ALWAYS, 0},
    {"turn", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_order_action_type = {FRACAS_ENUM, sizeof(keepaway_order_action), keepaway_order_action_fields, NULL};

typedef enum keepaway_order_width {
    KEEPAWAY_ORDER_WIDTH_UNRECOGNISED = -1,
    KEEPAWAY_ORDER_WIDTH_NARROW,
    KEEPAWAY_ORDER_WIDTH_NORMAL,
    KEEPAWAY_ORDER_WIDTH_WIDE,
} keepaway_order_width;
static const fracas_field keepaway_order_width_fields[] = {
    {"narrow", NULL, 0, FRACAS_ALWAYS, 0},
    {"normal", NULL, 0, FRACAS_ALWAYS, 0},
    {"wide", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_order_width_type = {FRACAS_ENUM, sizeof(keepaway_order_width), keepaway_order_width_fields, NULL};

/** One action, and what may go with it. Values beyond the limits are clamped. */
typedef struct keepaway_order {
    keepaway_order_action action;
    /** Of a dash, 0 to 100, or of a kick, -100 to 100. */
    double power;
    /** Degrees from the body: of a dash, kick, tackle or catch; a turn's moment. */
    double direction;
    /** Where to move to. */
    double x;
    /** Where to move to. */
    double y;
    /** Make the tackle a deliberate foul. */
    bool foul;
    /** For the right leg; `power` and `direction` are then the left's. */
    double right_power;
    bool has_right_power;
    /** Goes with `right_power`. */
    double right_direction;
    /** Degrees to add to the neck's angle. */
    double turn_neck;
    /** From now on see 60, 120 or 180 degrees, every 1, 2 or 3 cycles. */
    keepaway_order_width width;
    bool has_width;
    /** Metres to add to `focus_distance`, 0 to 40. */
    double move_focus;
    /** Degrees to add to `focus_direction`. */
    double turn_focus;
    /** Carries 50 m. A coach reaches all its players, but not during `play_on`. */
    char say[41];
    /** A number to say, 1 to 2^31 - 1, with the text or alone. */
    int signal;
    /** Whom to hear if several speak now: a teammate's number, or minus a rival's. */
    int listen_to;
    /** For a coach: the number that gets `player_type`. */
    int substitute;
    /** An index into `types`. */
    int player_type;
} keepaway_order;
static const fracas_type keepaway_order_say_type = {FRACAS_TEXT, sizeof(((keepaway_order *)0)->say), NULL, NULL};
static const fracas_field keepaway_order_fields[] = {
    {"action", &keepaway_order_action_type, offsetof(keepaway_order, action), FRACAS_ALWAYS, 0},
    {"power", &fracas_number_type, offsetof(keepaway_order, power), FRACAS_ALWAYS, 0},
    {"direction", &fracas_number_type, offsetof(keepaway_order, direction), FRACAS_ALWAYS, 0},
    {"x", &fracas_number_type, offsetof(keepaway_order, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(keepaway_order, y), FRACAS_ALWAYS, 0},
    {"foul", &fracas_boolean_type, offsetof(keepaway_order, foul), FRACAS_ALWAYS, 0},
    {"right_power", &fracas_number_type, offsetof(keepaway_order, right_power), FRACAS_OPTIONAL, offsetof(keepaway_order, has_right_power)},
    {"right_direction", &fracas_number_type, offsetof(keepaway_order, right_direction), FRACAS_ALWAYS, 0},
    {"turn_neck", &fracas_number_type, offsetof(keepaway_order, turn_neck), FRACAS_ALWAYS, 0},
    {"width", &keepaway_order_width_type, offsetof(keepaway_order, width), FRACAS_OPTIONAL, offsetof(keepaway_order, has_width)},
    {"move_focus", &fracas_number_type, offsetof(keepaway_order, move_focus), FRACAS_ALWAYS, 0},
    {"turn_focus", &fracas_number_type, offsetof(keepaway_order, turn_focus), FRACAS_ALWAYS, 0},
    {"say", &keepaway_order_say_type, offsetof(keepaway_order, say), FRACAS_ALWAYS, 0},
    {"signal", &fracas_integer_type, offsetof(keepaway_order, signal), FRACAS_ALWAYS, 0},
    {"listen_to", &fracas_integer_type, offsetof(keepaway_order, listen_to), FRACAS_ALWAYS, 0},
    {"substitute", &fracas_integer_type, offsetof(keepaway_order, substitute), FRACAS_ALWAYS, 0},
    {"player_type", &fracas_integer_type, offsetof(keepaway_order, player_type), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_order_type = {FRACAS_RECORD, sizeof(keepaway_order), keepaway_order_fields, NULL};

typedef enum keepaway_view_mode {
    KEEPAWAY_VIEW_MODE_UNRECOGNISED = -1,
    KEEPAWAY_VIEW_MODE_BACK_PASS,
    KEEPAWAY_VIEW_MODE_BEFORE_KICK_OFF,
    KEEPAWAY_VIEW_MODE_CATCH_FAULT,
    KEEPAWAY_VIEW_MODE_CORNER_KICK,
    KEEPAWAY_VIEW_MODE_FOUL_CHARGE,
    KEEPAWAY_VIEW_MODE_FREE_KICK,
    KEEPAWAY_VIEW_MODE_FREE_KICK_FAULT,
    KEEPAWAY_VIEW_MODE_GOAL,
    KEEPAWAY_VIEW_MODE_GOAL_KICK,
    KEEPAWAY_VIEW_MODE_GOALIE_CATCH_BALL,
    KEEPAWAY_VIEW_MODE_INDIRECT_FREE_KICK,
    KEEPAWAY_VIEW_MODE_KICK_IN,
    KEEPAWAY_VIEW_MODE_KICK_OFF,
    KEEPAWAY_VIEW_MODE_OFFSIDE,
    KEEPAWAY_VIEW_MODE_PLAY_ON,
    KEEPAWAY_VIEW_MODE_TIME_OVER,
} keepaway_view_mode;
static const fracas_field keepaway_view_mode_fields[] = {
    {"back_pass", NULL, 0, FRACAS_ALWAYS, 0},
    {"before_kick_off", NULL, 0, FRACAS_ALWAYS, 0},
    {"catch_fault", NULL, 0, FRACAS_ALWAYS, 0},
    {"corner_kick", NULL, 0, FRACAS_ALWAYS, 0},
    {"foul_charge", NULL, 0, FRACAS_ALWAYS, 0},
    {"free_kick", NULL, 0, FRACAS_ALWAYS, 0},
    {"free_kick_fault", NULL, 0, FRACAS_ALWAYS, 0},
    {"goal", NULL, 0, FRACAS_ALWAYS, 0},
    {"goal_kick", NULL, 0, FRACAS_ALWAYS, 0},
    {"goalie_catch_ball", NULL, 0, FRACAS_ALWAYS, 0},
    {"indirect_free_kick", NULL, 0, FRACAS_ALWAYS, 0},
    {"kick_in", NULL, 0, FRACAS_ALWAYS, 0},
    {"kick_off", NULL, 0, FRACAS_ALWAYS, 0},
    {"offside", NULL, 0, FRACAS_ALWAYS, 0},
    {"play_on", NULL, 0, FRACAS_ALWAYS, 0},
    {"time_over", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_view_mode_type = {FRACAS_ENUM, sizeof(keepaway_view_mode), keepaway_view_mode_fields, NULL};

typedef enum keepaway_view_restart {
    KEEPAWAY_VIEW_RESTART_UNRECOGNISED = -1,
    KEEPAWAY_VIEW_RESTART_NONE,
    KEEPAWAY_VIEW_RESTART_OURS,
    KEEPAWAY_VIEW_RESTART_THEIRS,
} keepaway_view_restart;
static const fracas_field keepaway_view_restart_fields[] = {
    {"none", NULL, 0, FRACAS_ALWAYS, 0},
    {"ours", NULL, 0, FRACAS_ALWAYS, 0},
    {"theirs", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_view_restart_type = {FRACAS_ENUM, sizeof(keepaway_view_restart), keepaway_view_restart_fields, NULL};

typedef enum keepaway_me_width {
    KEEPAWAY_ME_WIDTH_UNRECOGNISED = -1,
    KEEPAWAY_ME_WIDTH_NARROW,
    KEEPAWAY_ME_WIDTH_NORMAL,
    KEEPAWAY_ME_WIDTH_WIDE,
} keepaway_me_width;
static const fracas_field keepaway_me_width_fields[] = {
    {"narrow", NULL, 0, FRACAS_ALWAYS, 0},
    {"normal", NULL, 0, FRACAS_ALWAYS, 0},
    {"wide", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_me_width_type = {FRACAS_ENUM, sizeof(keepaway_me_width), keepaway_me_width_fields, NULL};

typedef enum keepaway_me_did {
    KEEPAWAY_ME_DID_UNRECOGNISED = -1,
    KEEPAWAY_ME_DID_CATCH,
    KEEPAWAY_ME_DID_DASH,
    KEEPAWAY_ME_DID_KICK,
    KEEPAWAY_ME_DID_MOVE,
    KEEPAWAY_ME_DID_NONE,
    KEEPAWAY_ME_DID_TACKLE,
    KEEPAWAY_ME_DID_TURN,
} keepaway_me_did;
static const fracas_field keepaway_me_did_fields[] = {
    {"catch", NULL, 0, FRACAS_ALWAYS, 0},
    {"dash", NULL, 0, FRACAS_ALWAYS, 0},
    {"kick", NULL, 0, FRACAS_ALWAYS, 0},
    {"move", NULL, 0, FRACAS_ALWAYS, 0},
    {"none", NULL, 0, FRACAS_ALWAYS, 0},
    {"tackle", NULL, 0, FRACAS_ALWAYS, 0},
    {"turn", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_me_did_type = {FRACAS_ENUM, sizeof(keepaway_me_did), keepaway_me_did_fields, NULL};

/** Your own player, exactly. All zeros for a coach. */
typedef struct keepaway_me {
    double x;
    double y;
    /** Metres a cycle: how far it will coast in the next one. */
    double vx;
    /** Metres a cycle: how far it will coast in the next one. */
    double vy;
    /** Degrees from +x towards +y, -180 to 180. */
    double body;
    /** From the body, -90 to 90. You look along body + neck. */
    double neck;
    /** Up to 8000. At 2400 or less it does lasting harm. */
    double stamina;
    /** Scales every dash. */
    double effort;
    /** The stamina that can still be regained in this half. */
    double capacity;
    /** Of the view cone. */
    keepaway_me_width width;
    double focus_distance;
    /** From where you look. */
    double focus_direction;
    /** Your last action, or `none` if it was ignored or failed. */
    keepaway_me_did did;
    /** Cycles until you can act again after a tackle. */
    int tackling;
    /** Cycles until you can act again after being fouled. */
    int fouled;
    /** In the last cycle, a sum of: 1 ball, 2 player, 4 post. */
    int collided;
    /** An index into `types`, which the next four fields come from. */
    int type;
    /** The share of its velocity that a player keeps each cycle. */
    double decay;
    /** A turn is divided by 1 + inertia * speed. */
    double inertia;
    /** Acceleration for each unit of a dash's power. */
    double dash_rate;
    /** The widest gap between player and ball at which it can kick. */
    double kickable_margin;
} keepaway_me;
static const fracas_field keepaway_me_fields[] = {
    {"x", &fracas_number_type, offsetof(keepaway_me, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(keepaway_me, y), FRACAS_ALWAYS, 0},
    {"vx", &fracas_number_type, offsetof(keepaway_me, vx), FRACAS_ALWAYS, 0},
    {"vy", &fracas_number_type, offsetof(keepaway_me, vy), FRACAS_ALWAYS, 0},
    {"body", &fracas_number_type, offsetof(keepaway_me, body), FRACAS_ALWAYS, 0},
    {"neck", &fracas_number_type, offsetof(keepaway_me, neck), FRACAS_ALWAYS, 0},
    {"stamina", &fracas_number_type, offsetof(keepaway_me, stamina), FRACAS_ALWAYS, 0},
    {"effort", &fracas_number_type, offsetof(keepaway_me, effort), FRACAS_ALWAYS, 0},
    {"capacity", &fracas_number_type, offsetof(keepaway_me, capacity), FRACAS_ALWAYS, 0},
    {"width", &keepaway_me_width_type, offsetof(keepaway_me, width), FRACAS_ALWAYS, 0},
    {"focus_distance", &fracas_number_type, offsetof(keepaway_me, focus_distance), FRACAS_ALWAYS, 0},
    {"focus_direction", &fracas_number_type, offsetof(keepaway_me, focus_direction), FRACAS_ALWAYS, 0},
    {"did", &keepaway_me_did_type, offsetof(keepaway_me, did), FRACAS_ALWAYS, 0},
    {"tackling", &fracas_integer_type, offsetof(keepaway_me, tackling), FRACAS_ALWAYS, 0},
    {"fouled", &fracas_integer_type, offsetof(keepaway_me, fouled), FRACAS_ALWAYS, 0},
    {"collided", &fracas_integer_type, offsetof(keepaway_me, collided), FRACAS_ALWAYS, 0},
    {"type", &fracas_integer_type, offsetof(keepaway_me, type), FRACAS_ALWAYS, 0},
    {"decay", &fracas_number_type, offsetof(keepaway_me, decay), FRACAS_ALWAYS, 0},
    {"inertia", &fracas_number_type, offsetof(keepaway_me, inertia), FRACAS_ALWAYS, 0},
    {"dash_rate", &fracas_number_type, offsetof(keepaway_me, dash_rate), FRACAS_ALWAYS, 0},
    {"kickable_margin", &fracas_number_type, offsetof(keepaway_me, kickable_margin), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_me_type = {FRACAS_RECORD, sizeof(keepaway_me), keepaway_me_fields, NULL};

/** The ball, as you see it in this cycle. */
typedef struct keepaway_ball {
    /** If false, the rest is 0. */
    bool seen;
    double x;
    double y;
    /** If false, its velocity is unknown, and given as 0. */
    bool detailed;
    /** Metres a cycle: how far it will coast in the next one. */
    double vx;
    /** Metres a cycle: how far it will coast in the next one. */
    double vy;
} keepaway_ball;
static const fracas_field keepaway_ball_fields[] = {
    {"seen", &fracas_boolean_type, offsetof(keepaway_ball, seen), FRACAS_ALWAYS, 0},
    {"x", &fracas_number_type, offsetof(keepaway_ball, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(keepaway_ball, y), FRACAS_ALWAYS, 0},
    {"detailed", &fracas_boolean_type, offsetof(keepaway_ball, detailed), FRACAS_ALWAYS, 0},
    {"vx", &fracas_number_type, offsetof(keepaway_ball, vx), FRACAS_ALWAYS, 0},
    {"vy", &fracas_number_type, offsetof(keepaway_ball, vy), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_ball_type = {FRACAS_RECORD, sizeof(keepaway_ball), keepaway_ball_fields, NULL};

typedef enum keepaway_sighting_team {
    KEEPAWAY_SIGHTING_TEAM_UNRECOGNISED = -1,
    KEEPAWAY_SIGHTING_TEAM_NONE,
    KEEPAWAY_SIGHTING_TEAM_OURS,
    KEEPAWAY_SIGHTING_TEAM_THEIRS,
} keepaway_sighting_team;
static const fracas_field keepaway_sighting_team_fields[] = {
    {"none", NULL, 0, FRACAS_ALWAYS, 0},
    {"ours", NULL, 0, FRACAS_ALWAYS, 0},
    {"theirs", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_sighting_team_type = {FRACAS_ENUM, sizeof(keepaway_sighting_team), keepaway_sighting_team_fields, NULL};

typedef enum keepaway_sighting_doing {
    KEEPAWAY_SIGHTING_DOING_UNRECOGNISED = -1,
    KEEPAWAY_SIGHTING_DOING_CATCH,
    KEEPAWAY_SIGHTING_DOING_DASH,
    KEEPAWAY_SIGHTING_DOING_KICK,
    KEEPAWAY_SIGHTING_DOING_MOVE,
    KEEPAWAY_SIGHTING_DOING_NONE,
    KEEPAWAY_SIGHTING_DOING_TACKLE,
    KEEPAWAY_SIGHTING_DOING_TURN,
} keepaway_sighting_doing;
static const fracas_field keepaway_sighting_doing_fields[] = {
    {"catch", NULL, 0, FRACAS_ALWAYS, 0},
    {"dash", NULL, 0, FRACAS_ALWAYS, 0},
    {"kick", NULL, 0, FRACAS_ALWAYS, 0},
    {"move", NULL, 0, FRACAS_ALWAYS, 0},
    {"none", NULL, 0, FRACAS_ALWAYS, 0},
    {"tackle", NULL, 0, FRACAS_ALWAYS, 0},
    {"turn", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_sighting_doing_type = {FRACAS_ENUM, sizeof(keepaway_sighting_doing), keepaway_sighting_doing_fields, NULL};

/** Another player, as you see it in this cycle. */
typedef struct keepaway_sighting {
    /** `none` for one within 3 m but outside the cone. */
    keepaway_sighting_team team;
    /** From 1. If 0, only its team and place are known. */
    int number;
    double x;
    double y;
    /** Metres a cycle: how far it will coast in the next one. */
    double vx;
    /** Metres a cycle: how far it will coast in the next one. */
    double vy;
    /** Degrees from +x towards +y, -180 to 180. */
    double body;
    /** Where it looks, as an angle like `body`. */
    double face;
    /** `kick` if it just tried one, `tackle` while down, or `none`. */
    keepaway_sighting_doing doing;
} keepaway_sighting;
static const fracas_field keepaway_sighting_fields[] = {
    {"team", &keepaway_sighting_team_type, offsetof(keepaway_sighting, team), FRACAS_ALWAYS, 0},
    {"number", &fracas_integer_type, offsetof(keepaway_sighting, number), FRACAS_ALWAYS, 0},
    {"x", &fracas_number_type, offsetof(keepaway_sighting, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(keepaway_sighting, y), FRACAS_ALWAYS, 0},
    {"vx", &fracas_number_type, offsetof(keepaway_sighting, vx), FRACAS_ALWAYS, 0},
    {"vy", &fracas_number_type, offsetof(keepaway_sighting, vy), FRACAS_ALWAYS, 0},
    {"body", &fracas_number_type, offsetof(keepaway_sighting, body), FRACAS_ALWAYS, 0},
    {"face", &fracas_number_type, offsetof(keepaway_sighting, face), FRACAS_ALWAYS, 0},
    {"doing", &keepaway_sighting_doing_type, offsetof(keepaway_sighting, doing), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_sighting_type = {FRACAS_RECORD, sizeof(keepaway_sighting), keepaway_sighting_fields, NULL};

/** One of the builds that were drawn for this match. */
typedef struct keepaway_player_type {
    /** The share of its velocity that a player keeps each cycle. */
    double decay;
    /** A turn is divided by 1 + inertia * speed. */
    double inertia;
    /** Acceleration for each unit of a dash's power. */
    double dash_rate;
    /** The widest gap between player and ball at which it can kick. */
    double kickable_margin;
    double kick_noise;
    /** The most stamina regained in a cycle. */
    double stamina_gain;
    /** What a dash can still spend at no stamina. */
    double extra_stamina;
    double effort_max;
    double effort_min;
    /** A catch reaches 1.2 m times this, but less surely. */
    double catch_stretch;
} keepaway_player_type;
static const fracas_field keepaway_player_type_fields[] = {
    {"decay", &fracas_number_type, offsetof(keepaway_player_type, decay), FRACAS_ALWAYS, 0},
    {"inertia", &fracas_number_type, offsetof(keepaway_player_type, inertia), FRACAS_ALWAYS, 0},
    {"dash_rate", &fracas_number_type, offsetof(keepaway_player_type, dash_rate), FRACAS_ALWAYS, 0},
    {"kickable_margin", &fracas_number_type, offsetof(keepaway_player_type, kickable_margin), FRACAS_ALWAYS, 0},
    {"kick_noise", &fracas_number_type, offsetof(keepaway_player_type, kick_noise), FRACAS_ALWAYS, 0},
    {"stamina_gain", &fracas_number_type, offsetof(keepaway_player_type, stamina_gain), FRACAS_ALWAYS, 0},
    {"extra_stamina", &fracas_number_type, offsetof(keepaway_player_type, extra_stamina), FRACAS_ALWAYS, 0},
    {"effort_max", &fracas_number_type, offsetof(keepaway_player_type, effort_max), FRACAS_ALWAYS, 0},
    {"effort_min", &fracas_number_type, offsetof(keepaway_player_type, effort_min), FRACAS_ALWAYS, 0},
    {"catch_stretch", &fracas_number_type, offsetof(keepaway_player_type, catch_stretch), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_player_type_type = {FRACAS_RECORD, sizeof(keepaway_player_type), keepaway_player_type_fields, NULL};

typedef enum keepaway_call_call {
    KEEPAWAY_CALL_CALL_UNRECOGNISED = -1,
    KEEPAWAY_CALL_CALL_BACK_PASS,
    KEEPAWAY_CALL_CALL_BEFORE_KICK_OFF,
    KEEPAWAY_CALL_CALL_CATCH_FAULT,
    KEEPAWAY_CALL_CALL_CORNER_KICK,
    KEEPAWAY_CALL_CALL_DROP_BALL,
    KEEPAWAY_CALL_CALL_FOUL_CHARGE,
    KEEPAWAY_CALL_CALL_FREE_KICK,
    KEEPAWAY_CALL_CALL_FREE_KICK_FAULT,
    KEEPAWAY_CALL_CALL_GOAL,
    KEEPAWAY_CALL_CALL_GOAL_KICK,
    KEEPAWAY_CALL_CALL_GOALIE_CATCH_BALL,
    KEEPAWAY_CALL_CALL_HALF_TIME,
    KEEPAWAY_CALL_CALL_INDIRECT_FREE_KICK,
    KEEPAWAY_CALL_CALL_KICK_IN,
    KEEPAWAY_CALL_CALL_KICK_OFF,
    KEEPAWAY_CALL_CALL_OFFSIDE,
    KEEPAWAY_CALL_CALL_PLAY_ON,
    KEEPAWAY_CALL_CALL_RED_CARD,
    KEEPAWAY_CALL_CALL_TIME_EXTENDED,
    KEEPAWAY_CALL_CALL_TIME_OVER,
    KEEPAWAY_CALL_CALL_TIME_UP,
    KEEPAWAY_CALL_CALL_YELLOW_CARD,
} keepaway_call_call;
static const fracas_field keepaway_call_call_fields[] = {
    {"back_pass", NULL, 0, FRACAS_ALWAYS, 0},
    {"before_kick_off", NULL, 0, FRACAS_ALWAYS, 0},
    {"catch_fault", NULL, 0, FRACAS_ALWAYS, 0},
    {"corner_kick", NULL, 0, FRACAS_ALWAYS, 0},
    {"drop_ball", NULL, 0, FRACAS_ALWAYS, 0},
    {"foul_charge", NULL, 0, FRACAS_ALWAYS, 0},
    {"free_kick", NULL, 0, FRACAS_ALWAYS, 0},
    {"free_kick_fault", NULL, 0, FRACAS_ALWAYS, 0},
    {"goal", NULL, 0, FRACAS_ALWAYS, 0},
    {"goal_kick", NULL, 0, FRACAS_ALWAYS, 0},
    {"goalie_catch_ball", NULL, 0, FRACAS_ALWAYS, 0},
    {"half_time", NULL, 0, FRACAS_ALWAYS, 0},
    {"indirect_free_kick", NULL, 0, FRACAS_ALWAYS, 0},
    {"kick_in", NULL, 0, FRACAS_ALWAYS, 0},
    {"kick_off", NULL, 0, FRACAS_ALWAYS, 0},
    {"offside", NULL, 0, FRACAS_ALWAYS, 0},
    {"play_on", NULL, 0, FRACAS_ALWAYS, 0},
    {"red_card", NULL, 0, FRACAS_ALWAYS, 0},
    {"time_extended", NULL, 0, FRACAS_ALWAYS, 0},
    {"time_over", NULL, 0, FRACAS_ALWAYS, 0},
    {"time_up", NULL, 0, FRACAS_ALWAYS, 0},
    {"yellow_card", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_call_call_type = {FRACAS_ENUM, sizeof(keepaway_call_call), keepaway_call_call_fields, NULL};

typedef enum keepaway_call_team {
    KEEPAWAY_CALL_TEAM_UNRECOGNISED = -1,
    KEEPAWAY_CALL_TEAM_NONE,
    KEEPAWAY_CALL_TEAM_OURS,
    KEEPAWAY_CALL_TEAM_THEIRS,
} keepaway_call_team;
static const fracas_field keepaway_call_team_fields[] = {
    {"none", NULL, 0, FRACAS_ALWAYS, 0},
    {"ours", NULL, 0, FRACAS_ALWAYS, 0},
    {"theirs", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_call_team_type = {FRACAS_ENUM, sizeof(keepaway_call_team), keepaway_call_team_fields, NULL};

/** The referee announced something. */
typedef struct keepaway_call {
    keepaway_call_call call;
    /** That takes the restart, that scored, or that offended. */
    keepaway_call_team team;
    /** Who is shown a card; otherwise 0. */
    int number;
} keepaway_call;
static const fracas_field keepaway_call_fields[] = {
    {"call", &keepaway_call_call_type, offsetof(keepaway_call, call), FRACAS_ALWAYS, 0},
    {"team", &keepaway_call_team_type, offsetof(keepaway_call, team), FRACAS_ALWAYS, 0},
    {"number", &fracas_integer_type, offsetof(keepaway_call, number), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_call_type = {FRACAS_RECORD, sizeof(keepaway_call), keepaway_call_fields, NULL};

typedef enum keepaway_heard_team {
    KEEPAWAY_HEARD_TEAM_UNRECOGNISED = -1,
    KEEPAWAY_HEARD_TEAM_NONE,
    KEEPAWAY_HEARD_TEAM_OURS,
    KEEPAWAY_HEARD_TEAM_THEIRS,
} keepaway_heard_team;
static const fracas_field keepaway_heard_team_fields[] = {
    {"none", NULL, 0, FRACAS_ALWAYS, 0},
    {"ours", NULL, 0, FRACAS_ALWAYS, 0},
    {"theirs", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_heard_team_type = {FRACAS_ENUM, sizeof(keepaway_heard_team), keepaway_heard_team_fields, NULL};

/** A player spoke in the last cycle. It may be you. */
typedef struct keepaway_heard {
    keepaway_heard_team team;
    /** 0 for an opponent, unless you are a coach. */
    int number;
    /** Whole degrees from your body. */
    double direction;
    char text[41];
    int signal;
} keepaway_heard;
static const fracas_type keepaway_heard_text_type = {FRACAS_TEXT, sizeof(((keepaway_heard *)0)->text), NULL, NULL};
static const fracas_field keepaway_heard_fields[] = {
    {"team", &keepaway_heard_team_type, offsetof(keepaway_heard, team), FRACAS_ALWAYS, 0},
    {"number", &fracas_integer_type, offsetof(keepaway_heard, number), FRACAS_ALWAYS, 0},
    {"direction", &fracas_number_type, offsetof(keepaway_heard, direction), FRACAS_ALWAYS, 0},
    {"text", &keepaway_heard_text_type, offsetof(keepaway_heard, text), FRACAS_ALWAYS, 0},
    {"signal", &fracas_integer_type, offsetof(keepaway_heard, signal), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_heard_type = {FRACAS_RECORD, sizeof(keepaway_heard), keepaway_heard_fields, NULL};

/** Your coach spoke in the last cycle. */
typedef struct keepaway_advice {
    char text[41];
    int signal;
} keepaway_advice;
static const fracas_type keepaway_advice_text_type = {FRACAS_TEXT, sizeof(((keepaway_advice *)0)->text), NULL, NULL};
static const fracas_field keepaway_advice_fields[] = {
    {"text", &keepaway_advice_text_type, offsetof(keepaway_advice, text), FRACAS_ALWAYS, 0},
    {"signal", &fracas_integer_type, offsetof(keepaway_advice, signal), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_advice_type = {FRACAS_RECORD, sizeof(keepaway_advice), keepaway_advice_fields, NULL};

typedef enum keepaway_substitution_team {
    KEEPAWAY_SUBSTITUTION_TEAM_UNRECOGNISED = -1,
    KEEPAWAY_SUBSTITUTION_TEAM_NONE,
    KEEPAWAY_SUBSTITUTION_TEAM_OURS,
    KEEPAWAY_SUBSTITUTION_TEAM_THEIRS,
} keepaway_substitution_team;
static const fracas_field keepaway_substitution_team_fields[] = {
    {"none", NULL, 0, FRACAS_ALWAYS, 0},
    {"ours", NULL, 0, FRACAS_ALWAYS, 0},
    {"theirs", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_substitution_team_type = {FRACAS_ENUM, sizeof(keepaway_substitution_team), keepaway_substitution_team_fields, NULL};

/** A player was given another type. */
typedef struct keepaway_substitution {
    keepaway_substitution_team team;
    int number;
    /** An index into `types`; -1 for an opponent. */
    int type;
} keepaway_substitution;
static const fracas_field keepaway_substitution_fields[] = {
    {"team", &keepaway_substitution_team_type, offsetof(keepaway_substitution, team), FRACAS_ALWAYS, 0},
    {"number", &fracas_integer_type, offsetof(keepaway_substitution, number), FRACAS_ALWAYS, 0},
    {"type", &fracas_integer_type, offsetof(keepaway_substitution, type), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_substitution_type = {FRACAS_RECORD, sizeof(keepaway_substitution), keepaway_substitution_fields, NULL};

typedef enum keepaway_event_kind {
    KEEPAWAY_EVENT_UNRECOGNISED = -1,
    KEEPAWAY_EVENT_CALL,
    KEEPAWAY_EVENT_HEARD,
    KEEPAWAY_EVENT_ADVICE,
    KEEPAWAY_EVENT_SUBSTITUTION,
} keepaway_event_kind;
typedef struct keepaway_event {
    keepaway_event_kind kind;
    union {
        keepaway_call call;
        keepaway_heard heard;
        keepaway_advice advice;
        keepaway_substitution substitution;
    };
} keepaway_event;
static const fracas_field keepaway_event_fields[] = {
    {"call", &keepaway_call_type, offsetof(keepaway_event, call), FRACAS_ALWAYS, 0},
    {"heard", &keepaway_heard_type, offsetof(keepaway_event, heard), FRACAS_ALWAYS, 0},
    {"advice", &keepaway_advice_type, offsetof(keepaway_event, advice), FRACAS_ALWAYS, 0},
    {"substitution", &keepaway_substitution_type, offsetof(keepaway_event, substitution), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_event_type = {FRACAS_UNION, sizeof(keepaway_event), keepaway_event_fields, "kind"};

/** All that a member of a team knows after a cycle. */
typedef struct keepaway_view {
    /** The round's clock in cycles. It stands still in stoppages. */
    int time;
    keepaway_view_mode mode;
    /** Who takes the restart that is under way, or that is coming. */
    keepaway_view_restart restart;
    /** Cycles since the mode last changed. */
    int mode_age;
    int goals_for;
    int goals_against;
    keepaway_me me;
    /** If false, no sight was due: `ball` and `others` are empty. */
    bool looked;
    keepaway_ball ball;
    keepaway_sighting const *others;
    size_t others_count;
    /** Empty from the first kick-off on. */
    keepaway_player_type const *types;
    size_t types_count;
    keepaway_event const *events;
    size_t events_count;
} keepaway_view;
static const fracas_field keepaway_view_fields[] = {
    {"time", &fracas_integer_type, offsetof(keepaway_view, time), FRACAS_ALWAYS, 0},
    {"mode", &keepaway_view_mode_type, offsetof(keepaway_view, mode), FRACAS_ALWAYS, 0},
    {"restart", &keepaway_view_restart_type, offsetof(keepaway_view, restart), FRACAS_ALWAYS, 0},
    {"mode_age", &fracas_integer_type, offsetof(keepaway_view, mode_age), FRACAS_ALWAYS, 0},
    {"goals_for", &fracas_integer_type, offsetof(keepaway_view, goals_for), FRACAS_ALWAYS, 0},
    {"goals_against", &fracas_integer_type, offsetof(keepaway_view, goals_against), FRACAS_ALWAYS, 0},
    {"me", &keepaway_me_type, offsetof(keepaway_view, me), FRACAS_ALWAYS, 0},
    {"looked", &fracas_boolean_type, offsetof(keepaway_view, looked), FRACAS_ALWAYS, 0},
    {"ball", &keepaway_ball_type, offsetof(keepaway_view, ball), FRACAS_ALWAYS, 0},
    {"others", &keepaway_sighting_type, offsetof(keepaway_view, others), FRACAS_LIST, offsetof(keepaway_view, others_count)},
    {"types", &keepaway_player_type_type, offsetof(keepaway_view, types), FRACAS_LIST, offsetof(keepaway_view, types_count)},
    {"events", &keepaway_event_type, offsetof(keepaway_view, events), FRACAS_LIST, offsetof(keepaway_view, events_count)},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_view_type = {FRACAS_RECORD, sizeof(keepaway_view), keepaway_view_fields, NULL};

/** Keepers pass the ball round a square for as long as the takers let them. */
FRACAS_GAME(keepaway, keepaway_view, keepaway_order, keepaway_rules,
            "{\"action\":\"none\",\"power\":0.0,\"direction\":0.0,\"x\":0.0,\"y\":0.0,\"foul\":false,\"right_direction\":0.0,\"turn_neck\":0.0,\"move_focus\":0.0,\"turn_focus\":0.0,\"say\":\"\",\"signal\":0,\"listen_to\":0,\"substitute\":0,\"player_type\":0}")

#endif
