/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Public keys and signatures as SSH encodes them: RFC 5656 for ECDSA, RFC 8709 for Ed25519,
 * and RFC 8332 for RSA.
 */
#ifndef ECN_LIB_SSH_KEY_H
#define ECN_LIB_SSH_KEY_H

#include "tools/lib/key/rsa.h"
#include "tools/lib/keyfile/ssh_wire.h"

/* Fail unless SSH has the curve of @key, which is called @name. */
int ssh_require_curve(const struct ecn_key *key, const char *name);

/*
 * Read a key, or a certificate as far as its key.  False if it is damaged or of another
 * kind, which is for the caller to record.  A curve's point is not validated.
 */
bool ssh_get_key(struct ssh_reader *in, struct ecn_key *key);

/* The same for an RSA key of any size.  Wipe @parts, whatever the result. */
bool ssh_get_rsa(struct ssh_reader *in, struct rsa_parts *parts);

/* An mpint into @parts.  False if it is damaged or negative. */
bool ssh_get_part(struct ssh_reader *in, struct rsa_parts *parts, enum rsa_part part);

/*
 * The rest take only a type that SSH has.
 */

/* The flags of a request to an agent. */
#define SSH_RSA_SHA2_256	2
#define SSH_RSA_SHA2_512	4

/*
 * The NID of the hash that goes with the key's curve, or for RSA with @flags, where it may
 * be SHA-1.  NID_undef if the key signs whole messages.
 */
int ssh_hash(const struct ecn_key *key, uint32_t flags);

/* Each puts one string.  @sig is in ECN_SIG_P1363, or is RSA's with @hash, which is not SHA-1. */
void ssh_put_key(struct ssh_writer *out, const struct ecn_key *key);
void ssh_put_signature(struct ssh_writer *out, const struct ecn_key *key, int hash,
		       const uint8_t *sig);
void ssh_put_comment(struct ssh_writer *out, const char *comment);

/* A line for a .pub file or for authorized_keys.  The caller wipes it, whatever the result. */
int ssh_key_line(struct buffer *line, const struct ecn_key *key, const char *comment);

#endif
