// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

import type { Game } from "../index.js";

export type RulesSight = "blind" | "exact" | "rough";

/** The settings of a match. */
export interface Rules {
  /** Kicks that begin each round, and do not score. */
  learn_kicks: number;
  /** Kicks that follow, and score. */
  play_kicks: number;
  /** The bots swap roles after each round. Otherwise the first always shoots. */
  change_ends: boolean;
  /** How well the keeper sees a kick before diving. */
  sight: RulesSight;
  /** The shooter also picks how hard to kick. */
  power: boolean;
  /** The strongest crosswind, in metres a second. */
  wind: number;
  /** Metres a second squared; Earth has 9.81. */
  gravity: number;
}

/** A kick or a dive. A field left out is 0; values beyond the limits are clamped. */
export interface Order {
  /** -3 to 3, from left to right. 2 is just inside the post. */
  direction: number;
  /** -2 to 2: the kick's direction that a dive covers. */
  angle: number;
  /** 0 to 3 for a kick, and 0 to 2 for a dive. */
  height: number;
  /** -1 is soft and 1 hard, if the rule `power` is on. */
  power: number;
}

export type ViewRole = "keeper" | "shooter";

export type Phase = "learn" | "play";

/** A shooter's choice. */
export interface Kick {
  /** -3 to 3, from left to right. 2 is just inside the post. */
  direction: number;
  /** 0 to 3, from the ground up. 2 is just under the bar. */
  height: number;
  /** -1 is soft and 1 hard, if the rule `power` is on. */
  power: number;
}

/** A keeper's choice. */
export interface Dive {
  /** -2 to 2: the kick's direction that a dive covers. */
  angle: number;
  /** 0 to 2: the kick's height that it covers. */
  height: number;
}

/** The last kick went in. */
export interface Goal {
  kind: "goal";
  /** Only the kicks of `play` score. */
  phase: Phase;
  /** Metres a second, blowing to the right. */
  wind: number;
  kick: Kick;
  /** The kick as the keeper saw it. */
  seen: Kick;
  dive: Dive;
  /** Where the ball reached the line: metres right of the middle. */
  x: number;
  /** And metres above the ground. */
  y: number;
}

/** The keeper stopped the last kick. */
export interface Save {
  kind: "save";
  /** Only the kicks of `play` score. */
  phase: Phase;
  /** Metres a second, blowing to the right. */
  wind: number;
  kick: Kick;
  /** The kick as the keeper saw it. */
  seen: Kick;
  dive: Dive;
  /** Where the ball reached the line: metres right of the middle. */
  x: number;
  /** And metres above the ground. */
  y: number;
}

/** The last kick went wide or over. */
export interface Miss {
  kind: "miss";
  /** Only the kicks of `play` score. */
  phase: Phase;
  /** Metres a second, blowing to the right. */
  wind: number;
  kick: Kick;
  /** The kick as the keeper saw it. */
  seen: Kick;
  dive: Dive;
  /** Where the ball reached the line: metres right of the middle. */
  x: number;
  /** And metres above the ground. */
  y: number;
}

export type Event = Goal | Save | Miss;

/** All that a player knows when it is its turn. */
export interface View {
  /** Yours, in this round. */
  role: ViewRole;
  /** Only the kicks of `play` score. */
  phase: Phase;
  /** The kicks of this round before this one. */
  taken: number;
  /** Metres a second, blowing to the right. */
  wind: number;
  /** This kick as a keeper sees it. All 0 if blind, or the shooter. */
  seen: Kick;
  /** What became of the kick before. */
  events: Event[];
}

/** Penalty kicks between a shooter and a goalkeeper, who first have time to learn. */
export const game: Game<View, Order, Rules>;
