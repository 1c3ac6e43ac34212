// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "tools/pkcs11/session.h"

/* How many handles are kept for keys that may come back. */
#define MAX_ABSENT	1024

/* In the order of their handles. */
static struct objects table;

static int by_handle(const void *handle, const void *element)
{
	ck_object_handle_t a = *(const ck_object_handle_t *)handle;
	const struct object *b = element;

	return (a > b->handle) - (a < b->handle);
}

struct object *object_find(ck_object_handle_t handle)
{
	struct object *object = !table.count ? NULL :
		bsearch(&handle, table.at, table.count, sizeof(*table.at), by_handle);

	return object && !object->is_hidden ? object : NULL;
}

ck_rv_t object_get(struct object **object, ck_object_handle_t handle)
{
	ck_rv_t rv = CKR_OK;

	*object = object_find(handle);
	if (*object && (*object)->is_absent) {
		rv = objects_refresh();
		*object = object_find(handle);
	}
	return rv ?: *object && !(*object)->is_absent ? CKR_OK : CKR_OBJECT_HANDLE_INVALID;
}

ck_rv_t object_for_use(const struct object **object, ck_object_handle_t handle,
		       const struct mechanism *mechanism, ck_attribute_type_t permission)
{
	const struct object *key = object_find(handle);

	*object = key;
	if (!key || key->class == CKO_CERTIFICATE)
		return CKR_KEY_HANDLE_INVALID;
	if (key->class == CKO_SECRET_KEY || !mechanism_suits(mechanism, key->ref.key.type))
		return CKR_KEY_TYPE_INCONSISTENT;
	return attribute_is_true(&key->attributes, permission) ? CKR_OK : CKR_KEY_FUNCTION_NOT_PERMITTED;
}

ck_rv_t object_of_key(ck_object_handle_t *handle, ck_object_class_t class, key_serial_t serial,
		      unsigned int depth)
{
	struct object *object;

	for_each_in(object, &table) {
		if (!object->is_absent && object->class == class && object->entry.serial == serial &&
		    object->depth == depth) {
			*handle = object->handle;
			return CKR_OK;
		}
	}
	return refuse(CKR_FUNCTION_FAILED, "another program has just changed the key\nTry again.");
}

void object_release(struct object *object)
{
	if (object->owns_key)
		keyctl_invalidate(object->ref.key.serial);
	attributes_wipe(&object->attributes);
	*object = (struct object){ };
}

ck_rv_t object_add(ck_object_handle_t *handle, struct object *object, ck_session_handle_t session)
{
	bool is_orphan = session != CK_INVALID_HANDLE && !session_find(session);
	struct object *added = is_orphan || object->attributes.is_short ? NULL : APPEND(&table);

	if (!added) {
		object_release(object);
		return is_orphan ? CKR_SESSION_CLOSED : CKR_HOST_MEMORY;
	}
	*added = *object;
	*object = (struct object){ };
	added->session = session;
	added->handle = new_handle();
	*handle = added->handle;
	return CKR_OK;
}

/* Close the gaps that released objects have left. */
static void compact(void)
{
	struct object *object;
	size_t count = 0;

	for_each_in(object, &table)
		if (object->handle != CK_INVALID_HANDLE)
			table.at[count++] = *object;
	table.count = count;
	if (!count) {
		free(table.at);
		table.at = NULL;
	}
}

void object_remove(struct object *object)
{
	object_release(object);
	compact();
}

void objects_remove(ck_session_handle_t session)
{
	struct object *object;

	for_each_in(object, &table)
		if (object->session == session)
			object_release(object);
	compact();
}

void objects_disown(void)
{
	struct object *object;

	for_each_in(object, &table)
		object->owns_key = false;
}

ck_rv_t objects_copy_keys(struct objects *copies)
{
	struct object *object, *copy;

	for_each_in(object, &table) {
		if (!is_on_token(object) || object->is_absent || object->class != CKO_PUBLIC_KEY ||
		    !attribute_is_true(&object->attributes, CKA_MODIFIABLE))
			continue;
		copy = APPEND(copies);
		if (!copy)
			return CKR_HOST_MEMORY;
		*copy = object_copy(object);
	}
	return CKR_OK;
}

ck_rv_t objects_search(struct handles *found, const struct template *template)
{
	ck_object_handle_t *added;
	struct object *object;

	for_each_in(object, &table) {
		if (object->is_absent || object->is_hidden ||
		    !attributes_match(&object->attributes, template))
			continue;
		added = APPEND(found);
		if (!added)
			return CKR_HOST_MEMORY;
		*added = object->handle;
	}
	return CKR_OK;
}

/* A handle stays with one key, whatever its name and serial number, and one certificate. */
static bool is_same(const struct object *old, const struct object *new, bool by_name)
{
	if (old->class != new->class || !ecn_key_same(&old->ref.key, &new->ref.key) ||
	    old->ref.key.use != new->ref.key.use || (by_name && strcmp(old->ref.name, new->ref.name)))
		return false;
	return old->class != CKO_CERTIFICATE ||
	       buffer_equal(&attribute_find(&old->attributes, CKA_VALUE)->value,
			    &attribute_find(&new->attributes, CKA_VALUE)->value);
}

/* Give @new the place of an absent object that is the same, if there is one. */
static void revive(struct object *new, bool by_name)
{
	struct object *old;

	for_each_in(old, &table) {
		if (!old->is_absent || !is_same(old, new, by_name))
			continue;
		new->handle = old->handle;
		new->is_hidden = old->is_hidden && old->entry.serial == new->entry.serial;
		object_release(old);
		*old = *new;
		*new = (struct object){ };
		return;
	}
}

static void drop_oldest_absent(void)
{
	size_t nr_absent = 0;

	for (size_t i = table.count; i--;)
		if (table.at[i].is_absent && ++nr_absent > MAX_ABSENT)
			object_release(&table.at[i]);
	compact();
}

/* What has been taken from @found is left there as all zero. */
static ck_rv_t merge(struct objects *found)
{
	ck_object_handle_t handle;
	struct object *object;
	ck_rv_t rv = CKR_OK;

	for_each_in(object, &table)
		object->is_absent = is_on_token(object);
	for_each_in(object, found)
		revive(object, true);
	for_each_in(object, found)
		if (object->attributes.count)
			revive(object, false);
	for_each_in(object, found)
		if (object->attributes.count && !rv)
			rv = object_add(&handle, object, CK_INVALID_HANDLE);
	drop_oldest_absent();
	return rv;
}

ck_rv_t objects_refresh(void)
{
	static unsigned long long last_begun, last_merged;
	unsigned long long number = ++last_begun;
	struct objects found = { };
	struct object *object;
	ck_rv_t rv = UNLOCKED(scan_kernel(&found));

	/* Another thread may have looked later, and been quicker. */
	if (!rv && number > last_merged) {
		last_merged = number;
		rv = merge(&found);
	}
	for_each_in(object, &found)
		object_release(object);
	free(found.at);
	return rv;
}

bool object_follow(ck_object_handle_t handle, struct key_ref *ref, int result)
{
	struct object *object;

	if (result == -ENOKEY && objects_refresh())
		return false;
	object = object_find(handle);
	if (!object)
		return false;
	if (result != -ENOKEY) {
		object->ref.serial = ref->serial;
		return false;
	}
	if (!strcmp(ref->name, object->ref.name))
		return false;
	*ref = object->ref;
	return true;
}
