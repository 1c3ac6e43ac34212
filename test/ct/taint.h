/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Comes before every source of a build for valgrind. */
#ifdef __ASSEMBLER__
#include "test/ct/vpclmul.S"
#else
#include <valgrind/memcheck.h>

/* See fp/mask.h. */
#define fp_mark_public(p, len)	VALGRIND_MAKE_MEM_DEFINED(p, len)

/* Force every back end: valgrind runs ADX, but hides it from CPUID. */
#define __builtin_cpu_supports(feature)	1
#endif
