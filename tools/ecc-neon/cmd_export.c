// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* pubkey and handle: what may leave the kernel */
#include <openssl/objects.h>
#include <openssl/pem.h>
#include <string.h>

#include "include/uapi/ecc_neon.h"
#include "tools/common/handle.h"
#include "tools/ecc-neon/commands.h"
#include "tools/ecc-neon/kernel.h"
#include "tools/ecc-neon/keyfile.h"
#include "tools/ecc-neon/output.h"

int open_public_key(struct ecn_key *key, struct options *options)
{
	const struct ecn_curve *curve;
	struct key_material material;
	int err;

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
	err = key_stage(key, "ecc-neon public key", material.curve, ECN_USE_PUBLIC,
			ECC_NEON_KIND_PUBLIC, material.point, ecn_point_len(material.curve));
	key_material_wipe(&material);
	return err;
}

static int write_container(const struct options *options, const struct ecn_key *key)
{
	struct {
		struct ecc_neon_key_header header;
		uint8_t point[ECN_MAX_POINT_LEN];
	} container = { .header = { .version = ECC_NEON_VERSION, .kind = ECC_NEON_KIND_PUBLIC } };

	memcpy(container.header.magic, ECC_NEON_MAGIC, ECC_NEON_MAGIC_LEN);
	strcpy(container.header.curve, key->curve->name);
	memcpy(container.point, key->point, ecn_point_len(key->curve));
	return output_pem(options->out, force_flag(options), CONTAINER_LABEL, &container,
			  sizeof(container.header) + ecn_point_len(key->curve));
}

static int pubkey(struct options *options)
{
	const char *format = options->format ?: "pem";
	unsigned int flags = force_flag(options);
	uint8_t spki[ECN_MAX_SPKI_LEN];
	struct ecn_key key;
	size_t len;

	if (strcasecmp(format, "pem") && strcasecmp(format, "der") && strcasecmp(format, "raw"))
		return usage_error("--format is pem, der or raw, not '%s'", format);
	if (take_name(options))
		return BAD_USAGE;
	if (store_open(&key, options->place.keyring, options->place.name))
		return -1;

	if (!strcasecmp(format, "raw"))
		return output_write(options->out, flags | OUTPUT_BINARY, key.point,
				    ecn_point_len(key.curve));
	len = ecn_spki_encode(spki, key.curve, key.point);
	if (!strcasecmp(format, "pem"))
		return len ? output_pem(options->out, flags, PEM_STRING_PUBLIC, spki, len) :
			     write_container(options, &key);
	if (!len)
		return fail("%s has no OID, so its keys have no DER form\nUse --format pem or raw.",
			    key.curve->name);
	return output_write(options->out, flags | OUTPUT_BINARY, spki, len);
}

const struct command pubkey_command = {
	"pubkey", "NAME", 1, "Print a key's public half", NULL,
	OPTIONS({ "format FORMAT", "pem (default), der, or raw for the point alone" },
		OPTION_FROM, OPTION_OUT, OPTION_FORCE),
	pubkey,
};

static int copy_point_form(struct handle *handle, const struct ecn_key *key, const char *path)
{
	const ASN1_BIT_STRING *point;
	struct key_material material;
	int err = 0;

	if (keyfile_read_public(&material, path, NULL))
		return -1;
	point = material.cert ? X509_get0_pubkey_bitstr(material.cert) : NULL;
	if (!point) {
		err = fail("%s is not a certificate\nName the key's certificate.", input_name(path));
	} else if (material.curve != key->curve ||
		   memcmp(material.point, key->point, ecn_point_len(key->curve)) ||
		   ASN1_STRING_length(point) > (int)sizeof(handle->point)) {
		err = fail("%s is the certificate of another key than '%s'\n"
			   "Name the one that was issued for this key.", input_name(path),
			   handle->name);
	} else {
		handle->point_len = ASN1_STRING_length(point);
		memcpy(handle->point, ASN1_STRING_get0_data(point), handle->point_len);
	}
	key_material_wipe(&material);
	return err;
}

static int write_handle(struct options *options)
{
	struct handle handle = { };
	unsigned char *der;
	struct ecn_key key;
	size_t len;
	int err;

	if (take_name(options))
		return BAD_USAGE;
	if (store_open(&key, options->place.keyring, options->place.name) ||
	    key_require(&key, options->place.name, ECN_USE_SIGN))
		return -1;

	handle.curve = OBJ_sn2nid(key.curve->openssl);
	strcpy(handle.name, options->place.name);
	handle.point_len = ecn_point_len(key.curve);
	memcpy(handle.point, key.point, handle.point_len);
	if (options->cert && copy_point_form(&handle, &key, options->cert))
		return -1;

	len = handle_encode(&der, &handle);
	if (!len)
		return fail("'%s' cannot have a handle\nUse a key on a curve that this OpenSSL has.",
			    handle.name);
	err = output_pem(options->out, force_flag(options), PEM_STRING_PKCS8INF, der, len);
	OPENSSL_free(der);
	return err;
}

const struct command handle_command = {
	"handle", "NAME", 1, "Print a file that stands for a key in OpenSSL programs",
	"It holds no secret, and goes wherever a private key's file would, in a program\n"
	"that has the ecc_neon provider.\n",
	OPTIONS({ "cert FILE", "match this certificate, compressed point or not" },
		OPTION_FROM, OPTION_OUT, OPTION_FORCE),
	write_handle,
};
