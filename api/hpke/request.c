// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "api/hpke/request.h"

static u16 load_be16(const u8 *in)
{
	return in[0] << 8 | in[1];
}

#define FIELD(header, name)	load_be16((header) + offsetof(struct ecc_neon_hpke_header, name))

/* Take a string of @len bytes off @in. */
static int take(struct ecc_der *in, struct ecc_der *string, size_t len)
{
	if (len > ECC_NEON_MAX_MESSAGE_LEN)
		return -EMSGSIZE;
	if (len > in->len)
		return -EINVAL;
	*string = (struct ecc_der){ in->data, len };
	in->data += len;
	in->len -= len;
	return 0;
}

static bool is_known(const struct ecc_hpke_request *req)
{
	return req->kdf_id <= ECC_NEON_KDF_HKDF_SHA512 &&
	       (req->aead_id <= ECC_NEON_AEAD_CHACHA20_POLY1305 ||
		req->aead_id == ECC_NEON_AEAD_EXPORT_ONLY);
}

/* Nothing that a caller gives may go unused. */
static bool is_consistent(const struct ecc_hpke_request *req)
{
	if (req->context.len && !req->export_len)
		return false;
	if (req->has_message)
		return req->aead_id != ECC_NEON_AEAD_EXPORT_ONLY;
	return req->export_len && !req->aad.len;
}

int ecc_hpke_request_parse(struct ecc_hpke_request *req, enum ecc_hpke_form form, struct ecc_der in)
{
	const struct ecc_der none = { in.data, 0 };
	struct ecc_der header;
	u8 flags;

	*req = (struct ecc_hpke_request){
		.aead_id = ECC_NEON_AEAD_AES_256_GCM, .has_message = true,
		.info = none, .aad = none, .context = none, .text = in,
	};
	if (form == ECC_HPKE_PLAIN)
		return 0;

	/* Another version may have a header of another size. */
	if (in.len && in.data[0] != ECC_NEON_HPKE_VERSION)
		return -EPROTONOSUPPORT;
	if (take(&req->text, &header, sizeof(struct ecc_neon_hpke_header)))
		return -EINVAL;

	flags = header.data[offsetof(struct ecc_neon_hpke_header, flags)];
	req->has_message = !(flags & ECC_NEON_HPKE_NO_MESSAGE);
	req->kdf_id = FIELD(header.data, kdf);
	req->aead_id = FIELD(header.data, aead) ?: req->aead_id;
	req->export_len = FIELD(header.data, export_len);
	if (flags & ~ECC_NEON_HPKE_NO_MESSAGE || !is_known(req))
		return -EPROTONOSUPPORT;
	if (req->export_len > ECC_NEON_MAX_MESSAGE_LEN)
		return -EMSGSIZE;

	return take(&req->text, &req->info, FIELD(header.data, info_len)) ?:
	       take(&req->text, &req->aad, FIELD(header.data, aad_len)) ?:
	       take(&req->text, &req->context, FIELD(header.data, context_len)) ?:
	       is_consistent(req) ? 0 : -EINVAL;
}
