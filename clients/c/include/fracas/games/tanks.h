/* Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT. */

#ifndef FRACAS_TANKS_H
#define FRACAS_TANKS_H

#include "../fracas.h"

/** The settings of a match. */
typedef struct tanks_rules {
    /** The field's size from west to east. */
    int width;
    /** The field's size from south to north. */
    int height;
    /** Heat that a gun loses a tick. */
    double gun_cooling;
    /** Quiet ticks before every tank starts to lose energy. */
    int inactivity_ticks;
    /** The tanks that each bot fields. */
    int team_size;
    /** For uneven teams, each bot's number of tanks in turn, as in 5,1. */
    char teams[385];
} tanks_rules;
static const fracas_type tanks_rules_teams_type = {FRACAS_TEXT, sizeof(((tanks_rules *)0)->teams), NULL, NULL};
static const fracas_field tanks_rules_fields[] = {
    {"width", &fracas_integer_type, offsetof(tanks_rules, width), FRACAS_ALWAYS, 0},
    {"height", &fracas_integer_type, offsetof(tanks_rules, height), FRACAS_ALWAYS, 0},
    {"gun_cooling", &fracas_number_type, offsetof(tanks_rules, gun_cooling), FRACAS_ALWAYS, 0},
    {"inactivity_ticks", &fracas_integer_type, offsetof(tanks_rules, inactivity_ticks), FRACAS_ALWAYS, 0},
    {"team_size", &fracas_integer_type, offsetof(tanks_rules, team_size), FRACAS_ALWAYS, 0},
    {"teams", &tanks_rules_teams_type, offsetof(tanks_rules, teams), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_rules_type = {FRACAS_RECORD, sizeof(tanks_rules), tanks_rules_fields, NULL};

/** What a tank does in one tick. A field left out is 0; values beyond the limits are clamped. */
typedef struct tanks_order {
    /** The speed wanted, -8 to 8. */
    double speed;
    /** Degrees right for the body, up to 10 - 0.75 |speed|. */
    double turn;
    /** Degrees right, up to 20, on top of the body's. */
    double gun_turn;
    /** Degrees right, up to 45, on top of the gun's. */
    double radar_turn;
    /** A bullet's power, 0.1 to 3; 0 or less holds fire. */
    double fire;
    /** Scan even if nothing on the tank moved. */
    bool rescan;
    /** In a round's first order: give up the radar for 20 more energy. */
    bool droid;
    /** A number for your teammates, 1 to 2^31 - 1. */
    int signal;
    /** Any number, sent with the signal as its `x`. */
    double signal_x;
    /** Likewise, as its `y`. */
    double signal_y;
} tanks_order;
static const fracas_field tanks_order_fields[] = {
    {"speed", &fracas_number_type, offsetof(tanks_order, speed), FRACAS_ALWAYS, 0},
    {"turn", &fracas_number_type, offsetof(tanks_order, turn), FRACAS_ALWAYS, 0},
    {"gun_turn", &fracas_number_type, offsetof(tanks_order, gun_turn), FRACAS_ALWAYS, 0},
    {"radar_turn", &fracas_number_type, offsetof(tanks_order, radar_turn), FRACAS_ALWAYS, 0},
    {"fire", &fracas_number_type, offsetof(tanks_order, fire), FRACAS_ALWAYS, 0},
    {"rescan", &fracas_boolean_type, offsetof(tanks_order, rescan), FRACAS_ALWAYS, 0},
    {"droid", &fracas_boolean_type, offsetof(tanks_order, droid), FRACAS_ALWAYS, 0},
    {"signal", &fracas_integer_type, offsetof(tanks_order, signal), FRACAS_ALWAYS, 0},
    {"signal_x", &fracas_number_type, offsetof(tanks_order, signal_x), FRACAS_ALWAYS, 0},
    {"signal_y", &fracas_number_type, offsetof(tanks_order, signal_y), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_order_type = {FRACAS_RECORD, sizeof(tanks_order), tanks_order_fields, NULL};

/** Your own tank. */
typedef struct tanks_me {
    double x;
    double y;
    /** Degrees clockwise from north, 0 to 360. */
    double heading;
    /** Units a tick along the body's heading; negative in reverse. */
    double speed;
    /** Degrees clockwise from north, 0 to 360. */
    double gun_heading;
    /** Degrees clockwise from north, 0 to 360. */
    double radar_heading;
    /** The gun fires only at 0. */
    double gun_heat;
    /** At 0 the tank is disabled. */
    double energy;
} tanks_me;
static const fracas_field tanks_me_fields[] = {
    {"x", &fracas_number_type, offsetof(tanks_me, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(tanks_me, y), FRACAS_ALWAYS, 0},
    {"heading", &fracas_number_type, offsetof(tanks_me, heading), FRACAS_ALWAYS, 0},
    {"speed", &fracas_number_type, offsetof(tanks_me, speed), FRACAS_ALWAYS, 0},
    {"gun_heading", &fracas_number_type, offsetof(tanks_me, gun_heading), FRACAS_ALWAYS, 0},
    {"radar_heading", &fracas_number_type, offsetof(tanks_me, radar_heading), FRACAS_ALWAYS, 0},
    {"gun_heat", &fracas_number_type, offsetof(tanks_me, gun_heat), FRACAS_ALWAYS, 0},
    {"energy", &fracas_number_type, offsetof(tanks_me, energy), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_me_type = {FRACAS_RECORD, sizeof(tanks_me), tanks_me_fields, NULL};

/** A tank that your radar swept over in this tick. */
typedef struct tanks_scan {
    /** The other tank's bot, as an index into `players`. */
    int player;
    /** Degrees clockwise from your body's heading, -180 to 180. */
    double bearing;
    /** From centre to centre. */
    double distance;
    /** Degrees clockwise from north, 0 to 360. */
    double heading;
    /** Units a tick along the body's heading; negative in reverse. */
    double speed;
    double energy;
    /** Which tank of its team, from 1. */
    int number;
} tanks_scan;
static const fracas_field tanks_scan_fields[] = {
    {"player", &fracas_integer_type, offsetof(tanks_scan, player), FRACAS_ALWAYS, 0},
    {"bearing", &fracas_number_type, offsetof(tanks_scan, bearing), FRACAS_ALWAYS, 0},
    {"distance", &fracas_number_type, offsetof(tanks_scan, distance), FRACAS_ALWAYS, 0},
    {"heading", &fracas_number_type, offsetof(tanks_scan, heading), FRACAS_ALWAYS, 0},
    {"speed", &fracas_number_type, offsetof(tanks_scan, speed), FRACAS_ALWAYS, 0},
    {"energy", &fracas_number_type, offsetof(tanks_scan, energy), FRACAS_ALWAYS, 0},
    {"number", &fracas_integer_type, offsetof(tanks_scan, number), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_scan_type = {FRACAS_RECORD, sizeof(tanks_scan), tanks_scan_fields, NULL};

/** A bullet. */
typedef struct tanks_bullet {
    /** Counts its owner's shots in this round, from 0. */
    int id;
    /** An index into `players`. */
    int owner;
    double power;
    /** Degrees clockwise from north, 0 to 360. */
    double heading;
    double x;
    double y;
    /** Which tank of its owner's team fired it, from 1. */
    int number;
} tanks_bullet;
static const fracas_field tanks_bullet_fields[] = {
    {"id", &fracas_integer_type, offsetof(tanks_bullet, id), FRACAS_ALWAYS, 0},
    {"owner", &fracas_integer_type, offsetof(tanks_bullet, owner), FRACAS_ALWAYS, 0},
    {"power", &fracas_number_type, offsetof(tanks_bullet, power), FRACAS_ALWAYS, 0},
    {"heading", &fracas_number_type, offsetof(tanks_bullet, heading), FRACAS_ALWAYS, 0},
    {"x", &fracas_number_type, offsetof(tanks_bullet, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(tanks_bullet, y), FRACAS_ALWAYS, 0},
    {"number", &fracas_integer_type, offsetof(tanks_bullet, number), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_bullet_type = {FRACAS_RECORD, sizeof(tanks_bullet), tanks_bullet_fields, NULL};

/** Only you and your teammates are left alive. */
typedef struct tanks_win {
    char nothing; /* C has no empty structs. */
} tanks_win;
static const fracas_field tanks_win_fields[] = {
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_win_type = {FRACAS_RECORD, sizeof(tanks_win), tanks_win_fields, NULL};

/** A teammate sent a signal in the last tick. */
typedef struct tanks_message {
    /** Which tank of its team, from 1. */
    int number;
    int signal;
    double x;
    double y;
} tanks_message;
static const fracas_field tanks_message_fields[] = {
    {"number", &fracas_integer_type, offsetof(tanks_message, number), FRACAS_ALWAYS, 0},
    {"signal", &fracas_integer_type, offsetof(tanks_message, signal), FRACAS_ALWAYS, 0},
    {"x", &fracas_number_type, offsetof(tanks_message, x), FRACAS_ALWAYS, 0},
    {"y", &fracas_number_type, offsetof(tanks_message, y), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_message_type = {FRACAS_RECORD, sizeof(tanks_message), tanks_message_fields, NULL};

/** Another tank died. */
typedef struct tanks_robot_death {
    /** The other tank's bot, as an index into `players`. */
    int player;
    /** Which tank of its team, from 1. */
    int number;
} tanks_robot_death;
static const fracas_field tanks_robot_death_fields[] = {
    {"player", &fracas_integer_type, offsetof(tanks_robot_death, player), FRACAS_ALWAYS, 0},
    {"number", &fracas_integer_type, offsetof(tanks_robot_death, number), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_robot_death_type = {FRACAS_RECORD, sizeof(tanks_robot_death), tanks_robot_death_fields, NULL};

/** Your bullet reached a wall. */
typedef struct tanks_bullet_missed {
    tanks_bullet bullet;
} tanks_bullet_missed;
static const fracas_field tanks_bullet_missed_fields[] = {
    {"bullet", &tanks_bullet_type, offsetof(tanks_bullet_missed, bullet), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_bullet_missed_type = {FRACAS_RECORD, sizeof(tanks_bullet_missed), tanks_bullet_missed_fields, NULL};

/** Your bullet and another destroyed each other. */
typedef struct tanks_bullet_hit_bullet {
    tanks_bullet bullet;
    tanks_bullet other;
} tanks_bullet_hit_bullet;
static const fracas_field tanks_bullet_hit_bullet_fields[] = {
    {"bullet", &tanks_bullet_type, offsetof(tanks_bullet_hit_bullet, bullet), FRACAS_ALWAYS, 0},
    {"other", &tanks_bullet_type, offsetof(tanks_bullet_hit_bullet, other), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_bullet_hit_bullet_type = {FRACAS_RECORD, sizeof(tanks_bullet_hit_bullet), tanks_bullet_hit_bullet_fields, NULL};

/** Your bullet hit a tank. */
typedef struct tanks_bullet_hit {
    /** The other tank's bot, as an index into `players`. */
    int player;
    /** The other tank's energy afterwards. */
    double energy;
    tanks_bullet bullet;
    /** Which tank of its team, from 1. */
    int number;
} tanks_bullet_hit;
static const fracas_field tanks_bullet_hit_fields[] = {
    {"player", &fracas_integer_type, offsetof(tanks_bullet_hit, player), FRACAS_ALWAYS, 0},
    {"energy", &fracas_number_type, offsetof(tanks_bullet_hit, energy), FRACAS_ALWAYS, 0},
    {"bullet", &tanks_bullet_type, offsetof(tanks_bullet_hit, bullet), FRACAS_ALWAYS, 0},
    {"number", &fracas_integer_type, offsetof(tanks_bullet_hit, number), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_bullet_hit_type = {FRACAS_RECORD, sizeof(tanks_bullet_hit), tanks_bullet_hit_fields, NULL};

/** You and another tank collided. */
typedef struct tanks_hit_robot {
    /** The other tank's bot, as an index into `players`. */
    int player;
    /** Degrees clockwise from your body's heading, -180 to 180. */
    double bearing;
    /** The other tank's energy afterwards. */
    double energy;
    /** You drove into it, and have been stopped. */
    bool at_fault;
    /** Which tank of its team, from 1. */
    int number;
} tanks_hit_robot;
static const fracas_field tanks_hit_robot_fields[] = {
    {"player", &fracas_integer_type, offsetof(tanks_hit_robot, player), FRACAS_ALWAYS, 0},
    {"bearing", &fracas_number_type, offsetof(tanks_hit_robot, bearing), FRACAS_ALWAYS, 0},
    {"energy", &fracas_number_type, offsetof(tanks_hit_robot, energy), FRACAS_ALWAYS, 0},
    {"at_fault", &fracas_boolean_type, offsetof(tanks_hit_robot, at_fault), FRACAS_ALWAYS, 0},
    {"number", &fracas_integer_type, offsetof(tanks_hit_robot, number), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_hit_robot_type = {FRACAS_RECORD, sizeof(tanks_hit_robot), tanks_hit_robot_fields, NULL};

/** You drove into a wall, and have been stopped. */
typedef struct tanks_hit_wall {
    /** Degrees clockwise from your body's heading, -180 to 180. */
    double bearing;
} tanks_hit_wall;
static const fracas_field tanks_hit_wall_fields[] = {
    {"bearing", &fracas_number_type, offsetof(tanks_hit_wall, bearing), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_hit_wall_type = {FRACAS_RECORD, sizeof(tanks_hit_wall), tanks_hit_wall_fields, NULL};

/** A bullet hit you, coming from `bearing`. */
typedef struct tanks_hit_by_bullet {
    /** Degrees clockwise from your body's heading, -180 to 180. */
    double bearing;
    tanks_bullet bullet;
} tanks_hit_by_bullet;
static const fracas_field tanks_hit_by_bullet_fields[] = {
    {"bearing", &fracas_number_type, offsetof(tanks_hit_by_bullet, bearing), FRACAS_ALWAYS, 0},
    {"bullet", &tanks_bullet_type, offsetof(tanks_hit_by_bullet, bullet), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_hit_by_bullet_type = {FRACAS_RECORD, sizeof(tanks_hit_by_bullet), tanks_hit_by_bullet_fields, NULL};

/** Your tank died. */
typedef struct tanks_death {
    char nothing; /* C has no empty structs. */
} tanks_death;
static const fracas_field tanks_death_fields[] = {
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_death_type = {FRACAS_RECORD, sizeof(tanks_death), tanks_death_fields, NULL};

typedef enum tanks_event_kind {
    TANKS_EVENT_UNRECOGNISED = -1,
    TANKS_EVENT_WIN,
    TANKS_EVENT_MESSAGE,
    TANKS_EVENT_ROBOT_DEATH,
    TANKS_EVENT_BULLET_MISSED,
    TANKS_EVENT_BULLET_HIT_BULLET,
    TANKS_EVENT_BULLET_HIT,
    TANKS_EVENT_HIT_ROBOT,
    TANKS_EVENT_HIT_WALL,
    TANKS_EVENT_HIT_BY_BULLET,
    TANKS_EVENT_DEATH,
} tanks_event_kind;
typedef struct tanks_event {
    tanks_event_kind kind;
    union {
        tanks_win win;
        tanks_message message;
        tanks_robot_death robot_death;
        tanks_bullet_missed bullet_missed;
        tanks_bullet_hit_bullet bullet_hit_bullet;
        tanks_bullet_hit bullet_hit;
        tanks_hit_robot hit_robot;
        tanks_hit_wall hit_wall;
        tanks_hit_by_bullet hit_by_bullet;
        tanks_death death;
    };
} tanks_event;
static const fracas_field tanks_event_fields[] = {
    {"win", &tanks_win_type, offsetof(tanks_event, win), FRACAS_ALWAYS, 0},
    {"message", &tanks_message_type, offsetof(tanks_event, message), FRACAS_ALWAYS, 0},
    {"robot_death", &tanks_robot_death_type, offsetof(tanks_event, robot_death), FRACAS_ALWAYS, 0},
    {"bullet_missed", &tanks_bullet_missed_type, offsetof(tanks_event, bullet_missed), FRACAS_ALWAYS, 0},
    {"bullet_hit_bullet", &tanks_bullet_hit_bullet_type, offsetof(tanks_event, bullet_hit_bullet), FRACAS_ALWAYS, 0},
    {"bullet_hit", &tanks_bullet_hit_type, offsetof(tanks_event, bullet_hit), FRACAS_ALWAYS, 0},
    {"hit_robot", &tanks_hit_robot_type, offsetof(tanks_event, hit_robot), FRACAS_ALWAYS, 0},
    {"hit_wall", &tanks_hit_wall_type, offsetof(tanks_event, hit_wall), FRACAS_ALWAYS, 0},
    {"hit_by_bullet", &tanks_hit_by_bullet_type, offsetof(tanks_event, hit_by_bullet), FRACAS_ALWAYS, 0},
    {"death", &tanks_death_type, offsetof(tanks_event, death), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_event_type = {FRACAS_UNION, sizeof(tanks_event), tanks_event_fields, "kind"};

/** All that a tank knows after a tick. */
typedef struct tanks_view {
    /** Ticks since this round began. */
    int turn;
    /** How many other tanks are alive. */
    int others;
    tanks_me me;
    /** Nearest first. */
    tanks_scan const *scans;
    size_t scans_count;
    /** Your own in flight, oldest first. */
    tanks_bullet const *bullets;
    size_t bullets_count;
    tanks_event const *events;
    size_t events_count;
    /** How many of the `others` are your teammates. */
    int mates;
} tanks_view;
static const fracas_field tanks_view_fields[] = {
    {"turn", &fracas_integer_type, offsetof(tanks_view, turn), FRACAS_ALWAYS, 0},
    {"others", &fracas_integer_type, offsetof(tanks_view, others), FRACAS_ALWAYS, 0},
    {"me", &tanks_me_type, offsetof(tanks_view, me), FRACAS_ALWAYS, 0},
    {"scans", &tanks_scan_type, offsetof(tanks_view, scans), FRACAS_LIST, offsetof(tanks_view, scans_count)},
    {"bullets", &tanks_bullet_type, offsetof(tanks_view, bullets), FRACAS_LIST, offsetof(tanks_view, bullets_count)},
    {"events", &tanks_event_type, offsetof(tanks_view, events), FRACAS_LIST, offsetof(tanks_view, events_count)},
    {"mates", &fracas_integer_type, offsetof(tanks_view, mates), FRACAS_ALWAYS, 0},
    FRACAS_NO_MORE_FIELDS};
static const fracas_type tanks_view_type = {FRACAS_RECORD, sizeof(tanks_view), tanks_view_fields, NULL};

/** Tanks with guns and radars, by classic Robocode's rules. */
FRACAS_GAME(tanks, tanks_view, tanks_order, tanks_rules,
            "{\"speed\":0.0,\"turn\":0.0,\"gun_turn\":0.0,\"radar_turn\":0.0,\"fire\":0.0,\"rescan\":false,\"droid\":false,\"signal\":0,\"signal_x\":0.0,\"signal_y\":0.0}")

#endif
