package fracas

import (
	"fmt"
	"unicode/utf8"

	"github.com/vmihailenco/msgpack/v5"
)

const (
	logCharacters   = 8192
	labelCharacters = 200
	mostShapes      = 256
	mostShapeBytes  = 60_000 // The server hangs up on a message of 64 KiB.
)

// Seat is one place in one match. Its notes are shown to the bot's owner in the viewer.
// A colour is written #rrggbb, or is empty for the bot's own.
type Seat[Rules any] struct {
	Start Start
	Rules Rules
	// Options are those of mine:gun=linear on the command line.
	Options map[string]string
	Round   int
	Tick    int

	text       []byte
	shapes     []msgpack.RawMessage
	shapeBytes int
}

// Log notes a line, formatted as by fmt.Printf.
func (s *Seat[R]) Log(format string, values ...any) {
	if s.Start.Notes && len(s.text) < utf8.UTFMax*logCharacters {
		s.text = append(fmt.Appendf(s.text, format, values...), '\n')
	}
}

// Line draws in the game's coordinates.
func (s *Seat[R]) Line(x1, y1, x2, y2 float64, color string) {
	s.draw(map[string]any{"kind": "line", "x1": x1, "y1": y1, "x2": x2, "y2": y2}, color)
}

// Circle draws in the game's coordinates.
func (s *Seat[R]) Circle(x, y, radius float64, color string) {
	s.draw(map[string]any{"kind": "circle", "x": x, "y": y, "radius": radius}, color)
}

// Label draws in the game's coordinates.
func (s *Seat[R]) Label(x, y float64, text, color string) {
	s.draw(map[string]any{"kind": "label", "x": x, "y": y, "text": cut(text, labelCharacters)}, color)
}

func (s *Seat[R]) draw(shape map[string]any, color string) {
	if !s.Start.Notes || len(s.shapes) == mostShapes || s.shapeBytes > mostShapeBytes {
		return
	}
	if color != "" {
		shape["color"] = color
	}
	encoded, _ := msgpack.Marshal(shape)
	if s.shapeBytes += len(encoded); s.shapeBytes <= mostShapeBytes {
		s.shapes = append(s.shapes, encoded)
	}
}

func (s *Seat[R]) sendNotes(encoder *msgpack.Encoder) {
	if len(s.text) > 0 {
		text := cut(string(s.text), logCharacters)
		_ = encoder.Encode(outgoing{Type: "log", Seat: s.Start.Seat, Tick: s.Tick, Text: text})
	}
	if len(s.shapes) > 0 {
		_ = encoder.Encode(outgoing{Type: "draw", Seat: s.Start.Seat, Tick: s.Tick, Shapes: s.shapes})
	}
	s.text, s.shapes, s.shapeBytes = s.text[:0], s.shapes[:0], 0
}

func cut(text string, characters int) string {
	return fmt.Sprintf("%.*s", characters, text)
}
