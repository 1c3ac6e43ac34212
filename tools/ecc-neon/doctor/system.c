// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Vendor kernels seldom keep their configuration, so options are found by trying them. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "tools/ecc-neon/doctor/doctor.h"
#include "tools/lib/key/advice.h"
#include "tools/ecc-neon/reports/checks.h"
#include "tools/lib/key/module.h"
#include "tools/ecc-neon/cli/verdict.h"

#define CURVE	ecn_type_find(ECN_DEFAULT_TYPE)
#define IMA_DIR	"/sys/kernel/security/ima"
/* ECC_NEON_MAGIC and ECC_NEON_VERSION */
#define CONTAINER_IN_HEX	"4543434e01"

static void check_backend(void)
{
	char backend[SYSFS_LEN], wanted[SYSFS_LEN];
	struct utsname system;

	if (!curve_attribute(backend, CURVE, "backend") || !module_parameter(wanted, "backend")) {
		verdict(VERDICT_SKIPPED, "back end", "only root may see it");
		return;
	}
	uname(&system);
	if (strcmp(wanted, "auto") && strcmp(wanted, "simd"))
		verdict(VERDICT_WARNING, "back end", "%s for nist-p256, held there by backend=%s\n"
			"For full speed, load the module without that parameter.", backend, wanted);
	else if (!strncmp(system.machine, "arm", 3) && strcmp(backend, "simd"))
		verdict(VERDICT_WARNING, "back end", "%s for nist-p256, without NEON\n"
			"If the CPU has NEON, build the kernel with CONFIG_KERNEL_MODE_NEON.", backend);
	else
		verdict(VERDICT_OK, "back end", "%s for nist-p256", backend);
}

static void check_faults(void)
{
	struct module_walk walk = { };
	const struct ecn_type *type;
	char count[SYSFS_LEN];

	while ((type = module_next_type(&walk)))
		if (curve_attribute(count, type, "failed_checks") && atoll(count))
			verdict(VERDICT_WARNING, "hardware", "%s " FAILED_CHECKS, type->name, atoll(count));
}

static void check_drivers(void)
{
	FILE *file = fopen("/proc/crypto", "re");
	char line[256], driver[128] = "", result[16];
	unsigned int count = 0, failed = 0;

	if (!file) {
		verdict(VERDICT_SKIPPED, "crypto API", "there is no /proc/crypto");
		return;
	}
	while (fgets(line, sizeof(line), file)) {
		if (sscanf(line, "driver : %127s", driver) == 1 || !strstr(driver, "-ecc-neon") ||
		    sscanf(line, "selftest : %15s", result) != 1)
			continue;
		count++;
		if (strcmp(result, "passed") && !failed++)
			verdict(VERDICT_FAILED, "crypto API", "%s has not passed the kernel's test\n"
				"If it was loaded just now, try again; otherwise see dmesg.", driver);
	}
	fclose(file);
	if (!count)
		verdict(VERDICT_WARNING, "crypto API", "the module serves nothing to the kernel\n"
			"Build the kernel with CONFIG_CRYPTO_ECDH and CONFIG_CRYPTO_ECDSA.");
	else if (!failed)
		verdict(VERDICT_OK, "crypto API", "%u algorithms are ready", count);
}

static void check_operation(const char *subject, int (*test)(const struct ecn_type *curve),
			    enum verdict if_missing)
{
	int result = test(CURVE);

	if (result)
		verdict(result == TEST_SKIPPED ? if_missing : VERDICT_FAILED, subject, "%s", failure());
	else
		verdict(VERDICT_OK, subject, "right on nist-p256");
}

static void check_sources(void)
{
	bool trusted = !key_type_probe("trusted"), encrypted = !key_type_probe("encrypted");

	if (trusted || encrypted)
		verdict(VERDICT_OK, "provisioning", "the kernel has %s keys",
			!trusted ? "encrypted" : encrypted ? "trusted and encrypted" : "trusted");
	else
		verdict(VERDICT_WARNING, "provisioning",
			"the kernel has neither trusted nor encrypted keys\n"
			"Load their modules, or build it with CONFIG_TRUSTED_KEYS or CONFIG_ENCRYPTED_KEYS.");
}

static void check_entropy(void)
{
	char rng[SYSFS_LEN];

	if (!entropy_ready())
		verdict(VERDICT_FAILED, "entropy", "the kernel's pool is not ready, so new keys wait\n"
			"Enable a hardware generator, or have the boot loader pass a seed (rng-seed).");
	else if (read_line(rng, "/sys/class/misc/hw_random/rng_current") && strcmp(rng, "none"))
		verdict(VERDICT_OK, "entropy", "the kernel's pool is ready, and fed by %s", rng);
	else
		verdict(VERDICT_OK, "entropy", "the kernel's pool is ready");
}

/* The policy can be read only with CONFIG_IMA_READ_POLICY, but our own test keys show in the log. */
static void check_ima(void)
{
	static const char *const signs[][2] = {
		{ IMA_DIR "/policy", "func=KEY_CHECK" },
		{ IMA_DIR "/ascii_runtime_measurements", " " CONTAINER_IN_HEX },
	};
	char *line = NULL;
	bool seen = false;
	size_t size = 0;
	FILE *file;

	for (size_t i = 0; i < ARRAY_SIZE(signs) && !seen; i++) {
		file = fopen(signs[i][0], "re");
		while (file && !seen && getline(&line, &size, file) > 0)
			seen = strstr(line, signs[i][1]) && strncmp(line, "dont_", 5);
		if (file)
			fclose(file);
	}
	free(line);
	if (seen)
		verdict(VERDICT_WARNING, "IMA", "its policy copies the payloads of keys into its log\n"
			"This command puts no secret there, but 'keyctl padd asymmetric' would.\n"
			"Replace a key that was added so, or loaded by an older ecc-neon.");
}

void check_system(void)
{
	int trouble = key_type_probe("asymmetric");
	bool has_keys = !trouble;

	if (module_required()) {
		verdict(VERDICT_FAILED, "module", "%s", failure());
	} else {
		verdict(VERDICT_OK, "module", "ecc_neon is loaded, %s ecc_neon_afalg",
			sockets_loaded() ? "and so is" : "without");
		check_backend();
		check_drivers();
		check_faults();
	}

	if (has_keys)
		verdict(VERDICT_OK, "kernel options", "the kernel has asymmetric keys");
	else if (trouble == -ENODEV)
		verdict(VERDICT_FAILED, "kernel options", "the kernel has no asymmetric keys\n"
			"Build it with CONFIG_KEYS and CONFIG_ASYMMETRIC_KEY_TYPE.");
	else if (keyring_refused(trouble, "add a key"))
		verdict(VERDICT_FAILED, "keyring", "%s", failure());
	if (has_keys || trouble == -ENODEV)
		check_sources();
	check_entropy();

	if (has_keys && module_loaded()) {
		check_operation("ECDH", test_ecdh, VERDICT_FAILED);
		check_operation("ECDSA", test_ecdsa, VERDICT_FAILED);
		check_operation("HPKE", test_hpke, VERDICT_WARNING);
	}
	check_ima();
}
