# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause

ecc-core-flags += -DFP_ARCH_WORD_H='"arch/x86/word.h"'
ecc-core-objs += arch/x86/cpu.o
