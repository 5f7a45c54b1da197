package convert

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/testenv"
	"mig/inventory/res"
)

func awkwardStrings() (xml string) {
	pieces := []string{"a", "语", " ", "  ", "\n", "\t", `\n`, `\t`, `\'`, `\"`, `\\`, `\@`, `\z`, `\u0020`, `\u00e9`, "\u00a0", "\u2003", `" q  'r "`, "&amp;", "&#160;", "&lt;",
		"%1$s", "<![CDATA[ <i>  c ]]>", `<xliff:g id="x"> %1$s  </xliff:g>`, "<b> bold </b>", "<u><i>x</i></u>", "<!-- c -->"}
	random := rand.New(rand.NewPCG(7, 7))
	for i := range 600 {
		xml += fmt.Sprintf(`<string name="s%d">`, i)
		for range random.IntN(6) {
			xml += pieces[random.IntN(len(pieces))]
		}
		xml += "</string>\n"
	}
	return xml
}

var dumpedString = regexp.MustCompile(`(?s)^string/(\S+)[^\n]*\n\s+\([^)]*\) (?:"(.*)"|\(styled string\) "(.*?)" [a-zA-Z]\S*:\d.*?) src=`)

// Compiled files are dumped one by one, since linking a real app needs its libraries.
func TestStringsAgreeWithAapt2(t *testing.T) {
	aapt2 := testenv.Program(t, "aapt2")
	eachApp(t, map[string]string{"res/values/s.xml": awkwardStrings()}, func(t *testing.T, c *Conversion) {
		compared, refused := 0, 0
		for _, file := range c.Table.ValueFiles() {
			if len(c.Table.XML(file.Path).Named("string")) == 0 || strings.Contains(file.Path, "composeResources") {
				continue
			}
			out := t.TempDir()
			if exec.Command(aapt2, "compile", "--legacy", "-o", out, filepath.Join(c.Table.Root, file.Path)).Run() != nil {
				refused++
				continue
			}
			flat, _ := filepath.Glob(filepath.Join(out, "*"))
			dump, err := exec.Command(aapt2, "dump", "apc", flat[0]).Output()
			require.NoError(t, err)
			for text := range strings.SplitSeq(string(dump), "resource 0x00000000 ") {
				m := dumpedString.FindStringSubmatch(text)
				if m == nil {
					continue
				}
				value := c.Table.Values(file.Config)[res.NewRef("string", m[1])]
				require.NotNil(t, value, "%s: %s", file.Path, m[1])
				// This aapt2 drops the halves of an escaped surrogate pair, which mig joins.
				if value.File == file.Path && !strings.Contains(strings.ToLower(value.Element.Text), `\ud83`) {
					compared++
					assert.Equal(t, regexp.MustCompile(`\n {8}`).ReplaceAllString(m[2]+m[3], "\n"), value.Text(value.Element), "%s:%d", file.Path, value.Element.Line)
				}
			}
		}
		t.Logf("%d strings compared; aapt2 refused %d files", compared, refused)
		require.Positive(t, compared)
	})
}
