// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Modular division by Bernstein and Yang's division steps ("Fast constant-time
 * gcd computation and modular inversion"), in the variant where delta starts at
 * one half.
 *
 * The steps turn (f, g) = (m, a) into (+-1, 0).  Throughout, d a = f b and
 * e a = g b mod m, so +-d ends as b / a.  A limb's worth of steps depends
 * only on the low limbs of f and g; they are gathered in a matrix, which is then
 * applied to the whole numbers.  The top limb of each is signed.
 */
#include "fp/prime.h"
#include "fp/word.h"

#define LIMB_BITS	FP_LIMB_BITS
#define LIMB_MASK	(((fp_limb)1 << LIMB_BITS) - 1)
#define MAX_LIMBS	(DIV_ROUND_UP(32 * FP_MAX_WORDS, LIMB_BITS) + 1)
#define BATCH		15

/* Where a row of the matrix lies above the low bits of f or g. */
#define LEFT_AT		20
#define RIGHT_AT	41

/* After n steps, 2^n (f, g) is (u f + v g, q f + r g) of the f and g before. */
struct matrix {
	fp_limb u, v, q, r;
};

struct state {
	fp_limb f[MAX_LIMBS], g[MAX_LIMBS], d[MAX_LIMBS], e[MAX_LIMBS];
	fp_limb m[MAX_LIMBS];
	struct matrix batch, all;
	long zeta;	/* -(delta + 1/2) */
};

/*
 * After this many steps g is zero, for any 0 <= a <= m < 2^bits: 590 for 256 bits.
 * The proof is DIVSTEP_ENDTOEND_BITS_SIMPLE, in HOL Light.
 */
static unsigned int steps_needed(unsigned int bits)
{
	return DIV_ROUND_UP(9437 * bits + 1, 4096);
}

static inline void split_row(fp_limb *left, fp_limb *right, s64 row)
{
	row = (row + (1 << (LEFT_AT - 1))) >> LEFT_AT;
	*right = (row + (1 << (RIGHT_AT - LEFT_AT - 1))) >> (RIGHT_AT - LEFT_AT);
	*left = (fp_ulimb)row - ((fp_ulimb)*right << (RIGHT_AT - LEFT_AT));
}

#ifndef fp_divstep
static __always_inline void fp_divstep(long *zeta, s64 *f, s64 *g)
{
	long odd = fp_barrier_long(-(long)(*g & 1));
	long positive = fp_barrier_long(*zeta >> 31);
	long swap = odd & positive;
	s64 change = ((*f ^ positive) - positive) & odd;

	*zeta = (*zeta ^ swap) - 1;
	*f ^= (*f ^ *g) & swap;
	*g = (*g + change) >> 1;
}
#endif

/*
 * Run BATCH steps.  A step does the same to f and g as to the rows of the matrix,
 * so each row shares a word with its number.  The rows start scaled by 2^BATCH,
 * which makes every halving exact.
 */
static __always_inline long divsteps(struct matrix *t, long zeta, u32 f_low, u32 g_low)
{
	s64 f = (f_low & ((1 << BATCH) - 1)) + (1LL << (LEFT_AT + BATCH));
	s64 g = (g_low & ((1 << BATCH) - 1)) + (1LL << (RIGHT_AT + BATCH));
	unsigned int i;

#pragma GCC unroll 5
	for (i = 0; i < BATCH; i++)
		fp_divstep(&zeta, &f, &g);
	split_row(&t->u, &t->v, f);
	split_row(&t->q, &t->r, g);
	return zeta;
}

/* The low word of a x + b y. */
static inline fp_ulimb dot(fp_ulimb a, fp_ulimb x, fp_ulimb b, fp_ulimb y)
{
	return a * x + b * y;
}

static void next_matrix(struct state *s)
{
	struct matrix *a = &s->all, *b = &s->batch;
	fp_limb f = s->f[0], g = s->g[0];
	long zeta = divsteps(a, s->zeta, f, g);
	unsigned int done;

	for (done = BATCH; done < LIMB_BITS; done += BATCH) {
		zeta = divsteps(b, zeta, dot(a->u, f, a->v, g) >> done,
				dot(a->q, f, a->r, g) >> done);
		*a = (struct matrix){
			dot(b->u, a->u, b->v, a->q), dot(b->u, a->v, b->v, a->r),
			dot(b->q, a->u, b->r, a->q), dot(b->q, a->v, b->r, a->r),
		};
	}
	s->zeta = zeta;
}

/* (x, y) = (t (x, y) + (mx, my) m) / 2^LIMB_BITS, exactly.  @m may be NULL. */
static __always_inline void apply(fp_limb *x, fp_limb *y, const struct matrix *t,
				  const fp_limb *m, fp_limb mx, fp_limb my,
				  unsigned int n)
{
	fp_limb u = t->u, v = t->v, q = t->q, r = t->r;
	fp_wide cx = fp_limb_mla(fp_limb_mla(0, u, x[0]), v, y[0]);
	fp_wide cy = fp_limb_mla(fp_limb_mla(0, q, x[0]), r, y[0]);
	unsigned int i;

	if (m) {
		cx = fp_limb_mla(cx, mx, m[0]);
		cy = fp_limb_mla(cy, my, m[0]);
	}
	for (i = 1; i < n; i++) {
		cx = fp_limb_mla(fp_limb_mla(cx >> LIMB_BITS, u, x[i]), v, y[i]);
		cy = fp_limb_mla(fp_limb_mla(cy >> LIMB_BITS, q, x[i]), r, y[i]);
		if (m) {
			cx = fp_limb_mla(cx, mx, m[i]);
			cy = fp_limb_mla(cy, my, m[i]);
		}
		x[i - 1] = cx & LIMB_MASK;
		y[i - 1] = cy & LIMB_MASK;
	}
	x[n - 1] = cx >> LIMB_BITS;
	y[n - 1] = cy >> LIMB_BITS;
}

/* A mask: whether the number of @n limbs is negative. */
static inline fp_limb sign_mask(const fp_limb *x, unsigned int n)
{
	return fp_barrier_long(x[n - 1] >> (8 * sizeof(*x) - 1));
}

/*
 * The multiple of m that makes a d + b e divisible by 2^LIMB_BITS.  It counts a
 * negative d or e as if m had been added, and then only subtracts, which keeps
 * both in (-2 m, m).
 */
static inline fp_limb multiple(const struct state *s, fp_limb a, fp_limb b,
			       fp_ulimb neg_inv, unsigned int n)
{
	fp_ulimb k = (a & sign_mask(s->d, n)) + (b & sign_mask(s->e, n));

	return k - ((k - neg_inv * dot(a, s->d[0], b, s->e[0])) & LIMB_MASK);
}

/* d = d + m if d is negative, then -d if @negate is set. */
static void fix_sign(struct state *s, fp_limb negate, unsigned int n)
{
	fp_limb negative = sign_mask(s->d, n), carry = 0;
	unsigned int i;

	for (i = 0; i < n; i++) {
		carry += ((s->d[i] + (s->m[i] & negative)) ^ negate) - negate;
		s->d[i] = i < n - 1 ? carry & LIMB_MASK : carry;
		carry >>= LIMB_BITS;
	}
}

static fp_limb limb_of(const u32 *a, unsigned int words, unsigned int i)
{
	u64 limb = fp_num_bits(a, words, i * LIMB_BITS);

	if (LIMB_BITS > 32)
		limb |= (u64)fp_num_bits(a, words, i * LIMB_BITS + 32) << 32;
	return limb & LIMB_MASK;
}

void fp_divide(const struct fp_prime *f, u32 *r, const u32 *b, const u32 *a)
{
	unsigned int n = f->bits / LIMB_BITS + 1, i;
	struct state s = { .zeta = -1 };
	const struct matrix *t = &s.all;
	fp_ulimb neg_inv = f->neg_inv;

	for (i = 0; i < n; i++) {
		s.m[i] = limb_of(f->m, f->words, i);
		s.g[i] = limb_of(a, f->words, i);
		s.e[i] = limb_of(b, f->words, i);
		s.f[i] = s.m[i];
	}
	/* One more Newton step covers a limb of any width. */
	neg_inv *= 2 + s.m[0] * neg_inv;

	for (i = 0; i < steps_needed(f->bits); i += LIMB_BITS) {
		next_matrix(&s);
		apply(s.f, s.g, t, NULL, 0, 0, n);
		apply(s.d, s.e, t, s.m, multiple(&s, t->u, t->v, neg_inv, n),
		      multiple(&s, t->q, t->r, neg_inv, n), n);
	}
	fix_sign(&s, sign_mask(s.f, n), n);
	fix_sign(&s, 0, n);

	for (i = 0; i < f->words; i++) {
		unsigned int limb = 32 * i / LIMB_BITS, shift = 32 * i % LIMB_BITS;

		/* The shift is even and below LIMB_BITS, so two limbs always do. */
		r[i] = (fp_ulimb)s.d[limb] >> shift |
		       (fp_ulimb)s.d[limb + 1] << (LIMB_BITS - shift);
	}
	memzero_explicit(&s, sizeof(s));
}

void fp_invert(const struct fp_prime *f, u32 *r, const u32 *a)
{
	fp_divide(f, r, fp_num_one, a);
}
