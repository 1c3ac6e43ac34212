// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Commits the faults that the harness must notice. For guests only. */

#include <crypto/internal/hash.h>
#include <crypto/sha2.h>
#include <linux/module.h>
#include <linux/string.h>

static char *kind = "";
module_param(kind, charp, 0);
MODULE_PARM_DESC(kind, "warn, oops, sleep or selftest");

static int wrong_init(struct shash_desc *desc)
{
	return 0;
}

static int wrong_update(struct shash_desc *desc, const u8 *in, unsigned int len)
{
	return 0;
}

static int wrong_final(struct shash_desc *desc, u8 *out)
{
	memset(out, 0, SHA256_DIGEST_SIZE);
	return 0;
}

static struct shash_alg wrong_sha256 = {
	.init			= wrong_init,
	.update			= wrong_update,
	.final			= wrong_final,
	.digestsize		= SHA256_DIGEST_SIZE,
	.base.cra_name		= "sha256",
	.base.cra_driver_name	= "sha256-wrong",
	.base.cra_blocksize	= SHA256_BLOCK_SIZE,
	.base.cra_module	= THIS_MODULE,
};

static int __init fault_init(void)
{
	WARN_ON(!strcmp(kind, "warn"));
	if (!strcmp(kind, "oops"))
		__builtin_trap();
	if (!strcmp(kind, "sleep")) {
		preempt_disable();
		might_sleep();
		preempt_enable();
	}
	if (!strcmp(kind, "selftest"))
		return crypto_register_shash(&wrong_sha256);
	return 0;
}
module_init(fault_init);

MODULE_DESCRIPTION("Planted faults for testing the test harness");
MODULE_LICENSE("Dual BSD/GPL");
