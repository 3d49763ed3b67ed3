// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

import type { Game } from "../index.js";

/** The settings of a match. */
export interface Rules {
  /** The field's size from west to east. */
  width: number;
  /** The field's size from south to north. */
  height: number;
  /** Heat that a gun loses a tick. */
  gun_cooling: number;
  /** Quiet ticks before every tank starts to lose energy. */
  inactivity_ticks: number;
  /** The tanks that each bot fields. */
  team_size: number;
  /** For uneven teams, each bot's number of tanks in turn, as in 5,1. */
  teams: string;
}

/** What a tank does in one tick. A field left out is 0; values beyond the limits are clamped. */
export interface Order {
  /** The speed wanted, -8 to 8. */
  speed: number;
  /** Degrees right for the body, up to 10 - 0.75 |speed|. */
  turn: number;
  /** Degrees right, up to 20, on top of the body's. */
  gun_turn: number;
  /** Degrees right, up to 45, on top of the gun's. */
  radar_turn: number;
  /** A bullet's power, 0.1 to 3; 0 or less holds fire. */
  fire: number;
  /** Scan even if nothing on the tank moved. */
  rescan: boolean;
  /** In a round's first order: give up the radar for 20 more energy. */
  droid: boolean;
  /** A number for your teammates, 1 to 2^31 - 1. */
  signal: number;
  /** Any number, sent with the signal as its `x`. */
  signal_x: number;
  /** Likewise, as its `y`. */
  signal_y: number;
}

/** Your own tank. */
export interface Me {
  x: number;
  y: number;
  /** Degrees clockwise from north, 0 to 360. */
  heading: number;
  /** Units a tick along the body's heading; negative in reverse. */
  speed: number;
  /** Degrees clockwise from north, 0 to 360. */
  gun_heading: number;
  /** Degrees clockwise from north, 0 to 360. */
  radar_heading: number;
  /** The gun fires only at 0. */
  gun_heat: number;
  /** At 0 the tank is disabled. */
  energy: number;
}

/** A tank that your radar swept over in this tick. */
export interface Scan {
  /** The other tank's bot, as an index into `players`. */
  player: number;
  /** Degrees clockwise from your body's heading, -180 to 180. */
  bearing: number;
  /** From centre to centre. */
  distance: number;
  /** Degrees clockwise from north, 0 to 360. */
  heading: number;
  /** Units a tick along the body's heading; negative in reverse. */
  speed: number;
  energy: number;
  /** Which tank of its team, from 1. */
  number: number;
}

/** A bullet. */
export interface Bullet {
  /** Counts its owner's shots in this round, from 0. */
  id: number;
  /** An index into `players`. */
  owner: number;
  power: number;
  /** Degrees clockwise from north, 0 to 360. */
  heading: number;
  x: number;
  y: number;
  /** Which tank of its owner's team fired it, from 1. */
  number: number;
}

/** Only you and your teammates are left alive. */
export interface Win {
  kind: "win";
}

/** A teammate sent a signal in the last tick. */
export interface Message {
  kind: "message";
  /** Which tank of its team, from 1. */
  number: number;
  signal: number;
  x: number;
  y: number;
}

/** Another tank died. */
export interface RobotDeath {
  kind: "robot_death";
  /** The other tank's bot, as an index into `players`. */
  player: number;
  /** Which tank of its team, from 1. */
  number: number;
}

/** Your bullet reached a wall. */
export interface BulletMissed {
  kind: "bullet_missed";
  bullet: Bullet;
}

/** Your bullet and another destroyed each other. */
export interface BulletHitBullet {
  kind: "bullet_hit_bullet";
  bullet: Bullet;
  other: Bullet;
}

/** Your bullet hit a tank. */
export interface BulletHit {
  kind: "bullet_hit";
  /** The other tank's bot, as an index into `players`. */
  player: number;
  /** The other tank's energy afterwards. */
  energy: number;
  bullet: Bullet;
  /** Which tank of its team, from 1. */
  number: number;
}

/** You and another tank collided. */
export interface HitRobot {
  kind: "hit_robot";
  /** The other tank's bot, as an index into `players`. */
  player: number;
  /** Degrees clockwise from your body's heading, -180 to 180. */
  bearing: number;
  /** The other tank's energy afterwards. */
  energy: number;
  /** You drove into it, and have been stopped. */
  at_fault: boolean;
  /** Which tank of its team, from 1. */
  number: number;
}

/** You drove into a wall, and have been stopped. */
export interface HitWall {
  kind: "hit_wall";
  /** Degrees clockwise from your body's heading, -180 to 180. */
  bearing: number;
}

/** A bullet hit you, coming from `bearing`. */
export interface HitByBullet {
  kind: "hit_by_bullet";
  /** Degrees clockwise from your body's heading, -180 to 180. */
  bearing: number;
  bullet: Bullet;
}

/** Your tank died. */
export interface Death {
  kind: "death";
}

export type Event = Win | Message | RobotDeath | BulletMissed | BulletHitBullet | BulletHit | HitRobot | HitWall | HitByBullet | Death;

/** All that a tank knows after a tick. */
export interface View {
  /** Ticks since this round began. */
  turn: number;
  /** How many other tanks are alive. */
  others: number;
  me: Me;
  /** Nearest first. */
  scans: Scan[];
  /** Your own in flight, oldest first. */
  bullets: Bullet[];
  events: Event[];
  /** How many of the `others` are your teammates. */
  mates: number;
}

/** Tanks with guns and radars, by classic Robocode's rules. */
export const game: Game<View, Order, Rules>;
