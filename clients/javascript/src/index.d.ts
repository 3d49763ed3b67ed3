import type { PlayerResult, Start } from "./messages.js";

export type { PlayerResult, Start };

/** Each module in `games/` exports one. */
export interface Game<View, Order, Rules> {
  readonly name: string;
  blankOrder(): Order;
  /** Never set: it only carries the types. */
  readonly types?: { view: View; rules: Rules };
}

/** One place in one match. Its notes are shown to the bot's owner in the viewer; colours are `#rrggbb`. */
export interface Seat<Rules> {
  readonly start: Start;
  readonly rules: Rules;
  /** Those of `mine:gun=linear` on the command line. */
  readonly options: Readonly<Record<string, string>>;
  readonly round: number;
  readonly tick: number;
  log(text: unknown): void;
  line(x1: number, y1: number, x2: number, y2: number, color?: string): void;
  circle(x: number, y: number, radius: number, color?: string): void;
  label(x: number, y: number, text: unknown, color?: string): void;
}

/** Plays one seat, and is its memory: new for each match, and kept across the rounds. */
export interface Bot<View, Order> {
  /** Fill in the order. */
  tick(view: View, order: Order): void;
  roundEnd?(view: View): void;
  matchEnd?(players: PlayerResult[]): void;
}

export interface Config {
  /** How many seats to hold at once; 1 by default. */
  seats?: number;
  /** `host:port`. By default FRACAS_SERVER, or else localhost:7411. */
  server?: string;
  /** By default FRACAS_NAME, or else the name of the current folder. */
  name?: string;
  /** By default FRACAS_TOKEN. */
  token?: string;
}

/** Join a server and play until it says goodbye. A failure is printed, and ends the process with code 2. */
export function run<View, Order, Rules>(
  game: Game<View, Order, Rules>,
  newBot: (seat: Seat<Rules>) => Bot<View, Order>,
  config?: Config,
): Promise<void>;
