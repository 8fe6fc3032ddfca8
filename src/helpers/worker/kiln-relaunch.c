/* This file makes the passes after the first. They are timed, and the first few have other
 * patterns in the margins: a stray write may store what was there, and a stray read shows only in
 * the results. */

#include "helpers/worker/kiln-launch-private.h"
#include "protocol/kiln-message.h"

/* Results may also vary by themselves, as with atomics. So they must follow the margins back and
 * forth this often, though a slow kernel gets no more than the least and the time limit. */
#define MAX_CONFIRMATIONS ((KILN_WIRE_MAX_CONFIRMING_LAUNCHES) / 2 - 1)
#define MIN_CONFIRMATIONS 2
#define CONFIRMING_TIME (2 * G_TIME_SPAN_SECOND)

/* If the first pass took more nanoseconds than this, only one more pattern is tried. */
#define SLOW_LAUNCH 2000000000

#define ALL_OPERANDS G_MAXUINT

typedef struct
{
  KilnPlayer *player;
  KilnRefusal *failure;
  const guint32 *beats;
  gsize n_beats;

  /* These fields say in which chunk the results of the last pass differ from those of the first. */
  gboolean differs;
  guint output;
  gsize offset;
} Trial;

/* The @chosen operand gets the @pattern, and the others that of the first pass. */
static gboolean
launch (Trial *self, guint chosen, guint pattern)
{
  KilnPlayer *player = self->player;

  kiln_player_rewind (player);
  for (guint i = 0; i < player->n_operands; i++)
    if (!kiln_operand_reset (&player->operands[i],
                             chosen == ALL_OPERANDS || chosen == i ? pattern : 0, self->failure))
      return FALSE;
  return kiln_player_play (player, self->beats, self->n_beats, self->failure);
}

static gboolean
compare_results (Trial *self)
{
  self->differs = FALSE;

  /* Each operand is looked at, since a reset passes over a large one that has never changed. */
  for (guint i = self->player->n_operands; i-- > 0;)
    {
      gssize offset;

      if (!kiln_operand_find_change (&self->player->operands[i], &offset, self->failure))
        return FALSE;
      if (offset >= 0)
        *self = (Trial){ self->player, self->failure, self->beats, self->n_beats, TRUE, i, offset };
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

/* Returns the first byte of the chunk that differs now, by comparing with one more pass. */
static gsize
find_swayed_byte (Trial *self)
{
  KilnStorage *storage = &self->player->operands[self->output].storage;
  gsize size = MIN (storage->size - self->offset, KILN_CHUNK_SIZE);
  g_autofree guint8 *swayed = g_malloc (size);
  g_autofree guint8 *first = g_malloc (size);

  if (kiln_storage_read (storage, self->offset, size, swayed, self->failure) &&
      launch (self, ALL_OPERANDS, 0) &&
      kiln_storage_read (storage, self->offset, size, first, self->failure))
    for (gsize i = 0; i < size; i++)
      if (swayed[i] != first[i])
        return self->offset + i;
  return self->offset;
}

static void
add_stray_read (Trial *self, guint pattern, GVariantDict *answer)
{
  const KilnPlayer *player = self->player;
  guint source = 0;

  while (source < player->n_operands && (player->operands[source].storage.margin == 0 ||
                                         !gives_other_results (self, source, pattern)))
    source++;
  if (source == player->n_operands)
    gives_other_results (self, ALL_OPERANDS, pattern);
  g_variant_dict_insert (answer, "stray-read", "(uut)", source, self->output,
                         (guint64) find_swayed_byte (self));
}

static gboolean
add_stray_write (Trial *self, GVariantDict *answer)
{
  for (guint i = 0; i < self->player->n_operands; i++)
    {
      gint64 offset;

      if (kiln_operand_find_stray (&self->player->operands[i], &offset, self->failure))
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
  for (guint i = 0; i < self->player.n_operands; i++)
    if (self->player.operands[i].storage.margin > 0)
      return self->nanoseconds > SLOW_LAUNCH ? 1 : KILN_WIRE_N_PATTERNS - 1;
  return 0;
}

/* Returns FALSE on a stray access or a failure. @times gets that of each pass. */
static gboolean
try_patterns (Trial *self, guint n_patterns, GPtrArray *times, GVariantDict *answer)
{
  gboolean is_steady = TRUE;

  for (guint pattern = 1; pattern <= n_patterns && launch (self, ALL_OPERANDS, pattern); pattern++)
    {
      g_ptr_array_add (times, g_variant_ref_sink (kiln_player_describe_time (self->player)));
      if (add_stray_write (self, answer))
        return FALSE;
      if (is_steady && compare_results (self) && self->differs &&
          (is_steady = follows_margins (self, pattern)))
        {
          add_stray_read (self, pattern, answer);
          return FALSE;
        }
    }
  return self->failure->call == NULL;
}

GVariant *
kiln_launch_repeat (KilnLaunch *self, GVariant *request, KilnRefusal *failure)
{
  g_autoptr (GPtrArray) times = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  g_auto (GVariantDict) answer = G_VARIANT_DICT_INIT (NULL);
  Trial trial = { &self->player, failure, (gconstpointer) self->beats->data, self->beats->len };
  guint32 count, purpose;
  gboolean goes_on;

  g_variant_get (request, "(uu)", &count, &purpose);
  kiln_launch_join (self);
  goes_on = purpose != KILN_REPEAT_WITH_MARGINS ||
            try_patterns (&trial, count_other_patterns (self), times, &answer);
  while (goes_on && times->len < count && launch (&trial, ALL_OPERANDS, 0))
    {
      g_ptr_array_add (times, g_variant_ref_sink (kiln_player_describe_time (&self->player)));
      if (purpose == KILN_REPEAT_WHILE_ALIKE && (!compare_results (&trial) || trial.differs))
        {
          kiln_launch_add_contents (self, &answer, failure);
          break;
        }
    }

  g_variant_dict_insert_value (
      &answer, "times",
      g_variant_new_array (G_VARIANT_TYPE (KILN_WIRE_TIME), (GVariant **) times->pdata,
                           count > 0 ? MIN (times->len, count) : times->len));
  return failure->call == NULL ? g_variant_dict_end (&answer) : NULL;
}
