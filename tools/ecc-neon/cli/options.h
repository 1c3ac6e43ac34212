/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The command line. */
#ifndef ECN_CLI_OPTIONS_H
#define ECN_CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

#include "tools/ecc-neon/cli/password.h"
#include "tools/lib/identity/source.h"
#include "tools/lib/keyring/place.h"

/* What a command returns, in place of -1, when the fault is in its command line. */
#define BAD_USAGE	(-2)
#define usage_error(...)	(record_failure(__VA_ARGS__), BAD_USAGE)

#define MAX_REPEATS	64

/* Bytes, as --NAME gives them or --NAME-hex. */
struct bytes_option {
	const char *text, *hex;
};

/* An option that was not given is NULL or false. */
struct options {
	struct place place;
	struct source source;
	struct password_source password;
	const char *cert, *curve, *format, *handle, *hash, *label, *openssl_conf, *out, *padding,
		   *peer, *pubkey, *recipe, *seconds, *signature, *socket, *subject, *use;
	const char *aead, *export_length, *kdf, *lock_with, *secret;
	struct bytes_option aad, context, info;
	const char *san[MAX_REPEATS + 1];	/* ends with NULL */
	bool audit, bundle, detach, expanded, help, json, keep_source, names, no_message, public, quiet,
	     stream;

	char **args;
	size_t nr_args;
};

/* An option as one command takes it: "curve CURVE" or "force", and its line of help. */
struct option_use {
	const char *spec;
	const char *help;
};

/**
 * struct command - a subcommand
 * @name: its name
 * @operands: what follows the name, for the usage line
 * @max_args: the most operands that it takes
 * @summary: one line for the list of commands
 * @details: further lines for its own help, or NULL
 * @options: ends with an empty one; --help and --quiet are implied
 * @run: returns 0, -1 or BAD_USAGE
 */
struct command {
	const char *name;
	const char *operands;
	size_t max_args;
	const char *summary;
	const char *details;
	const struct option_use *options;
	int (*run)(struct options *options);
};

#define OPTIONS(...)	((const struct option_use[]){ __VA_ARGS__, { } })

#define OPTION_NAME	{ "name NAME", "the key's name" }
#define OPTION_CURVE	{ "curve CURVE", "one that 'ecc-neon status' lists (default: nist-p256)" }
#define OPTION_TYPE	{ "type TYPE", "the same as --curve, as in rsa2048 or mlkem768-x25519" }
#define OPTION_RAW	{ "curve CURVE", "the curve of a public key that is a raw point" }
#define OPTION_USE	{ "use USE", "sign, derive or decrypt (default: the first it can)" }
#define OPTION_RAW_TYPE	{ "type TYPE", "the same as --curve" }
#define OPTION_FROM	{ "keyring KEYRING", "look only in this keyring" }
#define OPTION_TO	{ "keyring KEYRING", "@u (default), @s, or a name; made if need be" }
#define OPTION_GROUP	{ "group GROUP", "let this group use the key, in a named keyring" }
#define OPTION_USER	{ "user USER", "or this user" }
#define OPTION_KEEP	{ "keep-source", "leave the source and its master in the keyrings" }
#define OPTION_RECIPE	{ "recipe PATH", "its recipe, or a folder (default: the usual ones)" }
#define OPTION_SUBJECT	{ "subject SUBJECT", "as in /O=Maker/CN=gw (default: its certificate's)" }
#define OPTION_SAN	{ "san NAME", "as in DNS:gw.example or IP:192.0.2.1; repeatable" }
#define OPTION_OUT	{ "out FILE", "write to FILE, not to standard output" }
#define OPTION_FORCE	{ "force", "replace what exists" }
#define OPTION_JSON	{ "json", "print JSON" }

/* @argv[0] is the command's name. */
int options_parse(struct options *options, const struct command *command, int argc, char **argv);
void command_help(const struct command *command);

/*
 * Each of these returns 0 or BAD_USAGE.
 */

/* Set place.name from the first operand, and drop that, unless --name has set it. */
int take_name(struct options *options);

/* The one operand that may be left, or "-". */
int take_file(const char **path, const struct options *options);

int take_curve(const struct ecn_type **curve, const struct options *options, const char *fallback);

/* ECN_USE_PUBLIC if there is no --use. */
int take_use(enum ecn_use *use, const struct options *options);

/* OUTPUT_FORCE, or 0. */
unsigned int force_flag(const struct options *options);

#endif
