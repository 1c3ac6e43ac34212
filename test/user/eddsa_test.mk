# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

$(O)/api/ec/ed25519.o: CFLAGS := -I$(src)/test/ct/shim $(CFLAGS)
$(O)/eddsa_test: $(O)/api/ec/ed25519.o

-include $(O)/api/ec/ed25519.d
