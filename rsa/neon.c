// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The back end of both ARM architectures, whose assembly gen/tiles.py writes. */
#include "arch/section.h"
#include "ec/impl.h"
#include "rsa/impl.h"

#ifdef __aarch64__
#include "arch/arm64/cpu.h"
#else
#include "arch/arm/cpu.h"
#endif

static_assert(offsetof(struct rsa_lanes_ctx, modulus) == 16 && RSA_TABLE_ENTRIES == 32 &&
	      RSA_RADIX == 29 && RSA_MAX_LIMBS == 72, "see gen/tiles.py");

/* Pointers go to C functions, whose types control-flow integrity knows. */
#define PRODUCTS(bits)										\
asmlinkage void rsa_neon_mul_##bits(struct rsa_lanes_ctx *c, void *r, const void *a, const void *b); \
asmlinkage void rsa_neon_sqr_##bits(struct rsa_lanes_ctx *c, void *r, const void *a);		\
												\
static void mul_##bits(struct rsa_lanes_ctx *c, void *r, const void *a, const void *b)		\
{												\
	rsa_neon_mul_##bits(c, r, a, b);							\
}												\
												\
static void sqr_##bits(struct rsa_lanes_ctx *c, void *r, const void *a)			\
{												\
	rsa_neon_sqr_##bits(c, r, a);								\
}

PRODUCTS(1024)
PRODUCTS(1536)
PRODUCTS(2048)

asmlinkage void rsa_neon_lookup(void *r, const void *table, u32 size, const u32 *indices);

static void lookup(void *r, const void *table, u32 size, const u32 *indices)
{
	rsa_neon_lookup(r, table, size, indices);
}

static bool usable(void)
{
	return ec_arch_features() & EC_CPU_NEON && ecc_arch_simd_usable();
}

static const struct rsa_lanes lanes[RSA_SIZES] = {
	{ .limbs = 36, .mul_cost = 7000, .sqr_cost = 5700, .mul = mul_1024, .sqr = sqr_1024 },
	{ .limbs = 54, .mul_cost = 14500, .sqr_cost = 11800, .mul = mul_1536, .sqr = sqr_1536 },
	{ .limbs = 72, .mul_cost = 24500, .sqr_cost = 20200, .mul = mul_2048, .sqr = sqr_2048 },
};

const struct rsa_impl rsa_arch_impl = {
	.name	= "neon",
	.level	= ECC_SIMD,
	.usable	= usable,
	.words	= &rsa_portable_words,
	.lanes	= lanes,
	.lookup	= lookup,
};
