// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

// Package keepaway holds the types of a game. Keepers pass the ball round a square for as long as the
// takers let them.
package keepaway

import "fracas"
import "fracas/games/soccer"

// Seat is a place in a match of this game.
type Seat = fracas.Seat[Rules]

// Bot plays one seat of this game.
type Bot = fracas.Bot[View, Order]

// Game is what fracas.Run needs to know of this game.
var Game = fracas.Game[View, Order, Rules]{
	Name:       "keepaway",
	BlankOrder: `{"action":"none","power":0.0,"direction":0.0,"x":0.0,"y":0.0,"foul":false,"right_direction":0.0,"turn_neck":0.0,"move_focus":0.0,"turn_focus":0.0,"say":"","signal":0,"listen_to":0,"substitute":0,"player_type":0}`,
	MergeEvents: func(older, newer *View) {
		newer.Events = append(older.Events, newer.Events...)
	},
}

type Action = soccer.Action

const ActionCatch = soccer.ActionCatch
const ActionDash = soccer.ActionDash
const ActionKick = soccer.ActionKick
const ActionMove = soccer.ActionMove
const ActionNone = soccer.ActionNone
const ActionTackle = soccer.ActionTackle
const ActionTurn = soccer.ActionTurn

type Width = soccer.Width

const WidthNarrow = soccer.WidthNarrow
const WidthNormal = soccer.WidthNormal
const WidthWide = soccer.WidthWide

type Order = soccer.Order

type Mode = soccer.Mode

const ModeBackPass = soccer.ModeBackPass
const ModeBeforeKickOff = soccer.ModeBeforeKickOff
const ModeCatchFault = soccer.ModeCatchFault
const ModeCornerKick = soccer.ModeCornerKick
const ModeFoulCharge = soccer.ModeFoulCharge
const ModeFreeKick = soccer.ModeFreeKick
const ModeFreeKickFault = soccer.ModeFreeKickFault
const ModeGoal = soccer.ModeGoal
const ModeGoalKick = soccer.ModeGoalKick
const ModeGoalieCatchBall = soccer.ModeGoalieCatchBall
const ModeIndirectFreeKick = soccer.ModeIndirectFreeKick
const ModeKickIn = soccer.ModeKickIn
const ModeKickOff = soccer.ModeKickOff
const ModeOffside = soccer.ModeOffside
const ModePlayOn = soccer.ModePlayOn
const ModeTimeOver = soccer.ModeTimeOver

type Team = soccer.Team

const TeamNone = soccer.TeamNone
const TeamOurs = soccer.TeamOurs
const TeamTheirs = soccer.TeamTheirs

type Me = soccer.Me

type Ball = soccer.Ball

type Sighting = soccer.Sighting

type PlayerType = soccer.PlayerType

type Decision = soccer.Decision

const DecisionBackPass = soccer.DecisionBackPass
const DecisionBeforeKickOff = soccer.DecisionBeforeKickOff
const DecisionCatchFault = soccer.DecisionCatchFault
const DecisionCornerKick = soccer.DecisionCornerKick
const DecisionDropBall = soccer.DecisionDropBall
const DecisionFoulCharge = soccer.DecisionFoulCharge
const DecisionFreeKick = soccer.DecisionFreeKick
const DecisionFreeKickFault = soccer.DecisionFreeKickFault
const DecisionGoal = soccer.DecisionGoal
const DecisionGoalKick = soccer.DecisionGoalKick
const DecisionGoalieCatchBall = soccer.DecisionGoalieCatchBall
const DecisionHalfTime = soccer.DecisionHalfTime
const DecisionIndirectFreeKick = soccer.DecisionIndirectFreeKick
const DecisionKickIn = soccer.DecisionKickIn
const DecisionKickOff = soccer.DecisionKickOff
const DecisionOffside = soccer.DecisionOffside
const DecisionPlayOn = soccer.DecisionPlayOn
const DecisionRedCard = soccer.DecisionRedCard
const DecisionTimeExtended = soccer.DecisionTimeExtended
const DecisionTimeOver = soccer.DecisionTimeOver
const DecisionTimeUp = soccer.DecisionTimeUp
const DecisionYellowCard = soccer.DecisionYellowCard

type Call = soccer.Call

type Heard = soccer.Heard

type Advice = soccer.Advice

type Substitution = soccer.Substitution

type Event = soccer.Event
type EventList = soccer.EventList

type View = soccer.View

type Vision string

const VisionAllRound Vision = "all_round"
const VisionCone Vision = "cone"
const VisionFull Vision = "full"

// Rules: The settings of a match.
type Rules struct {
	// How many keep the ball.
	Keepers int `msgpack:"keepers" json:"keepers"`

	// How many try to take it.
	Takers int `msgpack:"takers" json:"takers"`

	// The side of the square, in metres.
	Size float64 `msgpack:"size" json:"size"`

	// The longest an episode lasts.
	EpisodeCycles int `msgpack:"episode_cycles" json:"episode_cycles"`

	// An episode this long scores the same for both sides.
	ParSeconds float64 `msgpack:"par_seconds" json:"par_seconds"`

	// `cone` and `all_round` are quantised; `full` is exact. The last two come every cycle.
	Vision Vision `msgpack:"vision" json:"vision"`

	// Scales the noise of motion and kicks; 0 for none.
	Noise float64 `msgpack:"noise" json:"noise"`

	// Stamina comes back at once, as in the benchmark.
	Tireless bool `msgpack:"tireless" json:"tireless"`
}
