// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* encrypt and decrypt */
#include <errno.h>
#include <unistd.h>

#include "tools/ecc-neon/commands.h"
#include "tools/ecc-neon/operations/hpke.h"
#include "tools/ecc-neon/operations/padding.h"
#include "tools/ecc-neon/operations/results.h"
#include "tools/lib/hpke/request.h"
#include "tools/lib/identity/guard.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/module.h"
#include "tools/lib/stream/stream.h"

#define OPTION_HASH	{ "hash HASH", "RSA: sha256 (default), sha1, sha224, sha384 or sha512" }
#define OPTION_PADDING	{ "padding PADDING", "RSA: oaep, which is the only one" }

struct job {
	struct options *options;
	struct hpke_options hpke;
	struct ecn_key key;
	const char *path;	/* the input */
	int hash;		/* OAEP's */
	unsigned int flags;	/* of --out */
};

static int fit_to_key(struct job *job)
{
	return take_encryption_padding(&job->hash, job->key.type, job->options) ?:
	       hpke_options_suit_type(&job->hpke, job->key.type);
}

static int run_job(int (*work)(struct job *job), struct options *options, unsigned int flags)
{
	struct job job = { .options = options, .flags = force_flag(options) | flags };
	int err = take_hpke_options(&job.hpke, options) ?: work(&job);

	hpke_options_wipe(&job.hpke);
	return err;
}

static int encrypt_stream(const struct job *job)
{
	struct output *out;
	int fd, err;

	if (ecn_is_rsa(job->key.type))
		return fail("a stream needs HPKE, and an RSA key has OAEP\n"
			    "Use a key such as mlkem768-x25519 or " ECN_DEFAULT_TYPE ".");
	fd = input_open(job->path);
	if (fd < 0)
		return -1;
	mention_entropy();
	err = begin_long_output(&out, job->options, job->flags) ?:
	      stream_encrypt(out, fd, job->path, &job->key, job->options->place.name, &job->hpke) ?:
	      output_commit(out);
	output_end(out);
	close(fd);
	return err;
}

static int read_message(struct buffer *message, const struct job *job)
{
	if (job->hpke.no_message)
		return job->options->nr_args ? usage_error("there is no message, so leave out the file") :
					       buffer_init(message, 0);
	if (ecn_is_rsa(job->key.type))
		return input_read(message, job->path, ecn_rsa_message_limit(job->key.type, job->hash),
				  ", the most that can be encrypted\n"
				  "Encrypt a random key with this, and the data with that key.");
	return input_read(message, job->path, ECC_NEON_MAX_MESSAGE_LEN,
			  ", the most that can be encrypted in one piece\nAdd --stream.");
}

static int encrypt_message(const struct job *job)
{
	const char *name = job->options->place.name;
	const struct ecn_key *key = &job->key;
	uint8_t out[HPKE_MAX_RESULT_LEN];
	struct buffer message;
	int len, err;

	err = read_message(&message, job);
	if (err)
		return err;
	mention_entropy();
	len = ecn_is_rsa(key->type) ? ecn_rsa_encrypt(key, job->hash, out, message.data, message.len) :
				      hpke_seal(key, &job->hpke, out, message.data, message.len);
	buffer_wipe(&message);
	if (len == -EINVAL)
		err = invalid_public(name, key->type);
	else if (len == -EOPNOTSUPP)
		err = use_refused(key->type, ECN_USE_DECRYPT);
	else if (len < 0)
		err = key_refused(name, len);
	else
		err = write_results(job->options, job->flags, out, len, job->hpke.export_len);
	OPENSSL_cleanse(out, sizeof(out));
	return err;
}

static int open_recipient(struct job *job)
{
	struct options *options = job->options;
	int err;

	if (options->stream)
		return hpke_options_suit_stream(&job->hpke) ?: read_public_key(&job->key, options);
	err = open_public_key(&job->key, options);
	if (err == -1 && job->key.type && job->key.type->kem && !module_loaded())
		return fail("%s\nOr add --stream, which needs no module.", failure());
	return err;
}

static int encrypt_job(struct job *job)
{
	struct options *options = job->options;
	const struct ecn_key *key = &job->key;
	int err;

	err = open_recipient(job) ?: take_file(&job->path, options) ?: fit_to_key(job);
	if (err)
		return err;
	if (!ecn_type_can(key->type, ECN_USE_DECRYPT))
		return use_refused(key->type, ECN_USE_DECRYPT);
	/* The kernel would do it, but then nothing could ever open the result. */
	if (key->use != ECN_USE_PUBLIC && key_require(key, options->place.name, ECN_USE_DECRYPT))
		return -1;
	return check_results(options, job->flags) ?: (options->stream ? encrypt_stream : encrypt_message)(job);
}

static int encrypt_file(struct options *options)
{
	return run_job(encrypt_job, options, OUTPUT_BINARY);
}

const struct command encrypt_command = {
	"encrypt", "{NAME | --pubkey KEY} [FILE]", 2, "Encrypt a message (HPKE or RSA-OAEP), or any file",
	"HPKE takes up to 4096 bytes.  With SHA-256, RSA takes 190, 318 or 446, by its size.\n"
	"--stream takes any size, and with --pubkey it needs no module.\n"
	"Anyone with the public key can do this, so it does not prove who sent them.\n",
	OPTIONS({ "pubkey FILE", "a certificate or public key, in place of NAME" },
		{ "stream", "write chunks, for a file of any size" },
		OPTION_INFO, OPTION_INFO_HEX, OPTION_AAD, OPTION_AAD_HEX, OPTION_AEAD, OPTION_KDF,
		OPTION_EXPORT, OPTION_EXPORT_LENGTH, OPTION_CONTEXT, OPTION_CONTEXT_HEX, OPTION_NO_MESSAGE,
		OPTION_RAW, OPTION_RAW_TYPE, OPTION_HASH, OPTION_PADDING, OPTION_FROM, OPTION_OUT,
		OPTION_FORCE),
	encrypt_file,
};

static int decrypt_stream(const struct job *job, int fd)
{
	const struct options *options = job->options;
	struct stream stream;
	struct output *out;
	int err;

	if (hpke_options_suit_stream(&job->hpke))
		return BAD_USAGE;
	if (output_is_stream(options->out))
		return usage_error("%s is a stream, which is known to be authentic only at its end\n"
				   "Add --out FILE, naming a regular file: it appears then, or not at all.",
				   input_name(job->path));
	if (stream_read_header(&stream, fd, job->path))
		return -1;
	err = begin_long_output(&out, options, job->flags) ?:
	      stream_decrypt(out, &stream, &job->key, options->place.name, &job->hpke) ?: output_commit(out);
	output_end(out);
	return err;
}

/* Nothing here depends on why it failed, which the module does not tell. */
static int not_decrypted(const struct job *job)
{
	return fail("%s does not decrypt with '%s'\n"
		    "It was changed or cut short, or it is for another key.\n%s", input_name(job->path),
		    job->options->place.name, !ecn_is_rsa(job->key.type) ?
		    "Any --info, --aad, --aead, --kdf and --no-message must be the sender's." :
		    "It must be OAEP, with the same --hash; OpenSSL's default is PKCS#1 v1.5, or OAEP with sha1.\n"
		    RSA_ORACLES ".");
}

static int decrypt_message(const struct job *job, const uint8_t *in, size_t in_len)
{
	const struct ecn_key *key = &job->key;
	uint8_t message[HPKE_MAX_RESULT_LEN];
	int len, err;

	if (in_len > HPKE_MAX_LEN)
		return fail("%s is larger than %d bytes, which no ciphertext is, and does not start as a stream\n"
			    "Name a file that 'ecc-neon encrypt' wrote.", input_name(job->path), HPKE_MAX_LEN);
	len = ecn_is_rsa(key->type) ? ecn_rsa_decrypt(key, job->hash, message, in, in_len) :
				      hpke_open(key, &job->hpke, message, in, in_len);
	if (len == -EBADMSG || len == -EINVAL || len == -EMSGSIZE)
		err = not_decrypted(job);
	else if (len < 0)
		err = key_refused(job->options->place.name, len);
	else if (job->hpke.no_message)
		err = output_write(job->options->out, job->flags, message, job->hpke.export_len);
	else
		err = write_results(job->options, job->flags, message, len, job->hpke.export_len);
	OPENSSL_cleanse(message, sizeof(message));
	return err;
}

static int decrypt_input(const struct job *job, int fd)
{
	uint8_t in[HPKE_MAX_LEN + 1];
	ssize_t len = input_fill(fd, job->path, in, STREAM_MAGIC_LEN), rest = 0;

	if (len < 0)
		return -1;
	if (stream_recognise(in, len))
		return decrypt_stream(job, fd);
	if (len == STREAM_MAGIC_LEN)
		rest = input_fill(fd, job->path, in + len, sizeof(in) - len);
	return rest < 0 ? -1 : decrypt_message(job, in, len + rest);
}

static int decrypt_job(struct job *job)
{
	struct options *options = job->options;
	int fd, err;

	if (job->hpke.no_message && options->out)
		return usage_error("there is no message, so leave out --out");
	/* The secret is then the only result, and may go to standard output. */
	if (job->hpke.no_message) {
		options->out = options->secret;
		options->secret = NULL;
		job->flags |= OUTPUT_BINARY;
		if (options->place.force && guard_output(options->out))
			return -1;
	}

	err = take_name(options) ?: take_file(&job->path, options) ?:
	      store_open(&job->key, options->place.keyring, options->place.name) ?: fit_to_key(job) ?:
	      key_require(&job->key, options->place.name, ECN_USE_DECRYPT) ?: check_results(options, job->flags);
	if (err)
		return err;
	fd = input_open(job->path);
	if (fd < 0)
		return -1;
	err = decrypt_input(job, fd);
	close(fd);
	return err;
}

static int decrypt_file(struct options *options)
{
	return run_job(decrypt_job, options, OUTPUT_SECRET);
}

const struct command decrypt_command = {
	"decrypt", "NAME [FILE]", 2, "Decrypt what was encrypted to a key",
	"A stream is recognised, and needs --out: the file appears only if all of it is authentic.\n",
	OPTIONS(OPTION_INFO, OPTION_INFO_HEX, OPTION_AAD, OPTION_AAD_HEX, OPTION_AEAD, OPTION_KDF,
		OPTION_EXPORT, OPTION_EXPORT_LENGTH, OPTION_CONTEXT, OPTION_CONTEXT_HEX, OPTION_NO_MESSAGE,
		OPTION_HASH, OPTION_PADDING, OPTION_FROM, OPTION_OUT, OPTION_FORCE),
	decrypt_file,
};
