/* Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT. */

#ifndef FRACAS_RTB_H
#define FRACAS_RTB_H

#include "../fracas.h"

/** The settings of a match. */
typedef struct rtb_rules {
    /** The time that passes in a tick. */
    double step_seconds;
    /** Seconds after which a round is drawn. */
    double timeout;
    /** What a robot is told of its place: 0 nothing, 1 relative to its start, 2 all. */
    int coordinates;
    /** Radians a second. */
    double body_turn_limit;
    /** Radians a second. */
    double cannon_turn_limit;
    /** Radians a second. */
    double radar_turn_limit;
    /** The engine's most, forwards. */
    double max_acceleration;
    /** The engine's most, backwards. */
    double min_acceleration;
    /** A robot's energy when a round begins. */
    double start_energy;
    /** The most energy that a robot can hold. */
    double max_energy;
    /** Energy is told to the nearest multiple. */
    int energy_levels;
    /** Added to the shooter's own velocity. */
    double shot_speed;
    /** A weaker shot is not fired. */
    double shot_min_energy;
    /** The most charge that a cannon holds. */
    double shot_max_energy;
    /** Charge gained a second. */
    double shot_refill;
    /** A shot's size. */
    double shot_radius;
    /** The share of a shot that its shooter loses. */
    double shooting_penalty;
    /** Multiplies both frictions. */
    double gravity;
    /** The share of speed lost a second. */
    double air_resistance;
    /** Along the body, with the brake off. */
    double roll_friction;
    /** Across the body, and along it if braking. */
    double slide_friction;
    /** A robot's size. */
    double robot_radius;
    /** Multiplies the damage of a collision. */
    double robot_mass;
    /** The whole angle of a robot's front. */
    double front_width;
    /** How well the front rebounds. */
    double front_bounce;
    /** How much the front hurts. */
    double front_hardness;
    /** The share of damage that the front stops. */
    double front_protection;
    /** How well the rest of a robot rebounds. */
    double side_bounce;
    /** How much the rest hurts. */
    double side_hardness;
    /** The share of damage that the rest stops. */
    double side_protection;
    /** The least that a cookie gives. */
    double cookie_min_energy;
    /** The most that a cookie gives. */
    double cookie_max_energy;
    /** New cookies a second, on average. */
    double cookie_rate;
    /** A cookie's size. */
    double cookie_radius;
    /** The least that a mine takes. */
    double mine_min_energy;
    /** The most that a mine takes. */
    double mine_max_energy;
    /** New mines a second, on average. */
    double mine_rate;
    /** A mine's size. */
    double mine_radius;
    /** Multiplies every length in the arena. */
    double arena_scale;
    /** square, orbit, stadium, hangar, or an .arena file, sent as its text. */
    char arena[131073];
} rtb_rules;
static const fracas_type rtb_rules_arena_type = {FRACAS_TEXT, sizeof(((rtb_rules *)0)->arena), NULL, NULL};
static const fracas_field rtb_rules_fields[] = {
    {"step_seconds", &fracas_number_type, offsetof(rtb_rules, step_seconds), FRACAS_ALWAYS, 0},
    {"timeout", &fracas_number_type, offsetof(rtb_rules, timeout), FRACAS_ALWAYS, 0},
    {"coordinates", &fracas_integer_type, offsetof(rtb_rules, coordinates), FRACAS_ALWAYS, 0},
    {"body_turn_limit", &fracas_number_type, offsetof(rtb_rules, body_turn_limit), FRACAS_ALWAYS, 0},
    {"cannon_turn_limit", &fracas_number_type, offsetof(rtb_rules, cannon_turn_limit), FRACAS_ALWAYS, 0},
    {"radar_turn_limit", &fracas_number_type, offsetof(rtb_rules, radar_turn_limit), FRACAS_ALWAYS, 0},
    {"max_acceleration", &fracas_number_type, offsetof(rtb_rules, max_acceleration), FRACAS_ALWAYS, 0},
    {"min_acceleration", &fracas_number_type, offsetof(rtb_rules, min_acceleration), FRACAS_ALWAYS, 0},
    {"start_energy", &fracas_number_type, offsetof(rtb_rules, start_energy), FRACAS_ALWAYS, 0},
    {"max_energy", &fracas_number_type, offsetof(rtb_rules, max_energy), FRACAS_ALWAYS, 0},
    {"energy_levels", &fracas_integer_type, offsetof(rtb_rules, energy_levels), FRACAS_ALWAYS, 0},
    {"shot_speed", &fracas_number_type, offsetof(rtb_rules, shot_speed), FRACAS_ALWAYS, 0},
    {"shot_min_energy", &fracas_number_type, offsetof(rtb_rules, shot_min_energy), FRACAS_ALWAYS, 0},
    {"shot_max_energy", &fracas_number_type, offsetof(rtb_rules, shot_max_energy), FRACAS_ALWAYS, 0},
    {"shot_refill", &fracas_number_type, offsetof(rtb_rules, shot_refill), FRACAS_ALWAYS, 0},
    {"shot_radius", &fracas_number_type, offsetof(rtb_rules, shot_radius), FRACAS_ALWAYS, 0},
    {"shooting_penalty", &fracas_number_type, offsetof(rtb_rules, shooting_penalty), FRACAS_ALWAYS, 0},
    {"gravity", &fracas_number_type, offsetof(rtb_rules, gravity), FRACAS_ALWAYS, 0},
    {"air_resistance", &fracas_number_type, offsetof(rtb_rules, air_resistance), FRACAS_ALWAYS, 0},
    {"roll_friction", &fracas_number_type, offsetof(rtb_rules, roll_friction), FRACAS_ALWAYS, 0},
    {"slide_friction", &fracas_number_type, offsetof(rtb_rules, slide_friction), FRACAS_ALWAYS, 0},
    {"robot_radius", &fracas_number_type, offsetof(rtb_rules, robot_radius), FRACAS_ALWAYS, 0},
    {"robot_mass", &fracas_number_type, offsetof(rtb_rules, robot_mass), FRACAS_ALWAYS, 0},
    {"front_width", &fracas_number_type, offsetof(rtb_rules, front_width), FRACAS_ALWAYS, 0},
    {"front_bounce", &fracas_number_type, offsetof(rtb_rules, front_bounce), FRACAS_ALWAYS, 0},
    {"front_hardness", &fracas_number_type, offsetof(rtb_rules, front_hardness), FRACAS_ALWAYS, 0},
    {"front_protection", &fracas_number_type, offsetof(rtb_rules, front_protection), FRACAS_ALWAYS, 0},
    {"side_bounce", &fracas_number_type, offsetof(rtb_rules, side_bounce), FRACAS_ALWAYS, 0},
    {"side_hardness", &fracas_number_type, offsetof(rtb_rules, side_hardness), FRACAS_ALWAYS, 0},
    {"side_protection", &fracas_number_type, offsetof(rtb_rules, side_protection), FRACAS_ALWAYS, 0},
    {"cookie_min_energy", &fracas_number_type, offsetof(rtb_rules, cookie_min_energy), FRACAS_ALWAYS, 0},
    {"cookie_max_energy", &fracas_number_type, offsetof(rtb_rules, cookie_max_energy), FRACAS_ALWAYS, 0},
    {"cookie_rate", &fracas_number_type, offsetof(rtb_rules, cookie_rate), FRACAS_ALWAYS, 0},
    {"cookie_radius", &fracas_number_type, offsetof(rtb_rules, cookie_radius), FRACAS_ALWAYS, 0},
    {"mine_min_energy", &fracas_number_type, offsetof(rtb_rules, mine_min_energy), FRACAS_ALWAYS, 0},
    {"mine_max_energy", &fracas_number_type, offsetof(rtb_rules, mine_max_energy), FRACAS_ALWAYS, 0},
    {"mine_rate", &fracas_number_type, offsetof(rtb_rules, mine_rate), FRACAS_ALWAYS, 0},
    {"mine_radius", &fracas_number_type, offsetof(rtb_rules, mine_radius), FRACAS_ALWAYS, 0},
    {"arena_scale", &fracas_number_type, offsetof(rtb_rules, arena_scale), FRACAS_ALWAYS, 0},
    {"arena", &rtb_rules_arena_type, offsetof(rtb_rules, arena), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type rtb_rules_type = {FRACAS_RECORD, sizeof(rtb_rules), rtb_rules_fields, NULL};

typedef enum rtb_turn_kind {
    RTB_TURN_KIND_UNRECOGNISED = -1,
    RTB_TURN_KIND_KEEP,
    RTB_TURN_KIND_ROTATE,
    RTB_TURN_KIND_ROTATE_BY,
    RTB_TURN_KIND_ROTATE_TO,
    RTB_TURN_KIND_SWEEP,
} rtb_turn_kind;
static const fracas_field rtb_turn_kind_fields[] = {
    {"keep", NULL, 0, FRACAS_ALWAYS, 0},
    {"rotate", NULL, 0, FRACAS_ALWAYS, 0},
    {"rotate_by", NULL, 0, FRACAS_ALWAYS, 0},
    {"rotate_to", NULL, 0, FRACAS_ALWAYS, 0},
    {"sweep", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type rtb_turn_kind_type = {FRACAS_ENUM, sizeof(rtb_turn_kind), rtb_turn_kind_fields, NULL};

/** How one part turns from now on. The body can neither `rotate_to` nor `sweep`. */
typedef struct rtb_turn {
    rtb_turn_kind kind;
    /** Radians a second, up to the part's limit. Signed for `rotate` and `sweep`. */
    double speed;
    /** The amount of `rotate_by`, or the goal of `rotate_to`. */
    double angle;
    /** The clockwise end of a `sweep`. */
    double low;
    /** The anticlockwise end of a `sweep`. */
    double high;
} rtb_turn;
static const fracas_field rtb_turn_fields[] = {
    {"kind", &rtb_turn_kind_type, offsetof(rtb_turn, kind), FRACAS_ALWAYS, 0},
    {"speed", &fracas_number_type, offsetof(rtb_turn, speed), FRACAS_ALWAYS, 0},
    {"angle", &fracas_number_type, offsetof(rtb_turn, angle), FRACAS_ALWAYS, 0},
    {"low", &fracas_number_type, offsetof(rtb_turn, low), FRACAS_ALWAYS, 0},
    {"high", &fracas_number_type, offsetof(rtb_turn, high), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type rtb_turn_type = {FRACAS_RECORD, sizeof(rtb_turn), rtb_turn_fields, NULL};

/** New commands. Engine, brake and turns hold until they are changed, so a field left out keeps them. */
typedef struct rtb_order {
    /** Clamped to the engine's range, -0.5 to 2. */
    double accelerate;
    bool has_accelerate;
    /** 0 to 1. It does not cut the engine. */
    double brake;
    bool has_brake;
    /** A shot's energy, as far as the charge goes. */
    double shoot;
    rtb_turn body;
    rtb_turn cannon;
    rtb_turn radar;
    /** In a round's first order, any number but 0 joins that team. */
    int team;
} rtb_order;
static const fracas_field rtb_order_fields[] = {
    {"accelerate", &fracas_number_type, offsetof(rtb_order, accelerate), FRACAS_OPTIONAL, offsetof(rtb_order, has_accelerate)},
    {"brake", &fracas_number_type, offsetof(rtb_order, brake), FRACAS_OPTIONAL, offsetof(rtb_order, has_brake)},
    {"shoot", &fracas_number_type, offsetof(rtb_order, shoot), FRACAS_ALWAYS, 0},
    {"body", &rtb_turn_type, offsetof(rtb_order, body), FRACAS_ALWAYS, 0},
    {"cannon", &rtb_turn_type, offsetof(rtb_order, cannon), FRACAS_ALWAYS, 0},
    {"radar", &rtb_turn_type, offsetof(rtb_order, radar), FRACAS_ALWAYS, 0},
    {"team", &fracas_integer_type, offsetof(rtb_order, team), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type rtb_order_type = {FRACAS_RECORD, sizeof(rtb_order), rtb_order_fields, NULL};

/** Your own robot. Place and speed are those after this tick's turning, and before its move. */
typedef struct rtb_me {
    /** Like `y` and `heading`, 0 if the rule `coordinates` is 0. */
    double x;
    double y;
    /** Never wrapped: it counts whole turns. */
    double heading;
    /** Never negative. */
    double speed;
    /** From the body's heading. */
    double cannon_angle;
    /** To the nearest multiple of `energy_levels`. */
    double energy;
    /** The most energy that a shot can have now. */
    double charge;
    /** False only in the view that ends a round. */
    bool alive;
    /** How many of your shots in this round vanished, as too many were in flight. */
    int shots_lost;
} rtb_me;
static const fracas_field rtb_me_fields[] = {
    {"x", &fracas_number_type, offsetof(rtb_me, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(rtb_me, y), FRACAS_ALWAYS, 0},
    {"heading", &fracas_number_type, offsetof(rtb_me, heading), FRACAS_ALWAYS, 0},
    {"speed", &fracas_number_type, offsetof(rtb_me, speed), FRACAS_ALWAYS, 0},
    {"cannon_angle", &fracas_number_type, offsetof(rtb_me, cannon_angle), FRACAS_ALWAYS, 0},
    {"energy", &fracas_number_type, offsetof(rtb_me, energy), FRACAS_ALWAYS, 0},
    {"charge", &fracas_number_type, offsetof(rtb_me, charge), FRACAS_ALWAYS, 0},
    {"alive", &fracas_boolean_type, offsetof(rtb_me, alive), FRACAS_ALWAYS, 0},
    {"shots_lost", &fracas_integer_type, offsetof(rtb_me, shots_lost), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type rtb_me_type = {FRACAS_RECORD, sizeof(rtb_me), rtb_me_fields, NULL};

typedef enum rtb_object_kind {
    RTB_OBJECT_KIND_UNRECOGNISED = -1,
    RTB_OBJECT_KIND_COOKIE,
    RTB_OBJECT_KIND_MINE,
    RTB_OBJECT_KIND_NOTHING,
    RTB_OBJECT_KIND_ROBOT,
    RTB_OBJECT_KIND_SHOT,
    RTB_OBJECT_KIND_WALL,
} rtb_object_kind;
static const fracas_field rtb_object_kind_fields[] = {
    {"cookie", NULL, 0, FRACAS_ALWAYS, 0},
    {"mine", NULL, 0, FRACAS_ALWAYS, 0},
    {"nothing", NULL, 0, FRACAS_ALWAYS, 0},
    {"robot", NULL, 0, FRACAS_ALWAYS, 0},
    {"shot", NULL, 0, FRACAS_ALWAYS, 0},
    {"wall", NULL, 0, FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type rtb_object_kind_type = {FRACAS_ENUM, sizeof(rtb_object_kind), rtb_object_kind_fields, NULL};

/** The first thing on one ray from your centre. In a round's first view it is nothing. */
typedef struct rtb_radar {
    rtb_object_kind object;
    /** To its edge; 1e10 for nothing. */
    double distance;
    /** The radar's, from the body's heading. */
    double angle;
    /** A robot's, rounded like your own; otherwise 0. */
    double energy;
    /** It is a robot that named the same `team` as you. */
    bool teammate;
    /** How many of this tick's events came before it. */
    int earlier_events;
} rtb_radar;
static const fracas_field rtb_radar_fields[] = {
    {"object", &rtb_object_kind_type, offsetof(rtb_radar, object), FRACAS_ALWAYS, 0},
    {"distance", &fracas_number_type, offsetof(rtb_radar, distance), FRACAS_ALWAYS, 0},
    {"angle", &fracas_number_type, offsetof(rtb_radar, angle), FRACAS_ALWAYS, 0},
    {"energy", &fracas_number_type, offsetof(rtb_radar, energy), FRACAS_ALWAYS, 0},
    {"teammate", &fracas_boolean_type, offsetof(rtb_radar, teammate), FRACAS_ALWAYS, 0},
    {"earlier_events", &fracas_integer_type, offsetof(rtb_radar, earlier_events), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type rtb_radar_type = {FRACAS_RECORD, sizeof(rtb_radar), rtb_radar_fields, NULL};

/** You touched something, or were shot. */
typedef struct rtb_collision {
    rtb_object_kind object;
    /** Where, from the body's heading. Not wrapped. */
    double angle;
} rtb_collision;
static const fracas_field rtb_collision_fields[] = {
    {"object", &rtb_object_kind_type, offsetof(rtb_collision, object), FRACAS_ALWAYS, 0},
    {"angle", &fracas_number_type, offsetof(rtb_collision, angle), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type rtb_collision_type = {FRACAS_RECORD, sizeof(rtb_collision), rtb_collision_fields, NULL};

/** A `rotate_by` or a `rotate_to` is complete. */
typedef struct rtb_rotation_reached {
    /** A sum of 1 for the body, 2 for the cannon and 4 for the radar. */
    int parts;
} rtb_rotation_reached;
static const fracas_field rtb_rotation_reached_fields[] = {
    {"parts", &fracas_integer_type, offsetof(rtb_rotation_reached, parts), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type rtb_rotation_reached_type = {FRACAS_RECORD, sizeof(rtb_rotation_reached), rtb_rotation_reached_fields, NULL};

/** A sweep came to one of its ends. */
typedef struct rtb_sweep_reversed {
    /** A sum of 1 for the body, 2 for the cannon and 4 for the radar. */
    int parts;
} rtb_sweep_reversed;
static const fracas_field rtb_sweep_reversed_fields[] = {
    {"parts", &fracas_integer_type, offsetof(rtb_sweep_reversed, parts), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type rtb_sweep_reversed_type = {FRACAS_RECORD, sizeof(rtb_sweep_reversed), rtb_sweep_reversed_fields, NULL};

typedef enum rtb_event_kind {
    RTB_EVENT_UNRECOGNISED = -1,
    RTB_EVENT_COLLISION,
    RTB_EVENT_ROTATION_REACHED,
    RTB_EVENT_SWEEP_REVERSED,
} rtb_event_kind;
typedef struct rtb_event {
    rtb_event_kind kind;
    union {
        rtb_collision collision;
        rtb_rotation_reached rotation_reached;
        rtb_sweep_reversed sweep_reversed;
    };
} rtb_event;
static const fracas_field rtb_event_fields[] = {
    {"collision", &rtb_collision_type, offsetof(rtb_event, collision), FRACAS_ALWAYS, 0},
    {"rotation_reached", &rtb_rotation_reached_type, offsetof(rtb_event, rotation_reached), FRACAS_ALWAYS, 0},
    {"sweep_reversed", &rtb_sweep_reversed_type, offsetof(rtb_event, sweep_reversed), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type rtb_event_type = {FRACAS_UNION, sizeof(rtb_event), rtb_event_fields, "kind"};

/** All that a robot knows after a tick. */
typedef struct rtb_view {
    /** Seconds since this round began: 0 in its first view. */
    double time;
    /** How many are alive, you included. */
    int robots_left;
    rtb_me me;
    rtb_radar radar;
    /** Oldest first. */
    rtb_event const *events;
    size_t events_count;
} rtb_view;
static const fracas_field rtb_view_fields[] = {
    {"time", &fracas_number_type, offsetof(rtb_view, time), FRACAS_ALWAYS, 0},
    {"robots_left", &fracas_integer_type, offsetof(rtb_view, robots_left), FRACAS_ALWAYS, 0},
    {"me", &rtb_me_type, offsetof(rtb_view, me), FRACAS_ALWAYS, 0},
    {"radar", &rtb_radar_type, offsetof(rtb_view, radar), FRACAS_ALWAYS, 0},
    {"events", &rtb_event_type, offsetof(rtb_view, events), FRACAS_LIST, offsetof(rtb_view, events_count)},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type rtb_view_type = {FRACAS_RECORD, sizeof(rtb_view), rtb_view_fields, NULL};

/** Robots with momentum, a cannon and one radar ray, by RealTimeBattle's rules. */
FRACAS_GAME(rtb, rtb_view, rtb_order, rtb_rules,
            "{\"shoot\":0.0,\"body\":{\"kind\":\"keep\",\"speed\":0.0,\"angle\":0.0,\"low\":0.0,\"high\":0.0},\"cannon\":{\"kind\":\"keep\",\"speed\":0.0,\"angle\":0.0,\"low\":0.0,\"high\":0.0},\"radar\":{\"kind\":\"keep\",\"speed\":0.0,\"angle\":0.0,\"low\":0.0,\"high\":0.0},\"team\":0}")

#endif
