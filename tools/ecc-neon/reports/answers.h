/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Known answers for each type, in hex. */
#ifndef ECN_CLI_ANSWERS_H
#define ECN_CLI_ANSWERS_H

#include "tools/lib/key/types.h"

/* What the signatures are of, after SHA-256 for ECDSA and RSA, and what the ciphertexts hold. */
#define ANSWER_MESSAGE	"ecc-neon known answer"

/**
 * struct answer - one curve's; NULL for what it cannot do
 * @curve: the curve's name
 * @secret: a raw private key, or RSA's in PKCS#1
 * @point: its public half
 * @peer: another public key
 * @shared: their shared secret; or that of the encapsulation in a post-quantum @ciphertext
 * @signature: by @secret; ECDSA's is in DER, and RSA's is PKCS#1 v1.5
 * @ciphertext: HPKE, or OAEP with SHA-256, to @point
 */
struct answer {
	const char *curve, *secret, *point, *peer, *shared, *signature, *ciphertext;
};

/* Ends with an empty one. */
extern const struct answer answers[];

static inline const struct answer *answer_for(const struct ecn_type *curve)
{
	const struct answer *answer = answers;

	while (answer->curve && ecn_type_find(answer->curve) != curve)
		answer++;
	return answer;
}

#endif
