package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"mig/internal/loop"
	"mig/internal/migrate"
)

// A liveView keeps one line up to date on a terminal, and writes a line for each step to a log.
type liveView struct {
	to  io.Writer
	bar *progressbar.ProgressBar // nil in a log
	end chan struct{}

	mu   sync.Mutex
	live loop.Live
}

func startLiveView(to io.Writer) *liveView {
	v := &liveView{to: to, end: make(chan struct{}), live: loop.Live{Started: time.Now()}}
	file, isFile := to.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) {
		return v
	}
	v.bar = progressbar.NewOptions(-1, progressbar.OptionSetWriter(to), progressbar.OptionSetElapsedTime(false),
		progressbar.OptionSpinnerType(9), progressbar.OptionSetSpinnerChangeInterval(0))
	go func() {
		for tick := time.Tick(time.Second); ; {
			select {
			case <-v.end:
				return
			case <-tick:
				v.redraw(int(file.Fd()))
			}
		}
	}()
	return v
}

// redraw keeps to one row, since a line that wraps cannot be erased.
func (v *liveView) redraw(terminal int) {
	const margin = 6
	v.mu.Lock()
	defer v.mu.Unlock()
	if width, _, err := term.GetSize(terminal); err == nil && v.bar != nil {
		v.bar.Describe(fmt.Sprintf("%.*s", max(0, width-margin), describeLive(v.live)))
	}
}

func (v *liveView) show(live loop.Live) {
	v.mu.Lock()
	defer v.mu.Unlock()
	stepped := slices.ContainsFunc(live.Jobs, func(job loop.Activity) bool { return !slices.Contains(v.live.Jobs, job) })
	if v.live = live; stepped && v.bar == nil {
		fmt.Fprintln(v.to, describeLive(live))
	}
}

func (v *liveView) say(progress migrate.Progress) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.bar != nil {
		_ = v.bar.Clear()
	}
	fmt.Fprintln(v.to, progress.Message)
}

func (v *liveView) stop() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if close(v.end); v.bar != nil {
		_ = v.bar.Clear()
		v.bar = nil
	}
}

func describeLive(live loop.Live) string {
	var jobs []string
	for _, job := range live.Jobs {
		text := job.Task + ": " + job.Step
		if job.Attempt > 1 {
			text += fmt.Sprint(", attempt ", job.Attempt)
		}
		if took := time.Since(job.Since).Round(time.Second); took > 0 {
			text += ", " + took.String()
		}
		jobs = append(jobs, text)
	}
	return fmt.Sprintf("[%s $%.2f] %s", time.Since(live.Started).Round(time.Second), live.Cost, strings.Join(jobs, " | "))
}
