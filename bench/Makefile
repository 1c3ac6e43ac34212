# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# The benchmark's user-space programs: $(O)/native, $(O)/parts and $(O)/rival.
# ../test/user/core.mk lists the variables.

include ../test/user/core.mk

native := $(patsubst %,$(O)/bench/%.o,native native_ours native_eddsa native_rsa native_mlkem native_openssl) \
	$(patsubst %,$(O)/api/%.o,lib/der ec/ecdsa ec/ed25519 ec/nonce ec/pair ec/signature)

$(native): CFLAGS := -I$(src)/test/ct/shim $(CFLAGS)

$(O)/native: $(native) $(O)/libecc.a
	$(CC) $(CFLAGS) -o $@ $^ -lcrypto

$(O)/parts: $(O)/bench/parts.o $(O)/libecc.a
	$(CC) $(CFLAGS) -static -o $@ $^

$(O)/rival: $(O)/bench/rival.o $(O)/bench/native_openssl.o
	$(CC) $(CFLAGS) -o $@ $^

-include $(native:.o=.d) $(O)/bench/parts.d $(O)/bench/rival.d
