// Joins, and gives the empty order on every tick.
// fracas/games/{{game}}/{{game}}.go lists all that it senses and can order.
package main

import (
	"fracas"
	game "fracas/games/{{game}}"
)

// Each seat gets new tactics, so keep all that you remember in here.
type tactics struct {
	seat *game.Seat
}

func (t *tactics) Tick(view *game.View, order *game.Order) {
	// Set the fields of the order here.
	if t.seat.Tick == 0 {
		t.seat.Log("%+v %+v", *view, *order)
	}
}

func main() {
	newTactics := func(seat *game.Seat) game.Bot { return &tactics{seat: seat} }
	fracas.Run(game.Game, newTactics, fracas.Config{Seats: 64})
}
