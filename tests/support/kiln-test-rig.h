#pragma once

#include "engine/kiln-engine.h"
#include "kiln-test-drivers.h"

G_BEGIN_DECLS

/* An engine with one driver and an empty cache, and a folder for sources. The last fields steer the
 * next build. */
typedef struct
{
  KilnTestFolder *folder;
  KilnEngine *engine;
  KilnDevice *device;
  gboolean expects_runs; /* This steers the next restart. */

  KilnOptions *options;
  KilnBuildFlags flags;
  double timeout;
} KilnTestRig;

/* Returns NULL if the test has been skipped for want of @driver. The shared rigs end first, so the
 * helpers of this process are those of the new rig. */
KilnTestRig *kiln_test_rig_new (const char *driver);
void kiln_test_rig_free (KilnTestRig *self);

/* Lends a rig with the engine and the warm workers that earlier cases have used for @driver, or
 * returns NULL as above. Its cache is empty, and its options are those of a new rig. */
KilnTestRig *kiln_test_rig_borrow (const char *driver);

/* A new engine, as after a restart of the program. */
void kiln_test_rig_restart (KilnTestRig *self);

void kiln_test_rig_set_options (KilnTestRig *self, const char *options, const char *verbatim);

/* @result is the address of a NULL, for kiln_test_rig_finish(). */
void kiln_test_rig_start_file (KilnTestRig *self,
                               const char *path,
                               GCancellable *cancellable,
                               GAsyncResult **result);
KilnBuild *kiln_test_rig_finish (KilnTestRig *self, GAsyncResult **result);

/* Builds @source as main.cl. */
KilnBuild *kiln_test_rig_build (KilnTestRig *self, const char *source);
GPtrArray *kiln_test_rig_fetch_kernels (KilnTestRig *self, KilnBuild *build, GError **error);
GBytes *kiln_test_rig_fetch_binary (KilnTestRig *self, KilnBuild *build, GError **error);

/* This callback keeps the result in the GAsyncResult * that @slot points to. */
void kiln_test_store_result (GObject *source, GAsyncResult *result, gpointer slot);
GAsyncResult *kiln_test_await_result (GAsyncResult **slot);
void kiln_test_discover (KilnEngine *engine);
void kiln_test_stop (KilnEngine *engine);

/* Asserts that there is one. */
const KilnDiagnostic *kiln_test_find_first (KilnBuild *build, KilnSeverity severity);

#define kiln_assert_status(build, expected)                                                        \
  g_assert_cmpstr (kiln_build_status_to_string ((build)->status), ==, expected)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTestRig, kiln_test_rig_free)

G_END_DECLS
