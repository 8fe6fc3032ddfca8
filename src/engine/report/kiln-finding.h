#pragma once

#include "engine/build/kiln-build.h"
#include "engine/report/kiln-redactor.h"

G_BEGIN_DECLS

/* A KilnFinding is what became of a program on one device: its build, and then the creation of its
 * kernels. */
typedef struct
{
  KilnBuild *build;

  /* @kernel_error is NULL unless the build is fine and its kernels are not. */
  GError *kernel_error;
} KilnFinding;

KilnFinding *kiln_finding_new (KilnBuild *build);
void kiln_finding_free (KilnFinding *self);

/* Takes the home folder out of all its texts, and places its diagnostics in @source. */
void kiln_finding_redact (KilnFinding *self, const KilnRedactor *redactor, KilnCooked *source);

/* Returns the build's status, or how creating the kernels failed. */
KilnBuildStatus kiln_finding_get_status (const KilnFinding *self);

/* Returns a rank that is higher the more the finding is worth a report, and 0 if no driver gave a
 * verdict. */
guint kiln_finding_get_rank (const KilnFinding *self);
gboolean kiln_finding_is_failure (const KilnFinding *self);
gboolean kiln_finding_is_same (const KilnFinding *self, const KilnFinding *other);

/* These return a translated phrase, such as "the build fails", and the message that goes with it,
 * or NULL. */
const char *kiln_finding_get_verdict (const KilnFinding *self);
char *kiln_finding_dup_cause (const KilnFinding *self);

/* Returns a headline such as "On PoCL, the build fails", followed by any cause. It is translated,
 * and valid UTF-8. */
char *kiln_finding_dup_headline (const KilnFinding *self, const char *device);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnFinding, kiln_finding_free)

G_END_DECLS
