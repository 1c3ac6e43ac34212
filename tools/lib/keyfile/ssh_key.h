/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Public keys and signatures as SSH encodes them: RFC 5656 for ECDSA, RFC 8709 for Ed25519. */
#ifndef ECN_LIB_SSH_KEY_H
#define ECN_LIB_SSH_KEY_H

#include "tools/lib/key/key.h"
#include "tools/lib/keyfile/ssh_wire.h"

/* Fail unless SSH has the curve of @key, which is called @name. */
int ssh_require_curve(const struct ecn_key *key, const char *name);

/*
 * Read a key, or a certificate as far as its key.  False if it is damaged or of another
 * kind, and nothing is recorded.  The point is not validated.
 */
bool ssh_get_key(struct ssh_reader *in, struct ecn_key *key);

/*
 * The rest take only a curve that SSH has.
 */

/* The name of the hash that goes with the key's curve; NULL if it signs whole messages. */
const char *ssh_hash_name(const struct ecn_key *key);

/* Each puts one string.  @pair is in ECN_SIG_P1363. */
void ssh_put_key(struct ssh_writer *out, const struct ecn_key *key);
void ssh_put_signature(struct ssh_writer *out, const struct ecn_key *key, const uint8_t *pair);
void ssh_put_comment(struct ssh_writer *out, const char *comment);

/* A line for a .pub file or for authorized_keys.  The caller wipes it, whatever the result. */
int ssh_key_line(struct buffer *line, const struct ecn_key *key, const char *comment);

#endif
