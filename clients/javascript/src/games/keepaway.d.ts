// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

import type { Game } from "../index.js";

import type * as soccer from "./soccer.js";

export type Action = soccer.Action;
export type Width = soccer.Width;
export type Order = soccer.Order;
export type Mode = soccer.Mode;
export type Team = soccer.Team;
export type Me = soccer.Me;
export type Ball = soccer.Ball;
export type Sighting = soccer.Sighting;
export type PlayerType = soccer.PlayerType;
export type Decision = soccer.Decision;
export type Call = soccer.Call;
export type Heard = soccer.Heard;
export type Advice = soccer.Advice;
export type Substitution = soccer.Substitution;
export type Event = soccer.Event;
export type View = soccer.View;

export type Vision = "all_round" | "cone" | "full";

/** The settings of a match. */
export interface Rules {
  /** How many keep the ball. */
  keepers: number;
  /** How many try to take it. */
  takers: number;
  /** The side of the square, in metres. */
  size: number;
  /** The longest an episode lasts. */
  episode_cycles: number;
  /** An episode this long scores the same for both sides. */
  par_seconds: number;
  /** `cone` and `all_round` are quantised; `full` is exact. The last two come every cycle. */
  vision: Vision;
  /** Scales the noise of motion and kicks; 0 for none. */
  noise: number;
  /** Stamina comes back at once, as in the benchmark. */
  tireless: boolean;
}

/** Keepers pass the ball round a square for as long as the takers let them. */
export const game: Game<View, Order, Rules>;
