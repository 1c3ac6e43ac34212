// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* derive, encapsulate and decapsulate */
#include <errno.h>
#include <string.h>

#include "tools/ecc-neon/commands.h"
#include "tools/ecc-neon/operations/results.h"
#include "tools/lib/kem/kem.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/module.h"
#include "tools/lib/keyfile/keyfile.h"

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
	if (store_open(&key, options->place.keyring, options->place.name))
		return -1;
	if (ecn_is_pq(key.type))
		return fail("'%s' is a key on %s, which has no agreement with a peer's key\n"
			    "Have the peer run 'ecc-neon encapsulate', and use 'ecc-neon decapsulate' here.",
			    options->place.name, key.type->name);
	if (key_require(&key, options->place.name, ECN_USE_DERIVE) ||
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

static int not_encapsulated(const struct ecn_key *key, const char *name, int err)
{
	return err == -EOPNOTSUPP ? kem_refused(key->type) : key_refused(name, err);
}

/* A key from a file may be on a machine that has no module. */
static int encapsulate_to(uint8_t *out, const struct ecn_key *key, const struct options *options)
{
	const char *name = options->place.name;
	int len;

	mention_entropy();
	if (options->pubkey)
		return kem_encapsulate(out + ecn_enc_len(key->type), out, key, name);
	len = ecn_key_encapsulate(key, out);
	return len == -EINVAL ? invalid_public(name, key->type) : len < 0 ? not_encapsulated(key, name, len) : 0;
}

static int encapsulate(struct options *options)
{
	unsigned int flags = force_flag(options) | OUTPUT_BINARY;
	uint8_t out[ECN_MAX_ENC_LEN + ECN_MAX_KEM_SECRET_LEN];
	struct ecn_key key;
	int err;

	if (!options->secret)
		return usage_error("the secret's file is missing: add --secret FILE");
	if (options->pubkey && options->nr_args)
		return usage_error("the key is named twice");
	err = read_public_key(&key, options) ?: (key.type->kem ? 0 : kem_refused(key.type)) ?:
	      check_results(options, flags);
	if (err)
		return err;
	if (key.use != ECN_USE_PUBLIC && key.use != ECN_USE_DERIVE)
		warn("'%s' is a key to %s with, and cannot decapsulate this", options->place.name,
		     ecn_use_name(key.use));

	err = encapsulate_to(out, &key, options) ?:
	      write_results(options, flags, out, ecn_enc_len(key.type), kem_secret_len(key.type));
	OPENSSL_cleanse(out, sizeof(out));
	return err;
}

const struct command encapsulate_command = {
	"encapsulate", "{NAME | --pubkey KEY} --secret FILE", 1, "Make a secret that only a key can recover (KEM)",
	"The output is the encapsulation, as of 'openssl pkeyutl -encap'.  With --pubkey,\n"
	"this needs no module.\n",
	OPTIONS({ "secret FILE", "write the shared secret to FILE" },
		{ "pubkey FILE", "a certificate or public key, in place of NAME" },
		OPTION_RAW, OPTION_RAW_TYPE, OPTION_FROM, OPTION_OUT, OPTION_FORCE),
	encapsulate,
};

static int decapsulate(struct options *options)
{
	unsigned int flags = force_flag(options) | OUTPUT_BINARY | OUTPUT_SECRET;
	uint8_t secret[ECN_MAX_KEM_SECRET_LEN];
	const char *path, *name;
	struct ecn_key key;
	struct buffer in;
	int len, err;

	if (take_name(options) || take_file(&path, options))
		return BAD_USAGE;
	name = options->place.name;
	if (store_open(&key, options->place.keyring, name) || (!key.type->kem && kem_refused(key.type)) ||
	    key_require(&key, name, ECN_USE_DERIVE) || output_check(options->out, flags) ||
	    input_read(&in, path, HPKE_MAX_LEN, ", which no encapsulation is\nCheck the path."))
		return -1;

	len = in.len == ecn_enc_len(key.type) ? ecn_key_decapsulate(&key, secret, in.data) : -EMSGSIZE;
	if (len == -EMSGSIZE)
		err = fail("%s has %zu bytes, and an encapsulation to %s has %zu\n"
			   "Check the key.  If it is in base64 or hex, decode it first.", input_name(path), in.len,
			   key.type->name, ecn_enc_len(key.type));
	else if (len == -EINVAL || len == -EBADMSG)
		err = fail("%s is not a valid encapsulation to %s\nAsk the sender for it again.",
			   input_name(path), key.type->name);
	else if (len < 0)
		err = not_encapsulated(&key, name, len);
	else
		err = output_write(options->out, flags, secret, len);
	OPENSSL_cleanse(secret, sizeof(secret));
	buffer_wipe(&in);
	return err;
}

const struct command decapsulate_command = {
	"decapsulate", "NAME [FILE]", 2, "Recover the secret of an encapsulation",
	"The key's use is derive.  An encapsulation that was changed, or is for another key,\n"
	"is seldom an error: it gives another secret.\n",
	OPTIONS(OPTION_FROM, OPTION_OUT, OPTION_FORCE),
	decapsulate,
};
