# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The checks on compiled code: $(O)/taint for valgrind (with TAINT=1), $(O)/trace
# and $(O)/plugin.so for QEMU, and $(O)/sections for the cycle model.
# ../user/core.mk lists the other variables.

# Fixed addresses, and debugging information that valgrind 3.19 can read.
override EXTRA_CFLAGS += -fno-pie -gdwarf-4 $(if $(TAINT),-include $(CURDIR)/taint.h)

include ../user/core.mk

objects = $(1:%=$(O)/%.o)
wrap = $(1:%=-Wl,--wrap=%)

api := $(call objects,api/lib/der api/keys/container api/keys/key_file api/rsa/padding api/rsa/pkcs1 \
	$(addprefix api/ec/,ecdsa ed25519 formats nonce pair signature))
driver := $(call objects,test/ct/main test/ct/mlkem test/ct/rsa test/ct/secrets) $(api)

$(driver): CFLAGS := -I$(CURDIR)/shim $(CFLAGS)
$(api): CFLAGS += $(kernel-like)

$(O)/taint: $(driver) $(call objects,test/ct/taint)
$(O)/taint: LDLIBS += $(call wrap,ecc_sig_encode_var)

$(O)/trace: $(driver) $(call objects,test/ct/trace test/ct/operands_$(ARCH))
$(O)/trace: LDLIBS += -Wl,-z,now $(call wrap,ecc_sig_encode_var aligned_alloc free \
	malloc_usable_size __aeabi_idiv __aeabi_idivmod __aeabi_uidiv __aeabi_uidivmod)

$(O)/sections: $(call objects,test/ct/sections)
$(O)/sections: LDLIBS += $(call wrap,kernel_neon_begin kernel_neon_end)

$(O)/taint $(O)/trace $(O)/sections: $(O)/libcheck.a $(O)/libecc.a
	$(link) -no-pie

$(O)/plugin.so: plugin.c qemu.h trace.h
	@mkdir -p $(@D)
	gcc -O2 -Wall -Werror -shared -fPIC -o $@ $<

-include $(api:.o=.d) $(wildcard $(O)/test/ct/*.d)
