// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

package fracas

// Start: The bot has been given a seat in a match.
type Start struct {
	Seat int `msgpack:"seat" json:"seat"`

	Match string `msgpack:"match" json:"match"`

	Game string `msgpack:"game" json:"game"`

	// The index of this seat's player in `players`.
	You int `msgpack:"you" json:"you"`

	Players []string `msgpack:"players" json:"players"`

	Rounds int `msgpack:"rounds" json:"rounds"`

	// 31 bits for the bot's own random choices.
	Seed int `msgpack:"seed" json:"seed"`

	// The time to answer a tick in; 0 for no limit.
	DeadlineMs int `msgpack:"deadline_ms" json:"deadline_ms"`

	// In a team game, this member's role.
	Role *string `msgpack:"role,omitempty" json:"role,omitempty"`

	// In a team game, this member's number.
	Number *int `msgpack:"number,omitempty" json:"number,omitempty"`

	// Whether `log` and `draw` messages are being kept.
	Notes bool `msgpack:"notes" json:"notes"`
}

type PlayerResultOutcome string

const PlayerResultOutcomeCrashed PlayerResultOutcome = "crashed"
const PlayerResultOutcomeDisconnected PlayerResultOutcome = "disconnected"
const PlayerResultOutcomeNoShow PlayerResultOutcome = "no_show"
const PlayerResultOutcomeOk PlayerResultOutcome = "ok"
const PlayerResultOutcomeTimedOut PlayerResultOutcome = "timed_out"

// PlayerResult: How one player did in a match.
type PlayerResult struct {
	Name string `msgpack:"name" json:"name"`

	Score float64 `msgpack:"score" json:"score"`

	// Rounds won.
	Wins int `msgpack:"wins" json:"wins"`

	Outcome PlayerResultOutcome `msgpack:"outcome" json:"outcome"`

	MissedTicks int `msgpack:"missed_ticks" json:"missed_ticks"`

	// Figures particular to the game.
	Stats map[string]float64 `msgpack:"stats" json:"stats"`

	// From 1; equal players share one, and a forfeit comes last.
	Rank int `msgpack:"rank" json:"rank"`

	// Why it forfeited, if it did.
	Reason string `msgpack:"reason" json:"reason"`
}
