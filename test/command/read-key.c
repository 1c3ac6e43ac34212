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

#include "tools/ecc-neon/keyfile.h"
#include "tools/ecc-neon/message.h"
#include "tools/ecc-neon/output.h"
#include "tools/ecc-neon/recipe.h"

static int show_recipe(const char *path)
{
	struct recipe recipe;
	struct buffer text;
	int err;

	err = recipe_read(&recipe, path);
	if (!err) {
		recipe_format(&text, &recipe);
		err = output_write(NULL, 0, text.data, text.len);
		buffer_wipe(&text);
	}
	recipe_free(&recipe);
	return err;
}

static int show_key(bool private, const char *path, const char *extra)
{
	struct password_source password = { .file = extra };
	char hex[2 * ECN_MAX_FIELD_LEN + 1];
	uint8_t spki[ECN_MAX_SPKI_LEN];
	struct key_material key;
	int err;

	if (private ? keyfile_read_private(&key, path, &password) :
		      keyfile_read_public(&key, path, extra ? ecn_curve_find(extra) : NULL))
		return -1;
	err = output_pem(NULL, 0, "PUBLIC KEY", spki, ecn_spki_encode(spki, key.curve, key.point));
	if (private)
		puts(hex_encode(hex, key.secret, ecn_field_len(key.curve)));
	key_material_wipe(&key);
	return err;
}

int main(int argc, char **argv)
{
	if (argc < 3)
		return 2;
	if (!(strcmp(argv[1], "recipe") ? show_key(!strcmp(argv[1], "private"), argv[2], argv[3]) :
					  show_recipe(argv[2])))
		return 0;
	print_failure();
	return 1;
}
