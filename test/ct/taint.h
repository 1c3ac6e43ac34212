/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Comes before every source of a build for valgrind; see fp/mask.h. */
#ifndef __ASSEMBLER__
#include <valgrind/memcheck.h>

#define fp_mark_public(p, len)	VALGRIND_MAKE_MEM_DEFINED(p, len)
#endif
