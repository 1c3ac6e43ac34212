# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Builds $(O)/NAME_test of each NAME_test.c, the files of a folder NAME/ and what
# it uses of lib/.  core.mk lists the variables.  A fragment NAME_test.mk may add
# objects as prerequisites of its program.

all:

include core.mk

programs := $(patsubst %.c,%,$(wildcard *_test.c))
objects-of = $(patsubst %.c,$(O)/test/user/%.o,$(wildcard $(1)))

all: $(programs:%=$(O)/%)

.SECONDEXPANSION:
$(programs:%=$(O)/%): $(O)/%_test: $$(call objects-of,$$*_test.c $$*/*.c) \
		$(O)/libcheck.a $(O)/libecc.a
	$(link)

# The same programs on arithmetic with a fault, for test/host/planted.sh.
$(programs:%_test=$(O)/%_planted): $(O)/%_planted: \
		$$(call objects-of,$$*_test.c $$*/*.c planted.c) $(O)/libcheck.a $(O)/libecc.a
	$(link) -Wl,--wrap=fp_mont_mul,--wrap=ec_add_last,--wrap=ec_add_var,--wrap=ec_arch_impls

-include $(wildcard *_test.mk) $(patsubst %.o,%.d,$(call objects-of,*.c */*.c))
