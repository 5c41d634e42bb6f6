package tracefile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// spansAt returns one request for each end time.
func spansAt(times ...int) string {
	var out strings.Builder
	for _, time := range times {
		out.WriteString(strings.Replace(tracesJSON, `"7"`, fmt.Sprint(time), 1) + "\n")
	}
	return out.String()
}

func folder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

func timesOf(files *Files) (times []int, err error) {
	for batch, err := range files.Batches() {
		if err != nil {
			return times, err
		}
		times = append(times, int(batch.time()))
	}
	return times, nil
}

func TestFilesAreMergedByTime(t *testing.T) {
	t.Parallel()
	dir := folder(t, map[string]string{
		"a.jsonl":      spansAt(1, 7, 6),
		"old/b.gz":     gzipped(spansAt(2, 8)),
		"logs.jsonl":   logsJSON,
		"README.md":    "[notes](elsewhere)",
		"package.json": `{"name":"app"}`,
		".git/c.jsonl": spansAt(100),
	})
	files, err := Find([]string{filepath.Join(dir, "a.jsonl"), dir, Stdin}, strings.NewReader(spansAt(3)))
	require.NoError(t, err)

	times, err := timesOf(files)
	require.NoError(t, err)
	assert.Equal(t, []int{1, 2, 3, 5, 7, 6, 8}, times)
	assert.Equal(t, []string{filepath.Join(dir, "README.md"), filepath.Join(dir, "package.json")}, files.Skipped())
	read, size := files.Progress()
	assert.Equal(t, size+int64(len(spansAt(3))), read)
}

func TestMoreFilesThanAreOpenAtOnce(t *testing.T) {
	t.Parallel()
	contents := map[string]string{}
	for i := range 3 * maxOpen {
		contents[fmt.Sprint(i)] = spansAt(i, i+1)
	}
	times, err := timesOf(must(Find([]string{folder(t, contents)}, nil)))
	require.NoError(t, err)
	assert.Len(t, times, 6*maxOpen)
}

func TestErrorsNameTheFile(t *testing.T) {
	t.Parallel()
	dir := folder(t, map[string]string{"notes.txt": "hello", "cut/a.jsonl": tracesJSON[:50]})
	notes := filepath.Join(dir, "notes.txt")

	_, err := timesOf(must(Find([]string{notes}, nil)))
	require.ErrorContains(t, err, notes+": line 1: not OTLP", "a file that the user named is never skipped")

	_, err = timesOf(must(Find([]string{dir}, nil)))
	require.ErrorContains(t, err, filepath.Join(dir, "cut", "a.jsonl")+": line 1: the file ends", "nor is damaged telemetry")

	_, err = timesOf(must(Find([]string{Stdin}, strings.NewReader("hello"))))
	require.ErrorContains(t, err, "standard input: line 1")

	_, err = Find([]string{filepath.Join(dir, "missing")}, nil)
	require.ErrorIs(t, err, os.ErrNotExist)
}

func TestStoppingEarlyIsNoError(t *testing.T) {
	t.Parallel()
	dir := folder(t, map[string]string{"a": spansAt(1, 2), "b": framed(tracesProto, tracesProto)})
	for batch, err := range must(Find([]string{dir}, nil)).Batches() {
		require.NoError(t, err)
		assert.EqualValues(t, 1, batch.time())
		break
	}
}
