#pragma once

#include "engine/build/kiln-build.h"

G_BEGIN_DECLS

/* A KilnFailure holds what makes two failures the same, which is a signal, a message or a time-out,
 * at the same stage. Places and paths do not count. */
typedef struct
{
  KilnBuildStatus status; /* @status is failed, crashed or timeout. */
  gboolean at_kernels;    /* The program builds, and fails on creating the kernels. */
  char *error;            /* @error is a name such as "CL_BUILD_PROGRAM_FAILURE", or NULL. */
  char *message;    /* @message is the error, or Kiln's sentence on the signal. It may be empty. */
  char *last_words; /* @last_words is the assertion that a crash printed, or NULL. */
  char *text;       /* @text is what the log or the output must hold, or NULL. */
} KilnFailure;

/* Returns the failure of @build, or NULL if it has none. @kernel_error is that of fetching its
 * kernels, or NULL. Of several errors it takes the first. With @match, it takes the first that
 * holds this text, else any failure that printed it, else none. */
KilnFailure *kiln_failure_new (KilnBuild *build, const GError *kernel_error, const char *match);
void kiln_failure_free (KilnFailure *self);

gboolean
kiln_failure_is_shown_by (const KilnFailure *self, KilnBuild *build, const GError *kernel_error);

/* Describes the failure in one translated line. */
char *kiln_failure_describe (const KilnFailure *self);

/* Returns the errors of @build, each in the form in which messages are compared. */
GStrv kiln_failure_list_errors (KilnBuild *build);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnFailure, kiln_failure_free)

G_END_DECLS
