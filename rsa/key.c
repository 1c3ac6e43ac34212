// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Keys, and the primitives of RFC 8017, section 5. */
#include "rsa/work.h"

/* Returns a mask: whether @a fits so many words. */
static u32 take(u32 *r, unsigned int words, struct rsa_number a)
{
	u32 excess = 0;

	for (; a.len > 4 * words; a.len--)
		excess |= *a.data++;
	fp_num_from_be(r, words, a.data, a.len);
	return fp_mask_zero(excess);
}

/* Likewise, and whether it needs every bit of them. */
static u32 take_full(u32 *r, unsigned int words, struct rsa_number a)
{
	u32 fits = take(r, words, a);

	return fits & fp_mask_bit(r[words - 1] >> 31);
}

int rsa_public_init_var(struct rsa_public *pub, struct rsa_engine *engine, struct rsa_number n,
			struct rsa_number e)
{
	unsigned int words = engine->bits / 32;
	struct rsa_work *w;

	pub->engine = engine;
	if (!take_full(pub->n.m, words, n))
		return -EOPNOTSUPP;
	if (!(pub->n.m[0] & 1))
		return -EINVAL;
	if (!take(pub->e, ARRAY_SIZE(pub->e), e) || !(pub->e[0] & 1) ||
	    fp_num_equal(pub->e, fp_num_one, ARRAY_SIZE(pub->e)))
		return -ERANGE;

	w = rsa_work_new(engine, false);
	if (!w)
		return -ENOMEM;
	rsa_public_prepare(w, pub);
	rsa_work_free(w);
	return 0;
}

/* w->x = @in; returns whether it is below n.  The caller is told so, and no padding fails this. */
static bool take_input(struct rsa_work *w, const struct rsa_public *pub, const u8 *in)
{
	fp_num_from_be(w->x, pub->n.words, in, 4 * pub->n.words);
	return fp_declassify(fp_num_less(w->x, pub->n.m, pub->n.words));
}

int rsa_public_op(const struct rsa_public *pub, u8 *out, const u8 *in)
{
	struct rsa_work *w = rsa_work_new(pub->engine, false);
	int err = -EINVAL;

	if (!w)
		return -ENOMEM;
	if (take_input(w, pub, in)) {
		rsa_public_power(w, pub, w->y, w->x);
		fp_num_to_be(out, w->y, 4 * pub->n.words);
		err = 0;
	}
	rsa_work_free(w);
	return err;
}

/* Garner's formula on the halves of w->y: y = y1 + q ((y0 - y1) / q mod p). */
static void recombine(struct rsa_work *w, const struct rsa_private *key)
{
	const struct rsa_modulus *p = &key->prime[0];
	unsigned int words = p->words;
	u32 *h = w->num[0], *low = w->num[1];

	memset(low, 0, sizeof(w->num[1]));
	memcpy(low, w->y + words, words * sizeof(*low));
	memcpy(h, low, words * sizeof(*h));
	rsa_settle(p, h);
	fp_num_cadd(h, p->m, fp_mask_bit(fp_num_sub(h, w->y, h, words)), words);
	rsa_mont_mul(w, p, h, h, key->qinv);
	rsa_mont_mul(w, p, h, h, p->rr);
	rsa_settle(p, h);
	w->impl->words->mul(w->y, h, key->prime[1].m, words);
	fp_num_add(w->y, w->y, low, 2 * words);
}

/*
 * w->y = w->x^d.  Returns a mask: whether that is right.  A result that is wrong mod one
 * prime would reveal the other, so the check uses nothing but the public key.
 */
static u32 private_power(struct rsa_work *w, const struct rsa_private *key,
			 const struct rsa_public *pub, const u8 *seed)
{
	unsigned int words = pub->n.words;

	/* With the lowest bits set, a generator that gives zeros costs only the blinding. */
	fp_num_from_be(w->y, words, seed, 4 * words);
	w->y[0] |= 1;
	w->y[words / 2] |= 1;
	rsa_private_powers(w, key, pub->e);
	recombine(w, key);

	rsa_public_power(w, pub, w->num[1], w->y);
	return fp_num_equal(w->num[1], w->x, words) & fp_num_less(w->y, pub->n.m, words);
}

int rsa_private_op(const struct rsa_private *key, const struct rsa_public *pub, u8 *out,
		   const u8 *in, const u8 *seed)
{
	struct rsa_work *w = rsa_work_new(pub->engine, true);
	int err = -EINVAL;

	if (!w)
		return -ENOMEM;
	/* Only a fault fails the check, whatever the input. */
	if (take_input(w, pub, in))
		err = fp_declassify(private_power(w, key, pub, seed)) ? 0 : -EIO;
	if (!err) {
		fp_num_to_be(out, w->y, 4 * pub->n.words);
		atomic_long_inc(&pub->engine->served);
	}
	rsa_work_free(w);
	return err;
}

/* Take the exponent for one prime, less 1.  Returns a mask: whether it is w->x mod (prime - 1). */
static u32 take_exponent(struct rsa_work *w, u32 *r, const struct rsa_modulus *prime,
			 struct rsa_number given)
{
	u32 *order = w->num[0], *rest = w->num[1], right;
	unsigned int words = prime->words, bit;

	memcpy(order, prime->m, words * sizeof(*order));
	order[0] &= ~1U;
	memset(rest, 0, words * sizeof(*rest));
	for (bit = 2 * 32 * words; bit--;) {
		u32 carry = fp_num_add(rest, rest, rest, words);

		rest[0] |= w->x[bit / 32] >> bit % 32 & 1;
		fp_num_reduce_once(rest, carry, order, words);
	}
	right = take(r, words, given);
	right &= fp_num_equal(r, rest, words);

	memset(rest, 0, words * sizeof(*rest));
	rest[0] = 1;
	fp_num_sub(r, r, rest, words);
	rsa_yield(w);
	return right;
}

static int take_parts(struct rsa_work *w, struct rsa_private *key, const struct rsa_public *pub,
		      const struct rsa_parts *parts, const u8 *seed)
{
	struct rsa_modulus *p = &key->prime[0], *q = &key->prime[1];
	unsigned int words = pub->n.words, half = words / 2;
	u32 right;

	/* Each verdict refuses the key, for all to see. */
	if (!fp_declassify(take_full(p->m, half, parts->p) & take_full(q->m, half, parts->q)))
		return -EDOM;
	w->impl->words->mul(w->y, p->m, q->m, half);
	if (!fp_declassify(fp_num_equal(w->y, pub->n.m, words)))
		return -EKEYREJECTED;
	rsa_modulus_init(w, p, half);
	rsa_modulus_init(w, q, half);

	right = take(key->qinv, half, parts->qinv) & take(w->x, words, parts->d);
	right &= take_exponent(w, key->exponent[0], p, parts->dp);
	right &= take_exponent(w, key->exponent[1], q, parts->dq);

	/* A trial shows that the exponents fit e, and qinv the primes. */
	fp_num_from_le(w->x, words, seed, 4 * words - 1);
	w->x[0] |= 2;
	w->x[words - 1] |= BIT(24);
	right &= private_power(w, key, pub, seed);
	return fp_declassify(right) ? 0 : -EKEYREJECTED;
}

int rsa_private_init(struct rsa_private *key, const struct rsa_public *pub,
		     const struct rsa_parts *parts, const u8 *seed)
{
	struct rsa_work *w = rsa_work_new(pub->engine, true);
	int err = -ENOMEM;

	if (w) {
		err = take_parts(w, key, pub, parts, seed);
		rsa_work_free(w);
	}
	if (err)
		memzero_explicit(key, sizeof(*key));
	return err;
}
