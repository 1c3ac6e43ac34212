// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The private format is that of PROTOCOL.key in OpenSSH's source. */
#include <ctype.h>
#include <openssl/core_names.h>
#include <openssl/param_build.h>
#include <string.h>

#include "tools/lib/key/public.h"
#include "tools/lib/keyfile/armour.h"
#include "tools/lib/keyfile/pkcs8.h"
#include "tools/lib/keyfile/ssh_file.h"
#include "tools/lib/keyfile/ssh_key.h"

#define MAGIC		"openssh-key-v1"
#define DIGITS		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
/* In base64, the zeros of the length that a public key starts with. */
#define PUBLIC_START	"AAAA"
/* Enough base64 for the algorithm's name, and to reach the end of any key, even RSA-16384. */
#define NAME_DIGITS	128
#define MAX_DIGITS	3072
#define ED25519		"ssh-ed25519"
#define SSH_RSA		"ssh-rsa"

static const struct {
	const char *prefix, *description;
} other_kinds[] = {
	{ "ssh-ed448", "an Ed448 key, which the module does not support" },
	{ "ssh-dss", "a DSA key, not an elliptic-curve or RSA one" },
	{ "sk-", "for a FIDO security key, which keeps the private half and signs in its own way" },
};

/* What the key @blob is, if it is well known and not for the module; or NULL. */
static const char *other_kind(struct ssh_reader blob)
{
	struct ssh_reader algorithm = ssh_get_string(&blob);

	for (size_t i = 0; i < ARRAY_SIZE(other_kinds); i++)
		if (ssh_starts_with(algorithm, other_kinds[i].prefix))
			return other_kinds[i].description;
	return NULL;
}

static int unreadable(const char *what)
{
	return fail("the OpenSSH key in %s is damaged, cut short or of an unknown kind\n"
		    "Get a fresh copy; 'ssh-keygen -l -f FILE' should read it.", what);
}

static int get_key(struct ecn_key *key, struct ssh_reader blob, const char *what)
{
	const char *kind = other_kind(blob);
	struct ssh_reader rest = blob;
	struct rsa_parts parts;
	int err;

	if (kind)
		return fail("%s is %s\n"
			    "Use an Ed25519, ECDSA or RSA key, as from 'ecc-neon genkey' or 'ssh-keygen -t ed25519'.",
			    what, kind);
	if (ssh_get_rsa(&rest, &parts))
		err = rsa_public_from_numbers(key, parts.at[RSA_N], parts.at[RSA_E], what);
	else
		err = ssh_get_key(&blob, key) ? 0 : unreadable(what);
	rsa_parts_wipe(&parts);
	return err;
}

/* libcrypto refuses a point that is not on the curve.  @secret may be NULL. */
static int to_ec_pkey(EVP_PKEY **pkey, const struct ecn_key *key, const BIGNUM *secret,
		      const char *what)
{
	EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, "EC", NULL);
	OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
	OSSL_PARAM *params = NULL;
	int err = 0;

	if (builder &&
	    OSSL_PARAM_BLD_push_utf8_string(builder, OSSL_PKEY_PARAM_GROUP_NAME, key->type->openssl,
					    0) &&
	    OSSL_PARAM_BLD_push_octet_string(builder, OSSL_PKEY_PARAM_PUB_KEY, key->point,
					     ecn_point_len(key->type)) &&
	    (!secret || OSSL_PARAM_BLD_push_BN_pad(builder, OSSL_PKEY_PARAM_PRIV_KEY, secret,
						   ecn_field_len(key->type))))
		params = OSSL_PARAM_BLD_to_param(builder);
	if (!ctx || !params || EVP_PKEY_fromdata_init(ctx) != 1 ||
	    EVP_PKEY_fromdata(ctx, pkey, secret ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY,
			      params) != 1)
		err = unreadable(what);
	OSSL_PARAM_free(params);
	OSSL_PARAM_BLD_free(builder);
	EVP_PKEY_CTX_free(ctx);
	return err;
}

static int to_public_pkey(EVP_PKEY **pkey, const struct ecn_key *key, const char *what)
{
	if (ecn_is_sec1(key->type))
		return to_ec_pkey(pkey, key, NULL, what);
	if (ecn_is_rsa(key->type))
		*pkey = rsa_public_to_pkey(key);
	else
		*pkey = EVP_PKEY_new_raw_public_key_ex(NULL, key->type->openssl, NULL, key->point,
						       ecn_point_len(key->type));
	return *pkey ? 0 : unreadable(what);
}

static int take_number(EVP_PKEY **pkey, struct ssh_reader number, const struct ecn_key *key,
		       const char *what)
{
	BIGNUM *secret;
	int err;

	if (number.left > ecn_field_len(key->type) + 1)
		return unreadable(what);

	/* The copies of a "secure" number are wiped when they are freed. */
	secret = BN_secure_new();
	if (secret && BN_bin2bn(number.at, number.left, secret))
		err = to_ec_pkey(pkey, key, secret, what);
	else
		err = out_of_memory();
	BN_clear_free(secret);
	return err;
}

/* @both is the seed, and then the public half once more. */
static int take_seed(EVP_PKEY **pkey, struct ssh_reader both, const struct ecn_key *key,
		     const char *what)
{
	size_t len = ecn_field_len(key->type);
	struct ecn_key computed;
	int err;

	if (both.left != 2 * len)
		return unreadable(what);
	*pkey = EVP_PKEY_new_raw_private_key_ex(NULL, key->type->openssl, NULL, both.at, len);
	err = *pkey ? public_from_pkey(&computed, *pkey, what) : unreadable(what);
	if (!err && (!ecn_key_same(&computed, key) || memcmp(both.at + len, key->point, len)))
		err = halves_differ(what);
	if (err) {
		EVP_PKEY_free(*pkey);
		*pkey = NULL;
	}
	return err;
}

static int take_parts(EVP_PKEY **pkey, struct ssh_reader *in, const struct ecn_key *public,
		      const char *what)
{
	static const enum rsa_part order[] = { RSA_N, RSA_E, RSA_D, RSA_QINV, RSA_P, RSA_Q };
	bool ok = ssh_equals(ssh_get_string(in), SSH_RSA);
	struct rsa_parts parts = { };
	struct ecn_key key;
	int err;

	for (size_t i = 0; ok && i < ARRAY_SIZE(order); i++)
		ok = ssh_get_part(in, &parts, order[i]);
	if (!ok)
		err = unreadable(what);
	else if (rsa_public_from_numbers(&key, parts.at[RSA_N], parts.at[RSA_E], what) ||
		 !ecn_key_same(&key, public))
		err = halves_differ(what);
	else
		err = rsa_parts_complete(&parts, what);
	if (!err) {
		*pkey = rsa_parts_to_pkey(&parts);
		err = *pkey ? 0 : unreadable(what);
	}
	rsa_parts_wipe(&parts);
	return err;
}

/* The comment and the padding that follow the secret do not matter. */
static int read_secret(EVP_PKEY **pkey, struct ssh_reader *in, const struct ecn_key *public,
		       const char *what)
{
	uint32_t check = ssh_get_u32(in);
	struct ssh_reader secret;
	struct ecn_key key;

	if (ssh_get_u32(in) != check)
		return unreadable(what);
	if (ecn_is_rsa(public->type))
		return take_parts(pkey, in, public, what);
	if (!ssh_get_key(in, &key))
		return unreadable(what);
	secret = ssh_get_string(in);
	if (secret.bad)
		return unreadable(what);
	if (!ecn_key_same(&key, public))
		return halves_differ(what);
	return ecn_is_sec1(key.type) ? take_number(pkey, secret, &key, what) :
				       take_seed(pkey, secret, &key, what);
}

/*
 * libcrypto lacks bcrypt.  ssh-keygen converts in place, and only a file that is private,
 * in ASCII, with UNIX line ends and a final one.  OpenSSH 9.2 writes Ed25519 in no format
 * but its own, so that copy has no password, and is kept off the disk.
 */
static int has_password(const struct ecn_type *type, const char *what)
{
	bool has_pkcs8 = type->family != ECN_EDWARDS;

	return fail("%s has a password in OpenSSH's own format, which only ssh-keygen opens\n"
		    "%s:\n"
		    "copy=$(mktemp%s) && { tr -cd '\\n -~' <%s; echo; } >\"$copy\" && ssh-keygen -p %s -f \"$copy\"\n"
		    "Then load \"$copy\", and delete it.", what,
		    has_pkcs8 ? "Convert a copy, which may keep the password" :
				"Take the password off a copy in memory",
		    has_pkcs8 ? "" : " -p /dev/shm",
		    strcmp(what, input_name("-")) ? QUOTED(what) : "FILE",
		    has_pkcs8 ? "-m PKCS8" : "-N ''");
}

bool ssh_is_private(const struct buffer *data)
{
	return data->len >= sizeof(MAGIC) && !memcmp(data->data, MAGIC, sizeof(MAGIC));
}

int ssh_read_private(EVP_PKEY **pkey, const struct buffer *data, const char *what)
{
	struct ssh_reader in = ssh_reader_of(data), cipher, secrets;
	struct ecn_key key;
	uint32_t count;

	*pkey = NULL;
	if (!ssh_is_private(data))
		return unreadable(what);
	ssh_get_bytes(&in, sizeof(MAGIC));
	cipher = ssh_get_string(&in);
	ssh_get_string(&in);	/* the password's hash, */
	ssh_get_string(&in);	/* and its salt */
	count = ssh_get_u32(&in);
	if (get_key(&key, ssh_get_string(&in), what))
		return -1;
	secrets = ssh_get_string(&in);
	if (count != 1 || secrets.bad)
		return unreadable(what);
	return ssh_equals(cipher, "none") ? read_secret(pkey, &secrets, &key, what) :
					    has_password(key.type, what);
}

/* Any Unicode encoding gives the same, with spaces for what is not ASCII. */
static int copy_ascii(struct buffer *text, const struct buffer *file)
{
	size_t len = 0;

	if (buffer_init(text, file->len))
		return -1;
	for (size_t i = 0; i < file->len; i++)
		if (file->data[i])
			text->data[len++] = isascii(file->data[i]) ? file->data[i] : ' ';
	text->len = len;
	return 0;
}

/*
 * Mail and RFC 4716 wrap a key, so this reads on into whatever follows it.  A key says
 * where it ends, and an ECDSA key that was cut short does not come out on the curve.
 */
static int decode_word(struct buffer *blob, const char *word, size_t most)
{
	char digits[MAX_DIGITS];
	size_t len = 0;

	for (size_t i = 0; word[i] && i < 2 * most && len < most; i++)
		if (isalnum(word[i]) || word[i] == '+' || word[i] == '/')
			digits[len++] = word[i];
	return base64_decode(blob, digits, len);
}

static bool is_key(struct ssh_reader blob)
{
	bool is_other = other_kind(blob);
	struct ssh_reader algorithm = ssh_get_string(&blob);

	return is_other || ssh_starts_with(algorithm, "ecdsa-sha2-") ||
	       ssh_starts_with(algorithm, ED25519) || ssh_starts_with(algorithm, SSH_RSA);
}

/* @blob is empty unless @word starts a key. */
static int decode_key(struct buffer *blob, const char *word)
{
	int err = decode_word(blob, word, NAME_DIGITS);
	bool found = !err && is_key(ssh_reader_of(blob));

	buffer_wipe(blob);
	return found ? decode_word(blob, word, MAX_DIGITS) : err;
}

/* Past what may lie between two digits of a key: JSON's \ before a /, or a new, quoted line. */
static const char *skip_break(const char *text)
{
	size_t len = strspn(text, " \t\r\n>");

	if (!strncmp(text, "\\/", 2))
		return text + 1;
	return strcspn(text, "\r\n") < len ? text + len : text;
}

/*
 * Whether the Ed25519 or RSA key @blob, which starts at @word, was made up from what follows
 * it.  Half of all strings of its length pass for keys, so only the text can tell.
 */
static bool is_cut(struct ssh_reader blob, const char *word)
{
	struct ssh_reader rest = blob, algorithm;
	struct ecn_key key;

	if (!ssh_get_key(&rest, &key) || ecn_is_sec1(key.type))
		return false;
	for (size_t digits = (4 * (blob.left - rest.left) + 2) / 3; digits; digits--) {
		word = skip_break(word);
		if (!*word || !strchr(DIGITS, *word++))
			return true;
	}
	/* Only a certificate goes on. */
	algorithm = ssh_get_string(&blob);
	return (ssh_equals(algorithm, ED25519) || ssh_equals(algorithm, SSH_RSA)) &&
	       strspn(word, DIGITS);
}

/* known_hosts has one key under several names. */
static bool is_same_key(struct ssh_reader a, struct ssh_reader b)
{
	struct ecn_key x, y;

	return ssh_get_key(&a, &x) && ssh_get_key(&b, &y) && ecn_key_same(&x, &y);
}

static int find_key(struct buffer *found, const char *text, const char *what)
{
	struct buffer blob;
	int err = 0;

	for (; *text && !err; text += strspn(text, DIGITS) ?: 1) {
		if (strncmp(text, PUBLIC_START, strlen(PUBLIC_START)))
			continue;
		err = decode_key(&blob, text);
		if (!err && blob.len) {
			if (is_cut(ssh_reader_of(&blob), text))
				err = unreadable(what);
			else if (!found->len)
				err = buffer_copy(found, blob.data, blob.len);
			else if (!is_same_key(ssh_reader_of(found), ssh_reader_of(&blob)))
				err = fail("%s holds more than one public key\n"
					   "Put the one that you want in a file of its own.", what);
		}
		buffer_wipe(&blob);
	}
	return err;
}

int ssh_read_public(EVP_PKEY **pkey, const struct buffer *file, const char *what)
{
	struct buffer text, blob = { };
	struct ecn_key key;
	int err;

	*pkey = NULL;
	err = copy_ascii(&text, file) ?: find_key(&blob, (char *)text.data, what);
	if (!err && blob.len)
		err = get_key(&key, ssh_reader_of(&blob), what) ?: to_public_pkey(pkey, &key, what);
	buffer_wipe(&blob);
	buffer_wipe(&text);
	return err;
}
