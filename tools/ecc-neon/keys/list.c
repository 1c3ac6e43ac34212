// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* list */
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "tools/ecc-neon/cli/json.h"
#include "tools/ecc-neon/commands.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/module.h"
#include "tools/lib/key/public.h"
#include "tools/lib/keyfile/chain.h"

struct row {
	struct entry *entry;
	struct audience audience;
	struct ecn_key key;		/* with no type if the caller may not use it, or it is @other */
	struct other_key other;
	bool has_usage, has_cert;
	struct ecc_neon_usage usage;
	struct cert_summary cert;
};

/* Each of these is NULL if it is not known or there is none. */

static const char *curve_of(const struct row *row)
{
	return row->key.type ? row->key.type->name : *row->other.type ? row->other.type : NULL;
}

static const char *use_of(const struct row *row)
{
	return curve_of(row) ? ecn_use_name(row->key.use) : NULL;
}

static const char *user_of(char out[NAME_SIZE], const struct row *row)
{
	return row->audience.uid == NO_USER ? NULL : audience_name(out, row->audience);
}

static const char *group_of(char out[NAME_SIZE], const struct row *row)
{
	return row->audience.gid == NO_GROUP ? NULL : audience_name(out, row->audience);
}

static void print_json(const struct row *row, size_t count)
{
	char name[NAME_SIZE];

	json_open(NULL, '{');
	json_open("keys", '[');
	for (; count--; row++) {
		json_open(NULL, '{');
		json_string("name", row->entry->info.name);
		json_string("curve", curve_of(row));
		json_string("use", use_of(row));
		json_string("keyring", row->entry->keyring_name);
		json_string("group", group_of(name, row));
		json_string("user", user_of(name, row));
		json_integer("serial", row->entry->serial);
		if (row->has_usage) {
			json_integer("uses", row->usage.uses);
			json_integer("refusals", row->usage.refusals);
			json_bool("audit", row->usage.flags & ECC_NEON_OPTION_AUDIT);
		}
		json_string("subject", row->has_cert ? row->cert.subject : NULL);
		json_string("expires", row->has_cert ? row->cert.expires : NULL);
		json_string("fingerprint", row->key.type ? FINGERPRINT(&row->key) : NULL);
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

/* The columns after FINGERPRINT are there only if some key has a use for them. */
struct layout {
	int name, curve, keyring;
	bool users, certs;
};

static void print_line(const struct layout *layout, const char *const cells[9])
{
	printf("%-*s  %-*s  %-7s  %-*s  %-8s  %-*.16s", layout->name, cells[0], layout->curve,
	       cells[1], cells[2], layout->keyring, cells[3], cells[4],
	       layout->users || layout->certs ? 16 : 0, cells[5]);
	if (layout->users)
		printf("  %-*s", layout->certs ? 8 : 0, cells[6]);
	if (layout->certs)
		printf("  %-10.10s  %s", cells[7], cells[8]);
	putchar('\n');
}

static void print_table(struct row *rows, size_t count)
{
	struct layout layout = { .name = strlen("NAME"), .curve = 10, .keyring = strlen("KEYRING") };
	char user[NAME_SIZE], group[NAME_SIZE];
	struct row *row;

	for (row = rows; row < rows + count; row++) {
		layout.name = make_printable(row->entry->info.name, layout.name);
		layout.keyring = make_printable(row->entry->keyring_name, layout.keyring);
		layout.curve = MAX(layout.curve, (int)strlen(curve_of(row) ?: ""));
		layout.users |= row->audience.uid != NO_USER;
		layout.certs |= row->has_cert;
	}
	print_line(&layout, (const char *[]){ "NAME", "CURVE", "USE", "KEYRING", "GROUP",
					      "FINGERPRINT", "USER", "EXPIRES", "SUBJECT" });
	for (row = rows; row < rows + count; row++) {
		const char *absent = curve_of(row) ? "-" : "(no permission)";

		print_line(&layout, (const char *[]){
			row->entry->info.name, curve_of(row) ?: "?", use_of(row) ?: "?",
			row->entry->keyring_name, group_of(group, row) ?: "-",
			row->key.type ? FINGERPRINT(&row->key) : absent,
			user_of(user, row) ?: "-", row->has_cert ? row->cert.expires : "-",
			row->has_cert ? row->cert.subject : "-",
		});
	}
}

/* Returns 1 if @entry is for the list, 0 if not, or -1. */
static int fill(struct row *row, struct entry *entry)
{
	struct ecn_key key;
	struct about about;
	int err = ecn_key_open(&key, entry->serial);
	X509 *cert;

	*row = (struct row){ .entry = entry, .audience = audience_of(&entry->info) };
	if (err == -EOPNOTSUPP && ecn_key_is_other(&row->other, entry->serial)) {
		row->key = (struct ecn_key){ .serial = entry->serial, .use = row->other.use };
		row->has_usage = !ecn_key_usage(&row->key, &row->usage);
		return 1;
	}
	if (err)
		return is_system_trouble(err) ? key_refused(entry->info.name, err) : err == -EACCES;
	row->key = key;
	row->has_usage = !ecn_key_usage(&key, &row->usage);
	if (about_read(&about, entry, &key))
		return -1;
	cert = chain_leaf(&about.chain);
	row->has_cert = cert;
	if (cert)
		cert_summarize(&row->cert, cert);
	X509_free(cert);
	about_wipe(&about);
	return 1;
}

static void print(struct row *rows, size_t count, const struct options *options)
{
	if (options->json) {
		print_json(rows, count);
	} else if (options->names) {
		for (; count--; rows++) {
			make_printable(rows->entry->info.name, 0);
			puts(rows->entry->info.name);
		}
	} else if (count) {
		print_table(rows, count);
	} else {
		note("there are no keys; add one with load, genkey, provision or restore");
	}
}

static int list(struct options *options)
{
	struct entries entries;
	size_t count = 0;
	struct row *rows;
	int result;

	if (module_required() || store_list(&entries, options->place.keyring))
		return -1;
	rows = allocate(entries.count * sizeof(*rows));
	result = rows ? 0 : -1;
	for (size_t i = 0; i < entries.count && result >= 0; i++) {
		result = fill(&rows[count], &entries.at[i]);
		count += result > 0;
	}
	if (result >= 0)
		print(rows, count, options);
	free(rows);
	free(entries.at);
	return result < 0 ? -1 : 0;
}

const struct command list_command = {
	"list", "", 0, "List the module's keys",
	"A fingerprint is the SHA-256 of the public key in DER.  The JSON also has how\n"
	"often each key has been used, and has refused, since it was added.\n",
	OPTIONS(OPTION_FROM, { "names", "print only the names" }, OPTION_JSON),
	list,
};
