package recent

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAMapKeepsTheLatestKeysWithinItsBound(t *testing.T) {
	m := New[int, int](2)
	for key := range 4 {
		m.Put(key, key)
	}
	m.Put(3, 30)
	assert.False(t, m.Lost(), "a known key takes no room")

	m.Put(4, 4)
	assert.True(t, m.Lost())
	assert.Equal(t, []int{2, 3, 4}, slices.Sorted(m.Keys()))
	value, _ := m.Get(3)
	assert.Equal(t, 30, value)

	m.Delete(3)
	assert.False(t, m.Has(3))
	assert.Equal(t, 2, m.Len())
}
