// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Secret multiples of G: a comb over the signed binary digits of ec_recode().
 *
 * Tooth t stands on digit t * spacing + column, and the comb slides from column
 * spacing - 1 down to 0 with a doubling between columns.  The teeth come in
 * blocks of BLOCK_TEETH (the last may be shorter), each with a table of its own.
 *
 * The comb stops short of the top digit, so none of its additions is
 * exceptional.  The 1 to BLOCK_TEETH digits above it are the crown: one more
 * block, with a spacing of 1, which is added last and with care.
 */
#include "ec/mul.h"

#define BLOCK_TEETH	6U
#define BLOCK_POINTS	(1U << (BLOCK_TEETH - 1))
#define MIN_SPACING	3
#define MAX_SPACING	6	/* a block's teeth lie within 32 digits */
#define MAX_BYTES	(144 * 1024)

static_assert((32 * FP_MAX_WORDS / (BLOCK_TEETH * MAX_SPACING) + 1) * BLOCK_POINTS *
	      2 * EC_ELEM_MAX <= MAX_BYTES, "the widest spacing suits every curve");

static unsigned int blocks(const struct ec_comb *comb)
{
	return DIV_ROUND_UP(comb->teeth, BLOCK_TEETH);
}

static unsigned int teeth_in(const struct ec_comb *comb, unsigned int block)
{
	return min(BLOCK_TEETH, comb->teeth - block * BLOCK_TEETH);
}

static void *table_of(const struct ec_work *w, unsigned int block)
{
	return ec_elem(w, w->group->comb.table, 2 * BLOCK_POINTS * block);
}

unsigned int ec_comb_plan(struct ec_comb *comb, unsigned int order_bits,
			  unsigned int size)
{
	unsigned int points;

	comb->spacing = MIN_SPACING - 1;
	do {
		unsigned int span = ++comb->spacing * BLOCK_TEETH;

		comb->teeth = min(DIV_ROUND_UP(order_bits - BLOCK_TEETH, span) * BLOCK_TEETH,
				  (order_bits - 1) / comb->spacing);
		points = (blocks(comb) + 1) * BLOCK_POINTS;
	} while (points * 2 * size > MAX_BYTES);
	return points;
}

/* The digits under a block's teeth. */
static u32 gather(const u32 *k, unsigned int pos, unsigned int spacing)
{
	u32 bits = fp_num_bits(k, FP_MAX_WORDS, pos), digits = 0;
	unsigned int i;

#pragma GCC unroll 6
	for (i = 0; i < BLOCK_TEETH; i++, bits >>= spacing - 1)
		digits |= bits & 1U << i;
	return digits;
}

void ec_mul_base(struct ec_work *w, u32 *k)
{
	const struct ec_group *g = w->group;
	const struct ec_comb *comb = &g->comb;
	unsigned int crown = comb->teeth * comb->spacing, column, block;
	u32 negate;

	/* The table is native to the group's first choice. */
	if (w->impl != g->impl) {
		ec_mul_window(w, k, g->gx, g->gy);
		return;
	}

	negate = ec_recode(w, k);
	for (column = comb->spacing; column--;) {
		for (block = 0; block < blocks(comb); block++) {
			unsigned int pos = block * BLOCK_TEETH * comb->spacing + column;

			ec_fetch(w, table_of(w, block), gather(k, pos, comb->spacing),
				 teeth_in(comb, block), negate);
			if (!block && column == comb->spacing - 1)
				ec_lift(w, w->acc, w->addend);
			else
				ec_madd(w, w->acc, w->addend);
		}
		if (column)
			ec_dbl(w, w->acc, 1);
	}
	ec_fetch(w, table_of(w, blocks(comb)), fp_num_bits(k, FP_MAX_WORDS, crown),
		 g->n.bits - crown, negate);
	ec_add_last(w);
}

/*
 * Fill the @table of a block whose lowest tooth stands for w->acc, and move acc
 * on to the next block.  @sums has room for BLOCK_POINTS projective points.
 */
static void build_block_var(struct ec_work *w, void *table, unsigned int teeth,
			    unsigned int spacing, void *sums)
{
	unsigned int t, i;

	/* Point 2 t of w->table is that of tooth t, and the next is its double. */
	for (t = 0; t < teeth; t++) {
		ec_copy(w, ec_point(w, sums, 2 * t), w->acc, w->coords);
		ec_dbl(w, w->acc, 1);
		ec_copy(w, ec_point(w, sums, 2 * t + 1), w->acc, w->coords);
		ec_dbl(w, w->acc, spacing - 1);
	}
	ec_normalize(w, w->table, sums, 2 * teeth);

	ec_lift(w, sums, ec_elem(w, w->table, 4 * (teeth - 1)));
	for (t = 0; t < teeth - 1; t++) {
		ec_negate(w, ec_elem(w, w->table, 4 * t), ~0U);
		ec_add_var(w, sums, ec_elem(w, w->table, 4 * t));
	}
	for (t = 0; t < teeth - 1; t++) {
		for (i = 0; i < 1U << t; i++) {
			void *sum = ec_point(w, sums, i + (1U << t));

			ec_copy(w, sum, ec_point(w, sums, i), w->coords);
			ec_add_var(w, sum, ec_elem(w, w->table, 4 * t + 2));
		}
	}
	ec_normalize(w, table, sums, 1U << (teeth - 1));
	ec_pause(w);
	cond_resched();
}

int ec_comb_build_var(struct ec_work *w)
{
	const struct ec_group *g = w->group;
	const struct ec_comb *comb = &g->comb;
	unsigned int block;
	void *sums;

	ec_pause(w);
	sums = kmalloc(BLOCK_POINTS * EC_POINT_MAX, GFP_KERNEL);
	if (!sums)
		return -ENOMEM;

	g->form->load(w, w->addend, g->gx, g->gy);
	ec_lift(w, w->acc, w->addend);
	for (block = 0; block < blocks(comb); block++)
		build_block_var(w, table_of(w, block), teeth_in(comb, block),
				comb->spacing, sums);
	build_block_var(w, table_of(w, block),
			g->n.bits - comb->teeth * comb->spacing, 1, sums);
	kfree(sums);
	return 0;
}
