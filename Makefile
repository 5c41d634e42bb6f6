# Everything here needs only Go and make, but for the targets whose help says otherwise.

# Built the way ocb builds, so that the collector's long compile serves the rest too.
export CGO_ENABLED := 0
TEST := go test -trimpath
# These drive programs that go test does not know about, so their results are never cached.
E2E  := go test -C internal/e2e -trimpath -count=1
TOOL := go tool -modfile=$(CURDIR)/internal/tools/go.mod

MODULES  := . internal/e2e
SOURCES  := go.mod go.sum $(shell find provenanceprocessor provenanceconnector internal \
	\( -name e2e -o -name testdata \) -prune -o -type f ! -name '*_test.go' ! -name '*.md' -print)
FUZZTIME ?= 30s

.DEFAULT_GOAL := help
.PHONY: help demo build run test test-race test-prometheus test-browser test-kafka \
	soak soak-short fuzz bench bench-go eval lint fmt generate tidy clean bin/provenance

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "%-17s %s\n", $$1, $$2}' Makefile

demo: build ## Run the collector on three traces and show what it finds
	@go run -trimpath ./internal/demo

build: bin/otelcol-provenance bin/provenance ## Build the collector and the command line into bin/

run: bin/otelcol-provenance ## Run the collector with config.yaml
	bin/otelcol-provenance --config config.yaml

test: build ## Run the unit and end-to-end tests
	$(TEST) ./...
	$(E2E) ./...

test-race: ## Run the unit tests under the race detector (needs a C compiler)
	CGO_ENABLED=1 go test -race -timeout 20m ./...

test-prometheus: bin/otelcol-provenance ## Test the alerts and the dashboard (needs prometheus and promtool)
	promtool test rules examples/prometheus/alerts_test.yaml
	$(E2E) -tags prometheus ./prometheus

test-browser: bin/provenance ## Test the HTML report (needs chromium)
	$(E2E) -tags browser ./browser

test-kafka: bin/otelcol-kafka ## Build the Kafka example and test two auditors behind it
	$(E2E) -tags kafka ./kafka

soak: bin/otelcol-provenance ## Count spans in and out through crashes, outages and overload
	$(E2E) -tags soak -timeout 40m -v ./soak

soak-short: bin/otelcol-provenance ## The same, briefly
	$(E2E) -tags soak -short -v ./soak

fuzz: ## Run every fuzz test for FUZZTIME (30s) each
	@set -e; for package in $$(go list ./...); do \
		for name in $$($(TEST) -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo "$$package $$name"; $(TEST) -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1x $$package; \
		done; \
	done

bench: bin/otelcol-bench ## Measure CPU and memory beside the stock buffers (Linux; about 10 minutes)
	go build -C internal/e2e -trimpath -o $(CURDIR)/build/ ./bench
	build/bench $(BENCHFLAGS)

bench-go: ## Run the Go benchmarks
	$(TEST) -run '^$$' -bench . -benchmem -p 1 ./...

eval: ## Measure accuracy on AgentDojo or AgentDyn run logs: make eval RUNS=folder
	go run -trimpath ./internal/eval $(or $(RUNS),$(error set RUNS to a folder of run logs))

lint: ## Run golangci-lint, which includes go vet, on every module
	@set -e; for module in $(MODULES); do echo "lint $$module"; (cd $$module && $(TOOL) golangci-lint run); done

fmt: ## Format the code
	$(TOOL) golangci-lint fmt

generate: ## Regenerate what comes from each metadata.yaml, and the page of rules
	go build -C internal/tools -o $(CURDIR)/build/tools/ go.opentelemetry.io/collector/cmd/mdatagen
	PATH="$(CURDIR)/build/tools:$$PATH" go generate ./...

tidy: ## Tidy every go.mod
	@set -e; for module in $(MODULES) internal/tools; do go -C $$module mod tidy; done

clean: ## Remove what was built
	rm -rf bin build

bin/provenance:
	go build -trimpath -o $@ ./cmd/provenance

bin/otelcol-provenance: builder-config.yaml $(SOURCES)
bin/otelcol-kafka: examples/kafka/builder-config.yaml $(SOURCES)
bin/otelcol-bench: internal/e2e/bench/builder-config.yaml $(SOURCES)
bin/otelcol-provenance bin/otelcol-kafka bin/otelcol-bench:
	@echo "Building $@. The first time, this downloads and compiles the Collector: about five minutes."
	@mkdir -p bin build
	$(TOOL) builder --config $(filter %builder-config.yaml,$^)
	mv build/$(@F)/$(@F) $@
