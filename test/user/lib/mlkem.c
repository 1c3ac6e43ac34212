// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "test/user/lib/mlkem.h"

struct mlkem_engine kem;

void on_each_mlkem(void (*fn)(struct subject *s))
{
	unsigned int i;
	char name[16];

	ref = (struct ref){ .ctx = BN_CTX_new() };
	for (kem.rank = MLKEM_768; kem.rank <= MLKEM_1024; kem.rank++) {
		const struct ec_curve set = { .name = name, .kind = KIND_MLKEM, .bits = 256 };

		snprintf(name, sizeof(name), "ml-kem-%u", MLKEM_N * kem.rank);
		for (i = 0; selected("CURVE", name) && (kem.impl = mlkem_impl_at(i)); i++) {
			const struct ec_impl impl = { .name = kem.impl->name, .level = kem.impl->level };

			as_stand_in(&(struct subject){ .curve = &set, .impl = &impl, .len = MLKEM_SECRET_LEN }, fn);
		}
	}
	BN_CTX_free(ref.ctx);
}
