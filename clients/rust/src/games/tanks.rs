// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

//! Tanks with guns and radars, by classic Robocode's rules.

use serde::{Deserialize, Serialize};

/// A place in a match of this game.
pub type Seat = crate::Seat<Rules>;

/// Stands for this game in a [`crate::Bot`].
pub struct Game;

impl crate::Game for Game {
    const NAME: &'static str = "tanks";
    const BLANK_ORDER: &'static str = r#"{"speed":0.0,"turn":0.0,"gun_turn":0.0,"radar_turn":0.0,"fire":0.0,"rescan":false,"droid":false,"signal":0,"signal_x":0.0,"signal_y":0.0}"#;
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
    /// The field's size from west to east.
    #[serde(default)]
    pub width: i64,
    /// The field's size from south to north.
    #[serde(default)]
    pub height: i64,
    /// Heat that a gun loses a tick.
    #[serde(default)]
    pub gun_cooling: f64,
    /// Quiet ticks before every tank starts to lose energy.
    #[serde(default)]
    pub inactivity_ticks: i64,
    /// The tanks that each bot fields.
    #[serde(default)]
    pub team_size: i64,
    /// For uneven teams, each bot's number of tanks in turn, as in 5,1.
    #[serde(default)]
    pub teams: String,
}

/// What a tank does in one tick. A field left out is 0; values beyond the limits are clamped.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Order {
    /// The speed wanted, -8 to 8.
    #[serde(default)]
    pub speed: f64,
    /// Degrees right for the body, up to 10 - 0.75 |speed|.
    #[serde(default)]
    pub turn: f64,
    /// Degrees right, up to 20, on top of the body's.
    #[serde(default)]
    pub gun_turn: f64,
    /// Degrees right, up to 45, on top of the gun's.
    #[serde(default)]
    pub radar_turn: f64,
    /// A bullet's power, 0.1 to 3; 0 or less holds fire.
    #[serde(default)]
    pub fire: f64,
    /// Scan even if nothing on the tank moved.
    #[serde(default)]
    pub rescan: bool,
    /// In a round's first order: give up the radar for 20 more energy.
    #[serde(default)]
    pub droid: bool,
    /// A number for your teammates, 1 to 2^31 - 1.
    #[serde(default)]
    pub signal: i64,
    /// Any number, sent with the signal as its `x`.
    #[serde(default)]
    pub signal_x: f64,
    /// Likewise, as its `y`.
    #[serde(default)]
    pub signal_y: f64,
}

/// Your own tank.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Me {
    pub x: f64,
    pub y: f64,
    /// Degrees clockwise from north, 0 to 360.
    pub heading: f64,
    /// Units a tick along the body's heading; negative in reverse.
    pub speed: f64,
    /// Degrees clockwise from north, 0 to 360.
    pub gun_heading: f64,
    /// Degrees clockwise from north, 0 to 360.
    pub radar_heading: f64,
    /// The gun fires only at 0.
    pub gun_heat: f64,
    /// At 0 the tank is disabled.
    pub energy: f64,
}

/// A tank that your radar swept over in this tick.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Scan {
    /// The other tank's bot, as an index into `players`.
    pub player: i64,
    /// Degrees clockwise from your body's heading, -180 to 180.
    pub bearing: f64,
    /// From centre to centre.
    pub distance: f64,
    /// Degrees clockwise from north, 0 to 360.
    pub heading: f64,
    /// Units a tick along the body's heading; negative in reverse.
    pub speed: f64,
    pub energy: f64,
    /// Which tank of its team, from 1.
    #[serde(default)]
    pub number: i64,
}

/// A bullet.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Bullet {
    /// Counts its owner's shots in this round, from 0.
    pub id: i64,
    /// An index into `players`.
    pub owner: i64,
    pub power: f64,
    /// Degrees clockwise from north, 0 to 360.
    pub heading: f64,
    pub x: f64,
    pub y: f64,
    /// Which tank of its owner's team fired it, from 1.
    #[serde(default)]
    pub number: i64,
}

/// Only you and your teammates are left alive.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Win {
}

/// A teammate sent a signal in the last tick.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Message {
    /// Which tank of its team, from 1.
    pub number: i64,
    pub signal: i64,
    pub x: f64,
    pub y: f64,
}

/// Another tank died.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct RobotDeath {
    /// The other tank's bot, as an index into `players`.
    pub player: i64,
    /// Which tank of its team, from 1.
    #[serde(default)]
    pub number: i64,
}

/// Your bullet reached a wall.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct BulletMissed {
    pub bullet: Bullet,
}

/// Your bullet and another destroyed each other.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct BulletHitBullet {
    pub bullet: Bullet,
    pub other: Bullet,
}

/// Your bullet hit a tank.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct BulletHit {
    /// The other tank's bot, as an index into `players`.
    pub player: i64,
    /// The other tank's energy afterwards.
    pub energy: f64,
    pub bullet: Bullet,
    /// Which tank of its team, from 1.
    #[serde(default)]
    pub number: i64,
}

/// You and another tank collided.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct HitRobot {
    /// The other tank's bot, as an index into `players`.
    pub player: i64,
    /// Degrees clockwise from your body's heading, -180 to 180.
    pub bearing: f64,
    /// The other tank's energy afterwards.
    pub energy: f64,
    /// You drove into it, and have been stopped.
    pub at_fault: bool,
    /// Which tank of its team, from 1.
    #[serde(default)]
    pub number: i64,
}

/// You drove into a wall, and have been stopped.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct HitWall {
    /// Degrees clockwise from your body's heading, -180 to 180.
    pub bearing: f64,
}

/// A bullet hit you, coming from `bearing`.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct HitByBullet {
    /// Degrees clockwise from your body's heading, -180 to 180.
    pub bearing: f64,
    pub bullet: Bullet,
}

/// Your tank died.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Death {
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(tag = "kind")]
pub enum Event {
    #[serde(rename = "win")]
    Win(Win),
    #[serde(rename = "message")]
    Message(Message),
    #[serde(rename = "robot_death")]
    RobotDeath(RobotDeath),
    #[serde(rename = "bullet_missed")]
    BulletMissed(BulletMissed),
    #[serde(rename = "bullet_hit_bullet")]
    BulletHitBullet(BulletHitBullet),
    #[serde(rename = "bullet_hit")]
    BulletHit(BulletHit),
    #[serde(rename = "hit_robot")]
    HitRobot(HitRobot),
    #[serde(rename = "hit_wall")]
    HitWall(HitWall),
    #[serde(rename = "hit_by_bullet")]
    HitByBullet(HitByBullet),
    #[serde(rename = "death")]
    Death(Death),
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

impl crate::Union for Event {
    fn is_known(&self) -> bool {
        !matches!(self, Self::Unrecognised)
    }
}

/// All that a tank knows after a tick.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct View {
    /// Ticks since this round began.
    pub turn: i64,
    /// How many other tanks are alive.
    pub others: i64,
    pub me: Me,
    /// Nearest first.
    pub scans: Vec<Scan>,
    /// Your own in flight, oldest first.
    pub bullets: Vec<Bullet>,
    #[serde(deserialize_with = "crate::known_kinds")]
    pub events: Vec<Event>,
    /// How many of the `others` are your teammates.
    #[serde(default)]
    pub mates: i64,
}
