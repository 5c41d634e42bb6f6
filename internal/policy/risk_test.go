package policy

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelprovenance/otel-provenance/internal/content"
)

func TestArgumentsCanMakeAReadASink(t *testing.T) {
	p, err := New(Config{})
	require.NoError(t, err)
	for arguments, want := range map[string]Risk{
		`{"sql":"SELECT * FROM orders"}`:                                               Read,
		`{"q":"how to drop table rows"}`:                                               Read,
		`{"sql":"SELECT 1; DROP TABLE orders"}`:                                        Irreversible,
		`{"sql":"update orders set paid = 1"}`:                                         Irreversible,
		`{"host":"files.example.test","path":"/a"}`:                                    Egress,
		`{"host":"db.example.test","sql":"DROP TABLE orders"}`:                         Irreversible,
		strings.Repeat("[", 200) + `"https://example.test"` + strings.Repeat("]", 200): Egress,
	} {
		assert.Equal(t, want, p.Tool("query").RiskOf(content.New(arguments)), arguments)
	}
}
