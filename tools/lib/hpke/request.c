// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <endian.h>
#include <errno.h>

#include "tools/lib/hpke/request.h"

static int request(const struct ecn_key *key, bool seal, const struct hpke_options *options, uint8_t *out,
		   const uint8_t *in, size_t len)
{
	const struct buffer *parts[] = { &options->info, &options->aad, &options->context };
	const struct ecc_neon_hpke_header plain = { .version = ECC_NEON_HPKE_VERSION }, header = {
		.version = ECC_NEON_HPKE_VERSION,
		.flags = options->no_message ? ECC_NEON_HPKE_NO_MESSAGE : 0,
		.kdf = htobe16(options->kdf ? options->kdf->id : 0),
		.aead = htobe16(options->aead ? options->aead->id : 0),
		.info_len = htobe16(options->info.len),
		.aad_len = htobe16(options->aad.len),
		.context_len = htobe16(options->context.len),
		.export_len = htobe16(options->export_len),
	};
	struct buffer text;
	int err, done;

	/* Every release of the module knows this form. */
	if (!memcmp(&header, &plain, sizeof(header)))
		return (seal ? ecn_key_encrypt : ecn_key_decrypt)(key, out, in, len);

	err = buffer_copy(&text, &header, sizeof(header));
	for (size_t i = 0; i < ARRAY_SIZE(parts); i++)
		err = err ?: buffer_append(&text, parts[i]->data, parts[i]->len);
	err = err ?: buffer_append(&text, in, len);
	done = err ? -ENOMEM : ecn_key_request(key, seal, out, HPKE_MAX_RESULT_LEN, text.data, text.len);
	buffer_wipe(&text);
	return done < 0 ? done : done - (int)options->export_len;
}

int hpke_seal(const struct ecn_key *key, const struct hpke_options *options,
	      uint8_t out[HPKE_MAX_RESULT_LEN], const uint8_t *in, size_t len)
{
	return request(key, true, options, out, in, len);
}

int hpke_open(const struct ecn_key *key, const struct hpke_options *options,
	      uint8_t out[HPKE_MAX_RESULT_LEN], const uint8_t *in, size_t len)
{
	return request(key, false, options, out, in, len);
}
