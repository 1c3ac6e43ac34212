/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* A PKCS#11 application's plumbing, for tests. */
#ifndef ECN_TEST_PKCS11_CLIENT_H
#define ECN_TEST_PKCS11_CLIENT_H

#include <openssl/evp.h>
#include <stdbool.h>

#include "tools/pkcs11/cryptoki.h"

#define COUNT(array)	(sizeof(array) / sizeof((array)[0]))

#define FLAG(type, value)	{ type, &(unsigned char){ value }, 1 }
#define NUMBER(type, value)	{ type, &(unsigned long){ value }, sizeof(unsigned long) }
#define TEXT(type, text)	{ type, (void *)(text), strlen(text) }
#define BLOB(type, blob)	{ type, (blob).data, (blob).len }
#define LIST(...)		((struct ck_attribute[]){ __VA_ARGS__ })
/* Two arguments: the attributes, and their number. */
#define TEMPLATE(...)		ARGUMENTS(LIST(__VA_ARGS__), COUNT(LIST(__VA_ARGS__)))
#define ARGUMENTS(...)		__VA_ARGS__
#define MECHANISM(type)		(&(struct ck_mechanism){ type, NULL, 0 })

#define ON_TOKEN	FLAG(CKA_TOKEN, true)
#define P256		TEXT(CKA_EC_PARAMS, "\x06\x08\x2a\x86\x48\xce\x3d\x03\x01\x07")

struct blob {
	unsigned char data[2048];
	unsigned long len;
};

extern struct ck_function_list *p11;
extern ck_session_handle_t session;

/* Each prints a result. */
void check(const char *what, bool ok);
void returns(const char *what, ck_rv_t expected, ck_rv_t rv);

/* For steps that only set a test up.  A failure ends the program. */
#define MUST(call)	must(#call, call)
void must(const char *call, ck_rv_t rv);
void run(const char *command);

/* Whether a shell command succeeds. */
bool holds(const char *command);

void load_token(const char *path);
ck_session_handle_t open_session(ck_flags_t flags);

/* The number of objects that match, and the first of them. */
unsigned long search(ck_object_handle_t *first, struct ck_attribute *template, unsigned long count);

/* CK_INVALID_HANDLE unless there is exactly one. */
ck_object_handle_t find(ck_object_class_t class, const char *label);

/* Empty if it cannot be read. */
struct blob value_of(ck_object_handle_t object, ck_attribute_type_t type);
bool has(ck_object_handle_t object, const struct ck_attribute *template, unsigned long count);
bool same(struct blob a, struct blob b);
struct blob output_of(const char *command);

/* From CKA_PUBLIC_KEY_INFO; to free. */
EVP_PKEY *public_key(ck_object_handle_t object);

/* Whether libcrypto takes r and s for a signature of @digest. */
bool is_signature(EVP_PKEY *key, struct blob sig, const void *digest, size_t len);

ck_rv_t sign_in(ck_session_handle_t in, struct blob *sig, ck_mechanism_type_t type,
		ck_object_handle_t key, const void *data, size_t len);

/* The same in three parts, one of them empty. */
ck_rv_t sign_parts(struct blob *sig, ck_mechanism_type_t type, ck_object_handle_t key, void *data,
		   size_t len);
ck_rv_t verify(ck_mechanism_type_t type, ck_object_handle_t key, void *data, size_t len,
	       struct blob sig);
ck_rv_t verify_parts(ck_mechanism_type_t type, ck_object_handle_t key, void *data, size_t len,
		     struct blob sig);

/* Whether @key makes a signature that is good for @expected, or for its own public half. */
bool signs_as(ck_session_handle_t in, ck_object_handle_t key, EVP_PKEY *expected);
bool signs(ck_object_handle_t key);

void test_library(void);
void test_attributes(void);
void test_signing(void);
void test_eddsa(void);
void test_rsa(void);
void test_deriving(void);
void test_session_objects(void);
void test_generating(void);
void test_certificates(void);
void test_renaming(void);
void test_destroying(void);
void test_changes_outside(void);
void test_threads(void);
void test_fork(void);

#endif
