// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/ecc-neon/cli/message.h"
#include "tools/ecc-neon/cli/options.h"
#include "tools/lib/base/output.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/module.h"
#include "tools/lib/key/rsa.h"

#define VALUE(name, letter, member)	{ name, letter, 1, offsetof(struct options, member) }
#define VALUES(name, member)		{ name, 0, MAX_REPEATS, offsetof(struct options, member) }
#define FLAG(name, letter, member)	{ name, letter, 0, offsetof(struct options, member) }

/* getopt's value for a long option is this plus its place in the table. */
#define LONG_OPTION	256

static const struct known_option {
	const char *name;
	char letter;
	unsigned int max_values;
	size_t offset;
} known[] = {
	VALUE("aad", 0, aad.text),
	VALUE("aad-hex", 0, aad.hex),
	VALUE("aead", 0, aead),
	FLAG("audit", 0, audit),
	FLAG("bundle", 0, bundle),
	VALUE("cert", 0, cert),
	VALUE("context", 0, context.text),
	VALUE("context-hex", 0, context.hex),
	VALUE("curve", 'c', curve),
	FLAG("detach", 0, detach),
	FLAG("expanded", 0, expanded),
	VALUE("export", 0, secret),
	VALUE("export-length", 0, export_length),
	FLAG("force", 'f', place.force),
	VALUE("format", 0, format),
	VALUE("group", 0, place.group),
	VALUE("handle", 0, handle),
	VALUE("hash", 0, hash),
	FLAG("help", 'h', help),
	VALUE("info", 0, info.text),
	VALUE("info-hex", 0, info.hex),
	FLAG("json", 0, json),
	VALUE("kdf", 0, kdf),
	FLAG("keep-source", 0, keep_source),
	VALUE("keyring", 'k', place.keyring),
	VALUE("label", 0, label),
	VALUE("lock-with", 0, lock_with),
	VALUE("master-file", 0, source.master_file),
	VALUE("name", 'n', place.name),
	FLAG("names", 0, names),
	FLAG("no-message", 0, no_message),
	VALUE("openssl-conf", 0, openssl_conf),
	VALUE("out", 'o', out),
	VALUE("padding", 0, padding),
	VALUE("password-fd", 0, password.fd),
	VALUE("password-file", 0, password.file),
	VALUE("peer", 0, peer),
	VALUE("pubkey", 0, pubkey),
	FLAG("public", 0, public),
	FLAG("quiet", 'q', quiet),
	VALUE("recipe", 0, recipe),
	VALUES("san", san),
	VALUE("seconds", 0, seconds),
	VALUE("secret", 0, secret),
	VALUE("signature", 's', signature),
	VALUE("socket", 0, socket),
	VALUE("source", 0, source.name),
	VALUE("source-file", 0, source.file),
	FLAG("stream", 0, stream),
	VALUE("subject", 0, subject),
	VALUE("type", 0, curve),
	VALUE("use", 0, use),
	VALUE("user", 0, place.user),
};

static const struct option_use implied[] = {
	{ "quiet", "print no notes, only warnings and errors" },
	{ "help", "print this" },
	{ }
};

static bool matches(const struct option_use *use, const struct known_option *option)
{
	size_t len = strcspn(use->spec, " ");

	return len == strlen(option->name) && !strncmp(use->spec, option->name, len);
}

static bool is_among(const struct option_use *use, const struct known_option *option)
{
	while (use->spec && !matches(use, option))
		use++;
	return use->spec;
}

static int store(struct options *options, const struct known_option *option)
{
	void *member = (char *)options + option->offset;
	const char **values = member;
	unsigned int count = 0;

	if (!option->max_values) {
		*(bool *)member = true;
		return 0;
	}
	while (count < option->max_values && values[count])
		count++;
	if (count == option->max_values)
		return usage_error("--%s is given %s", option->name,
				   count == 1 ? "twice" : "too often");
	if (!*optarg)
		return usage_error("the value of --%s is empty", option->name);
	values[count] = optarg;
	return 0;
}

/* Only the option's name is quoted: its value might be a password. */
static int unknown(const char *word)
{
	if (optopt > 0 && optopt < LONG_OPTION)
		return usage_error("there is no option -%c here", optopt);
	if (!strncmp(word, "--pass", 6))
		return usage_error("a password on the command line would be seen by every user\n"
				   "'load' takes --password-file or --password-fd, or asks.");
	if (optopt)
		return usage_error("%.*s takes no value", (int)strcspn(word, "="), word);
	return usage_error("there is no option %.*s here", (int)strcspn(word, "="), word);
}

int options_parse(struct options *options, const struct command *command, int argc, char **argv)
{
	struct option table[ARRAY_SIZE(known) + 1] = { }, *next = table;
	char letters[2 * ARRAY_SIZE(known) + 2] = ":", *letter = letters + 1;
	const char *word;
	size_t i;
	int c;

	for (i = 0; i < ARRAY_SIZE(known); i++) {
		if (!is_among(command->options, &known[i]) && !is_among(implied, &known[i]))
			continue;
		*next++ = (struct option){ known[i].name, !!known[i].max_values, NULL,
					   LONG_OPTION + i };
		if (known[i].letter)
			letter += sprintf(letter, known[i].max_values ? "%c:" : "%c",
					  known[i].letter);
	}

	while ((c = getopt_long(argc, argv, letters, table, NULL)) != -1) {
		word = argv[optind - 1];
		if (c == ':')
			return usage_error("%s needs a value", word);
		if (c == '?')
			return unknown(word);
		for (i = 0; c != (int)(LONG_OPTION + i) && c != known[i].letter; i++)
			;
		if (store(options, &known[i]))
			return BAD_USAGE;
	}

	options->password.read = password_read;
	options->args = argv + optind;
	options->nr_args = argc - optind;
	if (options->nr_args > command->max_args && !options->help)
		return usage_error("'%s' is one word too many", options->args[command->max_args]);
	return 0;
}

static void print_options(const struct option_use *use)
{
	const struct known_option *option;

	for (; use->spec; use++) {
		for (option = known; !matches(use, option); option++)
			;
		if (option->letter)
			printf("  -%c, --%-19s %s\n", option->letter, use->spec, use->help);
		else
			printf("      --%-19s %s\n", use->spec, use->help);
	}
}

void command_help(const struct command *command)
{
	printf("Usage: ecc-neon %s %s%s[OPTION...]\n\n%s.\n%s\nOptions:\n", command->name,
	       command->operands, *command->operands ? " " : "", command->summary,
	       command->details ?: "");
	print_options(command->options);
	print_options(implied);
}

int take_name(struct options *options)
{
	if (options->place.name)
		return options->nr_args ? usage_error("the key is named twice") : 0;
	if (!options->nr_args)
		return usage_error("the key's name is missing");
	options->place.name = *options->args++;
	options->nr_args--;
	return 0;
}

int take_file(const char **path, const struct options *options)
{
	*path = options->nr_args ? *options->args : "-";
	return options->nr_args > 1 ? usage_error("the key is named twice, or there are two files") :
				      0;
}

int take_curve(const struct ecn_type **curve, const struct options *options, const char *fallback)
{
	const char *name = options->curve ?: fallback;
	char other[SYSFS_LEN];

	*curve = name ? ecn_type_find(name) : NULL;
	if (!name || *curve)
		return 0;
	for (unsigned int i = 0; module_other_type(other, i); i++)
		if (!strcasecmp(name, other))
			return usage_error("%s is " OTHER_CURVE "\nUse it with keyctl.", other);
	if (!strncasecmp(name, "rsa", 3))
		return usage_error("'%s' is not one of the module's sizes of RSA\nChoose " RSA_TYPES ".",
				   name);
	return usage_error("the module has no curve '%s'\n'ecc-neon status' lists them.", name);
}

int take_use(enum ecn_use *use, const struct options *options)
{
	*use = options->use ? ecn_use_find(options->use) : ECN_USE_PUBLIC;
	if (options->use && !*use)
		return usage_error("--use is sign, derive or decrypt, not '%s'", options->use);
	return 0;
}

unsigned int force_flag(const struct options *options)
{
	return options->place.force ? OUTPUT_FORCE : 0;
}
