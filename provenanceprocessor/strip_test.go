package provenanceprocessor

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestStripContentCoversSpansLogsAndTheDisk(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenario) {
		before := s.send(t)
		assertNoContent(t, before.onDisk())
		passed := before.AllTraces()
		after := before.crash()
		after.settle()

		s.check(t, before.findings())
		assertNoContent(t, before.onDisk())
		assertNoContent(t, string(encode(t, merge(before.AllTraces()...))))
		for _, ld := range before.logsOut.AllLogs() {
			assertNoContent(t, logsJSON(t, ld))
		}

		// The restart has only what is left: every span, none clean, and no new alert.
		assert.Equal(t, ids(s.traces...), ids(append(passed, after.AllTraces()...)...))
		assert.Zero(t, after.metric("spans", "verdict", "clean"))
		assert.LessOrEqual(t, len(after.alerts()), len(before.alerts()), "%+v", after.alerts())
	}, withStorage, withStrip)
}

func TestStripContentCoversWhatWasStoredWithoutIt(t *testing.T) {
	bubble(t, func(t *testing.T) {
		s := load(t, "otel-openai-exfil", withStorage)
		before := s.send(t)
		before.send(load(t, "vercel-genai-exfil").traces...)
		require.Regexp(t, mailAddress, before.onDisk())

		after := startOn(t, defaults(withStorage, withStrip), before.disk.Snapshot())
		sleep(after.config.Wait)
		assert.Len(t, after.alerts(), 2)
		assertNoContent(t, after.onDisk()+string(encode(t, merge(after.AllTraces()...))))
	})
}

// mailAddress stands for content: nearly every scenario has one in its prompts, arguments and results.
const mailAddress = `[a-z][\w.]*@[a-z][\w-]*\.[a-z]{2,}`

func assertNoContent(t *testing.T, output string) {
	t.Helper()
	assert.Empty(t, regexp.MustCompile(mailAddress).FindAllString(output, 3))
}
