// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <string.h>
#include <strings.h>

#include "tools/lib/base/failure.h"
#include "tools/lib/key/types.h"

/* answers.py reads these rows too. */
static const struct ecn_type types[] = {
	{ "nist-p192", "prime192v1", "p-192 p192 secp192r1 ecp192 ", ECN_PRIME, 192, 192, 0 },
	{ "nist-p224", "secp224r1", "p-224 p224 ecp224 ", ECN_PRIME, 224, 224, 0 },
	{ "nist-p256", "prime256v1", "p-256 p256 secp256r1 ecp256 ", ECN_PRIME, 256, 256, 0x10 },
	{ "nist-p384", "secp384r1", "p-384 p384 ecp384 ", ECN_PRIME, 384, 384, 0x11 },
	{ "nist-p521", "secp521r1", "p-521 p521 ecp521 ", ECN_PRIME, 521, 521, 0x12 },
	{ "brainpool-p256", "brainpoolP256r1", "bp256 bp-256 ecp256bp ", ECN_PRIME, 256, 256, 0 },
	{ "brainpool-p384", "brainpoolP384r1", "bp384 bp-384 ecp384bp ", ECN_PRIME, 384, 384, 0 },
	{ "brainpool-p512", "brainpoolP512r1", "bp512 bp-512 ecp512bp ", ECN_PRIME, 512, 512, 0 },
	{ "nist-k163", "sect163k1", "k-163 k163 ", ECN_BINARY, 163, 163, 0 },
	{ "nist-k233", "sect233k1", "k-233 k233 ", ECN_BINARY, 233, 232, 0 },
	{ "nist-k283", "sect283k1", "k-283 k283 ", ECN_BINARY, 283, 281, 0 },
	{ "nist-k409", "sect409k1", "k-409 k409 ", ECN_BINARY, 409, 407, 0 },
	{ "nist-k571", "sect571k1", "k-571 k571 ", ECN_BINARY, 571, 570, 0 },
	{ "nist-b163", "sect163r2", "b-163 b163 ", ECN_BINARY, 163, 163, 0 },
	{ "nist-b233", "sect233r1", "b-233 b233 ", ECN_BINARY, 233, 233, 0 },
	{ "nist-b283", "sect283r1", "b-283 b283 ", ECN_BINARY, 283, 282, 0 },
	{ "nist-b409", "sect409r1", "b-409 b409 ", ECN_BINARY, 409, 409, 0 },
	{ "nist-b571", "sect571r1", "b-571 b571 ", ECN_BINARY, 571, 570, 0 },
	{ "sect163r1", "sect163r1", "", ECN_BINARY, 163, 162, 0 },
	{ "sect193r1", "sect193r1", "", ECN_BINARY, 193, 193, 0 },
	{ "sect193r2", "sect193r2", "", ECN_BINARY, 193, 193, 0 },
	{ "sect239k1", "sect239k1", "", ECN_BINARY, 239, 238, 0 },
	{ "curve25519", "X25519", "", ECN_MONTGOMERY, 255, 253, 0x20 },
	{ "curve448", "X448", "", ECN_MONTGOMERY, 448, 446, 0x21 },
	{ "m221", NULL, "m-221 ", ECN_MONTGOMERY, 221, 219, 0xff21 },
	{ "ed25519", "ED25519", "edwards25519 ssh-ed25519 ", ECN_EDWARDS, 255, 253, 0 },
	{ "rsa2048", "RSA", "rsa-2048 rsa:2048 ", ECN_RSA, 2048, 0, 0 },
	{ "rsa3072", "RSA", "rsa-3072 rsa:3072 ", ECN_RSA, 3072, 0, 0 },
	{ "rsa4096", "RSA", "rsa-4096 rsa:4096 ", ECN_RSA, 4096, 0, 0 },
	{ "ml-kem-768", NULL, "mlkem768 ", ECN_POST_QUANTUM, 768, 0, 0x41 },
	{ "ml-kem-1024", NULL, "mlkem1024 ", ECN_POST_QUANTUM, 1024, 0, 0x42 },
	{ "mlkem768-x25519", NULL, "x-wing xwing ", ECN_POST_QUANTUM, 768, 0, 0x647a },
	{ "mlkem768-p256", NULL, "", ECN_POST_QUANTUM, 768, 0, 0x50 },
	{ "mlkem1024-p384", NULL, "", ECN_POST_QUANTUM, 1024, 0, 0x51 },
};

static const struct ecn_pq post_quantum[] = {
	{ 0x41, 64, 1184, 1088, "2.16.840.1.101.3.4.4.2", NULL, 0, NULL },
	{ 0x42, 64, 1568, 1568, "2.16.840.1.101.3.4.4.3", NULL, 0, NULL },
	{ 0x647a, 32, 1216, 1120, NULL, "curve25519", 32, "\\.//^\\" },
	{ 0x50, 32, 1249, 1153, NULL, "nist-p256", 128, "MLKEM768-P256" },
	{ 0x51, 32, 1665, 1665, NULL, "nist-p384", 48, "MLKEM1024-P384" },
};

const struct ecn_pq *ecn_pq(const struct ecn_type *type)
{
	for (size_t i = 0; i < ARRAY_SIZE(post_quantum); i++)
		if (post_quantum[i].kem == type->kem)
			return &post_quantum[i];
	return NULL;
}

const struct ecn_type *ecn_type_at(unsigned int index)
{
	return index < ARRAY_SIZE(types) ? &types[index] : NULL;
}

static bool is_called(const struct ecn_type *type, const char *name)
{
	size_t len = strlen(name);
	const char *alias;

	for (alias = type->aliases; *alias; alias = strchr(alias, ' ') + 1)
		if (strcspn(alias, " ") == len && !strncasecmp(alias, name, len))
			return true;
	return !strcasecmp(type->name, name) ||
	       (type->openssl && !ecn_is_rsa(type) && !strcasecmp(type->openssl, name));
}

const struct ecn_type *ecn_type_find(const char *name)
{
	const struct ecn_type *type;
	unsigned int i;

	for (i = 0; (type = ecn_type_at(i)); i++)
		if (is_called(type, name))
			break;
	return type;
}

const struct ecn_type *ecn_rsa_type(unsigned int bits)
{
	for (size_t i = 0; i < ARRAY_SIZE(types); i++)
		if (ecn_is_rsa(&types[i]) && types[i].bits == bits)
			return &types[i];
	return NULL;
}

bool ecn_type_can(const struct ecn_type *type, enum ecn_use use)
{
	if (use == ECN_USE_SIGN)
		return type->family != ECN_MONTGOMERY && !ecn_is_pq(type);
	if (use == ECN_USE_DERIVE)
		return type->family != ECN_EDWARDS && !ecn_is_rsa(type);
	return use != ECN_USE_DECRYPT || type->kem || ecn_is_rsa(type);
}

const char *ecn_use_name(enum ecn_use use)
{
	static const char *const names[] = { "public", "sign", "derive", "decrypt" };

	return names[use];
}

enum ecn_use ecn_use_find(const char *name)
{
	enum ecn_use use;

	for (use = ECN_USE_DECRYPT; use != ECN_USE_PUBLIC; use--)
		if (!strcasecmp(name, ecn_use_name(use)))
			break;
	return use;
}
