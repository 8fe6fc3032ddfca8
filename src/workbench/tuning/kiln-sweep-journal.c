#include "config.h"

#include "workbench/tuning/kiln-sweep-journal.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/tune/kiln-ledger.h"
#include "engine/run/kiln-run-digest.h"

#define MAX_COUNTED 100000

#define MAX_RECORDS 20000
#define MAX_LEDGERS 100
#define MAX_TOTAL_SIZE ((guint64) 128 << 20)

struct _KilnSweepJournal
{
  KilnSweepSources *sources;
  KilnSweepJournalFunc changed;
  gpointer user_data;

  GMutex mutex;
  KilnMacroSpace *space;
  char *path;           /* This is NULL if the ledger cannot be used. */
  GHashTable *variants; /* This maps a point to its KilnVariant. */
  GHashTable *resumed;  /* This has the points that were taken over. */
  GPtrArray *notes;
  guint64 n_wanted;
  guint n_finals;

  /* The main loop takes only this lock, which is never held while the disk is used. */
  GMutex ranking_mutex;
  KilnRanking *ranking;
};

KilnSweepJournal *
kiln_sweep_journal_new (KilnSweepSources *sources, KilnSweepJournalFunc changed, gpointer user_data)
{
  KilnSweepJournal *self = g_new (KilnSweepJournal, 1);

  *self = (KilnSweepJournal){
    sources,
    changed,
    user_data,
    .variants = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL,
                                       (GDestroyNotify) kiln_variant_unref),
    .resumed = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
    .notes = g_ptr_array_new_with_free_func (g_free),
  };
  g_mutex_init (&self->mutex);
  g_mutex_init (&self->ranking_mutex);
  return self;
}

void
kiln_sweep_journal_free (KilnSweepJournal *self)
{
  g_mutex_clear (&self->mutex);
  g_mutex_clear (&self->ranking_mutex);
  g_free (self->path);
  g_hash_table_unref (self->variants);
  g_hash_table_unref (self->resumed);
  g_ptr_array_unref (self->notes);
  g_clear_pointer (&self->ranking, kiln_ranking_unref);
  g_free (self);
}

static char *
describe_basis (const KilnSweepJournal *self, GPtrArray *variants, const KilnVariant *untuned)
{
  const KilnSetup *setup = kiln_sweep_sources_get_setup (self->sources);

  if (setup->reference != NULL)
    return g_strdup (_ ("Each output is held against the reference."));
  if (setup->expectations->len > 0)
    return g_strdup (_ ("Each output is held against the expected results."));

  for (guint i = 0; i < variants->len; i++)
    {
      const KilnVariant *variant = variants->pdata[i];
      g_autofree char *values = NULL;

      if (!g_str_equal (variant->source, variant->yardstick))
        continue;
      values = kiln_macro_space_describe (self->space, variant->point);
      /* Translators: values such as “TILE=16 ROWS=4” */
      return g_strdup_printf (_ ("Each output is held against that of %s."), values);
    }
  return g_strdup (untuned != NULL && untuned->verdict != KILN_VARIANT_OK
                       ? _ ("No run has given an output to hold the others against.")
                       : _ ("Each output is held against that of the untuned run."));
}

static void
publish (KilnSweepJournal *self)
{
  g_autoptr (GPtrArray) variants = g_ptr_array_new ();
  g_autoptr (KilnRanking) old = NULL;
  KilnRanking *ranking;
  KilnVariant *variant;
  GHashTableIter iter;
  guint n_resumed = 0;

  g_hash_table_iter_init (&iter, self->variants);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &variant))
    {
      g_ptr_array_add (variants, variant);
      n_resumed +=
          variant->point != KILN_UNTUNED && g_hash_table_contains (self->resumed, &variant->point);
    }

  ranking = kiln_ranking_new (self->space, variants);
  ranking->n_wanted = self->n_wanted;
  ranking->n_resumed = n_resumed;
  ranking->basis = describe_basis (self, variants, ranking->untuned);
  for (guint i = 0; i < self->notes->len; i++)
    g_ptr_array_add (ranking->notes, g_strdup (self->notes->pdata[i]));

  g_mutex_lock (&self->ranking_mutex);
  old = g_steal_pointer (&self->ranking);
  self->ranking = ranking;
  g_mutex_unlock (&self->ranking_mutex);
  self->changed (self->user_data);
}

KilnRanking *
kiln_sweep_journal_dup_ranking (KilnSweepJournal *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->ranking_mutex);

  return self->ranking != NULL ? kiln_ranking_ref (self->ranking) : NULL;
}

static void
give_up_ledger (KilnSweepJournal *self, const GError *error)
{
  g_clear_pointer (&self->path, g_free);
  g_ptr_array_add (self->notes,
                   /* Translators: a sentence on a file that cannot be read or written */
                   g_strdup_printf (_ ("This sweep cannot be resumed later. %s"), error->message));
}

static gboolean
rests_on_yardstick (const KilnVariant *variant)
{
  return variant->verdict <= KILN_VARIANT_SLOW;
}

static gboolean
has_other_yardstick (gpointer point, gpointer variant, gpointer yardstick)
{
  return rests_on_yardstick (variant) &&
         !g_str_equal (((KilnVariant *) variant)->yardstick, yardstick);
}

/* Opening */

static gboolean
count_wanted (KilnSweepJournal *self, GCancellable *cancellable, GError **error)
{
  gboolean is_wanted;

  if (self->space->condition == NULL || self->space->size > MAX_COUNTED)
    {
      self->n_wanted = self->space->condition == NULL ? self->space->size : 0;
      return kiln_macro_space_test (self->space, 0, &is_wanted, error);
    }

  for (guint64 point = 0; point < self->space->size; point++)
    if (!g_cancellable_set_error_if_cancelled (cancellable, error) &&
        kiln_macro_space_test (self->space, point, &is_wanted, error))
      self->n_wanted += is_wanted;
    else
      return FALSE;

  if (self->n_wanted == 0)
    g_set_error_literal (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                         _ ("No combination of the values meets the condition."));
  return self->n_wanted > 0;
}

/* A variant may include a header that the untuned sources do not, so each is cooked again. */
static gboolean
still_holds (KilnSweepJournal *self,
             const KilnVariant *variant,
             double timeout,
             GCancellable *cancellable)
{
  g_autoptr (KilnRunSources) sources = NULL;
  g_autofree char *digest = NULL;
  gboolean is_wanted = TRUE;

  if (variant->point != KILN_UNTUNED &&
      !(kiln_macro_space_test (self->space, variant->point, &is_wanted, NULL) && is_wanted))
    return FALSE;
  if (variant->verdict == KILN_VARIANT_UNAVAILABLE ||
      (variant->verdict == KILN_VARIANT_TIMEOUT && variant->timeout < timeout))
    return FALSE;

  sources = kiln_sweep_sources_cook (self->sources, variant->point, &digest, cancellable, NULL);
  return sources != NULL && g_str_equal (digest, variant->source);
}

static void
take_over (KilnSweepJournal *self, GPtrArray *records, double timeout, GCancellable *cancellable)
{
  const char *yardstick = NULL;

  for (guint i = records->len; i-- > 0 && !g_cancellable_is_cancelled (cancellable);)
    {
      g_autoptr (KilnVariant) variant = kiln_variant_from_record (records->pdata[i], self->space);

      if (variant == NULL)
        continue;
      self->n_finals = MAX (self->n_finals, variant->is_finalist ? variant->final : 0);
      if (g_hash_table_contains (self->variants, &variant->point) ||
          !still_holds (self, variant, timeout, cancellable))
        continue;

      if (yardstick == NULL && rests_on_yardstick (variant))
        yardstick = variant->yardstick;
      g_hash_table_add (self->resumed, g_memdup2 (&variant->point, sizeof variant->point));
      g_hash_table_insert (self->variants, &variant->point, kiln_variant_ref (variant));
    }

  if (yardstick != NULL)
    g_hash_table_foreach_remove (self->variants, has_other_yardstick, (gpointer) yardstick);
}

static GPtrArray *
read_ledger (const char *path, gboolean afresh, GError **error)
{
  g_autoptr (GPtrArray) records = kiln_ledger_read (path, error);
  guint n_kept = afresh ? 0 : MAX_RECORDS;

  if (records == NULL || records->len <= n_kept)
    return g_steal_pointer (&records);

  g_ptr_array_remove_range (records, 0, records->len - n_kept);
  return kiln_ledger_replace (path, records, error) ? g_steal_pointer (&records) : NULL;
}

gboolean
kiln_sweep_journal_open (KilnSweepJournal *self,
                         KilnDevice *device,
                         double timeout,
                         gboolean afresh,
                         GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autofree char *device_digest = kiln_device_digest (device);
  g_autofree char *name = kiln_digest_texts (
      (const char *[]){ kiln_sweep_sources_get_digest (self->sources), device_digest, NULL });
  g_autoptr (GPtrArray) records = NULL;
  g_autoptr (GError) cause = NULL;

  self->space = kiln_sweep_sources_get_space (self->sources);
  if (!count_wanted (self, cancellable, error))
    return FALSE;

  self->path = kiln_ledger_dup_path ("sweeps", name);
  if ((records = read_ledger (self->path, afresh, &cause)) != NULL)
    take_over (self, records, timeout, cancellable);
  else
    give_up_ledger (self, cause);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  publish (self);
  return TRUE;
}

/* Adding */

void
kiln_sweep_journal_add (KilnSweepJournal *self, GPtrArray *variants)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autoptr (GPtrArray) records = kiln_ledger_records_new ();
  g_autoptr (GError) error = NULL;
  guint final = self->n_finals + 1;

  if (self->path != NULL && g_hash_table_size (self->variants) == 0)
    kiln_ledger_make_room (self->path, MAX_LEDGERS, MAX_TOTAL_SIZE);

  for (guint i = 0; i < variants->len; i++)
    {
      KilnVariant *variant = kiln_variant_ref (variants->pdata[i]);

      variant->final = final;
      if (variant->is_finalist)
        self->n_finals = final;
      g_hash_table_replace (self->variants, &variant->point, variant);
      g_ptr_array_add (records, kiln_variant_to_record (variant, self->space));
    }

  if (self->path != NULL && !kiln_ledger_append (self->path, records, &error))
    give_up_ledger (self, error);
  publish (self);
}

void
kiln_sweep_journal_set_yardstick (KilnSweepJournal *self, const char *yardstick)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (g_hash_table_foreach_remove (self->variants, has_other_yardstick, (gpointer) yardstick) > 0)
    {
      g_hash_table_remove_all (self->resumed);
      publish (self);
    }
}

void
kiln_sweep_journal_note (KilnSweepJournal *self, const char *format, ...)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autofree char *note = NULL;
  va_list arguments;

  va_start (arguments, format);
  note = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (g_ptr_array_find_with_equal_func (self->notes, note, g_str_equal, NULL))
    return;

  g_ptr_array_add (self->notes, g_steal_pointer (&note));
  publish (self);
}
