package fracas

import (
	"io"
	"net"
	"os"
	"syscall"
	"time"
	"unsafe"
)

// briefWait is the longest that a read keeps its processor from other goroutines.
const briefWait = 2 * time.Millisecond

// direct is a connection outside Go's poller, which doubles the time that a tick spends in the kernel.
type direct struct {
	*os.File
	socket uintptr
}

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
	limit := syscall.NsecToTimeval(briefWait.Nanoseconds())
	_ = syscall.SetsockoptTimeval(copied, syscall.SOL_SOCKET, syscall.SO_RCVTIMEO, &limit)
	return direct{os.NewFile(uintptr(copied), "connection"), uintptr(copied)}
}

// Read first waits without telling the scheduler, which would wake two more threads on every tick.
func (d direct) Read(buffer []byte) (int, error) {
	start := unsafe.Pointer(unsafe.SliceData(buffer))
	for {
		count, _, errno := syscall.RawSyscall(syscall.SYS_READ, d.socket, uintptr(start), uintptr(len(buffer)))
		switch {
		case errno == syscall.EAGAIN:
			d.awaitInput()
		case errno == syscall.EINTR:
		case errno != 0:
			return 0, errno
		case count == 0:
			return 0, io.EOF
		default:
			return int(count), nil
		}
	}
}

func (d direct) awaitInput() {
	const readable = 1
	request := struct {
		socket           int32
		wanted, happened int16
	}{socket: int32(d.socket), wanted: readable}
	_, _, _ = syscall.Syscall6(syscall.SYS_PPOLL, uintptr(unsafe.Pointer(&request)), 1, 0, 0, 0, 0)
}
