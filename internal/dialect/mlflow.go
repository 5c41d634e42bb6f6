package dialect

import (
	"strings"

	"github.com/otelprovenance/otel-provenance/internal/step"
)

var mlflow = dialect{
	framework:  "MLflow",
	setting:    "inputs and outputs are recorded unless a span processor masks them",
	namespaces: []string{"mlflow."},
	kind:       mlflowKind,
	model:      modelFrom(mlflowInputs, mlflowOutputs),
	tool:       toolFrom(mlflowInputs, mlflowOutputs),
	documents:  mlflowDocuments,
}

var (
	mlflowType    = infoKey("mlflow.spanType")
	mlflowInputs  = contentKey("mlflow.spanInputs")
	mlflowOutputs = contentKey("mlflow.spanOutputs")
)

func mlflowKind(s *source) step.Kind {
	switch strings.ToUpper(s.word(mlflowType)) {
	case "CHAT_MODEL", "LLM":
		return step.Model
	case "TOOL":
		return step.Tool
	case "RETRIEVER":
		return step.Retrieval
	case "RERANKER":
		return step.Rerank
	case "":
		if !s.has(mlflowInputs, mlflowOutputs) {
			return step.Plain
		}
	}
	return step.Wrapper
}

func mlflowDocuments(s *source) step.Documents {
	documents := documentsFrom(mlflowOutputs)(s)
	if given := field(s.document(s.first(mlflowInputs)).Value, "documents"); given.IsList() && mlflowKind(s) == step.Rerank {
		documents.Input = readList(s, given, s.documentOf)
	}
	return documents
}
