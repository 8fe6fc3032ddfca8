#pragma once

#include <gio/gio.h>

#include "core/data/kiln-array-compare.h"
#include "core/data/kiln-statistics.h"

G_BEGIN_DECLS

#define KILN_MAX_SPANS 1024

/* A KilnOddity is what makes a value stand out, and the weakest comes first. */
typedef enum
{
  KILN_ODDITY_NONE,
  KILN_ODDITY_DIFFERENT,
  KILN_ODDITY_INFINITE,
  KILN_ODDITY_NAN,
} KilnOddity;

/* A KilnArraySubject is an array to show, with what to compare it to. */
typedef struct
{
  char *name;
  KilnArray *array; /* @array has the shape to show it in. */
  int component;    /* This may be KILN_ALL_COMPONENTS. */

  KilnArray *reference; /* This is what the array should be, or NULL. */
  char *reference_name; /* This is a name such as "expected" or "PoCL". */
  KilnTolerance tolerance;

  /* Unless it is NULL, this has a byte for each element. That is 0, or else the character which
   * stands in for an element without a value. */
  GBytes *gaps;
} KilnArraySubject;

/* A KilnValueRange spans the finite values of one component, in a run of elements. @min > @max if
 * there are none. */
typedef struct
{
  double min;
  double max;
} KilnValueRange;

/* A KilnDigest holds a subject, and all that takes reading every value of it. With this, a view
 * draws in a time that depends only on its own size. It is reference counted and read-only. */
typedef struct
{
  KilnArraySubject subject;
  guint first_component; /* These two say which components are shown. */
  guint n_components;

  KilnStatistics statistics;
  KilnBins bins;

  double white;          /* This value is white in a saved picture of the array. */
  KilnValueRange colors; /* This spans the first three components that are shown. */
  gboolean is_clipped;   /* Over a third of their values lie beyond black and white. */

  guint8 *oddities;      /* This has the strongest KilnOddity of each element. */
  GArray *odd_elements;  /* This has the gsize indices of the first elements with one. */
  gsize n_different;     /* @n_different counts elements. */
  gsize first_different; /* This counts only if some element differs. */

  guint n_spans;         /* The elements are cut into so many equal parts. */
  KilnValueRange *spans; /* @spans has the parts of each component in turn. */
  guint8 span_oddities[KILN_MAX_SPANS];
} KilnDigest;

/* It copies @subject, and works in a thread. */
void kiln_digest_new_async (const KilnArraySubject *subject,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data);

/* Returns NULL if it was cancelled. */
KilnDigest *kiln_digest_new_finish (GAsyncResult *result);

KilnDigest *kiln_digest_ref (KilnDigest *self);
void kiln_digest_unref (KilnDigest *self);

/* @component counts from the first that is shown. */
double kiln_digest_get_double (const KilnDigest *self, gsize element, guint component);
KilnOddity kiln_digest_get_oddity (const KilnDigest *self, gsize element, guint component);

/* Returns the character that stands in for @element, or 0 if it has a value. */
char kiln_digest_get_gap (const KilnDigest *self, gsize element);

/* Returns the element's first component that differs from the reference, or else their number. */
guint kiln_digest_find_difference (const KilnDigest *self, gsize element);

/* Returns whether the elements are structs, and all their fields are shown. */
gboolean kiln_digest_shows_fields (const KilnDigest *self);

/* Returns @text, which has KILN_SCALAR_TEXT_SIZE. */
const char *kiln_digest_format (const KilnDigest *self, gsize element, guint component, char *text);

/* Returns text such as "out[70] at (6, 1) = 4 (expected: 5)". */
char *kiln_digest_describe_element (const KilnDigest *self, gsize element);

/* Returns text such as "64 × 64 float · −1 to 1, mean 0.02". */
char *kiln_digest_describe (const KilnDigest *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnDigest, kiln_digest_unref)

G_END_DECLS
