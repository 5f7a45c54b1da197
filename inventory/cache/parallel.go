package cache

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Map applies f to each item on every core, and keeps the items' order. It fails
// only when ctx is cancelled.
func Map[In, Out any](ctx context.Context, items []In, f func(In) Out) ([]Out, error) {
	results := make([]Out, len(items))
	var (
		next  atomic.Int64
		group errgroup.Group
	)
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < len(items) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				results[i] = f(items[i])
			}
			return ctx.Err()
		})
	}
	return results, group.Wait()
}
