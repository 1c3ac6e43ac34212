# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# Builds the arithmetic for user space, as $(O)/libecc.a, and lib/ as
# $(O)/libcheck.a.  Takes ARCH (arm, arm64 or x86_64), O, CC, and optionally
# SYSROOT, SANITIZE=1, OPT and EXTRA_CFLAGS.

src := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))/../..)
ARCH ?= x86_64
O ?= $(src)/build/user/$(ARCH)
OPT ?= -O2

config-arm := CONFIG_CPU_V7 CONFIG_KERNEL_MODE_NEON
config-arm64 := CONFIG_ARM64 CONFIG_KERNEL_MODE_NEON
config-x86_64 := CONFIG_X86_64
$(foreach option,$(config-$(ARCH)),$(eval $(option) := y))

include $(src)/sources.mk

# As in the kernel, the compiler keeps out of the vector registers.
scalar-only-arm64 := -mgeneral-regs-only
scalar-only-x86_64 := -mgeneral-regs-only
abi-arm := -marm
abi-arm64 := -ffixed-x18
abi-x86_64 := -mno-red-zone
kernel-like := $(abi-$(ARCH)) -fno-strict-aliasing -fno-stack-protector

CFLAGS := $(OPT) -g -std=gnu11 -D_GNU_SOURCE -Wall -Werror -I$(src) -MMD -MP \
	$(if $(SYSROOT),--sysroot=$(SYSROOT)) $(config-$(ARCH):%=-D%) \
	$(ecc-core-flags) $(EXTRA_CFLAGS)
ifeq ($(SANITIZE),1)
CFLAGS += -fsanitize=address,undefined -fno-sanitize-recover=all
# The shared runtime needs libstdc++, which a sysroot may lack.
LDLIBS += -static-libasan -static-libubsan
endif

core-objs := $(addprefix $(O)/,$(ecc-core-objs) compat/user.o)
vector-objs := $(addprefix $(O)/,$(ecc-vector-objs))

$(core-objs): CFLAGS += $(kernel-like) -Wdeclaration-after-statement
$(filter-out $(vector-objs),$(core-objs)): scalar-only := $(scalar-only-$(ARCH))
# Debian's armhf passes floats in registers; the kernel's flags would not link.
$(vector-objs): CFLAGS += $(filter-out -mfloat-abi=%,$(ecc-vector-flags))

check-objs := $(patsubst $(src)/%.c,$(O)/%.o,$(wildcard $(src)/test/user/lib/*.c))

# How much less the tests run by default: the ARM programs are emulated.
slowness := $(if $(filter x86_64,$(ARCH)),$(if $(filter 1,$(SANITIZE)),4,1),8)
$(O)/test/%.o: CFLAGS += -DMACHINE_SLOWNESS=$(slowness)

$(O)/libecc.a: $(core-objs)
$(O)/libcheck.a: $(check-objs)
$(O)/libecc.a $(O)/libcheck.a:
	rm -f $@ && $(AR) rcs $@ $^

$(core-objs) $(check-objs): $(src)/test/user/core.mk

link = $(CC) $(CFLAGS) -o $@ $(filter %.o,$^) $(O)/libcheck.a $(O)/libecc.a $(LDLIBS) -lcrypto

define compile
@mkdir -p $(@D)
$(CC) $(CFLAGS) $(if $(filter %.c,$<),$(scalar-only)) -Wa,--noexecstack -c -o $@ $<
endef

# These two come first: a build of the modules leaves its own $(src)/generated.
$(O)/%.o: $(O)/%.c
	$(compile)
$(O)/%.o: $(O)/%.S
	$(compile)
$(O)/%.o: $(src)/%.c
	$(compile)
$(O)/%.o: $(src)/%.S
	$(compile)

# Written only when the list of files changes.
.PHONY: FORCE
$(O)/extra-curves: FORCE
	@mkdir -p $(@D) && echo '$(ecc-extra-curves)' | cmp -s - $@ || echo '$(ecc-extra-curves)' >$@

$(O)/generated/prime_curves.c: $(ecc-generator) $(O)/extra-curves
	$(call ecc-generate,curves,$@)
$(ecc-assemblies:%=$(O)/generated/%.S): $(O)/generated/%.S: $(O)/generated/prime_curves.c
	$(call ecc-generate,arch.$(ecc-arch).$*,$@)
$(ecc-emitters:%=$(O)/generated/%_impls.c): $(O)/generated/%_impls.c: $(O)/generated/prime_curves.c
	$(call ecc-generate,arch.$(ecc-arch).$*,$@)

-include $(core-objs:.o=.d) $(check-objs:.o=.d)
