package skill

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mig/internal/markdown"
)

func TestAPIList(t *testing.T) {
	rules := func(architecture string) []string {
		return check(t, cartLibrary(t, strings.Replace(sound, "One store.\n", architecture, 1)))
	}
	for _, signature := range []string{
		"- `suspend fun add(item: Item): Result<Cart>`",
		"1. public static List<Item> itemsOf(long id) throws IOException",
		"| `CartStore.clear()` | Empties the cart |",
		"* **total(items: Item[]): number** 计算合计",
		`@GET("cart") fun load(): Cart`,
		"### `fun <T> map(",
	} {
		assert.Equal(t, []string{"api-list"}, rules(strings.Repeat(signature+"\n", 12)), signature)
		assert.Empty(t, rules(strings.Repeat(signature+"\n", 7)), signature)
	}
	for _, prose := range []string{
		"- The page calls `add(item)` once",
		"- Totals (in cents) are cached",
		"- `pay()` → `submit()` → `post()`",
		"- `clear()` must run before signing out, because the next user would otherwise inherit stale rows, prices and coupons",
	} {
		assert.Empty(t, rules(strings.Repeat(prose+"\n", 12)), prose)
	}
	list, notes := strings.Repeat("- `fun add()`\n", 12), strings.Repeat("A reason.\n", 12)
	assert.Equal(t, []string{"api-list"}, rules("```kotlin\n"+strings.Repeat("fun add(): Cart\n", 12)+"```\n"))
	assert.Empty(t, rules(list+notes), "they are not most of it")
	assert.Equal(t, []string{"api-list"}, rules(list+markdown.Block("structure", notes)), "generated lines hide nothing")
}
