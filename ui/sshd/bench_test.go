package sshd_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// typist is a client that keeps no screen, so that it costs next to nothing beside the server in the same process.
type typist struct {
	t       testing.TB
	client  *gossh.Client
	session *gossh.Session
	input   io.Writer
	output  io.Reader
}

// sit opens the app in a window of 120 by 40, and waits for its first frame.
func (h *host) sit(key gossh.Signer) *typist {
	v := &typist{t: h.t, client: h.dial(key)}
	var err error
	v.session, err = v.client.NewSession()
	must(h.t, err)
	v.input, err = v.session.StdinPipe()
	must(h.t, err)
	v.output, err = v.session.StdoutPipe()
	must(h.t, err)
	must(h.t, v.session.RequestPty("xterm-256color", 40, 120, nil))
	must(h.t, v.session.Shell())
	v.await("parley")
	return v
}

func (v *typist) press(keys string) {
	if _, err := io.WriteString(v.input, keys); err != nil {
		v.t.Error(err)
	}
}

// await reads until the text has been drawn.
func (v *typist) await(text string) {
	defer time.AfterFunc(time.Minute, func() { _ = v.client.Close() }).Stop()
	var drawn []byte
	for chunk := make([]byte, 4096); !bytes.Contains(drawn, []byte(text)); {
		count, err := v.output.Read(chunk)
		if drawn = append(drawn, chunk[:count]...); err != nil {
			v.t.Errorf("waiting for %q: %v", text, err)
			return
		}
	}
}

// BenchmarkFiftyUsers has 50 users, each with a solved decision on screen, type at once. A key is timed from its write to
// the arrival of the frame that shows it. The memory is the Go heap and stacks, the clients' share included.
func BenchmarkFiftyUsers(b *testing.B) {
	const users, keysPerSecond = 50, 5
	h := serve(b)
	keys := make([]gossh.Signer, users+1)
	for i := range keys {
		keys[i] = h.admit(fmt.Sprint("user", i))
		h.pipe(keys[i], "", "I never eat peanuts", "/options add Lotus: thai, $28, 12 min walk", "/options add Forno: pizza, $19, 20 min walk",
			"/options add Kiln: grill, $41, 5 min walk", "/side Ana under $35, a short walk is best", "/side Bo the cheaper the better")
	}
	enter := func(key gossh.Signer) *typist {
		v := h.sit(key)
		v.press("/decide\rø")
		v.await("ø")
		return v
	}
	enter(keys[users]) // loads what all users share
	before := memoryInUse()
	typists := make([]*typist, users)
	for i := range typists {
		typists[i] = enter(keys[i])
	}

	letters := []rune("αβγδεζηθικλμνξπρστυφχψω")
	waits := make([][]time.Duration, users)
	for b.Loop() {
		var typing sync.WaitGroup
		for i, v := range typists {
			typing.Go(func() {
				for _, letter := range letters {
					time.Sleep(rand.N(2 * time.Second / keysPerSecond))
					pressed := time.Now()
					v.press(string(letter))
					v.await(string(letter))
					waits[i] = append(waits[i], time.Since(pressed))
				}
				// ^U empties the input. Only a cell that changes is drawn, so it takes two marks to see it done.
				for _, mark := range []string{"§", "ø"} {
					v.press("\x15" + mark)
					v.await(mark)
				}
			})
		}
		typing.Wait()
	}

	all := slices.Sorted(slices.Values(slices.Concat(waits...)))
	each := float64(memoryInUse()-before) / users / 1e6
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(all[len(all)/2].Seconds()*1000, "ms/key-p50")
	b.ReportMetric(all[len(all)*99/100].Seconds()*1000, "ms/key-p99")
	b.ReportMetric(each, "MB/connection")
	if each > 10 {
		b.Errorf("a connection takes %.1f MB, and may take 10", each)
	}
	runtime.KeepAlive(typists)
}

func memoryInUse() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapInuse + stats.StackInuse)
}
