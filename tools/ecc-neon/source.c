// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "tools/ecc-neon/input.h"
#include "tools/ecc-neon/kernel.h"
#include "tools/ecc-neon/message.h"
#include "tools/ecc-neon/output.h"
#include "tools/ecc-neon/source.h"
#include "tools/ecc-neon/store.h"

#define SOURCE_NAME	"ecc-neon-source"
#define MASTER_NAME	"ecc-neon-master"
#define MASTER_LEN	32
#define MAX_BLOB_LEN	32767
#define NOT_A_KEY	", which no source or master is\nCheck the path."

struct master {
	char type[16];
	char name[ECN_MAX_NAME_LEN + 1];
};

/* What came from files: a source and its master at most. */
static key_serial_t loaded[2];
static unsigned int nr_loaded;

void source_close(void)
{
	while (nr_loaded)
		keyctl_invalidate(loaded[--nr_loaded]);
}

/* An encrypted key's sealed form starts "FORMAT TYPE:NAME LENGTH"; a trusted one is all hex. */
static bool master_of(struct master *master, const char *sealed)
{
	return sscanf(sealed, "%*s %15[a-z]:%255s", master->type, master->name) == 2;
}

static key_serial_t add(const char *type, const char *name, const void *data, size_t len,
			const char *path)
{
	key_serial_t serial = add_key(type, name, data, len, KEY_SPEC_PROCESS_KEYRING);
	bool trusted = !strcmp(type, "trusted");

	if (serial >= 0) {
		loaded[nr_loaded++] = serial;
		return serial;
	}
	if (errno == ENODEV)
		return fail("this kernel has no %s keys\nRun 'modprobe %s', or rebuild it with %s.",
			    type, trusted ? "trusted" : "encrypted-keys",
			    trusted ? "CONFIG_TRUSTED_KEYS" : "CONFIG_ENCRYPTED_KEYS");
	if (errno == ENOKEY && !trusted)
		return fail("the master key of %s is in no keyring\n"
			    "Add it, or name its file with --master-file.", path);
	return fail("the kernel cannot open the %s key in %s: %s\n%s", type, path, strerror(errno),
		    trusted ? "It opens only on the board, and in the boot state, that sealed it." :
			      "The file is damaged, or its master key is the wrong one.");
}

static key_serial_t unseal(const char *type, const char *name, const char *sealed, const char *path)
{
	char *command = allocate(strlen(sealed) + sizeof("load "));
	key_serial_t serial;

	serial = add(type, name, command, sprintf(command, "load %s", sealed), path);
	free(command);
	return serial;
}

static int load_master(const struct master *master, const char *path)
{
	key_serial_t serial;
	struct buffer file;

	if (input_read(&file, path, MAX_BLOB_LEN, NOT_A_KEY))
		return -1;
	if (!strcmp(master->type, "trusted")) {
		text_normalize(&file);
		serial = unseal("trusted", master->name, text_trim((char *)file.data), path);
	} else if (file.len) {
		serial = add("user", master->name, file.data, file.len, path);
	} else {
		serial = fail("%s is empty\nPut back the master key's file.", path);
	}
	buffer_wipe(&file);
	return serial < 0 ? -1 : 0;
}

static key_serial_t open_file(const struct source *source)
{
	struct master master;
	key_serial_t serial;
	struct buffer file;
	const char *sealed;

	if (input_read(&file, source->file, MAX_BLOB_LEN, NOT_A_KEY))
		return -1;
	text_normalize(&file);
	sealed = text_trim((char *)file.data);

	if (master_of(&master, sealed))
		serial = source->master_file && load_master(&master, source->master_file) ? -1 :
			 unseal("encrypted", SOURCE_NAME, sealed, source->file);
	else if (strspn(sealed, "0123456789abcdefABCDEF") > 64)
		serial = unseal("trusted", SOURCE_NAME, sealed, source->file);
	else
		serial = fail("%s is not a sealed trusted or encrypted key\n"
			      "Write one with 'keyctl pipe KEY'.", source->file);
	buffer_wipe(&file);
	return serial;
}

/* Returns how many keys have @name and a type among @types, and the last of them. */
static int find(struct entry *found, const char *types, const char *name)
{
	struct entries entries;
	int count = 0;
	size_t i;

	if (store_list(&entries, NULL))
		return 0;
	for (i = 0; i < entries.count; i++) {
		if (strcmp(entries.at[i].info.name, name) ||
		    (types && !strstr(types, entries.at[i].info.type)))
			continue;
		*found = entries.at[i];
		count++;
	}
	free(entries.at);
	return count;
}

static int find_source(struct entry *found, const char *name)
{
	return find(found, "trusted encrypted", name);
}

key_serial_t source_open(const struct source *source)
{
	struct entry entry;
	int count;

	if (source->file)
		return open_file(source);

	count = find_source(&entry, source->name);
	if (count == 1)
		return entry.serial;
	if (count)
		return fail("there is more than one source key '%s'\nUnlink the others with keyctl.",
			    source->name);
	if (find(&entry, NULL, source->name))
		return fail("'%s' is a key of type %s, and a source is trusted or encrypted\n"
			    "Make one with keyctl, or use --source-file and --master-file.",
			    source->name, entry.info.type);
	return fail("there is no source key '%s' that this user has permission to search\n"
		    "Load it with keyctl.  provision and restore remove it when they are done,\n"
		    "unless they are given --keep-source.", source->name);
}

static int create_master(const char *path)
{
	uint8_t master[MASTER_LEN];
	int err;

	if (!access(path, F_OK))
		return 0;
	if (!entropy_ready())
		note("waiting for the kernel to gather entropy");
	if (getrandom(master, sizeof(master), 0) != sizeof(master))
		return fail("cannot get random bytes: %s", strerror(errno));
	err = output_write(path, OUTPUT_SECRET, master, sizeof(master));
	OPENSSL_cleanse(master, sizeof(master));
	if (!err)
		warn("wrote a new master key to %s\n"
		     "Whoever can read it and the source's file can make every key of this source.",
		     path);
	return err;
}

int source_create(const struct source *source)
{
	static const char command[] = "new user:" MASTER_NAME " 64";
	static const struct master master = { "user", MASTER_NAME };
	key_serial_t serial;
	void *sealed;
	int len, err;

	if (!source->file || !access(source->file, F_OK) || errno != ENOENT)
		return 0;
	if (!source->master_file)
		return fail("there is no file %s\nAdd --master-file FILE to make a new source there.",
			    source->file);
	if (!key_type_exists("encrypted"))
		return add("encrypted", SOURCE_NAME, NULL, 0, source->file);
	if (create_master(source->master_file))
		return -1;

	/* The kernel draws a new encrypted key without waiting for entropy, so wait here. */
	if (getrandom(&len, 1, 0) != 1)
		return fail("cannot get random bytes: %s", strerror(errno));
	serial = load_master(&master, source->master_file) ? -1 :
		 add("encrypted", SOURCE_NAME, command, strlen(command), source->file);
	len = serial < 0 ? -1 : keyctl_read_alloc(serial, &sealed);
	if (serial >= 0 && len < 0)
		record_failure("cannot seal the new source: %s", strerror(errno));
	source_close();
	if (len < 0)
		return -1;

	err = output_write(source->file, OUTPUT_SECRET, sealed, strnlen(sealed, len));
	free(sealed);
	if (!err)
		note("wrote a new source to %s", source->file);
	return err;
}

/* The source and the master that are in keyrings of ours; returns how many. */
static int find_lingering(struct entry found[2], const struct source *source)
{
	struct buffer file = { };
	struct master master;
	char *sealed = NULL;
	bool has_master;
	int count = 0;

	if (source->file) {
		if (source->master_file || input_read(&file, source->file, MAX_BLOB_LEN, ""))
			return 0;
		text_normalize(&file);
		has_master = master_of(&master, (char *)file.data);
	} else {
		if (find_source(&found[count++], source->name) != 1)
			return 0;
		has_master = !strcmp(found->info.type, "encrypted") &&
			     keyctl_read_alloc(found->serial, (void **)&sealed) > 0 &&
			     master_of(&master, sealed);
	}
	if (has_master && find(&found[count], master.type, master.name) == 1)
		count++;
	free(sealed);
	buffer_wipe(&file);
	return count;
}

bool source_lingers(const struct source *source)
{
	struct entry found[2];

	return find_lingering(found, source);
}

void source_remove(const struct source *source)
{
	struct entry found[2];
	int count = find_lingering(found, source), i;

	for (i = 0; i < count; i++) {
		/* Unlike unlinking, this also reaches keyrings that we cannot see. */
		if (keyctl_invalidate(found[i].serial) < 0)
			warn("cannot remove the %s key '%s': %s\nUnlink it with keyctl.",
			     found[i].info.type, found[i].info.name, strerror(errno));
		else
			note("removed the %s key '%s' from the keyrings", found[i].info.type,
			     found[i].info.name);
	}
}
