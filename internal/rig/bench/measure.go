package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mig/internal/proc"
)

// A job is a whole process, with what must happen before each run of it.
type job struct {
	proc.Command
	before func()
}

// once refuses to time a run that did not reach an answer. odiff says 22 for "different".
func (b bench) once(j job) time.Duration {
	if j.before != nil {
		j.before()
	}
	start := time.Now()
	output, err := proc.System{}.Run(b.ctx, j.Command)
	took := time.Since(start)
	if must(err); output.Exit > 1 && output.Exit != 22 {
		must(fmt.Errorf("%s %v exited %d: %s", j.Path, j.Args, output.Exit, output.Text()))
	}
	return took
}

// medians takes turns between the runs, so that a busy moment hits all of them alike.
func medians(rounds int, runs ...func() time.Duration) []time.Duration {
	times := make([][]time.Duration, len(runs))
	for round := range rounds + 1 {
		for i, run := range runs {
			if took := run(); round > 0 { // the first fills the caches
				times[i] = append(times[i], took)
			}
		}
	}
	middle := make([]time.Duration, len(runs))
	for i := range times {
		slices.Sort(times[i])
		middle[i] = times[i][rounds/2]
	}
	return middle
}

func (b bench) timer(j job) func() time.Duration { return func() time.Duration { return b.once(j) } }

// peak asks GNU time, because a child of this process would inherit this one's peak.
func (b bench) peak(j job) string {
	gnuTime, ok := proc.Find("time")
	if !ok {
		return "?"
	}
	report := filepath.Join(b.dir, "peak")
	j.Path, j.Args = gnuTime, append([]string{"-q", "-f", "%M", "-o", report, j.Path}, j.Args...)
	b.once(j)
	text, err := os.ReadFile(report)
	must(err)
	var kilobytes int
	_, err = fmt.Sscan(strings.TrimSpace(string(text)), &kilobytes)
	must(err)
	return fmt.Sprint(kilobytes >> 10)
}

func ms(d time.Duration) string {
	if d < 10*time.Millisecond {
		return fmt.Sprintf("%.1f", d.Seconds()*1000)
	}
	return fmt.Sprint(d.Milliseconds())
}
