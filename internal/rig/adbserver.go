package rig

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mig/internal/proc"
	"mig/internal/rig/phone"
)

// An adbServer is the real adb's, on a port of its own and blind to real devices.
type adbServer struct {
	path  string
	env   []string
	ended chan struct{}
}

func (s *adbServer) run(ctx context.Context, command proc.Command) (proc.Output, error) {
	command.Path, command.Env = s.path, slices.Concat(command.Env, s.env)
	return proc.System{}.Run(ctx, command)
}

// UseRealAdb starts a private server of the adb at path, which then takes the
// stand-in's place. Call it before the rig is in use, and add phones with AddReal.
func (r *Rig) UseRealAdb(path string) error {
	if r.realAdb != nil {
		return nil
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	free.Close()
	_, port, _ := net.SplitHostPort(free.Addr().String())
	server := &adbServer{path: path, ended: make(chan struct{}), env: []string{
		"ANDROID_ADB_SERVER_PORT=" + port, "ADB_MDNS=0", "ADB_USB=0", "ADB_EMU=0", "ADB_LOCAL_TRANSPORT_MAX_PORT=0",
	}}
	r.realAdb = server
	go func() {
		defer close(server.ended)
		_, _ = server.run(r.ctx, proc.Command{Args: []string{"nodaemon", "server"}, Env: []string{"HOME=" + r.dir, "TMPDIR=" + r.dir}, Timeout: 24 * time.Hour})
	}()
	_ = os.Remove(filepath.Join(r.Bin(), "adb"))
	if err := r.link(path, "adb"); err != nil {
		return err
	}
	// A client that found no server would start one that outlives the test.
	for {
		if conn, err := net.Dial("tcp", free.Addr().String()); err == nil {
			return conn.Close()
		}
		select {
		case <-server.ended:
			return fmt.Errorf("the server of %s did not start on port %s", path, port)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// AddReal connects an Android phone to the real adb. Its serial is its address.
func (r *Rig) AddReal(spec phone.Spec) (*phone.Phone, error) {
	ready := make(chan struct{})
	var p *phone.Phone
	address, err := r.listen(func(conn net.Conn) {
		<-ready
		serveAdb(r.ctx, p, conn)
	})
	if err != nil {
		return nil, err
	}
	spec.Serial = address
	p = r.Add(spec)
	close(ready)
	return p, r.Reconnect(p)
}

// Reconnect has the real adb notice that a phone was plugged in, or is no longer
// offline or unauthorized. It does nothing for a phone of a stand-in.
func (r *Rig) Reconnect(p *phone.Phone) error {
	if r.realAdb == nil || !strings.HasPrefix(p.Serial, "127.0.0.1:") {
		return nil
	}
	_, _ = r.realAdb.run(r.ctx, proc.Command{Args: []string{"disconnect", p.Serial}})
	if p.Trouble() == phone.Unplug {
		return nil
	}
	output, err := r.realAdb.run(r.ctx, proc.Command{Args: []string{"connect", p.Serial}})
	if err == nil && p.Trouble() == "" && !strings.Contains(output.Text(), "connected to") {
		return fmt.Errorf("adb connect: %s", output.Text())
	}
	return err
}
