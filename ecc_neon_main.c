// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Constant-time public-key cryptography: parameters, loading and unloading. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/fips.h>
#include <linux/module.h>

#include "api/crypto/algs.h"
#include "api/ec/curves.h"
#include "api/ec/ed25519_type.h"
#include "api/keyctl/parser.h"
#include "api/keys/glitch.h"
#include "api/mlkem/types.h"
#include "api/rsa/types.h"
#include "api/sysfs/sysfs.h"

static char *backend = "auto";
module_param(backend, charp, 0444);
MODULE_PARM_DESC(backend, "The best back end to use: auto (default), simd, scalar or generic");

module_param_named(priority, ecc_priority, int, 0444);
MODULE_PARM_DESC(priority, "Priority in the crypto API (default 250; generic drivers have 100)");

module_param_named(verify_signatures, ecc_verify_signatures, bool, 0644);
MODULE_PARM_DESC(verify_signatures,
		 "Verify each signature before it leaves (default off; recommended for Ed25519)");

const struct ecc_front_end *const ecc_front_ends[] = {
	&ecc_sysfs_front_end,
	&ecc_crypto_front_end,
	NULL
};

static int __init parse_backend(void)
{
	int i;

	if (sysfs_streq(backend, "auto"))
		return ECC_AUTO;
	for (i = 0; i < ECC_NR_LEVELS; i++)
		if (sysfs_streq(backend, ecc_level_name(i)))
			return i;
	pr_err("unknown backend \"%s\": use auto, simd, scalar or generic\n", backend);
	return -EINVAL;
}

static int __init ecc_neon_init(void)
{
	int ceiling, err;

	/* Before all else: in this mode, registering from an unsigned module panics. */
	if (fips_enabled) {
		pr_err("not FIPS-validated, so it will not load with fips=1\n");
		return -EPERM;
	}
	if (ecc_priority < 0) {
		pr_err("priority must not be negative\n");
		return -EINVAL;
	}
	ceiling = parse_backend();
	if (ceiling < 0)
		return ceiling;

	err = ecc_sysfs_init();
	if (err)
		return err;
	err = ecc_curves_init(ceiling);
	if (err)
		goto exit_sysfs;
	err = ecc_ed25519_init();
	if (err)
		goto exit_curves;
	err = ecc_rsa_init(ceiling);
	if (err)
		goto exit_ed25519;
	err = ecc_mlkem_init(ceiling);
	if (err)
		goto exit_rsa;
	ecc_keyring_init();
	return 0;

exit_rsa:
	ecc_rsa_exit();
exit_ed25519:
	ecc_ed25519_exit();
exit_curves:
	ecc_curves_exit();
exit_sysfs:
	ecc_sysfs_exit();
	return err;
}

static void __exit ecc_neon_exit(void)
{
	ecc_keyring_exit();
	ecc_mlkem_exit();
	ecc_rsa_exit();
	ecc_ed25519_exit();
	ecc_curves_exit();
	ecc_sysfs_exit();
}

module_init(ecc_neon_init);
module_exit(ecc_neon_exit);

/*
 * The node only makes udev load us.  It describes no device, so no driver binds to it.
 * These are the aliases of a device table, which Debian's modpost for a 64-bit host
 * cannot read in an ARMv7 module.
 */
MODULE_ALIAS("of:N*T*Clinux,ecc-neon");
MODULE_ALIAS("of:N*T*Clinux,ecc-neonC*");

MODULE_DESCRIPTION("Constant-time ECDH, ECDSA, Ed25519, ECMQV, HPKE, RSA and ML-KEM");
MODULE_LICENSE("Dual BSD/GPL");
MODULE_VERSION(ECC_NEON_RELEASE);
