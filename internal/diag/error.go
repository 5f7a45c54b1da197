package diag

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// An Exit is a status of the mig process.
type Exit int

// The exit statuses that scripts rely on.
const (
	ExitYes         Exit = 0
	ExitNo          Exit = 1
	ExitInput       Exit = 2
	ExitEnvironment Exit = 3
	ExitBug         Exit = 4
	ExitInterrupted Exit = 130
)

type classified struct {
	error
	exit Exit
}

func (c classified) Unwrap() error { return c.error }

// Inputf reports bad usage, configuration or input.
func Inputf(format string, args ...any) error {
	return classified{fmt.Errorf(format, args...), ExitInput}
}

// Environmentf reports that a tool, a device, signing, a lock or the disk kept
// mig from running. Such a fault says nothing about the user's code.
func Environmentf(format string, args ...any) error {
	return classified{fmt.Errorf(format, args...), ExitEnvironment}
}

// ExitOf maps an error to its exit status. An error that nobody classified is a bug.
func ExitOf(err error) Exit {
	var (
		known classified
		path  *fs.PathError
		link  *os.LinkError
	)
	switch {
	case err == nil:
		return ExitYes
	case errors.Is(err, context.Canceled):
		return ExitInterrupted
	case errors.As(err, &known):
		return known.exit
	case errors.As(err, &path), errors.As(err, &link), errors.Is(err, context.DeadlineExceeded):
		return ExitEnvironment
	default:
		return ExitBug
	}
}
