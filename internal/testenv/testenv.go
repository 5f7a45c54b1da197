// Package testenv tells tests what the machine has. It is not part of the mig binary.
package testenv

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"mig/internal/proc"
)

// Root is the folder of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Program returns the path of an outside program. Without it the test is
// skipped, or fails where MIG_TEST_NO_SKIP is set.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, ok := proc.Find(name)
	if !ok && os.Getenv("MIG_TEST_NO_SKIP") != "" {
		t.Fatalf("%s is not installed, and MIG_TEST_NO_SKIP forbids skipping", name)
	}
	if !ok {
		t.Skipf("%s is not installed", name)
	}
	return path
}

// Shared returns a path in the optional folder of recordings and labelled data
// beside the checkout, which other projects' licences keep out of this one.
func Shared(t testing.TB, path string) string {
	t.Helper()
	path = filepath.Join(Root(), "..", "shared", path)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is not present", path)
	}
	return path
}
