// The echo bot of protocol/README.md. Its arguments, if any, are the server, its name and its token.
package main

import (
	"encoding/json"
	"fmt"
	"os"

	"fracas"
	"fracas/games/sampler"
)

type echo struct {
	seat                   *sampler.Seat
	ticksSeen, finalEvents int
}

func (e *echo) Tick(view *sampler.View, order *sampler.Order) {
	encoded, _ := json.Marshal(view)
	e.seat.Log("%s", encoded)
	for time := 0; time < view.Repeat; time++ {
		e.seat.Log("%s", view.Heard)
		e.seat.Line(0, 1, float64(e.seat.Rules.Size), float64(e.seat.Round), "#ff8000")
		e.seat.Circle(2, 3, float64(e.seat.Start.Seat), "")
		e.seat.Label(4, 5, view.Heard, "")
	}
	if view.Obey {
		*order = view.Wish
	}
	e.ticksSeen++
	order.TicksSeen, order.FinalEvents = e.ticksSeen, e.finalEvents
}

func (e *echo) RoundEnd(view *sampler.View) {
	e.finalEvents += len(view.Events)
}

func (e *echo) MatchEnd(players []fracas.PlayerResult) {
	own := players[e.seat.Start.You]
	fmt.Println(own.Name, own.Outcome, own.Wins, own.Stats["share"], e.seat.Options["motto"])
}

func main() {
	given := append(os.Args[1:], "", "", "")
	config := fracas.Config{Seats: 2, Server: given[0], Name: given[1], Token: given[2]}
	fracas.Run(sampler.Game, func(seat *sampler.Seat) sampler.Bot { return &echo{seat: seat} }, config)
}
