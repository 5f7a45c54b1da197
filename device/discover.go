package device

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"mig/internal/diag"
)

// A Candidate is a device that a server lists, or a server that cannot be asked.
type Candidate struct {
	Info    Info
	Driver  Driver // of no use when Problem is set
	Problem error
}

// A Listed device is a line of a server's list.
type Listed struct {
	Driver Driver
	// Ready says why it cannot be used, and may ask the device.
	Ready func() error
}

// Booting is the symptom of a device that is listed long before it can show anything.
func Booting() Symptom {
	return Symptom{Cause: "it is still starting", Fix: "wait for its home screen"}
}

// Survey asks each server for its devices. With serials it touches only those,
// and reports the ones that no server has.
func Survey(servers, serials []string, ask func(server string) ([]Listed, error)) (all []Candidate) {
	if len(servers) == 0 {
		servers = []string{LocalServer}
	}
	for _, server := range slices.Compact(slices.Sorted(slices.Values(servers))) {
		if server == LocalServer {
			server = ""
		}
		found, err := ask(server)
		if err != nil {
			all = append(all, Candidate{Info: Info{Server: server}, Problem: err})
		}
		slices.SortFunc(found, func(a, b Listed) int { return cmp.Compare(a.Driver.Info().Serial, b.Driver.Info().Serial) })
		for _, listed := range found {
			if info := listed.Driver.Info(); len(serials) == 0 || slices.Contains(serials, info.Serial) {
				all = append(all, Candidate{info, listed.Driver, listed.Ready()})
			}
		}
	}
	for _, serial := range serials {
		if !slices.ContainsFunc(all, func(c Candidate) bool { return c.Info.Serial == serial }) {
			all = append(all, Candidate{Info: Info{Serial: serial},
				Problem: diag.Environmentf(`%s is not connected; connect it, or correct the serial (see "devices" in mig.json)`, serial)})
		}
	}
	return all
}

// Usable returns the drivers of the candidates that have no problem. With none,
// the error holds each problem, or else is none.
func Usable(ctx context.Context, candidates []Candidate, none error) ([]Driver, error) {
	var (
		drivers  []Driver
		problems []error
	)
	for _, candidate := range candidates {
		switch {
		case diag.ExitOf(candidate.Problem) == diag.ExitInput:
			return nil, candidate.Problem
		case candidate.Problem != nil:
			problems = append(problems, candidate.Problem)
		default:
			drivers = append(drivers, candidate.Driver)
		}
	}
	if len(drivers) > 0 || ctx.Err() != nil {
		return drivers, ctx.Err()
	}
	return nil, cmp.Or(errors.Join(problems...), none)
}
