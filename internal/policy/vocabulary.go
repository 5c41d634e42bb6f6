package policy

import (
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// VocabularyConfig lists words by what they mean. The built-in vocabulary has the same form.
type VocabularyConfig struct {
	// Actions adds words to a built-in action, or defines a new one.
	Actions map[string]ActionConfig `mapstructure:"actions" yaml:"actions"`
	// Words adds words to the built-in classes.
	Words map[string][]string `mapstructure:"words" yaml:"words"`
}

// ActionConfig is one kind of thing that a tool can do.
type ActionConfig struct {
	// Risk is required for a new action.
	Risk Risk `mapstructure:"risk" yaml:"risk"`
	// Verbs name the action, in a tool's name and in text.
	Verbs []string `mapstructure:"verbs" yaml:"verbs"`
	// Synonyms can ask for the action in text, but say nothing in a tool's name.
	Synonyms []string `mapstructure:"synonyms" yaml:"synonyms"`
}

// Actions is a set of the vocabulary's actions.
type Actions uint64

const maxActions = 64

// class is a set of the kinds of word that are not actions.
type class uint32

const (
	nounWord class = 1 << iota
	sensitiveWord
	memoryWord
	handoffWord
	agentWord
	callWord
	fundsWord
	amountWord
	addressWord
	keyWord
)

var classNames = map[string]class{
	"noun": nounWord, "sensitive": sensitiveWord, "memory": memoryWord, "handoff": handoffWord, "agent": agentWord,
	"call": callWord, "funds": fundsWord, "amount": amountWord, "address": addressWord, "key": keyWord,
}

// Vocabulary is what words mean, in tools' names and in text.
type Vocabulary struct {
	words    map[string]entry
	deriving Actions
}

type entry struct {
	names   Actions // in a tool's name
	asks    Actions // in text
	risk    Risk    // the highest of names
	classes class
}

//go:embed vocabulary.yaml
var builtinYAML []byte

var builtin = sync.OnceValues(func() (VocabularyConfig, error) {
	var c VocabularyConfig
	err := yaml.Unmarshal(builtinYAML, &c)
	return c, err
})

func newVocabulary(extra VocabularyConfig) (*Vocabulary, error) {
	base, err := builtin()
	if err != nil {
		return nil, fmt.Errorf("built-in vocabulary: %w", err)
	}
	v := &Vocabulary{words: map[string]entry{}}
	var errs []error
	add := func(key string, words []string, change func(*entry)) {
		for i, word := range words {
			word = strings.ToLower(word)
			if !slices.Equal(nameWords(word), []string{word}) {
				errs = append(errs, fmt.Errorf("vocabulary.%s[%d]: must be one word of letters, not %q", key, i, word))
			}
			e := v.words[word]
			change(&e)
			v.words[word] = e
		}
	}

	all := maps.Clone(base.Actions)
	maps.Copy(all, extra.Actions)
	if len(all) > maxActions {
		return nil, fmt.Errorf("vocabulary.actions: at most %d can be added", maxActions-len(base.Actions))
	}
	for i, name := range slices.Sorted(maps.Keys(all)) {
		action, risk := Actions(1)<<i, all[name].Risk
		if risk == "" {
			risk = base.Actions[name].Risk
		}
		errs = append(errs, checkRisk("vocabulary.actions."+name+".risk", risk))
		if name == "derive" {
			v.deriving = action
		}
		for _, c := range []ActionConfig{base.Actions[name], extra.Actions[name]} {
			add("actions."+name+".synonyms", c.Synonyms, func(e *entry) { e.asks |= action })
			add("actions."+name+".verbs", c.Verbs, func(e *entry) {
				e.names, e.asks = e.names|action, e.asks|action
				if risk.rank() > e.risk.rank() {
					e.risk = risk
				}
			})
		}
	}
	for _, c := range []VocabularyConfig{base, extra} {
		for _, name := range slices.Sorted(maps.Keys(c.Words)) {
			if classNames[name] == 0 {
				known := strings.Join(slices.Sorted(maps.Keys(classNames)), ", ")
				errs = append(errs, fmt.Errorf("vocabulary.words.%s: must be one of %s", name, known))
			}
			add("words."+name, c.Words[name], func(e *entry) { e.classes |= classNames[name] })
		}
	}
	return v, errors.Join(errs...)
}

// names reports whether an argument's name ends in a word of the class.
func (v *Vocabulary) names(argument string, c class) bool {
	if len(argument) > maxNameBytes {
		return false
	}
	words := nameWords(argument)
	return len(words) > 0 && v.words[words[len(words)-1]].classes&c != 0
}
