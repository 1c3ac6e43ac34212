// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/core_names.h>
#include <openssl/x509v3.h>
#include <string.h>

#include "include/uapi/ecc_neon.h"
#include "tools/ecc-neon/decode.h"
#include "tools/ecc-neon/keyfile.h"
#include "tools/ecc-neon/message.h"

#define UNCOMPRESSED	0x04

void key_material_wipe(struct key_material *key)
{
	X509_free(key->cert);
	OPENSSL_cleanse(key, sizeof(*key));
}

static bool parameter_is(EVP_PKEY *pkey, const char *name, const char *value)
{
	char text[32];

	return EVP_PKEY_get_utf8_string_param(pkey, name, text, sizeof(text), NULL) &&
	       !strcmp(text, value);
}

static int identify(struct key_material *key, EVP_PKEY *pkey, const char *what, bool private)
{
	const char *type = EVP_PKEY_get0_type_name(pkey);
	char group[64] = "";

	if (EVP_PKEY_is_a(pkey, "X25519") || EVP_PKEY_is_a(pkey, "X448")) {
		key->curve = ecn_curve_find(EVP_PKEY_is_a(pkey, "X448") ? "X448" : "X25519");
		return 0;
	}
	if (EVP_PKEY_is_a(pkey, "ED25519") || EVP_PKEY_is_a(pkey, "ED448"))
		return fail("%s is an %s key, and the module has no EdDSA\n"
			    "Use an ECDSA key, such as one on nist-p256.", what,
			    EVP_PKEY_is_a(pkey, "ED448") ? "Ed448" : "Ed25519");
	if (!EVP_PKEY_is_a(pkey, "EC") && !EVP_PKEY_is_a(pkey, "SM2"))
		return fail("%s is %s %s key, not an elliptic-curve one\n"
			    "Make one with 'ecc-neon genkey' or 'ecc-neon provision'.", what,
			    type && *type == 'R' ? "an" : "a", type ? type : "foreign");

	EVP_PKEY_get_group_name(pkey, group, sizeof(group), NULL);
	if (!*group)
		return fail("%s has the explicit parameters of a curve that has no name\n"
			    "Use a key on a curve that 'ecc-neon status' lists.", what);
	key->curve = ecn_curve_find(group);
	if (!key->curve)
		return fail("%s is on %s, a curve that the module does not support\n"
			    "Use a key on a curve that 'ecc-neon status' lists.", what, group);
	if (parameter_is(pkey, OSSL_PKEY_PARAM_EC_ENCODING, OSSL_PKEY_EC_ENCODING_EXPLICIT))
		return fail("%s has explicit curve parameters in place of the curve's name\n"
			    "Convert it: openssl ec%s -in '%s' -param_enc named_curve -out named.pem",
			    what, private ? "" : " -pubin", what);
	return 0;
}

static bool get_number(uint8_t *out, size_t len, EVP_PKEY *pkey, const char *name)
{
	BIGNUM *number = NULL;
	bool ok;

	ok = EVP_PKEY_get_bn_param(pkey, name, &number) && BN_bn2binpad(number, out, len) > 0;
	BN_clear_free(number);
	return ok;
}

static int take_public(struct key_material *key, EVP_PKEY *pkey, const char *what, bool private)
{
	size_t len;
	bool ok;

	if (identify(key, pkey, what, private))
		return -1;

	len = ecn_field_len(key->curve);
	if (key->curve->kind == ECN_MONTGOMERY) {
		ok = EVP_PKEY_get_raw_public_key(pkey, key->point, &len);
	} else {
		key->point[0] = UNCOMPRESSED;
		ok = get_number(key->point + 1, len, pkey, OSSL_PKEY_PARAM_EC_PUB_X) &&
		     get_number(key->point + 1 + len, len, pkey, OSSL_PKEY_PARAM_EC_PUB_Y);
	}
	return ok ? 0 : fail("%s is not a valid key on %s\nGet a fresh copy of the file.", what,
			     key->curve->name);
}

static int take_private(struct key_material *key, EVP_PKEY *pkey, const char *what)
{
	EVP_PKEY_CTX *ctx;
	size_t len;
	int err = 0;

	if (take_public(key, pkey, what, true))
		return -1;

	len = ecn_field_len(key->curve);
	if (key->curve->kind == ECN_MONTGOMERY)
		return EVP_PKEY_get_raw_private_key(pkey, key->secret, &len) ? 0 :
		       fail("%s has no private half", what);

	ctx = EVP_PKEY_CTX_new_from_pkey(NULL, pkey, NULL);
	if (!ctx || EVP_PKEY_private_check(ctx) != 1 ||
	    !get_number(key->secret, len, pkey, OSSL_PKEY_PARAM_PRIV_KEY))
		err = fail("%s is not a valid key on %s\nGet a fresh copy of the file.", what,
			   key->curve->name);
	else if (EVP_PKEY_pairwise_check(ctx) != 1)
		err = fail("the private and public halves of the key in %s do not match\n"
			   "The file is damaged or was pieced together; get a fresh copy.", what);
	EVP_PKEY_CTX_free(ctx);
	return err;
}

static bool has_public(const struct blocks *blocks)
{
	EVP_PKEY *pkey = NULL;
	X509 *cert;
	size_t i;

	for (i = 0; i < blocks->count && !pkey; i++) {
		if (!strcmp(blocks->at[i].label, CONTAINER_LABEL))
			return true;
		pkey = decode_public(&blocks->at[i], &cert);
		X509_free(cert);
	}
	EVP_PKEY_free(pkey);
	return pkey;
}

static int no_key(const struct buffer *file, const char *what, const char *wanted)
{
	const char *text = (char *)file->data;

	if (!file->len)
		return fail("%s is empty\nCheck the command that wrote it.", what);
	if (!strncmp(text, "ssh-", 4) || !strncmp(text, "ecdsa-sha2-", 11))
		return fail("%s is a public key in OpenSSH's own format\n"
			    "Convert it: ssh-keygen -e -m PKCS8 -f '%s'", what, what);
	if (!strncmp(text, "ecc-neon recipe", 15))
		return fail("%s is a recipe, not a key file\nReplay it with 'ecc-neon restore'.",
			    what);
	return fail("%s is damaged, or holds no %s", what, wanted);
}

static int find_private(struct key_material *key, const struct blocks *blocks, const char *what,
			const struct password_source *source)
{
	const struct block *block, *found = NULL;
	EVP_PKEY *pkey;
	int err;

	for (block = blocks->at; block && block < blocks->at + blocks->count; block++) {
		if (!block_is_private(block))
			continue;
		if (found && (found->der.len != block->der.len ||
			      (block->der.len &&
			       CRYPTO_memcmp(found->der.data, block->der.data, block->der.len))))
			return fail("%s holds more than one private key\n"
				    "Put the one that you want in a file of its own.", what);
		found = block;
	}
	if (!found && has_public(blocks))
		return fail("%s holds a certificate or a public key, but no private key\n"
			    "Name the private key's file, or add --public to load this one.", what);
	if (!found)
		return no_key(&blocks->file, what,
			      "private key\nUse PKCS#8 or SEC1, in PEM or DER, or a PKCS#12 file.");

	if (decode_private(&pkey, found, what, source))
		return -1;
	err = take_private(key, pkey, what);
	EVP_PKEY_free(pkey);
	return err;
}

int keyfile_read_private(struct key_material *key, const char *path,
			 const struct password_source *source)
{
	struct blocks blocks;
	int err;

	*key = (struct key_material){ };
	if (blocks_read(&blocks, path))
		return -1;
	err = find_private(key, &blocks, input_name(path), source);
	blocks_wipe(&blocks);
	if (err)
		key_material_wipe(key);
	return err;
}

static int take_container(struct key_material *key, const struct buffer *der, const char *what)
{
	struct ecc_neon_key_header header = { };

	if (der->len > sizeof(header))
		memcpy(&header, der->data, sizeof(header));
	if (!memcmp(header.magic, ECC_NEON_MAGIC, ECC_NEON_MAGIC_LEN) &&
	    header.version == ECC_NEON_VERSION && header.kind == ECC_NEON_KIND_PUBLIC &&
	    !header.curve[sizeof(header.curve) - 1])
		key->curve = ecn_curve_find(header.curve);
	if (!key->curve || der->len != sizeof(header) + ecn_point_len(key->curve))
		return fail("the public key in %s is damaged, or from a later version\n"
			    "Write it again with 'ecc-neon pubkey'.", what);
	memcpy(key->point, der->data + sizeof(header), ecn_point_len(key->curve));
	return 0;
}

/* Only the length tells the forms apart: a bare X may well start with 04. */
static bool take_raw(struct key_material *key, const struct ecn_curve *curve, const uint8_t *raw,
		     size_t len)
{
	size_t prefix = curve->kind != ECN_MONTGOMERY, full = ecn_point_len(curve);

	if (len != full - prefix && (len != full || *raw != UNCOMPRESSED))
		return false;
	key->curve = curve;
	key->point[0] = UNCOMPRESSED;
	memcpy(key->point + full - len, raw, len);
	return true;
}

static int find_raw(struct key_material *key, struct buffer *file, const char *what,
		    const struct ecn_curve *curve)
{
	uint8_t raw[ECN_MAX_POINT_LEN];
	char wanted[160];

	if (!curve)
		return no_key(file, what, "certificate or public key\n"
			      "If it is a raw point, name its curve with --curve.");
	if (take_raw(key, curve, file->data, file->len))
		return 0;
	text_normalize(file);
	if (take_raw(key, curve, raw, hex_decode(raw, sizeof(raw), (char *)file->data)))
		return 0;
	snprintf(wanted, sizeof(wanted),
		 "certificate or public key\nA raw point on %s has %zu bytes%s.", curve->name,
		 ecn_point_len(curve), curve->kind == ECN_MONTGOMERY ? "" : " with its 04");
	return no_key(file, what, wanted);
}

/* Of several keys, the one that is no authority's: chains come in either order. */
static int choose_public(EVP_PKEY **chosen, X509 **chosen_cert, const struct blocks *blocks,
			 const char *what)
{
	int rank, best = 0, rivals = 0;
	EVP_PKEY *pkey;
	X509 *cert;
	size_t i;

	for (i = 0; i < blocks->count; i++) {
		pkey = decode_public(&blocks->at[i], &cert);
		if (!pkey && (strstr(blocks->at[i].label, "CERTIFICATE") ||
			      strstr(blocks->at[i].label, "PUBLIC KEY"))) {
			X509_free(cert);
			return fail("the %s in %s is damaged, or of an unknown kind\n"
				    "Get a fresh copy of the file.", blocks->at[i].label, what);
		}
		rank = !pkey ? 0 : cert && X509_check_ca(cert) ? 1 : 2;
		if (rank > best) {
			EVP_PKEY_free(*chosen);
			X509_free(*chosen_cert);
			*chosen = pkey;
			*chosen_cert = cert;
			best = rank;
			rivals = 0;
			continue;
		}
		rivals += pkey && rank == best && EVP_PKEY_eq(pkey, *chosen) != 1;
		EVP_PKEY_free(pkey);
		X509_free(cert);
	}
	return !rivals ? 0 : fail("%s holds more than one public key\n"
				  "Put the one that you want in a file of its own.", what);
}

static int find_public(struct key_material *key, struct blocks *blocks, const char *what,
		       const struct ecn_curve *curve)
{
	EVP_PKEY *pkey = NULL;
	size_t i;
	int err;

	if (blocks->count == 1 && !strcmp(blocks->at->label, CONTAINER_LABEL))
		return take_container(key, &blocks->at->der, what);

	err = choose_public(&pkey, &key->cert, blocks, what);
	if (err || pkey) {
		err = err ? err : take_public(key, pkey, what, false);
		EVP_PKEY_free(pkey);
		return err;
	}
	for (i = 0; i < blocks->count; i++)
		if (block_is_private(&blocks->at[i]))
			return fail("%s is a private key or a handle, where a public key is wanted\n"
				    "Get that with 'openssl pkey -pubout' or 'ecc-neon pubkey'.",
				    what);
	return find_raw(key, &blocks->file, what, curve);
}

int keyfile_read_public(struct key_material *key, const char *path, const struct ecn_curve *curve)
{
	struct blocks blocks;
	int err;

	*key = (struct key_material){ };
	if (blocks_read(&blocks, path))
		return -1;
	err = find_public(key, &blocks, input_name(path), curve);
	blocks_wipe(&blocks);

	if (!err && curve && key->curve != curve)
		err = fail("%s is on %s, not on %s\nUse a key on %s.", input_name(path),
			   key->curve->name, curve->name, curve->name);
	if (err)
		key_material_wipe(key);
	return err;
}
