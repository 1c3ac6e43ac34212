# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

ifeq ($(ECC_NEON_TESTS),y)
obj-m += ecc_neon_plant.o
ecc_neon_plant-y := test/module/plant.o
endif
