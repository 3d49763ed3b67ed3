package fracas

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/vmihailenco/msgpack/v5"
)

const (
	retryFor      = 120 * time.Second
	retryEvery    = 250 * time.Millisecond
	handshakeTime = 15 * time.Second
	keepAlive     = 4 * time.Second
)

// lost is a failure of the connection, which may be worth another try.
type lost struct{ error }

// link is a bot's connection to a server, made again when it is lost.
type link[V, O, R any] struct {
	server  address
	hello   hello
	player  *player[V, O, R]
	welcome *incoming[V]
	lostAt  time.Time
}

func (l *link[V, O, R]) play() error {
	for {
		err := l.converse()
		switch {
		case !errors.As(err, new(lost)):
			return err
		case l.welcome == nil:
			return fmt.Errorf("Cannot join %v: %w. Is `fracas serve` running there?", l.server, err)
		case l.welcome.GraceMs == 0: // The server started this bot, and is done with it.
			return nil
		case l.lostAt.IsZero():
			l.lostAt = time.Now()
			say("lost %v (%v); trying again.", l.server, err)
		case time.Since(l.lostAt) > retryFor:
			return fmt.Errorf("gave up on %v after %v: %w", l.server, retryFor, err)
		}
		time.Sleep(retryEvery)
	}
}

// converse holds one connection, and gives nil after a goodbye. Go sets TCP_NODELAY itself.
func (l *link[V, O, R]) converse() error {
	dialled, err := (&net.Dialer{Timeout: handshakeTime, KeepAlive: keepAlive}).Dial("tcp", l.server.String())
	if err != nil {
		return lost{err}
	}
	var connection io.ReadWriteCloser = dialled
	defer func() { connection.Close() }()
	// A failed write is left for the next read to find, which may first bring the server's reason.
	arrived, writer := new(stream), bufio.NewWriter(connection)
	encoder := msgpack.NewEncoder(writer)
	_ = encoder.Encode(l.hello)
	_ = dialled.SetReadDeadline(time.Now().Add(handshakeTime))
	for {
		message, err := next[V](arrived)
		switch {
		case err != nil:
			return err
		case message == nil:
			l.player.answer(encoder)
			_ = writer.Flush()
			if err := arrived.fill(connection); err != nil {
				return lost{err}
			}
		case message.Type == "error" && message.Fatal && message.Code == "goodbye":
			return nil
		case message.Type == "error" && message.Fatal:
			return errors.New(message.Message)
		case message.Type == "welcome":
			_ = dialled.SetReadDeadline(time.Time{})
			if connection == dialled {
				connection = blocking(dialled.(*net.TCPConn))
				writer.Reset(connection)
			}
			l.welcomed(message)
		default:
			if err := l.player.receive(message); err != nil {
				return mismatch(err)
			}
		}
	}
}

func (l *link[V, O, R]) welcomed(welcome *incoming[V]) {
	if welcome.Resume != l.hello.Resume {
		clear(l.player.held)
	}
	l.welcome, l.lostAt, l.hello.Resume = welcome, time.Time{}, welcome.Resume
	if welcome.GraceMs > 0 {
		say("%s joined %v.", welcome.Name, l.server)
	}
	if welcome.SignIn != "" {
		say("sign in to see what it senses and draws: %s", welcome.SignIn)
	}
	if welcome.Token != "" {
		l.hello.KeptToken = welcome.Token
		keepToken(l.server, l.hello.Name, welcome.Token)
	}
}
