// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The Cortex-A9 has no divide instruction, so every division is one of these calls. */
#include "test/ct/ct.h"

typedef u64 divide_fn(u32 a, u32 b);

#define WATCH(name)					\
	divide_fn __real_##name;			\
	u64 __wrap_##name(u32 a, u32 b)			\
	{						\
		fold_operand((u64)a << 32 | b);		\
		return __real_##name(a, b);		\
	}

WATCH(__aeabi_idiv)
WATCH(__aeabi_idivmod)
WATCH(__aeabi_uidiv)
WATCH(__aeabi_uidivmod)

unsigned int operands_start(void)
{
	return LEAK_DIVIDE;
}
