package toolchain

import (
	"archive/zip"
	"io"
	"path/filepath"
	"strings"

	"mig/internal/files"
)

const noArtifact = "no-artifact"

// unzip returns one small file of an APK, a HAP or an HSP.
func unzip(archive, name string) ([]byte, error) {
	reader, err := zip.OpenReader(archive)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	file, err := reader.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, files.MaxText))
}

func isUnsigned(path string) bool {
	return strings.HasSuffix(strings.TrimSuffix(path, filepath.Ext(path)), "-unsigned")
}

func damaged(path string) failure {
	return failuref(noArtifact, "delete the module's build folder and build again", "the build reported success, but %s is not a whole package", path)
}

func isZip(path string) bool {
	reader, err := zip.OpenReader(path)
	return err == nil && reader.Close() == nil
}
