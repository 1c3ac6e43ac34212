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
#include "api/hpke/hpke.h"
#include "api/keys/registry.h"
#include "compat/afalg.h"

static bool unprivileged;
module_param(unprivileged, bool, 0644);
MODULE_PARM_DESC(unprivileged, "Let users without CAP_NET_ADMIN bind sockets (default off)");

/* A bound socket.  It pins the owner of @type, and its lock guards @key. */
struct binding {
	struct ecc_type *type;
	u8 use;
	struct ecc_key *key;
};

/* What comes before the name of @type in that of its sockets for @use; NULL if it has none. */
static const char *prefix_of(const struct ecc_type *type, u8 use)
{
	if (!ecc_type_has_use(type, use))
		return NULL;
	if (use == ECC_NEON_USE_DECRYPT)
		return type->kem ? ECC_HPKE_PREFIX : NULL;
	if (use == ECC_NEON_USE_DERIVE)
		return type->agreement ? type->agreement->prefix : NULL;
	return type->signer->prefix;
}

/* The type whose sockets for @use are called @name, pinned. */
static struct ecc_type *get_type(const char *name, u8 use)
{
	struct ecc_type *type;
	const char *prefix;

	ecc_types_lock();
	ecc_for_each_type(type, ecc_types) {
		prefix = prefix_of(type, use);
		if (prefix && strstarts(name, prefix) && !strcmp(name + strlen(prefix), type->name) &&
		    try_module_get(type->owner))
			break;
	}
	ecc_types_unlock();
	return type;
}

static void *bind_use(const char *name, u8 use)
{
	bool open_to_all = READ_ONCE(unprivileged);
	struct binding *binding;
	struct ecc_type *type;
	int err;

	if (!open_to_all && !capable(CAP_NET_ADMIN))
		return ERR_PTR(-EPERM);
	type = get_type(name, use);
	if (!type)
		return ERR_PTR(-ENOENT);

	err = ecc_afalg_check_restriction(name, open_to_all);
	binding = err ? NULL : kzalloc(sizeof(*binding), GFP_KERNEL_ACCOUNT);
	if (!binding) {
		module_put(type->owner);
		return ERR_PTR(err ?: -ENOMEM);
	}
	binding->type = type;
	binding->use = use;
	return binding;
}

static void *kpp_bind(ECC_AFALG_BIND_PARAMS(name))
{
	return bind_use(name, ECC_NEON_USE_DERIVE);
}

static void *akcipher_bind(ECC_AFALG_BIND_PARAMS(name))
{
	return bind_use(name, strstarts(name, ECC_HPKE_PREFIX) ? ECC_NEON_USE_DECRYPT :
								 ECC_NEON_USE_SIGN);
}

static struct ecc_key *load_raw(const struct binding *binding, const u8 *raw, size_t len)
{
	const struct ecc_payload payload = {
		.type = binding->type,
		.kind = len ? ECC_NEON_KIND_PRIVATE : ECC_NEON_KIND_GENERATE,
		.use = binding->use,
		/* A socket that only derives should not pay for it. */
		.defer_public = true,
		.secret = { raw, len },
	};

	if (len && len != binding->type->private_len)
		return ERR_PTR(-EINVAL);
	return ecc_key_make(&payload);
}

/* As everywhere in AF_ALG, a key that is refused does not leave the last one in place. */
static int binding_setkey(void *private, const u8 *data, unsigned int len)
{
	struct binding *binding = private;
	struct ecc_key *key;

	if (binding->use == ECC_NEON_USE_DERIVE)
		key = load_raw(binding, data, len);
	else
		key = ecc_key_load(binding->type, binding->use, data, len);
	ecc_key_put(binding->key);
	binding->key = IS_ERR(key) ? NULL : key;
	return PTR_ERR_OR_ZERO(key);
}

static int binding_accept(void *private, struct sock *sk)
{
	const struct binding *binding = private;

	return binding->key ? ecc_request_attach(sk, binding->key, binding->use) : -ENOKEY;
}

static void binding_release(void *private)
{
	struct binding *binding = private;

	ecc_key_put(binding->key);
	module_put(binding->type->owner);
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

MODULE_DESCRIPTION("AF_ALG sockets for the ECDH, ECDSA, Ed25519 and HPKE of ecc_neon");
MODULE_LICENSE("Dual BSD/GPL");
