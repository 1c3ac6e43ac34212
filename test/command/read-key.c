// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * The command's file readers, without the kernel:
 *
 *	read-key private FILE [PASSWORD-FILE]	prints the public key in PEM, then the secret in hex
 *	read-key public FILE [CURVE]		prints the public key in PEM
 *	read-key recipe FILE			prints the recipe as it would be written
 */
#include <stdio.h>
#include <string.h>

#include "tools/ecc-neon/cli/message.h"
#include "tools/ecc-neon/cli/password.h"
#include "tools/lib/base/output.h"
#include "tools/lib/base/text.h"
#include "tools/lib/identity/recipe.h"
#include "tools/lib/key/public.h"
#include "tools/lib/keyfile/keyfile.h"

static int show_recipe(const char *path)
{
	struct recipe recipe;
	int err;

	err = recipe_read(&recipe, path);
	recipe.path = NULL;
	err = err ?: recipe_write(&recipe, 0);
	recipe_free(&recipe);
	return err;
}

static int show_key(bool private, const char *path, const char *extra)
{
	struct password_source password = { .read = password_read, .file = extra };
	char hex[2 * ECC_NEON_MAX_PAYLOAD_LEN + 1];
	struct key_material key;
	struct buffer spki;
	int err;

	if (private ? keyfile_read_private(&key, path, NULL, &password) :
		      keyfile_read_public(&key, path, extra ? ecn_type_find(extra) : NULL))
		return -1;
	err = public_to_spki(&spki, &key.key) ?:
	      output_pem(NULL, 0, "PUBLIC KEY", spki.data, spki.len);
	buffer_wipe(&spki);
	if (private)
		puts(hex_encode(hex, key.secret.data, key.secret.len));
	key_material_wipe(&key);
	return err;
}

int main(int argc, char **argv)
{
	if (argc < 3)
		return 2;
	load_old_ciphers();
	if (!(strcmp(argv[1], "recipe") ? show_key(!strcmp(argv[1], "private"), argv[2], argv[3]) :
					  show_recipe(argv[2])))
		return 0;
	print_failure();
	return 1;
}
