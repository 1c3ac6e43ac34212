// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* selftest */
#include <errno.h>
#include <stdio.h>

#include "tools/ecc-neon/commands.h"
#include "tools/ecc-neon/reports/checks.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/module.h"
#include "tools/ecc-neon/cli/verdict.h"

static void run(const struct ecn_type *curve, const char *name,
		int (*test)(const struct ecn_type *curve))
{
	char subject[SYSFS_LEN], backend[SYSFS_LEN];
	int result = test(curve);

	snprintf(subject, sizeof(subject), "%s %s", curve->name, name);
	if (result)
		verdict(result == TEST_SKIPPED ? VERDICT_SKIPPED : VERDICT_FAILED, subject, "%s",
			failure());
	else if (curve_attribute(backend, curve, "backend"))
		verdict(VERDICT_OK, subject, "right, on the %s back end", backend);
	else
		verdict(VERDICT_OK, subject, "right");
}

/* Without /sys, only adding a key can tell. */
static bool is_left_out(const struct ecn_type *curve)
{
	enum ecn_use use = ecn_type_can(curve, ECN_USE_DERIVE) ? ECN_USE_DERIVE : ECN_USE_SIGN;
	struct ecn_key key;

	return !module_has_curve(curve) && stage_test_key(&key, curve, use) && errno == ENOENT;
}

static int selftest(struct options *options)
{
	const struct ecn_type *only, *curve;
	char other[SYSFS_LEN];
	unsigned int i;

	if (take_curve(&only, options, NULL))
		return BAD_USAGE;
	if (module_required())
		return -1;

	verdicts_begin(options->json);
	for (i = 0; (curve = ecn_type_at(i)); i++) {
		if (only && curve != only)
			continue;
		if (is_left_out(curve)) {
			verdict(only ? VERDICT_FAILED : VERDICT_SKIPPED, curve->name,
				"not in this build of the module");
			continue;
		}
		if (ecn_is_rsa(curve)) {
			run(curve, "pkcs1", test_pkcs1);
			run(curve, "pss", test_pss);
			run(curve, "oaep", test_oaep);
			continue;
		}
		if (ecn_type_can(curve, ECN_USE_DERIVE))
			run(curve, ecn_is_pq(curve) ? "kem" : "ecdh", ecn_is_pq(curve) ? test_kem : test_ecdh);
		if (ecn_signs_messages(curve))
			run(curve, "eddsa", test_eddsa);
		else if (ecn_type_can(curve, ECN_USE_SIGN))
			run(curve, "ecdsa", test_ecdsa);
		if (ecn_type_can(curve, ECN_USE_DECRYPT))
			run(curve, "hpke", test_hpke);
	}
	for (i = 0; !only && module_other_type(other, i); i++)
		verdict(VERDICT_SKIPPED, other, "no known answers for " OTHER_CURVE);
	return verdicts_end();
}

const struct command selftest_command = {
	"selftest", "", 0, "Check the module against known answers",
	"It needs no test option in the kernel, and leaves no key behind.\n",
	OPTIONS({ "curve CURVE", "test only this curve" }, OPTION_TYPE, OPTION_JSON),
	selftest,
};
