/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The seam between the drivers in ec/ and the back ends.
 *
 * A back end holds a field element in a native form of its own choice, in
 * ec_impl::size bytes that are aligned to 8 (to 16 if the size is a multiple of
 * 16).  Native elements may be copied, but only store() gives them a meaning.
 * One can also be made without load(): three 32-bit words of EC_SMALL_BITS each, not
 * all zero, and then zeros.  That is some element other than 0.
 * An affine point is two elements in a row.  A projective one is Jacobian
 * (X, Y, Z) on prime curves, or on the twin where there is one, and lambda (X, L, Z)
 * on binary ones.  On Montgomery curves points lie on the Edwards model: (y, x), or
 * (Y, X, Z, T) with T Z = X Y.
 *
 * Every operation is constant time in all that it is given but @count.  An output
 * may be the same object as an input, but not overlap one otherwise.  No vector
 * register is live between calls, and a back end never opens a SIMD section.
 */
#ifndef ECC_EC_IMPL_H
#define ECC_EC_IMPL_H

#include "arch/section.h"
#include "ec/ec.h"
#include "fp/binary.h"
#include "fp/prime.h"

#define EC_ELEM_MAX	80
#define EC_SMALL_BITS	22
#define EC_POINT_MAX	256	/* three such elements, or four of a Montgomery curve */

/* Both are also in gen/backend.py. */
#define EC_SCRATCH_SIZE	2048
#define EC_TOOTH_POINTS	32U

/**
 * struct ec_ctx - what a back end may use beside its arguments
 * @scratch: for temporaries and spills; wiped when the operation ends.  It comes
 *	first, so assembly takes the pointer as one to it.
 * @curve: the curve
 * @p: its prime, unless it is binary
 * @f: its field, if it is
 * @size: bytes in an element
 * @koblitz: on a binary curve, whether b is 1
 * @coeff: the curve's constants in native form, if its ec_form puts them here.  A prime
 *	curve has the z of its twin there, or for want of a twin its a.
 */
struct ec_ctx {
	u8 scratch[EC_SCRATCH_SIZE] __aligned(32);
	u8 coeff[2 * EC_ELEM_MAX] __aligned(16);
	const struct ec_curve *curve;
	const struct fp_prime *p;
	const struct fp_binary *f;
	unsigned int size;
	bool koblitz;
};

struct ec_impl {
	const char *name;
	const char *field;	/* ec_curve::field; NULL in a portable back end */
	enum ecc_level level;
	unsigned int features;	/* bits of ec_arch_features() that it needs */
	unsigned int only_on;	/* if not 0: chosen only with these bits, and then first */
	unsigned int size;	/* 0: the field's words, rounded up to 8 bytes */

	/*
	 * 0 if it uses no vector register.  Else how many field products, as
	 * ec/work.h counts them, fit in a section of 50,000 Cortex-A9 cycles.
	 */
	unsigned int slice;

	/* Optional.  Put constants in ec_ctx::scratch, before all else; uses no vector register. */
	void (*prepare)(struct ec_ctx *c);

	/* To and from fully reduced numbers of DIV_ROUND_UP(bits, 32) words. */
	void (*load)(struct ec_ctx *c, void *r, const u32 *a);
	void (*store)(struct ec_ctx *c, u32 *r, const void *a);

	void (*mul)(struct ec_ctx *c, void *r, const void *a, const void *b);

	/* Prime curves, and Curve25519 in a build with Ed25519. */
	void (*sub)(struct ec_ctx *c, void *r, const void *a, const void *b);

	/* Binary curves, and Curve25519 likewise.  Square @a, @count > 0 times. */
	void (*sqr)(struct ec_ctx *c, void *r, const void *a, u32 count);

	/*
	 * Prime and binary curves.  On a Montgomery curve they are optional, unless
	 * Ed25519 needs them.  The formulas are incomplete: where the true result
	 * is infinity, an input has Z = 0, or an addition meets equal points, they
	 * give Z = 0.  On the Edwards model only the last can happen, but also
	 * for points that differ by one of order 2 or 4; then X and Y are 0 too.
	 */

	/* Double the projective @p, @count > 0 times. */
	void (*dbl)(struct ec_ctx *c, void *p, u32 count);

	/* Add the affine @q to the projective @p. */
	void (*madd)(struct ec_ctx *c, void *p, const void *q);

	/* The first two coordinates of @p as they are when Z grows by the factor @z. */
	void (*scale)(struct ec_ctx *c, void *r, const void *p, const void *z);

	/* Negate the affine @p, or on a prime curve the projective one, if @mask is set. */
	void (*negate)(struct ec_ctx *c, void *p, u32 mask);

	/*
	 * Not on binary curves, and only beside @madd.  @terms are ec_group::a and ec_group::b,
	 * and r is 0 if @p is on the curve: x^3 + a x + b - y^2 for an affine point of a prime
	 * curve itself, and Z^2 + b T^2 + X^2 - Y^2 for a projective one of an Edwards model.
	 */
	void (*equation)(struct ec_ctx *c, void *r, const void *p, const void *terms);

	/*
	 * Optional.  r = table[index], reading all @count affine points; @count is
	 * a power of two, and r is not in the table.
	 */
	void (*lookup)(void *r, const void *table, u32 count, u32 index);

	/*
	 * Optional, but not on binary curves.  @state is a sum, of four elements,
	 * and then an affine point.  Add the point to the sum, and replace it with
	 * table[index], reading all EC_TOOTH_POINTS.  On a prime curve the sum is
	 * (X, Y, Z^2, Z^3).
	 */
	void (*tooth)(struct ec_ctx *c, void *state, const void *table, u32 index);

	/*
	 * Prime curves.  @q is the X and Y of a point with the Z of the projective
	 * @p.  Add q to p, rescale q to the new Z, and set @ratio to new Z / old Z.
	 */
	void (*zadd)(struct ec_ctx *c, void *p, void *q, void *ratio);

	/*
	 * Montgomery and binary curves.  @state is (X0, Z0, X1, Z1, x), where x
	 * belongs to the difference of the two points.  For each of the top
	 * @count (1 to 32) bits of @swaps, highest first: exchange the points if
	 * it is set, then double point 0 and make point 1 the sum.
	 *
	 * On a prime curve it is optional, and ec/coz.c describes its state.
	 */
	void (*ladder)(struct ec_ctx *c, void *state, u32 swaps, u32 count);
};

/*
 * What each folder of arch/ supplies.
 */

/* NULL-terminated lists of back ends, then NULL.  Of two equals, the first wins. */
extern const struct ec_impl *const *const ec_arch_impls[];

unsigned int ec_arch_features(void);

#endif
