// Shuttles between the walls, locks its radar on the nearest tank, and fires straight at it.
// fracas/games/tanks/tanks.go lists all that it senses and can order.
package main

import (
	"math"

	"fracas"
	"fracas/games/tanks"
)

// Each match gets a new hunter, so keep all that you remember in here.
type hunter struct {
	seat      *tanks.Seat
	direction float64
}

func (h *hunter) Tick(view *tanks.View, order *tanks.Order) {
	if bumped(view) {
		h.direction = -h.direction
		h.seat.Log("Bump. Reversing.")
	}
	order.Speed = 5 * h.direction

	if len(view.Scans) == 0 {
		order.RadarTurn = 45
		return
	}
	rival := view.Scans[0]
	aim := view.Me.Heading + rival.Bearing
	order.RadarTurn = 2 * relative(aim-view.Me.RadarHeading) // Sweep past it, to see it again.
	order.GunTurn = relative(aim - view.Me.GunHeading)
	if math.Abs(order.GunTurn) < 5 {
		order.Fire = 2
		if rival.Distance < 300 {
			order.Fire = 3
		}
	}
}

func bumped(view *tanks.View) bool {
	for _, event := range view.Events {
		switch event.(type) {
		case *tanks.HitWall, *tanks.HitRobot:
			return true
		}
	}
	return false
}

// relative gives the same direction from -180 to 180 degrees: the short way round.
func relative(angle float64) float64 {
	return angle - 360*math.Round(angle/360)
}

func main() {
	newHunter := func(seat *tanks.Seat) tanks.Bot { return &hunter{seat: seat, direction: 1} }
	fracas.Run(tanks.Game, newHunter, fracas.Config{Seats: 32})
}
