# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

# Before the module loader ran KUnit's suites, a module could have only one list of them.
ifeq ($(CONFIG_ASYMMETRIC_KEY_TYPE)$(call ecc-grep,include/linux/module.h,num_kunit_suites),yy)
ecc_neon_kunit-y += kunit/glitch_test.o kunit/keys_test.o kunit/mlkem_test.o kunit/rsa_test.o
ecc_neon_kunit-y += kunit/toy.o kunit/toy_test.o
endif
