package device

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// Only these variables can be read, so that a contract cannot have a cloud key
// typed into an app.
const variablePrefix = "MIG_"

var variablePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$?\$\{\w+\}`) })

// substitute replaces each ${NAME} by its value, and $${NAME} by the text ${NAME}.
func substitute(text string, value func(name string) string) string {
	if !strings.Contains(text, "${") {
		return text
	}
	return variablePattern().ReplaceAllStringFunc(text, func(match string) string {
		if strings.HasPrefix(match, "$$") {
			return match[1:]
		}
		return value(strings.Trim(match, "${}"))
	})
}

func checkVariables(text string) (err error) {
	substitute(text, func(name string) string {
		if !strings.HasPrefix(name, variablePrefix) {
			err = fmt.Errorf("only variables that start with %s are read; rename ${%s}, or write $${%[2]s} to mean that text", variablePrefix, name)
		}
		return ""
	})
	return err
}
