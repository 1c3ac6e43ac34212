# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

ifeq ($(ECC_NEON_TESTS),y)
obj-m += ecc_neon_test.o
ecc_neon_test-y := test/module/device.o test/module/drive.o
endif
