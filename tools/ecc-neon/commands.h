/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The subcommands. */
#ifndef ECN_CLI_COMMANDS_H
#define ECN_CLI_COMMANDS_H

#include "tools/ecc-neon/cli/message.h"
#include "tools/ecc-neon/cli/options.h"
#include "tools/lib/keyring/store.h"

extern const struct command load_command, genkey_command, keyfile_command, remove_command;
extern const struct command provision_command, restore_command;
extern const struct command list_command, pubkey_command, handle_command;
extern const struct command csr_command, cert_command, rotate_command;
extern const struct command sign_command, verify_command, agent_command;
extern const struct command derive_command, encrypt_command, decrypt_command;
extern const struct command encapsulate_command, decapsulate_command;
extern const struct command status_command, selftest_command, bench_command, doctor_command;

/*
 * The public key of --pubkey, or else the key that the first operand names.  Either
 * way, place.name is what to call it afterwards.  Returns as a command does.
 */
int open_public_key(struct ecn_key *key, struct options *options);

/* The same, but a key from a file is not given to the module, which need not be there. */
int read_public_key(struct ecn_key *key, struct options *options);

/* Write a public half to --out.  @format is pem, der, ssh or raw. */
int write_public_key(const struct ecn_key *key, const char *format, const struct options *options);

/* The key that place.name and place.keyring name, and where it is. */
int open_entry(struct entry *entry, struct ecn_key *key, const struct options *options);

#endif
