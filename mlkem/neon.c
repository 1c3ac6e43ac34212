// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The back end of both ARM architectures, whose assembly gen/ntt.py and gen/keccak.py write. */
#include "arch/section.h"
#include "mlkem/impl.h"

#ifdef __aarch64__
#include "arch/arm64/cpu.h"
#define ROUNDS_A_CALL	24	/* as in mlkem.py */
#else
#include "arch/arm/cpu.h"
#define ROUNDS_A_CALL	12
#endif

static_assert(sizeof(struct mlkem_keccak) == 400, "see gen/keccak.py");

asmlinkage void mlkem_neon_rounds(struct mlkem_keccak *state, const u64 *constants);
asmlinkage void mlkem_neon_ntt(struct mlkem_poly *p, const s16 *table);
asmlinkage void mlkem_neon_inverse_ntt(struct mlkem_poly *p, const s16 *table);
asmlinkage void mlkem_neon_dot_3(struct mlkem_poly *r, const s16 *table, const struct mlkem_poly *a,
				 const struct mlkem_poly *b);
asmlinkage void mlkem_neon_dot_4(struct mlkem_poly *r, const s16 *table, const struct mlkem_poly *a,
				 const struct mlkem_poly *b);

/* Pointers go to C functions, whose types control-flow integrity knows. */
static void permute(struct mlkem_keccak *state, const u64 *constants)
{
	unsigned int i;

	for (i = 0; i < KECCAK_ROUNDS; i += ROUNDS_A_CALL)
		mlkem_neon_rounds(state, constants + i);
}

static void ntt(struct mlkem_poly *p)
{
	mlkem_neon_ntt(p, mlkem_neon_ntt_table);
}

static void inverse_ntt(struct mlkem_poly *p)
{
	mlkem_neon_inverse_ntt(p, mlkem_neon_inverse_ntt_table);
}

static void dot(struct mlkem_poly *r, const struct mlkem_poly *a, const struct mlkem_poly *b,
		unsigned int rank)
{
	if (rank == MLKEM_768)
		mlkem_neon_dot_3(r, mlkem_neon_dot_table, a, b);
	else
		mlkem_neon_dot_4(r, mlkem_neon_dot_table, a, b);
}

static bool usable(void)
{
	return ec_arch_features() & EC_CPU_NEON && ecc_arch_simd_usable();
}

const struct mlkem_impl mlkem_neon_impl = {
	.name		= "neon",
	.level		= ECC_SIMD,
	.usable		= usable,
	.permute	= permute,
	.ntt		= ntt,
	.inverse_ntt	= inverse_ntt,
	.dot		= dot,
};
