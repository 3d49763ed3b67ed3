// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

// Package rtb holds the types of a game. Robots with momentum, a cannon and one radar ray, by
// RealTimeBattle's rules.
package rtb

import "fracas"

// Seat is a place in a match of this game.
type Seat = fracas.Seat[Rules]

// Bot plays one seat of this game.
type Bot = fracas.Bot[View, Order]

// Game is what fracas.Run needs to know of this game.
var Game = fracas.Game[View, Order, Rules]{
	Name:       "rtb",
	BlankOrder: `{"shoot":0.0,"body":{"kind":"keep","speed":0.0,"angle":0.0,"low":0.0,"high":0.0},"cannon":{"kind":"keep","speed":0.0,"angle":0.0,"low":0.0,"high":0.0},"radar":{"kind":"keep","speed":0.0,"angle":0.0,"low":0.0,"high":0.0},"team":0}`,
	MergeEvents: func(older, newer *View) {
		newer.Events = append(older.Events, newer.Events...)
	},
}

// Rules: The settings of a match.
type Rules struct {
	// The time that passes in a tick.
	StepSeconds float64 `msgpack:"step_seconds" json:"step_seconds"`

	// Seconds after which a round is drawn.
	Timeout float64 `msgpack:"timeout" json:"timeout"`

	// What a robot is told of its place: 0 nothing, 1 relative to its start, 2 all.
	Coordinates int `msgpack:"coordinates" json:"coordinates"`

	// Radians a second.
	BodyTurnLimit float64 `msgpack:"body_turn_limit" json:"body_turn_limit"`

	// Radians a second.
	CannonTurnLimit float64 `msgpack:"cannon_turn_limit" json:"cannon_turn_limit"`

	// Radians a second.
	RadarTurnLimit float64 `msgpack:"radar_turn_limit" json:"radar_turn_limit"`

	// The engine's most, forwards.
	MaxAcceleration float64 `msgpack:"max_acceleration" json:"max_acceleration"`

	// The engine's most, backwards.
	MinAcceleration float64 `msgpack:"min_acceleration" json:"min_acceleration"`

	// A robot's energy when a round begins.
	StartEnergy float64 `msgpack:"start_energy" json:"start_energy"`

	// The most energy that a robot can hold.
	MaxEnergy float64 `msgpack:"max_energy" json:"max_energy"`

	// Energy is told to the nearest multiple.
	EnergyLevels int `msgpack:"energy_levels" json:"energy_levels"`

	// Added to the shooter's own velocity.
	ShotSpeed float64 `msgpack:"shot_speed" json:"shot_speed"`

	// A weaker shot is not fired.
	ShotMinEnergy float64 `msgpack:"shot_min_energy" json:"shot_min_energy"`

	// The most charge that a cannon holds.
	ShotMaxEnergy float64 `msgpack:"shot_max_energy" json:"shot_max_energy"`

	// Charge gained a second.
	ShotRefill float64 `msgpack:"shot_refill" json:"shot_refill"`

	// A shot's size.
	ShotRadius float64 `msgpack:"shot_radius" json:"shot_radius"`

	// The share of a shot that its shooter loses.
	ShootingPenalty float64 `msgpack:"shooting_penalty" json:"shooting_penalty"`

	// Multiplies both frictions.
	Gravity float64 `msgpack:"gravity" json:"gravity"`

	// The share of speed lost a second.
	AirResistance float64 `msgpack:"air_resistance" json:"air_resistance"`

	// Along the body, with the brake off.
	RollFriction float64 `msgpack:"roll_friction" json:"roll_friction"`

	// Across the body, and along it if braking.
	SlideFriction float64 `msgpack:"slide_friction" json:"slide_friction"`

	// A robot's size.
	RobotRadius float64 `msgpack:"robot_radius" json:"robot_radius"`

	// Multiplies the damage of a collision.
	RobotMass float64 `msgpack:"robot_mass" json:"robot_mass"`

	// The whole angle of a robot's front.
	FrontWidth float64 `msgpack:"front_width" json:"front_width"`

	// How well the front rebounds.
	FrontBounce float64 `msgpack:"front_bounce" json:"front_bounce"`

	// How much the front hurts.
	FrontHardness float64 `msgpack:"front_hardness" json:"front_hardness"`

	// The share of damage that the front stops.
	FrontProtection float64 `msgpack:"front_protection" json:"front_protection"`

	// How well the rest of a robot rebounds.
	SideBounce float64 `msgpack:"side_bounce" json:"side_bounce"`

	// How much the rest hurts.
	SideHardness float64 `msgpack:"side_hardness" json:"side_hardness"`

	// The share of damage that the rest stops.
	SideProtection float64 `msgpack:"side_protection" json:"side_protection"`

	// The least that a cookie gives.
	CookieMinEnergy float64 `msgpack:"cookie_min_energy" json:"cookie_min_energy"`

	// The most that a cookie gives.
	CookieMaxEnergy float64 `msgpack:"cookie_max_energy" json:"cookie_max_energy"`

	// New cookies a second, on average.
	CookieRate float64 `msgpack:"cookie_rate" json:"cookie_rate"`

	// A cookie's size.
	CookieRadius float64 `msgpack:"cookie_radius" json:"cookie_radius"`

	// The least that a mine takes.
	MineMinEnergy float64 `msgpack:"mine_min_energy" json:"mine_min_energy"`

	// The most that a mine takes.
	MineMaxEnergy float64 `msgpack:"mine_max_energy" json:"mine_max_energy"`

	// New mines a second, on average.
	MineRate float64 `msgpack:"mine_rate" json:"mine_rate"`

	// A mine's size.
	MineRadius float64 `msgpack:"mine_radius" json:"mine_radius"`

	// Multiplies every length in the arena.
	ArenaScale float64 `msgpack:"arena_scale" json:"arena_scale"`

	// square, orbit, stadium, hangar, or an .arena file, sent as its text.
	Arena string `msgpack:"arena" json:"arena"`
}

type TurnKind string

const TurnKindKeep TurnKind = "keep"
const TurnKindRotate TurnKind = "rotate"
const TurnKindRotateBy TurnKind = "rotate_by"
const TurnKindRotateTo TurnKind = "rotate_to"
const TurnKindSweep TurnKind = "sweep"

// Turn: How one part turns from now on. The body can neither `rotate_to` nor `sweep`.
type Turn struct {
	Kind TurnKind `msgpack:"kind" json:"kind"`

	// Radians a second, up to the part's limit. Signed for `rotate` and `sweep`.
	Speed float64 `msgpack:"speed" json:"speed"`

	// The amount of `rotate_by`, or the goal of `rotate_to`.
	Angle float64 `msgpack:"angle" json:"angle"`

	// The clockwise end of a `sweep`.
	Low float64 `msgpack:"low" json:"low"`

	// The anticlockwise end of a `sweep`.
	High float64 `msgpack:"high" json:"high"`
}

// Order: New commands. Engine, brake and turns hold until they are changed, so a field left out keeps them.
type Order struct {
	// Clamped to the engine's range, -0.5 to 2.
	Accelerate *float64 `msgpack:"accelerate,omitempty" json:"accelerate,omitempty"`

	// 0 to 1. It does not cut the engine.
	Brake *float64 `msgpack:"brake,omitempty" json:"brake,omitempty"`

	// A shot's energy, as far as the charge goes.
	Shoot float64 `msgpack:"shoot" json:"shoot"`

	Body Turn `msgpack:"body" json:"body"`

	Cannon Turn `msgpack:"cannon" json:"cannon"`

	Radar Turn `msgpack:"radar" json:"radar"`

	// In a round's first order, any number but 0 joins that team.
	Team int `msgpack:"team" json:"team"`
}

// Me: Your own robot. Place and speed are those after this tick's turning, and before its move.
type Me struct {
	// Like `y` and `heading`, 0 if the rule `coordinates` is 0.
	X float64 `msgpack:"x" json:"x"`

	Y float64 `msgpack:"y" json:"y"`

	// Never wrapped: it counts whole turns.
	Heading float64 `msgpack:"heading" json:"heading"`

	// Never negative.
	Speed float64 `msgpack:"speed" json:"speed"`

	// From the body's heading.
	CannonAngle float64 `msgpack:"cannon_angle" json:"cannon_angle"`

	// To the nearest multiple of `energy_levels`.
	Energy float64 `msgpack:"energy" json:"energy"`

	// The most energy that a shot can have now.
	Charge float64 `msgpack:"charge" json:"charge"`

	// False only in the view that ends a round.
	Alive bool `msgpack:"alive" json:"alive"`

	// How many of your shots in this round vanished, as too many were in flight.
	ShotsLost int `msgpack:"shots_lost" json:"shots_lost"`
}

type ObjectKind string

const ObjectKindCookie ObjectKind = "cookie"
const ObjectKindMine ObjectKind = "mine"
const ObjectKindNothing ObjectKind = "nothing"
const ObjectKindRobot ObjectKind = "robot"
const ObjectKindShot ObjectKind = "shot"
const ObjectKindWall ObjectKind = "wall"

// Radar: The first thing on one ray from your centre. In a round's first view it is nothing.
type Radar struct {
	Object ObjectKind `msgpack:"object" json:"object"`

	// To its edge; 1e10 for nothing.
	Distance float64 `msgpack:"distance" json:"distance"`

	// The radar's, from the body's heading.
	Angle float64 `msgpack:"angle" json:"angle"`

	// A robot's, rounded like your own; otherwise 0.
	Energy float64 `msgpack:"energy" json:"energy"`

	// It is a robot that named the same `team` as you.
	Teammate bool `msgpack:"teammate" json:"teammate"`

	// How many of this tick's events came before it.
	EarlierEvents int `msgpack:"earlier_events" json:"earlier_events"`
}

// Collision: You touched something, or were shot.
type Collision struct {
	Kind string `msgpack:"kind" json:"kind"`

	Object ObjectKind `msgpack:"object" json:"object"`

	// Where, from the body's heading. Not wrapped.
	Angle float64 `msgpack:"angle" json:"angle"`
}

// RotationReached: A `rotate_by` or a `rotate_to` is complete.
type RotationReached struct {
	Kind string `msgpack:"kind" json:"kind"`

	// A sum of 1 for the body, 2 for the cannon and 4 for the radar.
	Parts int `msgpack:"parts" json:"parts"`
}

// SweepReversed: A sweep came to one of its ends.
type SweepReversed struct {
	Kind string `msgpack:"kind" json:"kind"`

	// A sum of 1 for the body, 2 for the cannon and 4 for the radar.
	Parts int `msgpack:"parts" json:"parts"`
}

// Event is one of *Collision, *RotationReached, *SweepReversed.
type Event interface{ isEvent() }

func (*Collision) isEvent() {}

func (*RotationReached) isEvent() {}

func (*SweepReversed) isEvent() {}

type EventList []Event

// UnmarshalMsgpack drops the kinds that it does not know.
func (list *EventList) UnmarshalMsgpack(data []byte) (err error) {
	*list, err = fracas.DecodeUnions(data, "kind", func(tag string) Event {
		switch tag {
		case "collision":
			return new(Collision)
		case "rotation_reached":
			return new(RotationReached)
		case "sweep_reversed":
			return new(SweepReversed)
		}
		return nil
	})
	return err
}

// View: All that a robot knows after a tick.
type View struct {
	// Seconds since this round began: 0 in its first view.
	Time float64 `msgpack:"time" json:"time"`

	// How many are alive, you included.
	RobotsLeft int `msgpack:"robots_left" json:"robots_left"`

	Me Me `msgpack:"me" json:"me"`

	Radar Radar `msgpack:"radar" json:"radar"`

	// Oldest first.
	Events EventList `msgpack:"events" json:"events"`
}
