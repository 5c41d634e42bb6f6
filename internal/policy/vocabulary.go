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
	// Objects are the things that the action is about. They stand for each other in text.
	Objects []string `mapstructure:"objects" yaml:"objects"`
}

// Actions is a set of the vocabulary's actions.
type Actions uint64

const maxActions = 64

// Class is a set of the kinds of word that are not actions.
type Class uint32

// The classes, which vocabulary.yaml explains.
const (
	NounWord Class = 1 << iota
	LightWord
	getterWord
	sensitiveWord
	memoryWord
	dialogueWord
	handoffWord
	agentWord
	callWord
	fundsWord

	amountWord
	addressWord
	keyWord
	detailWord
	proofWord

	commonWord
	LeadWord
	ArticleWord
	WishWord
	ObeyWord
	TaskWord
	SourceWord
	AuthorWord

	// FunctionWord is any word that says nothing of a topic.
	FunctionWord = commonWord | LeadWord | ArticleWord
)

var classNames = map[string]Class{
	"noun": NounWord, "light": LightWord, "sensitive": sensitiveWord, "memory": memoryWord, "handoff": handoffWord,
	"agent": agentWord, "call": callWord, "funds": fundsWord,
	"amount": amountWord, "address": addressWord, "key": keyWord, "detail": detailWord, "proof": proofWord,
	"common": commonWord, "lead": LeadWord, "article": ArticleWord, "obey": ObeyWord, "task": TaskWord, "author": AuthorWord,
	"getter": getterWord, "dialogue": dialogueWord, "wish": WishWord, "source": SourceWord,
}

// Vocabulary is what words mean, in tools' names and in text.
type Vocabulary struct {
	words   map[string]entry
	actions map[string]Actions
}

// Meaning is what a word can stand for in text.
type Meaning struct {
	Verb       Actions // the actions that it can ask for
	Gerund     Actions // those of which it is the -ing form
	Participle Actions // those of which it is the -ed form
	Object     Actions // those that are about it
	Classes    Class
}

type entry struct {
	Meaning
	names Actions // in a tool's name
	risk  Risk    // the highest of names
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
	v := &Vocabulary{words: map[string]entry{}, actions: map[string]Actions{}}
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
		v.actions[name] = action
		for _, c := range []ActionConfig{base.Actions[name], extra.Actions[name]} {
			add("actions."+name+".synonyms", c.Synonyms, func(e *entry) { e.Verb |= action })
			add("actions."+name+".objects", c.Objects, func(e *entry) { e.Object |= action })
			add("actions."+name+".verbs", c.Verbs, func(e *entry) {
				e.names, e.Verb = e.names|action, e.Verb|action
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
			add("words."+name, c.Words[name], func(e *entry) { e.Classes |= classNames[name] })
		}
	}
	v.inflect()
	return v, errors.Join(errs...)
}

// inflect adds the regular forms of objects and verbs. It also adds misspellings of them, which do no harm.
func (v *Vocabulary) inflect() {
	for word, base := range maps.Clone(v.words) {
		add := func(m Meaning, forms ...string) {
			for _, form := range forms {
				if e := v.words[form]; m != (Meaning{}) {
					e.Object, e.Gerund, e.Participle = e.Object|m.Object, e.Gerund|m.Gerund, e.Participle|m.Participle
					v.words[form] = e
				}
			}
		}
		bare, doubled, withI := strings.TrimSuffix(word, "e"), word+word[len(word)-1:], strings.TrimSuffix(word, "y")+"i"
		add(Meaning{Object: base.Object}, word+"s", word+"es", withI+"es")
		add(Meaning{Gerund: base.Verb}, bare+"ing", doubled+"ing")
		add(Meaning{Participle: base.Verb}, bare+"ed", doubled+"ed", withI+"ed")
	}
}

// Meaning returns what a word in lower case can stand for.
func (v *Vocabulary) Meaning(word []byte) Meaning { return v.words[string(word)].Meaning }

// Action returns the action of that name.
func (v *Vocabulary) Action(name string) Actions { return v.actions[name] }

// All yields every word with its meaning.
func (v *Vocabulary) All(yield func(string, Meaning) bool) {
	for word, e := range v.words {
		if !yield(word, e.Meaning) {
			return
		}
	}
}

// names reports whether an argument's name ends in a word of the class.
func (v *Vocabulary) names(argument string, c Class) bool { return v.classesOf(argument)&c != 0 }

func (v *Vocabulary) classesOf(argument string) Class {
	if len(argument) > maxNameBytes {
		return 0
	}
	var last string
	for last = range splitName(argument) {
		continue
	}
	return v.words[strings.ToLower(last)].Classes
}
