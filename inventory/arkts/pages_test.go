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
