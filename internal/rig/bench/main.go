// Command bench times every verb of a built mig through each door that offers it,
// at three sizes and beside its peers, and prints Markdown tables.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"mig/internal/proc"
	"mig/internal/rig"
)

// inputs are real projects and captures to set beside the peers.
type inputs struct{ android, arkts, screens string }

func main() {
	rig.Main()
	var real inputs
	flag.StringVar(&real.android, "android", "", "a large Android project, for inventory beside ast-grep")
	flag.StringVar(&real.arkts, "arkts", "", "a large HarmonyOS project, for lint")
	flag.StringVar(&real.screens, "screens", "", "a folder of PAGE/android and PAGE/faithful-1 captures, for diff beside odiff")
	flag.Parse()
	mig, ok := proc.Find(flag.Arg(0))
	if !ok {
		must(fmt.Errorf("%q is not a program; run make bench", flag.Arg(0)))
	}
	dir, err := os.MkdirTemp("", "mig-bench-")
	must(err)
	defer os.RemoveAll(dir)
	// The records and the cache that this process prepares must be those that mig reads.
	must(os.Setenv("HOME", dir))
	must(os.Setenv("XDG_CACHE_HOME", filepath.Join(dir, "cache")))

	b := bench{ctx: context.Background(), mig: mig, dir: dir}
	b.peers(real)
	b.verbs()
}

type bench struct {
	ctx      context.Context
	mig, dir string
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
