package httpapi_test

import (
	"errors"
	"flag"
	"fmt"
	"net/http"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

var loadFor = flag.Duration("load", 30*time.Second, "how long BenchmarkLoad keeps up its mixed calls")

const (
	clients        = 32
	clientsPerRoom = 4
	// mostGrowth is how much the live heap may grow in the last two thirds of the load.
	mostGrowth = 8 << 20
)

// loader is one client. It shares its session with others, so their writes contend.
type loader struct {
	room
	option, submit, offer, result string
	seller                        header
	// serial is unlike that of any other client or round, so that no cache answers for the reader or the solver.
	serial, rounds int
	took           []time.Duration
}

func (l *loader) call(line, body string, h header) error {
	started := time.Now()
	got, err := l.try(line, strings.NewReader(body), h)
	l.took = append(l.took, time.Since(started))
	if err == nil && got.status != http.StatusOK {
		err = fmt.Errorf("%s: status %d: %s", line, got.status, got.body)
	}
	return err
}

func (l *loader) health() error { return l.call("GET /v1/health", "", header{}) }

// mixed makes two decisions from words, two writes to the session, and one read of it.
func (l *loader) mixed() error {
	l.serial, l.rounds = l.serial+clients, l.rounds+1
	decision := func(ceiling int) string {
		return strings.Replace(oneCall(cheapest), "31,777", strconv.Itoa(ceiling), 1)
	}
	return errors.Join(
		l.call("POST /v1/decide", decision(30_000+2*l.serial), l.key),
		l.call(l.submit, object(evidence(fmt.Sprintf("At least $%d", l.serial))), l.seller),
		l.call("POST /v1/decide", decision(30_001+2*l.serial), l.key),
		l.call(l.offer, fmt.Sprintf(`{"candidates": [{"candidate_id": %q, "facts": {"seats": %d}}]}`, l.option, l.serial), l.seller),
		l.call(l.result, "", l.seller),
	)
}

// BenchmarkLoad runs for the time given by -load, and a sixth of that on /v1/health. Use -benchtime 1x.
func BenchmarkLoad(b *testing.B) {
	a := start(b)
	a.log.discard()
	loaders := make([]*loader, clients)
	var r room
	for i := range loaders {
		if i%clientsPerRoom == 0 {
			r = a.open(invited, cheapest)
			r.submitBoth()
		}
		loaders[i] = &loader{
			room: r, serial: i, option: fmt.Sprint("van_", i), seller: r.code("seller"),
			submit: r.line("PUT /parties/seller"), offer: r.line("POST /candidates"), result: r.line("GET /result"),
		}
	}
	report(b, "health", loaders, press(b, loaders, *loadFor/6, (*loader).health))
	elapsed := press(b, loaders, *loadFor/3, (*loader).mixed)
	early := liveHeap()
	elapsed += press(b, loaders, *loadFor*2/3, (*loader).mixed)
	late := liveHeap()
	report(b, "mixed", loaders, elapsed)

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(early/(1<<20), "early-heap-MiB")
	b.ReportMetric(late/(1<<20), "late-heap-MiB")
	if late-early > mostGrowth {
		b.Errorf("the live heap grew from %.0f to %.0f bytes", early, late)
	}
	for sharers := range slices.Chunk(loaders, clientsPerRoom) {
		checkNoWriteIsLost(b, sharers)
	}
}

// press has every client repeat a round until the time is up, and returns how long the last one took to finish.
func press(b *testing.B, loaders []*loader, length time.Duration, round func(*loader) error) time.Duration {
	started := time.Now()
	var running sync.WaitGroup
	for _, l := range loaders {
		running.Go(func() {
			for time.Since(started) < length {
				if err := round(l); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	running.Wait()
	return time.Since(started)
}

func report(b *testing.B, name string, loaders []*loader, elapsed time.Duration) {
	var took []time.Duration
	for _, l := range loaders {
		took, l.took = append(took, l.took...), nil
	}
	slices.Sort(took)
	b.ReportMetric(float64(len(took))/elapsed.Seconds(), name+"-req/s")
	b.ReportMetric(took[len(took)*99/100].Seconds()*1000, name+"-p99-ms")
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// checkNoWriteIsLost finds an event in the record for every write that was acknowledged, and each client's last fact.
func checkNoWriteIsLost(b *testing.B, sharers []*loader) {
	record, rounds := sharers[0].as("initiator", "GET /record", "").is(http.StatusOK), 0
	options := record.at("options")
	for _, l := range sharers {
		rounds += l.rounds
		if want := fmt.Sprintf(`"candidate_id":%q,"facts":{"seats":%d}`, l.option, l.serial); !strings.Contains(options, want) {
			b.Errorf("there is no %s in %s", want, options)
		}
	}
	for _, event := range []string{"resubmitted", "added_options"} {
		if got := strings.Count(record.body, `"event":"`+event+`"`); got != rounds {
			b.Errorf("the record has %d %s events for %d writes", got, event, rounds)
		}
	}
}
