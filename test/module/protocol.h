/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * /dev/ecc_neon_test lets a program drive any kpp, akcipher or sig driver.
 *
 * Each open file holds one transform, which threads may share.  The ioctl itself
 * fails only if the call cannot be made; what the driver said is in @result.
 */
#ifndef ECC_TEST_MODULE_PROTOCOL_H
#define ECC_TEST_MODULE_PROTOCOL_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define ECC_TEST_DEVICE		"/dev/ecc_neon_test"
#define ECC_TEST_CALL		_IOWR('e', 1, struct ecc_test_call)

#define ECC_TEST_MAX_LEN	(128 << 10)
#define ECC_TEST_CUTS		3

enum ecc_test_op {
	/* Allocate the transform that @in names, once for each file. */
	ECC_TEST_OPEN_KPP,
	ECC_TEST_OPEN_AKCIPHER,
	ECC_TEST_OPEN_SIG,	/* the name as it is; an akcipher where there is no sig type */
	ECC_TEST_OPEN_DER,	/* the same, in x962() where there is */

	ECC_TEST_DRIVER_NAME,	/* to @out */
	ECC_TEST_MAX_SIZE,	/* these three are the result */
	ECC_TEST_KEY_SIZE,
	ECC_TEST_DIGEST_SIZE,

	ECC_TEST_SET_SECRET,	/* these three take @in */
	ECC_TEST_SET_PUB_KEY,
	ECC_TEST_SET_PRIV_KEY,

	ECC_TEST_PUBLIC_KEY,	/* to @out */
	ECC_TEST_SHARED_SECRET,	/* these four are from @in to @out */
	ECC_TEST_SIGN,
	ECC_TEST_ENCRYPT,
	ECC_TEST_DECRYPT,
	ECC_TEST_VERIFY,	/* @in is the signature, then @digest_len bytes of digest */
	ECC_TEST_NR_OPS
};

/* Where the operations from ECC_TEST_PUBLIC_KEY on are run. */
enum ecc_test_context {
	ECC_TEST_TASK,
	ECC_TEST_SOFTIRQ,
	ECC_TEST_IRQS_OFF,
};

/* How a buffer is laid out in the kernel; all zero is one aligned piece. */
struct ecc_test_layout {
	__u16 cuts[ECC_TEST_CUTS];	/* lengths of the first pieces; the last takes the rest */
	__u8 misalign;			/* offset of each piece from an aligned address */
	__u8 missing;			/* make the list this much shorter than is claimed */
};

struct ecc_test_call {
	__u64 in;
	__u64 out;		/* copied in and back, so that a stray write shows */
	__u32 op;
	__u32 context;
	__u32 in_len;
	__u32 out_len;		/* becomes the length that the driver reports, if it does */
	__u32 digest_len;
	__u32 in_place;		/* one list, laid out as @src, is source and destination */
	struct ecc_test_layout src;
	struct ecc_test_layout dst;
	__s32 result;
	__u32 simd_usable;	/* whether the kernel allowed SIMD in that context */
};

#endif
