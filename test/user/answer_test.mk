# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

$(O)/answer_test: LDLIBS += -Wl,--wrap=ec_arch_impls
