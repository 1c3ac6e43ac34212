/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The known-answer test of one key type. */
#ifndef ECN_CLI_CHECKS_H
#define ECN_CLI_CHECKS_H

#include "tools/lib/key/key.h"

/* Stage the curve's test key with @use. */
int stage_test_key(struct ecn_key *key, const struct ecn_type *curve, enum ecn_use use);

/* Each returns 0, -1, or TEST_SKIPPED with the reason in failure(). */
#define TEST_SKIPPED	1
int test_ecdh(const struct ecn_type *curve);
int test_ecdsa(const struct ecn_type *curve);
int test_eddsa(const struct ecn_type *curve);
int test_kem(const struct ecn_type *type);
int test_hpke(const struct ecn_type *curve);
int test_pkcs1(const struct ecn_type *type);
int test_pss(const struct ecn_type *type);
int test_oaep(const struct ecn_type *type);

#endif
