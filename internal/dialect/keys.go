package dialect

import "math"

// key is an attribute that some dialect reads: its slot in a source.
type key uint8

// These are filled as the package is initialised, and only read after.
var (
	keys         = map[string]key{}
	keyIsContent []bool
	outlines     [1 << 12]bool
)

// outline is a hash of a name that reads only its length and its ends.
func outline(name string) int {
	return (len(name)<<6 + int(name[0])*131 + int(name[len(name)-1])) % len(outlines)
}

// keyNamed rules out most other attributes by their outline, as every one of every span comes here.
func keyNamed(name string) (key, bool) {
	if name == "" || !outlines[outline(name)] {
		return 0, false
	}
	k, ok := keys[name]
	return k, ok
}

// infoKey declares an attribute that holds a name, an id or a kind.
func infoKey(name string) key { return declare(name, false) }

// contentKey declares an attribute that StripSpan removes whatever its type.
func contentKey(name string) key { return declare(name, true) }

func declare(name string, isContent bool) key {
	if _, taken := keys[name]; taken || len(keys) == math.MaxUint8 {
		panic("dialect: attribute declared twice, or one too many: " + name)
	}
	outlines[outline(name)] = true
	keys[name] = key(len(keyIsContent))
	keyIsContent = append(keyIsContent, isContent)
	return keys[name]
}

// conversationKeys name the session that a trace belongs to, best first.
var conversationKeys = []key{
	infoKey("gen_ai.conversation.id"),
	infoKey("session.id"),
	infoKey("langfuse.session.id"),
	infoKey("mlflow.trace.session"),
	infoKey("gcp.vertex.agent.session_id"),
	infoKey("langsmith.metadata.thread_id"),
	infoKey("langsmith.metadata.session_id"),
	infoKey("traceloop.association.properties.thread_id"),
	infoKey("traceloop.association.properties.session_id"),
	infoKey("mastra.metadata.threadId"),
}
