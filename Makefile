# Builds kindred with GNU make 3.81 or later. `make help` lists the targets and the variables.

BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

.PHONY: all demo play test python help clean FORCE
all:

include src/build/config.mk
include src/build/products.mk
include src/build/tests.mk
include src/build/bench.mk
include src/build/quality.mk
include src/build/release.mk
include src/build/portable.mk
include src/build/web.mk

demo:
	@$(PROVIDE) demo
	@$(MAKE) $(TOOL)
	@sh src/cli/demo.sh $(TOOL)

play:
	@$(PROVIDE) game
	@$(MAKE) $(GAME)
	@$(GAME) $(ARGS)

test:
	@$(PROVIDE) test
	@$(MAKE) run-tests

python:
	@$(PROVIDE) python
	@$(MAKE) libraries
	@$(call environment,BUILD CC PKG_CONFIG) sh tests/python/run.sh $(ARGS)

help:
	@cat src/build/help.txt

clean:
	rm -rf $(BUILD)
