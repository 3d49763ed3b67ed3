// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

// Package soccer holds the types of a game. Eleven a side, by the rules of the RoboCup 2D simulator.
package soccer

import "fracas"

// Seat is a place in a match of this game.
type Seat = fracas.Seat[Rules]

// Bot plays one seat of this game.
type Bot = fracas.Bot[View, Order]

// Game is what fracas.Run needs to know of this game.
var Game = fracas.Game[View, Order, Rules]{
	Name:       "soccer",
	BlankOrder: `{"action":"none","power":0.0,"direction":0.0,"x":0.0,"y":0.0,"foul":false,"right_direction":0.0,"turn_neck":0.0,"move_focus":0.0,"turn_focus":0.0,"say":"","signal":0,"listen_to":0,"substitute":0,"player_type":0}`,
	MergeEvents: func(older, newer *View) {
		newer.Events = append(older.Events, newer.Events...)
	},
}

type Vision string

const VisionAllRound Vision = "all_round"
const VisionCone Vision = "cone"
const VisionFull Vision = "full"

// Rules: The settings of a match.
type Rules struct {
	// Players a side; number 1 keeps goal.
	TeamSize int `msgpack:"team_size" json:"team_size"`

	// Each team has one more seat, its coach.
	Coaches bool `msgpack:"coaches" json:"coaches"`

	// The length of each half.
	HalfCycles int `msgpack:"half_cycles" json:"half_cycles"`

	// The length of two more halves after a draw; 0 for none.
	ExtraHalfCycles int `msgpack:"extra_half_cycles" json:"extra_half_cycles"`

	// Cycles to line up before a half.
	KickOffWait int `msgpack:"kick_off_wait" json:"kick_off_wait"`

	// `cone` and `all_round` are quantised; `full` is exact. The last two come every cycle.
	Vision Vision `msgpack:"vision" json:"vision"`

	// Scales the noise of motion and kicks; 0 for none.
	Noise float64 `msgpack:"noise" json:"noise"`

	// Whether the referee calls offside.
	Offside bool `msgpack:"offside" json:"offside"`

	// That the referee notices a foul.
	FoulChance float64 `msgpack:"foul_chance" json:"foul_chance"`

	// A team may use each player type once. If false, all may stay type 0.
	MixedTypes bool `msgpack:"mixed_types" json:"mixed_types"`
}

type Action string

const ActionCatch Action = "catch"
const ActionDash Action = "dash"
const ActionKick Action = "kick"
const ActionMove Action = "move"
const ActionNone Action = "none"
const ActionTackle Action = "tackle"
const ActionTurn Action = "turn"

type Width string

const WidthNarrow Width = "narrow"
const WidthNormal Width = "normal"
const WidthWide Width = "wide"

// Order: One action, and what may go with it. Values beyond the limits are clamped.
type Order struct {
	Action Action `msgpack:"action" json:"action"`

	// Of a dash, 0 to 100, or of a kick, -100 to 100.
	Power float64 `msgpack:"power" json:"power"`

	// Degrees from the body: of a dash, kick, tackle or catch; a turn's moment.
	Direction float64 `msgpack:"direction" json:"direction"`

	// Where to move to.
	X float64 `msgpack:"x" json:"x"`

	// Where to move to.
	Y float64 `msgpack:"y" json:"y"`

	// Make the tackle a deliberate foul.
	Foul bool `msgpack:"foul" json:"foul"`

	// For the right leg; `power` and `direction` are then the left's.
	RightPower *float64 `msgpack:"right_power,omitempty" json:"right_power,omitempty"`

	// Goes with `right_power`.
	RightDirection float64 `msgpack:"right_direction" json:"right_direction"`

	// Degrees to add to the neck's angle.
	TurnNeck float64 `msgpack:"turn_neck" json:"turn_neck"`

	// From now on see 60, 120 or 180 degrees, every 1, 2 or 3 cycles.
	Width *Width `msgpack:"width,omitempty" json:"width,omitempty"`

	// Metres to add to `focus_distance`, 0 to 40.
	MoveFocus float64 `msgpack:"move_focus" json:"move_focus"`

	// Degrees to add to `focus_direction`.
	TurnFocus float64 `msgpack:"turn_focus" json:"turn_focus"`

	// Carries 50 m. A coach reaches all its players, but not during `play_on`.
	Say string `msgpack:"say" json:"say"`

	// A number to say, 1 to 2^31 - 1, with the text or alone.
	Signal int `msgpack:"signal" json:"signal"`

	// Whom to hear if several speak now: a teammate's number, or minus a rival's.
	ListenTo int `msgpack:"listen_to" json:"listen_to"`

	// For a coach: the number that gets `player_type`.
	Substitute int `msgpack:"substitute" json:"substitute"`

	// An index into `types`.
	PlayerType int `msgpack:"player_type" json:"player_type"`
}

type Mode string

const ModeBackPass Mode = "back_pass"
const ModeBeforeKickOff Mode = "before_kick_off"
const ModeCatchFault Mode = "catch_fault"
const ModeCornerKick Mode = "corner_kick"
const ModeFoulCharge Mode = "foul_charge"
const ModeFreeKick Mode = "free_kick"
const ModeFreeKickFault Mode = "free_kick_fault"
const ModeGoal Mode = "goal"
const ModeGoalKick Mode = "goal_kick"
const ModeGoalieCatchBall Mode = "goalie_catch_ball"
const ModeIndirectFreeKick Mode = "indirect_free_kick"
const ModeKickIn Mode = "kick_in"
const ModeKickOff Mode = "kick_off"
const ModeOffside Mode = "offside"
const ModePlayOn Mode = "play_on"
const ModeTimeOver Mode = "time_over"

type Team string

const TeamNone Team = "none"
const TeamOurs Team = "ours"
const TeamTheirs Team = "theirs"

// Me: Your own player, exactly. All zeros for a coach.
type Me struct {
	X float64 `msgpack:"x" json:"x"`

	Y float64 `msgpack:"y" json:"y"`

	// Metres a cycle: how far it will coast in the next one.
	Vx float64 `msgpack:"vx" json:"vx"`

	// Metres a cycle: how far it will coast in the next one.
	Vy float64 `msgpack:"vy" json:"vy"`

	// Degrees from +x towards +y, -180 to 180.
	Body float64 `msgpack:"body" json:"body"`

	// From the body, -90 to 90. You look along body + neck.
	Neck float64 `msgpack:"neck" json:"neck"`

	// Up to 8000. At 2400 or less it does lasting harm.
	Stamina float64 `msgpack:"stamina" json:"stamina"`

	// Scales every dash.
	Effort float64 `msgpack:"effort" json:"effort"`

	// The stamina that can still be regained in this half.
	Capacity float64 `msgpack:"capacity" json:"capacity"`

	// Of the view cone.
	Width Width `msgpack:"width" json:"width"`

	FocusDistance float64 `msgpack:"focus_distance" json:"focus_distance"`

	// From where you look.
	FocusDirection float64 `msgpack:"focus_direction" json:"focus_direction"`

	// Your last action, or `none` if it was ignored or failed.
	Did Action `msgpack:"did" json:"did"`

	// Cycles until you can act again after a tackle.
	Tackling int `msgpack:"tackling" json:"tackling"`

	// Cycles until you can act again after being fouled.
	Fouled int `msgpack:"fouled" json:"fouled"`

	// In the last cycle, a sum of: 1 ball, 2 player, 4 post.
	Collided int `msgpack:"collided" json:"collided"`

	// An index into `types`, which the next four fields come from.
	Type int `msgpack:"type" json:"type"`

	// The share of its velocity that a player keeps each cycle.
	Decay float64 `msgpack:"decay" json:"decay"`

	// A turn is divided by 1 + inertia * speed.
	Inertia float64 `msgpack:"inertia" json:"inertia"`

	// Acceleration for each unit of a dash's power.
	DashRate float64 `msgpack:"dash_rate" json:"dash_rate"`

	// The widest gap between player and ball at which it can kick.
	KickableMargin float64 `msgpack:"kickable_margin" json:"kickable_margin"`
}

// Ball: The ball, as you see it in this cycle.
type Ball struct {
	// If false, the rest is 0.
	Seen bool `msgpack:"seen" json:"seen"`

	X float64 `msgpack:"x" json:"x"`

	Y float64 `msgpack:"y" json:"y"`

	// If false, its velocity is unknown, and given as 0.
	Detailed bool `msgpack:"detailed" json:"detailed"`

	// Metres a cycle: how far it will coast in the next one.
	Vx float64 `msgpack:"vx" json:"vx"`

	// Metres a cycle: how far it will coast in the next one.
	Vy float64 `msgpack:"vy" json:"vy"`
}

// Sighting: Another player, as you see it in this cycle.
type Sighting struct {
	// `none` for one within 3 m but outside the cone.
	Team Team `msgpack:"team" json:"team"`

	// From 1. If 0, only its team and place are known.
	Number int `msgpack:"number" json:"number"`

	X float64 `msgpack:"x" json:"x"`

	Y float64 `msgpack:"y" json:"y"`

	// Metres a cycle: how far it will coast in the next one.
	Vx float64 `msgpack:"vx" json:"vx"`

	// Metres a cycle: how far it will coast in the next one.
	Vy float64 `msgpack:"vy" json:"vy"`

	// Degrees from +x towards +y, -180 to 180.
	Body float64 `msgpack:"body" json:"body"`

	// Where it looks, as an angle like `body`.
	Face float64 `msgpack:"face" json:"face"`

	// `kick` if it just tried one, `tackle` while down, or `none`.
	Doing Action `msgpack:"doing" json:"doing"`
}

// PlayerType: One of the builds that were drawn for this match.
type PlayerType struct {
	// The share of its velocity that a player keeps each cycle.
	Decay float64 `msgpack:"decay" json:"decay"`

	// A turn is divided by 1 + inertia * speed.
	Inertia float64 `msgpack:"inertia" json:"inertia"`

	// Acceleration for each unit of a dash's power.
	DashRate float64 `msgpack:"dash_rate" json:"dash_rate"`

	// The widest gap between player and ball at which it can kick.
	KickableMargin float64 `msgpack:"kickable_margin" json:"kickable_margin"`

	KickNoise float64 `msgpack:"kick_noise" json:"kick_noise"`

	// The most stamina regained in a cycle.
	StaminaGain float64 `msgpack:"stamina_gain" json:"stamina_gain"`

	// What a dash can still spend at no stamina.
	ExtraStamina float64 `msgpack:"extra_stamina" json:"extra_stamina"`

	EffortMax float64 `msgpack:"effort_max" json:"effort_max"`

	EffortMin float64 `msgpack:"effort_min" json:"effort_min"`

	// A catch reaches 1.2 m times this, but less surely.
	CatchStretch float64 `msgpack:"catch_stretch" json:"catch_stretch"`
}

type Decision string

const DecisionBackPass Decision = "back_pass"
const DecisionBeforeKickOff Decision = "before_kick_off"
const DecisionCatchFault Decision = "catch_fault"
const DecisionCornerKick Decision = "corner_kick"
const DecisionDropBall Decision = "drop_ball"
const DecisionFoulCharge Decision = "foul_charge"
const DecisionFreeKick Decision = "free_kick"
const DecisionFreeKickFault Decision = "free_kick_fault"
const DecisionGoal Decision = "goal"
const DecisionGoalKick Decision = "goal_kick"
const DecisionGoalieCatchBall Decision = "goalie_catch_ball"
const DecisionHalfTime Decision = "half_time"
const DecisionIndirectFreeKick Decision = "indirect_free_kick"
const DecisionKickIn Decision = "kick_in"
const DecisionKickOff Decision = "kick_off"
const DecisionOffside Decision = "offside"
const DecisionPlayOn Decision = "play_on"
const DecisionRedCard Decision = "red_card"
const DecisionTimeExtended Decision = "time_extended"
const DecisionTimeOver Decision = "time_over"
const DecisionTimeUp Decision = "time_up"
const DecisionYellowCard Decision = "yellow_card"

// Call: The referee announced something.
type Call struct {
	Kind string `msgpack:"kind" json:"kind"`

	Call Decision `msgpack:"call" json:"call"`

	// That takes the restart, that scored, or that offended.
	Team Team `msgpack:"team" json:"team"`

	// Who is shown a card; otherwise 0.
	Number int `msgpack:"number" json:"number"`
}

// Heard: A player spoke in the last cycle. It may be you.
type Heard struct {
	Kind string `msgpack:"kind" json:"kind"`

	Team Team `msgpack:"team" json:"team"`

	// 0 for an opponent, unless you are a coach.
	Number int `msgpack:"number" json:"number"`

	// Whole degrees from your body.
	Direction float64 `msgpack:"direction" json:"direction"`

	Text string `msgpack:"text" json:"text"`

	Signal int `msgpack:"signal" json:"signal"`
}

// Advice: Your coach spoke in the last cycle.
type Advice struct {
	Kind string `msgpack:"kind" json:"kind"`

	Text string `msgpack:"text" json:"text"`

	Signal int `msgpack:"signal" json:"signal"`
}

// Substitution: A player was given another type.
type Substitution struct {
	Kind string `msgpack:"kind" json:"kind"`

	Team Team `msgpack:"team" json:"team"`

	Number int `msgpack:"number" json:"number"`

	// An index into `types`; -1 for an opponent.
	Type int `msgpack:"type" json:"type"`
}

// Event is one of *Call, *Heard, *Advice, *Substitution.
type Event interface{ isEvent() }

func (*Call) isEvent() {}

func (*Heard) isEvent() {}

func (*Advice) isEvent() {}

func (*Substitution) isEvent() {}

type EventList []Event

// UnmarshalMsgpack drops the kinds that it does not know.
func (list *EventList) UnmarshalMsgpack(data []byte) (err error) {
	*list, err = fracas.DecodeUnions(data, "kind", func(tag string) Event {
		switch tag {
		case "call":
			return new(Call)
		case "heard":
			return new(Heard)
		case "advice":
			return new(Advice)
		case "substitution":
			return new(Substitution)
		}
		return nil
	})
	return err
}

// View: All that a member of a team knows after a cycle.
type View struct {
	// The round's clock in cycles. It stands still in stoppages.
	Time int `msgpack:"time" json:"time"`

	Mode Mode `msgpack:"mode" json:"mode"`

	// Who takes the restart that is under way, or that is coming.
	Restart Team `msgpack:"restart" json:"restart"`

	// Cycles since the mode last changed.
	ModeAge int `msgpack:"mode_age" json:"mode_age"`

	GoalsFor int `msgpack:"goals_for" json:"goals_for"`

	GoalsAgainst int `msgpack:"goals_against" json:"goals_against"`

	Me Me `msgpack:"me" json:"me"`

	// If false, no sight was due: `ball` and `others` are empty.
	Looked bool `msgpack:"looked" json:"looked"`

	Ball Ball `msgpack:"ball" json:"ball"`

	Others []Sighting `msgpack:"others" json:"others"`

	// Empty from the first kick-off on.
	Types []PlayerType `msgpack:"types" json:"types"`

	Events EventList `msgpack:"events" json:"events"`
}
