# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The OpenSSL provider.  Its configuration names it by its path, so any directory will do.

PROVIDERDIR ?= $(LIBDIR)/ossl-modules

tools: $(TOOLS_OUT)/ecc_neon.so

$(TOOLS_OUT)/ecc_neon.so: $(call tools-objects,provider) $(TOOLS_COMMON)
	$(TOOLS_LINK) -shared -Wl,-z,defs -o $@ $^ $(TOOLS_LIBS)

# The configuration is the user's once it is there.
install-tools::
	$(INSTALL) -D -m 644 $(TOOLS_OUT)/ecc_neon.so "$(DESTDIR)$(PROVIDERDIR)/ecc_neon.so"
	sed 's|@PROVIDERDIR@|$(PROVIDERDIR)|' tools/provider/openssl.cnf.in >$(TOOLS_OUT)/openssl.cnf
	test -e "$(DESTDIR)$(SYSCONFDIR)/ecc-neon/openssl.cnf" || $(INSTALL) -D -m 644 \
		$(TOOLS_OUT)/openssl.cnf "$(DESTDIR)$(SYSCONFDIR)/ecc-neon/openssl.cnf"
