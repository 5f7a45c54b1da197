package rig

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"mig/internal/rig/phone"
)

func (s *stream) serve(p *phone.Phone, service string) {
	kind, line, _ := strings.Cut(service, ":")
	name, _, _ := strings.Cut(kind, ",")
	fault := p.Admit(s.ctx, name+" "+strings.ReplaceAll(line, "'install'", "install"))
	if fault != "" && fault != phone.Garbage && fault != phone.Silent {
		message{command: "CLSE", arg1: s.remote}.send(s.conn)
		return
	}
	s.send("OKAY", nil)
	defer s.send("CLSE", nil)
	var stdout, stderr bytes.Buffer
	exit := 0
	switch {
	case fault == phone.Garbage:
		stdout.WriteString(phone.GarbageText)
	case fault == phone.Silent:
	case name == "sync":
		s.sync(p)
	case name == "reverse":
		stdout.WriteString(reverseService(p, line))
	case strings.Contains(kind, ",v2"):
		exit = p.Shell(s.ctx, line, nil, &stdout, &stderr)
	default:
		var size int
		if _, after, ok := strings.Cut(line, " -S "); ok {
			_, _ = fmt.Sscan(after, &size)
		}
		stdin, _ := io.ReadAll(io.LimitReader(s, int64(size)))
		p.Shell(s.ctx, line, stdin, &stdout, &stdout)
	}
	if strings.Contains(kind, ",v2") {
		_, _ = s.Write(slices.Concat(packet("\x02", stderr.Bytes()), packet("\x01", stdout.Bytes()), packet("\x03", []byte{byte(exit)})))
	} else {
		_, _ = s.Write(stdout.Bytes())
	}
}

// packet frames content as both the shell protocol and the sync protocol do.
func packet(id string, content []byte) []byte {
	return append(little.AppendUint32([]byte(id), uint32(len(content))), content...)
}

func reverseService(p *phone.Phone, request string) string {
	counted := func(text string) string { return fmt.Sprintf("%04x%s", len(text), text) }
	switch command, ports, _ := strings.Cut(request, ":"); command {
	case "forward":
		remote, local, _ := strings.Cut(strings.TrimPrefix(ports, "norebind:"), ";")
		if picked := p.Reverse(remote, local); picked != remote {
			return "OKAY" + counted(strings.TrimPrefix(picked, "tcp:"))
		}
	case "killforward":
		if !p.Unreverse(ports) {
			return "FAIL" + counted("listener '"+ports+"' not found")
		}
	case "killforward-all":
		for remote := range p.Reversed() {
			p.Unreverse(remote)
		}
	case "list-forward":
		var list strings.Builder
		for remote, local := range p.Reversed() {
			fmt.Fprintf(&list, "host %s %s\n", remote, local)
		}
		return counted(list.String())
	}
	return "OKAY"
}

// sync serves adb push and adb pull.
func (s *stream) sync(p *phone.Phone) {
	var target string
	var received []byte
	for {
		var header [8]byte
		if _, err := io.ReadFull(s, header[:]); err != nil || string(header[:4]) == "QUIT" {
			return
		}
		id, size := string(header[:4]), int64(little.Uint32(header[4:]))
		if id == "DONE" {
			size = 0 // the number is a time
		}
		body, _ := io.ReadAll(io.LimitReader(s, size))
		var answer []byte
		var err error
		switch id {
		case "STAT":
			answer = statAnswer(p, string(body))
		case "SEND":
			target, received = string(body[:bytes.LastIndexByte(body, ',')]), nil
		case "DATA":
			received = append(received, body...)
		case "DONE":
			answer, err = packet("OKAY", nil), p.WriteFile(target, path.Base(target), received)
		case "RECV":
			body, err = p.ReadFile(string(body))
			for chunk := range slices.Chunk(body, 64<<10) {
				answer = append(answer, packet("DATA", chunk)...)
			}
			answer = append(answer, packet("DONE", nil)...)
		}
		if err != nil {
			answer = packet("FAIL", []byte(err.Error()))
		}
		_, _ = s.Write(answer)
	}
}

// statAnswer holds the mode, the size and the time; all zero for no file.
func statAnswer(p *phone.Phone, name string) []byte {
	var mode, size uint32
	if info, err := p.Stat(name); err == nil && info.IsDir() {
		mode = 0o40771
	} else if err == nil {
		mode, size = 0o100644, uint32(info.Size())
	}
	return little.AppendUint32(little.AppendUint32(little.AppendUint32([]byte("STAT"), mode), size), 0)
}
