// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The one file that sees mlkem/, whose kernel-like names would clash with the library's. */
#include <sys/auxv.h>

#include "arch/timing.h"
#include "mlkem/mlkem.h"
#include "tools/lib/kem/mlkem.h"

#if defined(__aarch64__) && !defined(__AARCH64EB__)
#define HAS_DIT		BIT(24)

/* arch/arm64/cpu.c has the module's, among back ends that the tools do not link. */
void ecc_fix_timing(void)
{
	/* "msr dit, #1", which an assembler for ARMv8.0 does not know */
	if (getauxval(AT_HWCAP) & HAS_DIT)
		asm volatile(".inst 0xd503415f" : : : "memory");
}
#endif

struct work {
	struct mlkem_engine *engine;
	struct mlkem_key *key;
};

static int work_begin(struct work *work, const struct ecn_type *type)
{
	unsigned int rank = type->bits / MLKEM_N;
	struct mlkem_engine *engine = mlkem_engine_create(rank, ECC_GENERIC);

	*work = (struct work){ };
	if (IS_ERR(engine))
		return PTR_ERR(engine);
	*work = (struct work){ engine, kmalloc(MLKEM_KEY_SIZE(rank), GFP_KERNEL) };
	return work->key ? 0 : -ENOMEM;
}

static void work_end(struct work *work)
{
	kfree_sensitive(work->key);
	if (work->engine)
		mlkem_engine_destroy(work->engine);
}

int ecn_mlkem_expand(const struct ecn_type *type, uint8_t *public, uint8_t *expanded, const uint8_t *seed)
{
	struct work work;
	int err = work_begin(&work, type) ?: mlkem_key_from_seed(work.key, work.engine, seed);

	if (!err && public)
		mlkem_put_public(work.key, public);
	if (!err && expanded)
		mlkem_put_expanded(work.key, expanded);
	work_end(&work);
	return err;
}

int ecn_mlkem_encapsulate(const struct ecn_type *type, uint8_t *secret, uint8_t *enc, const uint8_t *public,
			  const uint8_t *random)
{
	struct work work;
	int err;

	err = work_begin(&work, type) ?: mlkem_key_from_public_var(work.key, work.engine, public) ?:
	      mlkem_encapsulate(work.key, secret, enc, random);
	work_end(&work);
	return err;
}
