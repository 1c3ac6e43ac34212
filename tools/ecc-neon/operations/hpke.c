// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <stdlib.h>

#include "tools/ecc-neon/operations/hpke.h"
#include "tools/lib/base/text.h"

static int take_bytes(struct buffer *bytes, const struct bytes_option *option, const char *name)
{
	if (option->text && option->hex)
		return usage_error("give --%s or --%s-hex, not both", name, name);
	if (option->text && buffer_copy(bytes, option->text, strlen(option->text)))
		return -1;
	if (option->hex) {
		if (buffer_init(bytes, strlen(option->hex) / 2))
			return -1;
		bytes->len = hex_decode(bytes->data, bytes->len, option->hex);
		if (!bytes->len)
			return usage_error("--%s-hex takes pairs of hex digits; for text there is --%s", name, name);
	}
	if (bytes->len > ECC_NEON_MAX_MESSAGE_LEN)
		return usage_error("--%s has %zu bytes, and the most is %d: give a hash of them", name, bytes->len,
				   ECC_NEON_MAX_MESSAGE_LEN);
	return 0;
}

static int take_algorithms(struct hpke_options *hpke, const struct options *options)
{
	hpke->kdf = options->kdf ? hpke_kdf_find(options->kdf) : NULL;
	hpke->aead = options->aead ? hpke_aead_find(options->aead) : NULL;
	if (options->kdf && !hpke->kdf)
		return usage_error("--kdf is sha256, sha384 or sha512, not '%s'", options->kdf);
	if (options->aead && !hpke->aead)
		return usage_error("--aead is aes-128-gcm, aes-256-gcm, chacha20-poly1305 or export-only, not '%s'",
				   options->aead);
	return 0;
}

static int take_export(struct hpke_options *hpke, const struct options *options)
{
	char *end;
	long len = strtol(options->export_length ?: "32", &end, 10);

	hpke->no_message = options->no_message || (hpke->aead && !hpke->aead->cipher);
	if (!options->secret)
		return hpke->no_message || hpke->context.len || options->export_length ?
		       usage_error("the exported secret's file is missing: add --export FILE") : 0;
	if (*end || len < 1 || len > ECC_NEON_MAX_MESSAGE_LEN)
		return usage_error("--export-length is a number of bytes from 1 to %d", ECC_NEON_MAX_MESSAGE_LEN);
	if (hpke->no_message && hpke->aad.len)
		return usage_error("--aad belongs to a message, and there is none: use --info or --context");
	hpke->export_len = len;
	return 0;
}

int take_hpke_options(struct hpke_options *hpke, const struct options *options)
{
	*hpke = (struct hpke_options){ };
	return take_bytes(&hpke->info, &options->info, "info") ?: take_bytes(&hpke->aad, &options->aad, "aad") ?:
	       take_bytes(&hpke->context, &options->context, "context") ?: take_algorithms(hpke, options) ?:
	       take_export(hpke, options);
}

void hpke_options_wipe(struct hpke_options *hpke)
{
	buffer_wipe(&hpke->info);
	buffer_wipe(&hpke->aad);
	buffer_wipe(&hpke->context);
}

int hpke_options_suit_type(const struct hpke_options *hpke, const struct ecn_type *type)
{
	const char *given = hpke->info.len ? "info" : hpke->aad.len ? "aad" : hpke->aead ? "aead" :
			    hpke->kdf ? "kdf" : hpke->export_len ? "export" : NULL;

	return given && ecn_is_rsa(type) ?
	       usage_error("--%s is for HPKE, and an RSA key has OAEP: leave it out", given) : 0;
}

int hpke_options_suit_stream(const struct hpke_options *hpke)
{
	return hpke->export_len ? usage_error("a stream exports no secret: leave out --export") : 0;
}
