// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

import type { Game } from "../index.js";

export type Vision = "all_round" | "cone" | "full";

/** The settings of a match. */
export interface Rules {
  /** Players a side; number 1 keeps goal. */
  team_size: number;
  /** Each team has one more seat, its coach. */
  coaches: boolean;
  /** The length of each half. */
  half_cycles: number;
  /** The length of two more halves after a draw; 0 for none. */
  extra_half_cycles: number;
  /** Cycles to line up before a half. */
  kick_off_wait: number;
  /** `cone` and `all_round` are quantised; `full` is exact. The last two come every cycle. */
  vision: Vision;
  /** Scales the noise of motion and kicks; 0 for none. */
  noise: number;
  /** Whether the referee calls offside. */
  offside: boolean;
  /** That the referee notices a foul. */
  foul_chance: number;
  /** A team may use each player type once. If false, all may stay type 0. */
  mixed_types: boolean;
}

export type Action = "catch" | "dash" | "kick" | "move" | "none" | "tackle" | "turn";

export type Width = "narrow" | "normal" | "wide";

/** One action, and what may go with it. Values beyond the limits are clamped. */
export interface Order {
  action: Action;
  /** Of a dash, 0 to 100, or of a kick, -100 to 100. */
  power: number;
  /** Degrees from the body: of a dash, kick, tackle or catch; a turn's moment. */
  direction: number;
  /** Where to move to. */
  x: number;
  /** Where to move to. */
  y: number;
  /** Make the tackle a deliberate foul. */
  foul: boolean;
  /** For the right leg; `power` and `direction` are then the left's. */
  right_power?: number | null;
  /** Goes with `right_power`. */
  right_direction: number;
  /** Degrees to add to the neck's angle. */
  turn_neck: number;
  /** From now on see 60, 120 or 180 degrees, every 1, 2 or 3 cycles. */
  width?: Width | null;
  /** Metres to add to `focus_distance`, 0 to 40. */
  move_focus: number;
  /** Degrees to add to `focus_direction`. */
  turn_focus: number;
  /** Carries 50 m. A coach reaches all its players, but not during `play_on`. */
  say: string;
  /** A number to say, 1 to 2^31 - 1, with the text or alone. */
  signal: number;
  /** Whom to hear if several speak now: a teammate's number, or minus a rival's. */
  listen_to: number;
  /** For a coach: the number that gets `player_type`. */
  substitute: number;
  /** An index into `types`. */
  player_type: number;
}

export type Mode = "back_pass" | "before_kick_off" | "catch_fault" | "corner_kick" | "foul_charge" | "free_kick" | "free_kick_fault" | "goal" | "goal_kick" | "goalie_catch_ball" | "indirect_free_kick" | "kick_in" | "kick_off" | "offside" | "play_on" | "time_over";

export type Team = "none" | "ours" | "theirs";

/** Your own player, exactly. All zeros for a coach. */
export interface Me {
  x: number;
  y: number;
  /** Metres a cycle: how far it will coast in the next one. */
  vx: number;
  /** Metres a cycle: how far it will coast in the next one. */
  vy: number;
  /** Degrees from +x towards +y, -180 to 180. */
  body: number;
  /** From the body, -90 to 90. You look along body + neck. */
  neck: number;
  /** Up to 8000. At 2400 or less it does lasting harm. */
  stamina: number;
  /** Scales every dash. */
  effort: number;
  /** The stamina that can still be regained in this half. */
  capacity: number;
  /** Of the view cone. */
  width: Width;
  focus_distance: number;
  /** From where you look. */
  focus_direction: number;
  /** Your last action, or `none` if it was ignored or failed. */
  did: Action;
  /** Cycles until you can act again after a tackle. */
  tackling: number;
  /** Cycles until you can act again after being fouled. */
  fouled: number;
  /** In the last cycle, a sum of: 1 ball, 2 player, 4 post. */
  collided: number;
  /** An index into `types`, which the next four fields come from. */
  type: number;
  /** The share of its velocity that a player keeps each cycle. */
  decay: number;
  /** A turn is divided by 1 + inertia * speed. */
  inertia: number;
  /** Acceleration for each unit of a dash's power. */
  dash_rate: number;
  /** The widest gap between player and ball at which it can kick. */
  kickable_margin: number;
}

/** The ball, as you see it in this cycle. */
export interface Ball {
  /** If false, the rest is 0. */
  seen: boolean;
  x: number;
  y: number;
  /** If false, its velocity is unknown, and given as 0. */
  detailed: boolean;
  /** Metres a cycle: how far it will coast in the next one. */
  vx: number;
  /** Metres a cycle: how far it will coast in the next one. */
  vy: number;
}

/** Another player, as you see it in this cycle. */
export interface Sighting {
  /** `none` for one within 3 m but outside the cone. */
  team: Team;
  /** From 1. If 0, only its team and place are known. */
  number: number;
  x: number;
  y: number;
  /** Metres a cycle: how far it will coast in the next one. */
  vx: number;
  /** Metres a cycle: how far it will coast in the next one. */
  vy: number;
  /** Degrees from +x towards +y, -180 to 180. */
  body: number;
  /** Where it looks, as an angle like `body`. */
  face: number;
  /** `kick` if it just tried one, `tackle` while down, or `none`. */
  doing: Action;
}

/** One of the builds that were drawn for this match. */
export interface PlayerType {
  /** The share of its velocity that a player keeps each cycle. */
  decay: number;
  /** A turn is divided by 1 + inertia * speed. */
  inertia: number;
  /** Acceleration for each unit of a dash's power. */
  dash_rate: number;
  /** The widest gap between player and ball at which it can kick. */
  kickable_margin: number;
  kick_noise: number;
  /** The most stamina regained in a cycle. */
  stamina_gain: number;
  /** What a dash can still spend at no stamina. */
  extra_stamina: number;
  effort_max: number;
  effort_min: number;
  /** A catch reaches 1.2 m times this, but less surely. */
  catch_stretch: number;
}

export type Decision = "back_pass" | "before_kick_off" | "catch_fault" | "corner_kick" | "drop_ball" | "foul_charge" | "free_kick" | "free_kick_fault" | "goal" | "goal_kick" | "goalie_catch_ball" | "half_time" | "indirect_free_kick" | "kick_in" | "kick_off" | "offside" | "play_on" | "red_card" | "time_extended" | "time_over" | "time_up" | "yellow_card";

/** The referee announced something. */
export interface Call {
  kind: "call";
  call: Decision;
  /** That takes the restart, that scored, or that offended. */
  team: Team;
  /** Who is shown a card; otherwise 0. */
  number: number;
}

/** A player spoke in the last cycle. It may be you. */
export interface Heard {
  kind: "heard";
  team: Team;
  /** 0 for an opponent, unless you are a coach. */
  number: number;
  /** Whole degrees from your body. */
  direction: number;
  text: string;
  signal: number;
}

/** Your coach spoke in the last cycle. */
export interface Advice {
  kind: "advice";
  text: string;
  signal: number;
}

/** A player was given another type. */
export interface Substitution {
  kind: "substitution";
  team: Team;
  number: number;
  /** An index into `types`; -1 for an opponent. */
  type: number;
}

export type Event = Call | Heard | Advice | Substitution;

/** All that a member of a team knows after a cycle. */
export interface View {
  /** The round's clock in cycles. It stands still in stoppages. */
  time: number;
  mode: Mode;
  /** Who takes the restart that is under way, or that is coming. */
  restart: Team;
  /** Cycles since the mode last changed. */
  mode_age: number;
  goals_for: number;
  goals_against: number;
  me: Me;
  /** If false, no sight was due: `ball` and `others` are empty. */
  looked: boolean;
  ball: Ball;
  others: Sighting[];
  /** Empty from the first kick-off on. */
  types: PlayerType[];
  events: Event[];
}

/** Eleven a side, by the rules of the RoboCup 2D simulator. */
export const game: Game<View, Order, Rules>;
