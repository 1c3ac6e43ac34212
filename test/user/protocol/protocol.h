/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
#ifndef ECC_TEST_PROTOCOL_H
#define ECC_TEST_PROTOCOL_H

#include "test/user/lib/check.h"
#include "test/user/lib/ref.h"

extern const struct test_case ecdh_cases[], ecdsa_cases[], mqv_cases[];
extern const struct test_case montgomery_cases[], vector_cases[];

/*
 * Each of these runs an operation and expects the given outcome.  It must be
 * counted for the subject's back end alone, and if refused must write nothing.
 * An output of NULL stands for -EINVAL.
 */
void expect_public(const struct subject *s, const u8 *d, const u8 *pub);
void expect_secret(const struct subject *s, const u8 *d, const u8 *peer, const u8 *z);

/* The scalar for which the last addition of the comb meets equal points. */
const BIGNUM *comb_doubling(const struct subject *s);

/* The operands of ECDSA. */
struct signing {
	const BIGNUM *d, *k, *e, *r, *s;
	struct point pub;
};

void expect_sign(const struct subject *s, const struct signing *sig, int err);
void expect_verify(const struct subject *s, const struct signing *sig, int err);

/* ec_reduce_digest() */
const BIGNUM *our_digest(const struct subject *s, const u8 *digest, size_t len);

/* Full MQV; NULL if a step refuses. */
u8 *our_mqv(const struct subject *s, const u8 *static_d, const u8 *ephemeral_d,
	    const u8 *peer_static, const u8 *peer_ephemeral);

#endif
