package rig

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mig/device/screen"
	"mig/internal/rig/phone"
)

// hdc stands in for version 3.2.0f, or for the one of its oldest phone's release.
// Like the real one it exits 0 on every failure, and says why on stdout.
func (r *Rig) hdc(in *invocation) {
	options, phones := in.takeOptions("-t", "-s", "-l"), r.phonesOf(screen.Harmony)
	switch {
	case options["-v"] != "", in.arg(0) == "version":
		in.print("Ver: %s\n", hdcVersion(phones))
	case in.arg(0) == "checkserver":
		in.print("Client version:Ver: %s, server version:Ver: %[1]s\n", hdcVersion(phones))
	case in.arg(0) == "start", in.arg(0) == "kill":
	case in.arg(0) == "tconn":
		in.print("[Fail]Connect failed\r\n")
	case in.arg(0) == "list":
		in.listHarmony(phones)
	default:
		if p := in.chooseHarmony(phones, options["-t"]); p != nil {
			in.onHarmony(p)
		}
	}
}

func hdcVersion(phones []*phone.Phone) string {
	older := func(api int) bool {
		return slices.ContainsFunc(phones, func(p *phone.Phone) bool { return p.API < api })
	}
	switch {
	case older(phone.Harmony50):
		return "2.0.0a"
	case older(phone.Harmony51):
		return "3.1.0b"
	}
	return "3.2.0f"
}

func (in *invocation) listHarmony(phones []*phone.Phone) {
	verbose := in.arg(2) == "-v"
	for _, p := range phones {
		state := map[phone.Kind]string{"": "Connected", phone.Unauthorized: "Unauthorized", phone.Offline: "Offline", phone.Unplug: "Offline"}[p.Trouble()]
		switch {
		case verbose:
			in.print("%s\t\tUSB\t%s\tlocalhost\thdc\n", p.Serial, state)
		case state == "Connected":
			in.print("%s\n", p.Serial)
		case state == "Unauthorized":
			in.print("%s\t%s\n", p.Serial, state)
		}
	}
	if in.stdout.Len() == 0 && verbose {
		in.print("[Empty]\r\thdc\n")
	} else if in.stdout.Len() == 0 {
		in.print("[Empty]\r\n")
	}
}

func (in *invocation) lostHarmony() { in.print("[Fail][E001005] Device not found or connected\r\n") }

func (in *invocation) chooseHarmony(phones []*phone.Phone, key string) *phone.Phone {
	phones = slices.DeleteFunc(phones, func(p *phone.Phone) bool { return p.Serial != key && (key != "" || p.Trouble() != "") })
	switch {
	case len(phones) == 0 && key != "":
		in.print("[Fail]Not match target founded, check connect-key please\r\n")
	case len(phones) != 1:
		in.print("[Fail]ExecuteCommand need connect-key? please confirm a device by help info\r\n")
	case phones[0].Trouble() == phone.Unauthorized:
		in.print("[Fail][E000002]:The device unauthorized.\r\nPlease check for a confirmation dialog on your device.\r\n")
	case phones[0].Trouble() != "":
		in.lostHarmony()
	default:
		return phones[0]
	}
	return nil
}

func (in *invocation) onHarmony(p *phone.Phone) {
	flaky := func() {
		in.print("[Fail][E000004]:The communication channel is being established.\r\nPlease wait for several seconds and try again.\r\n")
	}
	if !in.admit(p, in.lostHarmony, flaky) {
		return
	}
	switch in.arg(0) {
	case "shell":
		p.Shell(in.ctx, hdcLine(in.args[1:]), nil, &in.stdout, &in.stdout)
	case "hilog":
		p.Shell(in.ctx, hdcLine(in.args), nil, &in.stdout, &in.stdout)
	case "file":
		in.transferHarmony(p)
	case "install":
		in.installHAPs(p)
	case "uninstall":
		var answer strings.Builder
		p.Shell(in.ctx, "bm uninstall -n "+in.arg(len(in.args)-1), nil, &answer, &answer)
		in.print("[Info]App uninstall path: msg:%s\r\nAppMod finish\r\n", strings.ReplaceAll(answer.String(), "\n", " "))
	case "rport", "fport":
		in.forward(p)
	default:
		in.print("Unknown operation command...\r\n")
	}
}

// hdcLine wraps those of several arguments that hold a space, and escapes nothing.
func hdcLine(args []string) string {
	words := slices.Clone(args)
	for i, word := range words {
		if len(words) > 1 && strings.Contains(word, " ") {
			words[i] = `"` + word + `"`
		}
	}
	return strings.Join(words, " ")
}

func (in *invocation) missingLocal(path string) {
	in.print("[Fail]Error opening file: no such file or directory, path:%s\n[F][2027-01-04 12:00:00] open path:%[1]s, localPath:%[1]s, error:no such file or directory, dir:0, master:1\n", path)
}

func (in *invocation) transferHarmony(p *phone.Phone) {
	sending, from, to := in.arg(1) == "send", in.arg(len(in.args)-2), in.arg(len(in.args)-1)
	size, err := in.transfer(p, sending, from, to)
	var local *fs.PathError
	switch {
	case errors.As(err, &local):
		in.missingLocal(local.Path)
	case err != nil && sending:
		in.print("[Fail]Error opening file: %s, path:%s\r\n", strings.ToLower(err.Error()), to)
	case err != nil:
		in.print("[Fail]Error opening file: %s, path:%s\r\n", strings.ToLower(err.Error()), from)
	default:
		in.print("FileTransfer finish, Size:%d, File count = 1, time:2ms rate:%.2fkB/s\r\n", size, float64(size)/2)
	}
}

// installHAPs installs each path on its own, the last first. Only a folder is one set.
func (in *invocation) installHAPs(p *phone.Phone) {
	for _, path := range slices.Backward(in.operands(1)) {
		path = in.abs(path)
		members := []string{path}
		if entries, err := os.ReadDir(path); err == nil && p.API >= phone.Harmony50 {
			members = nil
			for _, entry := range entries {
				members = append(members, filepath.Join(path, entry.Name()))
			}
		}
		var packages [][]byte
		for _, member := range members {
			packed, err := os.ReadFile(member)
			if err != nil {
				in.missingLocal(member)
				return
			}
			packages = append(packages, packed)
		}
		phone.Sleep(in.ctx, time.Duration(p.Pace*float64(2*time.Second)))
		if p.API < phone.Harmony50 {
			path += ", queuesize:0,"
		}
		in.print("[Info]App install path:%s msg:%s \n", path, strings.ReplaceAll(p.InstallBundle(packages), "\n", " "))
	}
	in.print("AppMod finish\n")
}

func (in *invocation) forward(p *phone.Phone) {
	switch reversed := p.Reversed(); {
	case in.arg(1) == "ls" && len(reversed) == 0:
		in.print("[Empty]\r\n")
	case in.arg(1) == "ls":
		for _, remote := range slices.Sorted(maps.Keys(reversed)) {
			in.print("%s    %s %s    [Reverse]\n", p.Serial, remote, reversed[remote])
		}
	case in.arg(1) == "rm" && reversed[in.arg(2)] == in.arg(3) && p.Unreverse(in.arg(2)):
		in.print("Remove forward ruler success, ruler:%s %s\r\n", in.arg(2), in.arg(3))
	case in.arg(1) == "rm":
		in.print("[Fail]Remove forward ruler failed, ruler is not exist %s %s\r\n", in.arg(2), in.arg(3))
	case in.arg(0) == "fport", len(in.args) != 3, in.arg(1) == "tcp:0":
		in.print("[Fail]Incorrect forward command\r\n")
	case reversed[in.arg(1)] != "":
		in.print("[Fail]TCP Port listen failed at %s\r\n", strings.TrimPrefix(in.arg(1), "tcp:"))
	default:
		p.Reverse(in.arg(1), in.arg(2))
		in.print("Forwardport result:OK\r\n")
	}
}
