package rig

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"mig/device/screen"
	"mig/internal/diag"
	"mig/internal/proc"
	"mig/internal/rig/phone"
)

// A Rig is one test's phones and tools. Rigs share no serial, port or folder.
type Rig struct {
	ctx  context.Context // ends with Close, and every call that hangs with it
	stop context.CancelFunc
	dir  string
	// token keeps other processes on this machine from using the stand-ins' server.
	token, address string

	mu       sync.Mutex
	phones   []*phone.Phone
	builders map[string]*Builder
	realAdb  *adbServer
}

// New makes a rig that keeps its files in dir.
func New(dir string) (*Rig, error) {
	r := &Rig{dir: dir, token: rand.Text(), builders: map[string]*Builder{"gradle": {}, "hvigorw": {}, "ohpm": {}}}
	r.ctx, r.stop = context.WithCancel(context.Background())
	var err error
	r.address, err = r.listen(r.serveStandIn)
	return r, err
}

// Start makes a rig that ends with the test.
func Start(t testing.TB) *Rig {
	t.Helper()
	r, err := New(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

// Close ends everything that the rig started.
func (r *Rig) Close() {
	r.stop()
	if r.realAdb != nil {
		<-r.realAdb.ended
	}
}

// Add connects a phone to the stand-in adb or hdc.
func (r *Rig) Add(spec phone.Spec) *phone.Phone {
	r.mu.Lock()
	defer r.mu.Unlock()
	spec.Serial = cmp.Or(spec.Serial, fmt.Sprintf("SIM%s%02d", rand.Text()[:8], len(r.phones)+1))
	p := phone.New(spec)
	r.phones = append(r.phones, p)
	return p
}

// Phones lists the phones in the order they were added.
func (r *Rig) Phones() []*phone.Phone {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.phones)
}

func (r *Rig) phonesOf(platform screen.Platform) []*phone.Phone {
	return slices.DeleteFunc(r.Phones(), func(p *phone.Phone) bool { return p.Platform != platform })
}

// Builder is the state of "gradle", "hvigorw" or "ohpm"; nil for any other name.
func (r *Rig) Builder(tool string) *Builder { return r.builders[tool] }

// An invocation is one run of a stand-in.
type invocation struct {
	ctx            context.Context
	dir            string
	args           []string
	stdout, stderr bytes.Buffer
	exit           int
	// signal is phone.Kill or phone.Interrupt, for the process that ran the stand-in.
	signal phone.Kind
}

func (in *invocation) print(format string, args ...any) { fmt.Fprintf(&in.stdout, format, args...) }

func (in *invocation) fail(exit int, format string, args ...any) {
	fmt.Fprintf(&in.stderr, format+"\n", args...)
	in.exit = exit
}

func (in *invocation) arg(i int) string {
	if i < 0 || i >= len(in.args) {
		return ""
	}
	return in.args[i]
}

// takeOptions removes the leading options. Those listed take a value.
func (in *invocation) takeOptions(valued ...string) map[string]string {
	options := map[string]string{}
	for strings.HasPrefix(in.arg(0), "-") {
		name, taken := in.arg(0), 1
		if options[name] = name; slices.Contains(valued, name) {
			options[name], taken = in.arg(1), min(2, len(in.args))
		}
		in.args = in.args[taken:]
	}
	return options
}

// operands are the arguments after the command that are no flags.
func (in *invocation) operands(from int) []string {
	return slices.DeleteFunc(slices.Clone(in.args[from:]), func(arg string) bool { return strings.HasPrefix(arg, "-") })
}

func (in *invocation) abs(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(in.dir, path)
}

// standIn finds a stand-in by the path of a program; nil if there is none.
func standIn(program string) func(*Rig, *invocation) {
	name := filepath.Base(program)
	switch strings.TrimSuffix(name, filepath.Ext(name)) {
	case "adb":
		return (*Rig).adb
	case "hdc":
		return (*Rig).hdc
	case "gradle", "gradlew":
		return (*Rig).gradle
	case "hvigorw":
		return (*Rig).hvigor
	case "ohpm":
		return (*Rig).ohpm
	}
	return nil
}

// Run implements proc.Runner: the stand-ins answer in process, and any other program really runs.
func (r *Rig) Run(ctx context.Context, command proc.Command) (proc.Output, error) {
	tool, name := standIn(command.Path), filepath.Base(command.Path)
	if r.realAdb != nil && name == "adb" {
		return r.realAdb.run(ctx, command)
	}
	if tool == nil {
		return proc.System{}.Run(ctx, command)
	}
	timeout := cmp.Or(command.Timeout, time.Minute)
	bounded, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer context.AfterFunc(r.ctx, cancel)()
	in := &invocation{ctx: bounded, dir: command.Dir, args: command.Args}
	if ctx.Err() == nil {
		tool(r, in)
	}
	output := proc.Output{Stdout: in.stdout.Bytes(), Stderr: in.stderr.Bytes(), Exit: in.exit}
	if command.Log != nil {
		fmt.Fprint(command.Log, output.Text())
	}
	switch {
	case ctx.Err() != nil:
		return output, fmt.Errorf("%s: %w", name, ctx.Err())
	case bounded.Err() != nil:
		return output, diag.Environmentf("%s %w after %s", name, proc.ErrTimeout, timeout)
	case in.signal != "":
		return output, errors.New("rig: the faults kill and interrupt need the stand-in to be a process")
	}
	return output, nil
}

// admit asks the phone about a call, and plays the faults that look alike on both tools.
// It returns false when the call is over, after lost or flaky has said why.
func (in *invocation) admit(p *phone.Phone, lost, flaky func()) bool {
	switch fault := p.Admit(in.ctx, strings.Join(in.args, " ")); fault {
	case "":
		return true
	case phone.Unplug:
		lost()
	case phone.Flaky:
		flaky()
	case phone.Garbage:
		in.stdout.WriteString(phone.GarbageText)
	case phone.Kill, phone.Interrupt:
		in.signal = fault
	}
	return false
}
