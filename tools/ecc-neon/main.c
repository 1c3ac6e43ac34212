// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* ecc-neon: keys that stay in the kernel, from the command line. */
#include <errno.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

#include "tools/ecc-neon/commands.h"
#include "tools/lib/identity/guard.h"
#include "tools/lib/key/stage.h"

#define EXIT_USAGE	2

static const struct {
	const char *heading;
	const struct command *command;
} commands[] = {
	{ "Keys", &load_command },
	{ NULL, &genkey_command },
	{ NULL, &provision_command },
	{ NULL, &restore_command },
	{ NULL, &list_command },
	{ NULL, &pubkey_command },
	{ NULL, &handle_command },
	{ NULL, &remove_command },
	{ NULL, &keyfile_command },
	{ "Certificates", &csr_command },
	{ NULL, &cert_command },
	{ NULL, &rotate_command },
	{ "Operations", &sign_command },
	{ NULL, &verify_command },
	{ NULL, &derive_command },
	{ NULL, &encapsulate_command },
	{ NULL, &decapsulate_command },
	{ NULL, &encrypt_command },
	{ NULL, &decrypt_command },
	{ NULL, &agent_command },
	{ "Reports", &status_command },
	{ NULL, &selftest_command },
	{ NULL, &bench_command },
	{ NULL, &doctor_command },
};

static void print_help(FILE *out)
{
	size_t i;

	fputs("Usage: ecc-neon COMMAND [ARGUMENT...] [OPTION...]\n\n"
	      "Use elliptic-curve, RSA and ML-KEM keys that stay in the kernel's ecc_neon module.\n", out);
	for (i = 0; i < ARRAY_SIZE(commands); i++) {
		if (commands[i].heading)
			fprintf(out, "\n%s:\n", commands[i].heading);
		fprintf(out, "  %-13s%s\n", commands[i].command->name, commands[i].command->summary);
	}
	fputs("\nFor example:\n"
	      "    ecc-neon load key.pem --name gw\n"
	      "    ecc-neon sign gw firmware.bin --out firmware.sig\n\n"
	      "'ecc-neon COMMAND --help' has the options, and 'man ecc-neon' has it all.\n", out);
}

static int run(const struct command *command, int argc, char **argv)
{
	struct options options = { };
	int err;

	err = options_parse(&options, command, argc, argv);
	if (err)
		return err;
	if (options.help) {
		command_help(command);
		return 0;
	}
	print_remarks(options.quiet);

	/* No core file, since secrets pass through. */
	prctl(PR_SET_DUMPABLE, 0);
	/* OPENSSL_CONF may name our own provider, which must not stand in for OpenSSL here. */
	OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);
	/*
	 * A service's session keyring does not lead to the user keyring, and a key that keyctl
	 * has added yields only to a process that has such a path.
	 */
	keyctl_link(KEY_SPEC_USER_KEYRING, STAGE);

	/* With a source, --out is a recipe, which has a guard of its own. */
	if (options.place.force && !options.source.name && !options.source.file &&
	    guard_output(options.out))
		return -1;
	return command->run(&options);
}

static int dispatch(int argc, char **argv)
{
	bool help = !strcmp(*argv, "help") || !strcmp(*argv, "--help") || !strcmp(*argv, "-h");
	const char *name = argv[help];
	const struct command *command;
	size_t i;
	int err;

	if (!name) {
		print_help(stdout);
		return 0;
	}
	if (!strcmp(name, "--version")) {
		puts("ecc-neon " TOOLS_VERSION);
		return 0;
	}
	if (help && !strcmp(name, "curves")) {
		for (i = 0; ecn_type_at(i); i++)
			puts(ecn_type_at(i)->name);
		return 0;
	}
	for (i = 0; i < ARRAY_SIZE(commands); i++) {
		command = commands[i].command;
		if (strcmp(name, command->name))
			continue;
		if (help) {
			command_help(command);
			return 0;
		}
		err = run(command, argc, argv);
		return err != BAD_USAGE ? err :
		       usage_error("%s\nSee 'ecc-neon %s --help'.", failure(), name);
	}
	return usage_error("there is no command '%s'\nSee 'ecc-neon --help'.", name);
}

int main(int argc, char **argv)
{
	int err;

	if (argc < 2) {
		print_help(stderr);
		return EXIT_USAGE;
	}
	err = dispatch(argc - 1, argv + 1);
	if (fflush(stdout) || ferror(stdout))
		err = fail("cannot write standard output: %s", strerror(errno));
	if (!err)
		return EXIT_SUCCESS;
	print_failure();
	return err == BAD_USAGE ? EXIT_USAGE : EXIT_FAILURE;
}
