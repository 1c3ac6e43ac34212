// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>

#include "tools/lib/key/advice.h"
#include "tools/provider/rsa.h"

/* Signatures and ciphers have the same names for these. */
bool rsa_options_read(struct rsa_options *options, OSSL_PARAM *extra,
		      int (*get_params)(void *soft, OSSL_PARAM params[]), void *soft)
{
	OSSL_PARAM params[] = {
		*extra,
		OSSL_PARAM_int(OSSL_PKEY_PARAM_PAD_MODE, &options->padding),
		OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_DIGEST, options->hash, MAX_HASH_NAME - 1),
		OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_MGF1_DIGEST, options->mask_hash,
				       MAX_HASH_NAME - 1),
		OSSL_PARAM_END
	};

	*options = (struct rsa_options){ };
	if (!get_params(soft, params))
		return false;
	*extra = params[0];
	return true;
}

static int hash_by_name(const struct key *key, const char *name)
{
	EVP_MD *md = *name ? EVP_MD_fetch(key->prov->soft.libctx, name, NULL) : NULL;
	int nid = md ? EVP_MD_get_type(md) : NID_undef;

	EVP_MD_free(md);
	return nid;
}

int rsa_options_hash(const struct rsa_options *options, const struct key *key)
{
	return hash_by_name(key, options->hash);
}

bool rsa_options_have_one_hash(const struct rsa_options *options, const struct key *key)
{
	if (!*options->mask_hash ||
	    hash_by_name(key, options->mask_hash) == rsa_options_hash(options, key))
		return true;
	return report_loudly(key->prov, REASON_REQUEST,
			     "key '%s' is in the kernel, whose MGF1 has the padding's own hash: %s, not %s",
			     key->handle->name, options->hash, options->mask_hash);
}

int rsa_refuse_oracle(const struct key *key, const char *remedy)
{
	return report_loudly(key->prov, REASON_REQUEST, "key '%s': " RSA_ORACLES "\n%s",
			     key->handle->name, remedy);
}

bool rsa_hold_key(struct provider *prov, struct key **held, struct key *key)
{
	if (key) {
		key_get(key);
		key_put(*held);
		*held = key;
	}
	return *held || report_error(prov, REASON_REQUEST, "there is no key");
}
