/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The options of HPKE, which encrypt and decrypt share. */
#ifndef ECN_CLI_HPKE_H
#define ECN_CLI_HPKE_H

#include "tools/ecc-neon/cli/options.h"
#include "tools/lib/hpke/suite.h"

#define OPTION_INFO		{ "info TEXT", "HPKE's info, which both sides must give" }
#define OPTION_INFO_HEX		{ "info-hex HEX", "the same, for any bytes" }
#define OPTION_AAD		{ "aad TEXT", "associated data, which both sides must give" }
#define OPTION_AAD_HEX		{ "aad-hex HEX", "the same, for any bytes" }
#define OPTION_AEAD		{ "aead AEAD", "aes-256-gcm (default), aes-128-gcm, chacha20-poly1305" }
#define OPTION_KDF		{ "kdf KDF", "sha256, sha384 or sha512 (default: the key's own)" }
#define OPTION_EXPORT		{ "export FILE", "also write an exported secret to FILE" }
#define OPTION_EXPORT_LENGTH	{ "export-length N", "of N bytes (default: 32)" }
#define OPTION_CONTEXT		{ "context TEXT", "and for this context" }
#define OPTION_CONTEXT_HEX	{ "context-hex HEX", "the same, for any bytes" }
#define OPTION_NO_MESSAGE	{ "no-message", "only export; implied by --aead export-only" }

/* Returns as a command does.  The caller wipes @hpke, whatever the result. */
int take_hpke_options(struct hpke_options *hpke, const struct options *options);
void hpke_options_wipe(struct hpke_options *hpke);

/* Each returns 0 or BAD_USAGE. */
int hpke_options_suit_type(const struct hpke_options *hpke, const struct ecn_type *type);
int hpke_options_suit_stream(const struct hpke_options *hpke);

#endif
