/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The gen functions of OpenSSL's keymgmt interface. */
#ifndef ECN_PROVIDER_KEYGEN_H
#define ECN_PROVIDER_KEYGEN_H

#include "tools/provider/provider.h"

void *keygen_init(struct provider *prov, enum key_type type, int selection,
		  const OSSL_PARAM params[]);
OSSL_FUNC_keymgmt_gen_set_template_fn keygen_set_template;
OSSL_FUNC_keymgmt_gen_set_params_fn keygen_set_params;
OSSL_FUNC_keymgmt_gen_fn keygen_generate;
OSSL_FUNC_keymgmt_gen_cleanup_fn keygen_cleanup;

#endif
