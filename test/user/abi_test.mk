# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

$(O)/abi_test: $(O)/test/user/abi/$(ARCH).o
# The dynamic linker is free to use x18.
$(O)/abi_test: LDLIBS += -Wl,-z,now
