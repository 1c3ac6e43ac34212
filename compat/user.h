/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* User-space stand-ins for the kernel facilities named in base.h. */
#ifndef ECC_COMPAT_USER_H
#define ECC_COMPAT_USER_H

#include <assert.h>
#include <endian.h>
#include <errno.h>
#include <malloc.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef unsigned long long u64;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef long long s64;
typedef u32 __le32;
typedef u64 __le64;
typedef unsigned int gfp_t;
typedef long atomic_long_t;

#define GFP_KERNEL		0
#define GFP_ATOMIC		1

#define asmlinkage
#define noinline		__attribute__((__noinline__))
#ifndef __always_inline
#define __always_inline		inline __attribute__((__always_inline__))
#endif
#define __aligned(n)		__attribute__((__aligned__(n)))
#define __maybe_unused		__attribute__((__unused__))
#define __weak			__attribute__((__weak__))
#define __must_check		__attribute__((__warn_unused_result__))

#define ARRAY_SIZE(a)		(sizeof(a) / sizeof((a)[0]))
#define container_of(p, T, member) ((T *)((char *)(p) - offsetof(T, member)))
#define BIT(n)			(1UL << (n))
#define DIV_ROUND_UP(n, d)	(((n) + (d) - 1) / (d))
#define ALIGN(n, a)		(DIV_ROUND_UP(n, a) * (a))
#define PTR_ALIGN(p, a)		((typeof(p))ALIGN((uintptr_t)(p), a))
#define min(a, b)		((a) < (b) ? (a) : (b))
#define max(a, b)		((a) > (b) ? (a) : (b))
#define min_t(type, a, b)	min((type)(a), (type)(b))

#define cpu_to_le32(x)		htole32(x)
#define cpu_to_le64(x)		htole64(x)
#define le64_to_cpu(x)		le64toh(x)

#define ERR_PTR(err)		((void *)(long)(err))
#define PTR_ERR(p)		((long)(p))
#define IS_ERR(p)		((unsigned long)(p) >= -4095UL)

/* Aborts inside a SIMD section, where the kernel may not allocate or sleep. */
void ecc_user_outside_section(void);

/* Predictable.  A test may have its own. */
u64 get_random_u64(void);

#define pr_err(...)		fprintf(stderr, __VA_ARGS__)
#define cond_resched()		ecc_user_outside_section()

#define ATOMIC_LONG_INIT(i)	(i)
#define atomic_long_and(i, v)	__atomic_fetch_and(v, i, __ATOMIC_RELAXED)
#define atomic_long_inc(v)	__atomic_fetch_add(v, 1, __ATOMIC_RELAXED)
#define atomic_long_read(v)	__atomic_load_n(v, __ATOMIC_RELAXED)

#define memzero_explicit(p, n)	explicit_bzero(p, n)
#define kvzalloc(n, gfp)	kzalloc(n, gfp)
#define kvfree(p)		kfree(p)
#define kvfree_sensitive(p, n)	kfree_sensitive(p)

static inline void *kmalloc(size_t size, gfp_t gfp)
{
	ecc_user_outside_section();
	return aligned_alloc(64, ALIGN(size, 64));
}

static inline void *kzalloc(size_t size, gfp_t gfp)
{
	void *p = kmalloc(size, gfp);

	return p ? memset(p, 0, size) : NULL;
}

static inline void kfree(void *p)
{
	ecc_user_outside_section();
	free(p);
}

static inline void kfree_sensitive(void *p)
{
	if (p)
		memzero_explicit(p, malloc_usable_size(p));
	kfree(p);
}

#define __ffs(x)		__builtin_ctzl(x)

static inline int fls(unsigned int x)
{
	return x ? 32 - __builtin_clz(x) : 0;
}

#endif
