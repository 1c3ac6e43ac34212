// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * The real drivers on groups so small that every scalar can be tried.  On real
 * curves only crafted input meets an exceptional addition; here much does.
 */
#include "ec/mul.h"
#include "test/user/lib/check.h"

/* The table of odd multiples of G must not hold infinity. */
#define MIN_ORDER	131
#define MAX_ORDER	2500
#define MAX_PRIME	2700

/* (0, 0) is infinity, since b is not 0. */
struct point {
	u32 x, y;
};

static struct tiny {
	u32 p, b, n;
	struct point multiple[MAX_ORDER];
	char hex[7][9];
	struct ec_curve curve;
} tiny;

static u32 inverse[MAX_PRIME];

static bool is_prime(u32 n)
{
	u32 d;

	for (d = 2; d * d <= n; d++)
		if (!(n % d))
			return false;
	return true;
}

static u32 right_side(u32 x)
{
	return (x * x % tiny.p * x + 3 * (tiny.p - x) + tiny.b) % tiny.p;
}

/* The finite sum of two finite points. */
static struct point add(struct point a, struct point b)
{
	u32 p = tiny.p, slope, x;

	if (a.x == b.x)
		slope = 3 * (a.x * a.x + p - 1) % p * inverse[2 * a.y % p] % p;
	else
		slope = (p + b.y - a.y) * inverse[(p + b.x - a.x) % p] % p;
	x = (slope * slope + 2 * p - a.x - b.x) % p;
	return (struct point){ x, (slope * (p + a.x - x) + p - a.y) % p };
}

static const char *hex(unsigned int slot, u32 value)
{
	snprintf(tiny.hex[slot], sizeof(tiny.hex[slot]), "%x", value);
	return tiny.hex[slot];
}

static void describe_curve(struct point g)
{
	struct ec_curve *c = &tiny.curve;
	u32 k = 0, i;

	tiny.multiple[1] = g;
	for (i = 2; i < tiny.n; i++)
		tiny.multiple[i] = add(tiny.multiple[i - 1], g);
	*c = (struct ec_curve){
		.name = "tiny", .field = "tiny", .kind = EC_PRIME,
		.bits = fls(tiny.p), .order_bits = fls(tiny.n), .cofactor = 1,
		.p = hex(0, tiny.p), .a = hex(6, tiny.p - 3), .twin = "1", .b = hex(1, tiny.b), .n = hex(2, tiny.n),
		.gx = hex(3, g.x), .gy = hex(4, g.y),
	};
	for (i = 0; i < ec_seed_len(c); i++)
		k = (k << 8 | (u8)(157 * i + 91)) % (tiny.n - 1);
	c->answer = hex(5, tiny.multiple[k + 1].x);
}

/* Look for a curve over GF(tiny.p) that has tiny.n points. */
static bool find_b(void)
{
	static u32 root[MAX_PRIME];
	u32 p = tiny.p, x;

	memset(root, 0, sizeof(root));
	for (x = 1; x < p; x++) {
		root[x * x % p] = x;
		inverse[x] = x == 1 ? 1 : (p - p / x) * inverse[p % x] % p;
	}

	/* With b = +-2 the curve is singular. */
	for (tiny.b = 3; tiny.b < min(p - 2, 200U); tiny.b++) {
		struct point g = { };
		u32 points = 1;

		for (x = 0; x < p; x++) {
			u32 yy = right_side(x);

			points += yy ? 2 * !!root[yy] : 1;
			if (root[yy])
				g = (struct point){ x, root[yy] };
		}
		if (points == tiny.n) {
			describe_curve(g);
			return true;
		}
	}
	return false;
}

/* Try fields on both sides of @n, where a scalar fits in a coordinate's bytes. */
static bool find_curve(u32 n)
{
	u32 distance;

	tiny.n = n;
	for (distance = 2; distance * distance < 16 * n; distance++) {
		tiny.p = distance % 2 ? n + distance / 2 : n - distance / 2;
		if (is_prime(tiny.p) && (tiny.p > 255 || n < 256) && find_b())
			return true;
	}
	return false;
}

static bool expect_result(struct ec_work *w, u32 k)
{
	u32 x[FP_MAX_WORDS], y[FP_MAX_WORDS];

	return expect(ec_result(w, x, y)) &&
	       expect(x[0] == tiny.multiple[k].x && y[0] == tiny.multiple[k].y);
}

static u32 *number(u32 *r, u32 value)
{
	memset(r, 0, FP_MAX_WORDS * sizeof(*r));
	r[0] = value;
	return r;
}

static bool check_secret(struct ec_work *w, u32 k)
{
	u32 d = 1 + random_below(tiny.n - 1);

	w->factor = 1 + random_below(tiny.p - 1);
	ec_mul_base(w, number(w->k, k));
	if (!expect_result(w, k))
		return false;
	ec_mul_window(w, number(w->k, k), number(w->x, tiny.multiple[d].x),
		      number(w->y, tiny.multiple[d].y));
	if (!expect_result(w, k * d % tiny.n))
		return false;
	return expect(w->group->form->mul_x(w, w->l, number(w->k, k), w->x, w->y)) &&
	       expect(w->l[0] == tiny.multiple[k * d % tiny.n].x);
}

static bool check_public(struct ec_work *w, u32 u, u32 v)
{
	u32 d = 1 + random_below(tiny.n - 1), k = (u + v * d) % tiny.n;
	bool finite = ec_mul_double_var(w, number(w->k, u), number(w->l, v),
					number(w->x, tiny.multiple[d].x),
					number(w->y, tiny.multiple[d].y));

	return expect(finite == !!k) && (!finite || expect_result(w, k));
}

static void check_all(struct ec_work *w, bool pairs)
{
	u32 k, v;

	for (k = 0; k < tiny.n; k++) {
		bool ok = (!k || check_secret(w, k)) &&
			  check_public(w, k, random_below(tiny.n)) &&
			  check_public(w, random_below(tiny.n), k);

		for (v = 0; ok && pairs && v < tiny.n; v++)
			ok = check_public(w, k, v);
		if (!ok) {
			printf("# p = %u, b = %u, k = %u\n", tiny.p, tiny.b, k);
			return;
		}
	}
}

static void test_order(u32 n)
{
	struct ec_group *group;
	struct ec_impl fallback;
	struct ec_work *w;

	seed_random("tiny", n);
	if (!expect(find_curve(n)))
		return;
	group = ec_group_create(&tiny.curve, ECC_GENERIC);
	if (!expect(!IS_ERR(group)))
		return;
	w = ec_work_start(group, NULL);
	check_all(w, n < (thorough() ? 300 : MIN_ORDER + 1));

	/* Any back end but the group's own does without the tables of G. */
	fallback = *w->impl;
	w->impl = &fallback;
	check_all(w, false);
	ec_work_free(w);
	ec_group_destroy(group);
}

int main(void)
{
	/* The ends of each length, where the top digits differ most. */
	static const u16 orders[] = { 131, 251, 257, 509, 521, 1021, 1031, 2039, 2053 };
	unsigned int i = 0, n;
	char name[64];

	for (n = MIN_ORDER; n < MAX_ORDER && selected("CURVE", "tiny"); n++) {
		if (i < ARRAY_SIZE(orders) / MACHINE_SLOWNESS && n == orders[i])
			i++;
		else if (!thorough() || !is_prime(n) || n % (MACHINE_SLOWNESS * MACHINE_SLOWNESS) > 1)
			continue;
		test_order(n);
		snprintf(name, sizeof(name), "window, ladder, comb and wNAF on every scalar mod %u", n);
		report(NULL, name);
	}
	return finish();
}
