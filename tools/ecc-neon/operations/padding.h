/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* --padding and --hash, for a key of @type.  Each returns 0 or BAD_USAGE. */
#ifndef ECN_CLI_PADDING_H
#define ECN_CLI_PADDING_H

#include "tools/ecc-neon/cli/options.h"
#include "tools/lib/key/key.h"

/* @hash is the NID that --hash gave. */
int take_signature_padding(enum ecn_padding *padding, const struct ecn_type *type, int hash,
			   const struct options *options);

/* Sets *@hash to OAEP's, if @type is RSA. */
int take_encryption_padding(int *hash, const struct ecn_type *type, const struct options *options);

#endif
