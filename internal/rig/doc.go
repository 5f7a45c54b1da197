// Package rig is the test equipment: simulated phones, and stand-ins for adb, hdc,
// Gradle, hvigorw and ohpm that answer in the real tools' formats and with their
// exit habits. It is not part of the mig binary.
//
// A stand-in build bakes the project's sources into its APK or HAP (package bake),
// and a phone shows what was installed on it. So an edited source changes the
// screen only after a build and an install, and a syntax error fails the build.
//
// # From Go
//
//	r := rig.Start(t)
//	p := r.Add(phone.Spec{Platform: screen.Android})
//	p.Inject(phone.Fault{Kind: phone.Blank})
//	output, err := r.Run(ctx, proc.Command{Path: "adb", Args: []string{"devices"}})
//
// A Rig is a proc.Runner that answers in process. To reach it from other processes,
// call Main first in TestMain, then Link, and give them Env. UseRealAdb puts the
// real adb, with a private server, in front of the Android phones.
//
// # From testscript
//
// A phone's NAME is its platform unless given, and $NAME holds its serial.
//
//	sample                            copy the sample pair here, as android and harmony
//	generate N                        likewise, with N more pages: sheet1, sheet2…
//	tools                             put the stand-ins on PATH; without it only adb is
//	phone android|harmony [NAME] [-real] [-api N] [-full] [-pace X] [-emulator]
//	                                  connect a phone (see phone.Spec); implies tools
//	fault NAME KIND [DETAIL] [-on TEXT] [-after N] [-times N]
//	                                  see phone.Kind; NAME may be gradle, hvigorw or ohpm (see BuildFault)
//	heal NAME                         clear its faults; fails if one of them never took effect
//	unplug NAME, plug NAME            pull the cable, and put it back
//	pristine [-files]                 no phone has a setting changed, a port reversed or a file left
//	count NAME N                      so many builds of gradle or hvigorw, runs of ohpm, or installs on a phone
//	commands NAME                     write the calls that NAME received to stdout
//	replace FILE OLD NEW              edit a source; OLD must be there
//
// # Limits
//
// No app code runs: package bake reads layouts, conditions and simple handlers.
// Images and Chinese characters are drawn as patterns, lists do not coast, and the
// two platforms' alerts look alike. A phone runs one app at a time and stores no app data.
package rig
