package inventory

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestClosureStopsAtOtherPages(t *testing.T) {
	app := App{Sources: map[string]Source{
		"Home.ets":  {Page: true, Uses: []string{"Login.ets", "Card.ets"}},
		"Card.ets":  {Uses: []string{"string:title", "Home.ets", "Card.ets"}},
		"Login.ets": {Page: true, Uses: []string{"Auth.ets"}},
	}}
	assert.Equal(t, []string{"Card.ets", "Home.ets", "string:title"}, app.Closure("Home.ets"))
}

func TestShortID(t *testing.T) {
	for symbol, id := range map[string]string{"LoginActivity": "login", "AISearchPage": "ai-search", "Page": "page", "登录Page": "登录", "P2PChat_v2": "p2-p-chat-v2"} {
		assert.Equal(t, id, ShortID(symbol))
	}
}
