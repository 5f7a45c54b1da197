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
