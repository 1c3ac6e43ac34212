/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The contestants that bench/native.c times in turn. */
#ifndef ECC_BENCH_NATIVE_H
#define ECC_BENCH_NATIVE_H

#include "ec/ec.h"

#define DIGEST_LEN	32

enum operation { KEYGEN, SHARED, SIGN, VERIFY, IMPORT, ENCAPSULATE, DECAPSULATE, NR_OPERATIONS };

static inline const char *operation_name(enum operation op)
{
	static const char *const names[NR_OPERATIONS] = {
		"keygen", "shared", "sign", "verify", "import", "encapsulate", "decapsulate",
	};

	return names[op];
}

static inline enum operation next_kem_operation(enum operation op)
{
	return op == KEYGEN ? IMPORT : op + 1;
}

/**
 * struct contestant - one implementation
 * @name: for the results
 * @start: get ready for a curve; false if it lacks that one
 * @run: one operation, which is timed; false if it failed
 * @check: whether that gave the right result
 */
struct contestant {
	const char *name;
	bool (*start)(struct contestant *c, const struct ec_curve *curve);
	bool (*run)(struct contestant *c, enum operation op);
	bool (*check)(struct contestant *c, enum operation op);
};

/* For a curve, and for the key types that are given as one with only a name and a size. */
extern struct contestant ours, our_eddsa, our_rsa, our_mlkem;

/* The libcrypto in the file @path, whatever others are loaded. */
struct contestant *openssl_at(const char *path);

double now_us(void);

#endif
