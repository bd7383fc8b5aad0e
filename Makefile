# Builds kindred with GNU make 3.81 or later. `make help` lists the targets and the variables.

BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy

.PHONY: all clean FORCE
all:

include src/build/config.mk
include src/build/products.mk
include src/build/tests.mk

clean:
	rm -rf $(BUILD)
