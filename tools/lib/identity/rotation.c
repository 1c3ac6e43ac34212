// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "tools/lib/base/output.h"
#include "tools/lib/base/text.h"
#include "tools/lib/identity/folder.h"
#include "tools/lib/identity/identity.h"
#include "tools/lib/identity/rotation.h"
#include "tools/lib/key/stage.h"
#include "tools/lib/keyring/reference.h"

#define REPLACE	(OUTPUT_FORCE | OUTPUT_LOCKED)

/* Read the recipe that stands beside the current one as @suffix, if there is one. */
static int open_beside(struct recipe *recipe, char name[NAME_SIZE], char path[PATH_MAX],
		       const struct recipe *current, const char *suffix)
{
	int stem = strlen(current->path) - (has_recipe_name(current->path) ?
					    strlen(RECIPE_SUFFIX) : 0);

	if (snprintf(name, NAME_SIZE, "%s%s", current->place.name, suffix) >= NAME_SIZE)
		return fail("the name '%s' is too long to take '%s'", current->place.name, suffix);
	if (path_format(path, "%.*s%s" RECIPE_SUFFIX, stem, current->path, suffix))
		return -1;
	if (access(path, F_OK) && errno == ENOENT)
		return 0;
	if (recipe_read(recipe, path))
		return -1;
	if (strcmp(recipe->place.name, name) || strcmp(recipe->rotation ?: "", suffix + 1))
		return fail("%s is the recipe of a key of its own, and a rotation needs that name\n"
			    "Give that key and its file other names.", path);
	return 0;
}

int rotation_open(struct rotation *r, const char *path)
{
	*r = (struct rotation){ .lock = output_lock(path) };
	if (r->lock < 0 || recipe_read(&r->current, path))
		return -1;
	if (r->current.rotation)
		return fail("'%s' is part of a rotation\nName the key without its '.%s'.",
			    r->current.place.name, r->current.rotation);
	return open_beside(&r->next, r->next_name, r->next_path, &r->current, NEXT_SUFFIX) ?:
	       open_beside(&r->old, r->old_name, r->old_path, &r->current, OLD_SUFFIX);
}

void rotation_close(struct rotation *r)
{
	source_close(&r->source);
	recipe_free(&r->current);
	recipe_free(&r->next);
	recipe_free(&r->old);
	output_unlock(r->lock);
}

static bool is_current(const struct rotation *r, const struct recipe *recipe)
{
	return recipe->path && ecn_key_same(&recipe->key, &r->current.key);
}

static int unfinished(const struct rotation *r)
{
	return fail("the switch of '%s' was cut off\nFinish it: ecc-neon rotate switch %s",
		    r->current.place.name, QUOTED(r->current.place.name));
}

/* The key of @recipe under another name. */
static struct recipe renamed(const struct recipe *recipe, const char *name, const char *path,
			     const char *rotation)
{
	struct recipe copy = *recipe;

	copy.place.name = name;
	copy.path = path;
	copy.rotation = rotation;
	return copy;
}

static int make_next(struct rotation *r, const struct ecn_type *type, struct ecn_key *key)
{
	struct recipe plan = renamed(&r->current, r->next_name, r->next_path, NEXT_SUFFIX + 1);
	uint8_t random[16];
	char label[NAME_SIZE + 2 * sizeof(random) + 1];
	char file[PATH_MAX], master_file[PATH_MAX];
	struct ecn_key staged;

	/* The current key must come back too, and this finds where its source is now. */
	if (identity_stage(&staged, &r->current, &r->source))
		return fail("%s: %s", r->current.path, failure());
	key_unstage(staged.serial);
	if (plan.source.file)
		plan.source.file = strcpy(file, r->source.file);
	if (plan.source.master_file)
		plan.source.master_file = strcpy(master_file, r->source.master_file);
	source_close(&r->source);

	plan.key.type = type ?: plan.key.type;
	/* An RSA key is made outside the kernel, and then sealed under the same source. */
	if (ecn_is_rsa(plan.key.type)) {
		plan.label = NULL;
		plan.about.is_local = false;
	}

	/* Random, so that neither a retired key nor a cancelled one is ever made again. */
	if (plan.label) {
		if (getrandom(random, sizeof(random), 0) != sizeof(random))
			return fail("cannot get random bytes: %s", strerror(errno));
		hex_encode(label + sprintf(label, "%s ", r->current.place.name), random,
			   sizeof(random));
		plan.label = label;
	}
	plan.about.chain = (struct buffer){ };
	plan.about.id = (struct buffer){ };
	return identity_create(key, &plan, NULL, OUTPUT_LOCKED);
}

int rotation_start(struct rotation *r, const struct ecn_type *type, struct ecn_key *key)
{
	const char *name = r->current.place.name;
	struct entry entry;

	if (is_current(r, &r->next) || is_current(r, &r->old))
		return unfinished(r);
	if (r->old.path)
		return fail("the last rotation of '%s' still has its old key\n"
			    "Retire that first: ecc-neon rotate retire %s", name, QUOTED(name));
	if (!r->next.path)
		return make_next(r, type, key);

	if (type && type != r->next.key.type)
		return fail("'%s' exists, and is on %s\nDrop it first: ecc-neon rotate cancel %s",
			    r->next_name, r->next.key.type->name, QUOTED(name));
	if (identity_restore(&r->next, &r->source) < 0)
		return -1;
	if (!place_holds(&entry, &r->next.place, &r->next.key) || ecn_key_open(key, entry.serial))
		return fail("'%s' has just been removed\nRun this again.", r->next_name);
	return ROTATION_WAS_DONE;
}

/* Make @recipe the one that a boot restores, and its key the live one. */
static int install(struct rotation *r, const struct recipe *recipe)
{
	struct place place = recipe->place;
	struct ecn_key key;

	if (identity_stage(&key, recipe, &r->source))
		return fail("%s: %s", recipe->path, failure());
	if (recipe_write(recipe, REPLACE)) {
		key_unstage(key.serial);
		return -1;
	}
	place.force = true;
	return place_publish(&place, &key, &recipe->about);
}

/* A name may hold only a key that has a recipe here, since the switch replaces it. */
static int check_occupant(const struct rotation *r, const char *name)
{
	struct place place = r->current.place;
	struct entry entry;
	int occupied;

	place.name = name;
	occupied = place_occupant(&entry, &place);
	if (occupied <= 0 || place_holds(&entry, &place, &r->current.key) ||
	    place_holds(&entry, &place, &r->next.key) ||
	    (r->old.path && place_holds(&entry, &place, &r->old.key)))
		return occupied < 0 ? -1 : 0;
	return fail("the '%s' that is in the kernel is not from %s, and would be lost\n"
		    "Remove it first, or name its recipe with --recipe.", name, r->current.path);
}

/* Find out now if the new key does not come back, while nothing has changed. */
static int check_next(struct rotation *r, const struct recipe *new, bool force)
{
	struct ecn_key key;

	if (r->current.about.chain.len && !new->about.chain.len && !force)
		return fail("'%s' has no certificate yet, and '%s' has one\n"
			    "Give it with --cert FILE, or add --force to switch without.",
			    r->next_name, r->current.place.name);
	if (identity_stage(&key, &r->next, &r->source))
		return fail("%s: %s", r->next.path, failure());
	key_unstage(key.serial);
	return 0;
}

int rotation_switch(struct rotation *r, const struct buffer *chain, bool force)
{
	const char *name = r->current.place.name;
	struct recipe old, new;

	if (!r->next.path)
		return r->old.path ? ROTATION_WAS_DONE :
		       fail("'%s' has no next key\nMake one: ecc-neon rotate start %s", name,
			    QUOTED(name));

	/* Whatever has been done to the recipe since the start still holds. */
	new = renamed(&r->next, name, r->current.path, NULL);
	new.place = r->current.place;
	new.audit = r->current.audit;
	if (!new.about.id.len)
		new.about.id = r->current.about.id;
	if (chain->len)
		new.about.chain = *chain;
	else if (is_current(r, &r->next))
		new.about.chain = r->current.about.chain;
	if (check_occupant(r, name) || check_occupant(r, r->old_name) || check_next(r, &new, force))
		return -1;

	if (!is_current(r, &r->next)) {
		if (r->old.path && !is_current(r, &r->old))
			return fail("'%s' is still there from another rotation\n"
				    "Retire it first: ecc-neon rotate retire %s", r->old_name,
				    QUOTED(name));
		old = renamed(&r->current, r->old_name, r->old_path, OLD_SUFFIX + 1);
		old.about.id = (struct buffer){ };
		if (install(r, &old))
			return -1;
	}
	return install(r, &new) ?: identity_destroy(&r->next);
}

int rotation_retire(struct rotation *r)
{
	const char *name = r->current.place.name;
	struct entry entry;
	struct ecn_key key;

	if (is_current(r, &r->next) || is_current(r, &r->old))
		return unfinished(r);
	if (!r->old.path)
		return !r->next.path ? ROTATION_WAS_DONE :
		       fail("'%s' has not been switched yet\nDo that first: ecc-neon rotate switch %s",
			    name, QUOTED(name));

	/* The old key is the last way back, so the new one must be there and be sure to return. */
	if (!place_holds(&entry, &r->current.place, &r->current.key))
		return fail("the new '%s' is not in the kernel\nRun: ecc-neon restore %s", name,
			    QUOTED(r->current.path));
	if (source_at_hand(&r->current.source)) {
		if (identity_stage(&key, &r->current, &r->source))
			return fail("%s: %s", r->current.path, failure());
		key_unstage(key.serial);
	}
	return identity_destroy(&r->old);
}

int rotation_cancel(struct rotation *r)
{
	if (is_current(r, &r->next))
		return unfinished(r);
	if (is_current(r, &r->old) && identity_destroy(&r->old))
		return -1;
	if (r->next.path)
		return identity_destroy(&r->next);
	if (r->old.path && !is_current(r, &r->old))
		return fail("'%s' has been switched already\nIts old key is '%s' until it is retired.",
			    r->current.place.name, r->old_name);
	return ROTATION_WAS_DONE;
}
