// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

//! Eleven a side, by the rules of the RoboCup 2D simulator.

use serde::{Deserialize, Serialize};

/// A place in a match of this game.
pub type Seat = crate::Seat<Rules>;

/// Stands for this game in a [`crate::Bot`].
pub struct Game;

impl crate::Game for Game {
    const NAME: &'static str = "soccer";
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
    /// Players a side; number 1 keeps goal.
    #[serde(default)]
    pub team_size: i64,
    /// Each team has one more seat, its coach.
    #[serde(default)]
    pub coaches: bool,
    /// The length of each half.
    #[serde(default)]
    pub half_cycles: i64,
    /// The length of two more halves after a draw; 0 for none.
    #[serde(default)]
    pub extra_half_cycles: i64,
    /// Cycles to line up before a half.
    #[serde(default)]
    pub kick_off_wait: i64,
    /// `cone` and `all_round` are quantised; `full` is exact. The last two come every cycle.
    pub vision: Vision,
    /// Scales the noise of motion and kicks; 0 for none.
    #[serde(default)]
    pub noise: f64,
    /// Whether the referee calls offside.
    #[serde(default)]
    pub offside: bool,
    /// That the referee notices a foul.
    #[serde(default)]
    pub foul_chance: f64,
    /// A team may use each player type once. If false, all may stay type 0.
    #[serde(default)]
    pub mixed_types: bool,
}

#[derive(Clone, Copy, Eq, Debug, PartialEq, Deserialize, Serialize)]
pub enum Action {
    #[serde(rename = "catch")]
    Catch,
    #[serde(rename = "dash")]
    Dash,
    #[serde(rename = "kick")]
    Kick,
    #[serde(rename = "move")]
    Move,
    #[serde(rename = "none")]
    None,
    #[serde(rename = "tackle")]
    Tackle,
    #[serde(rename = "turn")]
    Turn,
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

#[derive(Clone, Copy, Eq, Debug, PartialEq, Deserialize, Serialize)]
pub enum Width {
    #[serde(rename = "narrow")]
    Narrow,
    #[serde(rename = "normal")]
    Normal,
    #[serde(rename = "wide")]
    Wide,
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

/// One action, and what may go with it. Values beyond the limits are clamped.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Order {
    pub action: Action,
    /// Of a dash, 0 to 100, or of a kick, -100 to 100.
    #[serde(default)]
    pub power: f64,
    /// Degrees from the body: of a dash, kick, tackle or catch; a turn's moment.
    #[serde(default)]
    pub direction: f64,
    /// Where to move to.
    #[serde(default)]
    pub x: f64,
    /// Where to move to.
    #[serde(default)]
    pub y: f64,
    /// Make the tackle a deliberate foul.
    #[serde(default)]
    pub foul: bool,
    /// For the right leg; `power` and `direction` are then the left's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right_power: Option<f64>,
    /// Goes with `right_power`.
    #[serde(default)]
    pub right_direction: f64,
    /// Degrees to add to the neck's angle.
    #[serde(default)]
    pub turn_neck: f64,
    /// From now on see 60, 120 or 180 degrees, every 1, 2 or 3 cycles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<Width>,
    /// Metres to add to `focus_distance`, 0 to 40.
    #[serde(default)]
    pub move_focus: f64,
    /// Degrees to add to `focus_direction`.
    #[serde(default)]
    pub turn_focus: f64,
    /// Carries 50 m. A coach reaches all its players, but not during `play_on`.
    #[serde(default)]
    pub say: String,
    /// A number to say, 1 to 2^31 - 1, with the text or alone.
    #[serde(default)]
    pub signal: i64,
    /// Whom to hear if several speak now: a teammate's number, or minus a rival's.
    #[serde(default)]
    pub listen_to: i64,
    /// For a coach: the number that gets `player_type`.
    #[serde(default)]
    pub substitute: i64,
    /// An index into `types`.
    #[serde(default)]
    pub player_type: i64,
}

#[derive(Clone, Copy, Eq, Debug, PartialEq, Deserialize, Serialize)]
pub enum Mode {
    #[serde(rename = "back_pass")]
    BackPass,
    #[serde(rename = "before_kick_off")]
    BeforeKickOff,
    #[serde(rename = "catch_fault")]
    CatchFault,
    #[serde(rename = "corner_kick")]
    CornerKick,
    #[serde(rename = "foul_charge")]
    FoulCharge,
    #[serde(rename = "free_kick")]
    FreeKick,
    #[serde(rename = "free_kick_fault")]
    FreeKickFault,
    #[serde(rename = "goal")]
    Goal,
    #[serde(rename = "goal_kick")]
    GoalKick,
    #[serde(rename = "goalie_catch_ball")]
    GoalieCatchBall,
    #[serde(rename = "indirect_free_kick")]
    IndirectFreeKick,
    #[serde(rename = "kick_in")]
    KickIn,
    #[serde(rename = "kick_off")]
    KickOff,
    #[serde(rename = "offside")]
    Offside,
    #[serde(rename = "play_on")]
    PlayOn,
    #[serde(rename = "time_over")]
    TimeOver,
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

#[derive(Clone, Copy, Eq, Debug, PartialEq, Deserialize, Serialize)]
pub enum Team {
    #[serde(rename = "none")]
    None,
    #[serde(rename = "ours")]
    Ours,
    #[serde(rename = "theirs")]
    Theirs,
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

/// Your own player, exactly. All zeros for a coach.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Me {
    pub x: f64,
    pub y: f64,
    /// Metres a cycle: how far it will coast in the next one.
    pub vx: f64,
    /// Metres a cycle: how far it will coast in the next one.
    pub vy: f64,
    /// Degrees from +x towards +y, -180 to 180.
    pub body: f64,
    /// From the body, -90 to 90. You look along body + neck.
    pub neck: f64,
    /// Up to 8000. At 2400 or less it does lasting harm.
    pub stamina: f64,
    /// Scales every dash.
    pub effort: f64,
    /// The stamina that can still be regained in this half.
    pub capacity: f64,
    /// Of the view cone.
    pub width: Width,
    pub focus_distance: f64,
    /// From where you look.
    pub focus_direction: f64,
    /// Your last action, or `none` if it was ignored or failed.
    pub did: Action,
    /// Cycles until you can act again after a tackle.
    pub tackling: i64,
    /// Cycles until you can act again after being fouled.
    pub fouled: i64,
    /// In the last cycle, a sum of: 1 ball, 2 player, 4 post.
    pub collided: i64,
    /// An index into `types`, which the next four fields come from.
    pub r#type: i64,
    /// The share of its velocity that a player keeps each cycle.
    pub decay: f64,
    /// A turn is divided by 1 + inertia * speed.
    pub inertia: f64,
    /// Acceleration for each unit of a dash's power.
    pub dash_rate: f64,
    /// The widest gap between player and ball at which it can kick.
    pub kickable_margin: f64,
}

/// The ball, as you see it in this cycle.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Ball {
    /// If false, the rest is 0.
    pub seen: bool,
    pub x: f64,
    pub y: f64,
    /// If false, its velocity is unknown, and given as 0.
    pub detailed: bool,
    /// Metres a cycle: how far it will coast in the next one.
    pub vx: f64,
    /// Metres a cycle: how far it will coast in the next one.
    pub vy: f64,
}

/// Another player, as you see it in this cycle.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Sighting {
    /// `none` for one within 3 m but outside the cone.
    pub team: Team,
    /// From 1. If 0, only its team and place are known.
    pub number: i64,
    pub x: f64,
    pub y: f64,
    /// Metres a cycle: how far it will coast in the next one.
    pub vx: f64,
    /// Metres a cycle: how far it will coast in the next one.
    pub vy: f64,
    /// Degrees from +x towards +y, -180 to 180.
    pub body: f64,
    /// Where it looks, as an angle like `body`.
    pub face: f64,
    /// `kick` if it just tried one, `tackle` while down, or `none`.
    pub doing: Action,
}

/// One of the builds that were drawn for this match.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct PlayerType {
    /// The share of its velocity that a player keeps each cycle.
    pub decay: f64,
    /// A turn is divided by 1 + inertia * speed.
    pub inertia: f64,
    /// Acceleration for each unit of a dash's power.
    pub dash_rate: f64,
    /// The widest gap between player and ball at which it can kick.
    pub kickable_margin: f64,
    pub kick_noise: f64,
    /// The most stamina regained in a cycle.
    pub stamina_gain: f64,
    /// What a dash can still spend at no stamina.
    pub extra_stamina: f64,
    pub effort_max: f64,
    pub effort_min: f64,
    /// A catch reaches 1.2 m times this, but less surely.
    pub catch_stretch: f64,
}

#[derive(Clone, Copy, Eq, Debug, PartialEq, Deserialize, Serialize)]
pub enum Decision {
    #[serde(rename = "back_pass")]
    BackPass,
    #[serde(rename = "before_kick_off")]
    BeforeKickOff,
    #[serde(rename = "catch_fault")]
    CatchFault,
    #[serde(rename = "corner_kick")]
    CornerKick,
    #[serde(rename = "drop_ball")]
    DropBall,
    #[serde(rename = "foul_charge")]
    FoulCharge,
    #[serde(rename = "free_kick")]
    FreeKick,
    #[serde(rename = "free_kick_fault")]
    FreeKickFault,
    #[serde(rename = "goal")]
    Goal,
    #[serde(rename = "goal_kick")]
    GoalKick,
    #[serde(rename = "goalie_catch_ball")]
    GoalieCatchBall,
    #[serde(rename = "half_time")]
    HalfTime,
    #[serde(rename = "indirect_free_kick")]
    IndirectFreeKick,
    #[serde(rename = "kick_in")]
    KickIn,
    #[serde(rename = "kick_off")]
    KickOff,
    #[serde(rename = "offside")]
    Offside,
    #[serde(rename = "play_on")]
    PlayOn,
    #[serde(rename = "red_card")]
    RedCard,
    #[serde(rename = "time_extended")]
    TimeExtended,
    #[serde(rename = "time_over")]
    TimeOver,
    #[serde(rename = "time_up")]
    TimeUp,
    #[serde(rename = "yellow_card")]
    YellowCard,
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

/// The referee announced something.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Call {
    pub call: Decision,
    /// That takes the restart, that scored, or that offended.
    pub team: Team,
    /// Who is shown a card; otherwise 0.
    pub number: i64,
}

/// A player spoke in the last cycle. It may be you.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Heard {
    pub team: Team,
    /// 0 for an opponent, unless you are a coach.
    pub number: i64,
    /// Whole degrees from your body.
    pub direction: f64,
    pub text: String,
    pub signal: i64,
}

/// Your coach spoke in the last cycle.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Advice {
    pub text: String,
    pub signal: i64,
}

/// A player was given another type.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Substitution {
    pub team: Team,
    pub number: i64,
    /// An index into `types`; -1 for an opponent.
    pub r#type: i64,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(tag = "kind")]
pub enum Event {
    #[serde(rename = "call")]
    Call(Call),
    #[serde(rename = "heard")]
    Heard(Heard),
    #[serde(rename = "advice")]
    Advice(Advice),
    #[serde(rename = "substitution")]
    Substitution(Substitution),
    /// From a later server.
    #[serde(other)]
    Unrecognised,
}

impl crate::Union for Event {
    fn is_known(&self) -> bool {
        !matches!(self, Self::Unrecognised)
    }
}

/// All that a member of a team knows after a cycle.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct View {
    /// The round's clock in cycles. It stands still in stoppages.
    pub time: i64,
    pub mode: Mode,
    /// Who takes the restart that is under way, or that is coming.
    pub restart: Team,
    /// Cycles since the mode last changed.
    pub mode_age: i64,
    pub goals_for: i64,
    pub goals_against: i64,
    pub me: Me,
    /// If false, no sight was due: `ball` and `others` are empty.
    pub looked: bool,
    pub ball: Ball,
    pub others: Vec<Sighting>,
    /// Empty from the first kick-off on.
    pub types: Vec<PlayerType>,
    #[serde(deserialize_with = "crate::known_kinds")]
    pub events: Vec<Event>,
}
