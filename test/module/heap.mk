# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

ifeq ($(ECC_NEON_TESTS)$(CONFIG_TRACEPOINTS),yy)
obj-m += ecc_neon_heap.o
ecc_neon_heap-y := test/module/heap.o
endif
