/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * The formats in which keys arrive and leave: PKCS#8, SPKI and the container.  The
 * readers step over a private key and never look at its bytes.  This needs only
 * compat/base.h, so it also builds in user space.
 */
#ifndef ECC_API_KEYS_PAYLOAD_H
#define ECC_API_KEYS_PAYLOAD_H

#include "api/keys/type.h"
#include "include/uapi/ecc_neon.h"

#define ECC_TAG_LEN	8

/**
 * struct ecc_payload - what a payload says; its strings point into the payload
 * @type: the key type; INDIRECT has none
 * @kind: an ECC_NEON_KIND_*, but never OPTIONS, or DER, which becomes PRIVATE or PUBLIC
 * @use: an ECC_NEON_USE_*
 * @defer_public: leave a private key's public half until it is asked for
 * @dialect: that of @secret and @public
 * @options: ECC_NEON_OPTION_*
 * @seal_source: the serial number that came with ECC_NEON_OPTION_SEAL
 * @source: PROVISION, SEALED: the source's serial number; INDIRECT: the logon key's
 * @label: PROVISION: the label
 * @sealed: SEALED: the sealed form
 * @secret: PRIVATE: the private half
 * @public: PUBLIC, and PRIVATE if it has one: the public half, not checked in any way
 */
struct ecc_payload {
	struct ecc_type *type;
	u8 kind;
	u8 use;
	bool defer_public;
	enum ecc_dialect dialect;
	u32 options;
	u32 seal_source;
	u32 source;
	struct ecc_der label;
	struct ecc_der sealed;
	struct ecc_der secret;
	struct ecc_der public;
};

/*
 * -EBADMSG if and only if @data is neither a container nor DER that names one of
 * our types which needs none.  Otherwise it fails with -EINVAL, -EPROTONOSUPPORT,
 * -ENOENT or -EOPNOTSUPP.  The caller has locked the registry.
 */
int __must_check ecc_payload_parse(struct ecc_payload *payload, const u8 *data, size_t len);

bool ecc_is_container(const u8 *data, size_t len);

/* Write a container's header, and return its length. */
unsigned int ecc_container_put_header(u8 *out, const struct ecc_type *type, u8 kind, u8 use);

/* Parse a key file, which was @contained or plain.  Leaves @use as it is. */
int __must_check ecc_key_file_parse(struct ecc_payload *payload, struct ecc_der in, bool contained);

/* Zero if @type has no key files.  Only a type with a coding needs @raw, the public key. */
unsigned int ecc_spki_len(const struct ecc_type *type, const u8 *raw);

/* Encode a raw public key, of a type that has an SPKI.  Returns ecc_spki_len(). */
unsigned int ecc_spki_put(u8 *out, const struct ecc_type *type, const u8 *raw);

/* ECC_TAG_LEN bytes by which people know a raw public key: the end of its first number. */
static inline const u8 *ecc_public_tag(const struct ecc_type *type, const u8 *raw)
{
	return raw + type->marker.len + min(ecc_bare_len(type), DIV_ROUND_UP(type->bits, 8)) -
	       ECC_TAG_LEN;
}

/*
 * Find the bare key in @peer, which is bare, raw or SPKI.  NULL if it is none of them.
 * @type has no coding.
 */
const u8 *ecc_peer_unwrap(const struct ecc_type *type, struct ecc_der peer);

#endif
