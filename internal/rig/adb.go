package rig

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mig/device/screen"
	"mig/internal/rig/phone"
)

// adb stands in for version 29 of the client and its server.
func (r *Rig) adb(in *invocation) {
	options := in.takeOptions("-s", "-H", "-P", "-L", "-t")
	phones := slices.DeleteFunc(r.phonesOf(screen.Android), func(p *phone.Phone) bool { return p.Trouble() == phone.Unplug })
	switch cmp.Or(in.arg(0), options["--version"]) {
	case "version", "--version":
		in.print("Android Debug Bridge version 1.0.41\nVersion 29.0.6-simulated\n")
	case "start-server", "kill-server", "reconnect":
	case "connect":
		in.print("failed to connect to '%s': Connection refused\n", in.arg(1))
	case "devices":
		in.listAndroid(phones)
	default:
		if p := in.chooseAndroid(phones, options["-s"]); p != nil {
			in.onAndroid(p)
		}
	}
}

func (in *invocation) listAndroid(phones []*phone.Phone) {
	in.print("List of devices attached\n")
	for i, p := range phones {
		switch trouble := p.Trouble(); {
		case in.arg(1) != "-l":
			in.print("%s\t%s\n", p.Serial, cmp.Or(trouble, "device"))
		case trouble != "":
			in.print("%-22s %s transport_id:%d\n", p.Serial, trouble, i+1)
		default:
			in.print("%-22s device product:sim model:Simulated device:sim transport_id:%d\n", p.Serial, i+1)
		}
	}
	in.print("\n")
}

func (in *invocation) chooseAndroid(phones []*phone.Phone, serial string) *phone.Phone {
	phones = slices.DeleteFunc(phones, func(p *phone.Phone) bool { return serial != "" && p.Serial != serial })
	switch {
	case len(phones) == 0 && serial != "":
		in.fail(1, "error: device '%s' not found", serial)
	case len(phones) == 0:
		in.fail(1, "error: no devices/emulators found")
	case len(phones) > 1:
		in.fail(1, "error: more than one device/emulator")
	case phones[0].Trouble() == phone.Offline:
		in.fail(1, "error: device offline")
	case phones[0].Trouble() == phone.Unauthorized:
		in.fail(1, "error: device unauthorized.\nThis adb server's $ADB_VENDOR_KEYS is not set\nTry 'adb kill-server' if that seems wrong.\nOtherwise check for a confirmation dialog on your device.")
	default:
		return phones[0]
	}
	return nil
}

func (in *invocation) onAndroid(p *phone.Phone) {
	command := in.arg(0)
	lost := func() {
		in.exit = 255 // a shell that loses its device says nothing
		if strings.HasPrefix(command, "install") {
			in.print("Performing Streamed Install\n")
			in.fail(1, "adb: failed to install %s: ", in.arg(len(in.args)-1))
		}
	}
	if !in.admit(p, lost, func() { in.fail(1, "error: closed") }) {
		return
	}
	line := strings.Join(in.args[1:], " ")
	switch command {
	case "shell":
		in.exit = p.Shell(in.ctx, line, nil, &in.stdout, &in.stderr)
	case "exec-out":
		p.Shell(in.ctx, line, nil, &in.stdout, &in.stdout)
	case "logcat":
		in.exit = p.Shell(in.ctx, "logcat "+line, nil, &in.stdout, &in.stderr)
	case "uninstall":
		in.exit = p.Shell(in.ctx, "pm uninstall "+line, nil, &in.stdout, &in.stderr)
	case "install", "install-multiple":
		in.installAPK(p)
	case "reverse":
		in.args = in.args[1:]
		in.reverse(p)
	case "push", "pull":
		if size, err := in.transfer(p, command == "push", in.arg(1), in.arg(2)); err != nil {
			in.fail(1, "adb: error: failed to copy '%s' to '%s': %v", in.arg(1), in.arg(2), err)
		} else {
			in.print("%s: 1 file %sed. 9.1 MB/s (%d bytes in 0.001s)\n", in.arg(1), command, size)
		}
	case "get-state":
		in.print("device\n")
	case "wait-for-device":
	default:
		in.fail(1, "adb: usage: unknown command %s", command)
	}
}

func (in *invocation) installAPK(p *phone.Phone) {
	apks := append(in.operands(1), "")
	packed, err := os.ReadFile(in.abs(apks[0]))
	if err != nil {
		in.fail(1, "adb: failed to stat %s: No such file or directory", apks[0])
		return
	}
	var answer strings.Builder
	flags := in.args[1 : len(in.args)-len(apks)+1]
	in.print("Performing Streamed Install\n")
	if p.Shell(in.ctx, fmt.Sprintf("cmd package install %s -S %d", strings.Join(flags, " "), len(packed)), packed, &answer, &answer) == 0 {
		in.print("%s", answer.String())
	} else {
		in.fail(1, "adb: failed to install %s: %s", apks[0], strings.TrimSpace(answer.String()))
	}
}

func (in *invocation) reverse(p *phone.Phone) {
	options, reversed := in.takeOptions("--remove"), p.Reversed()
	switch {
	case options["--list"] != "":
		for _, remote := range slices.Sorted(maps.Keys(reversed)) {
			in.print("host %s %s\n", remote, reversed[remote])
		}
	case options["--remove-all"] != "":
		for remote := range reversed {
			p.Unreverse(remote)
		}
	case options["--remove"] != "":
		if !p.Unreverse(options["--remove"]) {
			in.fail(1, "adb: error: listener '%s' not found", options["--remove"])
		}
	case len(in.args) != 2:
		in.fail(1, "adb: forward takes two arguments")
	case options["--no-rebind"] != "" && reversed[in.arg(0)] != "":
		in.fail(1, "adb: error: cannot rebind existing socket")
	default:
		if remote := p.Reverse(in.arg(0), in.arg(1)); remote != in.arg(0) {
			in.print("%s\n", strings.TrimPrefix(remote, "tcp:"))
		}
	}
}

// transfer copies one file to the phone or from it.
func (in *invocation) transfer(p *phone.Phone, toPhone bool, from, to string) (size int, err error) {
	if toPhone {
		content, err := os.ReadFile(in.abs(from))
		if err != nil {
			return 0, err
		}
		return len(content), p.WriteFile(to, filepath.Base(from), content)
	}
	content, err := p.ReadFile(from)
	if err != nil {
		return 0, err
	}
	if info, err := os.Stat(in.abs(to)); err == nil && info.IsDir() {
		to = filepath.Join(to, filepath.Base(from))
	}
	return len(content), os.WriteFile(in.abs(to), content, 0o644)
}
