# Installing, the two-file form, and the source archive.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man

INSTALLER = $(call environment,BUILD DESTDIR BINDIR LIBDIR INCLUDEDIR DATADIR MANDIR VERSION \
    SHARED_FILE SONAME SHARED_LINK ZSTD WINDOWS EXE) sh src/build/install.sh
ARCHIVE := $(BUILD)/kindred-$(VERSION).tar.gz

.PHONY: install uninstall dist amalgamation
install: $(STATIC) $(SHARED) $(TOOL)
	$(Q)$(INSTALLER) install
	$(call say,Installed kindred $(VERSION) in $(DESTDIR)$(PREFIX))

uninstall:
	$(Q)$(INSTALLER) uninstall

amalgamation:
	$(Q)sh src/build/amalgamate.sh $(BUILD)/amalgamation
	$(call say,Wrote kindred.c and kindred.h in $(BUILD)/amalgamation)

dist:
	$(Q)mkdir -p $(BUILD) && sh src/build/dist.sh kindred-$(VERSION) $(ARCHIVE)
	$(call say,Wrote $(ARCHIVE))
