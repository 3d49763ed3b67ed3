/* Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT. */

#ifndef FRACAS_SOCCER_H
#define FRACAS_SOCCER_H

#include "../fracas.h"

typedef enum soccer_vision {
    SOCCER_VISION_UNRECOGNISED = -1,
    SOCCER_VISION_ALL_ROUND,
    SOCCER_VISION_CONE,
    SOCCER_VISION_FULL,
} soccer_vision;
static const fracas_field soccer_vision_fields[] = {
    {"all_round", NULL, 0, FRACAS_ALWAYS, 0},
    {"cone", NULL, 0, FRACAS_ALWAYS, 0},
    {"full", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_vision_type = {FRACAS_ENUM, sizeof(soccer_vision), soccer_vision_fields, NULL};

/** The settings of a match. */
typedef struct soccer_rules {
    /** Players a side; number 1 keeps goal. */
    int team_size;
    /** Each team has one more seat, its coach. */
    bool coaches;
    /** The length of each half. */
    int half_cycles;
    /** The length of two more halves after a draw; 0 for none. */
    int extra_half_cycles;
    /** Cycles to line up before a half. */
    int kick_off_wait;
    /** `cone` and `all_round` are quantised; `full` is exact. The last two come every cycle. */
    soccer_vision vision;
    /** Scales the noise of motion and kicks; 0 for none. */
    double noise;
    /** Whether the referee calls offside. */
    bool offside;
    /** That the referee notices a foul. */
    double foul_chance;
    /** A team may use each player type once. If false, all may stay type 0. */
    bool mixed_types;
} soccer_rules;
static const fracas_field soccer_rules_fields[] = {
    {"team_size", &fracas_integer_type, offsetof(soccer_rules, team_size), FRACAS_ALWAYS, 0},
    {"coaches", &fracas_boolean_type, offsetof(soccer_rules, coaches), FRACAS_ALWAYS, 0},
    {"half_cycles", &fracas_integer_type, offsetof(soccer_rules, half_cycles), FRACAS_ALWAYS, 0},
    {"extra_half_cycles", &fracas_integer_type, offsetof(soccer_rules, extra_half_cycles), FRACAS_ALWAYS, 0},
    {"kick_off_wait", &fracas_integer_type, offsetof(soccer_rules, kick_off_wait), FRACAS_ALWAYS, 0},
    {"vision", &soccer_vision_type, offsetof(soccer_rules, vision), FRACAS_ALWAYS, 0},
    {"noise", &fracas_number_type, offsetof(soccer_rules, noise), FRACAS_ALWAYS, 0},
    {"offside", &fracas_boolean_type, offsetof(soccer_rules, offside), FRACAS_ALWAYS, 0},
    {"foul_chance", &fracas_number_type, offsetof(soccer_rules, foul_chance), FRACAS_ALWAYS, 0},
    {"mixed_types", &fracas_boolean_type, offsetof(soccer_rules, mixed_types), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_rules_type = {FRACAS_RECORD, sizeof(soccer_rules), soccer_rules_fields, NULL};

typedef enum soccer_action {
    SOCCER_ACTION_UNRECOGNISED = -1,
    SOCCER_ACTION_CATCH,
    SOCCER_ACTION_DASH,
    SOCCER_ACTION_KICK,
    SOCCER_ACTION_MOVE,
    SOCCER_ACTION_NONE,
    SOCCER_ACTION_TACKLE,
    SOCCER_ACTION_TURN,
} soccer_action;
static const fracas_field soccer_action_fields[] = {
    {"catch", NULL, 0, FRACAS_ALWAYS, 0},
    {"dash", NULL, 0, FRACAS_ALWAYS, 0},
    {"kick", NULL, 0, FRACAS_ALWAYS, 0},
    {"move", NULL, 0, FRACAS_ALWAYS, 0},
    {"none", NULL, 0, FRACAS_ALWAYS, 0},
    {"tackle", NULL, 0, FRACAS_ALWAYS, 0},
    {"turn", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_action_type = {FRACAS_ENUM, sizeof(soccer_action), soccer_action_fields, NULL};

typedef enum soccer_width {
    SOCCER_WIDTH_UNRECOGNISED = -1,
    SOCCER_WIDTH_NARROW,
    SOCCER_WIDTH_NORMAL,
    SOCCER_WIDTH_WIDE,
} soccer_width;
static const fracas_field soccer_width_fields[] = {
    {"narrow", NULL, 0, FRACAS_ALWAYS, 0},
    {"normal", NULL, 0, FRACAS_ALWAYS, 0},
    {"wide", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_width_type = {FRACAS_ENUM, sizeof(soccer_width), soccer_width_fields, NULL};

/** One action, and what may go with it. Values beyond the limits are clamped. */
typedef struct soccer_order {
    soccer_action action;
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
    soccer_width width;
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
} soccer_order;
static const fracas_type soccer_order_say_type = {FRACAS_TEXT, sizeof(((soccer_order *)0)->say), NULL, NULL};
static const fracas_field soccer_order_fields[] = {
    {"action", &soccer_action_type, offsetof(soccer_order, action), FRACAS_ALWAYS, 0},
    {"power", &fracas_number_type, offsetof(soccer_order, power), FRACAS_ALWAYS, 0},
    {"direction", &fracas_number_type, offsetof(soccer_order, direction), FRACAS_ALWAYS, 0},
    {"x", &fracas_number_type, offsetof(soccer_order, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(soccer_order, y), FRACAS_ALWAYS, 0},
    {"foul", &fracas_boolean_type, offsetof(soccer_order, foul), FRACAS_ALWAYS, 0},
    {"right_power", &fracas_number_type, offsetof(soccer_order, right_power), FRACAS_OPTIONAL, offsetof(soccer_order, has_right_power)},
    {"right_direction", &fracas_number_type, offsetof(soccer_order, right_direction), FRACAS_ALWAYS, 0},
    {"turn_neck", &fracas_number_type, offsetof(soccer_order, turn_neck), FRACAS_ALWAYS, 0},
    {"width", &soccer_width_type, offsetof(soccer_order, width), FRACAS_OPTIONAL, offsetof(soccer_order, has_width)},
    {"move_focus", &fracas_number_type, offsetof(soccer_order, move_focus), FRACAS_ALWAYS, 0},
    {"turn_focus", &fracas_number_type, offsetof(soccer_order, turn_focus), FRACAS_ALWAYS, 0},
    {"say", &soccer_order_say_type, offsetof(soccer_order, say), FRACAS_ALWAYS, 0},
    {"signal", &fracas_integer_type, offsetof(soccer_order, signal), FRACAS_ALWAYS, 0},
    {"listen_to", &fracas_integer_type, offsetof(soccer_order, listen_to), FRACAS_ALWAYS, 0},
    {"substitute", &fracas_integer_type, offsetof(soccer_order, substitute), FRACAS_ALWAYS, 0},
    {"player_type", &fracas_integer_type, offsetof(soccer_order, player_type), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_order_type = {FRACAS_RECORD, sizeof(soccer_order), soccer_order_fields, NULL};

typedef enum soccer_mode {
    SOCCER_MODE_UNRECOGNISED = -1,
    SOCCER_MODE_BACK_PASS,
    SOCCER_MODE_BEFORE_KICK_OFF,
    SOCCER_MODE_CATCH_FAULT,
    SOCCER_MODE_CORNER_KICK,
    SOCCER_MODE_FOUL_CHARGE,
    SOCCER_MODE_FREE_KICK,
    SOCCER_MODE_FREE_KICK_FAULT,
    SOCCER_MODE_GOAL,
    SOCCER_MODE_GOAL_KICK,
    SOCCER_MODE_GOALIE_CATCH_BALL,
    SOCCER_MODE_INDIRECT_FREE_KICK,
    SOCCER_MODE_KICK_IN,
    SOCCER_MODE_KICK_OFF,
    SOCCER_MODE_OFFSIDE,
    SOCCER_MODE_PLAY_ON,
    SOCCER_MODE_TIME_OVER,
} soccer_mode;
static const fracas_field soccer_mode_fields[] = {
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
static const fracas_type soccer_mode_type = {FRACAS_ENUM, sizeof(soccer_mode), soccer_mode_fields, NULL};

typedef enum soccer_team {
    SOCCER_TEAM_UNRECOGNISED = -1,
    SOCCER_TEAM_NONE,
    SOCCER_TEAM_OURS,
    SOCCER_TEAM_THEIRS,
} soccer_team;
static const fracas_field soccer_team_fields[] = {
    {"none", NULL, 0, FRACAS_ALWAYS, 0},
    {"ours", NULL, 0, FRACAS_ALWAYS, 0},
    {"theirs", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_team_type = {FRACAS_ENUM, sizeof(soccer_team), soccer_team_fields, NULL};

/** Your own player, exactly. All zeros for a coach. */
typedef struct soccer_me {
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
    soccer_width width;
    double focus_distance;
    /** From where you look. */
    double focus_direction;
    /** Your last action, or `none` if it was ignored or failed. */
    soccer_action did;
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
} soccer_me;
static const fracas_field soccer_me_fields[] = {
    {"x", &fracas_number_type, offsetof(soccer_me, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(soccer_me, y), FRACAS_ALWAYS, 0},
    {"vx", &fracas_number_type, offsetof(soccer_me, vx), FRACAS_ALWAYS, 0},
    {"vy", &fracas_number_type, offsetof(soccer_me, vy), FRACAS_ALWAYS, 0},
    {"body", &fracas_number_type, offsetof(soccer_me, body), FRACAS_ALWAYS, 0},
    {"neck", &fracas_number_type, offsetof(soccer_me, neck), FRACAS_ALWAYS, 0},
    {"stamina", &fracas_number_type, offsetof(soccer_me, stamina), FRACAS_ALWAYS, 0},
    {"effort", &fracas_number_type, offsetof(soccer_me, effort), FRACAS_ALWAYS, 0},
    {"capacity", &fracas_number_type, offsetof(soccer_me, capacity), FRACAS_ALWAYS, 0},
    {"width", &soccer_width_type, offsetof(soccer_me, width), FRACAS_ALWAYS, 0},
    {"focus_distance", &fracas_number_type, offsetof(soccer_me, focus_distance), FRACAS_ALWAYS, 0},
    {"focus_direction", &fracas_number_type, offsetof(soccer_me, focus_direction), FRACAS_ALWAYS, 0},
    {"did", &soccer_action_type, offsetof(soccer_me, did), FRACAS_ALWAYS, 0},
    {"tackling", &fracas_integer_type, offsetof(soccer_me, tackling), FRACAS_ALWAYS, 0},
    {"fouled", &fracas_integer_type, offsetof(soccer_me, fouled), FRACAS_ALWAYS, 0},
    {"collided", &fracas_integer_type, offsetof(soccer_me, collided), FRACAS_ALWAYS, 0},
    {"type", &fracas_integer_type, offsetof(soccer_me, type), FRACAS_ALWAYS, 0},
    {"decay", &fracas_number_type, offsetof(soccer_me, decay), FRACAS_ALWAYS, 0},
    {"inertia", &fracas_number_type, offsetof(soccer_me, inertia), FRACAS_ALWAYS, 0},
    {"dash_rate", &fracas_number_type, offsetof(soccer_me, dash_rate), FRACAS_ALWAYS, 0},
    {"kickable_margin", &fracas_number_type, offsetof(soccer_me, kickable_margin), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_me_type = {FRACAS_RECORD, sizeof(soccer_me), soccer_me_fields, NULL};

/** The ball, as you see it in this cycle. */
typedef struct soccer_ball {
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
} soccer_ball;
static const fracas_field soccer_ball_fields[] = {
    {"seen", &fracas_boolean_type, offsetof(soccer_ball, seen), FRACAS_ALWAYS, 0},
    {"x", &fracas_number_type, offsetof(soccer_ball, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(soccer_ball, y), FRACAS_ALWAYS, 0},
    {"detailed", &fracas_boolean_type, offsetof(soccer_ball, detailed), FRACAS_ALWAYS, 0},
    {"vx", &fracas_number_type, offsetof(soccer_ball, vx), FRACAS_ALWAYS, 0},
    {"vy", &fracas_number_type, offsetof(soccer_ball, vy), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_ball_type = {FRACAS_RECORD, sizeof(soccer_ball), soccer_ball_fields, NULL};

/** Another player, as you see it in this cycle. */
typedef struct soccer_sighting {
    /** `none` for one within 3 m but outside the cone. */
    soccer_team team;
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
    soccer_action doing;
} soccer_sighting;
static const fracas_field soccer_sighting_fields[] = {
    {"team", &soccer_team_type, offsetof(soccer_sighting, team), FRACAS_ALWAYS, 0},
    {"number", &fracas_integer_type, offsetof(soccer_sighting, number), FRACAS_ALWAYS, 0},
    {"x", &fracas_number_type, offsetof(soccer_sighting, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(soccer_sighting, y), FRACAS_ALWAYS, 0},
    {"vx", &fracas_number_type, offsetof(soccer_sighting, vx), FRACAS_ALWAYS, 0},
    {"vy", &fracas_number_type, offsetof(soccer_sighting, vy), FRACAS_ALWAYS, 0},
    {"body", &fracas_number_type, offsetof(soccer_sighting, body), FRACAS_ALWAYS, 0},
    {"face", &fracas_number_type, offsetof(soccer_sighting, face), FRACAS_ALWAYS, 0},
    {"doing", &soccer_action_type, offsetof(soccer_sighting, doing), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_sighting_type = {FRACAS_RECORD, sizeof(soccer_sighting), soccer_sighting_fields, NULL};

/** One of the builds that were drawn for this match. */
typedef struct soccer_player_type {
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
} soccer_player_type;
static const fracas_field soccer_player_type_fields[] = {
    {"decay", &fracas_number_type, offsetof(soccer_player_type, decay), FRACAS_ALWAYS, 0},
    {"inertia", &fracas_number_type, offsetof(soccer_player_type, inertia), FRACAS_ALWAYS, 0},
    {"dash_rate", &fracas_number_type, offsetof(soccer_player_type, dash_rate), FRACAS_ALWAYS, 0},
    {"kickable_margin", &fracas_number_type, offsetof(soccer_player_type, kickable_margin), FRACAS_ALWAYS, 0},
    {"kick_noise", &fracas_number_type, offsetof(soccer_player_type, kick_noise), FRACAS_ALWAYS, 0},
    {"stamina_gain", &fracas_number_type, offsetof(soccer_player_type, stamina_gain), FRACAS_ALWAYS, 0},
    {"extra_stamina", &fracas_number_type, offsetof(soccer_player_type, extra_stamina), FRACAS_ALWAYS, 0},
    {"effort_max", &fracas_number_type, offsetof(soccer_player_type, effort_max), FRACAS_ALWAYS, 0},
    {"effort_min", &fracas_number_type, offsetof(soccer_player_type, effort_min), FRACAS_ALWAYS, 0},
    {"catch_stretch", &fracas_number_type, offsetof(soccer_player_type, catch_stretch), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_player_type_type = {FRACAS_RECORD, sizeof(soccer_player_type), soccer_player_type_fields, NULL};

typedef enum soccer_decision {
    SOCCER_DECISION_UNRECOGNISED = -1,
    SOCCER_DECISION_BACK_PASS,
    SOCCER_DECISION_BEFORE_KICK_OFF,
    SOCCER_DECISION_CATCH_FAULT,
    SOCCER_DECISION_CORNER_KICK,
    SOCCER_DECISION_DROP_BALL,
    SOCCER_DECISION_FOUL_CHARGE,
    SOCCER_DECISION_FREE_KICK,
    SOCCER_DECISION_FREE_KICK_FAULT,
    SOCCER_DECISION_GOAL,
    SOCCER_DECISION_GOAL_KICK,
    SOCCER_DECISION_GOALIE_CATCH_BALL,
    SOCCER_DECISION_HALF_TIME,
    SOCCER_DECISION_INDIRECT_FREE_KICK,
    SOCCER_DECISION_KICK_IN,
    SOCCER_DECISION_KICK_OFF,
    SOCCER_DECISION_OFFSIDE,
    SOCCER_DECISION_PLAY_ON,
    SOCCER_DECISION_RED_CARD,
    SOCCER_DECISION_TIME_EXTENDED,
    SOCCER_DECISION_TIME_OVER,
    SOCCER_DECISION_TIME_UP,
    SOCCER_DECISION_YELLOW_CARD,
} soccer_decision;
static const fracas_field soccer_decision_fields[] = {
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
static const fracas_type soccer_decision_type = {FRACAS_ENUM, sizeof(soccer_decision), soccer_decision_fields, NULL};

/** The referee announced something. */
typedef struct soccer_call {
    soccer_decision call;
    /** That takes the restart, that scored, or that offended. */
    soccer_team team;
    /** Who is shown a card; otherwise 0. */
    int number;
} soccer_call;
static const fracas_field soccer_call_fields[] = {
    {"call", &soccer_decision_type, offsetof(soccer_call, call), FRACAS_ALWAYS, 0},
    {"team", &soccer_team_type, offsetof(soccer_call, team), FRACAS_ALWAYS, 0},
    {"number", &fracas_integer_type, offsetof(soccer_call, number), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_call_type = {FRACAS_RECORD, sizeof(soccer_call), soccer_call_fields, NULL};

/** A player spoke in the last cycle. It may be you. */
typedef struct soccer_heard {
    soccer_team team;
    /** 0 for an opponent, unless you are a coach. */
    int number;
    /** Whole degrees from your body. */
    double direction;
    char text[41];
    int signal;
} soccer_heard;
static const fracas_type soccer_heard_text_type = {FRACAS_TEXT, sizeof(((soccer_heard *)0)->text), NULL, NULL};
static const fracas_field soccer_heard_fields[] = {
    {"team", &soccer_team_type, offsetof(soccer_heard, team), FRACAS_ALWAYS, 0},
    {"number", &fracas_integer_type, offsetof(soccer_heard, number), FRACAS_ALWAYS, 0},
    {"direction", &fracas_number_type, offsetof(soccer_heard, direction), FRACAS_ALWAYS, 0},
    {"text", &soccer_heard_text_type, offsetof(soccer_heard, text), FRACAS_ALWAYS, 0},
    {"signal", &fracas_integer_type, offsetof(soccer_heard, signal), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_heard_type = {FRACAS_RECORD, sizeof(soccer_heard), soccer_heard_fields, NULL};

/** Your coach spoke in the last cycle. */
typedef struct soccer_advice {
    char text[41];
    int signal;
} soccer_advice;
static const fracas_type soccer_advice_text_type = {FRACAS_TEXT, sizeof(((soccer_advice *)0)->text), NULL, NULL};
static const fracas_field soccer_advice_fields[] = {
    {"text", &soccer_advice_text_type, offsetof(soccer_advice, text), FRACAS_ALWAYS, 0},
    {"signal", &fracas_integer_type, offsetof(soccer_advice, signal), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_advice_type = {FRACAS_RECORD, sizeof(soccer_advice), soccer_advice_fields, NULL};

/** A player was given another type. */
typedef struct soccer_substitution {
    soccer_team team;
    int number;
    /** An index into `types`; -1 for an opponent. */
    int type;
} soccer_substitution;
static const fracas_field soccer_substitution_fields[] = {
    {"team", &soccer_team_type, offsetof(soccer_substitution, team), FRACAS_ALWAYS, 0},
    {"number", &fracas_integer_type, offsetof(soccer_substitution, number), FRACAS_ALWAYS, 0},
    {"type", &fracas_integer_type, offsetof(soccer_substitution, type), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_substitution_type = {FRACAS_RECORD, sizeof(soccer_substitution), soccer_substitution_fields, NULL};

typedef enum soccer_event_kind {
    SOCCER_EVENT_UNRECOGNISED = -1,
    SOCCER_EVENT_CALL,
    SOCCER_EVENT_HEARD,
    SOCCER_EVENT_ADVICE,
    SOCCER_EVENT_SUBSTITUTION,
} soccer_event_kind;
typedef struct soccer_event {
    soccer_event_kind kind;
    union {
        soccer_call call;
        soccer_heard heard;
        soccer_advice advice;
        soccer_substitution substitution;
    };
} soccer_event;
static const fracas_field soccer_event_fields[] = {
    {"call", &soccer_call_type, offsetof(soccer_event, call), FRACAS_ALWAYS, 0},
    {"heard", &soccer_heard_type, offsetof(soccer_event, heard), FRACAS_ALWAYS, 0},
    {"advice", &soccer_advice_type, offsetof(soccer_event, advice), FRACAS_ALWAYS, 0},
    {"substitution", &soccer_substitution_type, offsetof(soccer_event, substitution), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_event_type = {FRACAS_UNION, sizeof(soccer_event), soccer_event_fields, "kind"};

/** All that a member of a team knows after a cycle. */
typedef struct soccer_view {
    /** The round's clock in cycles. It stands still in stoppages. */
    int time;
    soccer_mode mode;
    /** Who takes the restart that is under way, or that is coming. */
    soccer_team restart;
    /** Cycles since the mode last changed. */
    int mode_age;
    int goals_for;
    int goals_against;
    soccer_me me;
    /** If false, no sight was due: `ball` and `others` are empty. */
    bool looked;
    soccer_ball ball;
    soccer_sighting const *others;
    size_t others_count;
    /** Empty from the first kick-off on. */
    soccer_player_type const *types;
    size_t types_count;
    soccer_event const *events;
    size_t events_count;
} soccer_view;
static const fracas_field soccer_view_fields[] = {
    {"time", &fracas_integer_type, offsetof(soccer_view, time), FRACAS_ALWAYS, 0},
    {"mode", &soccer_mode_type, offsetof(soccer_view, mode), FRACAS_ALWAYS, 0},
    {"restart", &soccer_team_type, offsetof(soccer_view, restart), FRACAS_ALWAYS, 0},
    {"mode_age", &fracas_integer_type, offsetof(soccer_view, mode_age), FRACAS_ALWAYS, 0},
    {"goals_for", &fracas_integer_type, offsetof(soccer_view, goals_for), FRACAS_ALWAYS, 0},
    {"goals_against", &fracas_integer_type, offsetof(soccer_view, goals_against), FRACAS_ALWAYS, 0},
    {"me", &soccer_me_type, offsetof(soccer_view, me), FRACAS_ALWAYS, 0},
    {"looked", &fracas_boolean_type, offsetof(soccer_view, looked), FRACAS_ALWAYS, 0},
    {"ball", &soccer_ball_type, offsetof(soccer_view, ball), FRACAS_ALWAYS, 0},
    {"others", &soccer_sighting_type, offsetof(soccer_view, others), FRACAS_LIST, offsetof(soccer_view, others_count)},
    {"types", &soccer_player_type_type, offsetof(soccer_view, types), FRACAS_LIST, offsetof(soccer_view, types_count)},
    {"events", &soccer_event_type, offsetof(soccer_view, events), FRACAS_LIST, offsetof(soccer_view, events_count)},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type soccer_view_type = {FRACAS_RECORD, sizeof(soccer_view), soccer_view_fields, NULL};

/** Eleven a side, by the rules of the RoboCup 2D simulator. */
FRACAS_GAME(soccer, soccer_view, soccer_order, soccer_rules,
            "{\"action\":\"none\",\"power\":0.0,\"direction\":0.0,\"x\":0.0,\"y\":0.0,\"foul\":false,\"right_direction\":0.0,\"turn_neck\":0.0,\"move_focus\":0.0,\"turn_focus\":0.0,\"say\":\"\",\"signal\":0,\"listen_to\":0,\"substitute\":0,\"player_type\":0}")

#endif
