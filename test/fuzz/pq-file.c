// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * The readers of key files, from seeds of each post-quantum form.  A refusal must give a
 * reason, and such a key must read back from what we write.
 */
#include <openssl/err.h>
#include <sys/mman.h>

#include "tools/lib/kem/kem.h"
#include "tools/lib/key/public.h"
#include "tools/lib/keyfile/keyfile.h"
#include "tools/lib/keyfile/pq_file.h"

#include "test/fuzz/pq.h"

static char path[32];
static int fd;

static int no_password(struct buffer *text, const struct password_source *source, const char *what)
{
	return fail("there is no password");
}

static const struct password_source password = { .read = no_password };

static void seed_with(struct buffer *der, int err)
{
	assert(!err);
	add_seed(der->data, der->len);
	buffer_wipe(der);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	static const uint8_t seed[ECN_MAX_SEED_LEN] = { 1, 2, 3 };
	const struct ecn_type *type;
	struct ecn_key key;
	struct buffer der;

	fd = memfd_create("key", 0);
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	for (unsigned int i = 0; (type = ecn_type_at(i)); i++) {
		if (!ecn_is_pq(type) || !ecn_has_oid(type))
			continue;
		seed_with(&der, mlkem_write_private(&der, type, seed, false, NULL));
		seed_with(&der, mlkem_write_private(&der, type, seed, true, NULL));
		seed_with(&der, kem_key_from_seed(&key, type, seed) ?: public_to_spki(&der, &key));
	}
	add_seed(seed, 32);
	add_seed("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f", 64);
	return 0;
}

static void check_round_trip(const struct key_material *material)
{
	const struct ecn_key *key = &material->key;
	struct key_material again;
	struct buffer der;

	assert(!material->secret.len || material->secret.len == ecn_pq(key->type)->seed_len);
	if (!ecn_has_oid(key->type))
		return;
	assert(!(material->secret.len ? mlkem_write_private(&der, key->type, material->secret.data, false, NULL) :
					public_to_spki(&der, key)));
	refill(fd, der.data, der.len);
	assert(!(material->secret.len ? keyfile_read_private(&again, path, NULL, &password) :
					keyfile_read_public(&again, path, NULL)));
	assert(ecn_key_same(key, &again.key));
	key_material_wipe(&again);
	buffer_wipe(&der);
}

static void try(bool private, const struct ecn_type *type, const uint8_t *data, size_t len)
{
	struct key_material material;

	refill(fd, data, len);
	record_failure("%s", "");
	if (private ? keyfile_read_private(&material, path, type, &password) :
		      keyfile_read_public(&material, path, type))
		assert(*failure() && !material.secret.data);
	else if (ecn_is_pq(material.key.type))
		check_round_trip(&material);
	key_material_wipe(&material);
	ERR_clear_error();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len)
{
	try(true, NULL, data, len);
	try(false, NULL, data, len);
	if (len < 80)
		try(true, ecn_type_find("mlkem768-x25519"), data, len);
	return 0;
}
