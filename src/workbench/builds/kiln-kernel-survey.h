#pragma once

#include "engine/kiln-engine.h"

G_BEGIN_DECLS

/* A KilnKernelSurvey asks the driver about the kernels of one device's newest build, once the user
 * pauses.
 *
 * ::changed when it has an answer, or no longer has one */
#define KILN_TYPE_KERNEL_SURVEY (kiln_kernel_survey_get_type ())
G_DECLARE_FINAL_TYPE (KilnKernelSurvey, kiln_kernel_survey, KILN, KERNEL_SURVEY, GObject)

KilnKernelSurvey *kiln_kernel_survey_new (KilnEngine *engine);

/* Only a successful @build has kernels. It may be NULL. */
void kiln_kernel_survey_set_build (KilnKernelSurvey *self, KilnBuild *build);

/* Asks at once, for a caller who knows that no other build follows. */
void kiln_kernel_survey_skip_pause (KilnKernelSurvey *self);

/* Leaves the driver to a new build. What is known stays. */
void kiln_kernel_survey_stop (KilnKernelSurvey *self);

/* Details cost a second build, so they are for while somebody looks. */
void kiln_kernel_survey_set_detailed (KilnKernelSurvey *self, gboolean detailed);

gboolean kiln_kernel_survey_is_busy (KilnKernelSurvey *self);

/* These return KilnKernels, and KilnDiagnostics about them. Each may be NULL. The kernels of the
 * build before stay until the answer comes, so that a list of them does not flicker. */
GPtrArray *kiln_kernel_survey_get_kernels (KilnKernelSurvey *self);
GPtrArray *kiln_kernel_survey_get_warnings (KilnKernelSurvey *self);

/* Returns a sentence on a damaged cache entry that it has come upon, or NULL. */
const char *kiln_kernel_survey_get_damage (KilnKernelSurvey *self);

G_END_DECLS
