// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/evp.h>
#include <strings.h>

#include "tools/ecc-neon/operations/padding.h"
#include "tools/lib/key/advice.h"

static bool is_pkcs1(const char *name)
{
	return !strcasecmp(name, "pkcs1") || !strcasecmp(name, "v1.5");
}

static bool is_raw(const char *name)
{
	return !strcasecmp(name, "raw") || !strcasecmp(name, "none");
}

static int only_for_rsa(const char *option, const struct ecn_type *type)
{
	return usage_error("%s is for RSA here, and this key is on %s: leave it out", option,
			   type->name);
}

int take_signature_padding(enum ecn_padding *padding, const struct ecn_type *type, int hash,
			   const struct options *options)
{
	const char *name = options->padding ?: "pkcs1";

	if (!ecn_is_rsa(type))
		return options->padding ? only_for_rsa("--padding", type) : 0;
	if (is_raw(name))
		return usage_error(RSA_ORACLES "\nUse --padding pkcs1 or pss.");
	if (!is_pkcs1(name) && strcasecmp(name, "pss"))
		return usage_error("a signature's --padding is pkcs1 or pss, not '%s'", name);
	if (!ecn_rsa_signs_with(hash))
		return usage_error("an RSA signature's --hash is sha224, sha256, sha384 or sha512, not '%s'",
				   options->hash);
	*padding = is_pkcs1(name) ? ECN_PAD_PKCS1 : ECN_PAD_PSS;
	return 0;
}

int take_encryption_padding(int *hash, const struct ecn_type *type, const struct options *options)
{
	const EVP_MD *md = EVP_get_digestbyname(options->hash ?: "sha256");
	const char *name = options->padding ?: "oaep";

	*hash = md ? EVP_MD_get_type(md) : NID_undef;
	if (!ecn_is_rsa(type))
		return options->padding ? only_for_rsa("--padding", type) :
		       options->hash ? only_for_rsa("--hash", type) : 0;
	if (is_pkcs1(name) || is_raw(name))
		return usage_error(RSA_ORACLES "\nEncrypt with OAEP, and leave out --padding.");
	if (strcasecmp(name, "oaep"))
		return usage_error("encryption's --padding is oaep, not '%s'", name);
	if (!ecn_rsa_encrypts_with(*hash))
		return usage_error("OAEP's --hash is sha1, sha224, sha256, sha384 or sha512, not '%s'",
				   options->hash);
	return 0;
}
