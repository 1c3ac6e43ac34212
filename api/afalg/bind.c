// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * The socket types "kpp" and "akcipher": names, policy and keys.  They call
 * ecc_neon.ko directly, so no other driver can be reached through them.  There is
 * no algif-* alias, which would let any user load this module.
 */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/capability.h>
#include <linux/fips.h>
#include <linux/module.h>

#include "api/afalg/request.h"
#include "compat/afalg.h"

static bool unprivileged;
module_param(unprivileged, bool, 0644);
MODULE_PARM_DESC(unprivileged, "Let users without CAP_NET_ADMIN bind sockets (default off)");

/* A bound socket.  Its lock guards @held. */
struct binding {
	const struct ec_curve *curve;
	u8 use;
	struct ecc_held *held;
};

static const struct ec_curve *curve_after(const char *prefix, const char *name, u8 use)
{
	size_t len = strlen(prefix);

	return strncmp(name, prefix, len) ? NULL : ecc_held_curve(name + len, use);
}

static void *bind_curve(const char *name, const struct ec_curve *curve, u8 use)
{
	bool open_to_all = READ_ONCE(unprivileged);
	struct binding *binding;
	int err;

	if (!open_to_all && !capable(CAP_NET_ADMIN))
		return ERR_PTR(-EPERM);
	err = curve ? ecc_afalg_check_restriction(name, open_to_all) : -ENOENT;
	if (err)
		return ERR_PTR(err);

	binding = kzalloc(sizeof(*binding), GFP_KERNEL_ACCOUNT);
	if (!binding)
		return ERR_PTR(-ENOMEM);
	binding->curve = curve;
	binding->use = use;
	return binding;
}

static void *kpp_bind(ECC_AFALG_BIND_PARAMS(name))
{
	const struct ec_curve *curve = curve_after("ecdh-", name, ECC_NEON_USE_DERIVE);
	bool prefixed = curve;

	/* A Montgomery curve's name stands alone, and no other does. */
	curve = curve ?: ecc_held_curve(name, ECC_NEON_USE_DERIVE);
	if (curve && prefixed == (curve->kind == EC_MONTGOMERY))
		curve = NULL;
	return bind_curve(name, curve, ECC_NEON_USE_DERIVE);
}

static void *akcipher_bind(ECC_AFALG_BIND_PARAMS(name))
{
	const struct ec_curve *curve = curve_after("ecdsa-", name, ECC_NEON_USE_SIGN);

	if (curve)
		return bind_curve(name, curve, ECC_NEON_USE_SIGN);
	curve = curve_after("hpke-", name, ECC_NEON_USE_DECRYPT);
	return bind_curve(name, curve, ECC_NEON_USE_DECRYPT);
}

static int load_raw(struct ecc_held *held, const struct ec_curve *curve, u8 use, const u8 *d,
		    size_t len)
{
	const struct ecc_payload payload = {
		.curve = curve,
		.kind = len ? ECC_NEON_KIND_PRIVATE : ECC_NEON_KIND_GENERATE,
		.use = use,
		/* A socket that only derives should not pay for it. */
		.defer_public = true,
		.secret = { d, len },
	};

	if (len && len != ec_field_len(curve))
		return -EINVAL;
	return ecc_held_init(held, &payload);
}

/* As everywhere in AF_ALG, a key that is refused does not leave the last one in place. */
static int binding_setkey(void *private, const u8 *data, unsigned int len)
{
	struct binding *binding = private;
	struct ecc_held *held;
	int err;

	kfree_sensitive(binding->held);
	binding->held = NULL;

	held = kzalloc(sizeof(*held), GFP_KERNEL_ACCOUNT);
	if (!held)
		return -ENOMEM;
	if (binding->use == ECC_NEON_USE_DERIVE)
		err = load_raw(held, binding->curve, binding->use, data, len);
	else
		err = ecc_held_load(held, binding->curve, binding->use, data, len);
	if (err)
		kfree_sensitive(held);
	else
		binding->held = held;
	return err;
}

static int binding_accept(void *private, struct sock *sk)
{
	const struct binding *binding = private;

	return binding->held ? ecc_request_attach(sk, binding->held, binding->use) : -ENOKEY;
}

static void binding_release(void *private)
{
	struct binding *binding = private;

	kfree_sensitive(binding->held);
	kfree(binding);
}

static const struct af_alg_type kpp_type = {
	.name		= "kpp",
	.owner		= THIS_MODULE,
	.bind		= kpp_bind,
	.setkey		= binding_setkey,
	.accept		= binding_accept,
	.release	= binding_release,
	.ops		= &ecc_request_ops,
};

static const struct af_alg_type akcipher_type = {
	.name		= "akcipher",
	.owner		= THIS_MODULE,
	.bind		= akcipher_bind,
	.setkey		= binding_setkey,
	.accept		= binding_accept,
	.release	= binding_release,
	.ops		= &ecc_request_ops,
};

static bool has_akcipher;

static int __init register_type(const struct af_alg_type *type)
{
	int err = af_alg_register_type(type);

	if (err == -EEXIST)
		pr_err("another module provides sockets of type %s\n", type->name);
	return err;
}

static int __init ecc_afalg_init(void)
{
	int err;

	if (fips_enabled) {
		pr_err("not FIPS-validated, so it will not load with fips=1\n");
		return -EPERM;
	}

	err = register_type(&kpp_type);
	if (err)
		return err;
	/*
	 * A socket may be bound by now, and a failed load would free the code under
	 * it.  So the module stays, with the one type.
	 */
	err = register_type(&akcipher_type);
	if (err)
		pr_err("no akcipher sockets (error %d)\n", err);
	has_akcipher = !err;
	return 0;
}

static void __exit ecc_afalg_exit(void)
{
	if (has_akcipher)
		af_alg_unregister_type(&akcipher_type);
	af_alg_unregister_type(&kpp_type);
}

module_init(ecc_afalg_init);
module_exit(ecc_afalg_exit);

MODULE_DESCRIPTION("AF_ALG sockets for the ECDH, ECDSA and HPKE of ecc_neon");
MODULE_LICENSE("Dual BSD/GPL");
