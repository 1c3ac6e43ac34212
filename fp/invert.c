// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Modular inversion by Bernstein and Yang's division steps ("Fast constant-time
 * gcd computation and modular inversion"), in the variant where delta starts at
 * one half.
 *
 * The steps turn (f, g) = (m, a) into (+-1, 0).  Throughout, d a = f and
 * e a = g mod m, so +-d ends as the inverse.  Thirty steps depend only on the
 * low 30 bits of f and g; they are gathered in a matrix, which is then applied
 * to the whole numbers.  Those are in 30-bit limbs, of which the top is signed.
 */
#include "fp/prime.h"
#include "fp/word.h"

#define LIMB_BITS	30
#define LIMB_MASK	((1 << LIMB_BITS) - 1)
#define MAX_LIMBS	(32 * FP_MAX_WORDS / LIMB_BITS + 1)
#define HALF		(LIMB_BITS / 2)

/* Where a row of the matrix lies above the low bits of f or g. */
#define LEFT_AT		20
#define RIGHT_AT	41

/* After n steps, 2^n (f, g) is (u f + v g, q f + r g) of the f and g before. */
struct matrix {
	s32 u, v, q, r;
};

struct state {
	s32 f[MAX_LIMBS], g[MAX_LIMBS], d[MAX_LIMBS], e[MAX_LIMBS];
	s32 m[MAX_LIMBS];
	struct matrix first, second, both;
	s32 zeta;	/* -(delta + 1/2) */
};

/*
 * After this many steps g is zero, for any 0 <= a <= m < 2^bits: 590 for 256 bits.
 * The proof is DIVSTEP_ENDTOEND_BITS_SIMPLE, in HOL Light.
 */
static unsigned int steps_needed(unsigned int bits)
{
	return DIV_ROUND_UP(9437 * bits + 1, 4096);
}

static inline void split_row(s32 *left, s32 *right, s64 row)
{
	row = (row + (1 << (LEFT_AT - 1))) >> LEFT_AT;
	*right = (row + (1 << (RIGHT_AT - LEFT_AT - 1))) >> (RIGHT_AT - LEFT_AT);
	*left = (u32)row - ((u32)*right << (RIGHT_AT - LEFT_AT));
}

/*
 * Run HALF steps.  A step does the same to f and g as to the rows of the matrix,
 * so each row shares a word with its number.  The rows start scaled by 2^HALF,
 * which makes every halving exact.
 */
static inline s32 divsteps(struct matrix *t, s32 zeta, u32 f_low, u32 g_low)
{
	s64 f = (f_low & ((1 << HALF) - 1)) + (1LL << (LEFT_AT + HALF));
	s64 g = (g_low & ((1 << HALF) - 1)) + (1LL << (RIGHT_AT + HALF));
	unsigned int i;

#pragma GCC unroll 5
	for (i = 0; i < HALF; i++) {
		long odd = fp_barrier_long(-(long)(g & 1));
		long positive = fp_barrier_long(zeta >> 31);
		long swap = odd & positive;
		s64 change = ((f ^ positive) - positive) & odd;

		zeta = (zeta ^ swap) - 1;
		f ^= (f ^ g) & swap;
		g = (g + change) >> 1;
	}
	split_row(&t->u, &t->v, f);
	split_row(&t->q, &t->r, g);
	return zeta;
}

/* The low word of a x + b y. */
static inline u32 dot(u32 a, u32 x, u32 b, u32 y)
{
	return a * x + b * y;
}

static void next_matrix(struct state *s)
{
	struct matrix *a = &s->first, *b = &s->second;
	s32 f = s->f[0], g = s->g[0];

	s->zeta = divsteps(a, s->zeta, f, g);
	s->zeta = divsteps(b, s->zeta, dot(a->u, f, a->v, g) >> HALF,
			   dot(a->q, f, a->r, g) >> HALF);
	s->both.u = dot(b->u, a->u, b->v, a->q);
	s->both.v = dot(b->u, a->v, b->v, a->r);
	s->both.q = dot(b->q, a->u, b->r, a->q);
	s->both.r = dot(b->q, a->v, b->r, a->r);
}

/* (x, y) = (t (x, y) + (mx, my) m) / 2^30, exactly.  @m may be NULL. */
static __always_inline void apply(s32 *x, s32 *y, const struct matrix *t,
				  const s32 *m, s32 mx, s32 my, unsigned int n)
{
	s32 u = t->u, v = t->v, q = t->q, r = t->r;
	s64 cx = fp_smlal(fp_smlal(0, u, x[0]), v, y[0]);
	s64 cy = fp_smlal(fp_smlal(0, q, x[0]), r, y[0]);
	unsigned int i;

	if (m) {
		cx = fp_smlal(cx, mx, m[0]);
		cy = fp_smlal(cy, my, m[0]);
	}
	for (i = 1; i < n; i++) {
		cx = fp_smlal(fp_smlal(cx >> LIMB_BITS, u, x[i]), v, y[i]);
		cy = fp_smlal(fp_smlal(cy >> LIMB_BITS, q, x[i]), r, y[i]);
		if (m) {
			cx = fp_smlal(cx, mx, m[i]);
			cy = fp_smlal(cy, my, m[i]);
		}
		x[i - 1] = cx & LIMB_MASK;
		y[i - 1] = cy & LIMB_MASK;
	}
	x[n - 1] = cx >> LIMB_BITS;
	y[n - 1] = cy >> LIMB_BITS;
}

/*
 * The multiple of m that makes a d + b e divisible by 2^30.  It counts a
 * negative d or e as if m had been added, and then only subtracts, which keeps
 * both in (-2 m, m).
 */
static inline s32 multiple(const struct state *s, s32 a, s32 b, u32 neg_inv,
			   unsigned int n)
{
	u32 k = (a & fp_barrier(s->d[n - 1] >> 31)) +
		(b & fp_barrier(s->e[n - 1] >> 31));

	return k - ((k - neg_inv * dot(a, s->d[0], b, s->e[0])) & LIMB_MASK);
}

/* d = d + m if d is negative, then -d if @negate is set. */
static void fix_sign(struct state *s, s32 negate, unsigned int n)
{
	s32 negative = fp_barrier(s->d[n - 1] >> 31), carry = 0;
	unsigned int i;

	for (i = 0; i < n; i++) {
		carry += ((s->d[i] + (s->m[i] & negative)) ^ negate) - negate;
		s->d[i] = i < n - 1 ? carry & LIMB_MASK : carry;
		carry >>= LIMB_BITS;
	}
}

void fp_invert(const struct fp_prime *f, u32 *r, const u32 *a)
{
	unsigned int n = f->bits / LIMB_BITS + 1, i;
	struct state s = { .e = { 1 }, .zeta = -1 };
	const struct matrix *t = &s.both;

	for (i = 0; i < n; i++) {
		s.m[i] = fp_num_bits(f->m, f->words, i * LIMB_BITS) & LIMB_MASK;
		s.g[i] = fp_num_bits(a, f->words, i * LIMB_BITS) & LIMB_MASK;
		s.f[i] = s.m[i];
	}
	for (i = 0; i < steps_needed(f->bits); i += LIMB_BITS) {
		next_matrix(&s);
		apply(s.f, s.g, t, NULL, 0, 0, n);
		apply(s.d, s.e, t, s.m, multiple(&s, t->u, t->v, f->neg_inv, n),
		      multiple(&s, t->q, t->r, f->neg_inv, n), n);
	}
	fix_sign(&s, fp_barrier(s.f[n - 1] >> 31), n);
	fix_sign(&s, 0, n);

	for (i = 0; i < f->words; i++) {
		unsigned int limb = 32 * i / LIMB_BITS, shift = 32 * i % LIMB_BITS;

		/* The shift is even and below 30, so two limbs always do. */
		r[i] = (u32)s.d[limb] >> shift |
		       (u32)s.d[limb + 1] << (LIMB_BITS - shift);
	}
	memzero_explicit(&s, sizeof(s));
}
