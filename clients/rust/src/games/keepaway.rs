// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

//! Keepers pass the ball round a square for as long as the takers let them.

use serde::{Deserialize, Serialize};

pub use super::soccer::Action;
pub use super::soccer::Advice;
pub use super::soccer::Ball;
pub use super::soccer::Call;
pub use super::soccer::Decision;
pub use super::soccer::Event;
pub use super::soccer::Heard;
pub use super::soccer::Me;
pub use super::soccer::Mode;
pub use super::soccer::Order;
pub use super::soccer::PlayerType;
pub use super::soccer::Sighting;
pub use super::soccer::Substitution;
pub use super::soccer::Team;
pub use super::soccer::View;
pub use super::soccer::Width;

/// A place in a match of this game.
pub type Seat = crate::Seat<Rules>;

/// Stands for this game in a [`crate::Bot`].
pub struct Game;

impl crate::Game for Game {
    const NAME: &'static str = "keepaway";
    const BLANK_ORDER: &'static str = r#"{"action":"none","power":0.0,"direction":0.0,"x":0.0,"y":0.0,"foul":false,"right_direction":0.0,"turn_neck":0.0,"move_focus":0.0,"turn_focus":0.0,"say":"","signal":0,"listen_to":0,"substitute":0,"player_type":0}"#;
    type View = View;
    type Order = Order;
    type Rules = Rules;

    fn merge_events(older: Self::View, newer: &mut Self::View) {
        newer.events.splice(0..0, older.events);
    }
}

#[derive(Clone, Copy, Eq, Debug, PartialEq, Deserialize, Serialize)]
pub enum Vision {
    #[serde(rename = "all_round")]
    AllRound,
    #[serde(rename = "cone")]
    Cone,
    #[serde(rename = "full")]
    Full,
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

/// The settings of a match.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Rules {
    /// How many keep the ball.
    #[serde(default)]
    pub keepers: i64,
    /// How many try to take it.
    #[serde(default)]
    pub takers: i64,
    /// The side of the square, in metres.
    #[serde(default)]
    pub size: f64,
    /// The longest an episode lasts.
    #[serde(default)]
    pub episode_cycles: i64,
    /// An episode this long scores the same for both sides.
    #[serde(default)]
    pub par_seconds: f64,
    /// `cone` and `all_round` are quantised; `full` is exact. The last two come every cycle.
    pub vision: Vision,
    /// Scales the noise of motion and kicks; 0 for none.
    #[serde(default)]
    pub noise: f64,
    /// Stamina comes back at once, as in the benchmark.
    #[serde(default)]
    pub tireless: bool,
}
