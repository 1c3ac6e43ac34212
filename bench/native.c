// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Times this machine: native LIBCRYPTO LIBCRYPTO CURVE...
 *
 * Prints impl, curve, operation and microseconds.  The contestants take turns,
 * so that a busy spell meets them all; a figure is the least of its rounds' medians.
 */
#include <err.h>
#include <time.h>

#include "bench/native.h"

#define CONTESTANTS	3
#define ROUNDS		15
#define CALLS		7

double now_us(void)
{
	struct timespec t;

	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1e6 + t.tv_nsec / 1e3;
}

static int compare(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(struct contestant *c, enum operation op)
{
	double times[CALLS];
	unsigned int i;

	for (i = 0; i < CALLS; i++) {
		double start = now_us();
		bool done = c->run(c, op);

		times[i] = now_us() - start;
		if (!done || !c->check(c, op))
			errx(1, "%s: operation %d failed", c->name, op);
	}
	qsort(times, CALLS, sizeof(*times), compare);
	return times[CALLS / 2];
}

static void race(struct contestant **all, unsigned int count, const struct ec_curve *curve,
		 enum operation op)
{
	double best[CONTESTANTS];
	unsigned int round, i;

	for (round = 0; round < ROUNDS; round++) {
		for (i = 0; i < count; i++) {
			double time = median(all[i], op);

			best[i] = round && best[i] < time ? best[i] : time;
		}
	}
	for (i = 0; i < count; i++)
		printf("%s %s %s %.2f\n", all[i]->name, curve->name, operation_name(op), best[i]);
}

int main(int argc, char **argv)
{
	struct contestant *all[CONTESTANTS] = { NULL, openssl_at(argv[1]), openssl_at(argv[2]) };

	for (argv += 3; *argv; argv++) {
		struct ec_curve other = { .name = *argv };
		const struct ec_curve *curve = ec_curve_find(*argv) ?: &other;
		struct contestant *ready[CONTESTANTS];
		unsigned int count = 0, i;
		enum operation op;

		if (curve != &other)
			all[0] = &ours;
		else if (!strcmp(*argv, "ed25519"))
			all[0] = &our_eddsa;
		else if (sscanf(*argv, "rsa%hu", &other.bits) == 1)
			all[0] = &our_rsa;
		else if (sscanf(*argv, "ml-kem-%hu", &other.bits) == 1)
			all[0] = &our_mlkem;
		else
			errx(1, "no key type %s", *argv);
		for (i = 0; i < CONTESTANTS; i++)
			if (all[i]->start(all[i], curve))
				ready[count++] = all[i];
		if (all[0] == &our_mlkem) {
			for (op = KEYGEN; op < NR_OPERATIONS; op = next_kem_operation(op))
				race(ready, count, curve, op);
			continue;
		}
		for (op = curve == &other ? SIGN : 0; op <= VERIFY; op++)
			if (op < SIGN || curve->kind != EC_MONTGOMERY)
				race(ready, count, curve, op);
	}
	return 0;
}
