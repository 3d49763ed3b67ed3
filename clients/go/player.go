package fracas

import (
	"github.com/vmihailenco/msgpack/v5"
)

type held[V, O, R any] struct {
	seat       *Seat[R]
	bot        Bot[V, O]
	unanswered *incoming[V]
}

// player turns the server's messages into the bots' answers. No sockets here.
type player[V, O, R any] struct {
	game    Game[V, O, R]
	newBot  func(*Seat[R]) Bot[V, O]
	options map[string]string
	blank   O
	held    map[int]*held[V, O, R]
	asked   []*held[V, O, R]
}

func (p *player[V, O, R]) receive(message *incoming[V]) error {
	place := p.held[message.Seat]
	switch {
	case message.Type == "error":
		say("%s", message.Message)
	case place == nil:
		if message.Type == "start" { // It comes again after a lost connection.
			return p.start(message.encoded)
		}
	case message.Type == "tick":
		p.catchUp(place, message)
		place.unanswered, p.asked = message, append(p.asked, place)
	case message.Type == "round_end":
		p.catchUp(place, message)
		place.seat.Round = message.Round
		if bot, wanted := place.bot.(RoundEnder[V]); wanted {
			bot.RoundEnd(&message.View)
		}
	case message.Type == "end":
		return p.end(place, message.encoded)
	}
	return nil
}

func (p *player[V, O, R]) start(encoded []byte) error {
	var start struct {
		Start
		Rules R `msgpack:"rules"`
	}
	if err := msgpack.Unmarshal(encoded, &start); err != nil {
		return err
	}
	seat := &Seat[R]{Start: start.Start, Rules: start.Rules, Options: p.options}
	p.held[start.Seat] = &held[V, O, R]{seat: seat, bot: p.newBot(seat)}
	return nil
}

func (p *player[V, O, R]) end(place *held[V, O, R], encoded []byte) error {
	var end struct {
		Players []PlayerResult `msgpack:"players"`
	}
	if err := msgpack.Unmarshal(encoded, &end); err != nil {
		return err
	}
	place.unanswered = nil
	delete(p.held, place.seat.Start.Seat)
	if bot, wanted := place.bot.(MatchEnder); wanted {
		bot.MatchEnd(end.Players)
	}
	return nil
}

// catchUp hands on the events of a tick that the message overtakes.
func (p *player[V, O, R]) catchUp(place *held[V, O, R], message *incoming[V]) {
	if place.unanswered != nil {
		p.game.MergeEvents(&place.unanswered.View, &message.View)
		place.unanswered = nil
	}
}

// answer answers the newest tick of each seat.
func (p *player[V, O, R]) answer(encoder *msgpack.Encoder) {
	for _, place := range p.asked {
		tick, order := place.unanswered, p.blank
		if tick == nil {
			continue
		}
		place.unanswered, place.seat.Tick, place.seat.Round = nil, tick.Tick, tick.Round
		place.bot.Tick(&tick.View, &order)
		place.seat.sendNotes(encoder)
		_ = encoder.Encode(&outgoing{Type: "act", Seat: tick.Seat, Tick: tick.Tick, Order: &order})
	}
	p.asked = p.asked[:0]
}
