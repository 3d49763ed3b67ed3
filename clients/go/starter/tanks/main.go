// Locks its radar on the nearest tank, circles in towards it, and fires straight at it.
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
	for _, event := range view.Events {
		if _, hitWall := event.(*tanks.HitWall); hitWall {
			h.direction = -h.direction
			h.seat.Log("Hit a wall. Reversing.")
		}
	}
	order.Speed = 8 * h.direction

	if len(view.Scans) == 0 {
		order.RadarTurn = 45
		return
	}
	me, rival := view.Me, view.Scans[0]
	course := rival.Bearing + 90
	if rival.Distance > 200 {
		course -= 30 * h.direction
	}
	limit := 10 - 0.75*math.Abs(me.Speed)
	order.Turn = max(-limit, min(limit, relative(course)))

	// The body carries the gun, which carries the radar. That sweeps past the rival, to see it again.
	aim := me.Heading + rival.Bearing
	offTarget := relative(aim - me.GunHeading)
	order.GunTurn = offTarget - order.Turn
	order.RadarTurn = 2*relative(aim-me.RadarHeading) - offTarget
	if math.Abs(offTarget) < 5 {
		order.Fire = 1
		if rival.Distance < 250 {
			order.Fire = 3
		}
	}
}

// relative gives the same direction from -180 to 180 degrees: the short way round.
func relative(angle float64) float64 {
	return angle - 360*math.Round(angle/360)
}

func main() {
	newHunter := func(seat *tanks.Seat) tanks.Bot { return &hunter{seat: seat, direction: 1} }
	fracas.Run(tanks.Game, newHunter, fracas.Config{Seats: 64})
}
