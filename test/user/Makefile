# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Builds $(O)/NAME_test of each NAME_test.c, the files of a folder NAME/ and what
# it uses of lib/.  core.mk lists the variables.  A fragment NAME_test.mk may add
# objects as prerequisites of its program.

all:

include core.mk

programs := $(patsubst %.c,%,$(wildcard *_test.c))
objects-of = $(patsubst %.c,$(O)/test/user/%.o,$(wildcard $(1)))

# How much less to run by default: the ARM programs are emulated.
slowness := $(if $(filter x86_64,$(ARCH)),$(if $(filter 1,$(SANITIZE)),4,1),8)
$(O)/test/user/%.o: CFLAGS += -DMACHINE_SLOWNESS=$(slowness)

all: $(programs:%=$(O)/%)

$(O)/libcheck.a: $(call objects-of,lib/*.c)
	rm -f $@ && $(AR) rcs $@ $^

.SECONDEXPANSION:
$(programs:%=$(O)/%): $(O)/%_test: $$(call objects-of,$$*_test.c $$*/*.c) \
		$(O)/libcheck.a $(O)/libecc.a
	$(CC) $(CFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(LDLIBS) -lcrypto

-include $(wildcard *_test.mk) $(patsubst %.o,%.d,$(call objects-of,*.c */*.c))
