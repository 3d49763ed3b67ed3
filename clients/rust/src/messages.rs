// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

use serde::{Deserialize, Serialize};

/// The bot has been given a seat in a match.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Start {
    pub seat: i64,
    pub r#match: String,
    pub game: String,
    /// The index of this seat's player in `players`.
    pub you: i64,
    pub players: Vec<String>,
    pub rounds: i64,
    /// 31 bits for the bot's own random choices.
    pub seed: i64,
    /// The time to answer a tick in; 0 for no limit.
    pub deadline_ms: i64,
    /// In a team game, this member's role.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<String>,
    /// In a team game, this member's number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<i64>,
    /// Whether `log` and `draw` messages are being kept.
    #[serde(default)]
    pub notes: bool,
}

#[derive(Clone, Copy, Eq, Debug, PartialEq, Deserialize, Serialize)]
pub enum PlayerResultOutcome {
    #[serde(rename = "crashed")]
    Crashed,
    #[serde(rename = "disconnected")]
    Disconnected,
    #[serde(rename = "no_show")]
    NoShow,
    #[serde(rename = "ok")]
    Ok,
    #[serde(rename = "timed_out")]
    TimedOut,
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

/// How one player did in a match.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct PlayerResult {
    pub name: String,
    pub score: f64,
    /// Rounds won.
    pub wins: i64,
    pub outcome: PlayerResultOutcome,
    pub missed_ticks: i64,
    /// Figures particular to the game.
    pub stats: std::collections::BTreeMap<String, f64>,
    /// From 1; equal players share one, and a forfeit comes last.
    #[serde(default)]
    pub rank: i64,
    /// Why it forfeited, if it did.
    #[serde(default)]
    pub reason: String,
}
