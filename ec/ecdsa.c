// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* ECDSA, as in FIPS 186-5, section 6.4. */
#include "ec/mul.h"
#include "ec/scalar.h"

static bool decode_digest_var(const struct ec_group *g, u32 *r, const u8 *e)
{
	ec_decode(g, r, e);
	return fp_num_less(r, g->n.m, FP_MAX_WORDS);
}

int ec_sign(struct ec_group *group, u8 *r, u8 *s, const u8 *d, const u8 *e,
	    const u8 *k, void *space)
{
	struct ec_work *w = ec_work_start_secret(group, space);
	const struct fp_prime *n = &group->n;
	int err = -EINVAL;
	u32 *sum, *t;

	if (!w)
		return -ENOMEM;
	sum = w->l;
	t = w->num[0];
	if (!decode_digest_var(group, w->y, e) || !ec_decode_scalar(group, sum, d) ||
	    !ec_decode_scalar(group, w->k, k))
		goto out;

	err = -EIO;
	ec_mul_base(w, w->k);
	if (!ec_result(w, w->x, NULL))
		goto out;
	ec_coordinate_mod_n(group, w->x, w->x);

	/* s = (e + r d) / k */
	fp_to_mont(n, t, w->x);
	fp_mont_mul(n, sum, sum, t);
	fp_add(n, sum, sum, w->y);
	ec_decode(group, t, k);
	fp_divide(n, sum, sum, t);

	/* Both are about to be published, or the nonce is dropped. */
	err = -EAGAIN;
	if (fp_declassify(fp_num_is_zero(w->x, n->words) | fp_num_is_zero(sum, n->words)))
		goto out;
	ec_encode(group, r, w->x);
	ec_encode(group, s, sum);
	ec_count(group, w);
	err = 0;
out:
	ec_work_free(w);
	return err;
}

int ec_verify_var(struct ec_group *group, const u8 *pub, const u8 *e,
		  const u8 *r, const u8 *s, void *space)
{
	struct ec_work *w = ec_work_start(group, space);
	const struct fp_prime *n = &group->n;
	u32 *u, *v, *t;
	int err;

	if (!w)
		return -ENOMEM;
	u = w->k;
	v = w->l;
	t = w->num[0];
	ec_pause(w);

	err = -EBADMSG;
	if (!ec_decode_scalar(group, v, r) || !ec_decode_scalar(group, t, s))
		goto out;
	err = -EINVAL;
	if (!decode_digest_var(group, u, e))
		goto out;

	fp_divide_var(n, t, n->r, t);
	fp_mont_mul(n, u, u, t);
	fp_mont_mul(n, v, v, t);

	err = -EKEYREJECTED;
	ec_decode_point(group, w->x, w->y, pub);
	if (ec_mul_double_var(w, u, v, w->x, w->y)) {
		ec_decode(group, v, r);
		if (group->form->x_is_var(w, w->acc, v))
			err = 0;
	}
	ec_count(group, w);
out:
	ec_work_free_public(w);
	return err;
}
