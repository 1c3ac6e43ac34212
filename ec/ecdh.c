// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Public keys and Diffie-Hellman. */
#include "ec/mul.h"
#include "ec/scalar.h"

int ec_check_public(struct ec_group *group, const u8 *pub, void *space)
{
	struct ec_work *w = ec_work_start(group, space);
	bool valid;

	if (!w)
		return -ENOMEM;
	valid = ec_take_point_var(w, pub);
	ec_work_free_public(w);
	return valid ? 0 : -EINVAL;
}

bool ec_public_point(struct ec_work *w)
{
	if (w->group->curve->kind == EC_MONTGOMERY)
		return ec_montgomery_mul_base(w, w->x, w->k);
	ec_mul_base(w, w->k);
	return ec_result(w, w->x, w->y);
}

int ec_public_key(struct ec_group *group, u8 *pub, const u8 *d, void *space)
{
	struct ec_work *w = ec_work_start_secret(group, space);
	int err = -EINVAL;

	if (!w)
		return -ENOMEM;
	if (!ec_decode_scalar(group, w->k, d))
		goto out;

	err = -EIO;
	if (!ec_public_point(w))
		goto out;
	ec_encode_point(group, pub, w->x, w->y);
	ec_count(group, w);
	err = 0;
out:
	ec_work_free(w);
	return err;
}

int ec_shared_secret(struct ec_group *group, u8 *z, const u8 *d, const u8 *peer,
		     void *space)
{
	struct ec_work *w = ec_work_start_secret(group, space);
	int err = -EINVAL;

	if (!w)
		return -ENOMEM;
	if (!ec_take_point_var(w, peer) || !ec_decode_scalar(group, w->k, d))
		goto out;

	if (!group->form->mul_x(w, w->l, w->k, w->x, w->y)) {
		err = -EIO;
		goto out;
	}

	/* Zero tells only that the peer's point has a small order. */
	if (group->curve->kind == EC_MONTGOMERY &&
	    fp_declassify(fp_num_is_zero(w->l, group->words)))
		goto out;
	ec_encode(group, z, w->l);
	ec_count(group, w);
	err = 0;
out:
	ec_work_free(w);
	return err;
}
