// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <linux/module.h>

#include "api/keys/key.h"
#include "api/keys/lookup.h"
#include "api/keys/provision.h"
#include "api/keys/registry.h"
#include "api/keys/seal.h"

const char *ecc_use_name(u8 use)
{
	static const char * const names[] = {
		[ECC_NEON_USE_NONE]	= "public",
		[ECC_NEON_USE_SIGN]	= "sign",
		[ECC_NEON_USE_DERIVE]	= "derive",
		[ECC_NEON_USE_DECRYPT]	= "decrypt",
	};

	return names[use];
}

static u8 default_use(const struct ecc_type *type)
{
	if (type->signer)
		return ECC_NEON_USE_SIGN;
	return ecc_type_has_use(type, ECC_NEON_USE_DERIVE) ? ECC_NEON_USE_DERIVE :
							     ECC_NEON_USE_DECRYPT;
}

static int make_private(struct ecc_key *key, const struct ecc_payload *payload)
{
	const struct ecc_type_ops *ops = key->type->ops;
	int err;

	key->use = payload->use ?: default_use(key->type);
	err = ecc_type_has_use(key->type, key->use) ? 0 : -EOPNOTSUPP;
	/* Opening comes first, to tell a use that was changed from one that this build lacks. */
	if (payload->kind == ECC_NEON_KIND_SEALED)
		return ecc_unseal(key, payload->source, payload->sealed) ?: err;
	if (err)
		return err;

	if (payload->kind == ECC_NEON_KIND_GENERATE)
		err = ops->generate ? ops->generate(key) : -EOPNOTSUPP;
	else if (payload->kind == ECC_NEON_KIND_PROVISION)
		err = ops->derive ? ecc_provision(key, payload->source, payload->label) :
				    -EOPNOTSUPP;
	else
		err = ops->import_private(key, payload->secret, payload->dialect);
	return err || payload->defer_public ? err : ops->complete(key, payload->public);
}

static int check_options(const struct ecc_payload *payload)
{
	u8 kind = payload->kind;

	if (payload->options & ECC_NEON_OPTION_AUDIT && !IS_ENABLED(CONFIG_AUDIT))
		return -ENOPKG;
	if (!(payload->options & ECC_NEON_OPTION_SEAL))
		return 0;
	if (kind == ECC_NEON_KIND_PUBLIC)
		return -EINVAL;
	/* Under a source that the caller knows, the key would leave the kernel. */
	if ((kind == ECC_NEON_KIND_PROVISION || kind == ECC_NEON_KIND_SEALED) &&
	    payload->source != payload->seal_source)
		return -EPERM;
	return 0;
}

static int set_tag(struct ecc_key *key)
{
	u8 *raw = kmalloc(key->type->public_len, GFP_KERNEL);
	int err = raw ? key->type->ops->export_public(key, raw, NULL) : -ENOMEM;

	if (!err)
		memcpy(key->tag, ecc_public_tag(key->type, raw), sizeof(key->tag));
	kfree(raw);
	return err;
}

static int apply_options(struct ecc_key *key, const struct ecc_payload *payload)
{
	key->options = payload->options;
	return (key->options & ECC_NEON_OPTION_AUDIT ? set_tag(key) : 0) ?:
	       (key->options & ECC_NEON_OPTION_SEAL ? ecc_seal(key, payload->seal_source) : 0);
}

static struct ecc_key *key_new(struct ecc_type *type)
{
	struct ecc_key *key = kzalloc(ecc_key_size(type), GFP_KERNEL_ACCOUNT);

	if (!key)
		return ERR_PTR(-ENOMEM);
	if (!try_module_get(type->owner)) {
		kfree(key);
		return ERR_PTR(-ENOENT);
	}
	refcount_set(&key->references, 1);
	key->type = type;
	return key;
}

static struct ecc_key *key_or_error(struct ecc_key *key, int err)
{
	if (!err)
		return key;
	ecc_key_put(key);
	return ERR_PTR(err);
}

struct ecc_key *ecc_key_ephemeral(const struct ecc_key *peer)
{
	struct ecc_key *key = key_new(peer->type);

	if (IS_ERR(key))
		return key;
	key->use = ECC_NEON_USE_DERIVE;
	return key_or_error(key, key->type->ops->generate(key));
}

struct ecc_key *ecc_key_make(const struct ecc_payload *payload)
{
	struct ecc_type *type = payload->type;
	struct ecc_key *key;
	int err;

	err = check_options(payload) ?: ecc_type_prepare(type);
	if (err)
		return ERR_PTR(err);
	key = key_new(type);
	if (IS_ERR(key))
		return key;

	if (payload->kind == ECC_NEON_KIND_PUBLIC)
		err = type->ops->import_public(key, payload->public, payload->dialect);
	else
		err = make_private(key, payload);
	return key_or_error(key, err ?: apply_options(key, payload));
}
EXPORT_SYMBOL_GPL(ecc_key_make);

struct ecc_key *ecc_key_load(struct ecc_type *type, u8 use, const u8 *data, size_t len)
{
	struct ecc_payload payload;
	struct ecc_key *key;
	u8 *copy = NULL;
	int err;

	ecc_types_lock();
	err = ecc_payload_parse(&payload, data, len);
	if (!err && payload.kind == ECC_NEON_KIND_INDIRECT)
		err = ecc_follow_indirect(&payload, &copy);
	if (!err && type && payload.type != type)
		err = -EINVAL;

	payload.use = payload.use ?: use;
	key = err ? ERR_PTR(err) : ecc_key_make(&payload);
	ecc_types_unlock();

	if (err && type)
		ecc_refuse(type, ECC_REFUSED_ENCODING, err);
	kfree_sensitive(copy);
	return key;
}
EXPORT_SYMBOL_GPL(ecc_key_load);

void ecc_key_put(struct ecc_key *key)
{
	struct module *owner;

	if (!key || !refcount_dec_and_test(&key->references))
		return;
	owner = key->type->owner;
	kfree(key->sealed);
	kfree_sensitive(key);
	module_put(owner);
}
EXPORT_SYMBOL_GPL(ecc_key_put);
