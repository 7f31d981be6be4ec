package runner

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A process is the driver's end of a worker.
type process struct {
	cmd      *exec.Cmd
	in       io.Closer
	requests *gob.Encoder
	replies  *gob.Decoder
	stderr   bytes.Buffer
	dead     bool
}

func startProcess(binary, library string) (*process, error) {
	p := &process{cmd: exec.Command(binary)}
	p.cmd.Env = append(os.Environ(), workerVariable+"="+library)
	p.cmd.Stderr = &p.stderr
	p.cmd.WaitDelay = time.Second
	in, err := p.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.in, p.requests, p.replies = in, gob.NewEncoder(in), gob.NewDecoder(out)
	return p, p.cmd.Start()
}

// ask sends a request and waits for the reply. A worker that dies or hangs yields a failure.
func (p *process) ask(req request, patience time.Duration) reply {
	watchdog := time.AfterFunc(patience, func() { _ = p.cmd.Process.Kill() })
	var rep reply
	err := p.requests.Encode(req)
	if err == nil {
		err = p.replies.Decode(&rep)
	}
	inTime := watchdog.Stop()
	if err == nil && inTime {
		return rep
	}
	p.stop()
	if !inTime {
		return reply{Failure: fmt.Sprintf("hung: no answer in %v", patience)}
	}
	return reply{Failure: "crashed: " + p.lastWords()}
}

// lastWords returns the line in which the runtime says why the process died.
func (p *process) lastWords() string {
	for line := range strings.Lines(p.stderr.String()) {
		if strings.HasPrefix(line, "panic:") || strings.HasPrefix(line, "fatal error:") {
			return strings.TrimSpace(line)
		}
	}
	first, _, _ := strings.Cut(p.stderr.String(), "\n")
	return strings.TrimSpace(p.cmd.ProcessState.String() + " " + first)
}

func (p *process) stop() {
	if p.dead {
		return
	}
	p.dead = true
	_ = p.in.Close()
	_ = p.cmd.Process.Kill() // an error means that it has ended already
	_ = p.cmd.Wait()
}
