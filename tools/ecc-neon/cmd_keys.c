// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* load, genkey and remove */
#include <errno.h>
#include <string.h>

#include "include/uapi/ecc_neon.h"
#include "tools/ecc-neon/commands.h"
#include "tools/ecc-neon/kernel.h"
#include "tools/ecc-neon/keyfile.h"

static int publish(const struct place *place, const struct ecn_key *key, const char *verb)
{
	if (store_publish(place, key->serial))
		return -1;
	if (key->use == ECN_USE_PUBLIC)
		note("%s '%s', a public key on %s", verb, place->name, key->curve->name);
	else
		note("%s '%s', a key on %s to %s with", verb, place->name, key->curve->name,
		     ecn_use_name(key->use));
	return 0;
}

static int load(struct options *options)
{
	const struct place *place = &options->place;
	const struct ecn_curve *curve;
	struct key_material material;
	struct ecn_key key;
	enum ecn_use use;
	int err;

	if (!options->nr_args)
		return usage_error("the key's file is missing");
	if (!place->name)
		return usage_error("the key needs a name: add --name NAME");
	if (options->public ? options->use : options->curve)
		return usage_error(options->public ? "a public key has no --use" :
						     "--curve goes only with --public");
	if (options->password.file && options->password.fd)
		return usage_error("give --password-file or --password-fd, not both");
	if (take_use(&use, options) || take_curve(&curve, options, NULL))
		return BAD_USAGE;
	if (store_check(place))
		return -1;

	if (options->public)
		err = keyfile_read_public(&material, *options->args, curve) ||
		      key_stage(&key, place->name, material.curve, use, ECC_NEON_KIND_PUBLIC,
				material.point, ecn_point_len(material.curve));
	else
		err = keyfile_read_private(&material, *options->args, &options->password) ||
		      key_stage(&key, place->name, material.curve, use, ECC_NEON_KIND_PRIVATE,
				material.secret, ecn_field_len(material.curve));
	if (!err && memcmp(key.point, material.point, ecn_point_len(key.curve)))
		err = fail("the module and OpenSSL disagree on the key's public half\n"
			   "Run 'ecc-neon selftest', and report this.");
	key_material_wipe(&material);
	return err ? -1 : publish(place, &key, "loaded");
}

const struct command load_command = {
	"load", "FILE --name NAME", 1, "Load a key from a file into the kernel",
	"FILE is PKCS#8 or SEC1, in PEM or DER, or PKCS#12; '-' is standard input.\n"
	"If it needs a password and no option gives one, the terminal is asked.\n",
	OPTIONS(OPTION_NAME, OPTION_USE, OPTION_TO, OPTION_GROUP,
		{ "password-file FILE", "the password is the first line of FILE" },
		{ "password-fd N", "the password is a line from descriptor N" },
		{ "public", "load a certificate's key, or a public key" },
		OPTION_RAW, OPTION_FORCE),
	load,
};

static int genkey(struct options *options)
{
	const struct place *place = &options->place;
	const struct ecn_curve *curve;
	struct ecn_key key;
	enum ecn_use use;

	if (take_name(options) || take_use(&use, options) ||
	    take_curve(&curve, options, "nist-p256"))
		return BAD_USAGE;
	if (store_check(place))
		return -1;
	if (!entropy_ready())
		note("waiting for the kernel to gather entropy");
	if (key_stage(&key, place->name, curve, use, ECC_NEON_KIND_GENERATE, NULL, 0) ||
	    publish(place, &key, "generated"))
		return -1;
	warn("'%s' cannot be saved, and will be lost at reboot\n"
	     "For a key that comes back, use 'ecc-neon provision'.", place->name);
	return 0;
}

const struct command genkey_command = {
	"genkey", "NAME", 1, "Generate a key in the kernel, until the next reboot", NULL,
	OPTIONS(OPTION_NAME, OPTION_CURVE, OPTION_USE, OPTION_TO, OPTION_GROUP, OPTION_FORCE),
	genkey,
};

static int remove_keys(struct options *options)
{
	struct entry *entries;
	struct ecn_key key;
	size_t i;
	int err = 0;

	if (!options->nr_args)
		return usage_error("the key's name is missing");

	/* Find them all first, so that a mistyped name removes nothing. */
	entries = allocate(options->nr_args * sizeof(*entries));
	for (i = 0; i < options->nr_args && !err; i++) {
		err = store_find(&entries[i], options->place.keyring, options->args[i]);
		if (!err && ecn_key_open(&key, entries[i].serial) == -EOPNOTSUPP)
			err = key_refused(options->args[i], -EOPNOTSUPP);
	}
	for (i = 0; i < options->nr_args && !err; i++) {
		/* Hold on to it, or there would be no right left to invalidate it. */
		keyctl_link(entries[i].serial, KEY_SPEC_PROCESS_KEYRING);
		if (keyctl_unlink(entries[i].serial, entries[i].keyring) < 0 && errno == EACCES) {
			err = fail("no permission to remove '%s' from the keyring '%s'\n"
				   "Run this as its owner.", options->args[i],
				   entries[i].keyring_name);
			break;
		}
		/* This ends any other link, and the use of a remembered serial number. */
		keyctl_invalidate(entries[i].serial);
		note("removed '%s'", options->args[i]);
	}
	free(entries);
	return err;
}

const struct command remove_command = {
	"remove", "NAME...", SIZE_MAX, "Destroy keys",
	"A provisioned key's recipe stays, and can bring it back.\n",
	OPTIONS(OPTION_FROM),
	remove_keys,
};
