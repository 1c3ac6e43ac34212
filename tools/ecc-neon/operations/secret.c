// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* derive, encrypt and decrypt */
#include <errno.h>
#include <string.h>

#include "tools/ecc-neon/commands.h"
#include "tools/ecc-neon/operations/padding.h"
#include "tools/lib/base/output.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/module.h"
#include "tools/lib/keyfile/keyfile.h"

#define OPTION_HASH	{ "hash HASH", "RSA: sha256 (default), sha1, sha224, sha384 or sha512" }
#define OPTION_PADDING	{ "padding PADDING", "RSA: oaep, which is the only one" }

static int derive(struct options *options)
{
	unsigned int flags = force_flag(options) | OUTPUT_BINARY | OUTPUT_SECRET;
	uint8_t secret[ECN_MAX_FIELD_LEN];
	struct key_material peer;
	struct ecn_key key;
	int len, err;

	if (take_name(options))
		return BAD_USAGE;
	if (!options->peer)
		return usage_error("the peer's public key is missing: add --peer FILE");
	if (store_open(&key, options->place.keyring, options->place.name) ||
	    key_require(&key, options->place.name, ECN_USE_DERIVE) ||
	    output_check(options->out, flags) ||
	    keyfile_read_public(&peer, options->peer, key.type))
		return -1;

	len = ecn_key_derive(&key, secret, peer.key.point);
	if (len == -EINVAL)
		err = fail("%s is not a valid public key on %s\nAsk the peer for it again.",
			   input_name(options->peer), key.type->name);
	else if (len < 0)
		err = key_refused(options->place.name, len);
	else
		err = output_write(options->out, flags, secret, len);
	OPENSSL_cleanse(secret, sizeof(secret));
	key_material_wipe(&peer);
	return err;
}

const struct command derive_command = {
	"derive", "NAME --peer FILE", 1, "Compute the secret shared with a peer (ECDH)",
	"The result is that of 'openssl pkeyutl -derive': pass it through a KDF before use.\n",
	OPTIONS({ "peer FILE", "the peer's certificate, public key or raw point" },
		OPTION_FROM, OPTION_OUT, OPTION_FORCE),
	derive,
};

static int encrypt_file(struct options *options)
{
	unsigned int flags = force_flag(options) | OUTPUT_BINARY;
	uint8_t out[HPKE_MAX_LEN];
	struct buffer message;
	struct ecn_key key;
	int hash, len, err;
	const char *path;

	err = open_public_key(&key, options) ?: take_file(&path, options) ?:
	      take_encryption_padding(&hash, key.type, options);
	if (err)
		return err;
	if (!ecn_type_can(key.type, ECN_USE_DECRYPT))
		return use_refused(key.type, ECN_USE_DECRYPT);
	/* The kernel would do it, but then nothing could ever open the result. */
	if (key.use != ECN_USE_PUBLIC && key_require(&key, options->place.name, ECN_USE_DECRYPT))
		return -1;
	if (output_check(options->out, flags) ||
	    input_read(&message, path,
		       ecn_is_rsa(key.type) ? ecn_rsa_message_limit(key.type, hash) :
					      ECC_NEON_MAX_MESSAGE_LEN,
		       ", the most that can be encrypted\n"
		       "Encrypt a random key with this, and the data with that key."))
		return -1;

	mention_entropy();
	len = ecn_is_rsa(key.type) ? ecn_rsa_encrypt(&key, hash, out, message.data, message.len) :
				     ecn_key_encrypt(&key, out, message.data, message.len);
	buffer_wipe(&message);
	if (len == -EINVAL)
		return fail("'%s' is not a valid public key\nAsk its owner for it again.",
			    options->place.name);
	if (len == -EOPNOTSUPP)
		return use_refused(key.type, ECN_USE_DECRYPT);
	if (len < 0)
		return key_refused(options->place.name, len);
	return output_write(options->out, flags, out, len);
}

const struct command encrypt_command = {
	"encrypt", "{NAME | --pubkey KEY} [FILE]", 2, "Encrypt a short message (HPKE or RSA-OAEP)",
	"A curve takes up to 4096 bytes.  With SHA-256, RSA takes 190, 318 or 446, by its size.\n"
	"Anyone with the public key can do this, so it does not prove who sent them.\n",
	OPTIONS({ "pubkey FILE", "a certificate or public key, in place of NAME" },
		OPTION_RAW, OPTION_HASH, OPTION_PADDING, OPTION_FROM, OPTION_OUT, OPTION_FORCE),
	encrypt_file,
};

/* Nothing here depends on why it failed, which the module does not tell. */
static int not_decrypted(const struct ecn_key *key, const char *path, const struct options *options)
{
	return fail("%s does not decrypt with '%s'\n"
		    "It was changed or cut short, or it is for another key.%s", input_name(path),
		    options->place.name, !ecn_is_rsa(key->type) ? "" :
		    "\nIt must be OAEP, with the same --hash; OpenSSL's default is PKCS#1 v1.5, or OAEP with sha1.\n"
		    RSA_ORACLES ".");
}

static int decrypt_file(struct options *options)
{
	unsigned int flags = force_flag(options) | OUTPUT_SECRET;
	uint8_t message[HPKE_MAX_LEN];
	struct ecn_key key;
	struct buffer in;
	int hash, len, err;
	const char *path;

	if (take_name(options) || take_file(&path, options))
		return BAD_USAGE;
	if (store_open(&key, options->place.keyring, options->place.name))
		return -1;
	if (take_encryption_padding(&hash, key.type, options))
		return BAD_USAGE;
	if (key_require(&key, options->place.name, ECN_USE_DECRYPT) ||
	    output_check(options->out, flags) ||
	    input_read(&in, path, HPKE_MAX_LEN,
		       ", which no ciphertext is\nName a file that 'ecc-neon encrypt' wrote."))
		return -1;

	len = ecn_is_rsa(key.type) ? ecn_rsa_decrypt(&key, hash, message, in.data, in.len) :
				     ecn_key_decrypt(&key, message, in.data, in.len);
	if (len == -EBADMSG || len == -EINVAL)
		err = not_decrypted(&key, path, options);
	else if (len < 0)
		err = key_refused(options->place.name, len);
	else
		err = output_write(options->out, flags, message, len);
	OPENSSL_cleanse(message, sizeof(message));
	buffer_wipe(&in);
	return err;
}

const struct command decrypt_command = {
	"decrypt", "NAME [FILE]", 2, "Decrypt what was encrypted to a key", NULL,
	OPTIONS(OPTION_HASH, OPTION_PADDING, OPTION_FROM, OPTION_OUT, OPTION_FORCE),
	decrypt_file,
};
