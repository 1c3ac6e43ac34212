// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The library, the slot, sessions and attributes */
#include <string.h>

#include "test/pkcs11/client.h"

static ck_rv_t new_mutex(void **mutex)
{
	return CKR_GENERAL_ERROR;
}

static ck_rv_t use_mutex(void *mutex)
{
	return CKR_GENERAL_ERROR;
}

static void test_initializing(void)
{
	struct ck_c_initialize_args args = { new_mutex, use_mutex, use_mutex, NULL, 0, NULL };
	struct ck_session_info info;

	returns("initialising twice", CKR_CRYPTOKI_ALREADY_INITIALIZED, p11->C_Initialize(NULL));
	returns("C_Finalize with an argument", CKR_ARGUMENTS_BAD, p11->C_Finalize(&args));
	MUST(p11->C_Finalize(NULL));
	returns("finalising twice", CKR_CRYPTOKI_NOT_INITIALIZED, p11->C_Finalize(NULL));
	returns("a call after that", CKR_CRYPTOKI_NOT_INITIALIZED,
		p11->C_GetSessionInfo(session, &info));
	returns("three mutex functions of four", CKR_ARGUMENTS_BAD, p11->C_Initialize(&args));
	args.unlock_mutex = use_mutex;
	returns("only the caller's mutexes", CKR_CANT_LOCK, p11->C_Initialize(&args));
	args.flags = CKF_OS_LOCKING_OK;
	returns("those or the system's, as p11-kit asks", CKR_OK, p11->C_Initialize(&args));
	returns("a session from before", CKR_SESSION_HANDLE_INVALID,
		p11->C_GetSessionInfo(session, &info));
	session = open_session(CKF_RW_SESSION);
}

static void test_slot(void)
{
	ck_mechanism_type_t types[32];
	struct ck_mechanism_info about;
	struct ck_token_info token;
	unsigned long count = 0;
	ck_slot_id_t slot;

	returns("no room for the slot", CKR_BUFFER_TOO_SMALL, p11->C_GetSlotList(1, &slot, &count));
	check("there is one", count == 1 && !p11->C_GetSlotList(1, &slot, &count) && !slot);
	returns("no count", CKR_ARGUMENTS_BAD, p11->C_GetSlotList(1, NULL, NULL));
	returns("another slot", CKR_SLOT_ID_INVALID, p11->C_GetTokenInfo(1, &token));
	returns("no room for the answer", CKR_ARGUMENTS_BAD, p11->C_GetTokenInfo(0, NULL));
	MUST(p11->C_GetTokenInfo(0, &token));
	check("the label", !memcmp(token.label, "ecc-neon                        ", 32));
	check("it is initialised, and needs no login",
	      (token.flags & (CKF_TOKEN_INITIALIZED | CKF_LOGIN_REQUIRED)) == CKF_TOKEN_INITIALIZED);
	check("it counts its sessions", token.session_count == 1 && token.rw_session_count == 1);

	count = COUNT(types);
	MUST(p11->C_GetMechanismList(0, types, &count));
	while (count && !p11->C_GetMechanismInfo(0, types[count - 1], &about) &&
	       about.min_key_size && about.min_key_size <= about.max_key_size)
		count--;
	check("each mechanism has its sizes", !count);
	returns("raw RSA", CKR_MECHANISM_INVALID, p11->C_GetMechanismInfo(0, CKM_RSA_X_509, &about));
	returns("a function that it lacks", CKR_FUNCTION_NOT_SUPPORTED,
		p11->C_EncryptInit(session, MECHANISM(CKM_RSA_PKCS_OAEP), 1));
	returns("no event", CKR_NO_EVENT, p11->C_WaitForSlotEvent(CKF_DONT_BLOCK, &slot, NULL));
}

static void test_sessions(void)
{
	struct blob a = { .len = sizeof(a.data) }, b = a;
	ck_session_handle_t other;
	struct ck_session_info info;
	unsigned long count;

	returns("a parallel session", CKR_SESSION_PARALLEL_NOT_SUPPORTED,
		p11->C_OpenSession(0, 0, NULL, NULL, &other));
	other = open_session(0);
	check("a session is the user's from the start",
	      !p11->C_GetSessionInfo(other, &info) && info.state == CKS_RO_USER_FUNCTIONS);
	returns("any PIN logs in", CKR_OK, p11->C_Login(other, CKU_USER, (void *)"0000", 4));
	returns("and so does none", CKR_OK, p11->C_Login(other, CKU_USER, NULL, 0));
	returns("there is no security officer", CKR_USER_TYPE_INVALID,
		p11->C_Login(other, CKU_SO, NULL, 0));
	returns("logging out", CKR_OK, p11->C_Logout(other));

	returns("results before a search", CKR_OPERATION_NOT_INITIALIZED,
		p11->C_FindObjects(other, &count, 1, &count));
	returns("a template that is missing", CKR_ARGUMENTS_BAD, p11->C_FindObjectsInit(other, NULL, 1));
	returns("a flag of eight bytes", CKR_ATTRIBUTE_VALUE_INVALID,
		p11->C_FindObjectsInit(other, TEMPLATE(TEXT(CKA_TOKEN, "12345678"))));
	MUST(p11->C_FindObjectsInit(other, NULL, 0));
	returns("two searches", CKR_OPERATION_ACTIVE, p11->C_FindObjectsInit(other, NULL, 0));
	MUST(p11->C_CloseSession(other));
	returns("closing twice", CKR_SESSION_HANDLE_INVALID, p11->C_CloseSession(other));

	MUST(p11->C_GenerateRandom(session, a.data, a.len));
	MUST(p11->C_GenerateRandom(session, b.data, b.len));
	check("random bytes differ, to the end", memcmp(a.data + 2032, b.data + 2032, 16));
	returns("random bytes to nowhere", CKR_ARGUMENTS_BAD, p11->C_GenerateRandom(session, NULL, 1));
	returns("a seed", CKR_RANDOM_SEED_NOT_SUPPORTED, p11->C_SeedRandom(session, a.data, 1));
}

void test_library(void)
{
	test_initializing();
	test_slot();
	test_sessions();
}

/* Every standard attribute is below this, but for the lists. */
static bool shows(ck_object_handle_t object, struct blob secret)
{
	for (ck_attribute_type_t type = 0; type < 0x600; type++) {
		struct blob value = value_of(object, type);

		if (memmem(value.data, value.len, secret.data, secret.len))
			return true;
	}
	return false;
}

static void test_reading(ck_object_handle_t key)
{
	char label[8], id[4];
	struct ck_attribute wanted[] = {
		{ CKA_ID, id, sizeof(id) }, { CKA_LABEL, label, sizeof(label) }, { CKA_EC_POINT },
	};
	struct ck_attribute secret = { CKA_VALUE }, foreign = { CKA_MODULUS };

	returns("a short buffer", CKR_BUFFER_TOO_SMALL, p11->C_GetAttributeValue(session, key, wanted, 3));
	check("the other attributes are still answered",
	      wanted[0].value_len == CK_UNAVAILABLE_INFORMATION && wanted[1].value_len == 2 &&
	      !memcmp(label, "gw", 2) && wanted[2].value_len == 67);
	returns("the private half", CKR_ATTRIBUTE_SENSITIVE,
		p11->C_GetAttributeValue(session, key, &secret, 1));
	returns("an attribute of RSA", CKR_ATTRIBUTE_TYPE_INVALID,
		p11->C_GetAttributeValue(session, key, &foreign, 1));
	returns("no such object", CKR_OBJECT_HANDLE_INVALID,
		p11->C_GetAttributeValue(session, ~0UL, wanted, 1));
}

void test_attributes(void)
{
	ck_object_handle_t key = find(CKO_PRIVATE_KEY, "gw"), public = find(CKO_PUBLIC_KEY, "gw");
	ck_object_handle_t cert = find(CKO_CERTIFICATE, "gw");
	struct blob spki = output_of("openssl pkey -in $IN/gw.key -pubout -outform DER");
	struct blob der = output_of("openssl x509 -in $IN/gw.crt -outform DER");
	struct blob secret = output_of("cat $IN/gw.secret"), point = { { 0x04, 65 }, 67 }, id;
	struct blob subject = value_of(cert, CKA_SUBJECT), issuer = value_of(cert, CKA_ISSUER);

	memcpy(point.data + 2, spki.data + spki.len - 65, 65);
	id.len = EVP_Digest(point.data + 2, 65, id.data, NULL, EVP_sha1(), NULL) ? 20 : 0;
	check("a key, its public half and its certificate have its subject key identifier",
	      search(NULL, TEMPLATE(BLOB(CKA_ID, id))) == 3);
	check("an imported key that signs says so",
	      has(key, TEMPLATE(ON_TOKEN, P256, NUMBER(CKA_KEY_TYPE, CKK_EC), FLAG(CKA_SIGN, true),
				FLAG(CKA_DERIVE, false), FLAG(CKA_DECRYPT, false), FLAG(CKA_SENSITIVE, true),
				FLAG(CKA_EXTRACTABLE, false), FLAG(CKA_LOCAL, false),
				FLAG(CKA_NEVER_EXTRACTABLE, false), FLAG(CKA_ALWAYS_SENSITIVE, false),
				FLAG(CKA_ALWAYS_AUTHENTICATE, false), BLOB(CKA_SUBJECT, subject))));
	check("its public half", has(public, TEMPLATE(BLOB(CKA_EC_POINT, point), FLAG(CKA_VERIFY, true),
						      BLOB(CKA_PUBLIC_KEY_INFO, spki))));
	check("its certificate", has(cert, TEMPLATE(BLOB(CKA_VALUE, der), FLAG(CKA_TRUSTED, false))));
	check("the issuer is found by its name",
	      search(NULL, TEMPLATE(BLOB(CKA_SUBJECT, issuer), TEXT(CKA_LABEL, "gw issuer 1"))) == 1);
	check("a key that derives says so",
	      has(find(CKO_PRIVATE_KEY, "ecdh"),
		  TEMPLATE(FLAG(CKA_SIGN, false), FLAG(CKA_DERIVE, true),
			   NUMBER(CKA_ALLOWED_MECHANISMS, CKM_ECDH1_DERIVE))));
	check("a public key has no private half",
	      find(CKO_PUBLIC_KEY, "peer") && !find(CKO_PRIVATE_KEY, "peer"));
	check("a curve without an OID is left out", !search(NULL, TEMPLATE(TEXT(CKA_LABEL, "m221"))));
	check("no attribute has the private half, though one has the public",
	      secret.len == 32 && !shows(key, secret) && shows(key, point));
	check("nor can it be searched for", !search(NULL, TEMPLATE(BLOB(CKA_VALUE, secret))));
	test_reading(key);
}
