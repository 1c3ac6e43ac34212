// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/key-type.h>
#include <linux/module.h>
#include <keys/asymmetric-parser.h>

#include "api/keyctl/parser.h"
#include "api/keyctl/subtype.h"

/* What the kernel's own parsers charge, so that a user's count of keys is the limit. */
#define QUOTA_LEN	100

static_assert(offsetof(struct ecc_keyring_key, public) == 0);

static int describe_public_half(struct ecc_keyring_key *payload)
{
	const struct ecc_type *type = payload->key->type;
	const struct ecc_signer *signer = type->signer;

	snprintf(payload->algorithm, sizeof(payload->algorithm), "%s%s",
		 signer && signer->prefix ? signer->prefix : "", type->name);
	payload->public.key = payload->raw;
	payload->public.keylen = type->public_len;
	payload->public.algo = signer ? signer->oid : OID__NR;
	payload->public.id_type = KBUILD_MODNAME;
	payload->public.pkey_algo = payload->algorithm;
	return type->ops->export_public(payload->key, payload->raw, NULL);
}

/* For a caller who gives none. */
static int propose_name(struct key_preparsed_payload *prep, const struct ecc_keyring_key *payload)
{
	const struct ecc_type *type = payload->key->type;

	if (prep->orig_description)
		return 0;
	prep->description = kasprintf(GFP_KERNEL, "%s:%*phN", type->name, ECC_TAG_LEN,
				      ecc_public_tag(type, payload->raw));
	return prep->description ? 0 : -ENOMEM;
}

/*
 * Some kernels take it for granted that a key has ids.  The second is a
 * certificate's subject key identifier, which /proc/keys would show.
 */
static int attach_ids(struct key_preparsed_payload *prep, const struct ecc_keyring_key *key)
{
	struct asymmetric_key_ids *ids = kzalloc(sizeof(*ids), GFP_KERNEL);
	struct asymmetric_key_id *id;

	if (!ids)
		return -ENOMEM;
	id = asymmetric_key_generate_id(key->algorithm, strlen(key->algorithm), key->public.key,
					key->public.keylen);
	if (IS_ERR(id)) {
		kfree(ids);
		return PTR_ERR(id);
	}
	ids->id[0] = id;
	prep->payload.data[asym_key_ids] = ids;
	return 0;
}

static int instantiate(struct key_preparsed_payload *prep)
{
	struct ecc_keyring_key *payload;
	struct ecc_key *key;
	int err;

	/* This allocates nothing for what is meant for another parser. */
	key = ecc_key_load(NULL, ECC_NEON_USE_DEFAULT, prep->data, prep->datalen);
	if (IS_ERR(key))
		return PTR_ERR(key);
	payload = kzalloc(struct_size(payload, raw, key->type->public_len), GFP_KERNEL);
	if (!payload) {
		ecc_key_put(key);
		return -ENOMEM;
	}
	payload->key = key;

	err = describe_public_half(payload) ?: propose_name(prep, payload) ?:
	      attach_ids(prep, payload);
	if (err) {
		ecc_subtype.destroy(payload, NULL);
		return err;
	}

	/* With no asym_auth, a keyring that demands a signature refuses the key. */
	prep->payload.data[asym_subtype] = &ecc_subtype;
	prep->payload.data[asym_crypto] = payload;
	prep->quotalen = QUOTA_LEN;
	return 0;
}

static int parse(struct key_preparsed_payload *prep)
{
	int err;

	/* The key type drops this.  It fails if rmmod has begun, and then we are not here. */
	if (!try_module_get(THIS_MODULE))
		return -EBADMSG;
	err = instantiate(prep);
	if (err)
		module_put(THIS_MODULE);
	return err;
}

static struct asymmetric_key_parser parser = {
	.owner	= THIS_MODULE,
	.name	= KBUILD_MODNAME,
	.parse	= parse,
};

static bool registered;

void ecc_keyring_init(void)
{
	int err = register_asymmetric_key_parser(&parser);

	if (err)
		pr_err("no keys: the parser was not registered (error %d)\n", err);
	registered = !err;
}

void ecc_keyring_exit(void)
{
	if (registered)
		unregister_asymmetric_key_parser(&parser);
}
