#pragma once

#include "kiln-test-folder.h"

G_BEGIN_DECLS

#define KILN_TEST_KERNEL "kernel void fill (global int *out) { out[0] = 1; }\n"
#define KILN_TEST_CRASH "#pragma clang __debug crash\n"

/* The fake driver builds this, and crashes when its kernel is created. */
#define KILN_TEST_LATE_CRASH "kernel void LATE_CRASH (global int *out) {}\n"

/* Only PoCL defines this macro, so a source can tell it from the other drivers. */
#define KILN_TEST_IF_POCL "#ifdef POCL_DEVICE_ADDRESS_BITS\n"

/* The stems of Debian's four drivers. */
extern const char *const kiln_test_drivers[4];

/* g_test_init(), with a temporary cache folder and Mesa's software devices turned on. The
 * window's tests link one of their own, which starts GTK. */
void kiln_test_init (int *argc, char ***argv);

/* For a test that any real driver will do for: Oclgrind if it is installed, or else rusticl. */
const char *kiln_test_get_quick_driver (void);

/* If the real driver @name is not installed, this skips the test and gives FALSE. A driver that is
 * installed but does not work is no reason to skip. */
gboolean kiln_test_need_driver (const char *name);

/* Skips the test and returns FALSE if there is no Oclgrind, or if this build has no plug-in for it.
 */
gboolean kiln_test_need_recorder (void);

/* Tells the same, and skips nothing. */
gboolean kiln_test_has_recorder (void);

/* Whether clinfo shows @text for the real driver @name: an extension, say. Kiln is not asked, since
 * it is under test. */
gboolean kiln_test_driver_offers (const char *name, const char *text);

/* Adds @func once for each of kiln_test_drivers, which it gets as its data. */
void kiln_test_add_for_each_driver (const char *path, GTestDataFunc func);

/* Makes the .icd files in @folder the only ones that count, for this process and its children,
 * until the test ends. */
void kiln_test_use_vendors (KilnTestFolder *folder);

/* Registers there the installed driver @name, or fake-driver.c under a name that starts with
 * "fake", or the quick driver under the name "quick". If the driver is not installed, it skips the
 * test and gives FALSE. */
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
