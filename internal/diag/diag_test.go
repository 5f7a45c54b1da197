package diag

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestExitOf(t *testing.T) {
	assert.Equal(t, ExitYes, ExitOf(nil))
	assert.Equal(t, ExitInput, ExitOf(fmt.Errorf("login: %w", Inputf("no such page"))))
	assert.Equal(t, ExitEnvironment, ExitOf(Environmentf("no device")))
	assert.Equal(t, ExitEnvironment, ExitOf(&fs.PathError{Op: "write", Err: errors.New("disk full")}))
	assert.Equal(t, ExitInterrupted, ExitOf(Environmentf("adb: %w", context.Canceled)))
	assert.Equal(t, ExitBug, ExitOf(errors.New("surprise")))
}

func TestSuggest(t *testing.T) {
	known := []string{"verify_cmd", "source_dirs"}
	assert.Equal(t, `; did you mean "verify_cmd"?`, Suggest("verifyCmd", known))
	assert.Empty(t, Suggest("colour", known))
}

func TestErrorsComeFirstInTheirOwnOrder(t *testing.T) {
	findings := []Finding{{Rule: "n", Severity: Note}, {Rule: "z", Severity: Error}, {Rule: "a", Severity: Error}}
	SortBySeverity(findings)
	assert.Equal(t, []string{"z", "a", "n"}, []string{findings[0].Rule, findings[1].Rule, findings[2].Rule})
}
