//go:build unix

package fracas

import (
	"io"
	"net"
	"os"
	"syscall"
)

// blocking moves a connection out of Go's poller, which doubles the time that a tick spends in the kernel.
func blocking(connection *net.TCPConn) io.ReadWriteCloser {
	raw, err := connection.SyscallConn()
	if err != nil {
		return connection
	}
	var copied int
	if raw.Control(func(socket uintptr) { copied, err = syscall.Dup(int(socket)) }) != nil || err != nil {
		return connection
	}
	connection.Close()
	syscall.CloseOnExec(copied)
	_ = syscall.SetNonblock(copied, false)
	return os.NewFile(uintptr(copied), "connection")
}
