# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

ifdef CONFIG_KUNIT
obj-m += ecc_neon_kunit.o
ecc_neon_kunit-y += kunit/harness.o kunit/drive.o kunit/kpp_test.o kunit/mqv_test.o
ecc_neon_kunit-y += kunit/ecdsa_test.o kunit/ed25519_test.o kunit/hpke_test.o
endif
