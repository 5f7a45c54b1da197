package setup

import (
	"bytes"
	"regexp"
	"slices"
)

const (
	shebang  = "#!/bin/sh\n"
	setAside = ".before-mig"
	handOver = `exec "$0` + setAside + `" "$@"` + "\n"
)

// A gitHook is mig's call at the top of a shell script. A program in another
// language is set aside, and a script runs it after mig.
type gitHook struct {
	block
	obstacle string // why the file must not be changed
	own      []byte // the program that was set aside
}

func isShell(script []byte) bool {
	line, _, _ := bytes.Cut(script, []byte("\n"))
	if !bytes.HasPrefix(line, []byte("#!")) {
		return !bytes.Contains(script, []byte{0})
	}
	return regexp.MustCompile(`[/ ](ba|da|k|z)?sh(\.exe)?(\s|$)`).Match(line)
}

func (h gitHook) add(text []byte) ([]byte, error) {
	if !isShell(text) && h.own != nil && h.obstacle == "" {
		h.obstacle = "cannot be set aside, since its " + setAside + " copy exists"
	}
	switch {
	case h.isIn(text):
		return h.block.add(text)
	case h.obstacle != "":
		return text, kept{"this git hook " + h.obstacle + "; mig's check was not added", "make the hook run: " + h.body}
	case len(text) == 0:
		return slices.Concat([]byte(shebang), h.text()), nil
	case !isShell(text):
		return slices.Concat([]byte(shebang), h.text(), []byte(handOver)), nil
	case bytes.HasPrefix(text, []byte("#!")):
		// At the top, because the rest may end in exec or exit.
		first, rest, _ := bytes.Cut(text, []byte("\n"))
		return slices.Concat(first, []byte("\n"), h.text(), rest), nil
	default:
		return slices.Concat(h.text(), text), nil
	}
}

func (h gitHook) remove(text []byte) ([]byte, error) {
	if !h.isIn(text) {
		return text, nil
	}
	switch rest, err := h.block.remove(text); {
	case string(rest)+"\n" == shebang:
		return nil, nil
	case string(rest) == shebang+handOver && h.own != nil:
		return h.own, nil
	default:
		return rest, err
	}
}

// A hookCopy is where a hook that is no shell script is set aside.
type hookCopy struct {
	hook    gitHook
	current []byte // the hook's text
}

func (c hookCopy) add(text []byte) ([]byte, error) {
	if text == nil && !isShell(c.current) && c.hook.obstacle == "" {
		return c.current, nil
	}
	return text, nil
}

func (c hookCopy) remove(text []byte) ([]byte, error) {
	if restored, _ := c.hook.remove(c.current); c.hook.isIn(c.current) && bytes.Equal(restored, c.hook.own) {
		return nil, nil
	}
	return text, nil
}
