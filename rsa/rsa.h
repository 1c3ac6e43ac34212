/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The two RSA primitives on byte strings: the public header of rsa/.
 *
 * Numbers are big endian.  An input or output has the bits / 8 bytes of the modulus, and
 * the two may be one buffer.  A function that fails writes no output.  All may sleep, and
 * fail with -ENOMEM.  A key may be used by any number of callers at once.  Padding, hashing
 * and randomness are the caller's business.
 */
#ifndef ECC_RSA_RSA_H
#define ECC_RSA_RSA_H

#include "arch/level.h"
#include "compat/base.h"

#define RSA_MAX_BITS		4096
#define RSA_MAX_LEN		(RSA_MAX_BITS / 8)
#define RSA_MAX_WORDS		(RSA_MAX_BITS / 32)
#define RSA_EXPONENT_LEN	32	/* the most bytes in e */

/* One size of key, with the back end that serves it. */
struct rsa_engine;

/* The level of the back end that this CPU would choose, @ceiling at most. */
enum ecc_level rsa_level_for(enum ecc_level ceiling);

/*
 * @bits is 2048, 3072 or 4096.  A back end that fails its known answer is logged and passed
 * over.  Returns ERR_PTR(-ENOMEM), or ERR_PTR(-ELIBBAD) if none passes.
 */
struct rsa_engine *rsa_engine_create(unsigned int bits, enum ecc_level ceiling);
void rsa_engine_destroy(struct rsa_engine *engine);

enum ecc_level rsa_engine_level(const struct rsa_engine *engine);

/* Private operations that have run at @level. */
unsigned long rsa_engine_served(const struct rsa_engine *engine, enum ecc_level level);

struct rsa_trial {
	const char *name;
	enum ecc_level level;
	bool chosen;
};

/*
 * For timing: do the two exponentiations of a private operation, on public numbers, with the
 * back end at @index among those that this CPU can run, up to @ceiling.  -ENOENT past the
 * last, and -ELIBBAD if the result is wrong.
 */
int __must_check rsa_engine_try(const struct rsa_engine *engine, enum ecc_level ceiling,
				unsigned int index, struct rsa_trial *trial);

/* A number without a sign.  It may begin with zeros; only its length is public. */
struct rsa_number {
	const u8 *data;
	size_t len;
};

/* The numbers of an RSAPrivateKey, in RFC 8017's order. */
struct rsa_parts {
	struct rsa_number n, e, d, p, q, dp, dq, qinv;
};

/* The fields of these three are for rsa/ alone. */

struct rsa_modulus {
	unsigned int words;
	u64 neg_inv;
	u32 m[RSA_MAX_WORDS] __aligned(8);
	u32 rr[RSA_MAX_WORDS] __aligned(8);
};

struct rsa_public {
	struct rsa_engine *engine;
	struct rsa_modulus n;
	u32 lanes_rr[RSA_MAX_WORDS / 2];
	u32 e[RSA_EXPONENT_LEN / 4];
};

/* Its owner wipes it. */
struct rsa_private {
	struct rsa_modulus prime[2];
	u32 exponent[2][RSA_MAX_WORDS / 2];
	u32 qinv[RSA_MAX_WORDS / 2] __aligned(8);
};

/*
 * -EOPNOTSUPP unless n has the engine's bits; -EINVAL if it is even; -ERANGE if e is even,
 * under 3 or longer than RSA_EXPONENT_LEN bytes.
 */
int __must_check rsa_public_init_var(struct rsa_public *pub, struct rsa_engine *engine,
				     struct rsa_number n, struct rsa_number e);

/*
 * @pub was made of the n and e of @parts.  -EDOM unless p and q each have half of n's bits;
 * -EKEYREJECTED if the parts do not belong together.  That verdict is all that this reveals.
 * It costs a private operation, and takes @seed as that does.  On failure @key is wiped.
 */
int __must_check rsa_private_init(struct rsa_private *key, const struct rsa_public *pub,
				  const struct rsa_parts *parts, const u8 *seed);

/* out = in^e mod n, in a time that does not depend on @in.  -EINVAL unless in < n. */
int __must_check rsa_public_op(const struct rsa_public *pub, u8 *out, const u8 *in);

/*
 * out = in^d mod n.  @seed is bits / 8 fresh random bytes, which blind the input.  -EINVAL
 * unless in < n; -EIO if the result fails its check with the public key.
 */
int __must_check rsa_private_op(const struct rsa_private *key, const struct rsa_public *pub,
				u8 *out, const u8 *in, const u8 *seed);

#endif
