// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <string.h>

#include "tools/lib/key/public.h"
#include "tools/lib/keyfile/chain.h"
#include "tools/lib/keyfile/pq_file.h"

X509 *chain_next(const struct buffer *chain, size_t *offset)
{
	const unsigned char *next;
	X509 *cert;

	if (*offset >= chain->len)
		return NULL;
	next = chain->data + *offset;
	cert = d2i_X509(NULL, &next, chain->len - *offset);
	if (cert)
		*offset = next - chain->data;
	return cert;
}

bool cert_is_for(const X509 *cert, const struct ecn_key *key)
{
	const X509_PUBKEY *spki = X509_get_X509_PUBKEY(cert);
	struct ecn_key certified;
	const EVP_PKEY *pkey;

	if (is_mlkem_public(spki))
		return !mlkem_read_public(&certified, spki, "") && ecn_key_same(&certified, key);
	pkey = X509_get0_pubkey(cert);
	return pkey && !public_from_pkey(&certified, pkey, "") && ecn_key_same(&certified, key);
}

int certs_collect(struct stack_st_X509 *certs, const struct blocks *blocks, const char *what)
{
	const struct block *block;
	PKCS7 *bundle;
	bool damaged;
	X509 *cert;
	int ok = 1;

	for_each_block(block, blocks) {
		cert = DECODE(X509, &block->der);
		bundle = DECODE(PKCS7, &block->der);
		damaged = !cert && !bundle && !strstr(block->label, "REQUEST") &&
			  (strstr(block->label, "CERTIFICATE") || !strcmp(block->label, "PKCS7"));
		if (cert)
			ok = X509_add_cert(certs, cert, X509_ADD_FLAG_UP_REF);
		else if (bundle && PKCS7_type_is_signed(bundle) && bundle->d.sign)
			ok = X509_add_certs(certs, bundle->d.sign->cert, X509_ADD_FLAG_UP_REF);
		X509_free(cert);
		PKCS7_free(bundle);
		if (!ok)
			return out_of_memory();
		if (damaged)
			return fail("a certificate in %s is damaged or cut short\n"
				    "Get a fresh copy of the file.", what);
	}
	return 0;
}

/* Of several for one key, as after a renewal, the one that lasts longest. */
static X509 *find_leaf(struct stack_st_X509 *certs, const struct ecn_key *key)
{
	X509 *cert, *leaf = NULL;

	for (int i = 0; (cert = sk_X509_value(certs, i)); i++)
		if (cert_is_for(cert, key) &&
		    (!leaf || ASN1_TIME_compare(X509_get0_notAfter(cert),
						X509_get0_notAfter(leaf)) > 0))
			leaf = cert;
	return leaf;
}

static bool has_cert(const struct buffer *chain, const X509 *cert)
{
	unsigned char *der = NULL;
	int len = i2d_X509(cert, &der);
	bool found = len > 0 && memmem(chain->data, chain->len, der, len);

	OPENSSL_free(der);
	return found;
}

/* The issuer of @last if it is there, or else any other that @chain lacks. */
static X509 *find_next(struct stack_st_X509 *certs, X509 *last, const struct buffer *chain,
		       const struct ecn_key *key)
{
	X509 *cert, *other = NULL;

	for (int i = 0; (cert = sk_X509_value(certs, i)); i++) {
		if (has_cert(chain, cert) || cert_is_for(cert, key))
			continue;
		if (X509_check_issued(cert, last) == X509_V_OK)
			return cert;
		other = other ?: cert;
	}
	return other;
}

int chain_build(struct buffer *chain, struct stack_st_X509 *certs, const struct ecn_key *key,
		const char *what)
{
	X509 *cert = find_leaf(certs, key);
	unsigned char *der;
	size_t total = 0;
	int len, err = 0;

	*chain = (struct buffer){ };
	for (int i = 0; cert && i < sk_X509_num(certs); i++)
		total += i2d_X509(sk_X509_value(certs, i), NULL);
	if (total > MAX_CHAIN_LEN)
		return fail("the certificates in %s have more than %d bytes\n"
			    "Keep the key's own and its issuers'.", what, MAX_CHAIN_LEN);

	while (cert && !err) {
		der = NULL;
		len = i2d_X509(cert, &der);
		err = len > 0 ? buffer_append(chain, der, len) : out_of_memory();
		OPENSSL_free(der);
		cert = err ? NULL : find_next(certs, cert, chain, key);
	}
	if (err)
		buffer_wipe(chain);
	return err;
}

int chain_read(struct buffer *chain, const char *path, const struct ecn_key *key)
{
	struct stack_st_X509 *certs = sk_X509_new_null();
	const char *what = input_name(path);
	struct blocks blocks = { };
	int err;

	*chain = (struct buffer){ };
	err = !certs ? out_of_memory() : blocks_read(&blocks, path) ?:
	      certs_collect(certs, &blocks, what) ?: chain_build(chain, certs, key, what);
	if (!err && !sk_X509_num(certs))
		err = fail("%s is not a certificate\n"
			   "Name the key's certificate, in PEM, DER or PKCS#7.", what);
	else if (!err && !chain->len)
		err = fail("%s is the certificate of another key\n"
			   "Name one that was issued for the key with the fingerprint %.16s.", what,
			   FINGERPRINT(key));
	sk_X509_pop_free(certs, X509_free);
	blocks_wipe(&blocks);
	return err;
}

int chain_to_pem(struct buffer *text, const struct buffer *chain)
{
	BIO *bio = BIO_new(BIO_s_mem());
	size_t offset = 0, len;
	bool ok = bio;
	X509 *cert;
	char *pem;

	while (ok && (cert = chain_next(chain, &offset))) {
		ok = PEM_write_bio_X509(bio, cert);
		X509_free(cert);
	}
	if (ok) {
		len = BIO_get_mem_data(bio, &pem);
		ok = !buffer_append(text, pem, len);
	}
	BIO_free(bio);
	return ok ? 0 : out_of_memory();
}

/* A 32-bit time_t ends in 2038, and many a device's certificate in 9999. */
static time_t to_time(struct tm *fields, const ASN1_TIME *time)
{
	*fields = (struct tm){ };
	if (!ASN1_TIME_to_tm(time, fields))
		return 0;
	return sizeof(time_t) < 8 && fields->tm_year >= 138 ? INT32_MAX : timegm(fields);
}

void cert_summarize(struct cert_summary *summary, const X509 *cert)
{
	BIO *bio = BIO_new(BIO_s_mem());
	struct tm fields;

	*summary = (struct cert_summary){ };
	if (bio && X509_NAME_print_ex(bio, X509_get_subject_name(cert), 0,
				      XN_FLAG_RFC2253 & ~ASN1_STRFLGS_ESC_MSB) > 0)
		BIO_read(bio, summary->subject, sizeof(summary->subject) - 1);
	BIO_free(bio);
	summary->not_before = to_time(&fields, X509_get0_notBefore(cert));
	summary->not_after = to_time(&fields, X509_get0_notAfter(cert));
	strftime(summary->expires, sizeof(summary->expires), "%Y-%m-%dT%H:%M:%SZ", &fields);
}
