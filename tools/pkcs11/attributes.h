/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* An object's attributes, and the templates of callers.  None of this needs the lock. */
#ifndef ECN_PKCS11_ATTRIBUTES_H
#define ECN_PKCS11_ATTRIBUTES_H

#include "tools/lib/base/buffer.h"
#include "tools/pkcs11/cryptoki.h"

struct attribute {
	ck_attribute_type_t type;
	struct buffer value;
	bool is_sensitive;	/* it exists, but its value is not here */
};

/* All zero is an empty set.  After a change for which there was no memory, it @is_short. */
struct attributes {
	struct attribute *at;
	size_t count;
	bool is_short;
};

struct template {
	struct ck_attribute *at;
	unsigned long count;
};

struct bytes {
	const unsigned char *data;
	unsigned long len;
};

#define for_each_in(one, list) \
	for (one = (list)->at; (list)->count && one < (list)->at + (list)->count; one++)

#define END_OF_TYPES	CK_UNAVAILABLE_INFORMATION
#define TYPES(...)	((const ck_attribute_type_t[]){ __VA_ARGS__, END_OF_TYPES })

bool is_among(ck_attribute_type_t type, const ck_attribute_type_t *types);

/* Each replaces an earlier value. */
void set_bytes(struct attributes *set, ck_attribute_type_t type, const void *value, size_t len);
void set_flag(struct attributes *set, ck_attribute_type_t type, bool value);
void set_number(struct attributes *set, ck_attribute_type_t type, unsigned long value);
void set_sensitive(struct attributes *set, ck_attribute_type_t type);
void set_flags(struct attributes *set, const ck_attribute_type_t *types, bool value);
void set_empty(struct attributes *set, const ck_attribute_type_t *types);

/* Take those of @types that @template has. */
void set_from(struct attributes *set, const struct template *template,
	      const ck_attribute_type_t *types);

const struct attribute *attribute_find(const struct attributes *set, ck_attribute_type_t type);
bool attribute_is_true(const struct attributes *set, ck_attribute_type_t type);
bool attributes_match(const struct attributes *set, const struct template *template);

/* As C_GetAttributeValue(). */
ck_rv_t attributes_read(const struct attributes *set, const struct template *template);
void attributes_wipe(struct attributes *set);

/* Whether it can be read at all, which the others take for granted. */
ck_rv_t template_check(const struct template *template);

const struct ck_attribute *template_find(const struct template *template, ck_attribute_type_t type);
bool template_flag(const struct template *template, ck_attribute_type_t type, bool otherwise);

/* CK_UNAVAILABLE_INFORMATION if it is not there. */
unsigned long template_number(const struct template *template, ck_attribute_type_t type);

/* Fail unless a new object with @set is what @template asks for, leaving @waived aside. */
ck_rv_t template_agrees(const struct template *template, const struct attributes *set,
			const ck_attribute_type_t *waived);

#define NAMING	TYPES(CKA_LABEL, CKA_ID, CKA_SUBJECT)

/*
 * Stock programs ask for every ability that a key might have, and for a login to guard it.
 * They get the key all the same, and its attributes then say what it can do.
 */
#define WISHES_AND(...)									\
	TYPES(CKA_PRIVATE, CKA_COPYABLE, CKA_SIGN, CKA_VERIFY, CKA_DERIVE, CKA_ENCRYPT,	\
	      CKA_DECRYPT, CKA_WRAP, CKA_UNWRAP, CKA_SIGN_RECOVER, CKA_VERIFY_RECOVER, __VA_ARGS__)

#endif
