// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* x86-64 multiplies in constant time.  Its C is that of arm64, where divisions are watched. */
#include "test/ct/ct.h"

unsigned int operands_start(void)
{
	return 0;
}
