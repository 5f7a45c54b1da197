package syntax

import (
	"sync"

	"github.com/smacker/go-tree-sitter/java"
)

var javaGrammar = sync.OnceValue(func() *grammar { return newGrammar(java.GetLanguage(), nil) })

// ParseJava gives the whole tree of a Java file.
func ParseJava(source []byte) (*Tree, error) { return javaGrammar().parse(source, source, nil) }
