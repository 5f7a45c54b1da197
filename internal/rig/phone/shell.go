package phone

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// A call is one program's run on the phone. It happens under the phone's lock.
type call struct {
	*Phone
	args           []string // without the program's name
	stdin          []byte
	stdout, stderr bytes.Buffer
	exit           uint8
}

func (c *call) say(format string, args ...any) { fmt.Fprintf(&c.stdout, format+"\n", args...) }

func (c *call) fail(exit uint8, format string, args ...any) {
	fmt.Fprintf(&c.stderr, format+"\n", args...)
	c.exit = exit
}

func (c *call) arg(i int) string {
	if i < 0 || i >= len(c.args) {
		return ""
	}
	return c.args[i]
}

func (c *call) last() string { return c.arg(len(c.args) - 1) }

func (c *call) has(flag string) bool { return slices.Contains(c.args, flag) }

// value is the word after a flag.
func (c *call) value(flag string) string {
	if i := slices.Index(c.args, flag); i >= 0 {
		return c.arg(i + 1)
	}
	return ""
}

// pairs collects each FLAG KEY VALUE.
func (c *call) pairs(flags ...string) map[string]string {
	pairs := map[string]string{}
	for i := 0; i < len(c.args); i++ {
		if slices.Contains(flags, c.args[i]) {
			pairs[c.arg(i+1)] = c.arg(i + 2)
			i += 2
		}
	}
	return pairs
}

// operands are the words that are no flags.
func (c *call) operands() []string {
	return slices.DeleteFunc(slices.Clone(c.args), func(arg string) bool { return strings.HasPrefix(arg, "-") })
}

func atoi(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// Shell runs a command line as the phone's shell would, and returns its exit status.
// The line is really parsed, so that bad quoting shows; it cannot reach the host.
func (p *Phone) Shell(ctx context.Context, line string, stdin []byte, stdout, stderr io.Writer) int {
	name := pick(p, "/system/bin/sh", "/bin/sh")
	script, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(line), "")
	if err != nil {
		fmt.Fprintf(stderr, "%s: syntax error: %v\n", name, err)
		return 1
	}
	runner, err := interp.New(
		interp.Env(expand.ListEnviron("HOME=/", "PATH=/system/bin")), interp.StdIO(nil, stdout, stderr),
		interp.OpenHandler(p.open), interp.StatHandler(p.stat), interp.ReadDirHandler2(p.readDir),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc {
			return func(ctx context.Context, args []string) error { return p.exec(ctx, name, args, stdin) }
		}),
	)
	if err == nil {
		runner.Dir = "/"
		err = runner.Run(ctx, script)
	}
	if status, ok := err.(interp.ExitStatus); ok { //nolint:errorlint // the interpreter returns it bare
		return int(status)
	} else if err != nil {
		fmt.Fprintf(stderr, "%s: %v\n", name, err)
		return 1
	}
	return 0
}

func (p *Phone) exec(ctx context.Context, shell string, args []string, stdin []byte) error {
	streams := interp.HandlerCtx(ctx)
	c := &call{Phone: p, args: args[1:], stdin: stdin}
	if streams.Stdin != nil && slices.Contains([]string{"cat", "grep"}, args[0]) {
		c.stdin, _ = io.ReadAll(streams.Stdin)
	}
	p.pause(ctx, args)
	switch program := p.program(args[0]); {
	case args[0] == "sleep":
		seconds, _ := strconv.ParseFloat(c.arg(0), 64)
		Sleep(ctx, time.Duration(seconds*float64(time.Second)))
	case args[0] == "hilog" && !c.has("-x") && !c.has("-r"), args[0] == "logcat" && !c.has("-d") && !c.has("-c"):
		<-ctx.Done() // both follow their log for ever
	case program == nil:
		c.fail(127, "%s: %s: inaccessible or not found", shell, args[0])
	default:
		c.run(ctx, program)
	}
	_, _ = c.stderr.WriteTo(streams.Stderr)
	_, _ = c.stdout.WriteTo(streams.Stdout)
	if c.exit != 0 {
		return interp.ExitStatus(c.exit)
	}
	return nil
}

// promptAnswer is how long a call waits for a request that it caused, so that a
// backend which answers at once never shows the loading state by chance.
const promptAnswer = 300 * time.Millisecond

func (c *call) run(ctx context.Context, program func(*call)) {
	unlock := c.lock()
	program(c)
	c.misbehave()
	var answered chan struct{}
	if c.process != nil {
		answered, c.process.answered = c.process.answered, nil
	}
	unlock()
	if answered != nil {
		select {
		case <-answered:
		case <-time.After(promptAnswer):
		case <-ctx.Done():
		}
	}
}

func (p *Phone) program(name string) func(*call) {
	common := map[string]func(*call){
		"cat": (*call).cat, "rm": (*call).rm, "mkdir": (*call).mkdir, "ls": (*call).ls, "grep": (*call).grep, "pidof": (*call).pidof,
	}
	if program, ok := common[name]; ok {
		return program
	}
	return pick(p, androidPrograms, harmonyPrograms)()[name]
}

func (c *call) pidof() {
	if c.process == nil || c.process.program.ID != c.last() {
		c.exit = 1
		return
	}
	c.say("%d", c.process.pid)
}

func (p *Phone) stat(_ context.Context, path string, _ bool) (fs.FileInfo, error) {
	defer p.lock()()
	return p.files.Stat(key(path))
}

func (p *Phone) readDir(_ context.Context, path string) ([]fs.DirEntry, error) {
	defer p.lock()()
	return p.files.ReadDir(key(path))
}
