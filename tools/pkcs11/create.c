// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Importing certificates and public keys */
#include <openssl/x509v3.h>
#include <stdlib.h>

#include "tools/lib/keyfile/chain.h"
#include "tools/pkcs11/owner.h"
#include "tools/pkcs11/session.h"

/**
 * struct import - a certificate on its way to the token
 * @cert: the certificate
 * @der: the same, as it was given
 * @keys: those that it may be for
 * @serial: the key that has it in the end
 * @depth: and its place in that key's chain
 */
struct import {
	X509 *cert;
	const struct ck_attribute *der;
	struct objects keys;
	key_serial_t serial;
	unsigned int depth;
};

static ck_rv_t read_certificate(struct import *import, struct object *object,
				const struct template *template)
{
	const struct ck_attribute *der = template_find(template, CKA_VALUE);
	size_t end = 0;

	if (!der)
		return refuse(CKR_TEMPLATE_INCOMPLETE, "the certificate's template has no CKA_VALUE");
	import->der = der;
	import->cert = chain_next(&(struct buffer){ .data = der->value, .len = der->value_len }, &end);
	if (!import->cert || end != der->value_len)
		return refuse(CKR_ATTRIBUTE_VALUE_INVALID, "CKA_VALUE is not one certificate in DER");
	describe_certificate(object, import->cert);
	set_from(&object->attributes, template, TYPES(CKA_LABEL, CKA_ID));
	/* What the certificate says of itself counts, however the caller has encoded that. */
	return template_agrees(template, &object->attributes,
			       TYPES(CKA_SUBJECT, CKA_ISSUER, CKA_SERIAL_NUMBER, CKA_VALUE, CKA_TOKEN,
				     CKA_CERTIFICATE_CATEGORY, CKA_PRIVATE, CKA_COPYABLE));
}

/*
 * Make @chain the first @keep bytes of itself and then the new certificate.  What came
 * after the one that is replaced stays, if it still leads on from there.
 */
static ck_rv_t splice_chain(struct buffer *chain, size_t keep, const struct import *import)
{
	size_t rest = keep, offset;
	struct buffer spliced;
	X509 *issuer;
	int err;

	X509_free(chain_next(chain, &rest));
	offset = rest;
	issuer = chain_next(chain, &offset);
	if (!issuer || X509_check_issued(issuer, import->cert) != X509_V_OK)
		rest = chain->len;
	X509_free(issuer);

	err = buffer_copy(&spliced, chain->data, keep) ?:
	      buffer_append(&spliced, import->der->value, import->der->value_len) ?:
	      buffer_append(&spliced, chain->data + rest, chain->len - rest);
	buffer_wipe(chain);
	*chain = spliced;
	if (!err && chain->len > MAX_CHAIN_LEN)
		return refuse(CKR_DEVICE_MEMORY, "a key's certificates may have %d bytes in all",
			      MAX_CHAIN_LEN);
	return err ? CKR_HOST_MEMORY : CKR_OK;
}

/* Where the certificate goes in @chain as an issuer: its depth, or 0 for nowhere. */
static unsigned int place_as_issuer(size_t *offset, const struct buffer *chain, X509 *issuer)
{
	unsigned int depth = 0;
	bool found = false;
	X509 *cert;

	while (!found && (cert = chain_next(chain, offset))) {
		found = X509_cmp(cert, issuer) && X509_check_issued(issuer, cert) == X509_V_OK;
		X509_free(cert);
		depth++;
	}
	return found ? depth : 0;
}

static ck_rv_t offer(struct import *import, const struct object *key)
{
	bool is_own = cert_is_for(import->cert, &key->ref.key);
	unsigned int depth;
	struct about about;
	size_t offset = 0;
	ck_rv_t rv = CKR_OK;

	if (about_read(&about, &key->entry, &key->ref.key))
		return logged(CKR_FUNCTION_FAILED);
	depth = is_own ? 0 : place_as_issuer(&offset, &about.chain, import->cert);
	if (is_own || depth) {
		rv = splice_chain(&about.chain, offset, import) ?: owner_amend(key, NULL, &about);
		if (!import->serial || is_own) {
			import->serial = key->entry.serial;
			import->depth = depth;
		}
	}
	about_wipe(&about);
	return rv;
}

static ck_rv_t attach(struct import *import)
{
	const struct object *key;
	ck_rv_t rv = CKR_OK;

	for_each_in(key, &import->keys)
		rv = rv ?: offer(import, key);
	if (!rv && !import->serial)
		rv = refuse(CKR_TEMPLATE_INCONSISTENT,
			    "the certificate is not for a key that this user owns, nor an issuer of one's\n"
			    "The token keeps no others.  Import the key's own first.");
	return rv;
}

static ck_rv_t create_certificate(struct session *session, const struct template *template,
				  ck_object_handle_t *handle)
{
	ck_session_handle_t owner = session->handle;
	struct import import = { };
	struct object object = { };
	ck_rv_t rv = UNLOCKED(read_certificate(&import, &object, template));

	if (!template_flag(template, CKA_TOKEN, false))
		rv = rv ?: object_add(handle, &object, owner);
	else
		rv = rv ?: objects_refresh() ?: objects_copy_keys(&import.keys) ?:
		     UNLOCKED(attach(&import)) ?: objects_refresh() ?:
		     object_of_key(handle, CKO_CERTIFICATE, import.serial, import.depth);
	object_release(&object);
	free(import.keys.at);
	X509_free(import.cert);
	return rv;
}

static ck_rv_t read_point(struct ecn_key *key, const struct template *template)
{
	const struct ck_attribute *given = template_find(template, CKA_EC_POINT);
	ck_rv_t rv = curve_from_template(&key->type, template);

	if (rv || !given)
		return rv ?: refuse(CKR_TEMPLATE_INCOMPLETE, "the key's template has no CKA_EC_POINT");
	if (!point_decode(key->point, key->type, given->value, given->value_len))
		return refuse(CKR_ATTRIBUTE_VALUE_INVALID, "CKA_EC_POINT is not a point on %s",
			      key->type->name);
	return CKR_OK;
}

static ck_rv_t read_public_key(struct object *object, const struct template *template)
{
	bool is_rsa = template_number(template, CKA_KEY_TYPE) == CKK_RSA;
	struct ecn_key key;
	struct key_order order = { .kind = ECC_NEON_KIND_PUBLIC, .body = key.point };
	ck_rv_t rv;

	if (template_flag(template, CKA_TOKEN, false))
		return refuse(CKR_TEMPLATE_INCONSISTENT, "a public key alone cannot be a token object\n"
			      "Until the next reboot, 'ecc-neon load --public' puts one there.");
	rv = (is_rsa ? rsa_from_template : read_point)(&key, template);
	if (rv)
		return rv;
	order.type = key.type;
	order.len = ecn_point_len(key.type);
	rv = make_session_key(object, CKO_PUBLIC_KEY, &order);
	if (rv)
		return rv;
	set_from(&object->attributes, template, NAMING);
	return template_agrees(template, &object->attributes,
			       is_rsa ? WISHES_AND(CKA_MODULUS, CKA_PUBLIC_EXPONENT) :
					WISHES_AND(CKA_EC_PARAMS, CKA_EC_POINT));
}

ck_rv_t create_object(struct session *session, const struct template *template,
		      ck_object_handle_t *handle)
{
	ck_session_handle_t owner = session->handle;
	ck_rv_t rv = handle ? template_check(template) : CKR_ARGUMENTS_BAD;
	struct object object = { };

	if (!rv && template_flag(template, CKA_TOKEN, false))
		rv = session_may_write(session);
	if (rv)
		return rv;

	switch (template_number(template, CKA_CLASS)) {
	case CKO_CERTIFICATE:
		return create_certificate(session, template, handle);
	case CKO_PUBLIC_KEY:
		rv = UNLOCKED(read_public_key(&object, template)) ?: object_add(handle, &object, owner);
		object_release(&object);
		return rv;
	case CK_UNAVAILABLE_INFORMATION:
		return CKR_TEMPLATE_INCOMPLETE;
	}
	return refuse(CKR_ATTRIBUTE_VALUE_INVALID, "only certificates and public keys are imported here\n"
		      "For a private key, use 'ecc-neon load'.");
}
