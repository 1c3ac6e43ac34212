// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <dlfcn.h>
#include <openssl/ec.h>
#include <openssl/x509.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "test/pkcs11/client.h"

struct ck_function_list *p11;
ck_session_handle_t session;

void check(const char *what, bool ok)
{
	printf("%s - %s\n", ok ? "ok" : "not ok", what);
}

void returns(const char *what, ck_rv_t expected, ck_rv_t rv)
{
	check(what, rv == expected);
	if (rv != expected)
		printf("# it returned %#lx, not %#lx\n", rv, expected);
}

void must(const char *call, ck_rv_t rv)
{
	if (!rv)
		return;
	returns(call, CKR_OK, rv);
	exit(1);
}

bool holds(const char *command)
{
	return !system(command);
}

void run(const char *command)
{
	must(command, !holds(command));
}

void load_token(const char *path)
{
	void *library = dlopen(path, RTLD_NOW);
	CK_C_GetFunctionList get = library ? dlsym(library, "C_GetFunctionList") : NULL;

	setvbuf(stdout, NULL, _IOLBF, 0);
	must(get ? "C_GetFunctionList" : dlerror(), get ? get(&p11) : CKR_GENERAL_ERROR);
}

ck_session_handle_t open_session(ck_flags_t flags)
{
	ck_session_handle_t handle;

	MUST(p11->C_OpenSession(0, CKF_SERIAL_SESSION | flags, NULL, NULL, &handle));
	return handle;
}

unsigned long search(ck_object_handle_t *first, struct ck_attribute *template, unsigned long count)
{
	ck_session_handle_t own = open_session(0);
	unsigned long total = 0, got;
	ck_object_handle_t handle;

	MUST(p11->C_FindObjectsInit(own, template, count));
	while (!p11->C_FindObjects(own, &handle, 1, &got) && got)
		if (!total++ && first)
			*first = handle;
	MUST(p11->C_FindObjectsFinal(own));
	MUST(p11->C_CloseSession(own));
	return total;
}

ck_object_handle_t find(ck_object_class_t class, const char *label)
{
	ck_object_handle_t handle;

	return search(&handle, TEMPLATE(NUMBER(CKA_CLASS, class), TEXT(CKA_LABEL, label))) == 1 ?
	       handle : CK_INVALID_HANDLE;
}

struct blob value_of(ck_object_handle_t object, ck_attribute_type_t type)
{
	struct blob blob;
	struct ck_attribute wanted = { type, blob.data, sizeof(blob.data) };

	blob.len = p11->C_GetAttributeValue(session, object, &wanted, 1) ? 0 : wanted.value_len;
	return blob;
}

bool has(ck_object_handle_t object, const struct ck_attribute *template, unsigned long count)
{
	for (; count--; template++) {
		struct blob value = value_of(object, template->type);

		if (!value.len || value.len != template->value_len ||
		    memcmp(value.data, template->value, value.len)) {
			printf("# the attribute %#lx differs\n", template->type);
			return false;
		}
	}
	return true;
}

bool same(struct blob a, struct blob b)
{
	return a.len && a.len == b.len && !memcmp(a.data, b.data, a.len);
}

struct blob output_of(const char *command)
{
	FILE *pipe = popen(command, "r");
	struct blob blob;

	blob.len = pipe ? fread(blob.data, 1, sizeof(blob.data), pipe) : 0;
	must(command, !blob.len || pclose(pipe));
	return blob;
}

EVP_PKEY *public_key(ck_object_handle_t object)
{
	struct blob spki = value_of(object, CKA_PUBLIC_KEY_INFO);

	return d2i_PUBKEY(NULL, &(const unsigned char *){ spki.data }, spki.len);
}

bool is_signature(EVP_PKEY *key, struct blob sig, const void *digest, size_t len)
{
	EVP_PKEY_CTX *context = key ? EVP_PKEY_CTX_new(key, NULL) : NULL;
	ECDSA_SIG *pair = ECDSA_SIG_new();
	size_t half = sig.len / 2;
	unsigned char *der = NULL;
	int der_len;
	bool ok;

	ECDSA_SIG_set0(pair, BN_bin2bn(sig.data, half, NULL), BN_bin2bn(sig.data + half, half, NULL));
	der_len = i2d_ECDSA_SIG(pair, &der);
	ok = context && EVP_PKEY_verify_init(context) > 0 &&
	     EVP_PKEY_verify(context, der, der_len, digest, len) == 1;
	OPENSSL_free(der);
	ECDSA_SIG_free(pair);
	EVP_PKEY_CTX_free(context);
	return ok;
}

ck_rv_t sign_in(ck_session_handle_t in, struct blob *sig, ck_mechanism_type_t type,
		ck_object_handle_t key, const void *data, size_t len)
{
	sig->len = sizeof(sig->data);
	return p11->C_SignInit(in, MECHANISM(type), key) ?:
	       p11->C_Sign(in, (void *)data, len, sig->data, &sig->len);
}

ck_rv_t sign_parts(struct blob *sig, ck_mechanism_type_t type, ck_object_handle_t key, void *data,
		   size_t len)
{
	size_t first = !!len;

	sig->len = sizeof(sig->data);
	return p11->C_SignInit(session, MECHANISM(type), key) ?:
	       p11->C_SignUpdate(session, data, first) ?: p11->C_SignUpdate(session, NULL, 0) ?:
	       p11->C_SignUpdate(session, data + first, len - first) ?:
	       p11->C_SignFinal(session, sig->data, &sig->len);
}

ck_rv_t verify(ck_mechanism_type_t type, ck_object_handle_t key, void *data, size_t len,
	       struct blob sig)
{
	return p11->C_VerifyInit(session, MECHANISM(type), key) ?:
	       p11->C_Verify(session, data, len, sig.data, sig.len);
}

ck_rv_t verify_parts(ck_mechanism_type_t type, ck_object_handle_t key, void *data, size_t len,
		     struct blob sig)
{
	return p11->C_VerifyInit(session, MECHANISM(type), key) ?:
	       p11->C_VerifyUpdate(session, data, len / 2) ?:
	       p11->C_VerifyUpdate(session, data + len / 2, len - len / 2) ?:
	       p11->C_VerifyFinal(session, sig.data, sig.len);
}

bool signs_as(ck_session_handle_t in, ck_object_handle_t key, EVP_PKEY *expected)
{
	static const char digest[32] = "as good as any other digest";
	struct blob sig;

	return !sign_in(in, &sig, CKM_ECDSA, key, digest, sizeof(digest)) &&
	       is_signature(expected, sig, digest, sizeof(digest));
}

bool signs(ck_object_handle_t key)
{
	EVP_PKEY *own = public_key(key);
	bool ok = signs_as(session, key, own);

	EVP_PKEY_free(own);
	return ok;
}
