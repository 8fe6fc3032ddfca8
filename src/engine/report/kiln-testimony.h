#pragma once

#include "engine/build/kiln-build.h"
#include "engine/report/kiln-redactor.h"

G_BEGIN_DECLS

/* A KilnTestimony is what became of a program on one device: its build, and then the creation of
 * its kernels. */
typedef struct
{
  KilnBuild *build;

  /* @kernel_error is NULL unless the build is fine and its kernels are not. */
  GError *kernel_error;
} KilnTestimony;

KilnTestimony *kiln_testimony_new (KilnBuild *build);
void kiln_testimony_free (KilnTestimony *self);

/* Takes the home folder out of all its texts, and places its diagnostics in @source. */
void kiln_testimony_redact (KilnTestimony *self, const KilnRedactor *redactor, KilnCooked *source);

/* Returns the build's status, or how creating the kernels failed. */
KilnBuildStatus kiln_testimony_get_status (const KilnTestimony *self);

/* Returns a rank that is higher the more the testimony is worth a report, and 0 if no driver gave a
 * verdict. */
guint kiln_testimony_get_rank (const KilnTestimony *self);
gboolean kiln_testimony_is_failure (const KilnTestimony *self);
gboolean kiln_testimony_is_same (const KilnTestimony *self, const KilnTestimony *other);

/* These return a translated phrase, such as "the build fails", and the message that goes with it,
 * or NULL. */
const char *kiln_testimony_get_verdict (const KilnTestimony *self);
char *kiln_testimony_dup_cause (const KilnTestimony *self);

/* Returns a headline such as "On PoCL, the build fails", followed by any cause. It is translated,
 * and valid UTF-8. */
char *kiln_testimony_dup_headline (const KilnTestimony *self, const char *device);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTestimony, kiln_testimony_free)

G_END_DECLS
