// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "check.h"

#include <dirent.h>
#include <openssl/obj_mac.h>

static const struct {
	const char *name;
	void (*run)(const struct curve *curve);
} tests[] = {
	{ "agreement", test_agreement },
	{ "ecdsa", test_ecdsa },
	{ "mqv", test_mqv },
	{ "hpke", test_hpke },
	{ "generic", test_generic },
	{ "nist", test_nist },
	{ "counters", test_counters },
	{ "threads", test_threads },
};

/* Ed25519, RSA and ML-KEM have suites of their own. */
static int is_curve(const struct dirent *entry)
{
	return entry->d_name[0] != '.' && strcmp(entry->d_name, "ed25519") &&
	       strncmp(entry->d_name, "rsa", 3) && strncmp(entry->d_name, "ml", 2);
}

/* Under emulation, libcrypto takes long over the larger binary curves. */
static bool is_slow(const struct curve *curve)
{
	return curve->group && curve->len > 30 &&
	       EC_GROUP_get_field_type(curve->group) == NID_X9_62_characteristic_two_field;
}

/* crypto-api-test [TEST [CURVE]]: by default every test, on the curves that the module has. */
int main(int argc, char **argv)
{
	struct dirent **entries;
	int count = scandir(COUNTERS, &entries, is_curve, alphasort), i;
	size_t test;

	if (count <= 0)
		err(2, "%s", COUNTERS);
	start_checks();

	for (test = 0; test < ARRAY_SIZE(tests); test++) {
		for (i = 0; i < count; i++) {
			const struct curve *curve = oracle_curve(entries[i]->d_name);

			if (!curve)
				errx(2, "the oracle lacks %s", entries[i]->d_name);
			if ((argc > 1 && strcmp(argv[1], tests[test].name)) ||
			    (argc > 2 && strcmp(argv[2], curve->name)))
				continue;
			if (!thorough && argc <= 2 && is_slow(curve)) {
				if (!test)
					printf("# %s is left to the long form\n", curve->name);
				continue;
			}
			random_seed(curve->name);
			tests[test].run(curve);
			report_stray_failures(curve->name);
		}
	}
	return 0;
}
