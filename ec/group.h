/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The inside of a group, and what differs between the kinds of curve. */
#ifndef ECC_EC_GROUP_H
#define ECC_EC_GROUP_H

#include "ec/impl.h"

struct ec_work;

/**
 * struct ec_form - the operations that depend on a curve's equation
 *
 * Coordinates and scalars that are u32 arrays are plain numbers, not native.
 * Montgomery curves lack @is_valid_var, @on_curve, @store and @x_is_var.
 *
 * @generic: the portable back end
 * @extended: whether a projective point has the fourth element T; see ec/impl.h
 * @init: fill in what the group holds about the field
 * @prepare: optional; fill ec_ctx::coeff at the start of an operation
 * @invert: r = 1 / a on native elements, or 0 if a is 0
 * @is_valid_var: whether (x, y), which may be out of range, has order n
 * @on_curve: a mask: whether the affine @p, which is not on a twin, satisfies the equation
 * @load: make the affine @p of a valid (x, y)
 * @store: the reverse; @y may be NULL
 * @odd_multiples_var: table[i] = (2 i + 1) p for i < @count, all affine; @tmp holds
 *	@count elements, and the public p is not in the table
 * @mul_x: x = x(k (px, py)) for a valid point and scalar; @k is destroyed.  False if that
 *	failed its check
 * @x_is_var: whether the x of the finite, projective @p is @r mod n
 */
struct ec_form {
	const struct ec_impl *generic;
	bool extended;
	void (*init)(struct ec_group *g);
	void (*prepare)(struct ec_work *w);
	void (*invert)(struct ec_work *w, void *r, const void *a);
	bool (*is_valid_var)(struct ec_work *w, const u32 *x, const u32 *y);
	u32 (*on_curve)(struct ec_work *w, const void *p);
	void (*load)(struct ec_work *w, void *p, const u32 *x, const u32 *y);
	void (*store)(struct ec_work *w, u32 *x, u32 *y, const void *p);
	void (*odd_multiples_var)(struct ec_work *w, void *table, const void *p,
				  unsigned int count, void *tmp);
	bool (*mul_x)(struct ec_work *w, u32 *x, u32 *k, const u32 *px,
		      const u32 *py);
	bool (*x_is_var)(struct ec_work *w, const void *p, const u32 *r);
};

extern const struct ec_form ec_prime_form, ec_binary_form, ec_montgomery_form;

/* ec_form::init for any prime field. */
void ec_init_mod_p(struct ec_group *g);

/* x = u(k G) on a Montgomery curve, for a clamped @k, and as in ec_form::mul_x. */
bool __must_check ec_montgomery_mul_base(struct ec_work *w, u32 *x, u32 *k);

/**
 * struct ec_binary - the constants of a binary curve
 * @f: the field
 * @root_b: the fourth root of b
 * @shear: an s with s^2 + s = a + Tr(a); adding it to lambda makes a 0 or 1
 * @koblitz: whether b is 1
 */
struct ec_binary {
	struct fp_binary f;
	u32 root_b[FP_MAX_WORDS];
	u32 shear[FP_MAX_WORDS];
	bool koblitz;
};

/**
 * struct ec_comb - multiples of G for secret scalars; ec/comb.c has the layout
 * @spacing: distance between two teeth
 * @teeth: number of teeth in all blocks together
 * @table: native to ec_group::impl
 */
struct ec_comb {
	unsigned int spacing;
	unsigned int teeth;
	void *table;
};

/**
 * struct ec_group - read-only once created, but for @served
 * @curve: the parameters
 * @form: the operations of its kind
 * @impl: the back end of choice
 * @fallback: the best that needs no vector register; may be @impl
 * @features: those of the CPU, as they were when it was created
 * @words: words in a coordinate
 * @p: the field, unless it is binary
 * @binary: the field and more, if it is
 * @n: the order of G
 * @a: coefficient
 * @b: likewise; on a Montgomery curve, the d of its Edwards model
 * @gx: x of G
 * @gy: y of G
 * @twin: ec_curve::twin, or 0 if there is none
 * @on_twin: whether that is neither 0 nor 1
 * @one: 1, native to @impl
 * @terms: @a and @b, likewise
 * @comb: for secret multiples of G
 * @naf_width: that of public scalars of G
 * @odd_g: odd multiples of G for public scalars, native to @impl
 * @table_size: bytes in the allocation that holds both tables
 * @served: operations by back end
 */
struct ec_group {
	const struct ec_curve *curve;
	const struct ec_form *form;
	const struct ec_impl *impl;
	const struct ec_impl *fallback;
	unsigned int features;
	unsigned int words;
	union {
		struct fp_prime p;
		struct ec_binary binary;
	};
	struct fp_prime n;
	u32 a[FP_MAX_WORDS], b[FP_MAX_WORDS];
	u32 gx[FP_MAX_WORDS], gy[FP_MAX_WORDS];
	u32 twin[FP_MAX_WORDS];
	bool on_twin;
	u8 one[EC_ELEM_MAX] __aligned(8);
	u8 terms[2 * EC_ELEM_MAX] __aligned(8);
	struct ec_comb comb;
	unsigned int naf_width;
	void *odd_g;
	size_t table_size;
	atomic_long_t served[ECC_NR_LEVELS];
};

/*
 * The back ends that have @curve on a CPU with @features, best first: the one at
 * @index, or NULL past the last, which is the portable one.
 */
const struct ec_impl *ec_impl_at(const struct ec_curve *curve,
				 unsigned int features, unsigned int index);

/* ec_group_create() as if the CPU had @features; tests hide some. */
struct ec_group *ec_group_create_with(const struct ec_curve *curve,
				      enum ecc_level ceiling,
				      unsigned int features);

#endif
