// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* keyfile: what 'openssl genpkey' and 'openssl pkey' do for ML-KEM from 3.5 on, and for no hybrid */
#include <errno.h>
#include <openssl/pem.h>
#include <openssl/rand.h>

#include "tools/ecc-neon/commands.h"
#include "tools/lib/base/output.h"
#include "tools/lib/base/path.h"
#include "tools/lib/base/text.h"
#include "tools/lib/kem/kem.h"
#include "tools/lib/key/module.h"
#include "tools/lib/keyfile/keyfile.h"
#include "tools/lib/keyfile/pq_file.h"

static bool is_pkcs8(const char *format)
{
	return !strcasecmp(format, "pem") || !strcasecmp(format, "der");
}

static int not_post_quantum(const struct ecn_type *type)
{
	return fail("this command is for post-quantum keys, and %s is not one\n"
		    "Use 'openssl genpkey' or 'openssl pkey'.", type->name);
}

static int check_options(const struct ecn_type *type, const struct options *options)
{
	const char *format = options->format ?: "pem";

	if (!is_pkcs8(format) && strcasecmp(format, "raw") && (options->public || strcasecmp(format, "hex")))
		return usage_error("--format is pem, der, raw or, for a seed, hex; not '%s'", format);
	if (!options->nr_args && !type)
		return usage_error("name a key's file, or the --type of a new key");
	if (!options->nr_args && options->public)
		return usage_error("--public needs a key's file: a new key's private half would be lost");
	if (options->public && (options->expanded || options->lock_with))
		return usage_error("--expanded and --lock-with are for a private key");
	if (options->password.file && options->password.fd)
		return usage_error("give --password-file or --password-fd, not both");
	if (!options->nr_args && (options->password.file || options->password.fd))
		return usage_error("that password is for reading a file; encrypt the new one with --lock-with");
	if (options->public && path_same(options->out, *options->args))
		return fail("%s is the key's own file\nWrite its public half to another.", options->out);
	return type && !ecn_is_pq(type) ? not_post_quantum(type) : 0;
}

static int generate(struct key_material *material, const struct ecn_type *type)
{
	struct buffer *seed = &material->secret;

	material->key.type = type;
	if (buffer_init(seed, ecn_pq(type)->seed_len))
		return -1;
	mention_entropy();
	return RAND_priv_bytes(seed->data, seed->len) > 0 ? 0 : kem_failed(type, -EIO);
}

static int write_seed(const struct buffer *seed, bool in_hex, const char *path, unsigned int flags)
{
	char hex[2 * ECN_MAX_SEED_LEN + 1];
	int err;

	if (!in_hex)
		return output_write(path, flags | OUTPUT_BINARY, seed->data, seed->len);
	hex_encode(hex, seed->data, seed->len)[2 * seed->len] = '\n';
	err = output_write(path, flags, hex, 2 * seed->len + 1);
	OPENSSL_cleanse(hex, sizeof(hex));
	return err;
}

static int write_pkcs8(const struct key_material *material, bool in_pem, const struct options *options,
		       unsigned int flags)
{
	struct buffer text = { }, line = { }, der = { };
	const char *password = NULL;
	int err = 0;

	if (options->lock_with) {
		err = password_read(&text, &(struct password_source){ .file = options->lock_with }, "");
		password = err ? NULL : password_line(&line, &text);
		if (!password)
			err = -1;
		else if (!*password)
			err = fail("the first line of %s is empty\nPut the password there.",
				   input_name(options->lock_with));
	}
	err = err ?: mlkem_write_private(&der, material->key.type, material->secret.data, options->expanded,
					 password);
	if (!err && in_pem)
		err = output_pem(options->out, flags, password ? PEM_STRING_PKCS8 : PEM_STRING_PKCS8INF, der.data,
				 der.len);
	else if (!err)
		err = output_write(options->out, flags | OUTPUT_BINARY, der.data, der.len);
	buffer_wipe(&der);
	buffer_wipe(&line);
	buffer_wipe(&text);
	return err;
}

static int write_private(const struct key_material *material, const struct options *options)
{
	const struct ecn_type *type = material->key.type;
	const char *format = options->format ?: ecn_has_oid(type) ? "pem" : "hex";
	unsigned int flags = force_flag(options) | OUTPUT_SECRET;

	if (!ecn_has_oid(type) && (is_pkcs8(format) || options->expanded || options->lock_with))
		return usage_error("%s has no PKCS#8: its file is the seed alone, in --format hex or raw",
				   type->name);
	if (is_pkcs8(format))
		return write_pkcs8(material, !strcasecmp(format, "pem"), options, flags);
	if (options->expanded || options->lock_with)
		return usage_error("--expanded and --lock-with are for PKCS#8, which is --format pem or der");
	return write_seed(&material->secret, !strcasecmp(format, "hex"), options->out, flags);
}

static int keyfile(struct options *options)
{
	struct key_material material = { };
	const struct ecn_type *type;
	int err;

	err = take_curve(&type, options, NULL) ?: check_options(type, options) ?:
	      output_check(options->out, force_flag(options));
	if (err)
		return err;
	load_old_ciphers();
	err = options->nr_args ? keyfile_read_private(&material, *options->args, type, &options->password) :
				 generate(&material, type);
	if (!err && !ecn_is_pq(material.key.type))
		err = not_post_quantum(material.key.type);
	if (!err)
		err = options->public ? write_public_key(&material.key, options->format ?: "pem", options) :
					write_private(&material, options);
	key_material_wipe(&material);
	return err;
}

const struct command keyfile_command = {
	"keyfile", "{FILE | --type TYPE}", 1, "Make or convert the file of a post-quantum key",
	"Without FILE, a new key is made, outside the kernel.  ML-KEM is written as PKCS#8,\n"
	"and a hybrid as its seed in hex.  This needs no module.\n",
	OPTIONS({ "type TYPE", "of the new key, or of a FILE that is a bare seed" },
		{ "public", "write the public half" },
		{ "format FORMAT", "pem or der; or hex or raw for the seed alone" },
		{ "expanded", "put the expanded key beside the seed" },
		{ "lock-with FILE", "encrypt it with the password in this file" },
		{ "password-file FILE", "the password for reading is the first line of FILE" },
		{ "password-fd N", "or a line from descriptor N" }, OPTION_OUT, OPTION_FORCE),
	keyfile,
};
