package launch

import (
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"sync/atomic"
)

// Ports come from below the range that kernels give to outgoing connections,
// so that none is taken between being picked and being bound, or during a restart.
const firstPort, portCount = 20000, 12000

var (
	// A random start keeps processes apart, and counting keeps one process's callers apart.
	portStart = rand.Int64N(portCount) //nolint:gosec // nothing depends on it being unguessable
	portsUsed atomic.Int64
)

// FreeAddress returns a loopback host:port on which nothing listens.
func FreeAddress() (string, error) {
	var err error
	for range 100 {
		port := firstPort + (portStart+portsUsed.Add(1))%portCount
		var listener net.Listener
		if listener, err = net.Listen("tcp", "127.0.0.1:"+strconv.FormatInt(port, 10)); err == nil {
			return listener.Addr().String(), listener.Close()
		}
	}
	return "", fmt.Errorf("no free loopback port: %w", err)
}
