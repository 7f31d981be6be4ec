package gocmd

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/jink-json/jink/cmd/jink/internal/bundle"
)

// The settings that jink adds to a binary's build information.
const (
	versionSetting = "jink.version"
	bridgeSetting  = "jink.bridge"     // "off", or absent
	forkSetting    = "jink.kubernetes" // "on", or absent
)

// addToBuildInfo names jink in the linker's configuration, if a package with jink inside is linked.
// Its lines are "packagefile PATH=ARCHIVE" for each package, and "modinfo QUOTED".
func (j Jink) addToBuildInfo(configFile, bridge string) error {
	config, err := os.ReadFile(configFile)
	if err != nil {
		return err
	}
	archives, quoted := map[string]string{}, ""
	for line := range strings.Lines(string(config)) {
		switch word, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " "); word {
		case "packagefile":
			path, archive, _ := strings.Cut(rest, "=")
			archives[path] = archive
		case "modinfo":
			quoted = rest
		}
	}
	isInside := archives["encoding/json"] != "" || archives["encoding/json/v2"] != "" ||
		archives["encoding/json/jsontext"] != "" && bridge == "on"
	if quoted == "" || !isInside {
		return nil
	}
	settings := []string{versionSetting + "=" + j.Version}
	if bridge == "off" {
		settings = append(settings, bridgeSetting+"=off")
	}
	if name := archives[bundle.ForkPackage]; name != "" {
		archive, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if bundle.IsHookedFork(archive) {
			settings = append(settings, forkSetting+"=on")
		}
	}
	info, err := strconv.Unquote(quoted)
	if err != nil {
		return fmt.Errorf("reading the build information in %s: %w", configFile, err)
	}
	changed := strconv.Quote(j.extendBuildInfo(info, settings))
	return os.WriteFile(configFile, bytes.Replace(config, []byte(quoted), []byte(changed), 1), 0o666)
}

// extendBuildInfo adds jink as a dependency, which is where scanners look, and the settings.
// It works on the text, since package debug would drop lines that a later Go adds.
func (j Jink) extendBuildInfo(info string, settings []string) string {
	const markSize = 16 // a mark on each side lets tools find the text in a binary
	if len(info) < 2*markSize {
		return info
	}
	end := len(info) - markSize
	lines := slices.Collect(strings.Lines(info[markSize:end]))
	for _, setting := range settings {
		lines = append(lines, "build\t"+setting+"\n")
	}
	module := "\t" + modulePath + "\t" + j.Version + "\t"
	if !strings.Contains(info, "\ndep"+module) && !strings.Contains(info, "\nmod"+module) {
		dep := "dep" + module + j.Sum + "\n"
		at := slices.IndexFunc(lines, func(line string) bool {
			return strings.HasPrefix(line, "build\t") || strings.HasPrefix(line, "dep\t") && line > dep
		})
		lines = slices.Insert(lines, at, dep)
	}
	return info[:markSize] + strings.Join(lines, "") + info[end:]
}
