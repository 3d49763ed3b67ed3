// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

//! Robots with momentum, a cannon and one radar ray, by RealTimeBattle's rules.

use serde::{Deserialize, Serialize};

/// A place in a match of this game.
pub type Seat = crate::Seat<Rules>;

/// Stands for this game in a [`crate::Bot`].
pub struct Game;

impl crate::Game for Game {
    const NAME: &'static str = "rtb";
    const BLANK_ORDER: &'static str = r#"{"shoot":0.0,"body":{"kind":"keep","speed":0.0,"angle":0.0,"low":0.0,"high":0.0},"cannon":{"kind":"keep","speed":0.0,"angle":0.0,"low":0.0,"high":0.0},"radar":{"kind":"keep","speed":0.0,"angle":0.0,"low":0.0,"high":0.0},"team":0}"#;
    type View = View;
    type Order = Order;
    type Rules = Rules;

    fn merge_events(older: Self::View, newer: &mut Self::View) {
        newer.events.splice(0..0, older.events);
    }
}

/// The settings of a match.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Rules {
    /// The time that passes in a tick.
    #[serde(default)]
    pub step_seconds: f64,
    /// Seconds after which a round is drawn.
    #[serde(default)]
    pub timeout: f64,
    /// What a robot is told of its place: 0 nothing, 1 relative to its start, 2 all.
    #[serde(default)]
    pub coordinates: i64,
    /// Radians a second.
    #[serde(default)]
    pub body_turn_limit: f64,
    /// Radians a second.
    #[serde(default)]
    pub cannon_turn_limit: f64,
    /// Radians a second.
    #[serde(default)]
    pub radar_turn_limit: f64,
    /// The engine's most, forwards.
    #[serde(default)]
    pub max_acceleration: f64,
    /// The engine's most, backwards.
    #[serde(default)]
    pub min_acceleration: f64,
    /// A robot's energy when a round begins.
    #[serde(default)]
    pub start_energy: f64,
    /// The most energy that a robot can hold.
    #[serde(default)]
    pub max_energy: f64,
    /// Energy is told to the nearest multiple.
    #[serde(default)]
    pub energy_levels: i64,
    /// Added to the shooter's own velocity.
    #[serde(default)]
    pub shot_speed: f64,
    /// A weaker shot is not fired.
    #[serde(default)]
    pub shot_min_energy: f64,
    /// The most charge that a cannon holds.
    #[serde(default)]
    pub shot_max_energy: f64,
    /// Charge gained a second.
    #[serde(default)]
    pub shot_refill: f64,
    /// A shot's size.
    #[serde(default)]
    pub shot_radius: f64,
    /// The share of a shot that its shooter loses.
    #[serde(default)]
    pub shooting_penalty: f64,
    /// Multiplies both frictions.
    #[serde(default)]
    pub gravity: f64,
    /// The share of speed lost a second.
    #[serde(default)]
    pub air_resistance: f64,
    /// Along the body, with the brake off.
    #[serde(default)]
    pub roll_friction: f64,
    /// Across the body, and along it if braking.
    #[serde(default)]
    pub slide_friction: f64,
    /// A robot's size.
    #[serde(default)]
    pub robot_radius: f64,
    /// Multiplies the damage of a collision.
    #[serde(default)]
    pub robot_mass: f64,
    /// The whole angle of a robot's front.
    #[serde(default)]
    pub front_width: f64,
    /// How well the front rebounds.
    #[serde(default)]
    pub front_bounce: f64,
    /// How much the front hurts.
    #[serde(default)]
    pub front_hardness: f64,
    /// The share of damage that the front stops.
    #[serde(default)]
    pub front_protection: f64,
    /// How well the rest of a robot rebounds.
    #[serde(default)]
    pub side_bounce: f64,
    /// How much the rest hurts.
    #[serde(default)]
    pub side_hardness: f64,
    /// The share of damage that the rest stops.
    #[serde(default)]
    pub side_protection: f64,
    /// The least that a cookie gives.
    #[serde(default)]
    pub cookie_min_energy: f64,
    /// The most that a cookie gives.
    #[serde(default)]
    pub cookie_max_energy: f64,
    /// New cookies a second, on average.
    #[serde(default)]
    pub cookie_rate: f64,
    /// A cookie's size.
    #[serde(default)]
    pub cookie_radius: f64,
    /// The least that a mine takes.
    #[serde(default)]
    pub mine_min_energy: f64,
    /// The most that a mine takes.
    #[serde(default)]
    pub mine_max_energy: f64,
    /// New mines a second, on average.
    #[serde(default)]
    pub mine_rate: f64,
    /// A mine's size.
    #[serde(default)]
    pub mine_radius: f64,
    /// Multiplies every length in the arena.
    #[serde(default)]
    pub arena_scale: f64,
    /// square, orbit, stadium, hangar, or an .arena file, sent as its text.
    #[serde(default)]
    pub arena: String,
}

#[derive(Clone, Copy, Eq, Debug, PartialEq, Deserialize, Serialize)]
pub enum TurnKind {
    #[serde(rename = "keep")]
    Keep,
    #[serde(rename = "rotate")]
    Rotate,
    #[serde(rename = "rotate_by")]
    RotateBy,
    #[serde(rename = "rotate_to")]
    RotateTo,
    #[serde(rename = "sweep")]
    Sweep,
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

/// How one part turns from now on. The body can neither `rotate_to` nor `sweep`.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Turn {
    pub kind: TurnKind,
    /// Radians a second, up to the part's limit. Signed for `rotate` and `sweep`.
    #[serde(default)]
    pub speed: f64,
    /// The amount of `rotate_by`, or the goal of `rotate_to`.
    #[serde(default)]
    pub angle: f64,
    /// The clockwise end of a `sweep`.
    #[serde(default)]
    pub low: f64,
    /// The anticlockwise end of a `sweep`.
    #[serde(default)]
    pub high: f64,
}

/// New commands. Engine, brake and turns hold until they are changed, so a field left out keeps them.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Order {
    /// Clamped to the engine's range, -0.5 to 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accelerate: Option<f64>,
    /// 0 to 1. It does not cut the engine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brake: Option<f64>,
    /// A shot's energy, as far as the charge goes.
    #[serde(default)]
    pub shoot: f64,
    pub body: Turn,
    pub cannon: Turn,
    pub radar: Turn,
    /// In a round's first order, any number but 0 joins that team.
    #[serde(default)]
    pub team: i64,
}

/// Your own robot. Place and speed are those after this tick's turning, and before its move.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Me {
    /// Like `y` and `heading`, 0 if the rule `coordinates` is 0.
    pub x: f64,
    pub y: f64,
    /// Never wrapped: it counts whole turns.
    pub heading: f64,
    /// Never negative.
    pub speed: f64,
    /// From the body's heading.
    pub cannon_angle: f64,
    /// To the nearest multiple of `energy_levels`.
    pub energy: f64,
    /// The most energy that a shot can have now.
    pub charge: f64,
    /// False only in the view that ends a round.
    pub alive: bool,
    /// How many of your shots in this round vanished, as too many were in flight.
    #[serde(default)]
    pub shots_lost: i64,
}

#[derive(Clone, Copy, Eq, Debug, PartialEq, Deserialize, Serialize)]
pub enum ObjectKind {
    #[serde(rename = "cookie")]
    Cookie,
    #[serde(rename = "mine")]
    Mine,
    #[serde(rename = "nothing")]
    Nothing,
    #[serde(rename = "robot")]
    Robot,
    #[serde(rename = "shot")]
    Shot,
    #[serde(rename = "wall")]
    Wall,
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

/// The first thing on one ray from your centre. In a round's first view it is nothing.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Radar {
    pub object: ObjectKind,
    /// To its edge; 1e10 for nothing.
    pub distance: f64,
    /// The radar's, from the body's heading.
    pub angle: f64,
    /// A robot's, rounded like your own; otherwise 0.
    pub energy: f64,
    /// It is a robot that named the same `team` as you.
    pub teammate: bool,
    /// How many of this tick's events came before it.
    pub earlier_events: i64,
}

/// You touched something, or were shot.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Collision {
    pub object: ObjectKind,
    /// Where, from the body's heading. Not wrapped.
    pub angle: f64,
}

/// A `rotate_by` or a `rotate_to` is complete.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct RotationReached {
    /// A sum of 1 for the body, 2 for the cannon and 4 for the radar.
    pub parts: i64,
}

/// A sweep came to one of its ends.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct SweepReversed {
    /// A sum of 1 for the body, 2 for the cannon and 4 for the radar.
    pub parts: i64,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(tag = "kind")]
pub enum Event {
    #[serde(rename = "collision")]
    Collision(Collision),
    #[serde(rename = "rotation_reached")]
    RotationReached(RotationReached),
    #[serde(rename = "sweep_reversed")]
    SweepReversed(SweepReversed),
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

impl crate::Union for Event {
    fn is_known(&self) -> bool {
        !matches!(self, Self::Unrecognised)
    }
}

/// All that a robot knows after a tick.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct View {
    /// Seconds since this round began: 0 in its first view.
    pub time: f64,
    /// How many are alive, you included.
    pub robots_left: i64,
    pub me: Me,
    pub radar: Radar,
    /// Oldest first.
    #[serde(deserialize_with = "crate::known_kinds")]
    pub events: Vec<Event>,
}
