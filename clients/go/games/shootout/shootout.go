// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

// Package shootout holds the types of a game. Penalty kicks between a shooter and a goalkeeper, who first
// have time to learn.
package shootout

import "fracas"

// Seat is a place in a match of this game.
type Seat = fracas.Seat[Rules]

// Bot plays one seat of this game.
type Bot = fracas.Bot[View, Order]

// Game is what fracas.Run needs to know of this game.
var Game = fracas.Game[View, Order, Rules]{
	Name:       "shootout",
	BlankOrder: `{"direction":0,"angle":0,"height":0,"power":0}`,
	MergeEvents: func(older, newer *View) {
		newer.Events = append(older.Events, newer.Events...)
	},
}

type RulesSight string

const RulesSightBlind RulesSight = "blind"
const RulesSightExact RulesSight = "exact"
const RulesSightRough RulesSight = "rough"

// Rules: The settings of a match.
type Rules struct {
	// Kicks that begin each round, and do not score.
	LearnKicks int `msgpack:"learn_kicks" json:"learn_kicks"`

	// Kicks that follow, and score.
	PlayKicks int `msgpack:"play_kicks" json:"play_kicks"`

	// The bots swap roles after each round. Otherwise the first always shoots.
	ChangeEnds bool `msgpack:"change_ends" json:"change_ends"`

	// How well the keeper sees a kick before diving.
	Sight RulesSight `msgpack:"sight" json:"sight"`

	// The shooter also picks how hard to kick.
	Power bool `msgpack:"power" json:"power"`

	// The strongest crosswind, in metres a second.
	Wind int `msgpack:"wind" json:"wind"`

	// Metres a second squared; Earth has 9.81.
	Gravity float64 `msgpack:"gravity" json:"gravity"`
}

// Order: A kick or a dive. A field left out is 0; values beyond the limits are clamped.
type Order struct {
	// -3 to 3, from left to right. 2 is just inside the post.
	Direction int `msgpack:"direction" json:"direction"`

	// -2 to 2: the kick's direction that a dive covers.
	Angle int `msgpack:"angle" json:"angle"`

	// 0 to 3 for a kick, and 0 to 2 for a dive.
	Height int `msgpack:"height" json:"height"`

	// -1 is soft and 1 hard, if the rule `power` is on.
	Power int `msgpack:"power" json:"power"`
}

type ViewRole string

const ViewRoleKeeper ViewRole = "keeper"
const ViewRoleShooter ViewRole = "shooter"

type Phase string

const PhaseLearn Phase = "learn"
const PhasePlay Phase = "play"

// Kick: A shooter's choice.
type Kick struct {
	// -3 to 3, from left to right. 2 is just inside the post.
	Direction int `msgpack:"direction" json:"direction"`

	// 0 to 3, from the ground up. 2 is just under the bar.
	Height int `msgpack:"height" json:"height"`

	// -1 is soft and 1 hard, if the rule `power` is on.
	Power int `msgpack:"power" json:"power"`
}

// Dive: A keeper's choice.
type Dive struct {
	// -2 to 2: the kick's direction that a dive covers.
	Angle int `msgpack:"angle" json:"angle"`

	// 0 to 2: the kick's height that it covers.
	Height int `msgpack:"height" json:"height"`
}

// Goal: The last kick went in.
type Goal struct {
	Kind string `msgpack:"kind" json:"kind"`

	// Only the kicks of `play` score.
	Phase Phase `msgpack:"phase" json:"phase"`

	// Metres a second, blowing to the right.
	Wind int `msgpack:"wind" json:"wind"`

	Kick Kick `msgpack:"kick" json:"kick"`

	// The kick as the keeper saw it.
	Seen Kick `msgpack:"seen" json:"seen"`

	Dive Dive `msgpack:"dive" json:"dive"`

	// Where the ball reached the line: metres right of the middle.
	X float64 `msgpack:"x" json:"x"`

	// And metres above the ground.
	Y float64 `msgpack:"y" json:"y"`
}

// Save: The keeper stopped the last kick.
type Save struct {
	Kind string `msgpack:"kind" json:"kind"`

	// Only the kicks of `play` score.
	Phase Phase `msgpack:"phase" json:"phase"`

	// Metres a second, blowing to the right.
	Wind int `msgpack:"wind" json:"wind"`

	Kick Kick `msgpack:"kick" json:"kick"`

	// The kick as the keeper saw it.
	Seen Kick `msgpack:"seen" json:"seen"`

	Dive Dive `msgpack:"dive" json:"dive"`

	// Where the ball reached the line: metres right of the middle.
	X float64 `msgpack:"x" json:"x"`

	// And metres above the ground.
	Y float64 `msgpack:"y" json:"y"`
}

// Miss: The last kick went wide or over.
type Miss struct {
	Kind string `msgpack:"kind" json:"kind"`

	// Only the kicks of `play` score.
	Phase Phase `msgpack:"phase" json:"phase"`

	// Metres a second, blowing to the right.
	Wind int `msgpack:"wind" json:"wind"`

	Kick Kick `msgpack:"kick" json:"kick"`

	// The kick as the keeper saw it.
	Seen Kick `msgpack:"seen" json:"seen"`

	Dive Dive `msgpack:"dive" json:"dive"`

	// Where the ball reached the line: metres right of the middle.
	X float64 `msgpack:"x" json:"x"`

	// And metres above the ground.
	Y float64 `msgpack:"y" json:"y"`
}

// Event is one of *Goal, *Save, *Miss.
type Event interface{ isEvent() }

func (*Goal) isEvent() {}

func (*Save) isEvent() {}

func (*Miss) isEvent() {}

type EventList []Event

// UnmarshalMsgpack drops the kinds that it does not know.
func (list *EventList) UnmarshalMsgpack(data []byte) (err error) {
	*list, err = fracas.DecodeUnions(data, "kind", func(tag string) Event {
		switch tag {
		case "goal":
			return new(Goal)
		case "save":
			return new(Save)
		case "miss":
			return new(Miss)
		}
		return nil
	})
	return err
}

// View: All that a player knows when it is its turn.
type View struct {
	// Yours, in this round.
	Role ViewRole `msgpack:"role" json:"role"`

	// Only the kicks of `play` score.
	Phase Phase `msgpack:"phase" json:"phase"`

	// The kicks of this round before this one.
	Taken int `msgpack:"taken" json:"taken"`

	// Metres a second, blowing to the right.
	Wind int `msgpack:"wind" json:"wind"`

	// This kick as a keeper sees it. All 0 if blind, or the shooter.
	Seen Kick `msgpack:"seen" json:"seen"`

	// What became of the kick before.
	Events EventList `msgpack:"events" json:"events"`
}
