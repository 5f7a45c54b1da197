package rig

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"mig/internal/rig/phone"
)

// A stand-in's process is this same program under another name. It holds no
// state: it hands its arguments to the rig that its environment names.
const addressVariable = "MIG_RIG"

type request struct {
	Token, Dir string
	Args       []string
}

type response struct {
	Stdout, Stderr []byte
	Exit           int
	Signal         phone.Kind
}

// Tools names every stand-in.
func Tools() []string { return []string{"adb", "hdc", "gradle", "hvigorw", "ohpm"} }

// Main plays the stand-in and exits, if the program was started under the name of one.
func Main() {
	if standIn(os.Args[0]) == nil {
		return
	}
	answer, err := ask()
	if err != nil {
		fmt.Fprintf(os.Stderr, "the stand-in %s cannot reach its rig: %v\n", os.Args[0], err)
		os.Exit(125)
	}
	if answer.Signal != "" {
		signalCaller(answer.Signal)
	}
	_, _ = os.Stdout.Write(answer.Stdout)
	_, _ = os.Stderr.Write(answer.Stderr)
	os.Exit(answer.Exit)
}

func ask() (answer response, err error) {
	token, address, _ := strings.Cut(os.Getenv(addressVariable), "@")
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return answer, err
	}
	defer conn.Close()
	dir, _ := os.Getwd()
	if err := gob.NewEncoder(conn).Encode(request{token, dir, os.Args}); err != nil {
		return answer, err
	}
	err = gob.NewDecoder(conn).Decode(&answer)
	return answer, err
}

func signalCaller(kind phone.Kind) {
	signal := os.Kill
	if kind == phone.Interrupt {
		signal = os.Interrupt
	}
	// An orphan's parent is init.
	if caller, err := os.FindProcess(os.Getppid()); err == nil && os.Getppid() > 1 {
		_ = caller.Signal(signal)
	}
	time.Sleep(100 * time.Millisecond) // the caller must see the signal before it sees this process end
}

// listen serves a loopback port until the rig closes.
func (r *Rig) listen(serve func(net.Conn)) (address string, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	context.AfterFunc(r.ctx, func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				defer context.AfterFunc(r.ctx, func() { conn.Close() })()
				serve(conn)
			}()
		}
	}()
	return listener.Addr().String(), nil
}

func (r *Rig) serveStandIn(conn net.Conn) {
	var asked request
	if gob.NewDecoder(conn).Decode(&asked) != nil || asked.Token != r.token {
		return
	}
	// A call that hangs ends when its process is killed.
	ctx, cancel := context.WithCancel(r.ctx)
	go func() {
		defer cancel()
		_, _ = io.Copy(io.Discard, conn)
	}()
	in := &invocation{ctx: ctx, dir: asked.Dir, args: asked.Args[1:]}
	standIn(asked.Args[0])(r, in)
	_ = gob.NewEncoder(conn).Encode(response{in.stdout.Bytes(), in.stderr.Bytes(), in.exit, in.signal})
}

// Bin is the folder of the linked stand-ins, which belongs first on PATH.
func (r *Rig) Bin() string { return filepath.Join(r.dir, "bin") }

// Link makes stand-ins runnable from Bin. The running program must call Main.
func (r *Rig) Link(tools ...string) error {
	self, err := os.Executable()
	for _, tool := range tools {
		if linked := r.link(self, tool); !errors.Is(linked, fs.ErrExist) {
			err = errors.Join(err, linked)
		}
	}
	return err
}

func (r *Rig) link(program, name string) error {
	if err := os.MkdirAll(r.Bin(), 0o700); err != nil {
		return err
	}
	if runtime.GOOS == "windows" {
		return os.Link(program, filepath.Join(r.Bin(), name+".exe")) // a symbolic link needs a privilege there
	}
	return os.Symlink(program, filepath.Join(r.Bin(), name))
}

// Env is what another process needs, besides Bin on its PATH, to use the rig.
func (r *Rig) Env() []string {
	env := []string{addressVariable + "=" + r.token + "@" + r.address}
	if r.realAdb != nil {
		env = append(env, r.realAdb.env...)
	}
	return env
}
