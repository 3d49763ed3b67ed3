// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

/** The bot has been given a seat in a match. */
export interface Start {
  seat: number;
  match: string;
  game: string;
  /** The index of this seat's player in `players`. */
  you: number;
  players: string[];
  rounds: number;
  /** 31 bits for the bot's own random choices. */
  seed: number;
  /** The time to answer a tick in; 0 for no limit. */
  deadline_ms: number;
  /** In a team game, this member's role. */
  role?: string | null;
  /** In a team game, this member's number. */
  number?: number | null;
  /** Whether `log` and `draw` messages are being kept. */
  notes?: boolean;
}

export type PlayerResultOutcome = "crashed" | "disconnected" | "no_show" | "ok" | "timed_out";

/** How one player did in a match. */
export interface PlayerResult {
  name: string;
  score: number;
  /** Rounds won. */
  wins: number;
  outcome: PlayerResultOutcome;
  missed_ticks: number;
  /** Figures particular to the game. */
  stats: Record<string, number>;
  /** From 1; equal players share one, and a forfeit comes last. */
  rank: number;
  /** Why it forfeited, if it did. */
  reason: string;
}
