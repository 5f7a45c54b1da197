package rig

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"mig/device/screen"
	"mig/internal/rig/phone"
	"mig/internal/testenv"
)

// A script is one testscript file's rig.
type script struct {
	*Rig
	ts     *testscript.TestScript
	t      testing.TB
	phones map[string]*phone.Phone
}

type scriptKey struct{}

// Setup gives a script a rig and a home folder of its own. The stand-in adb is on its
// PATH from the start, so that no script ever reaches a server of the machine's adb.
func Setup(env *testscript.Env) error {
	r, err := New(filepath.Join(env.WorkDir, ".rig"))
	if err != nil {
		return err
	}
	env.Defer(r.Close)
	t, _ := env.T().(testing.TB)
	env.Values[scriptKey{}] = &script{Rig: r, t: t, phones: map[string]*phone.Phone{}}
	env.Vars = append(env.Vars, r.Env()...)
	env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
	env.Setenv("PATH", r.Bin()+string(os.PathListSeparator)+env.Getenv("PATH"))
	return r.Link("adb")
}

// Of is the rig of a script, for commands of a test's own.
func Of(ts *testscript.TestScript) *Rig { return ts.Value(scriptKey{}).(*script).Rig }

// Commands are the ones that the package comment lists. They need Setup.
func Commands() map[string]func(*testscript.TestScript, bool, []string) {
	command := func(least int, run func(*script, []string)) func(*testscript.TestScript, bool, []string) {
		return func(ts *testscript.TestScript, negated bool, args []string) {
			if negated || len(args) < least {
				ts.Fatalf("this command takes no ! and at least %d arguments; see package rig", least)
			}
			s := ts.Value(scriptKey{}).(*script)
			s.ts = ts
			run(s, args)
		}
	}
	return map[string]func(*testscript.TestScript, bool, []string){
		"sample":   command(0, func(s *script, _ []string) { s.ts.Check(Sample(s.ts.MkAbs("."))) }),
		"generate": command(1, func(s *script, args []string) { s.ts.Check(Generate(s.ts.MkAbs("."), s.number(args[0]))) }),
		"replace":  command(3, func(s *script, args []string) { s.ts.Check(Replace(s.ts.MkAbs(args[0]), args[1], args[2])) }),
		"tools":    command(0, func(s *script, _ []string) { s.ts.Check(s.Link(Tools()...)) }),
		"phone":    command(1, (*script).connect),
		"fault":    command(2, (*script).fault),
		"heal":     command(1, (*script).heal),
		"unplug":   command(1, func(s *script, args []string) { s.rewire(args[0], (*phone.Phone).Unplug) }),
		"plug":     command(1, func(s *script, args []string) { s.rewire(args[0], (*phone.Phone).Plug) }),
		"pristine": command(0, (*script).pristine),
		"count":    command(2, (*script).count),
		"commands": command(1, (*script).commands),
	}
}

func (s *script) number(text string) int {
	n, err := strconv.Atoi(text)
	s.ts.Check(err)
	return n
}

func (s *script) phone(name string) *phone.Phone {
	if s.phones[name] == nil {
		s.ts.Fatalf("no phone is called %s", name)
	}
	return s.phones[name]
}

// parse reads the flags, and returns the optional word before them.
func (s *script) parse(flags *flag.FlagSet, args []string, word string) string {
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		word, args = args[0], args[1:]
	}
	if s.ts.Check(flags.Parse(args)); flags.NArg() > 0 {
		s.ts.Fatalf("unexpected argument %s", flags.Arg(0))
	}
	return word
}

func (s *script) connect(args []string) {
	spec := phone.Spec{Platform: screen.Platform(args[0])}
	flags := flag.NewFlagSet("phone", flag.ContinueOnError)
	flags.IntVar(&spec.API, "api", 0, "")
	flags.BoolVar(&spec.Full, "full", false, "")
	flags.BoolVar(&spec.Emulator, "emulator", false, "")
	flags.Float64Var(&spec.Pace, "pace", 0, "")
	useReal := flags.Bool("real", false, "")
	name := s.parse(flags, args[1:], args[0])
	if spec.Platform != screen.Android && (spec.Platform != screen.Harmony || *useReal) || s.phones[name] != nil {
		s.ts.Fatalf("a phone is android or harmony, has a name of its own, and is -real only if android")
	}
	s.ts.Check(s.Link(Tools()...))
	if *useReal {
		s.ts.Check(s.UseRealAdb(testenv.Program(s.t, "adb")))
		p, err := s.AddReal(spec)
		s.ts.Check(err)
		s.phones[name] = p
	} else {
		s.phones[name] = s.Add(spec)
	}
	for _, entry := range append(s.Env(), name+"="+s.phones[name].Serial) {
		key, value, _ := strings.Cut(entry, "=")
		s.ts.Setenv(key, value)
	}
}

func (s *script) fault(args []string) {
	fault := phone.Fault{Kind: phone.Kind(args[1])}
	flags := flag.NewFlagSet("fault", flag.ContinueOnError)
	flags.StringVar(&fault.On, "on", "", "")
	flags.IntVar(&fault.After, "after", 0, "")
	flags.IntVar(&fault.Times, "times", 0, "")
	fault.Detail = s.parse(flags, args[2:], "")
	switch builder := s.Builder(args[0]); {
	case builder != nil && slices.Contains(BuildFaults(), BuildFault(args[1])) && fault.On == "" && fault.After == 0:
		builder.Inject(BuildFault(args[1]), fault.Times)
	case builder != nil:
		s.ts.Fatalf("a build's faults take only -times, and are %v", BuildFaults())
	case !slices.Contains(phone.Kinds(), fault.Kind):
		s.ts.Fatalf("a phone's faults are %v", phone.Kinds())
	case fault.Kind == phone.Offline, fault.Kind == phone.Unauthorized:
		s.rewire(args[0], func(p *phone.Phone) { p.Inject(fault) })
	default:
		s.phone(args[0]).Inject(fault)
	}
}

// rewire makes a change that the real adb has to be told of.
func (s *script) rewire(name string, change func(*phone.Phone)) {
	p := s.phone(name)
	change(p)
	s.ts.Check(s.Reconnect(p))
}

// heal fails for a fault that never struck, since the test then proved nothing about it.
func (s *script) heal(args []string) {
	if builder := s.Builder(args[0]); builder != nil {
		if idle := builder.Heal(); idle != "" {
			s.ts.Fatalf("no build met the fault %s", idle)
		}
		return
	}
	s.rewire(args[0], func(p *phone.Phone) {
		if idle := p.Heal(); len(idle) > 0 {
			s.ts.Fatalf("these faults never took effect: %+v", idle)
		}
	})
}

func (s *script) pristine(args []string) {
	for name, p := range s.phones {
		left := p.Changes()
		if slices.Contains(args, "-files") {
			left = append(left, p.Leftovers()...)
		}
		if len(left) > 0 {
			s.ts.Fatalf("%s is not as it was: %s", name, strings.Join(left, "; "))
		}
	}
}

func (s *script) count(args []string) {
	var got int
	if builder := s.Builder(args[0]); builder != nil {
		got = len(builder.Commands())
	} else {
		got = s.phone(args[0]).Installs()
	}
	if got != s.number(args[1]) {
		s.ts.Fatalf("the count of %s is %d, want %s", args[0], got, args[1])
	}
}

func (s *script) commands(args []string) {
	var log []string
	if builder := s.Builder(args[0]); builder != nil {
		log = builder.Commands()
	} else {
		log = s.phone(args[0]).Commands()
	}
	fmt.Fprintln(s.ts.Stdout(), strings.Join(log, "\n"))
}
