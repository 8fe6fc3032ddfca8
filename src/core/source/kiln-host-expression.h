#pragma once

#include "core/source/kiln-host-file.h"
#include "core/source/kiln-host-string.h"

G_BEGIN_DECLS

/* A KilnHostExpression is a stretch of a host program that joins strings into one text. */
typedef struct
{
  guint start; /* @start is its first token, and @end the one after its last. */
  guint end;
  gboolean is_array;     /* The strings are the elements of an array. */
  gboolean has_includes; /* Some of them come from files that the host includes. */

  /* These tokens, each with all that it encloses, were passed over and may hold other kernels. */
  GArray *hidden;

  KilnExcerpt *excerpt;
  KilnFlaw flaw;
} KilnHostExpression;

/* Reads the longest expression that starts at the token @start, and returns whether there is one.
 */
gboolean kiln_host_expression_read (KilnHostExpression *self, KilnHostFile *file, guint start);
void kiln_host_expression_clear (KilnHostExpression *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnHostExpression, kiln_host_expression_clear)

G_END_DECLS
