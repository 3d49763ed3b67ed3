// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

import type { Game } from "../index.js";

import type * as soccer from "./soccer.js";

export type OrderAction = soccer.OrderAction;
export type OrderWidth = soccer.OrderWidth;
export type Order = soccer.Order;
export type ViewMode = soccer.ViewMode;
export type ViewRestart = soccer.ViewRestart;
export type MeWidth = soccer.MeWidth;
export type MeDid = soccer.MeDid;
export type Me = soccer.Me;
export type Ball = soccer.Ball;
export type SightingTeam = soccer.SightingTeam;
export type SightingDoing = soccer.SightingDoing;
export type Sighting = soccer.Sighting;
export type PlayerType = soccer.PlayerType;
export type CallCall = soccer.CallCall;
export type CallTeam = soccer.CallTeam;
export type Call = soccer.Call;
export type HeardTeam = soccer.HeardTeam;
export type Heard = soccer.Heard;
export type Advice = soccer.Advice;
export type SubstitutionTeam = soccer.SubstitutionTeam;
export type Substitution = soccer.Substitution;
export type Event = soccer.Event;
export type View = soccer.View;

export type RulesVision = "all_round" | "cone" | "full";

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
  vision: RulesVision;
  /** Scales the noise of motion and kicks; 0 for none. */
  noise: number;
  /** Stamina comes back at once, as in the benchmark. */
  tireless: boolean;
}

/** Keepers pass the ball round a square for as long as the takers let them. */
export const game: Game<View, Order, Rules>;
