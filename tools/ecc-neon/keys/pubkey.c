// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* pubkey, and opening the key that a command is about */
#include <openssl/pem.h>
#include <string.h>

#include "tools/ecc-neon/commands.h"
#include "tools/lib/base/output.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/public.h"
#include "tools/lib/key/stage.h"
#include "tools/lib/keyfile/keyfile.h"
#include "tools/lib/keyfile/ssh_key.h"

int open_entry(struct entry *entry, struct ecn_key *key, const struct options *options)
{
	int err;

	if (store_find(entry, options->place.keyring, options->place.name))
		return -1;
	err = ecn_key_open(key, entry->serial);
	return err ? open_refused(options->place.name, entry->serial, err) : 0;
}

int read_public_key(struct ecn_key *key, struct options *options)
{
	const struct ecn_type *curve;
	struct key_material material;

	if (!options->pubkey) {
		if (options->curve)
			return usage_error("--curve goes only with --pubkey");
		return take_name(options) ?:
		       store_open(key, options->place.keyring, options->place.name);
	}
	if (take_curve(&curve, options, NULL))
		return BAD_USAGE;
	if (!strcmp(options->pubkey, "-") && (!options->nr_args || !strcmp(*options->args, "-")))
		return usage_error("the key and the data cannot both be standard input");
	if (keyfile_read_public(&material, options->pubkey, curve))
		return -1;

	options->place.name = input_name(options->pubkey);
	*key = material.key;
	key_material_wipe(&material);
	return 0;
}

int open_public_key(struct ecn_key *key, struct options *options)
{
	int err = read_public_key(key, options);

	return err || !options->pubkey ? err : key_stage_public(key, "ecc-neon public key", key);
}

static int write_container(const struct options *options, const struct ecn_key *key)
{
	struct {
		struct ecc_neon_key_header header;
		uint8_t point[ECN_MAX_POINT_LEN];
	} container = { .header = ecn_header(ECC_NEON_KIND_PUBLIC, key->type, ECN_USE_PUBLIC) };

	memcpy(container.point, key->point, ecn_point_len(key->type));
	return output_pem(options->out, force_flag(options), CONTAINER_LABEL, &container,
			  sizeof(container.header) + ecn_point_len(key->type));
}

static int write_ssh(const struct options *options, const struct ecn_key *key)
{
	struct buffer line = { };
	int err;

	err = ssh_require_curve(key, options->place.name) ?:
	      ssh_key_line(&line, key, options->place.name) ?:
	      output_write(options->out, force_flag(options), line.data, line.len);
	buffer_wipe(&line);
	return err;
}

int write_public_key(const struct ecn_key *key, const char *format, const struct options *options)
{
	unsigned int flags = force_flag(options);
	struct buffer spki;
	int err;

	if (!strcasecmp(format, "ssh"))
		return write_ssh(options, key);
	if (!strcasecmp(format, "raw"))
		return output_write(options->out, flags | OUTPUT_BINARY, key->point,
				    ecn_point_len(key->type));
	if (!strcasecmp(format, "pem") && !ecn_has_oid(key->type))
		return write_container(options, key);
	if (public_to_spki(&spki, key))
		return -1;
	if (!strcasecmp(format, "pem"))
		err = output_pem(options->out, flags, PEM_STRING_PUBLIC, spki.data, spki.len);
	else
		err = output_write(options->out, flags | OUTPUT_BINARY, spki.data, spki.len);
	buffer_wipe(&spki);
	return err;
}

static int pubkey(struct options *options)
{
	const char *format = options->format ?: "pem";
	struct ecn_key key;

	if (strcasecmp(format, "pem") && strcasecmp(format, "der") && strcasecmp(format, "raw") &&
	    strcasecmp(format, "ssh"))
		return usage_error("--format is pem, der, ssh or raw, not '%s'", format);
	return take_name(options) ?: store_open(&key, options->place.keyring, options->place.name) ?:
	       write_public_key(&key, format, options);
}

const struct command pubkey_command = {
	"pubkey", "NAME", 1, "Print a key's public half", NULL,
	OPTIONS({ "format FORMAT", "pem (default), der, ssh, or raw for the point alone" },
		OPTION_FROM, OPTION_OUT, OPTION_FORCE),
	pubkey,
};
