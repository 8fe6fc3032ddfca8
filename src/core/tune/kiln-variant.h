#pragma once

#include "core/tune/kiln-macro-space.h"

G_BEGIN_DECLS

/* These are the verdicts of a run, under the same names. */
typedef enum
{
  KILN_VARIANT_OK,
  KILN_VARIANT_WRONG,
  KILN_VARIANT_SLOW,
  KILN_VARIANT_FAULTY,
  KILN_VARIANT_NOT_BUILT,
  KILN_VARIANT_REFUSED,
  KILN_VARIANT_CRASHED,
  KILN_VARIANT_TIMEOUT,
  KILN_VARIANT_UNAVAILABLE,
  KILN_N_VARIANT_VERDICTS,
} KilnVariantVerdict;

/* A KilnVariant is what became of one point of a space. It is reference counted, and read-only once
 * it is handed out. */
typedef struct
{
  guint64 point;
  char *source; /* This is a digest of the variant's cooked texts and options. */

  /* The output was held against that of the variant with this @source. It is empty if the set-up or
   * the untuned run says what is right. */
  char *yardstick;

  KilnVariantVerdict verdict;
  char *reason;   /* @reason is NULL if the verdict is ok. */
  double timeout; /* The variant had so many seconds for its build, and for each launch. */
  gint64 date;    /* This is in seconds since 1970. */

  /* @times has the median of each turn, and @seconds is their median, or 0 if there are none. */
  GArray *times;
  double seconds;
  double build_seconds;
  gboolean is_dropped; /* The variant was so slow that it was timed only once. */

  /* Finals are numbered from 1. The variant took part in this one, or was timed before it. */
  guint final;
  gboolean is_finalist;

  /* These are the largest of any step, or -1 if the driver does not tell. */
  gint64 registers;
  gint64 spills;
} KilnVariant;

/* Creates a variant that is fine so far, and has no time. */
KilnVariant *kiln_variant_new (guint64 point, const char *source, const char *yardstick);
KilnVariant *kiln_variant_ref (KilnVariant *self);
void kiln_variant_unref (KilnVariant *self);

/* Returns an array that owns its KilnVariants. */
GPtrArray *kiln_variant_array_new (void);

void kiln_variant_add_time (KilnVariant *self, double seconds);

/* Sets a @verdict other than ok, and takes away the times. */
void kiln_variant_fail (KilnVariant *self, KilnVariantVerdict verdict, const char *reason);

/* These turn a variant into a record for a ledger and back. The second returns NULL if the record
 * is damaged, or is of no point of @space. */
GVariant *kiln_variant_to_record (const KilnVariant *self, const KilnMacroSpace *space);
KilnVariant *kiln_variant_from_record (GVariant *record, const KilnMacroSpace *space);

/* The name is untranslated text such as "not-built". An unknown one gives KILN_N_VARIANT_VERDICTS.
 */
const char *kiln_variant_verdict_to_string (KilnVariantVerdict verdict);
KilnVariantVerdict kiln_variant_verdict_from_string (const char *name);

/* Returns translated text such as "cannot run". */
const char *kiln_variant_verdict_describe (KilnVariantVerdict verdict);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnVariant, kiln_variant_unref)

G_END_DECLS
