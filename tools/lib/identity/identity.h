/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * An identity: a key in the kernel together with its recipe.
 *
 * The recipe is written before the key appears, so no key is ever in use that would
 * not come back.  Whoever changes a recipe holds the lock on its folder.
 */
#ifndef ECN_LIB_IDENTITY_H
#define ECN_LIB_IDENTITY_H

#include "tools/lib/identity/recipe.h"

/* Refuse now, before any work, what identity_create() would refuse. */
int identity_check(const struct recipe *plan);

/*
 * Make a key and its recipe, or change nothing.  The key is provisioned if @plan has a
 * label, and otherwise sealed: from @secret, or new for NULL.  @plan has its type,
 * and its use or else ECN_USE_PUBLIC; with @secret, its point too.  A source that is
 * missing is made.  The caller holds the lock if @flags has OUTPUT_LOCKED.
 */
int identity_create(struct ecn_key *key, const struct recipe *plan, const struct buffer *secret,
		    unsigned int flags);

/*
 * Stage the key of @recipe, and check it.  If its source does not give it, files of the
 * same names around the recipe are tried, for a folder that has moved.
 */
int identity_stage(struct ecn_key *key, const struct recipe *recipe, struct open_source *source);

/* Bring the key back, replacing another by place.force.  Returns 1 if it was there already. */
int identity_restore(const struct recipe *recipe, struct open_source *source);

/* Attach @about to @key, which is at @entry, and to its recipe unless @path is NULL. */
int identity_attach(const char *path, const struct entry *entry, const struct ecn_key *key,
		    const struct about *about);

/* Destroy the key of @recipe if it is in the kernel, and then the recipe.  Hold the lock. */
int identity_destroy(const struct recipe *recipe);

/* place_publish(), with a warning that has both fingerprints if it changes the identity. */
int publish_and_tell(const struct place *place, const struct ecn_key *key,
		     const struct about *about);

#endif
