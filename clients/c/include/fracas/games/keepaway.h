/* Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT. */

#ifndef FRACAS_KEEPAWAY_H
#define FRACAS_KEEPAWAY_H

#include "soccer.h"

typedef soccer_order_action keepaway_order_action;
#define keepaway_order_action_type soccer_order_action_type
#define KEEPAWAY_ORDER_ACTION_UNRECOGNISED SOCCER_ORDER_ACTION_UNRECOGNISED
#define KEEPAWAY_ORDER_ACTION_CATCH SOCCER_ORDER_ACTION_CATCH
#define KEEPAWAY_ORDER_ACTION_DASH SOCCER_ORDER_ACTION_DASH
#define KEEPAWAY_ORDER_ACTION_KICK SOCCER_ORDER_ACTION_KICK
#define KEEPAWAY_ORDER_ACTION_MOVE SOCCER_ORDER_ACTION_MOVE
#define KEEPAWAY_ORDER_ACTION_NONE SOCCER_ORDER_ACTION_NONE
#define KEEPAWAY_ORDER_ACTION_TACKLE SOCCER_ORDER_ACTION_TACKLE
#define KEEPAWAY_ORDER_ACTION_TURN SOCCER_ORDER_ACTION_TURN

typedef soccer_order_width keepaway_order_width;
#define keepaway_order_width_type soccer_order_width_type
#define KEEPAWAY_ORDER_WIDTH_UNRECOGNISED SOCCER_ORDER_WIDTH_UNRECOGNISED
#define KEEPAWAY_ORDER_WIDTH_NARROW SOCCER_ORDER_WIDTH_NARROW
#define KEEPAWAY_ORDER_WIDTH_NORMAL SOCCER_ORDER_WIDTH_NORMAL
#define KEEPAWAY_ORDER_WIDTH_WIDE SOCCER_ORDER_WIDTH_WIDE

typedef soccer_order keepaway_order;
#define keepaway_order_type soccer_order_type

typedef soccer_view_mode keepaway_view_mode;
#define keepaway_view_mode_type soccer_view_mode_type
#define KEEPAWAY_VIEW_MODE_UNRECOGNISED SOCCER_VIEW_MODE_UNRECOGNISED
#define KEEPAWAY_VIEW_MODE_BACK_PASS SOCCER_VIEW_MODE_BACK_PASS
#define KEEPAWAY_VIEW_MODE_BEFORE_KICK_OFF SOCCER_VIEW_MODE_BEFORE_KICK_OFF
#define KEEPAWAY_VIEW_MODE_CATCH_FAULT SOCCER_VIEW_MODE_CATCH_FAULT
#define KEEPAWAY_VIEW_MODE_CORNER_KICK SOCCER_VIEW_MODE_CORNER_KICK
#define KEEPAWAY_VIEW_MODE_FOUL_CHARGE SOCCER_VIEW_MODE_FOUL_CHARGE
#define KEEPAWAY_VIEW_MODE_FREE_KICK SOCCER_VIEW_MODE_FREE_KICK
#define KEEPAWAY_VIEW_MODE_FREE_KICK_FAULT SOCCER_VIEW_MODE_FREE_KICK_FAULT
#define KEEPAWAY_VIEW_MODE_GOAL SOCCER_VIEW_MODE_GOAL
#define KEEPAWAY_VIEW_MODE_GOAL_KICK SOCCER_VIEW_MODE_GOAL_KICK
#define KEEPAWAY_VIEW_MODE_GOALIE_CATCH_BALL SOCCER_VIEW_MODE_GOALIE_CATCH_BALL
#define KEEPAWAY_VIEW_MODE_INDIRECT_FREE_KICK SOCCER_VIEW_MODE_INDIRECT_FREE_KICK
#define KEEPAWAY_VIEW_MODE_KICK_IN SOCCER_VIEW_MODE_KICK_IN
#define KEEPAWAY_VIEW_MODE_KICK_OFF SOCCER_VIEW_MODE_KICK_OFF
#define KEEPAWAY_VIEW_MODE_OFFSIDE SOCCER_VIEW_MODE_OFFSIDE
#define KEEPAWAY_VIEW_MODE_PLAY_ON SOCCER_VIEW_MODE_PLAY_ON
#define KEEPAWAY_VIEW_MODE_TIME_OVER SOCCER_VIEW_MODE_TIME_OVER

typedef soccer_view_restart keepaway_view_restart;
#define keepaway_view_restart_type soccer_view_restart_type
#define KEEPAWAY_VIEW_RESTART_UNRECOGNISED SOCCER_VIEW_RESTART_UNRECOGNISED
#define KEEPAWAY_VIEW_RESTART_NONE SOCCER_VIEW_RESTART_NONE
#define KEEPAWAY_VIEW_RESTART_OURS SOCCER_VIEW_RESTART_OURS
#define KEEPAWAY_VIEW_RESTART_THEIRS SOCCER_VIEW_RESTART_THEIRS

typedef soccer_me_width keepaway_me_width;
#define keepaway_me_width_type soccer_me_width_type
#define KEEPAWAY_ME_WIDTH_UNRECOGNISED SOCCER_ME_WIDTH_UNRECOGNISED
#define KEEPAWAY_ME_WIDTH_NARROW SOCCER_ME_WIDTH_NARROW
#define KEEPAWAY_ME_WIDTH_NORMAL SOCCER_ME_WIDTH_NORMAL
#define KEEPAWAY_ME_WIDTH_WIDE SOCCER_ME_WIDTH_WIDE

typedef soccer_me_did keepaway_me_did;
#define keepaway_me_did_type soccer_me_did_type
#define KEEPAWAY_ME_DID_UNRECOGNISED SOCCER_ME_DID_UNRECOGNISED
#define KEEPAWAY_ME_DID_CATCH SOCCER_ME_DID_CATCH
#define KEEPAWAY_ME_DID_DASH SOCCER_ME_DID_DASH
#define KEEPAWAY_ME_DID_KICK SOCCER_ME_DID_KICK
#define KEEPAWAY_ME_DID_MOVE SOCCER_ME_DID_MOVE
#define KEEPAWAY_ME_DID_NONE SOCCER_ME_DID_NONE
#define KEEPAWAY_ME_DID_TACKLE SOCCER_ME_DID_TACKLE
#define KEEPAWAY_ME_DID_TURN SOCCER_ME_DID_TURN

typedef soccer_me keepaway_me;
#define keepaway_me_type soccer_me_type

typedef soccer_ball keepaway_ball;
#define keepaway_ball_type soccer_ball_type

typedef soccer_sighting_team keepaway_sighting_team;
#define keepaway_sighting_team_type soccer_sighting_team_type
#define KEEPAWAY_SIGHTING_TEAM_UNRECOGNISED SOCCER_SIGHTING_TEAM_UNRECOGNISED
#define KEEPAWAY_SIGHTING_TEAM_NONE SOCCER_SIGHTING_TEAM_NONE
#define KEEPAWAY_SIGHTING_TEAM_OURS SOCCER_SIGHTING_TEAM_OURS
#define KEEPAWAY_SIGHTING_TEAM_THEIRS SOCCER_SIGHTING_TEAM_THEIRS

typedef soccer_sighting_doing keepaway_sighting_doing;
#define keepaway_sighting_doing_type soccer_sighting_doing_type
#define KEEPAWAY_SIGHTING_DOING_UNRECOGNISED SOCCER_SIGHTING_DOING_UNRECOGNISED
#define KEEPAWAY_SIGHTING_DOING_CATCH SOCCER_SIGHTING_DOING_CATCH
#define KEEPAWAY_SIGHTING_DOING_DASH SOCCER_SIGHTING_DOING_DASH
#define KEEPAWAY_SIGHTING_DOING_KICK SOCCER_SIGHTING_DOING_KICK
#define KEEPAWAY_SIGHTING_DOING_MOVE SOCCER_SIGHTING_DOING_MOVE
#define KEEPAWAY_SIGHTING_DOING_NONE SOCCER_SIGHTING_DOING_NONE
#define KEEPAWAY_SIGHTING_DOING_TACKLE SOCCER_SIGHTING_DOING_TACKLE
#define KEEPAWAY_SIGHTING_DOING_TURN SOCCER_SIGHTING_DOING_TURN

typedef soccer_sighting keepaway_sighting;
#define keepaway_sighting_type soccer_sighting_type

typedef soccer_player_type keepaway_player_type;
#define keepaway_player_type_type soccer_player_type_type

typedef soccer_call_call keepaway_call_call;
#define keepaway_call_call_type soccer_call_call_type
#define KEEPAWAY_CALL_CALL_UNRECOGNISED SOCCER_CALL_CALL_UNRECOGNISED
#define KEEPAWAY_CALL_CALL_BACK_PASS SOCCER_CALL_CALL_BACK_PASS
#define KEEPAWAY_CALL_CALL_BEFORE_KICK_OFF SOCCER_CALL_CALL_BEFORE_KICK_OFF
#define KEEPAWAY_CALL_CALL_CATCH_FAULT SOCCER_CALL_CALL_CATCH_FAULT
#define KEEPAWAY_CALL_CALL_CORNER_KICK SOCCER_CALL_CALL_CORNER_KICK
#define KEEPAWAY_CALL_CALL_DROP_BALL SOCCER_CALL_CALL_DROP_BALL
#define KEEPAWAY_CALL_CALL_FOUL_CHARGE SOCCER_CALL_CALL_FOUL_CHARGE
#define KEEPAWAY_CALL_CALL_FREE_KICK SOCCER_CALL_CALL_FREE_KICK
#define KEEPAWAY_CALL_CALL_FREE_KICK_FAULT SOCCER_CALL_CALL_FREE_KICK_FAULT
#define KEEPAWAY_CALL_CALL_GOAL SOCCER_CALL_CALL_GOAL
#define KEEPAWAY_CALL_CALL_GOAL_KICK SOCCER_CALL_CALL_GOAL_KICK
#define KEEPAWAY_CALL_CALL_GOALIE_CATCH_BALL SOCCER_CALL_CALL_GOALIE_CATCH_BALL
#define KEEPAWAY_CALL_CALL_HALF_TIME SOCCER_CALL_CALL_HALF_TIME
#define KEEPAWAY_CALL_CALL_INDIRECT_FREE_KICK SOCCER_CALL_CALL_INDIRECT_FREE_KICK
#define KEEPAWAY_CALL_CALL_KICK_IN SOCCER_CALL_CALL_KICK_IN
#define KEEPAWAY_CALL_CALL_KICK_OFF SOCCER_CALL_CALL_KICK_OFF
#define KEEPAWAY_CALL_CALL_OFFSIDE SOCCER_CALL_CALL_OFFSIDE
#define KEEPAWAY_CALL_CALL_PLAY_ON SOCCER_CALL_CALL_PLAY_ON
#define KEEPAWAY_CALL_CALL_RED_CARD SOCCER_CALL_CALL_RED_CARD
#define KEEPAWAY_CALL_CALL_TIME_EXTENDED SOCCER_CALL_CALL_TIME_EXTENDED
#define KEEPAWAY_CALL_CALL_TIME_OVER SOCCER_CALL_CALL_TIME_OVER
#define KEEPAWAY_CALL_CALL_TIME_UP SOCCER_CALL_CALL_TIME_UP
#define KEEPAWAY_CALL_CALL_YELLOW_CARD SOCCER_CALL_CALL_YELLOW_CARD

typedef soccer_call_team keepaway_call_team;
#define keepaway_call_team_type soccer_call_team_type
#define KEEPAWAY_CALL_TEAM_UNRECOGNISED SOCCER_CALL_TEAM_UNRECOGNISED
#define KEEPAWAY_CALL_TEAM_NONE SOCCER_CALL_TEAM_NONE
#define KEEPAWAY_CALL_TEAM_OURS SOCCER_CALL_TEAM_OURS
#define KEEPAWAY_CALL_TEAM_THEIRS SOCCER_CALL_TEAM_THEIRS

typedef soccer_call keepaway_call;
#define keepaway_call_type soccer_call_type

typedef soccer_heard_team keepaway_heard_team;
#define keepaway_heard_team_type soccer_heard_team_type
#define KEEPAWAY_HEARD_TEAM_UNRECOGNISED SOCCER_HEARD_TEAM_UNRECOGNISED
#define KEEPAWAY_HEARD_TEAM_NONE SOCCER_HEARD_TEAM_NONE
#define KEEPAWAY_HEARD_TEAM_OURS SOCCER_HEARD_TEAM_OURS
#define KEEPAWAY_HEARD_TEAM_THEIRS SOCCER_HEARD_TEAM_THEIRS

typedef soccer_heard keepaway_heard;
#define keepaway_heard_type soccer_heard_type

typedef soccer_advice keepaway_advice;
#define keepaway_advice_type soccer_advice_type

typedef soccer_substitution_team keepaway_substitution_team;
#define keepaway_substitution_team_type soccer_substitution_team_type
#define KEEPAWAY_SUBSTITUTION_TEAM_UNRECOGNISED SOCCER_SUBSTITUTION_TEAM_UNRECOGNISED
#define KEEPAWAY_SUBSTITUTION_TEAM_NONE SOCCER_SUBSTITUTION_TEAM_NONE
#define KEEPAWAY_SUBSTITUTION_TEAM_OURS SOCCER_SUBSTITUTION_TEAM_OURS
#define KEEPAWAY_SUBSTITUTION_TEAM_THEIRS SOCCER_SUBSTITUTION_TEAM_THEIRS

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

/** Keepers pass the ball round a square for as long as the takers let them. */
FRACAS_GAME(keepaway, keepaway_view, keepaway_order, keepaway_rules,
            "{\"action\":\"none\",\"power\":0.0,\"direction\":0.0,\"x\":0.0,\"y\":0.0,\"foul\":false,\"right_direction\":0.0,\"turn_neck\":0.0,\"move_focus\":0.0,\"turn_focus\":0.0,\"say\":\"\",\"signal\":0,\"listen_to\":0,\"substitute\":0,\"player_type\":0}")

#endif
