// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/lib/base/input.h"
#include "tools/lib/base/output.h"
#include "tools/lib/identity/folder.h"
#include "tools/lib/identity/guard.h"
#include "tools/lib/identity/identity.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/public.h"
#include "tools/lib/key/stage.h"

static void tell_change(const char *what, const struct ecn_key *old, const struct ecn_key *new)
{
	warn("%s is a new identity, and what trusted the old key will not trust this one\n"
	     "old fingerprint: %s\nnew fingerprint: %s", what, FINGERPRINT(old), FINGERPRINT(new));
}

static bool open_occupant(struct ecn_key *key, const struct place *place)
{
	struct entry entry;

	return place->force && place_occupant(&entry, place) == 1 && !ecn_key_open(key, entry.serial);
}

int publish_and_tell(const struct place *place, const struct ecn_key *key,
		     const struct about *about)
{
	struct ecn_key old;
	bool replaces = open_occupant(&old, place);

	if (place_publish(place, key, about))
		return -1;
	if (replaces && !ecn_key_same(&old, key))
		tell_change(QUOTED(place->name), &old, key);
	return 0;
}

static struct key_order order_for(const struct recipe *recipe, const struct source *source,
				  const struct open_source *open)
{
	return (struct key_order){
		.name = recipe->place.name,
		.type = recipe->key.type,
		.use = recipe->key.use,
		.kind = recipe->label ? ECC_NEON_KIND_PROVISION : ECC_NEON_KIND_SEALED,
		.body = recipe->label ? (const void *)recipe->label : recipe->sealed.data,
		.len = recipe->label ? strlen(recipe->label) : recipe->sealed.len,
		.options = recipe->audit ? ECC_NEON_OPTION_AUDIT : 0,
		.source = open->serial,
		.source_name = source->file ?: source->name,
	};
}

static int stage_from(struct ecn_key *key, const struct recipe *recipe, const struct source *source,
		      struct open_source *open)
{
	struct key_order order;

	if (source_open(open, source))
		return -1;
	order = order_for(recipe, source, open);
	if (key_stage(key, &order))
		return -1;
	if (recipe_made(recipe, key))
		return 0;
	key_unstage(key->serial);
	if (!recipe->label)
		return fail("the 'public' field is not the sealed key's: it has been changed\n"
			    "Put back the recipe as it was written.");
	return fail("the source gives another public key than the recipe has\n"
		    "It is not the source that '%s' was provisioned from, or the recipe was edited.",
		    recipe->place.name);
}

/* The longest end of @file that exists in the recipe's folder or above it; or else @file. */
static const char *relocate(char out[PATH_MAX], const char *file, const char *recipe)
{
	static const char *const up[] = { "", "/..", "/../.." };
	char folder[PATH_MAX];

	path_folder(folder, recipe);
	for (const char *end = file ? strchr(file, '/') : NULL; end; end = strchr(end + 1, '/'))
		for (size_t i = 0; i < ARRAY_SIZE(up); i++)
			if (snprintf(out, PATH_MAX, "%s%s%s", folder, up[i], end) < PATH_MAX &&
			    is_regular(out) && !path_same(out, file))
				return out;
	return file;
}

int identity_stage(struct ecn_key *key, const struct recipe *recipe, struct open_source *source)
{
	char file[PATH_MAX], master_file[PATH_MAX], why[MESSAGE_SIZE];
	struct source moved = { };

	if (!stage_from(key, recipe, &recipe->source, source))
		return 0;
	if (!recipe->source.file)
		return -1;

	strcpy(why, failure());
	moved.file = relocate(file, recipe->source.file, recipe->path);
	moved.master_file = relocate(master_file, recipe->source.master_file, recipe->path);
	if ((moved.file != file && moved.master_file != master_file) ||
	    stage_from(key, recipe, &moved, source))
		return fail("%s", why);
	note("%s has moved, so its source is taken from %s", recipe->path, moved.file);
	return 0;
}

int identity_restore(const struct recipe *recipe, struct open_source *source)
{
	const struct place *place = &recipe->place;
	struct entry entry;
	struct ecn_key key;
	struct about live;
	int occupied, err;

	if (place_holds(&entry, place, &recipe->key)) {
		err = about_read(&live, &entry, &recipe->key);
		if (!err && !about_is_empty(&recipe->about) &&
		    (!buffer_equal(&live.chain, &recipe->about.chain) ||
		     !buffer_equal(&live.id, &recipe->about.id)))
			err = about_write(&recipe->about, &entry, &recipe->key);
		about_wipe(&live);
		return err ?: 1;
	}
	occupied = place_occupant(&entry, place);
	if (occupied > 0 && !place->force)
		return fail("another key called '%s' exists\nAdd --force to replace it.", place->name);
	if (occupied < 0 || place_check(place) || identity_stage(&key, recipe, source))
		return -1;
	return publish_and_tell(place, &key, &recipe->about);
}

int identity_check(const struct recipe *plan)
{
	if (plan->label && ecn_is_rsa(plan->key.type))
		return provision_refused(plan->key.type);
	return place_check(&plan->place) ?: recipe_check(plan) ?:
	       output_check(plan->path, plan->place.force ? OUTPUT_FORCE : 0) ?: guard_recipe(plan);
}

/* The key that is used is opened from the sealed form, so that form is known to be good. */
static int stage_sealed(struct ecn_key *key, struct recipe *recipe, const struct buffer *secret,
			struct open_source *source)
{
	struct key_order order = order_for(recipe, &recipe->source, source);
	uint8_t sealed[ECC_NEON_MAX_SEALED_LEN];
	int len;

	order.kind = secret ? ECC_NEON_KIND_PRIVATE : ECC_NEON_KIND_GENERATE;
	order.body = secret ? secret->data : NULL;
	order.len = secret ? secret->len : 0;
	order.options = ECC_NEON_OPTION_SEAL;
	if (key_stage(key, &order))
		return -1;
	len = ecn_key_sealed(key, sealed);
	key_unstage(key->serial);
	if (len < 0)
		return key_refused(order.name, len);
	if (secret && !ecn_key_same(key, &recipe->key))
		return halves_disputed();

	recipe->key = *key;
	return buffer_copy(&recipe->sealed, sealed, len) ?:
	       stage_from(key, recipe, &recipe->source, source);
}

/* Completes @recipe. */
static int stage_new(struct ecn_key *key, struct recipe *recipe, const struct buffer *secret)
{
	struct open_source source = { };
	struct key_order order;
	int err;

	if (source_is_missing(&recipe->source) && source_create(&recipe->source))
		return -1;
	err = source_open(&source, &recipe->source);
	if (!err && !recipe->label) {
		err = stage_sealed(key, recipe, secret, &source);
	} else if (!err) {
		order = order_for(recipe, &recipe->source, &source);
		err = key_stage(key, &order);
		recipe->key = *key;
	}
	source_close(&source);
	return err;
}

/* @before is what the file held, if it was there. */
static void take_back(const char *path, const struct buffer *before, unsigned int flags)
{
	char why[MESSAGE_SIZE];

	strcpy(why, failure());
	if (before->data ? output_write(path, flags | OUTPUT_FORCE, before->data, before->len) :
			   output_remove(path))
		warn("%s is left as the recipe of the new key: %s", path, failure());
	record_failure("%s", why);
}

static int save(struct recipe *recipe, const struct ecn_key *key, unsigned int flags)
{
	bool is_file = !output_is_stream(recipe->path), had_recipe = false;
	struct buffer before = { };
	struct recipe old = { };
	struct ecn_key live;
	bool had_key = open_occupant(&live, &recipe->place);
	int err = 0;

	if (is_file && recipe->place.force && is_regular(recipe->path)) {
		flags |= OUTPUT_FORCE;
		err = input_read(&before, recipe->path, MAX_KEY_FILE_LEN,
				 ", which no recipe is\nChoose another file.");
		had_recipe = !err && !recipe_read(&old, recipe->path);
	}
	/* The same key keeps its certificate. */
	if (had_recipe && ecn_key_same(&old.key, key) && about_is_empty(&recipe->about))
		recipe->about = old.about;

	err = err ?: recipe_write(recipe, flags);
	if (err) {
		key_unstage(key->serial);
	} else if (publish_and_tell(&recipe->place, key, &recipe->about)) {
		if (is_file)
			take_back(recipe->path, &before, flags);
		err = -1;
	} else if (had_recipe && !ecn_key_same(&old.key, key) &&
		   !(had_key && ecn_key_same(&old.key, &live))) {
		tell_change(recipe->path, &old.key, key);
	}
	recipe_free(&old);
	buffer_wipe(&before);
	return err;
}

static void check_master(const char *path)
{
	struct stat st;

	if (path && !stat(path, &st) && S_ISREG(st.st_mode) && st.st_size < MASTER_LEN)
		warn("the master key in %s has only %d bytes, where %d random ones are advised", path,
		     (int)st.st_size, MASTER_LEN);
}

/* The strings that make a plan whole: at boot there is no current folder, and no keyring. */
struct completion {
	char file[PATH_MAX], master_file[PATH_MAX], audience[NAME_SIZE];
};

static int complete(struct recipe *recipe, struct completion *strings)
{
	struct source *source = &recipe->source;
	struct place *place = &recipe->place;
	struct audience audience;

	if (place_audience(&audience, place) ||
	    (source->file && path_absolute(strings->file, source->file)) ||
	    (source->master_file && path_absolute(strings->master_file, source->master_file)))
		return -1;
	source->file = source->file ? strings->file : NULL;
	source->master_file = source->master_file ? strings->master_file : NULL;
	if (!place->user && !place->group)
		*(audience.uid == NO_USER ? &place->group : &place->user) =
			audience_name(strings->audience, audience);
	return 0;
}

int identity_create(struct ecn_key *key, const struct recipe *plan, const struct buffer *secret,
		    unsigned int flags)
{
	bool is_file = !output_is_stream(plan->path);
	struct recipe recipe = *plan;
	struct completion strings;
	int lock = -1, err;

	recipe.sealed = (struct buffer){ };
	/* A folder that may be written but not read cannot be locked. */
	if (is_file && !(flags & OUTPUT_LOCKED))
		lock = output_lock(recipe.path);
	if (lock >= 0)
		flags |= OUTPUT_LOCKED;
	err = complete(&recipe, &strings) ?: identity_check(&recipe) ?:
	      stage_new(key, &recipe, secret) ?: save(&recipe, key, flags);
	output_unlock(lock);
	buffer_wipe(&recipe.sealed);
	if (err)
		return -1;

	check_master(recipe.source.master_file);
	if (is_file && !has_recipe_name(recipe.path))
		warn(STRAY_RECIPE, recipe.path);
	return 0;
}

static int attach_locked(const char *path, const struct entry *entry, const struct ecn_key *key,
			 const struct about *about)
{
	struct recipe recipe, amended;
	struct about before = { };
	char why[MESSAGE_SIZE];
	int err = recipe_read(&recipe, path);

	if (!err && !ecn_key_same(&recipe.key, key))
		err = fail("%s gives another key than the '%s' that is in the kernel\n"
			   "Name that key's recipe, or restore this one with --force.", path,
			   entry->info.name);
	amended = recipe;
	amended.about = *about;
	err = err ?: about_read(&before, entry, key) ?: about_write(about, entry, key);
	if (!err && recipe_write(&amended, OUTPUT_FORCE | OUTPUT_LOCKED)) {
		strcpy(why, failure());
		about_write(&before, entry, key);
		err = fail("%s", why);
	}
	about_wipe(&before);
	recipe_free(&recipe);
	return err;
}

int identity_attach(const char *path, const struct entry *entry, const struct ecn_key *key,
		    const struct about *about)
{
	int lock, err;

	if (!path)
		return about_write(about, entry, key);
	lock = output_lock(path);
	err = lock < 0 ? -1 : attach_locked(path, entry, key, about);
	output_unlock(lock);
	return err;
}

int identity_destroy(const struct recipe *recipe)
{
	struct entry entry;
	int occupied = place_occupant(&entry, &recipe->place);

	/* In this order, whoever is interrupted still has the recipe to go by. */
	if (occupied < 0 ||
	    (place_holds(&entry, &recipe->place, &recipe->key) && entry_remove(&entry)))
		return -1;
	return output_remove(recipe->path);
}
