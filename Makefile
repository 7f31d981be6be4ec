# Benchmarks use Go 1.27, which has encoding/json/v2. TOOLCHAIN=local picks the installed Go.
TOOLCHAIN ?= go1.27.3
GO = GOTOOLCHAIN=$(TOOLCHAIN) go
BENCHSTAT = golang.org/x/perf/cmd/benchstat@v0.0.0-20260929162123-406019bb8b68

# CASES is op/set/input, each part a regexp that may be empty or left off; LIBS matches whole library names.
CASES ?= ^(de|en)code-struct$$/docs/
LIBS ?= jink
TIME ?= 500ms
COUNT ?= 6
REF ?= HEAD
ARGS ?=
THREE_PARTS = $(shell echo '$(CASES)//' | cut -d/ -f1-3)
FILTER = -test.run '^$$' -test.bench '^Benchmark$$/$(THREE_PARTS)/^($(LIBS))$$' -test.benchtime $(TIME)

.PHONY: test fuzz quick performance-report bench bench-compare bench-profile

test:
	go test ./...
	go -C bench test ./...

fuzz:
	.ci/fuzz $(ARGS)

quick:
	$(GO) -C bench run . quick $(ARGS)

performance-report:
	$(GO) -C bench run . report $(ARGS)

bench:
	$(GO) -C bench test . $(FILTER) $(ARGS)

# Both sides run the working tree's benchmarks, in alternation, so that only the library differs.
bench-compare:
	@set -e; tmp=$$(mktemp -d); trap 'rm -rf "$$tmp"' EXIT; \
	git archive -o "$$tmp/ref.tar" '$(REF)'; mkdir "$$tmp/tree"; tar -xf "$$tmp/ref.tar" -C "$$tmp/tree"; \
	rm -rf "$$tmp/tree/bench"; cp -R bench "$$tmp/tree/bench"; \
	$(GO) -C "$$tmp/tree/bench" test -mod=mod -c -o "$$tmp/old.test" .; \
	$(GO) -C bench test -c -o "$$tmp/new.test" .; \
	round=0; while [ $$((round += 1)) -le $(COUNT) ]; do \
		echo "round $$round of $(COUNT)" >&2; \
		(cd "$$tmp/tree/bench" && "$$tmp/old.test" $(FILTER)) >>"$$tmp/old" || { cat "$$tmp/old"; exit 1; }; \
		(cd bench && "$$tmp/new.test" $(FILTER)) >>"$$tmp/new" || { cat "$$tmp/new"; exit 1; }; \
	done; \
	$(GO) run $(BENCHSTAT) "$(REF)=$$tmp/old" "working-tree=$$tmp/new"

bench-profile:
	mkdir -p bench/profiles
	$(GO) -C bench test . $(FILTER) -o profiles/bench.test -cpuprofile profiles/cpu.prof -memprofile profiles/mem.prof $(ARGS)
	$(GO) tool pprof -top -nodecount 25 bench/profiles/bench.test bench/profiles/cpu.prof
	$(GO) tool pprof -top -nodecount 10 -sample_index alloc_space bench/profiles/bench.test bench/profiles/mem.prof
