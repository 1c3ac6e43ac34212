// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* As native_ours.c, for Ed25519.  The message is as long as the other curves' digest. */
#include <err.h>
#include <linux/random.h>

#include "api/ec/ed25519.h"
#include "bench/native.h"

static struct ec_group *group;
static struct ec_eddsa *ed;
static struct ecc_ed25519_key key, public;
static u8 message[DIGEST_LEN], sig[ECC_ED25519_SIG_LEN];

static bool start(struct contestant *c, const struct ec_curve *curve)
{
	u8 seed[EC_EDDSA_LEN];
	double begun;

	group = group ?: ec_group_create(ec_curve_find("curve25519"), ECC_SIMD);
	if (IS_ERR(group))
		errx(1, "%s: no group", curve->name);
	ec_eddsa_destroy(ed);
	begun = now_us();
	ed = ec_eddsa_create(group);
	if (IS_ERR(ed))
		errx(1, "%s: no table", curve->name);
	printf("%s %s first-use %.0f\n", c->name, curve->name, now_us() - begun);
	printf("%s %s tables %zu\n", c->name, curve->name, ec_eddsa_table_size(ed));

	get_random_bytes(seed, sizeof(seed));
	return !ecc_ed25519_set_seed(&key, ed, seed);
}

static bool run(struct contestant *c, enum operation op)
{
	if (op == SIGN)
		return !ecc_ed25519_sign(&key, sig, message, sizeof(message), false, NULL);
	return !ecc_ed25519_set_public_var(&public, ed, key.pub) &&
	       !ecc_ed25519_verify_var(&public, sig, message, sizeof(message), NULL);
}

static bool check(struct contestant *c, enum operation op)
{
	return op == VERIFY || run(c, VERIFY);
}

struct contestant our_eddsa = { "ecc_neon", start, run, check };
