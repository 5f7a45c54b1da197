package arkts

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAFilesOpeningCommentDescribesThePageThatItNames(t *testing.T) {
	for comment, want := range map[string]string{"/** WalletPage ports PurseScreen. */": "/** WalletPage ports PurseScreen. */", "/* Copyright */": ""} {
		s := newShop(t)
		s.write(ets+"pages/WalletPage.ets", comment+"\nimport { router } from '@kit.ArkUI'\n@Entry @Component struct WalletPage { build() {} }")
		app, _ := s.scan()
		wallet, found := app.Unit("wallet")
		assert.True(t, found)
		assert.Equal(t, want, wallet.Doc)
	}
}

func TestAPageAroundASkeletonIsAPlaceholder(t *testing.T) {
	for comment, want := range map[string]bool{SkeletonMarker: true, "done": false} {
		s := newShop(t)
		s.write(ets+"pages/WalletPage.ets", "import { WalletBody } from './WalletBody'\n@Entry @Component struct WalletPage { build() { WalletBody() } }")
		s.write(ets+"pages/WalletBody.ets", "// "+comment+"\n@Component export struct WalletBody { build() { Slider() } }")
		app, _ := s.scan()
		wallet, _ := app.Unit("wallet")
		assert.Equal(t, want, wallet.Stub)
	}
}

func TestAWidgetIsNoPage(t *testing.T) {
	s := newShop(t)
	s.write("entry/src/main/resources/base/profile/form_config.json", `{"forms": [{"src": "./ets/widget/pages/DealCard.ets"}]}`)
	s.write(ets+"widget/pages/DealCard.ets", "let storage = new LocalStorage()\n@Entry(storage) @Component struct DealCard { build() { Text(this.deal) } }")
	app, _ := s.scan()
	card, found := app.Unit("deal-card")
	assert.True(t, found)
	assert.NotContains(t, app.Pages, card)
}
