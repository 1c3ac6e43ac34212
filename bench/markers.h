/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The hint instructions that bound a region for armcycles; a CPU ignores them. */
#ifndef ECC_BENCH_MARKERS_H
#define ECC_BENCH_MARKERS_H

#if defined(__aarch64__)
#define BENCH_HINT	"b 1f\n1: hint #112 + %c0\nb 2f\n2:"
#elif defined(__ARM_ARCH) && __ARM_ARCH >= 7
#define BENCH_HINT	"b 1f\n1: dbg #%c0\nb 2f\n2:"
#else
#define BENCH_HINT	""
#endif

/* The branches give the hint a block of its own in QEMU's trace. */
#define BENCH_MARK(n)	({ __asm__ __volatile__(BENCH_HINT : : "i"(n) : "memory"); })

#define BENCH_BEGIN()	BENCH_MARK(14)
#define BENCH_END()	BENCH_MARK(15)

#endif
