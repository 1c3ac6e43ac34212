// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* status */
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>

#include "tools/ecc-neon/commands.h"
#include "tools/ecc-neon/cli/json.h"
#include "tools/lib/key/advice.h"
#include "tools/lib/key/module.h"

static const char *const backends[] = { "simd", "scalar", "generic" };
static const char *const causes[] = {
	"length", "point", "scalar", "no_key", "encoding", "signature", "ciphertext",
};

static long long counter(const struct ecn_type *curve, const char *kind, const char *which)
{
	char name[SYSFS_LEN], value[SYSFS_LEN];

	snprintf(name, sizeof(name), "%s_%s", kind, which);
	return atoll(curve_attribute(value, curve, name) ?: "0");
}

static void json_counters(const struct ecn_type *curve, const char *kind,
			  const char *const *which, size_t count)
{
	json_open(kind, '{');
	for (; count--; which++)
		json_integer(*which, counter(curve, kind, *which));
	json_close('}');
}

static void print_json(const struct utsname *system)
{
	const struct ecn_type *curve;
	char value[SYSFS_LEN];
	struct module_walk walk = { };
	const char *backend;

	json_open(NULL, '{');
	json_string("kernel", system->release);
	json_string("machine", system->machine);
	json_bool("loaded", module_loaded());
	json_bool("sockets", sockets_loaded());
	json_string("backend", module_parameter(value, "backend"));
	if (module_parameter(value, "priority"))
		json_integer("priority", atoll(value));
	json_bool("verify_signatures", module_verifies());
	json_open("curves", '[');
	while ((curve = module_next_type(&walk))) {
		backend = curve_attribute(value, curve, "backend");
		json_open(NULL, '{');
		json_string("name", curve->name);
		json_string("backend", backend);
		if (backend) {
			json_integer("table_bytes", counter(curve, "table", "bytes"));
			json_counters(curve, "served", backends, ARRAY_SIZE(backends));
			json_counters(curve, "refused", causes, ARRAY_SIZE(causes));
			json_integer("failed_checks", counter(curve, "failed", "checks"));
		}
		json_close('}');
	}
	json_close(']');
	json_close('}');
}

static void print_text(const struct utsname *system)
{
	char value[SYSFS_LEN], priority[SYSFS_LEN];
	const struct ecn_type *curve;
	struct module_walk walk = { };
	bool hidden = false;
	long long refused;
	unsigned int i, j;

	printf("Kernel:   %s on %s\n", system->release, system->machine);
	printf("Module:   loaded, with backend=%s priority=%s%s\n",
	       module_parameter(value, "backend") ?: "?",
	       module_parameter(priority, "priority") ?: "?",
	       module_verifies() ? " verify_signatures=1" : "");
	printf("Sockets:  ecc_neon_afalg is %sloaded\n\n", sockets_loaded() ? "" : "not ");
	printf("%-15s %-8s %10s %10s %10s %10s\n", "CURVE", "BACKEND", "ON SIMD", "ON SCALAR",
	       "ON GENERIC", "REFUSED");

	while ((curve = module_next_type(&walk))) {
		if (!curve_attribute(value, curve, "backend")) {
			puts(curve->name);
			hidden = true;
			continue;
		}
		printf("%-15s %-8s", curve->name, value);
		for (j = 0; j < ARRAY_SIZE(backends); j++)
			printf(" %10lld", counter(curve, "served", backends[j]));
		for (refused = 0, j = 0; j < ARRAY_SIZE(causes); j++)
			refused += counter(curve, "refused", causes[j]);
		printf(" %10lld\n", refused);
		if (counter(curve, "failed", "checks"))
			note("%s " FAILED_CHECKS, curve->name, counter(curve, "failed", "checks"));
	}
	for (i = 0; module_other_type(value, i); i++)
		note("%s is " OTHER_CURVE "; use it with keyctl", value);
	if (hidden)
		note("only root may see the back ends and the counters");
}

static int status(struct options *options)
{
	struct utsname system;

	uname(&system);
	if (options->json)
		print_json(&system);
	else if (module_loaded())
		print_text(&system);
	return module_required();
}

const struct command status_command = {
	"status", "", 0, "Show the module's curves, back ends and counters",
	"The counters are operations since the module was loaded, by all of its users.\n",
	OPTIONS(OPTION_JSON),
	status,
};
