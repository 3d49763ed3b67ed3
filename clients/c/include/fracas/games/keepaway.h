/* Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT. */

#ifndef FRACAS_KEEPAWAY_H
#define FRACAS_KEEPAWAY_H

#include "soccer.h"

typedef soccer_action keepaway_action;
#define keepaway_action_type soccer_action_type
#define KEEPAWAY_ACTION_UNRECOGNISED SOCCER_ACTION_UNRECOGNISED
#define KEEPAWAY_ACTION_CATCH SOCCER_ACTION_CATCH
#define KEEPAWAY_ACTION_DASH SOCCER_ACTION_DASH
#define KEEPAWAY_ACTION_KICK SOCCER_ACTION_KICK
#define KEEPAWAY_ACTION_MOVE SOCCER_ACTION_MOVE
#define KEEPAWAY_ACTION_NONE SOCCER_ACTION_NONE
#define KEEPAWAY_ACTION_TACKLE SOCCER_ACTION_TACKLE
#define KEEPAWAY_ACTION_TURN SOCCER_ACTION_TURN

typedef soccer_width keepaway_width;
#define keepaway_width_type soccer_width_type
#define KEEPAWAY_WIDTH_UNRECOGNISED SOCCER_WIDTH_UNRECOGNISED
#define KEEPAWAY_WIDTH_NARROW SOCCER_WIDTH_NARROW
#define KEEPAWAY_WIDTH_NORMAL SOCCER_WIDTH_NORMAL
#define KEEPAWAY_WIDTH_WIDE SOCCER_WIDTH_WIDE

typedef soccer_order keepaway_order;
#define keepaway_order_type soccer_order_type

typedef soccer_mode keepaway_mode;
#define keepaway_mode_type soccer_mode_type
#define KEEPAWAY_MODE_UNRECOGNISED SOCCER_MODE_UNRECOGNISED
#define KEEPAWAY_MODE_BACK_PASS SOCCER_MODE_BACK_PASS
#define KEEPAWAY_MODE_BEFORE_KICK_OFF SOCCER_MODE_BEFORE_KICK_OFF
#define KEEPAWAY_MODE_CATCH_FAULT SOCCER_MODE_CATCH_FAULT
#define KEEPAWAY_MODE_CORNER_KICK SOCCER_MODE_CORNER_KICK
#define KEEPAWAY_MODE_FOUL_CHARGE SOCCER_MODE_FOUL_CHARGE
#define KEEPAWAY_MODE_FREE_KICK SOCCER_MODE_FREE_KICK
#define KEEPAWAY_MODE_FREE_KICK_FAULT SOCCER_MODE_FREE_KICK_FAULT
#define KEEPAWAY_MODE_GOAL SOCCER_MODE_GOAL
#define KEEPAWAY_MODE_GOAL_KICK SOCCER_MODE_GOAL_KICK
#define KEEPAWAY_MODE_GOALIE_CATCH_BALL SOCCER_MODE_GOALIE_CATCH_BALL
#define KEEPAWAY_MODE_INDIRECT_FREE_KICK SOCCER_MODE_INDIRECT_FREE_KICK
#define KEEPAWAY_MODE_KICK_IN SOCCER_MODE_KICK_IN
#define KEEPAWAY_MODE_KICK_OFF SOCCER_MODE_KICK_OFF
#define KEEPAWAY_MODE_OFFSIDE SOCCER_MODE_OFFSIDE
#define KEEPAWAY_MODE_PLAY_ON SOCCER_MODE_PLAY_ON
#define KEEPAWAY_MODE_TIME_OVER SOCCER_MODE_TIME_OVER

typedef soccer_team keepaway_team;
#define keepaway_team_type soccer_team_type
#define KEEPAWAY_TEAM_UNRECOGNISED SOCCER_TEAM_UNRECOGNISED
#define KEEPAWAY_TEAM_NONE SOCCER_TEAM_NONE
#define KEEPAWAY_TEAM_OURS SOCCER_TEAM_OURS
#define KEEPAWAY_TEAM_THEIRS SOCCER_TEAM_THEIRS

typedef soccer_me keepaway_me;
#define keepaway_me_type soccer_me_type

typedef soccer_ball keepaway_ball;
#define keepaway_ball_type soccer_ball_type

typedef soccer_sighting keepaway_sighting;
#define keepaway_sighting_type soccer_sighting_type

typedef soccer_player_type keepaway_player_type;
#define keepaway_player_type_type soccer_player_type_type

typedef soccer_decision keepaway_decision;
#define keepaway_decision_type soccer_decision_type
#define KEEPAWAY_DECISION_UNRECOGNISED SOCCER_DECISION_UNRECOGNISED
#define KEEPAWAY_DECISION_BACK_PASS SOCCER_DECISION_BACK_PASS
#define KEEPAWAY_DECISION_BEFORE_KICK_OFF SOCCER_DECISION_BEFORE_KICK_OFF
#define KEEPAWAY_DECISION_CATCH_FAULT SOCCER_DECISION_CATCH_FAULT
#define KEEPAWAY_DECISION_CORNER_KICK SOCCER_DECISION_CORNER_KICK
#define KEEPAWAY_DECISION_DROP_BALL SOCCER_DECISION_DROP_BALL
#define KEEPAWAY_DECISION_FOUL_CHARGE SOCCER_DECISION_FOUL_CHARGE
#define KEEPAWAY_DECISION_FREE_KICK SOCCER_DECISION_FREE_KICK
#define KEEPAWAY_DECISION_FREE_KICK_FAULT SOCCER_DECISION_FREE_KICK_FAULT
#define KEEPAWAY_DECISION_GOAL SOCCER_DECISION_GOAL
#define KEEPAWAY_DECISION_GOAL_KICK SOCCER_DECISION_GOAL_KICK
#define KEEPAWAY_DECISION_GOALIE_CATCH_BALL SOCCER_DECISION_GOALIE_CATCH_BALL
#define KEEPAWAY_DECISION_HALF_TIME SOCCER_DECISION_HALF_TIME
#define KEEPAWAY_DECISION_INDIRECT_FREE_KICK SOCCER_DECISION_INDIRECT_FREE_KICK
#define KEEPAWAY_DECISION_KICK_IN SOCCER_DECISION_KICK_IN
#define KEEPAWAY_DECISION_KICK_OFF SOCCER_DECISION_KICK_OFF
#define KEEPAWAY_DECISION_OFFSIDE SOCCER_DECISION_OFFSIDE
#define KEEPAWAY_DECISION_PLAY_ON SOCCER_DECISION_PLAY_ON
#define KEEPAWAY_DECISION_RED_CARD SOCCER_DECISION_RED_CARD
#define KEEPAWAY_DECISION_TIME_EXTENDED SOCCER_DECISION_TIME_EXTENDED
#define KEEPAWAY_DECISION_TIME_OVER SOCCER_DECISION_TIME_OVER
#define KEEPAWAY_DECISION_TIME_UP SOCCER_DECISION_TIME_UP
#define KEEPAWAY_DECISION_YELLOW_CARD SOCCER_DECISION_YELLOW_CARD

typedef soccer_call keepaway_call;
#define keepaway_call_type soccer_call_type

typedef soccer_heard keepaway_heard;
#define keepaway_heard_type soccer_heard_type

typedef soccer_advice keepaway_advice;
#define keepaway_advice_type soccer_advice_type

typedef soccer_substitution keepaway_substitution;
#define keepaway_substitution_type soccer_substitution_type

typedef soccer_event keepaway_event;
#define keepaway_event_type soccer_event_type
typedef soccer_event_kind keepaway_event_kind;
#define KEEPAWAY_EVENT_UNRECOGNISED SOCCER_EVENT_UNRECOGNISED
#define KEEPAWAY_EVENT_CALL SOCCER_EVENT_CALL
#define KEEPAWAY_EVENT_HEARD SOCCER_EVENT_HEARD
#define KEEPAWAY_EVENT_ADVICE SOCCER_EVENT_ADVICE
#define KEEPAWAY_EVENT_SUBSTITUTION SOCCER_EVENT_SUBSTITUTION

typedef soccer_view keepaway_view;
#define keepaway_view_type soccer_view_type

typedef enum keepaway_vision {
    KEEPAWAY_VISION_UNRECOGNISED = -1,
    KEEPAWAY_VISION_ALL_ROUND,
    KEEPAWAY_VISION_CONE,
    KEEPAWAY_VISION_FULL,
} keepaway_vision;
static const fracas_field keepaway_vision_fields[] = {
    {"all_round", NULL, 0, FRACAS_ALWAYS, 0},
    {"cone", NULL, 0, FRACAS_ALWAYS, 0},
    {"full", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_vision_type = {FRACAS_ENUM, sizeof(keepaway_vision), keepaway_vision_fields, NULL};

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
    keepaway_vision vision;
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
    {"vision", &keepaway_vision_type, offsetof(keepaway_rules, vision), FRACAS_ALWAYS, 0},
    {"noise", &fracas_number_type, offsetof(keepaway_rules, noise), FRACAS_ALWAYS, 0},
    {"tireless", &fracas_boolean_type, offsetof(keepaway_rules, tireless), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type keepaway_rules_type = {FRACAS_RECORD, sizeof(keepaway_rules), keepaway_rules_fields, NULL};

/** Keepers pass the ball round a square for as long as the takers let them. */
FRACAS_GAME(keepaway, keepaway_view, keepaway_order, keepaway_rules,
            "{\"action\":\"none\",\"power\":0.0,\"direction\":0.0,\"x\":0.0,\"y\":0.0,\"foul\":false,\"right_direction\":0.0,\"turn_neck\":0.0,\"move_focus\":0.0,\"turn_focus\":0.0,\"say\":\"\",\"signal\":0,\"listen_to\":0,\"substitute\":0,\"player_type\":0}")

#endif
