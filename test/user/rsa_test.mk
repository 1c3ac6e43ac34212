# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

padding := $(O)/api/rsa/padding.o

$(padding) $(O)/test/user/rsa/paddings.o: CFLAGS := -I$(src)/test/ct/shim $(CFLAGS)
$(O)/rsa_test: $(padding)

-include $(padding:.o=.d)
