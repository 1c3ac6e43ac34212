// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The life of a workspace. */
#include "arch/timing.h"
#include "ec/scalar.h"
#include "ec/work.h"

struct ec_work *ec_work_new(const struct ec_group *group,
			    const struct ec_impl *impl, void *space)
{
	struct ec_work *w;

	static_assert(sizeof(*w) + __alignof__(*w) <= EC_SPACE_SIZE, "workspace size");

	/* kmalloc() aligns this size class to at least a page. */
	w = space ? PTR_ALIGN(space, __alignof__(*w)) : kmalloc(sizeof(*w), GFP_KERNEL);
	if (!w)
		return NULL;
	ecc_fix_timing();
	w->borrowed = space;
	/* It is not 0 in any field, and not 1, so that the known answers try the scaling. */
	w->factor = 3;
	w->ctx.curve = group->curve;
	w->ctx.p = &group->p;
	w->ctx.f = &group->binary.f;
	w->group = group;
	w->impl = impl;
	w->size = impl->size ?: ALIGN(4 * group->words, 8);
	w->ctx.size = w->size;
	w->coords = 3 + group->form->extended;
	ecc_section_init(&w->section, impl->slice);

	if (impl->prepare)
		impl->prepare(&w->ctx);
	if (impl == group->impl)
		ec_copy(w, w->one, group->one, 1);
	else
		ec_load(w, w->one, fp_num_one);
	if (group->form->prepare)
		group->form->prepare(w);
	return w;
}

struct ec_work *ec_work_start(const struct ec_group *group, void *space)
{
	bool barred = group->impl->slice && !ecc_arch_simd_usable();

	return ec_work_new(group, barred ? group->fallback : group->impl, space);
}

struct ec_work *ec_work_start_secret(const struct ec_group *group, void *space)
{
	/* Before any section opens.  This only backs up constant time, so it does not wait. */
	u64 factor = get_random_u64() | 1;
	struct ec_work *w = ec_work_start(group, space);

	if (w)
		w->factor = factor;
	return w;
}

void ec_work_free(struct ec_work *w)
{
	ec_pause(w);
	fp_wipe_stack();
	if (w->borrowed)
		memzero_explicit(w, sizeof(*w));
	else
		kfree_sensitive(w);
}

void ec_work_free_public(struct ec_work *w)
{
	ec_pause(w);
	if (!w->borrowed)
		kfree(w);
}

bool ec_take_point_var(struct ec_work *w, const u8 *pub)
{
	const struct ec_group *g = w->group;

	ec_decode_point(g, w->x, w->y, pub);
	return g->curve->kind == EC_MONTGOMERY || g->form->is_valid_var(w, w->x, w->y);
}
