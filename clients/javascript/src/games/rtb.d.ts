// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

import type { Game } from "../index.js";

/** The settings of a match. */
export interface Rules {
  /** The time that passes in a tick. */
  step_seconds: number;
  /** Seconds after which a round is drawn. */
  timeout: number;
  /** What a robot is told of its place: 0 nothing, 1 relative to its start, 2 all. */
  coordinates: number;
  /** Radians a second. */
  body_turn_limit: number;
  /** Radians a second. */
  cannon_turn_limit: number;
  /** Radians a second. */
  radar_turn_limit: number;
  /** The engine's most, forwards. */
  max_acceleration: number;
  /** The engine's most, backwards. */
  min_acceleration: number;
  /** A robot's energy when a round begins. */
  start_energy: number;
  /** The most energy that a robot can hold. */
  max_energy: number;
  /** Energy is told to the nearest multiple. */
  energy_levels: number;
  /** Added to the shooter's own velocity. */
  shot_speed: number;
  /** A weaker shot is not fired. */
  shot_min_energy: number;
  /** The most charge that a cannon holds. */
  shot_max_energy: number;
  /** Charge gained a second. */
  shot_refill: number;
  /** A shot's size. */
  shot_radius: number;
  /** The share of a shot that its shooter loses. */
  shooting_penalty: number;
  /** Multiplies both frictions. */
  gravity: number;
  /** The share of speed lost a second. */
  air_resistance: number;
  /** Along the body, with the brake off. */
  roll_friction: number;
  /** Across the body, and along it if braking. */
  slide_friction: number;
  /** A robot's size. */
  robot_radius: number;
  /** Multiplies the damage of a collision. */
  robot_mass: number;
  /** The whole angle of a robot's front. */
  front_width: number;
  /** How well the front rebounds. */
  front_bounce: number;
  /** How much the front hurts. */
  front_hardness: number;
  /** The share of damage that the front stops. */
  front_protection: number;
  /** How well the rest of a robot rebounds. */
  side_bounce: number;
  /** How much the rest hurts. */
  side_hardness: number;
  /** The share of damage that the rest stops. */
  side_protection: number;
  /** The least that a cookie gives. */
  cookie_min_energy: number;
  /** The most that a cookie gives. */
  cookie_max_energy: number;
  /** New cookies a second, on average. */
  cookie_rate: number;
  /** A cookie's size. */
  cookie_radius: number;
  /** The least that a mine takes. */
  mine_min_energy: number;
  /** The most that a mine takes. */
  mine_max_energy: number;
  /** New mines a second, on average. */
  mine_rate: number;
  /** A mine's size. */
  mine_radius: number;
  /** Multiplies every length in the arena. */
  arena_scale: number;
  /** square, orbit, stadium, hangar, or an .arena file, sent as its text. */
  arena: string;
}

export type TurnKind = "keep" | "rotate" | "rotate_by" | "rotate_to" | "sweep";

/** How one part turns from now on. The body can neither `rotate_to` nor `sweep`. */
export interface Turn {
  kind: TurnKind;
  /** Radians a second, up to the part's limit. Signed for `rotate` and `sweep`. */
  speed: number;
  /** The amount of `rotate_by`, or the goal of `rotate_to`. */
  angle: number;
  /** The clockwise end of a `sweep`. */
  low: number;
  /** The anticlockwise end of a `sweep`. */
  high: number;
}

/** New commands. Engine, brake and turns hold until they are changed, so a field left out keeps them. */
export interface Order {
  /** Clamped to the engine's range, -0.5 to 2. */
  accelerate?: number | null;
  /** 0 to 1. It does not cut the engine. */
  brake?: number | null;
  /** A shot's energy, as far as the charge goes. */
  shoot: number;
  body: Turn;
  cannon: Turn;
  radar: Turn;
  /** In a round's first order, any number but 0 joins that team. */
  team: number;
}

/** Your own robot. Place and speed are those after this tick's turning, and before its move. */
export interface Me {
  /** Like `y` and `heading`, 0 if the rule `coordinates` is 0. */
  x: number;
  y: number;
  /** Never wrapped: it counts whole turns. */
  heading: number;
  /** Never negative. */
  speed: number;
  /** From the body's heading. */
  cannon_angle: number;
  /** To the nearest multiple of `energy_levels`. */
  energy: number;
  /** The most energy that a shot can have now. */
  charge: number;
  /** False only in the view that ends a round. */
  alive: boolean;
  /** How many of your shots in this round vanished, as too many were in flight. */
  shots_lost: number;
}

export type ObjectKind = "cookie" | "mine" | "nothing" | "robot" | "shot" | "wall";

/** The first thing on one ray from your centre. In a round's first view it is nothing. */
export interface Radar {
  object: ObjectKind;
  /** To its edge; 1e10 for nothing. */
  distance: number;
  /** The radar's, from the body's heading. */
  angle: number;
  /** A robot's, rounded like your own; otherwise 0. */
  energy: number;
  /** It is a robot that named the same `team` as you. */
  teammate: boolean;
  /** How many of this tick's events came before it. */
  earlier_events: number;
}

/** You touched something, or were shot. */
export interface Collision {
  kind: "collision";
  object: ObjectKind;
  /** Where, from the body's heading. Not wrapped. */
  angle: number;
}

/** A `rotate_by` or a `rotate_to` is complete. */
export interface RotationReached {
  kind: "rotation_reached";
  /** A sum of 1 for the body, 2 for the cannon and 4 for the radar. */
  parts: number;
}

/** A sweep came to one of its ends. */
export interface SweepReversed {
  kind: "sweep_reversed";
  /** A sum of 1 for the body, 2 for the cannon and 4 for the radar. */
  parts: number;
}

export type Event = Collision | RotationReached | SweepReversed;

/** All that a robot knows after a tick. */
export interface View {
  /** Seconds since this round began: 0 in its first view. */
  time: number;
  /** How many are alive, you included. */
  robots_left: number;
  me: Me;
  radar: Radar;
  /** Oldest first. */
  events: Event[];
}

/** Robots with momentum, a cannon and one radar ray, by RealTimeBattle's rules. */
export const game: Game<View, Order, Rules>;
