package adb

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"mig/device"
)

// Crashes implements device.Driver.
func (d *driver) Crashes(ctx context.Context, app device.App) ([]device.Crash, error) {
	const what = "read the crash log"
	text, err := d.Shell(ctx, what, device.Words{"logcat", "-b", "crash", "-d"})
	if err != nil {
		return nil, err
	}
	crashes, understood := parseCrashes(text, app.ID)
	if !understood {
		return nil, d.Explain(what, text)
	}
	return crashes, nil
}

var (
	// The prefix of logcat's threadtime format, or of the brief one before Android 7.
	logPrefix = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[\d-]+ [\d:.]+ +\d+ +\d+ [VDIWEF] [^:]*|[VDIWEF]/[^(]*\( *\d+\)): ?`)
	})
	javaFrame = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^at ([\w.]+)\.[^.(]+\.[^.(]+\(([^:()]+):(\d+)\)`) })
)

func parseCrashes(log, app string) (crashes []device.Crash, understood bool) {
	var reports [][]string
	understood = true
	for line := range strings.Lines(log) {
		prefix := logPrefix().FindString(line)
		text := strings.TrimSpace(line[len(prefix):])
		switch {
		case strings.Contains(text, "FATAL EXCEPTION"), strings.HasPrefix(text, "*** *** ***"), strings.HasPrefix(text, "Fatal signal"):
			reports = append(reports, []string{text})
		case reports != nil:
			reports[len(reports)-1] = append(reports[len(reports)-1], text)
		case prefix == "" && text != "" && !strings.HasPrefix(text, "-----") && !strings.HasPrefix(text, "WARNING: linker"):
			understood = false // logcat's own complaint must not read as "no crashes"
		}
	}
	// The kernel keeps only the last 15 characters of a process's name.
	short := "(" + app[max(0, len(app)-15):] + ")"
	for _, lines := range reports {
		if strings.HasPrefix(lines[0], "Fatal signal") && (strings.HasSuffix(lines[0], short) || strings.HasSuffix(lines[0], "("+app+")")) {
			crashes = append(crashes, device.Crash{Reason: lines[0]})
		}
		for i, line := range lines {
			// A process of its own is named PACKAGE:NAME.
			if strings.HasPrefix(line, "Process: "+app+",") || strings.HasPrefix(line, "Process: "+app+":") {
				crashes = append(crashes, javaCrash(lines[i+1:], app))
			} else if strings.Contains(line, ">>> "+app+" <<<") || strings.Contains(line, ">>> "+app+":") {
				crashes = append(crashes, nativeCrash(lines[i+1:]))
			}
		}
	}
	return crashes, understood || reports != nil
}

// javaCrash reports the innermost cause, at the innermost frame that is not a library's.
func javaCrash(lines []string, app string) (crash device.Crash) {
	libraries := strings.Fields("android. androidx. com.android. com.google. dalvik. java. javax. jdk. kotlin. kotlinx. libcore. sun. okhttp3. okio. retrofit2. io.reactivex. dagger.")
	vendor := strings.Join(strings.SplitAfter(app, ".")[:min(2, strings.Count(app, ".")+1)], "")
	best := 0
	for i, line := range lines {
		if cause, ok := strings.CutPrefix(line, "Caused by: "); ok || i == 0 {
			crash.Reason, best = cause, 0
			continue
		}
		frame := javaFrame().FindStringSubmatch(line)
		if frame == nil {
			continue
		}
		rank := 1
		if strings.HasPrefix(frame[1]+".", vendor) && !strings.HasPrefix(frame[1], "com.android.internal") {
			rank = 2
		} else if slices.ContainsFunc(libraries, func(prefix string) bool { return strings.HasPrefix(frame[1]+".", prefix) }) {
			rank = 0
		}
		if rank > best {
			best, crash.File = rank, path.Join(strings.ReplaceAll(frame[1], ".", "/"), frame[2])
			crash.Line, _ = strconv.Atoi(frame[3])
		}
	}
	return crash
}

func nativeCrash(lines []string) device.Crash {
	crash := device.Crash{Reason: "native code failed"}
	for _, line := range lines {
		if strings.HasPrefix(line, "signal ") || strings.HasPrefix(line, "Abort message") {
			crash.Reason += "; " + line
		}
	}
	return crash
}
