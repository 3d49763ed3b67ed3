// Package fracas joins a bot to a Fracas arena. Each game's types are in a package under games.
package fracas

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Game describes a game. Each package under games has one.
type Game[View, Order, Rules any] struct {
	Name        string
	BlankOrder  string
	MergeEvents func(older, newer *View)
}

// Bot plays one seat, and is its memory: new for each match, and kept across the rounds.
// It may also be a RoundEnder or a MatchEnder. No two calls to any bots are made at once.
type Bot[View, Order any] interface {
	// Tick fills in the order.
	Tick(view *View, order *Order)
}

// RoundEnder is a Bot that wants the last view of each round.
type RoundEnder[View any] interface {
	RoundEnd(view *View)
}

// MatchEnder is a Bot that wants the result.
type MatchEnder interface {
	MatchEnd(players []PlayerResult)
}

// Config says where and how to join. Its zero value will do.
type Config struct {
	// Seats is how many to hold at once; 1 by default.
	Seats int
	// Server is host:port. By default FRACAS_SERVER, or else localhost:7411.
	Server string
	// Name is by default FRACAS_NAME, or else the name of the current folder.
	Name string
	// Token is by default FRACAS_TOKEN.
	Token string
}

// Run is Play for a main function: a failure is printed, and ends the process with code 2.
func Run[V, O, R any](game Game[V, O, R], newBot func(*Seat[R]) Bot[V, O], config Config) {
	if err := Play(game, newBot, config); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

// Play joins a server and plays until it says goodbye.
func Play[V, O, R any](game Game[V, O, R], newBot func(*Seat[R]) Bot[V, O], config Config) error {
	server, err := parseAddress(setting(config.Server, "FRACAS_SERVER", "localhost"))
	if err != nil {
		return err
	}
	player := &player[V, O, R]{game: game, newBot: newBot, held: map[int]*held[V, O, R]{}}
	if json.Unmarshal([]byte(setting("", "FRACAS_OPTIONS", "{}")), &player.options) != nil {
		return errors.New("FRACAS_OPTIONS must be a JSON object of strings")
	}
	if err := json.Unmarshal([]byte(game.BlankOrder), &player.blank); err != nil {
		return err
	}
	folder, _ := os.Getwd()
	name := setting(config.Name, "FRACAS_NAME", filepath.Base(folder))
	link := link[V, O, R]{server: server, player: player, hello: hello{
		Type:      "hello",
		Protocol:  1,
		Name:      name,
		Games:     []string{game.Name},
		Seats:     max(config.Seats, 1),
		Token:     setting(config.Token, "FRACAS_TOKEN", ""),
		KeptToken: keptToken(server, name),
	}}
	return link.play()
}

func setting(given, variable, otherwise string) string {
	if given != "" {
		return given
	}
	if value := os.Getenv(variable); value != "" {
		return value
	}
	return otherwise
}

func say(format string, values ...any) {
	fmt.Fprintf(os.Stderr, "fracas: "+format+"\n", values...)
}
