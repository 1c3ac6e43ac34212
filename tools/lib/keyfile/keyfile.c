// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/core_names.h>
#include <openssl/x509v3.h>
#include <string.h>

#include "tools/lib/base/text.h"
#include "tools/lib/kem/kem.h"
#include "tools/lib/key/public.h"
#include "tools/lib/key/rsa.h"
#include "tools/lib/keyfile/chain.h"
#include "tools/lib/keyfile/keyfile.h"
#include "tools/lib/keyfile/pq_file.h"
#include "tools/lib/keyfile/ssh_file.h"

#define UNCOMPRESSED	0x04
#define PUTTY_START	"PuTTY-User-Key-File-"

void key_material_wipe(struct key_material *material)
{
	X509_free(material->cert);
	buffer_wipe(&material->secret);
	buffer_wipe(&material->chain);
	OPENSSL_cleanse(material, sizeof(*material));
}

static int take_private(struct key_material *material, const struct private_key *key, const char *what)
{
	EVP_PKEY *pkey = key->pkey;
	const struct ecn_type *type;
	EVP_PKEY_CTX *ctx;
	size_t len;
	int err = 0;

	if (!pkey) {
		material->key = key->public;
		return buffer_copy(&material->secret, key->seed.data, key->seed.len);
	}
	if (public_from_pkey(&material->key, pkey, what))
		return -1;

	type = material->key.type;
	if (ecn_is_rsa(type))
		return rsa_secret_from_pkey(&material->secret, &material->key, pkey, what);
	len = ecn_field_len(type);
	if (buffer_init(&material->secret, len))
		return -1;
	if (!ecn_is_sec1(type))
		return EVP_PKEY_get_raw_private_key(pkey, material->secret.data, &len) ? 0 :
		       fail("%s has no private half", what);

	ctx = EVP_PKEY_CTX_new_from_pkey(NULL, pkey, NULL);
	if (!ctx || EVP_PKEY_private_check(ctx) != 1 ||
	    !pkey_number(material->secret.data, len, pkey, OSSL_PKEY_PARAM_PRIV_KEY))
		err = fail("%s is not a valid key on %s\nGet a fresh copy of the file.", what,
			   type->name);
	else if (EVP_PKEY_pairwise_check(ctx) != 1)
		err = halves_differ(what);
	EVP_PKEY_CTX_free(ctx);
	return err;
}

static bool is_container(const struct block *block)
{
	char label[] = CONTAINER_LABEL;

	text_drop(label, " ");
	return !strcmp(block->label, label);
}

static bool has_public(const struct blocks *blocks)
{
	EVP_PKEY *pkey = NULL;
	struct public_key key;
	bool found;

	for (size_t i = 0; i < blocks->count; i++) {
		found = decode_public(&key, &blocks->at[i]) || is_container(&blocks->at[i]);
		public_key_free(&key);
		if (found)
			return true;
	}
	/* One that is refused is a public key all the same. */
	if (ssh_read_public(&pkey, &blocks->file, ""))
		return true;
	EVP_PKEY_free(pkey);
	return pkey;
}

static int no_key(const struct buffer *file, const char *what, const char *wanted)
{
	const char *text = (char *)file->data;

	if (!file->len)
		return fail("%s is empty\nCheck the command that wrote it.", what);
	if (!strncmp(text, "ecc-neon recipe", 15))
		return fail("%s is a recipe, not a key file\nReplay it with 'ecc-neon restore'.",
			    what);
	return fail("%s is damaged, or holds no %s", what, wanted);
}

static int open_private(struct key_material *material, const struct blocks *blocks,
			const struct block *block, const char *what,
			const struct password_source *source)
{
	struct stack_st_X509 *certs = sk_X509_new_null();
	struct private_key key = { };
	int err;

	err = !certs ? out_of_memory() : decode_private(&key, certs, block, what, source) ?:
	      take_private(material, &key, what);
	if (!err && (certs_collect(certs, blocks, what) ||
		     chain_build(&material->chain, certs, &material->key, what)))
		warn("the key is taken without its certificates: %s", failure());
	sk_X509_pop_free(certs, X509_free);
	private_key_wipe(&key);
	return err;
}

static int find_private(struct key_material *material, const struct blocks *blocks,
			const char *what, const struct ecn_type *type, const struct password_source *source)
{
	const struct block *block, *found = NULL;

	for_each_block(block, blocks) {
		if (!block_is_private(block))
			continue;
		if (found && !buffer_equal(&found->der, &block->der))
			return fail("%s holds more than one private key\n"
				    "Put the one that you want in a file of its own.", what);
		found = block;
	}
	if (found)
		return open_private(material, blocks, found, what, source);
	if (memmem(blocks->file.data, blocks->file.len, PUTTY_START, strlen(PUTTY_START)))
		return fail("%s is in PuTTY's own format\nHave PuTTYgen export it as an OpenSSH key.",
			    what);
	if (has_public(blocks))
		return fail("%s holds a certificate or a public key, but no private key\n"
			    "Name the private key's file, or add --public to load this one.", what);
	if (type && blocks->file.len)
		return seed_read(&material->secret, type, &blocks->file, what) ?:
		       kem_key_from_seed(&material->key, type, material->secret.data);
	return no_key(&blocks->file, what,
		      "private key\nUse PKCS#8, SEC1 or PKCS#1, in PEM or DER, or a PKCS#12 or OpenSSH file.\n"
		      "If it is the seed of a post-quantum key, name its type with --type.");
}

static int check_type(const struct key_material *material, const char *path, const struct ecn_type *type)
{
	if (!type || material->key.type == type)
		return 0;
	return fail("%s is on %s, not on %s\nUse a key on %s.", input_name(path), material->key.type->name,
		    type->name, type->name);
}

int keyfile_read_private(struct key_material *material, const char *path, const struct ecn_type *type,
			 const struct password_source *source)
{
	struct blocks blocks;
	int err;

	*material = (struct key_material){ };
	if (blocks_read(&blocks, path))
		return -1;
	err = find_private(material, &blocks, input_name(path), type, source) ?: check_type(material, path, type);
	blocks_wipe(&blocks);
	if (err)
		key_material_wipe(material);
	return err;
}

static int take_container(struct ecn_key *key, const struct buffer *der, const char *what)
{
	if (!ecn_key_from_container(key, der->data, der->len))
		return fail("the public key in %s is damaged, or from a later version\n"
			    "Write it again with 'ecc-neon pubkey'.", what);
	key->use = ECN_USE_PUBLIC;
	return 0;
}

/* Only the length tells the forms apart: a bare X may well start with 04. */
static bool take_raw(struct ecn_key *key, const struct ecn_type *curve, const uint8_t *raw,
		     size_t len)
{
	size_t prefix = ecn_is_sec1(curve), full = ecn_point_len(curve);

	if (len != full - prefix && (len != full || *raw != UNCOMPRESSED))
		return false;
	key->type = curve;
	key->point[0] = UNCOMPRESSED;
	memcpy(key->point + full - len, raw, len);
	return true;
}

static int find_raw(struct ecn_key *key, struct buffer *file, const char *what,
		    const struct ecn_type *curve)
{
	uint8_t raw[ECN_MAX_POINT_LEN];
	char wanted[160];

	if (!curve)
		return no_key(file, what, "certificate or public key\n"
			      "If it is a raw point, name its curve with --curve.");
	if (take_raw(key, curve, file->data, file->len))
		return 0;
	text_keep_ascii(file);
	if (take_raw(key, curve, raw, hex_decode(raw, sizeof(raw), (char *)file->data)))
		return 0;
	snprintf(wanted, sizeof(wanted),
		 "certificate or public key\nA raw point on %s has %zu bytes%s.", curve->name,
		 ecn_point_len(curve), ecn_is_sec1(curve) ? " with its 04" : "");
	return no_key(file, what, wanted);
}

/* Of several keys, the one that is no authority's: chains come in either order. */
static int choose_public(struct public_key *chosen, const struct blocks *blocks, const char *what)
{
	int rank, best = 0, rivals = 0;
	struct public_key key;
	bool found;
	size_t i;

	for (i = 0; i < blocks->count; i++) {
		/* RFC 4716 looks like armour once its spaces are lost, and is read later. */
		if (!strcmp(blocks->at[i].label, "SSH2PUBLICKEY"))
			continue;
		found = decode_public(&key, &blocks->at[i]);
		if (!found && (strstr(blocks->at[i].label, "CERTIFICATE") ||
			       strstr(blocks->at[i].label, "PUBLICKEY"))) {
			public_key_free(&key);
			return fail("the %s in %s is damaged, or of an unknown kind\n"
				    "Get a fresh copy of the file.",
				    strstr(blocks->at[i].label, "KEY") ? "public key" : "certificate",
				    what);
		}
		rank = !found ? 0 : key.cert && X509_check_ca(key.cert) ? 1 : 2;
		if (rank > best) {
			public_key_free(chosen);
			*chosen = key;
			best = rank;
			rivals = 0;
			continue;
		}
		rivals += found && rank == best && !public_key_same(&key, chosen);
		public_key_free(&key);
	}
	return !rivals ? 0 : fail("%s holds more than one public key\n"
				  "Put the one that you want in a file of its own.", what);
}

static int refuse_private(const struct blocks *blocks, const char *what)
{
	const struct block *block;

	for_each_block(block, blocks)
		if (block_is_private(block))
			return fail("%s is a private key or a handle, where a public key is wanted\n"
				    "Get that with '%s' or 'ecc-neon pubkey'.", what,
				    ssh_is_private(&block->der) ? "ssh-keygen -y" :
								  "openssl pkey -pubout");
	return 0;
}

static int find_public(struct key_material *material, struct blocks *blocks, const char *what,
		       const struct ecn_type *type)
{
	struct public_key key = { };
	int err;

	if (blocks->count == 1 && is_container(blocks->at))
		return take_container(&material->key, &blocks->at->der, what);

	err = choose_public(&key, blocks, what);
	if (!err && !key.pkey && !key.mlkem)
		err = refuse_private(blocks, what) ?: ssh_read_public(&key.pkey, &blocks->file, what);
	if (!err)
		err = key.mlkem ? mlkem_read_public(&material->key, key.mlkem, what) :
		      key.pkey ? public_from_pkey(&material->key, key.pkey, what) :
				 find_raw(&material->key, &blocks->file, what, type);
	material->cert = key.cert;
	key.cert = NULL;
	public_key_free(&key);
	return err;
}

int keyfile_read_public(struct key_material *material, const char *path,
			const struct ecn_type *type)
{
	struct blocks blocks;
	int err;

	*material = (struct key_material){ };
	if (blocks_read(&blocks, path))
		return -1;
	err = find_public(material, &blocks, input_name(path), type) ?: check_type(material, path, type);
	blocks_wipe(&blocks);
	if (err)
		key_material_wipe(material);
	return err;
}
