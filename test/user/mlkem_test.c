// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* ML-KEM with each parameter set, on each back end. */
#include "test/user/mlkem/reference.h"

static const struct mlkem_impl *honest;

static void wrong_transform(struct mlkem_poly *p)
{
	honest->ntt(p);
	p->c[MLKEM_N - 1] += MLKEM_Q / 4;
}

static void wrong_inverse(struct mlkem_poly *p)
{
	honest->inverse_ntt(p);
	p->c[MLKEM_N - 1] += MLKEM_Q / 4;
}

static void test_known_answer(const struct subject *s)
{
	struct mlkem_impl wrong[] = { *kem.impl, *kem.impl };
	unsigned int i;

	expect(!mlkem_engine_check(kem));
	honest = kem.impl;
	wrong[0].ntt = wrong_transform;
	wrong[1].inverse_ntt = wrong_inverse;
	for (i = 0; i < ARRAY_SIZE(wrong); i++)
		expect(mlkem_engine_check((struct mlkem_engine){ kem.rank, &wrong[i] }) == -ELIBBAD);
	report(s, "passes its known answer, and fails it with a planted fault");
}

static void test_choice(const struct subject *s)
{
	struct mlkem_engine *chosen = mlkem_engine_create(kem.rank, s->impl->level);
	struct mlkem_trial trial;

	if (expect(!IS_ERR(chosen))) {
		expect(chosen->impl == kem.impl && !mlkem_engine_served(chosen, s->impl->level));
		expect(!mlkem_engine_try(chosen, s->impl->level, 0, &trial) && trial.chosen);
		expect(mlkem_engine_try(chosen, ECC_GENERIC, 1, &trial) == -ENOENT);
		mlkem_engine_destroy(chosen);
	}
	report(s, "is chosen under its ceiling");
}

static void test_impl(struct subject *s)
{
	test_known_answer(s);
	test_choice(s);
	run_cases(s, arithmetic_cases);
	run_cases(s, kem_cases);
}

int main(void)
{
	on_each_mlkem(test_impl);
	return finish();
}
