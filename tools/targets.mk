# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The programs for user space.  They need libcrypto, libkeyutils and p11-kit's header, and no
# kernel headers.
#
# Each tools/*/*.mk adds what it builds to "tools", and has an "install-tools::" rule.
# All link with the library in tools/lib, and keep only what they use of it.
# The library includes the module's portable ML-KEM, which libcrypto has only from 3.5.
# tools/X.c compiles to $(TOOLS_OUT)/obj/X.o, fit for a program or a shared object.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
SYSCONFDIR ?= /etc
INSTALL ?= install
TOOLS_OUT ?= build/tools

# CC and CFLAGS are left as they are, lest they reach the kernel's make.
TOOLS_CC := $(if $(filter default,$(origin CC)),$(if $(CROSS_COMPILE),$(CROSS_COMPILE)gcc,cc),$(CC))
TOOLS_CFLAGS := $(if $(filter undefined,$(origin CFLAGS)),-O2 -g -fstack-protector-strong,$(CFLAGS))
TOOLS_COMPILE = $(TOOLS_CC) -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. -fPIC \
	-fvisibility=hidden -ffunction-sections -fdata-sections -pthread \
	-DOWNER_DIR='"$(SYSCONFDIR)/ecc-neon"' \
	-Wall -Wextra -Wno-unused-parameter -Wmissing-prototypes \
	$(CPPFLAGS) $(TOOLS_CFLAGS)
TOOLS_LINK = $(TOOLS_CC) $(TOOLS_CFLAGS) -pthread -Wl,--gc-sections $(LDFLAGS)
TOOLS_LIBS := -lcrypto -lkeyutils $(LDLIBS)

# $(call tools-objects,FOLDER): the objects of the C files in tools/FOLDER and its folders
tools-objects = $(patsubst tools/%.c,$(TOOLS_OUT)/obj/%.o,\
	$(sort $(wildcard tools/$(1)/*.c tools/$(1)/*/*.c)))
TOOLS_CORE := $(filter-out mlkem/neon.c,$(sort $(wildcard mlkem/*.c))) \
	arch/section.c arch/none/simd.c compat/user.c fp/num.c
TOOLS_LIBRARY := $(call tools-objects,lib) $(TOOLS_CORE:%.c=$(TOOLS_OUT)/obj/core/%.o)

.PHONY: tools install-tools tools-flags

tools:
install-tools:: tools

# Rewritten when the compiler or its flags change, so that architectures never mix.
$(TOOLS_OUT)/flags: export TOOLS_FLAGS = $(TOOLS_COMPILE) $(LDFLAGS) $(TOOLS_LIBS)
$(TOOLS_OUT)/flags: tools-flags
	@mkdir -p $(@D)
	@test "$$(cat $@ 2>/dev/null)" = "$$TOOLS_FLAGS" || printf '%s\n' "$$TOOLS_FLAGS" >$@

$(TOOLS_OUT)/obj/%.o: tools/%.c $(TOOLS_OUT)/flags
	@mkdir -p $(@D)
	$(TOOLS_COMPILE) -MMD -MP -c -o $@ $<

# Written for the kernel's flags.
$(TOOLS_OUT)/obj/core/%.o: %.c $(TOOLS_OUT)/flags
	@mkdir -p $(@D)
	$(TOOLS_COMPILE) -fno-strict-aliasing -Wno-sign-compare -MMD -MP -c -o $@ $<

help::
	@echo 'make tools            build the programs for user space [CROSS_COMPILE=prefix CC= CFLAGS=]'
	@echo 'make install-tools    install them [DESTDIR=root PREFIX=/usr]'

include $(sort $(wildcard tools/*/*.mk))
-include $(wildcard $(TOOLS_OUT)/obj/*/*.d $(TOOLS_OUT)/obj/*/*/*.d $(TOOLS_OUT)/obj/*/*/*/*.d)
