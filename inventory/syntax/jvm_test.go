package syntax

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const kotlinSample = `package a.b
import x.y.R as Res
/* outer /* class Nested */ still a comment */
@Preview(x = true) @Composable private fun A(onTap: @Composable () -> Unit = {}, n: Map<A, B>,) { f("${g("}")} $n") }
fun interface Tap { fun tap(); }
class Page @Inject constructor(private val model: Model, plain: Int) : Base<X, Y>(R.layout.page), Tap {
    var count: Int = 0
        private set
    val listener =
        object : Tap { override fun tap() {} }
    override fun tap() = when (count) {
        // a comment
        in 1..<3 -> 1
        is Int if count > 3 -> 2
        else -> 3
    }
    companion object { const val KEY = $$"$key" }
}
enum class Tab(val title: Int) { HOME(1), ME(2) { fun x() {}; }; fun all() = 1; }
fun <T> List<T>?.second(): T = this!![1]
typealias Name = Page
`

const javaSample = `package a.b;
import static x.y.Z.KEY;
public abstract class Page<T extends View> extends Base<T> implements Tap, Other.Inner {
  static final Map<String, Integer> A = new HashMap<String, Integer>(), B = null;
  static { load("}"); }
  Page(final int a) { char c = '{'; }
  @Override public <V> List<V>[] tap(@NonNull Map<A, B> map) throws Failure { return null; }
  abstract void bare();
  enum Kind { ONE, TWO }
}
`

func declNames(decls []*Decl) string {
	var names []string
	for _, d := range decls {
		name := d.Name
		if len(d.Members) > 0 {
			name += "{" + declNames(d.Members) + "}"
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

func TestOutlineKotlin(t *testing.T) {
	o := OutlineKotlin(kotlinSample)
	require.Equal(t, "A Tap{tap} Page{model plain count listener tap Companion{KEY}} Tab{title HOME ME all} second Name", declNames(o.Decls))
	assert.Zero(t, o.Damage)
	assert.Equal(t, []JVMImport{{Path: "x.y.R", Name: "Res", Line: 2}}, o.Imports)
	assert.True(t, o.Decls[0].Annotated("Composable"))
	assert.Equal(t, "Map<A, B>", o.Text(o.Decls[0].Params[1].Type))
	assert.Equal(t, "Base<X, Y>(R.layout.page)", o.Text(o.Decls[2].Supers[0]))
	assert.Equal(t, 6, o.Line(o.Decls[2].NameAt))
	assert.Equal(t, "List<T>", o.Text(o.Decls[4].Receiver))
}

func TestOutlineJava(t *testing.T) {
	o := OutlineJava(javaSample)
	require.Equal(t, "Page{A B init constructor tap bare Kind{ONE TWO}}", declNames(o.Decls))
	page := o.Decls[0]
	assert.True(t, page.Is(IsAbstract))
	assert.Len(t, page.Supers, 3)
	assert.True(t, page.Members[4].Is(IsOverride))
	assert.Equal(t, "map", page.Members[4].Params[0].Name)
}

func TestOutlineOfHalfTypedCodeKeepsTheRest(t *testing.T) {
	o := OutlineKotlin("class A {\n fun f() {\n g(1,\n }\n fun h() {}\n}\nclass B")
	assert.Equal(t, "A{f h} B", declNames(o.Decls))
	assert.Equal(t, 3, o.Damage)
}

func TestParseKotlinLosesNoDeclaration(t *testing.T) {
	tree, err := ParseKotlin([]byte(kotlinSample))
	require.NoError(t, err)
	assert.Empty(t, tree.Errors)
	assert.Equal(t, "A", tree.Root.First("function_declaration").First("simple_identifier").Text())
}

func FuzzOutline(f *testing.F) {
	f.Add(kotlinSample)
	f.Add(javaSample)
	f.Add(strings.Repeat(`"${(`, 500))
	f.Fuzz(func(t *testing.T, source string) {
		require.Len(t, maskKotlin([]byte(source)), len(source))
		for _, o := range []*Outline{OutlineKotlin(source), OutlineJava(source)} {
			for i := range o.Tokens {
				if next := o.Next(i); next > i+1 {
					require.Equal(t, i, o.Mate(next-1))
				}
				require.GreaterOrEqual(t, o.StatementEnd(i), i)
			}
			for _, d := range o.Decls {
				require.Contains(t, source, o.Text(d.Span))
			}
		}
	})
}
