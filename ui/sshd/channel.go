package sshd

import (
	"slices"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// openChannel is the handler for a "session" channel.
func openChannel(inner *ssh.Server, conn *gossh.ServerConn, offered gossh.NewChannel, ctx ssh.Context) {
	channels := connectionOf(ctx).channels
	select {
	case channels <- struct{}{}:
		defer func() { <-channels }()
		ssh.DefaultSessionHandler(inner, conn, vettedChannel{offered}, ctx)
	default:
		_ = offered.Reject(gossh.ResourceShortage, "this connection has all the sessions that it may; open another")
	}
}

// vettedChannel lets through only the requests that the app needs. Left alone, the library would agree to forward an
// agent, keep any number of variables, and block for good on a resize that comes before the shell.
type vettedChannel struct{ gossh.NewChannel }

func (c vettedChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	channel, requests, err := c.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	passed := make(chan *gossh.Request)
	go func() {
		defer close(passed)
		var sofar vetting
		for request := range requests {
			if sofar.allows(request) {
				passed <- request
			} else {
				_ = request.Reply(false, nil)
			}
		}
	}()
	return channel, passed, nil
}

// longestSetting bounds a request that carries a variable.
const longestSetting = 256

// vetting is what a channel has asked for so far.
type vetting struct {
	started   bool
	variables []string
}

func (v *vetting) allows(request *gossh.Request) bool {
	switch request.Type {
	case "pty-req":
		return true
	case "shell", "exec":
		v.started = true
		return true
	case "window-change":
		return v.started
	case "env":
		var variable struct{ Name, Value string }
		if len(request.Payload) > longestSetting || gossh.Unmarshal(request.Payload, &variable) != nil {
			return false
		}
		if describesTerminal(variable.Name) && !slices.Contains(v.variables, variable.Name) {
			v.variables = append(v.variables, variable.Name)
			return true
		}
	}
	return false
}

func describesTerminal(name string) bool {
	return name == "NO_COLOR" || name == "COLORTERM" || name == "TERM_PROGRAM"
}
