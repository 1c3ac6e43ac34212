// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* New key pairs */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

#include "tools/lib/base/text.h"
#include "tools/lib/key/advice.h"
#include "tools/pkcs11/owner.h"
#include "tools/pkcs11/session.h"

/* Other threads, and children, have no path to it.  Nobody else can see its number. */
#define SESSION_KEY_RIGHTS	(KEY_POS_ALL | KEY_USR_SEARCH)

enum { PRIVATE, PUBLIC, NR_HALVES };

static const ck_object_class_t classes[NR_HALVES] = { CKO_PRIVATE_KEY, CKO_PUBLIC_KEY };

struct pair {
	const struct mechanism *mechanism;
	const struct template *templates[NR_HALVES];
	struct ecn_key key;
	struct object halves[NR_HALVES];
};

static ck_rv_t invent_name(char name[NAME_SIZE], const char *prefix)
{
	uint8_t random[8];

	if (getrandom(random, sizeof(random), 0) != sizeof(random))
		return refuse(CKR_DEVICE_ERROR, "cannot get random bytes: %m");
	hex_encode(stpcpy(name, prefix), random, sizeof(random));
	return CKR_OK;
}

ck_rv_t make_session_key(struct object *object, ck_object_class_t class,
			 const struct key_order *order)
{
	struct key_order named = *order;
	char name[NAME_SIZE];
	struct ecn_key key;
	ck_rv_t rv = invent_name(name, "pkcs11-session-");

	named.name = name;
	if (rv)
		return rv;
	if (key_stage(&key, &named))
		return logged(errno == EINVAL ? CKR_ATTRIBUTE_VALUE_INVALID :
			      errno == EDQUOT ? CKR_DEVICE_MEMORY : CKR_DEVICE_ERROR);
	if (keyctl_setperm(key.serial, SESSION_KEY_RIGHTS) ||
	    keyctl_link(key.serial, KEY_SPEC_PROCESS_KEYRING)) {
		keyring_refused(-errno, "keep a session key");
		rv = logged(CKR_DEVICE_ERROR);
	} else {
		/* The public half of a pair shows the pair's use. */
		key.use = key.use ?: order->use;
		describe_key(object, class, name, &key);
		object->owns_key = true;
	}
	key_unstage(key.serial);
	return rv;
}

/* The private key's template comes first, and a value that is empty is none. */
static const struct ck_attribute *either_gives(const struct pair *pair, ck_attribute_type_t type)
{
	for (int half = 0; half < NR_HALVES; half++) {
		const struct ck_attribute *given = template_find(pair->templates[half], type);

		if (given && given->value_len)
			return given;
	}
	return NULL;
}

static bool either_asks(const struct pair *pair, ck_attribute_type_t type)
{
	const struct ck_attribute *given = either_gives(pair, type);

	return given && *(unsigned char *)given->value;
}

/* A key has one use.  Most programs ask for both, and want to sign. */
static ck_rv_t choose_use(struct pair *pair)
{
	bool can_sign = ecn_type_can(pair->key.type, ECN_USE_SIGN);
	bool signs = either_asks(pair, CKA_SIGN), derives = either_asks(pair, CKA_DERIVE);

	if (!mechanism_suits(pair->mechanism, pair->key.type))
		return refuse(CKR_TEMPLATE_INCONSISTENT, "keys on %s have another mechanism",
			      pair->key.type->name);
	if (!can_sign && signs && !derives)
		return refuse(CKR_TEMPLATE_INCONSISTENT, "a key on %s cannot sign",
			      pair->key.type->name);
	if (!ecn_type_can(pair->key.type, ECN_USE_DERIVE) && derives && !signs)
		return refuse(CKR_TEMPLATE_INCONSISTENT, "a key on %s cannot derive",
			      pair->key.type->name);
	pair->key.use = can_sign && (signs || !derives) ? ECN_USE_SIGN : ECN_USE_DERIVE;
	return CKR_OK;
}

/* Hold the templates against a key like the one to come, before there is anything to undo. */
static ck_rv_t check_templates(struct pair *pair)
{
	ck_rv_t rv = curve_from_template(&pair->key.type, pair->templates[PUBLIC]) ?:
		     choose_use(pair);

	for (int half = 0; half < NR_HALVES && !rv; half++) {
		struct object model = { };

		describe_key(&model, classes[half], "", &pair->key);
		rv = template_agrees(pair->templates[half], &model.attributes,
				     WISHES_AND(CKA_LABEL, CKA_ID, CKA_SUBJECT, CKA_TOKEN, CKA_EC_PARAMS));
		object_release(&model);
	}
	return rv;
}

static ck_rv_t make_token_pair(struct pair *pair)
{
	const struct ck_attribute *label = either_gives(pair, CKA_LABEL);
	struct about about = { .is_local = true };
	char name[NAME_SIZE];
	ck_rv_t rv;

	rv = (label ? name_from_label(name, label) : invent_name(name, "key-")) ?:
	     id_from_attribute(&about, either_gives(pair, CKA_ID)) ?:
	     owner_generate(&pair->key, name, &about);
	about_wipe(&about);
	return rv;
}

/* Either half may be destroyed first, so each is a key of its own in the kernel. */
static ck_rv_t make_session_pair(struct pair *pair)
{
	struct key_order order = {
		.type = pair->key.type, .use = pair->key.use, .kind = ECC_NEON_KIND_GENERATE,
	};
	ck_rv_t rv = make_session_key(&pair->halves[PRIVATE], CKO_PRIVATE_KEY, &order);

	order.kind = ECC_NEON_KIND_PUBLIC;
	order.body = pair->halves[PRIVATE].ref.key.point;
	order.len = ecn_point_len(order.type);
	rv = rv ?: make_session_key(&pair->halves[PUBLIC], CKO_PUBLIC_KEY, &order);
	for (int half = 0; half < NR_HALVES && !rv; half++) {
		set_from(&pair->halves[half].attributes, pair->templates[half], NAMING);
		describe_as_local(&pair->halves[half]);
	}
	return rv;
}

static ck_rv_t add_session_pair(struct pair *pair, ck_session_handle_t session,
				ck_object_handle_t *public, ck_object_handle_t *private)
{
	ck_rv_t rv = UNLOCKED(make_session_pair(pair)) ?:
		     object_add(private, &pair->halves[PRIVATE], session);

	if (!rv) {
		rv = object_add(public, &pair->halves[PUBLIC], session);
		if (rv)
			object_remove(object_find(*private));
	}
	object_release(&pair->halves[PRIVATE]);
	object_release(&pair->halves[PUBLIC]);
	return rv;
}

ck_rv_t generate_pair(struct session *session, const struct ck_mechanism *mechanism,
		      const struct template *public, const struct template *private,
		      ck_object_handle_t *public_handle, ck_object_handle_t *private_handle)
{
	struct pair pair = { .templates = { [PRIVATE] = private, [PUBLIC] = public } };
	ck_session_handle_t owner = session->handle;
	ck_rv_t may_write = session_may_write(session), rv;

	if (!public_handle || !private_handle)
		return CKR_ARGUMENTS_BAD;
	rv = mechanism_choose(&pair.mechanism, mechanism, CKF_GENERATE_KEY_PAIR) ?:
	     template_check(public) ?: template_check(private) ?: UNLOCKED(check_templates(&pair));
	if (rv)
		return rv;
	if (!either_asks(&pair, CKA_TOKEN))
		return add_session_pair(&pair, owner, public_handle, private_handle);
	return may_write ?: UNLOCKED(make_token_pair(&pair)) ?: objects_refresh() ?:
	       object_of_key(private_handle, CKO_PRIVATE_KEY, pair.key.serial, 0) ?:
	       object_of_key(public_handle, CKO_PUBLIC_KEY, pair.key.serial, 0);
}
