package rig

import (
	"slices"
	"strings"
	"sync"

	"mig/internal/rig/phone"
)

// A BuildFault is a way for Gradle, hvigor or ohpm to fail. A fault in the app's
// code needs none: plant it in the source.
type BuildFault string

// The faults of a build.
const (
	BuildHangs     BuildFault = "hang"
	BuildKills     BuildFault = "kill"      // kills the process that ran it
	BuildInterrupt BuildFault = "interrupt" // likewise, with Ctrl-C
	MissingSDK     BuildFault = "missing-sdk"
	MissingJava    BuildFault = "missing-java"
	NoNetwork      BuildFault = "no-network" // Gradle and ohpm cannot fetch
	HostDiskFull   BuildFault = "disk-full"
	Unsigned       BuildFault = "unsigned"       // hvigor skips signing, and leaves an older signed HAP alone
	StaleArtifact  BuildFault = "stale-artifact" // claims success and writes nothing
	FailsWithZero  BuildFault = "fails-with-0"   // writes the artifact, logs a failure and exits 0
	FailsSilently  BuildFault = "fails-silently" // writes the artifact, logs success and exits 1
	OldFormat      BuildFault = "old-format"     // reports errors as older compilers do
)

// BuildFaults lists every fault of a build.
func BuildFaults() []BuildFault {
	return []BuildFault{BuildHangs, BuildKills, BuildInterrupt, MissingSDK, MissingJava, NoNetwork, HostDiskFull, Unsigned, StaleArtifact, FailsWithZero, FailsSilently, OldFormat}
}

// A Builder is the state of one build tool.
type Builder struct {
	mu     sync.Mutex
	log    []string
	fault  BuildFault
	times  int
	struck bool
}

// Inject makes the next runs fail: so many, or with zero all of them.
func (b *Builder) Inject(fault BuildFault, times int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.fault, b.times, b.struck = fault, times, false
}

// Heal removes the fault, and returns it if no run met it.
func (b *Builder) Heal() (idle BuildFault) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.struck {
		idle = b.fault
	}
	b.fault = ""
	return idle
}

// Commands lists the arguments of each build.
func (b *Builder) Commands() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.log)
}

func (b *Builder) record(args []string) BuildFault {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.log, b.struck = append(b.log, strings.Join(args, " ")), true
	fault := b.fault
	if b.times--; b.times == 0 {
		b.fault = ""
	}
	return fault
}

// begin counts a build, and plays the faults that leave it no chance to speak.
func (b *Builder) begin(in *invocation) (fault BuildFault, goesOn bool) {
	switch fault = b.record(in.args); fault {
	case BuildHangs:
		<-in.ctx.Done()
	case BuildKills, BuildInterrupt:
		in.signal = phone.Kind(fault)
	default:
		return fault, true
	}
	return fault, false
}
