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
	Driver  Driver // nil when Problem is set
	Problem error
}

// Survey asks each server for its devices. With serials it keeps only those, and
// reports the ones that no server has.
func Survey(servers, serials []string, ask func(server string) ([]Candidate, error)) (all []Candidate) {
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
		slices.SortFunc(found, func(a, b Candidate) int { return cmp.Compare(a.Info.Serial, b.Info.Serial) })
		for _, candidate := range found {
			if len(serials) == 0 || slices.Contains(serials, candidate.Info.Serial) {
				all = append(all, candidate)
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
