package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
)

// ask reads the result of a verb's --json output.
func ask[T any](d *demo, args ...string) (T, error) {
	var answer struct{ Result T }
	output, err := d.run(nil, append(args, "--json")...)
	if err == nil {
		err = json.Unmarshal(output.Stdout, &answer)
	}
	return answer.Result, err
}

func (d *demo) checkVerdicts() error {
	type verdict struct{ ID, Status string }
	status, err := ask[struct{ Units []verdict }](d, "status")
	for _, want := range []verdict{{"login", "passed"}, {"settings", "failed"}} {
		if err == nil && !slices.Contains(status.Units, want) {
			err = fmt.Errorf("%s should have %s", want.ID, want.Status)
		}
	}
	return err
}

func (d *demo) listPictures() error {
	pictures, err := filepath.Glob(filepath.Join(d.root, ".mig", "screens", "*", "*.png"))
	if len(pictures) == 0 {
		return errors.Join(err, errors.New("mig verify left no picture"))
	}
	d.say("login passed and settings failed, on simulated phones. The pictures, Android beside HarmonyOS:")
	for _, picture := range pictures {
		fmt.Fprintln(d.out, " ", picture)
	}
	return nil
}
