package cli

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// progressEvery is how often the line is drawn; work that ends sooner draws nothing.
const progressEvery = 400 * time.Millisecond

// progressLine tells someone at a terminal what long work is doing.
type progressLine struct {
	stage atomic.Pointer[string]
	// stop clears the line, and may be called again.
	stop func()
}

// startProgress shows nothing unless stderr is a terminal, and nothing while the FILE in args is being typed there.
func (a *app) startProgress(args []string) *progressLine {
	line := &progressLine{stop: func() {}}
	if !isTerminal(a.parts.Stderr) {
		return line
	}
	if !slices.Contains(args, "-") {
		line.say("reading")
	}
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { line.draw(a.parts.Stderr, done) })
	line.stop = sync.OnceFunc(func() {
		close(done)
		drawing.Wait()
	})
	return line
}

func (p *progressLine) say(stage string) { p.stage.Store(&stage) }

func (p *progressLine) solving(done, total int) {
	p.say(fmt.Sprintf("solving, %d%%", 100*done/max(total, 1)))
}

func (p *progressLine) draw(out io.Writer, done <-chan struct{}) {
	ticker := time.NewTicker(progressEvery)
	defer ticker.Stop()
	for started, width := time.Now(), 0; ; {
		select {
		case <-done:
			if width > 0 {
				fmt.Fprintf(out, "\r%*s\r", width, "")
			}
			return
		case <-ticker.C:
			if stage := p.stage.Load(); stage != nil {
				text := fmt.Sprintf("%s (%.0f s)", *stage, time.Since(started).Seconds())
				width = max(width, len(text))
				fmt.Fprintf(out, "\r%-*s", width, text)
			}
		}
	}
}
