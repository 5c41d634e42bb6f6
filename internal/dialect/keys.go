package dialect

// key is an attribute that some dialect reads: its slot in a source.
type key int

// keys and keyIsContent are filled as the package is initialised, and only read after.
var (
	keys         = map[string]key{}
	keyIsContent []bool
)

// infoKey declares an attribute that holds a name, an id or a kind.
func infoKey(name string) key { return declare(name, false) }

// contentKey declares an attribute that StripSpan removes whatever its type.
func contentKey(name string) key { return declare(name, true) }

func declare(name string, isContent bool) key {
	if _, taken := keys[name]; taken {
		panic("dialect: attribute declared twice: " + name)
	}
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
