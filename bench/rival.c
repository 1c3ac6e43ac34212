// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Marks OpenSSL's ML-KEM for bench/armcycles: rival LIBCRYPTO TYPE... */
#include <err.h>

#include "bench/markers.h"
#include "bench/native.h"

int main(int argc, char **argv)
{
	struct contestant *c = openssl_at(argv[1]);
	enum operation op;
	bool done;

	for (argv += 2; *argv; argv++) {
		const struct ec_curve set = { .name = *argv };

		if (!c->start(c, &set))
			errx(1, "%s has no %s", c->name, *argv);
		for (op = KEYGEN; op < NR_OPERATIONS; op = next_kem_operation(op)) {
			done = c->run(c, op) && c->check(c, op);
			printf("@armcycles %s %s\n", *argv, operation_name(op));
			BENCH_BEGIN();
			done &= c->run(c, op);
			BENCH_END();
			if (!done || !c->check(c, op))
				errx(1, "%s: %s failed", *argv, operation_name(op));
		}
	}
	return 0;
}
