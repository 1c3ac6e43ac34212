// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "arch/timing.h"
#include "ec/scalar.h"

void ec_decode(const struct ec_group *g, u32 *r, const u8 *in)
{
	if (g->curve->kind == EC_MONTGOMERY)
		fp_num_from_le(r, FP_MAX_WORDS, in, ec_field_len(g->curve));
	else
		fp_num_from_be(r, FP_MAX_WORDS, in, ec_field_len(g->curve));
}

void ec_encode(const struct ec_group *g, u8 *out, const u32 *a)
{
	if (g->curve->kind == EC_MONTGOMERY)
		fp_num_to_le(out, a, ec_field_len(g->curve));
	else
		fp_num_to_be(out, a, ec_field_len(g->curve));
}

void ec_decode_point(const struct ec_group *g, u32 *x, u32 *y, const u8 *in)
{
	ec_decode(g, x, in);
	if (g->curve->kind == EC_MONTGOMERY) {
		ec_truncate(x, g->p.bits);
		fp_num_reduce_once(x, 0, g->p.m, g->p.words);
	} else {
		ec_decode(g, y, in + ec_field_len(g->curve));
	}
}

void ec_encode_point(const struct ec_group *g, u8 *out, const u32 *x, const u32 *y)
{
	ec_encode(g, out, x);
	if (g->curve->kind != EC_MONTGOMERY)
		ec_encode(g, out + ec_field_len(g->curve), y);
}

void ec_truncate(u32 *a, unsigned int bits)
{
	unsigned int i = bits / 32;

	if (bits % 32)
		a[i++] &= (1U << (bits % 32)) - 1;
	for (; i < FP_MAX_WORDS; i++)
		a[i] = 0;
}

static u32 mask_valid(const struct ec_group *g, const u32 *k)
{
	return fp_num_less(k, g->n.m, FP_MAX_WORDS) & ~fp_num_is_zero(k, FP_MAX_WORDS);
}

bool ec_decode_scalar(const struct ec_group *g, u32 *k, const u8 *in)
{
	ecc_fix_timing();
	ec_decode(g, k, in);
	if (g->curve->kind == EC_MONTGOMERY) {
		ec_truncate(k, g->p.bits);
		k[0] &= -(u32)g->curve->cofactor;
		k[(g->p.bits - 1) / 32] |= 1U << ((g->p.bits - 1) % 32);
		return true;
	}

	/* The caller refuses an invalid scalar, for all to see. */
	return fp_declassify(mask_valid(g, k));
}

void ec_scalar_from_seed(const struct ec_group *g, u32 *k, const u8 *seed)
{
	u32 m[FP_MAX_WORDS];

	if (g->curve->kind == EC_MONTGOMERY) {
		ec_decode_scalar(g, k, seed);
		return;
	}

	ecc_fix_timing();
	memset(k, 0, FP_MAX_WORDS * sizeof(*k));
	fp_num_sub(m, g->n.m, fp_num_one, g->n.words);
	fp_num_reduce_be(k, m, g->n.bits, seed, ec_seed_len(g->curve));
	fp_num_add(k, k, fp_num_one, g->n.words);
}

static void reduce_bytes(const struct ec_group *g, u32 *r, const u8 *in, size_t len)
{
	memset(r, 0, FP_MAX_WORDS * sizeof(*r));
	fp_num_reduce_be(r, g->n.m, g->n.bits, in, len);
}

void ec_coordinate_mod_n(const struct ec_group *g, u32 *r, const u32 *a)
{
	u8 bytes[EC_MAX_LEN];

	ec_encode(g, bytes, a);
	reduce_bytes(g, r, bytes, ec_field_len(g->curve));
}

int ec_check_private(const struct ec_group *group, const u8 *d)
{
	u32 k[FP_MAX_WORDS];
	bool valid = ec_decode_scalar(group, k, d);

	memzero_explicit(k, sizeof(k));
	return valid ? 0 : -EINVAL;
}

void ec_choose_private(const struct ec_group *group, u8 *d, const u8 *candidates,
		       unsigned int count)
{
	unsigned int len = ec_field_len(group->curve);
	u32 k[FP_MAX_WORDS], chosen[FP_MAX_WORDS];

	ecc_fix_timing();
	ec_decode(group, chosen, candidates + --count * len);
	while (count--) {
		ec_decode(group, k, candidates + count * len);
		fp_num_cmov(chosen, k, mask_valid(group, k), FP_MAX_WORDS);
	}
	ec_encode(group, d, chosen);
	memzero_explicit(k, sizeof(k));
	memzero_explicit(chosen, sizeof(chosen));
}

void ec_private_from_seed(const struct ec_group *group, u8 *d, const u8 *seed)
{
	u32 k[FP_MAX_WORDS];

	ec_scalar_from_seed(group, k, seed);
	ec_encode(group, d, k);
	memzero_explicit(k, sizeof(k));
}

void ec_reduce(const struct ec_group *group, u8 *e, const u8 *in, size_t len)
{
	u32 r[FP_MAX_WORDS];

	reduce_bytes(group, r, in, len);
	ec_encode(group, e, r);
}

void ec_reduce_digest(const struct ec_group *group, u8 *e, const u8 *digest,
		      size_t len)
{
	const struct fp_prime *n = &group->n;
	unsigned int excess, i;
	u32 r[FP_MAX_WORDS];

	len = min_t(size_t, len, ec_order_len(group->curve));
	excess = 8 * len > n->bits ? 8 * len - n->bits : 0;
	fp_num_from_be(r, FP_MAX_WORDS, digest, len);
	for (i = 0; i < n->words; i++)
		r[i] = fp_num_bits(r, n->words, 32 * i + excess);
	fp_num_reduce_once(r, 0, n->m, n->words);
	ec_encode(group, e, r);
}
