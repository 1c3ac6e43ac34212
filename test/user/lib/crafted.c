// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Operands that reach rare carries.  A random number meets a given one once in
 * 2^26 tries or more, and a test cannot know a back end's limbs, so it tries the
 * extremes of every likely width under every likely Montgomery factor.
 */
#include "test/user/lib/check.h"
#include "test/user/lib/ref.h"

#define MAX_BITS	4096

/* 25 to 32 bits, 64 bits, or 0 for widths that alternate between 26 and 25. */
static unsigned int random_width(void)
{
	static const u8 widths[] = { 0, 25, 26, 27, 28, 29, 29, 30, 31, 32, 32, 64, 64 };

	return widths[random_below(ARRAY_SIZE(widths))];
}

static u64 extreme_limb(unsigned int width)
{
	u64 top = 1ULL << (width - 1);
	u64 limbs[] = { 0, 0, 0, -1, -1, -1, -1, 1, -2, top, top - 1, random_word() };

	return limbs[random_below(ARRAY_SIZE(limbs))];
}

static BIGNUM *limb_pattern(unsigned int bits, unsigned int width)
{
	unsigned int change = 1 << random_below(4), pos = 0, i, j;
	u32 words[MAX_BITS / 32] = { };
	u64 limb = 0;

	for (i = 0; pos < bits; i++) {
		unsigned int size = width ?: 26 - i % 2;

		if (!i || !random_below(change))
			limb = extreme_limb(size);
		for (j = 0; j < size && pos < bits; j++, pos++)
			words[pos / 32] |= (u32)(limb >> j & 1) << (pos % 32);
	}
	return num_words(words, DIV_ROUND_UP(bits, 32));
}

static BIGNUM *pattern(const BIGNUM *m, unsigned int bits, unsigned int width)
{
	BIGNUM *near = num((int)random_below(7) - 3);

	switch (random_below(12)) {
	case 0:
		return near;
	case 1:
		return num_add(num_pow2(random_below(bits + 1)), near);
	case 2:
		return num_add(num_shr(m, 1), near);
	case 3:
		return num_sub(m, limb_pattern(1 + random_below(bits), width));
	case 4:
		return num_random(bits);
	default:
		return limb_pattern(bits, width);
	}
}

/* a / 2^exponent mod m */
static BIGNUM *unscale(const BIGNUM *a, unsigned int exponent, const BIGNUM *m)
{
	BIGNUM *r = num_mod(a, m);

	while (exponent) {
		unsigned int zeros = 0;

		if (BN_is_odd(r))
			must(BN_add(r, r, m));
		while (zeros < exponent && !BN_is_bit_set(r, zeros))
			zeros++;
		must(BN_rshift(r, r, zeros));
		exponent -= zeros;
	}
	return r;
}

BIGNUM *crafted_plain(const BIGNUM *m, unsigned int bits)
{
	return pattern(m, bits, random_width());
}

BIGNUM *crafted_below(const BIGNUM *m)
{
	unsigned int bits = BN_num_bits(m), width = random_width();
	BIGNUM *a = pattern(m, bits, width);

	if (!width || !random_below(3))
		return num_mod(a, m);

	/* What a back end with such limbs, perhaps one to spare, holds as a. */
	return unscale(a, ALIGN(bits, width) + (random_below(4) ? 0 : width), m);
}

BIGNUM *f_crafted(void)
{
	static const u8 widths[] = { 1, 4, 8, 8, 16, 32, 64, 64 };
	unsigned int bits = ref.curve->bits;

	if (ref.curve->kind != EC_BINARY)
		return crafted_below(ref.p);
	switch (random_below(8)) {
	case 0:
		return num(random_below(4));
	case 1:
		return num_pow2(random_below(bits));
	case 2:
		return num_random(bits);
	default:
		return limb_pattern(bits, widths[random_below(ARRAY_SIZE(widths))]);
	}
}
