#pragma once

#include "kiln-test-folder.h"

G_BEGIN_DECLS

#define KILN_TEST_KERNEL "kernel void fill (global int *out) { out[0] = 1; }\n"
#define KILN_TEST_CRASH "#pragma clang __debug crash\n"

/* Crashes Clover's build, and rusticl when its kernel is created. */
#define KILN_TEST_RECURSION                                                                        \
  "int f (int n) { return n < 2 ? n : f (n - 1) + f (n - 2); }\n"                                  \
  "kernel void k (global int *out) { out[0] = f (out[1]); }\n"

/* The stems of Debian's four drivers. */
extern const char *const kiln_test_drivers[4];

/* g_test_init(), with a temporary cache folder and Mesa's software devices turned on. */
void kiln_test_init (int *argc, char ***argv);

/* Adds @func once for each of kiln_test_drivers, which it gets as its data. */
void kiln_test_add_for_each_driver (const char *path, GTestDataFunc func);

/* Makes the .icd files in @folder the only ones that count, for this process and its children. */
void kiln_test_use_vendors (KilnTestFolder *folder);

/* Registers there the installed driver @name, or fake-driver.c under a name that starts with
 * "fake". If the driver is not installed, it skips the test and gives FALSE. */
gboolean kiln_test_register (KilnTestFolder *folder, const char *name);

/* The IDs of all processes that descend from @ancestor and have not ended. */
GArray *kiln_test_list_descendants (GPid ancestor);
void kiln_test_wait_until_gone (GArray *pids);

/* A FIFO. A driver that is told to include it really hangs. */
const char *kiln_test_make_trap (KilnTestFolder *folder);

/* Waits for a driver to open the trap. It stays caught until this descriptor is closed. */
int kiln_test_wait_for_catch (const char *trap);

/* Puts the start of @text and of @more into the log, to explain a failure that may follow. */
void kiln_test_note (const char *title, const char *text, const char *more);

guint kiln_test_count_files (const char *folder);

G_END_DECLS
