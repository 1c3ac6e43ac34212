/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* What the key types need of the kernel beyond test/ct/shim, for one thread. */
#ifndef ECC_TEST_GLITCH_KERNEL_H
#define ECC_TEST_GLITCH_KERNEL_H

#include <linux/mutex.h>
#include <linux/random.h>

#define refcount_t	int
#define atomic64_t	long

struct mutex {
	int unused;
};

enum { OID_id_ecPublicKey, OID_rsaEncryption, OID__NR };

#define ECC_WITHOUT_HPKE		1
#define ECC_WITHOUT_MQV			1
#define ECC_GENERIC_HAS_P521		1
#define SHA224_DIGEST_SIZE		28
#define U64_MAX				UINT64_MAX

#define MODULE_ALIAS(name)		static_assert(true, name)
#define READ_ONCE(x)			(x)
#define __is_defined(x)			(x)
#define noinline_for_stack		noinline

#define fatal_signal_pending(task)	false
#define get_random_bytes_wait(p, len)	(get_random_bytes(p, len), 0)
#define ktime_get_ns()			0
#define kvcalloc(count, size, gfp)	kzalloc((count) * (size), gfp)
#define match_string(list, count, name)	(-(int)sizeof(list))
#define might_sleep()			((void)0)
#define mutex_init(lock)		((void)(lock))
#define pr_err_ratelimited(...)		((void)0)
#define refcount_inc(count)		(++*(count))

void *memchr_inv(const void *start, int byte, size_t len);

#endif
