# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# What restores the keys at boot.  An empty UNITDIR or INITDIR leaves that file out.

UNITDIR ?= $(PREFIX)/lib/systemd/system
INITDIR ?= $(SYSCONFDIR)/init.d
RECIPEDIR ?= $(SYSCONFDIR)/ecc-neon/recipes

BOOT_FILES := $(TOOLS_OUT)/ecc-neon-keys.service $(TOOLS_OUT)/ecc-neon-keys.init

$(BOOT_FILES): $(TOOLS_OUT)/%: tools/boot/%.in tools-flags
	@mkdir -p $(@D)
	sed -e 's|@BINDIR@|$(BINDIR)|' -e 's|@RECIPEDIR@|$(RECIPEDIR)|' $< >$@

install-tools:: $(BOOT_FILES)
	$(INSTALL) -d -m 700 "$(DESTDIR)$(RECIPEDIR)"
	$(if $(UNITDIR),$(INSTALL) -D -m 644 $(TOOLS_OUT)/ecc-neon-keys.service \
		"$(DESTDIR)$(UNITDIR)/ecc-neon-keys.service")
	$(if $(INITDIR),$(INSTALL) -D $(TOOLS_OUT)/ecc-neon-keys.init \
		"$(DESTDIR)$(INITDIR)/ecc-neon-keys")
