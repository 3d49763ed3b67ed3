package fracas

import (
	"encoding/json"
	"errors"
	"fmt"
)

type hello struct {
	Type      string   `json:"type"`
	Protocol  int      `json:"protocol"`
	Name      string   `json:"name"`
	Games     []string `json:"games"`
	Seats     int      `json:"seats"`
	Token     string   `json:"token,omitempty"`
	KeptToken string   `json:"kept_token,omitempty"`
	Resume    string   `json:"resume,omitempty"`
}

// incoming has the fields of several types of message, so that a tick is decoded in one pass.
type incoming[View any] struct {
	Type    string `json:"type"`
	Seat    int    `json:"seat"`
	Tick    int    `json:"tick"`
	Round   int    `json:"round"`
	View    View   `json:"view"`
	Name    string `json:"name"`
	Resume  string `json:"resume"`
	GraceMs int    `json:"grace_ms"`
	Token   string `json:"token"`
	Code    string `json:"code"`
	Message string `json:"message"`
	Fatal   bool   `json:"fatal"`
}

// outgoing is an act, a log or a draw.
type outgoing struct {
	Type   string            `json:"type"`
	Seat   int               `json:"seat"`
	Tick   int               `json:"tick"`
	Order  any               `json:"order,omitempty"`
	Text   string            `json:"text,omitempty"`
	Shapes []json.RawMessage `json:"shapes,omitempty"`
}

func decode[View any](line []byte) (*incoming[View], error) {
	message := new(incoming[View])
	// After a field of another type, which an unknown message may well have, it still decodes the rest.
	err := json.Unmarshal(line, message)
	if message.Type == "" {
		return nil, lost{errors.New("it does not speak Fracas's protocol")}
	}
	if message.Type == "tick" || message.Type == "round_end" {
		return message, mismatch(err)
	}
	return message, nil
}

func mismatch(err error) error {
	if err != nil {
		return fmt.Errorf("the server's game differs from the one built into this bot: %w", err)
	}
	return nil
}

// DecodeUnions serves the generated packages. It decodes each item of a JSON array into what blank gives
// for its tag, and drops it if that is nil.
func DecodeUnions[Item any](data []byte, tagField string, blank func(tag string) Item) ([]Item, error) {
	items := []Item{}
	if string(data) == "[]" { // As on most ticks.
		return items, nil
	}
	var encoded []json.RawMessage
	if err := json.Unmarshal(data, &encoded); err != nil {
		return nil, err
	}
	for _, one := range encoded {
		var fields map[string]any
		if err := json.Unmarshal(one, &fields); err != nil {
			return nil, err
		}
		tag, _ := fields[tagField].(string)
		if item := blank(tag); any(item) != nil {
			if err := json.Unmarshal(one, item); err != nil {
				return nil, err
			}
			items = append(items, item)
		}
	}
	return items, nil
}
