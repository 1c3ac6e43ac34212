# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

ccflags-y += -I$(src) -I$(obj)
asflags-y += -I$(src)

obj-m += ecc_neon.o

include $(src)/compat/probes.mk
include $(src)/sources.mk
include $(sort $(wildcard $(src)/api/*.mk $(src)/kunit/*.mk $(src)/test/module/*.mk))

ecc_neon-y += ecc_neon_main.o $(ecc-core-objs)
ccflags-y += $(ecc-core-flags)
