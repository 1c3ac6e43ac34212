/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* HPKE in the module, with options.  As in key.h, a failure is a negative errno. */
#ifndef ECN_LIB_HPKE_REQUEST_H
#define ECN_LIB_HPKE_REQUEST_H

#include "tools/lib/hpke/suite.h"

#define HPKE_MAX_RESULT_LEN	(HPKE_MAX_LEN + ECC_NEON_MAX_MESSAGE_LEN)

/* Each returns the length of the ciphertext or the message.  The exported secret follows that. */
int hpke_seal(const struct ecn_key *key, const struct hpke_options *options,
	      uint8_t out[HPKE_MAX_RESULT_LEN], const uint8_t *in, size_t len);
int hpke_open(const struct ecn_key *key, const struct hpke_options *options,
	      uint8_t out[HPKE_MAX_RESULT_LEN], const uint8_t *in, size_t len);

#endif
