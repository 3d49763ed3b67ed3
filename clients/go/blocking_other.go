//go:build !linux

package fracas

import (
	"io"
	"net"
)

func blocking(connection *net.TCPConn) io.ReadWriteCloser {
	return connection
}
