# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# $(O)/flip and $(O)/glitch.so, for campaign.py.  ../user/core.mk lists the variables.

include ../user/core.mk

# Their own copies, since other programs build these files on other stand-ins.
signers := $(patsubst %,$(O)/glitch/%.o,test/glitch/flip test/glitch/module api/lib/der \
	$(addprefix api/keys/,container glitch key_file) \
	$(addprefix api/ec/,curves ecdsa ed25519 ed25519_type formats nonce ops pair signature signer) \
	$(addprefix api/rsa/,formats key padding pkcs1 schemes types))

# kernel.h has all that is used of these.
headers := $(patsubst %,$(O)/glitch/include/%.h,compat/crypto crypto/sha2 \
	$(addprefix linux/,module oid_registry refcount sched/signal timekeeping))

$(headers):
	@mkdir -p $(@D) && touch $@

$(signers): CFLAGS := -I$(O)/glitch/include -I$(src)/test/ct/shim -include $(CURDIR)/kernel.h \
	-ffunction-sections $(CFLAGS) $(kernel-like)
$(signers): $(O)/glitch/%.o: $(src)/%.c | $(headers)
	$(compile)

$(O)/flip: $(signers) $(O)/libecc.a
	$(CC) $(CFLAGS) -no-pie -Wl,-z,now -o $@ $^ -lcrypto -Wl,--gc-sections \
		-Wl,--wrap=aligned_alloc,--wrap=free,--wrap=malloc_usable_size

$(O)/glitch.so: plugin.c glitch.h ../ct/qemu.h
	gcc -O2 -Wall -Werror -shared -fPIC -o $@ $<

-include $(signers:.o=.d)
