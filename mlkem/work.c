// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The life of a workspace. */
#include "arch/timing.h"
#include "fp/num.h"
#include "mlkem/work.h"

#define SECTION_CYCLES	49000

struct mlkem_work *mlkem_work_new(const struct mlkem_engine *engine)
{
	struct mlkem_work *w = kmalloc(sizeof(*w), GFP_KERNEL);

	if (!w)
		return NULL;
	ecc_fix_timing();
	w->impl = engine->impl;
	ecc_section_init(&w->section, w->impl->level == ECC_SIMD ? SECTION_CYCLES : 0);
	return w;
}

void mlkem_work_free(struct mlkem_work *w)
{
	ecc_section_close(&w->section);
	fp_wipe_stack();
	memzero_explicit(w, sizeof(*w));
	kfree(w);
}
