// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

package fracas

// Start: The bot has been given a seat in a match.
type Start struct {
	Seat int `json:"seat"`

	Match string `json:"match"`

	Game string `json:"game"`

	// The index of this seat's player in `players`.
	You int `json:"you"`

	Players []string `json:"players"`

	Rounds int `json:"rounds"`

	// 31 bits for the bot's own random choices.
	Seed int `json:"seed"`

	// The time to answer a tick in; 0 for no limit.
	DeadlineMs int `json:"deadline_ms"`

	// In a team game, this member's role.
	Role *string `json:"role,omitempty"`

	// In a team game, this member's number.
	Number *int `json:"number,omitempty"`

	// Whether `log` and `draw` messages are being kept.
	Notes bool `json:"notes"`
}

type PlayerResultOutcome string

const PlayerResultOutcomeCrashed PlayerResultOutcome = "crashed"
const PlayerResultOutcomeDisconnected PlayerResultOutcome = "disconnected"
const PlayerResultOutcomeNoShow PlayerResultOutcome = "no_show"
const PlayerResultOutcomeOk PlayerResultOutcome = "ok"
const PlayerResultOutcomeTimedOut PlayerResultOutcome = "timed_out"

// PlayerResult: How one player did in a match.
type PlayerResult struct {
	Name string `json:"name"`

	Score float64 `json:"score"`

	// Rounds won.
	Wins int `json:"wins"`

	Outcome PlayerResultOutcome `json:"outcome"`

	MissedTicks int `json:"missed_ticks"`

	// Figures particular to the game.
	Stats map[string]float64 `json:"stats"`

	// From 1; equal players share one, and a forfeit comes last.
	Rank int `json:"rank"`

	// Why it forfeited, if it did.
	Reason string `json:"reason"`
}
