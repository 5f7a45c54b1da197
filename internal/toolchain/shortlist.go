package toolchain

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mig/internal/diag"
)

// maxFindings is enough to work on; later errors are mostly effects of earlier ones.
const maxFindings = 20

// shortlist gives findings the repository's paths, and drops duplicates and the tail.
func (b Builder) shortlist(list []diag.Finding, log string) []diag.Finding {
	for i := range list {
		list[i].File = b.relative(list[i].File)
	}
	list = unique(list)
	if more := len(list) - maxFindings; more > 0 {
		list = append(slices.Clip(list[:maxFindings]), diag.Finding{Rule: "more-errors", Severity: diag.Note,
			Message: fmt.Sprintf("%d more errors are in the log", more), File: b.relative(log)})
	}
	return list
}

// relative shortens a path in either project. Tools print paths with links followed.
func (b Builder) relative(path string) string {
	path = strings.ReplaceAll(path, `\`, "/")
	for _, root := range []string{b.Root, b.Android} {
		for _, spelling := range []string{root, realPath(root)} {
			inside, err := filepath.Rel(spelling, path)
			if root == "" || err != nil || !filepath.IsLocal(inside) {
				continue
			}
			if short, err := filepath.Rel(b.Root, filepath.Join(root, inside)); err == nil {
				return filepath.ToSlash(short)
			}
		}
	}
	return path
}

func unique(findings []diag.Finding) []diag.Finding {
	seen := map[diag.Finding]bool{}
	return slices.DeleteFunc(findings, func(finding diag.Finding) bool {
		repeated := seen[finding]
		seen[finding] = true
		return repeated
	})
}
