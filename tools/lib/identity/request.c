// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <arpa/inet.h>
#include <ctype.h>
#include <string.h>

#include "tools/lib/base/text.h"
#include "tools/lib/identity/request.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/public.h"
#include "tools/lib/keyfile/chain.h"

#define SUBJECT_FORM	"\nWrite it as in /O=Maker/CN=gw, with \\/ for a slash in a value."

/* Cut the next part off *@text at a slash, and take its backslashes out. */
static char *next_part(char **text)
{
	char *part = *text, *in = part, *out = part;

	for (; *in && *in != '/'; in++)
		*out++ = *in == '\\' && in[1] ? *++in : *in;
	*text = *in ? in + 1 : in;
	*out = '\0';
	return part;
}

static int add_part(X509_NAME *subject, char *part)
{
	char *value = strchr(part, '=');
	int nid;

	if (!value || !value[1])
		return fail("'%s' in the subject has no value" SUBJECT_FORM, part);
	*value++ = '\0';
	nid = OBJ_txt2nid(text_trim(part));
	if (nid == NID_undef)
		return fail("'%s' in the subject is no attribute, such as CN, O or serialNumber"
			    SUBJECT_FORM, part);
	if (!X509_NAME_add_entry_by_NID(subject, nid, MBSTRING_UTF8, (unsigned char *)value, -1, -1,
					0))
		return fail("'%s' cannot be the subject's %s\n"
			    "It is too long or too short for that, or has characters that are not allowed.",
			    value, part);
	return 0;
}

int request_set_subject(struct request_names *names, const char *text)
{
	struct buffer copy;
	char *rest;
	int err = 0;

	if (*text != '/' || !text[1])
		return fail("'%s' is not a subject" SUBJECT_FORM, text);
	X509_NAME_free(names->subject);
	names->subject = X509_NAME_new();
	if (!names->subject || buffer_copy(&copy, text, strlen(text)))
		return out_of_memory();
	for (rest = (char *)copy.data + 1; *rest && !err;)
		err = add_part(names->subject, next_part(&rest));
	buffer_wipe(&copy);
	return err;
}

/* Moves *@value past the type. */
static int alternative_type(const char **value)
{
	static const struct {
		const char *prefix;
		int type;
	} types[] = {
		{ "DNS:", GEN_DNS }, { "IP:", GEN_IPADD }, { "email:", GEN_EMAIL },
		{ "URI:", GEN_URI }, { "RID:", GEN_RID },
	};
	struct in6_addr address;

	for (size_t i = 0; i < ARRAY_SIZE(types); i++) {
		if (!strncasecmp(*value, types[i].prefix, strlen(types[i].prefix))) {
			*value += strlen(types[i].prefix);
			*value += strspn(*value, " ");
			return types[i].type;
		}
	}
	if (inet_pton(AF_INET, *value, &address) > 0 || inet_pton(AF_INET6, *value, &address) > 0)
		return GEN_IPADD;
	return strpbrk(*value, ":=/") ? -1 : strchr(*value, '@') ? GEN_EMAIL : GEN_DNS;
}

static int add_alternative(GENERAL_NAMES *list, const char *text)
{
	const char *value = text, *next;
	int type = alternative_type(&value);
	GENERAL_NAME *name = NULL;

	for (next = value; isascii(*next) && isgraph(*next); next++)
		;
	if (type >= 0 && *value && !*next)
		name = a2i_GENERAL_NAME(NULL, NULL, NULL, type, value, 0);
	if (!name)
		return fail("'%s' is not an alternative name\n"
			    "Write it in ASCII, as in DNS:gw.example, IP:192.0.2.1, email: or URI:.",
			    text);
	if (sk_GENERAL_NAME_push(list, name))
		return 0;
	GENERAL_NAME_free(name);
	return out_of_memory();
}

int request_add_alternatives(struct request_names *names, const char *text)
{
	struct buffer copy;
	char *rest, *item;
	int err = 0;

	names->alternatives = names->alternatives ?: GENERAL_NAMES_new();
	if (!names->alternatives || buffer_copy(&copy, text, strlen(text)))
		return out_of_memory();
	for (rest = (char *)copy.data; !err && (item = strsep(&rest, ","));)
		err = add_alternative(names->alternatives, text_trim(item));
	buffer_wipe(&copy);
	return err;
}

int request_inherit(struct request_names *names, const struct buffer *chain)
{
	X509 *cert = names->subject ? NULL : chain_leaf(chain);

	if (!cert)
		return 0;
	names->subject = X509_NAME_dup(X509_get_subject_name(cert));
	if (!names->alternatives)
		names->alternatives = X509_get_ext_d2i(cert, NID_subject_alt_name, NULL, NULL);
	X509_free(cert);
	return names->subject ? 0 : out_of_memory();
}

void request_names_free(struct request_names *names)
{
	X509_NAME_free(names->subject);
	GENERAL_NAMES_free(names->alternatives);
	*names = (struct request_names){ };
}

static bool fill(X509_REQ *request, const struct request_names *names, const struct ecn_key *key)
{
	X509_EXTENSIONS *extensions = NULL;
	bool ok;

	ok = X509_REQ_set_subject_name(request, names->subject) &&
	     public_to_x509(X509_REQ_get_X509_PUBKEY(request), key);
	/* RFC 5280 wants it critical if it is the only name. */
	if (ok && names->alternatives)
		ok = X509V3_add1_i2d(&extensions, NID_subject_alt_name, names->alternatives,
				     !X509_NAME_entry_count(names->subject), 0) > 0 &&
		     X509_REQ_add_extensions(request, extensions);
	sk_X509_EXTENSION_pop_free(extensions, X509_EXTENSION_free);
	return ok;
}

static bool set_signature(X509_REQ *request, int nid, uint8_t *sig, int len)
{
	ASN1_BIT_STRING *bits = ASN1_BIT_STRING_new();
	X509_ALGOR *algorithm = X509_ALGOR_new();
	int parameter = nid == NID_sha256WithRSAEncryption ? V_ASN1_NULL : V_ASN1_UNDEF;
	bool ok;

	ok = bits && algorithm && ASN1_BIT_STRING_set(bits, sig, len) &&
	     X509_ALGOR_set0(algorithm, OBJ_nid2obj(nid), parameter, NULL) &&
	     X509_REQ_set1_signature_algo(request, algorithm);
	/* Without this, zero bits at the end would be dropped as unused. */
	if (bits)
		bits->flags = ASN1_STRING_FLAG_BITS_LEFT;
	X509_REQ_set0_signature(request, bits);
	X509_ALGOR_free(algorithm);
	return ok;
}

/* Returns the length of @sig, and its algorithm in *@nid. */
static int sign_body(uint8_t sig[ECN_MAX_RSA_LEN], int *nid, const struct ecn_key *key,
		     const char *name, const uint8_t *body, size_t body_len)
{
	unsigned int bits = key->type->order_bits, digest_len;
	const EVP_MD *md = bits > 448 ? EVP_sha512() : bits > 320 ? EVP_sha384() : EVP_sha256();
	uint8_t digest[EVP_MAX_MD_SIZE];
	int len;

	if (ecn_signs_messages(key->type)) {
		*nid = OBJ_sn2nid(key->type->openssl);
		len = ecn_key_sign(key, ECN_SIG_DER, sig, body, body_len);
	} else if (!EVP_Digest(body, body_len, digest, &digest_len, md, NULL)) {
		return out_of_memory();
	} else if (ecn_is_rsa(key->type)) {
		*nid = NID_sha256WithRSAEncryption;
		len = ecn_rsa_sign(key, ECN_PAD_PKCS1, NID_sha256, sig, digest, digest_len);
	} else if (OBJ_find_sigid_by_algs(nid, EVP_MD_get_type(md), NID_X9_62_id_ecPublicKey)) {
		len = ecn_key_sign(key, ECN_SIG_DER, sig, digest, digest_len);
	} else {
		return out_of_memory();
	}
	return len < 0 ? signing_refused(name, len) : len;
}

int request_sign(struct buffer *der, const struct request_names *names, const struct ecn_key *key,
		 const char *name)
{
	unsigned char *body = NULL, *whole = NULL;
	int len, nid = NID_undef, err = -1;
	uint8_t sig[ECN_MAX_RSA_LEN];
	X509_REQ *request;

	*der = (struct buffer){ };
	if (key_require(key, name, ECN_USE_SIGN))
		return fail("a request must be signed by its key, but %s", failure());

	request = X509_REQ_new();
	len = request && fill(request, names, key) ? i2d_re_X509_REQ_tbs(request, &body) : 0;
	len = len > 0 ? sign_body(sig, &nid, key, name, body, len) : out_of_memory();
	if (len >= 0) {
		len = set_signature(request, nid, sig, len) ? i2d_X509_REQ(request, &whole) : 0;
		err = len > 0 ? buffer_copy(der, whole, len) : out_of_memory();
	}
	OPENSSL_free(body);
	OPENSSL_free(whole);
	X509_REQ_free(request);
	return err;
}
