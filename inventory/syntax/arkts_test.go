package syntax

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/smacker/go-tree-sitter/typescript/typescript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const arkSample = `import lazy { A } from './a'
@Extend(Text) function big(size: number) { .fontSize(size) }
@Builder
export function row() { Row() { Text('名') } }
@Entry({ routeName: 'a' }) @Component
export default struct Home {
  @State @Watch('changed') count: number = 4 / 2
  abstract?: string; accessor = 1; @Styles card() { .width(1) }
  @Builder item() { Text(` + "`a${{ b: '}' }.b}) {`" + `) }
  changed(): void {
    switch (this.count) { case 1: { if (/[/{]/.test('')) { return } } }
    const o = { m(a: number) { return a } }
  }
  build() {
    Column({ space: 1 }) { // Row() {
      ForEach(this.list, (n: number) => ListItem() { Text('字').big(n) })
    }.stateStyles({ pressed: { .opacity(0.5) } })
  }
}`

func TestArkTSKeepsTheWrittenPositions(t *testing.T) {
	tree, err := ParseArkTS([]byte(arkSample))
	require.NoError(t, err)
	require.Empty(t, tree.Errors)

	var blocks, decorated []string
	for n := range tree.Root.All() {
		if n.Is(UIBlock) {
			blocks = append(blocks, n.Child("function").Text())
			assert.True(t, strings.HasSuffix(n.Text(), "}"), n.Text())
		}
		for _, decorator := range n.Decorators() {
			decorated = append(decorated, decorator.DecoratorName()+" "+n.Kind+" "+n.Child("name").Text())
		}
		if n.Is("property_identifier") && n.Text() == "big" {
			line, column := tree.Position(n.Start)
			assert.Equal(t, [2]int{16, 64}, [2]int{line, column})
		}
		for _, child := range n.Children {
			assert.Same(t, n, child.Parent)
		}
	}
	assert.Equal(t, []string{"Row()", "Column({ space: 1 })", "ListItem()"}, blocks)
	assert.Equal(t, []string{
		"Extend function_declaration big", "Builder function_declaration row",
		"Entry struct_declaration Home", "Component struct_declaration Home",
		"State public_field_definition count", "Watch public_field_definition count",
		"Styles method_definition card", "Builder method_definition item",
	}, decorated)
	assert.Equal(t, "// Row() {", tree.Comments[0].Text())
}

func TestKeywordsNameMembers(t *testing.T) {
	for _, source := range []string{
		"class A { abstract: string = '' }", "class A { accessor = 1 }", "interface A { abstract?: string }",
		"interface A {\n a: string\n in: number\n}", "class A { abstract!: string }", "class A { abstract(): void {} accessor; }",
		"class A {\n abstract\n}", "interface A {\n a: string\n instanceof: number\n}", "abstract class A { abstract b(): void }",
		"class A { a = 'b' in (c) }", "const a = { abstract: 1, accessor: b.abstract }",
	} {
		tree, err := ParseArkTS([]byte(source))
		require.NoError(t, err)
		assert.Empty(t, tree.Errors, source)
	}
}

var shapeless = sync.OnceValue(func() *grammar { return newGrammar(typescript.GetLanguage(), nil) })

// requireSameWithoutShapes compares a tree with the one that asks tree-sitter about every node.
func requireSameWithoutShapes(t *testing.T, source []byte) {
	outline := func(g *grammar) string {
		masked, insertions := rewriteArkTS(source)
		tree, err := g.parse(source, masked, insertions)
		require.NoError(t, err)
		var out strings.Builder
		for _, n := range slices.AppendSeq(tree.Comments, tree.Root.All()) {
			fmt.Fprintln(&out, n.Kind, n.Field, n.Named, n.Start, n.End, len(n.Children))
		}
		return out.String()
	}
	require.Equal(t, outline(shapeless()), outline(typeScript()))
}

func TestDeepNestingIsRefused(t *testing.T) {
	_, err := ParseArkTS([]byte(strings.Repeat("[", 3000) + strings.Repeat("]", 3000)))
	assert.ErrorIs(t, err, ErrTooDeep)
}

func TestLongCodeIsRefused(t *testing.T) {
	_, err := ParseArkTS([]byte(strings.Repeat("f(1);", maxCode/4)))
	assert.ErrorIs(t, err, ErrTooLong)
}

func FuzzArkTS(f *testing.F) {
	for _, seed := range []string{arkSample, "`${", "}) { .", "@a", "'\\", "`{", "f(/* , */ a, ...[1, , .5.b], '', ' ', '\\n', {c: (d)}) // e\n;;"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		tree, err := ParseArkTS(source)
		if err != nil {
			return
		}
		requireSameWithoutShapes(t, source)
		for n := range tree.Root.All() {
			require.True(t, 0 <= n.Start && n.Start <= n.End && n.End <= len(source))
			n.StringValue()
		}
	})
}
