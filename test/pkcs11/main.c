// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* token-test MODULE STEP [NAME]: run.sh of the suite "pkcs11" has made the keys and files. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "test/pkcs11/client.h"

static void whole_api(const char *name)
{
	test_library();
	test_attributes();
	test_signing();
	test_eddsa();
	test_rsa();
	test_deriving();
	test_session_objects();
	test_generating();
	test_certificates();
	test_renaming();
	test_destroying();
	test_changes_outside();
	test_threads();
	test_fork();
}

/* Prints the return code. */
static void generate(const char *name)
{
	ck_object_handle_t public, private;

	printf("%#lx\n", p11->C_GenerateKeyPair(session, MECHANISM(CKM_EC_KEY_PAIR_GEN),
						TEMPLATE(P256), TEMPLATE(ON_TOKEN, TEXT(CKA_LABEL, name)),
						&public, &private));
}

static void print_hex(struct blob blob)
{
	for (size_t i = 0; i < blob.len; i++)
		printf("%02x", blob.data[i]);
	putchar(' ');
}

/* What must be the same after a reboot, of a key that signs. */
static void show(const char *name)
{
	ck_object_handle_t key = find(CKO_PRIVATE_KEY, name);

	must("the key is there, and signs", !signs(key));
	print_hex(value_of(key, CKA_ID));
	print_hex(value_of(key, CKA_LOCAL));
	print_hex(value_of(key, CKA_EC_POINT));
	print_hex(value_of(find(CKO_CERTIFICATE, name), CKA_SERIAL_NUMBER));
	putchar('\n');
}

static void as_guest(const char *name)
{
	ck_object_handle_t key = find(CKO_PRIVATE_KEY, name);

	check("another user sees only the key that it was given",
	      search(NULL, TEMPLATE(NUMBER(CKA_CLASS, CKO_PRIVATE_KEY))) == 1);
	check("and signs with it", signs(key));
	check("its attributes say that it is not that user's to change",
	      has(key, TEMPLATE(FLAG(CKA_MODIFIABLE, false), FLAG(CKA_DESTROYABLE, false))));
	returns("so its id stays", CKR_ACTION_PROHIBITED,
		p11->C_SetAttributeValue(session, key, TEMPLATE(TEXT(CKA_ID, "mine"))));
	returns("and so does the key", CKR_ACTION_PROHIBITED, p11->C_DestroyObject(session, key));
}

/* The module lacks Ed25519, RSA and Brainpool, and has a key on a curve that the token does not know. */
static void lean(const char *name)
{
	ck_object_handle_t public, private;
	ck_mechanism_type_t types[32];
	unsigned long count = COUNT(types), nr_edwards = 0;
	struct ck_mechanism_info about;

	check("the token passes over that key, and signs with the other",
	      search(NULL, TEMPLATE(NUMBER(CKA_CLASS, CKO_PRIVATE_KEY))) == 1 &&
	      signs(find(CKO_PRIVATE_KEY, name)));
	MUST(p11->C_GetMechanismList(0, types, &count));
	for (size_t i = 0; i < count; i++)
		nr_edwards += types[i] == CKM_EDDSA || types[i] == CKM_EC_EDWARDS_KEY_PAIR_GEN;
	check("it lists no mechanism for Ed25519", count && !nr_edwards);
	returns("and describes none", CKR_MECHANISM_INVALID,
		p11->C_GetMechanismInfo(0, CKM_EDDSA, &about));
	returns("nor one for RSA", CKR_MECHANISM_INVALID, p11->C_GetMechanismInfo(0, CKM_RSA_PKCS, &about));
	returns("it makes no Brainpool key", CKR_CURVE_NOT_SUPPORTED,
		p11->C_GenerateKeyPair(session, MECHANISM(CKM_EC_KEY_PAIR_GEN),
				       TEMPLATE(TEXT(CKA_EC_PARAMS, "\023\017brainpoolP256r1")), NULL, 0,
				       &public, &private));
}

/* Twenty signatures between two calls of getppid(), after the key has moved. */
static void traced(const char *name)
{
	ck_object_handle_t key = find(CKO_PRIVATE_KEY, name);
	struct blob sig;

	run("ecc-neon remove made -q && ecc-neon restore /etc/ecc-neon/recipes/made.recipe -q");
	for (int i = -1; i < 10; i++) {
		if (!i)
			getppid();
		MUST(sign_in(session, &sig, CKM_ECDSA, key, "twenty bytes of hash", 20));
		MUST(sign_in(session, &sig, CKM_ECDSA_SHA256, key, "a message", 9));
	}
	getppid();
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*run)(const char *name);
	} steps[] = {
		{ "api", whole_api }, { "generate", generate }, { "show", show },
		{ "guest", as_guest }, { "traced", traced }, { "lean", lean },
	};

	for (size_t i = 0; argc > 2 && i < COUNT(steps); i++) {
		if (strcmp(argv[2], steps[i].name))
			continue;
		load_token(argv[1]);
		MUST(p11->C_Initialize(NULL));
		session = open_session(CKF_RW_SESSION);
		steps[i].run(argv[3]);
		MUST(p11->C_Finalize(NULL));
		return 0;
	}
	fputs("usage: token-test MODULE STEP [NAME]\n", stderr);
	return 2;
}
