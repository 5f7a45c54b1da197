package mcp

import (
	"context"
	"fmt"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"mig/internal/migrate"
)

// A build says nothing for minutes, and a client may give up on a silent call.
const signOfLife = 15 * time.Second

// progressTo reports until ctx ends, if the client asked for that. It counts the
// reports, since the protocol wants a number that only grows and an operation has
// several stages that each count from zero.
func progressTo(ctx context.Context, called *sdk.CallToolRequest) func(migrate.Progress) {
	token := called.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	var (
		mu    sync.Mutex
		count float64
	)
	report := func(progress migrate.Progress) {
		mu.Lock()
		defer mu.Unlock()
		count++
		if progress.Total > 0 {
			progress.Message = fmt.Sprintf("[%d/%d] %s", progress.Done, progress.Total, progress.Message)
		}
		// A client that has gone away also cancels the call.
		_ = called.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: count, Message: progress.Message})
	}
	go func() {
		for ticks := time.Tick(signOfLife); ; {
			select {
			case <-ticks:
				report(migrate.Progress{Message: "still working"})
			case <-ctx.Done():
				return
			}
		}
	}()
	return report
}
