// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The two halves of the ECC MQV primitive: SP 800-56A, section 5.7.2.3. */
#include "ec/mul.h"
#include "ec/scalar.h"

/* The associate value of @pub: the low half of its x, and a set bit above it. */
static void associate(const struct ec_group *g, u32 *r, const u8 *pub)
{
	unsigned int half = DIV_ROUND_UP(g->n.bits, 2);

	ec_decode(g, r, pub);
	ec_truncate(r, half);
	r[half / 32] |= 1U << (half % 32);
}

int ec_mqv_public_var(struct ec_group *group, u8 *pub, const u8 *static_pub,
		      const u8 *ephemeral_pub, void *space)
{
	struct ec_work *w = ec_work_start(group, space);
	int err = -EINVAL;

	if (!w)
		return -ENOMEM;
	if (!ec_take_point_var(w, ephemeral_pub) || !ec_take_point_var(w, static_pub))
		goto out;

	/* The associate value is neither 0 nor as large as n. */
	memset(w->k, 0, sizeof(w->k));
	associate(group, w->l, ephemeral_pub);
	if (!ec_mul_double_var(w, w->k, w->l, w->x, w->y))
		goto out;

	ec_decode_point(group, w->x, w->y, ephemeral_pub);
	group->form->load(w, w->addend, w->x, w->y);
	ec_add_var(w, w->acc, w->addend);
	if (ec_is_zero(w, ec_elem(w, w->acc, 2)))
		goto out;

	err = -EIO;
	if (!ec_result(w, w->x, w->y))
		goto out;
	ec_encode_point(group, pub, w->x, w->y);
	err = 0;
out:
	ec_work_free_public(w);
	return err;
}

int ec_mqv_private(const struct ec_group *group, u8 *d, const u8 *static_d,
		   const u8 *ephemeral_d, const u8 *ephemeral_pub)
{
	const struct fp_prime *n = &group->n;
	u32 sum[FP_MAX_WORDS], t[FP_MAX_WORDS];
	int err = -EINVAL;
	unsigned int h;

	if (!ec_decode_scalar(group, sum, static_d))
		goto out;
	associate(group, t, ephemeral_pub);
	fp_to_mont(n, t, t);
	fp_mont_mul(n, sum, sum, t);
	if (!ec_decode_scalar(group, t, ephemeral_d))
		goto out;
	fp_add(n, sum, sum, t);

	/* Every cofactor here is a power of two. */
	for (h = group->curve->cofactor; h > 1; h /= 2)
		fp_add(n, sum, sum, sum);

	/* The standard has the exchange fail then, for all to see. */
	if (fp_declassify(fp_num_is_zero(sum, n->words)))
		goto out;
	ec_encode(group, d, sum);
	err = 0;
out:
	memzero_explicit(sum, sizeof(sum));
	memzero_explicit(t, sizeof(t));
	return err;
}
