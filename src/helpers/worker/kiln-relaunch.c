/* This file makes the launches after the first. They are timed, and the first few have other
 * patterns in the margins: a stray write may store what was there, and a stray read shows only in
 * the results. */

#include "helpers/worker/kiln-launch-private.h"

/* Results may also vary by themselves, as with atomics. So they must follow the margins back and
 * forth this often, though a slow kernel gets no more than the least and the time limit. */
#define MAX_CONFIRMATIONS ((KILN_WIRE_MAX_CONFIRMING_LAUNCHES) / 2)
#define MIN_CONFIRMATIONS 2
#define CONFIRMING_TIME (2 * G_TIME_SPAN_SECOND)

/* If the first launch took more nanoseconds than this, only one more pattern is tried. */
#define SLOW_LAUNCH 2000000000

#define ALL_OPERANDS G_MAXUINT

typedef struct
{
  KilnLaunch *launch;
  KilnRefusal *failure;
  KilnLaunchTime time;

  /* These fields say where the results of the last launch differ from those of the first. */
  gboolean differs;
  guint output;
  gsize offset;
} Trial;

/* The @chosen operand gets the @pattern, and the others that of the first launch. */
static gboolean
launch (Trial *self, guint chosen, guint pattern)
{
  KilnLaunch *launch = self->launch;

  for (guint i = 0; i < launch->n_operands; i++)
    if (!kiln_operand_refill (&launch->operands[i],
                              chosen == ALL_OPERANDS || chosen == i ? pattern : 0, launch->queue,
                              self->failure))
      return FALSE;
  return kiln_launch_once (launch, &self->time, self->failure);
}

static gboolean
compare_results (Trial *self)
{
  KilnLaunch *launch = self->launch;

  self->differs = FALSE;
  for (guint i = 0; i < launch->n_operands && !self->differs; i++)
    {
      gssize offset;

      if (!kiln_operand_find_change (&launch->operands[i], launch->queue, &offset, self->failure))
        return FALSE;
      if (offset >= 0)
        *self = (Trial){ launch, self->failure, self->time, TRUE, i, offset };
    }
  return TRUE;
}

static gboolean
gives_other_results (Trial *self, guint chosen, guint pattern)
{
  return launch (self, chosen, pattern) && compare_results (self) && self->differs;
}

static gboolean
follows_margins (Trial *self, guint pattern)
{
  gint64 deadline = g_get_monotonic_time () + CONFIRMING_TIME;

  for (guint i = 0;
       i < MIN_CONFIRMATIONS || (i < MAX_CONFIRMATIONS && g_get_monotonic_time () < deadline); i++)
    if (gives_other_results (self, ALL_OPERANDS, 0) || self->failure->call != NULL ||
        !gives_other_results (self, ALL_OPERANDS, pattern))
      return FALSE;
  return TRUE;
}

static void
add_stray_read (Trial *self, guint pattern, GVariantDict *answer)
{
  Trial swayed = *self;
  guint source = 0;

  while (source < self->launch->n_operands && (self->launch->operands[source].margin == 0 ||
                                               !gives_other_results (self, source, pattern)))
    source++;
  if (source < self->launch->n_operands)
    swayed = *self;
  g_variant_dict_insert (answer, "stray-read", "(uut)", source, swayed.output,
                         (guint64) swayed.offset);
}

static gboolean
add_stray_write (Trial *self, GVariantDict *answer)
{
  for (guint i = 0; i < self->launch->n_operands; i++)
    {
      gint64 offset;

      if (kiln_operand_find_stray (&self->launch->operands[i], self->launch->queue, &offset,
                                   self->failure))
        {
          g_variant_dict_insert (answer, "stray-write", "(ux)", i, offset);
          return TRUE;
        }
    }
  return FALSE;
}

static guint
count_other_patterns (const KilnLaunch *self)
{
  for (guint i = 0; i < self->n_operands; i++)
    if (self->operands[i].margin > 0)
      return self->time.nanoseconds > SLOW_LAUNCH ? 1 : KILN_WIRE_N_PATTERNS - 1;
  return 0;
}

GVariant *
kiln_launch_repeat (KilnLaunch *self, guint count, KilnRefusal *failure)
{
  g_auto (GVariantBuilder) times = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(tb)"));
  g_auto (GVariantDict) answer = G_VARIANT_DICT_INIT (NULL);
  Trial trial = { self, failure };
  gboolean is_steady = TRUE;
  guint n_patterns;

  kiln_launch_end_first (self);
  n_patterns = count_other_patterns (self);
  for (guint round = 1; round <= MAX (count, n_patterns) && failure->call == NULL; round++)
    {
      if (!launch (&trial, ALL_OPERANDS, round <= n_patterns ? round : 0))
        break;
      if (round <= count || count == 0)
        g_variant_builder_add (&times, "(tb)", trial.time.nanoseconds, trial.time.by_clock);
      if (round > n_patterns)
        continue;

      if (add_stray_write (&trial, &answer))
        break;
      if (is_steady && compare_results (&trial) && trial.differs &&
          (is_steady = follows_margins (&trial, round)))
        {
          add_stray_read (&trial, round, &answer);
          break;
        }
    }

  g_variant_dict_insert_value (&answer, "times", g_variant_builder_end (&times));
  return failure->call == NULL ? g_variant_dict_end (&answer) : NULL;
}
