// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

//! Penalty kicks between a shooter and a goalkeeper, who first have time to learn.

use serde::{Deserialize, Serialize};

/// A place in a match of this game.
pub type Seat = crate::Seat<Rules>;

/// Stands for this game in a [`crate::Bot`].
pub struct Game;

impl crate::Game for Game {
    const NAME: &'static str = "shootout";
    const BLANK_ORDER: &'static str = r#"{"direction":0,"angle":0,"height":0,"power":0}"#;
    type View = View;
    type Order = Order;
    type Rules = Rules;

    fn merge_events(older: Self::View, newer: &mut Self::View) {
        newer.events.splice(0..0, older.events);
    }
}

#[derive(Clone, Copy, Eq, Debug, PartialEq, Deserialize, Serialize)]
pub enum RulesSight {
    #[serde(rename = "blind")]
    Blind,
    #[serde(rename = "exact")]
    Exact,
    #[serde(rename = "rough")]
    Rough,
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

/// The settings of a match.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Rules {
    /// Kicks that begin each round, and do not score.
    #[serde(default)]
    pub learn_kicks: i64,
    /// Kicks that follow, and score.
    #[serde(default)]
    pub play_kicks: i64,
    /// The bots swap roles after each round. Otherwise the first always shoots.
    #[serde(default)]
    pub change_ends: bool,
    /// How well the keeper sees a kick before diving.
    pub sight: RulesSight,
    /// The shooter also picks how hard to kick.
    #[serde(default)]
    pub power: bool,
    /// The strongest crosswind, in metres a second.
    #[serde(default)]
    pub wind: i64,
    /// Metres a second squared; Earth has 9.81.
    #[serde(default)]
    pub gravity: f64,
}

/// A kick or a dive. A field left out is 0; values beyond the limits are clamped.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Order {
    /// -3 to 3, from left to right. 2 is just inside the post.
    #[serde(default)]
    pub direction: i64,
    /// -2 to 2: the kick's direction that a dive covers.
    #[serde(default)]
    pub angle: i64,
    /// 0 to 3 for a kick, and 0 to 2 for a dive.
    #[serde(default)]
    pub height: i64,
    /// -1 is soft and 1 hard, if the rule `power` is on.
    #[serde(default)]
    pub power: i64,
}

#[derive(Clone, Copy, Eq, Debug, PartialEq, Deserialize, Serialize)]
pub enum ViewRole {
    #[serde(rename = "keeper")]
    Keeper,
    #[serde(rename = "shooter")]
    Shooter,
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

#[derive(Clone, Copy, Eq, Debug, PartialEq, Deserialize, Serialize)]
pub enum Phase {
    #[serde(rename = "learn")]
    Learn,
    #[serde(rename = "play")]
    Play,
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

/// A shooter's choice.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Kick {
    /// -3 to 3, from left to right. 2 is just inside the post.
    pub direction: i64,
    /// 0 to 3, from the ground up. 2 is just under the bar.
    pub height: i64,
    /// -1 is soft and 1 hard, if the rule `power` is on.
    pub power: i64,
}

/// A keeper's choice.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Dive {
    /// -2 to 2: the kick's direction that a dive covers.
    pub angle: i64,
    /// 0 to 2: the kick's height that it covers.
    pub height: i64,
}

/// The last kick went in.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Goal {
    /// Only the kicks of `play` score.
    pub phase: Phase,
    /// Metres a second, blowing to the right.
    pub wind: i64,
    pub kick: Kick,
    /// The kick as the keeper saw it.
    pub seen: Kick,
    pub dive: Dive,
    /// Where the ball reached the line: metres right of the middle.
    pub x: f64,
    /// And metres above the ground.
    pub y: f64,
}

/// The keeper stopped the last kick.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Save {
    /// Only the kicks of `play` score.
    pub phase: Phase,
    /// Metres a second, blowing to the right.
    pub wind: i64,
    pub kick: Kick,
    /// The kick as the keeper saw it.
    pub seen: Kick,
    pub dive: Dive,
    /// Where the ball reached the line: metres right of the middle.
    pub x: f64,
    /// And metres above the ground.
    pub y: f64,
}

/// The last kick went wide or over.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Miss {
    /// Only the kicks of `play` score.
    pub phase: Phase,
    /// Metres a second, blowing to the right.
    pub wind: i64,
    pub kick: Kick,
    /// The kick as the keeper saw it.
    pub seen: Kick,
    pub dive: Dive,
    /// Where the ball reached the line: metres right of the middle.
    pub x: f64,
    /// And metres above the ground.
    pub y: f64,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(tag = "kind")]
pub enum Event {
    #[serde(rename = "goal")]
    Goal(Goal),
    #[serde(rename = "save")]
    Save(Save),
    #[serde(rename = "miss")]
    Miss(Miss),
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

impl crate::Union for Event {
    fn is_known(&self) -> bool {
        !matches!(self, Self::Unrecognised)
    }
}

/// All that a player knows when it is its turn.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct View {
    /// Yours, in this round.
    pub role: ViewRole,
    /// Only the kicks of `play` score.
    pub phase: Phase,
    /// The kicks of this round before this one.
    pub taken: i64,
    /// Metres a second, blowing to the right.
    pub wind: i64,
    /// This kick as a keeper sees it. All 0 if blind, or the shooter.
    pub seen: Kick,
    /// What became of the kick before.
    #[serde(deserialize_with = "crate::known_kinds")]
    pub events: Vec<Event>,
}
