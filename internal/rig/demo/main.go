// Command demo takes two pages of the sample pair through mig, with simulated
// phones: one passes and one fails. It exits 1 if either does anything else.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"mig/device/screen"
	"mig/internal/proc"
	"mig/internal/rig"
	"mig/internal/rig/phone"
)

func main() {
	rig.Main()
	if err := start(); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func start() error {
	if len(os.Args) != 2 {
		return errors.New("give the path of mig, or run make demo")
	}
	mig, ok := proc.Find(os.Args[1])
	if !ok {
		return fmt.Errorf("%s is not a program; run make demo", os.Args[1])
	}
	dir, err := os.MkdirTemp("", "mig-demo-")
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return play(ctx, mig, dir, os.Stdout)
}

// A demo does nothing more after its first error.
type demo struct {
	ctx     context.Context
	program string
	root    string // the HarmonyOS project
	env     []string
	out     io.Writer
	err     error
}

func play(ctx context.Context, mig, dir string, out io.Writer) error {
	r, err := rig.New(filepath.Join(dir, "rig"))
	if err != nil {
		return err
	}
	defer r.Close()
	r.Add(phone.Spec{Platform: screen.Android})
	r.Add(phone.Spec{Platform: screen.Harmony})
	d := &demo{ctx: ctx, program: mig, root: filepath.Join(dir, "harmony"), out: out, err: errors.Join(rig.Sample(dir), r.Link(rig.Tools()...))}
	d.env = append(r.Env(), "PATH="+r.Bin()+string(os.PathListSeparator)+os.Getenv("PATH"), "HOME="+filepath.Join(dir, "rig"))

	d.say("Both phones are SIMULATED, and so are adb, hdc, Gradle and hvigor; mig is the real one.\nIt works on a copy of the sample pair in %s", dir)
	d.say("1. What is there to migrate?")
	d.mig(0, "inventory", "--android", "../android", "--harmony", ".")
	d.say("2. Draft two contracts. A script then writes their open points, as an agent would.")
	d.mig(0, "init", "--android", "../android")
	for _, contract := range finishedContracts() {
		d.mig(0, "contract", contract.unit)
		d.do(func() error { return contract.finish(d.root) })
	}
	d.say("3. Capture login on Android, and prove its port on HarmonyOS.")
	d.mig(0, "baseline", "page", "login")
	d.mig(0, "verify", "page", "login")
	d.say("4. File a reverse review. Its answers are scripted here.")
	d.do(d.answerLoginReview)
	d.mig(0, "review", "login", "--answer", answerFile)
	d.say("5. The port of settings has a defect, and verify must find it.")
	d.mig(0, "baseline", "page", "settings")
	d.mig(1, "verify", "page", "settings")
	d.say("6. Status is computed from the sources and the evidence.")
	d.mig(0, "status")
	d.do(d.checkVerdicts)
	d.do(d.listPictures)
	return d.err
}

func (d *demo) do(step func() error) {
	if d.err == nil {
		d.err = step()
	}
}

func (d *demo) say(format string, args ...any) {
	if d.err == nil {
		fmt.Fprintf(d.out, "\n"+format+"\n", args...)
	}
}

func (d *demo) run(log io.Writer, args ...string) (proc.Output, error) {
	return proc.System{}.Run(d.ctx, proc.Command{Path: d.program, Args: args, Dir: d.root, Env: d.env, Log: log})
}

// mig shows a command and its output, and requires its exit status.
func (d *demo) mig(want int, args ...string) {
	line := "mig " + strings.Join(args, " ")
	d.say("$ %s", line)
	d.do(func() error {
		output, err := d.run(d.out, args...)
		if err == nil && output.Exit != want {
			return fmt.Errorf("%s exited %d, and should exit %d", line, output.Exit, want)
		}
		return err
	})
}
