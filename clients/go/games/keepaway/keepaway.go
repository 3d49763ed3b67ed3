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

type OrderAction = soccer.OrderAction

const OrderActionCatch = soccer.OrderActionCatch
const OrderActionDash = soccer.OrderActionDash
const OrderActionKick = soccer.OrderActionKick
const OrderActionMove = soccer.OrderActionMove
const OrderActionNone = soccer.OrderActionNone
const OrderActionTackle = soccer.OrderActionTackle
const OrderActionTurn = soccer.OrderActionTurn

type OrderWidth = soccer.OrderWidth

const OrderWidthNarrow = soccer.OrderWidthNarrow
const OrderWidthNormal = soccer.OrderWidthNormal
const OrderWidthWide = soccer.OrderWidthWide

type Order = soccer.Order

type ViewMode = soccer.ViewMode

const ViewModeBackPass = soccer.ViewModeBackPass
const ViewModeBeforeKickOff = soccer.ViewModeBeforeKickOff
const ViewModeCatchFault = soccer.ViewModeCatchFault
const ViewModeCornerKick = soccer.ViewModeCornerKick
const ViewModeFoulCharge = soccer.ViewModeFoulCharge
const ViewModeFreeKick = soccer.ViewModeFreeKick
const ViewModeFreeKickFault = soccer.ViewModeFreeKickFault
const ViewModeGoal = soccer.ViewModeGoal
const ViewModeGoalKick = soccer.ViewModeGoalKick
const ViewModeGoalieCatchBall = soccer.ViewModeGoalieCatchBall
const ViewModeIndirectFreeKick = soccer.ViewModeIndirectFreeKick
const ViewModeKickIn = soccer.ViewModeKickIn
const ViewModeKickOff = soccer.ViewModeKickOff
const ViewModeOffside = soccer.ViewModeOffside
const ViewModePlayOn = soccer.ViewModePlayOn
const ViewModeTimeOver = soccer.ViewModeTimeOver

type ViewRestart = soccer.ViewRestart

const ViewRestartNone = soccer.ViewRestartNone
const ViewRestartOurs = soccer.ViewRestartOurs
const ViewRestartTheirs = soccer.ViewRestartTheirs

type MeWidth = soccer.MeWidth

const MeWidthNarrow = soccer.MeWidthNarrow
const MeWidthNormal = soccer.MeWidthNormal
const MeWidthWide = soccer.MeWidthWide

type MeDid = soccer.MeDid

const MeDidCatch = soccer.MeDidCatch
const MeDidDash = soccer.MeDidDash
const MeDidKick = soccer.MeDidKick
const MeDidMove = soccer.MeDidMove
const MeDidNone = soccer.MeDidNone
const MeDidTackle = soccer.MeDidTackle
const MeDidTurn = soccer.MeDidTurn

type Me = soccer.Me

type Ball = soccer.Ball

type SightingTeam = soccer.SightingTeam

const SightingTeamNone = soccer.SightingTeamNone
const SightingTeamOurs = soccer.SightingTeamOurs
const SightingTeamTheirs = soccer.SightingTeamTheirs

type SightingDoing = soccer.SightingDoing

const SightingDoingCatch = soccer.SightingDoingCatch
const SightingDoingDash = soccer.SightingDoingDash
const SightingDoingKick = soccer.SightingDoingKick
const SightingDoingMove = soccer.SightingDoingMove
const SightingDoingNone = soccer.SightingDoingNone
const SightingDoingTackle = soccer.SightingDoingTackle
const SightingDoingTurn = soccer.SightingDoingTurn

type Sighting = soccer.Sighting

type PlayerType = soccer.PlayerType

type CallCall = soccer.CallCall

const CallCallBackPass = soccer.CallCallBackPass
const CallCallBeforeKickOff = soccer.CallCallBeforeKickOff
const CallCallCatchFault = soccer.CallCallCatchFault
const CallCallCornerKick = soccer.CallCallCornerKick
const CallCallDropBall = soccer.CallCallDropBall
const CallCallFoulCharge = soccer.CallCallFoulCharge
const CallCallFreeKick = soccer.CallCallFreeKick
const CallCallFreeKickFault = soccer.CallCallFreeKickFault
const CallCallGoal = soccer.CallCallGoal
const CallCallGoalKick = soccer.CallCallGoalKick
const CallCallGoalieCatchBall = soccer.CallCallGoalieCatchBall
const CallCallHalfTime = soccer.CallCallHalfTime
const CallCallIndirectFreeKick = soccer.CallCallIndirectFreeKick
const CallCallKickIn = soccer.CallCallKickIn
const CallCallKickOff = soccer.CallCallKickOff
const CallCallOffside = soccer.CallCallOffside
const CallCallPlayOn = soccer.CallCallPlayOn
const CallCallRedCard = soccer.CallCallRedCard
const CallCallTimeExtended = soccer.CallCallTimeExtended
const CallCallTimeOver = soccer.CallCallTimeOver
const CallCallTimeUp = soccer.CallCallTimeUp
const CallCallYellowCard = soccer.CallCallYellowCard

type CallTeam = soccer.CallTeam

const CallTeamNone = soccer.CallTeamNone
const CallTeamOurs = soccer.CallTeamOurs
const CallTeamTheirs = soccer.CallTeamTheirs

type Call = soccer.Call

type HeardTeam = soccer.HeardTeam

const HeardTeamNone = soccer.HeardTeamNone
const HeardTeamOurs = soccer.HeardTeamOurs
const HeardTeamTheirs = soccer.HeardTeamTheirs

type Heard = soccer.Heard

type Advice = soccer.Advice

type SubstitutionTeam = soccer.SubstitutionTeam

const SubstitutionTeamNone = soccer.SubstitutionTeamNone
const SubstitutionTeamOurs = soccer.SubstitutionTeamOurs
const SubstitutionTeamTheirs = soccer.SubstitutionTeamTheirs

type Substitution = soccer.Substitution

type Event = soccer.Event
type EventList = soccer.EventList

type View = soccer.View

type RulesVision string

const RulesVisionAllRound RulesVision = "all_round"
const RulesVisionCone RulesVision = "cone"
const RulesVisionFull RulesVision = "full"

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
	Vision RulesVision `msgpack:"vision" json:"vision"`

	// Scales the noise of motion and kicks; 0 for none.
	Noise float64 `msgpack:"noise" json:"noise"`

	// Stamina comes back at once, as in the benchmark.
	Tireless bool `msgpack:"tireless" json:"tireless"`
}
