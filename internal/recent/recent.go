// Package recent has a bounded map that costs no bookkeeping for each entry.
package recent

import "iter"

// Map keeps at least the last so many keys put, and at most twice that: when it
// is full it forgets its older half. It is not safe for concurrent use.
type Map[K comparable, V any] struct {
	young, old map[K]V
	generation int
	lost       bool
}

// New returns an empty Map that keeps at least generation keys.
func New[K comparable, V any](generation int) Map[K, V] {
	return Map[K, V]{generation: max(1, generation)}
}

// Get returns the latest value put under key.
func (m *Map[K, V]) Get(key K) (V, bool) {
	if value, ok := m.young[key]; ok {
		return value, true
	}
	value, ok := m.old[key]
	return value, ok
}

// Has reports whether key is still known.
func (m *Map[K, V]) Has(key K) bool {
	_, ok := m.Get(key)
	return ok
}

// Put sets a key's value, and makes the key recent.
func (m *Map[K, V]) Put(key K, value V) {
	if len(m.young) >= m.generation {
		if _, known := m.young[key]; !known {
			m.Age()
		}
	}
	if m.young == nil {
		m.young = map[K]V{}
	}
	m.young[key] = value
}

// Delete removes a key.
func (m *Map[K, V]) Delete(key K) {
	delete(m.young, key)
	delete(m.old, key)
}

// Age forgets the older half.
func (m *Map[K, V]) Age() {
	m.lost = m.lost || len(m.old) > 0
	m.young, m.old = nil, m.young
}

// Lost reports whether anything has been forgotten.
func (m *Map[K, V]) Lost() bool { return m.lost }

// Len returns the entries held. A key that is in both halves counts twice.
func (m *Map[K, V]) Len() int { return len(m.young) + len(m.old) }

// Keys yields the key of each entry, the older half first.
func (m *Map[K, V]) Keys() iter.Seq[K] {
	return func(yield func(K) bool) {
		for _, half := range [...]map[K]V{m.old, m.young} {
			for key := range half {
				if !yield(key) {
					return
				}
			}
		}
	}
}
