/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * FIPS 203 as it reads, with libcrypto's hashes and no regard for time.  Coefficients come in
 * with any sign, and go out in [0, q).  Each result is a buffer().
 */
#ifndef ECC_TEST_MLKEM_REFERENCE_H
#define ECC_TEST_MLKEM_REFERENCE_H

#include <openssl/evp.h>

#include "test/user/lib/mlkem.h"

extern const struct test_case arithmetic_cases[], kem_cases[];

static inline s16 mod_q(long x)
{
	return (x % MLKEM_Q + MLKEM_Q) % MLKEM_Q;
}

u8 *ref_hash(const EVP_MD *md, size_t out_len, const void *a, size_t a_len, const void *b, size_t b_len);

struct mlkem_poly ref_ntt(struct mlkem_poly f);
struct mlkem_poly ref_inverse_ntt(struct mlkem_poly f);
struct mlkem_poly ref_dot(const struct mlkem_poly *a, const struct mlkem_poly *b);

/* With 12 bits, these neither compress nor decompress.  The first sets bits in zeros. */
void ref_encode(u8 *out, struct mlkem_poly f, unsigned int bits);
struct mlkem_poly ref_decode(const u8 *in, unsigned int bits);

u8 *ref_expanded_key(const u8 *seed);

/* Returns the secret, then the ciphertext. */
u8 *ref_encapsulate(const u8 *public, const u8 *message);

#endif
