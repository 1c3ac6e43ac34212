// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* list */
#include <ctype.h>
#include <errno.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/ecc-neon/commands.h"
#include "tools/ecc-neon/input.h"
#include "tools/ecc-neon/json.h"
#include "tools/ecc-neon/kernel.h"

#define ROW	"%-*s  %-10s  %-7s  %-*s  %-8s  %.16s\n"

struct row {
	struct entry *entry;
	const char *curve, *use;
	char fingerprint[2 * SHA256_DIGEST_LENGTH + 1];
};

/* As "openssl pkey -pubout -outform DER | sha256sum" gives it. */
static void fingerprint(char *hex, const struct ecn_key *key)
{
	uint8_t spki[ECN_MAX_SPKI_LEN], digest[SHA256_DIGEST_LENGTH];
	size_t len = ecn_spki_encode(spki, key->curve, key->point);

	SHA256(len ? spki : key->point, len ?: ecn_point_len(key->curve), digest);
	hex_encode(hex, digest, sizeof(digest));
}

static const char *group_of(const struct entry *entry)
{
	gid_t gid = searching_group(&entry->info);

	return gid == NO_GROUP ? NULL : group_name(gid);
}

static void print_json(const struct row *rows, size_t count)
{
	json_open(NULL, '{');
	json_open("keys", '[');
	for (; count--; rows++) {
		json_open(NULL, '{');
		json_string("name", rows->entry->info.name);
		json_string("curve", rows->curve);
		json_string("use", rows->use);
		json_string("keyring", rows->entry->keyring_name);
		json_string("group", group_of(rows->entry));
		json_integer("serial", rows->entry->serial);
		json_string("fingerprint", rows->curve ? rows->fingerprint : NULL);
		json_close('}');
	}
	json_close(']');
	json_close('}');
}

/* keyctl lets a name hold anything. */
static int make_printable(char *name, int width)
{
	int len;

	for (len = 0; name[len]; len++)
		if (iscntrl((unsigned char)name[len]))
			name[len] = '?';
	return len > width ? len : width;
}

static void print_text(const struct row *rows, size_t count, bool names_only)
{
	int name = strlen("NAME"), keyring = strlen("KEYRING");
	size_t i;

	for (i = 0; i < count; i++) {
		name = make_printable(rows[i].entry->info.name, name);
		keyring = make_printable(rows[i].entry->keyring_name, keyring);
	}
	if (!names_only && count)
		printf(ROW, name, "NAME", "CURVE", "USE", keyring, "KEYRING", "GROUP", "FINGERPRINT");
	else if (!names_only)
		note("there are no keys; add one with load, genkey, provision or restore");

	for (; count--; rows++) {
		if (names_only)
			puts(rows->entry->info.name);
		else
			printf(ROW, name, rows->entry->info.name, rows->curve ?: "?", rows->use ?: "?",
			       keyring, rows->entry->keyring_name, group_of(rows->entry) ?: "-",
			       rows->curve ? rows->fingerprint : "(no permission)");
	}
}

static int list(struct options *options)
{
	struct entries entries;
	size_t count = 0, i;
	struct ecn_key key;
	struct row *rows;
	int err;

	if (module_required() || store_list(&entries, options->place.keyring))
		return -1;

	rows = allocate(entries.count * sizeof(*rows));
	for (i = 0; i < entries.count; i++) {
		if (strcmp(entries.at[i].info.type, "asymmetric"))
			continue;
		err = ecn_key_open(&key, entries.at[i].serial);
		if (err && err != -EACCES)
			continue;
		if (!err) {
			rows[count].curve = key.curve->name;
			rows[count].use = ecn_use_name(key.use);
			fingerprint(rows[count].fingerprint, &key);
		}
		rows[count++].entry = &entries.at[i];
	}
	if (options->json)
		print_json(rows, count);
	else
		print_text(rows, count, options->names);
	free(rows);
	free(entries.at);
	return 0;
}

const struct command list_command = {
	"list", "", 0, "List the module's keys",
	"A fingerprint is the SHA-256 of the public key in DER.\n",
	OPTIONS(OPTION_FROM, { "names", "print only the names" }, OPTION_JSON),
	list,
};
