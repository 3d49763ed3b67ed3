package fracas

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

const readBytes = 1 << 17

var errForeign = lost{errors.New("it does not speak Fracas's protocol")}

type hello struct {
	Type      string   `msgpack:"type"`
	Protocol  int      `msgpack:"protocol"`
	Name      string   `msgpack:"name"`
	Games     []string `msgpack:"games"`
	Seats     int      `msgpack:"seats"`
	Token     string   `msgpack:"token,omitempty"`
	KeptToken string   `msgpack:"kept_token,omitempty"`
	Resume    string   `msgpack:"resume,omitempty"`
}

// incoming has the fields of several types of message, so that a tick is decoded in one pass.
type incoming[View any] struct {
	Type    string `msgpack:"type"`
	Seat    int    `msgpack:"seat"`
	Tick    int    `msgpack:"tick"`
	Round   int    `msgpack:"round"`
	View    View   `msgpack:"view"`
	Name    string `msgpack:"name"`
	Resume  string `msgpack:"resume"`
	GraceMs int    `msgpack:"grace_ms"`
	Token   string `msgpack:"token"`
	SignIn  string `msgpack:"sign_in"`
	Code    string `msgpack:"code"`
	Message string `msgpack:"message"`
	Fatal   bool   `msgpack:"fatal"`
	encoded []byte
}

// outgoing is an act, a log or a draw.
type outgoing struct {
	Type   string               `msgpack:"type"`
	Seat   int                  `msgpack:"seat"`
	Tick   int                  `msgpack:"tick"`
	Order  any                  `msgpack:"order,omitempty"`
	Text   string               `msgpack:"text,omitempty"`
	Shapes []msgpack.RawMessage `msgpack:"shapes,omitempty"`
}

// stream cuts what a server sends into messages.
type stream struct {
	buffer  []byte
	used    int
	source  bytes.Reader
	decoder msgpack.Decoder
}

func (s *stream) fill(connection io.Reader) error {
	kept := copy(s.buffer, s.buffer[s.used:])
	s.buffer, s.used = slices.Grow(s.buffer[:kept], readBytes), 0
	count, err := connection.Read(s.buffer[kept:cap(s.buffer)])
	s.buffer = s.buffer[:kept+count]
	if errors.Is(err, io.EOF) {
		return errors.New("the server closed the connection")
	}
	return err
}

func (s *stream) read(data []byte) *msgpack.Decoder {
	s.source.Reset(data)
	s.decoder.Reset(&s.source)
	return &s.decoder
}

// next gives a whole message, or else nil. Its encoded form lasts until the next fill.
func next[View any](from *stream) (*incoming[View], error) {
	rest := from.buffer[from.used:]
	if len(rest) == 0 {
		return nil, nil
	}
	message := new(incoming[View])
	err := from.read(rest).Decode(message)
	if err != nil {
		if from.read(rest).Skip() != nil {
			return nil, nil
		}
		message.Type = tagOf(rest, "type") // An unknown message may well use our fields' names otherwise.
	}
	message.encoded = rest[:len(rest)-from.source.Len()]
	from.used += len(message.encoded)
	switch message.Type {
	case "":
		return nil, errForeign
	case "tick", "round_end":
		return message, mismatch(err)
	}
	return message, nil
}

// tagOf gives a text field of a map, or nothing.
func tagOf(encoded []byte, field string) string {
	found, _ := msgpack.NewDecoder(bytes.NewReader(encoded)).Query(field)
	if len(found) == 0 {
		return ""
	}
	tag, _ := found[0].(string)
	return tag
}

func mismatch(err error) error {
	if err != nil {
		return fmt.Errorf("the server's game differs from the one built into this bot: %w", err)
	}
	return nil
}

// DecodeUnions serves the generated packages. It decodes each item of an array into what blank gives for
// its tag, and drops it if that is nil.
func DecodeUnions[Item any](data []byte, tagField string, blank func(tag string) Item) ([]Item, error) {
	items := []Item{}
	if data[0] == msgpcode.FixedArrayLow { // Empty, as on most ticks.
		return items, nil
	}
	var encoded []msgpack.RawMessage
	if err := msgpack.Unmarshal(data, &encoded); err != nil {
		return nil, err
	}
	for _, one := range encoded {
		if item := blank(tagOf(one, tagField)); any(item) != nil {
			if err := msgpack.Unmarshal(one, item); err != nil {
				return nil, err
			}
			items = append(items, item)
		}
	}
	return items, nil
}
