package mcp

import (
	"context"
	"fmt"
	"image/color"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/disintegration/imaging"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mig/internal/migrate"
)

func TestALongCallReportsAndABugIsAnAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := sdk.NewServer(&sdk.Implementation{Name: "mig"}, nil)
		newTool("slow", reads, "", func(_ context.Context, env migrate.Env, _ struct{}) (migrate.Answer[struct{}], error) {
			env.OnProgress(migrate.Progress{Message: "login", Done: 2, Total: 3})
			time.Sleep(signOfLife + time.Second)
			panic("oops")
		}).addTo(server, migrate.Env{Dir: t.TempDir()})
		near, far := sdk.NewInMemoryTransports()
		_, err := server.Connect(t.Context(), far, nil)
		require.NoError(t, err)
		var heard []string
		session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{
			ProgressNotificationHandler: func(_ context.Context, note *sdk.ProgressNotificationClientRequest) {
				heard = append(heard, fmt.Sprint(note.Params.Progress, " ", note.Params.Message))
			},
		}).Connect(t.Context(), near, nil)
		require.NoError(t, err)
		defer session.Close()

		params := &sdk.CallToolParams{Name: "slow"}
		params.SetProgressToken("token")
		result, err := session.CallTool(t.Context(), params)
		require.NoError(t, err)
		assert.True(t, result.IsError)
		assert.Contains(t, result.Content[0].(*sdk.TextContent).Text, "this is a bug in mig: oops")
		time.Sleep(time.Hour)
		synctest.Wait()
		assert.Equal(t, []string{"1 [2/3] login", "2 still working"}, heard)
	})
}

func TestPicturesAreFewAndSmall(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, imaging.Save(imaging.New(100, 2*longestSide, color.White), filepath.Join(dir, "tall.png")))
	content := images(dir, append([]string{"gone.png"}, slices.Repeat([]string{"tall.png"}, mostPictures+1)...))
	require.Len(t, content, 2*mostPictures)
	assert.Contains(t, content[0].(*sdk.TextContent).Text, "cannot be shown")
	assert.Contains(t, content[len(content)-1].(*sdk.TextContent).Text, "2 more pictures")
	config, err := png.DecodeConfig(strings.NewReader(string(content[2].(*sdk.ImageContent).Data)))
	require.NoError(t, err)
	assert.Equal(t, [2]int{50, longestSide}, [2]int{config.Width, config.Height})
}
