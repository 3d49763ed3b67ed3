package fracas

import (
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"
)

type address struct {
	host string
	port int
}

var addressPattern = regexp.MustCompile(`^(\[[^\]]+\]|[^:/\[\]]+)(?::(\d+))?$`)

// parseAddress reads host, host:port and [ipv6]:port.
func parseAddress(text string) (address, error) {
	if parts := addressPattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text))); parts != nil {
		if parts[2] == "" {
			parts[2] = "7411"
		}
		if port, err := strconv.ParseUint(parts[2], 10, 16); err == nil {
			return address{strings.Trim(parts[1], "[]"), int(port)}, nil
		}
	}
	return address{}, fmt.Errorf("%q is not an address. Write HOST:PORT, such as localhost:7411 or [::1]:7411", text)
}

func (a address) String() string {
	return net.JoinHostPort(a.host, strconv.Itoa(a.port))
}
