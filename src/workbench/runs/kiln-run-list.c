#include "config.h"

#include "workbench/runs/kiln-run-list.h"

#include <glib/gi18n.h>

#include "core/log/kiln-hints.h"
#include "core/source/kiln-citation.h"

#define MAX_DETAILS 8

struct _KilnRunList
{
  GObject parent_instance;

  GPtrArray *entries;
  KilnRunEntry *selected; /* by the user */
};

G_DEFINE_FINAL_TYPE (KilnRunList, kiln_run_list, G_TYPE_OBJECT)

static guint changed_signal;

static void
entry_free (gpointer data)
{
  KilnRunEntry *entry = data;

  kiln_run_unref (entry->run);
  g_clear_pointer (&entry->opponent, kiln_run_unref);
  g_clear_pointer (&entry->differences, g_ptr_array_unref);
  g_free (entry);
}

static KilnRunEntry *
entry_new (KilnRun *run)
{
  KilnRunEntry *entry = g_new0 (KilnRunEntry, 1);

  entry->run = kiln_run_ref (run);
  entry->verdict = kiln_run_get_verdict (run);
  entry->status = !run->is_check || run->status != KILN_RUN_OK
                      ? kiln_run_status_describe (run->status)
                  : kiln_run_has_findings (run) ? _ ("ok, with warnings")
                                                : _ ("no bugs found");
  for (guint i = 0; i < run->buffers->len && entry->odd_one == NULL; i++)
    if (((const KilnRunBuffer *) run->buffers->pdata[i])->mismatch != NULL)
      entry->odd_one = run->buffers->pdata[i];
  return entry;
}

static KilnRunEntry *
entry_new_for_standing (const KilnStanding *standing)
{
  KilnRunEntry *entry = entry_new ((KilnRun *) standing->run);

  if (standing->opponent == NULL)
    return entry;

  entry->verdict = kiln_standing_get_verdict (standing);
  entry->status = kiln_standing_describe (standing);
  entry->opponent = kiln_run_ref ((KilnRun *) standing->opponent);
  entry->differences = g_ptr_array_ref (standing->differences);
  entry->odd_one = standing->odd_buffer;
  entry->odd_tolerance = standing->odd_tolerance;
  return entry;
}

static void
add_errors (GPtrArray *lines, GPtrArray *diagnostics)
{
  for (guint i = 0; i < diagnostics->len && lines->len < MAX_DETAILS; i++)
    {
      const KilnDiagnostic *diagnostic = g_ptr_array_index (diagnostics, i);

      if (diagnostic->severity != KILN_SEVERITY_NOTE)
        g_ptr_array_add (lines, kiln_diagnostic_cite_briefly (diagnostic));
    }
}

static void
add_hints (GPtrArray *lines, GPtrArray *hints)
{
  for (guint i = 0; i < hints->len; i++)
    g_ptr_array_add (lines, g_strdup (((const KilnHint *) hints->pdata[i])->text));
}

char *
kiln_run_entry_dup_details (const KilnRunEntry *self)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  add_errors (lines, self->run->diagnostics);
  if (self->run->build != NULL && self->run->build->status != KILN_BUILD_OK)
    add_errors (lines, self->run->build->diagnostics);
  if (self->differences != NULL)
    add_errors (lines, self->differences);
  if (self->run->build != NULL &&
      (self->run->status == KILN_RUN_NOT_BUILT || self->run->status == KILN_RUN_WRONG))
    add_hints (lines, self->run->build->hints);
  add_hints (lines, self->run->hints);
  return lines->len > 0 ? g_strjoinv ("\n\n", (GStrv) lines->pdata) : NULL;
}

char *
kiln_run_dup_failure (KilnRun *run)
{
  char *details = kiln_run_entry_dup_details (&(KilnRunEntry){ run });

  return details != NULL ? details : g_strdup (kiln_run_status_describe (run->status));
}

static void
kiln_run_list_finalize (GObject *object)
{
  g_ptr_array_unref (KILN_RUN_LIST (object)->entries);

  G_OBJECT_CLASS (kiln_run_list_parent_class)->finalize (object);
}

static void
kiln_run_list_class_init (KilnRunListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_run_list_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_run_list_init (KilnRunList *self)
{
  self->entries = g_ptr_array_new_with_free_func (entry_free);
}

KilnRunList *
kiln_run_list_new (void)
{
  return g_object_new (KILN_TYPE_RUN_LIST, NULL);
}

static void
put_entry (KilnRunList *self, KilnRunEntry *entry)
{
  guint index;

  for (index = 0; index < self->entries->len; index++)
    {
      const KilnRunEntry *old = kiln_run_list_get (self, index);

      if (old->run->is_check == entry->run->is_check && old->run->device == entry->run->device)
        {
          if (self->selected == old)
            self->selected = entry;
          g_ptr_array_remove_index (self->entries, index);
          break;
        }
      if (old->run->is_check)
        break;
    }
  g_ptr_array_insert (self->entries, (int) index, entry);
}

void
kiln_run_list_put (KilnRunList *self, KilnRun *run)
{
  put_entry (self, entry_new (run));
  g_signal_emit (self, changed_signal, 0);
}

void
kiln_run_list_put_consensus (KilnRunList *self, const KilnConsensus *consensus)
{
  for (guint i = 0; i < consensus->runs->len; i++)
    put_entry (self, entry_new_for_standing (&consensus->standings[i]));
  g_signal_emit (self, changed_signal, 0);
}

char *
kiln_run_list_dup_notices (KilnRunList *self)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (guint i = 0; i < self->entries->len; i++)
    {
      GPtrArray *notices = kiln_run_list_get (self, i)->run->notices;

      for (guint j = 0; j < notices->len; j++)
        if (!g_ptr_array_find_with_equal_func (lines, notices->pdata[j], g_str_equal, NULL))
          g_ptr_array_add (lines, notices->pdata[j]);
    }
  return lines->len > 0 ? g_strjoinv ("\n\n", (GStrv) lines->pdata) : NULL;
}

static void
remove_entry (KilnRunList *self, guint index)
{
  if (self->selected == kiln_run_list_get (self, index))
    self->selected = NULL;
  g_ptr_array_remove_index (self->entries, index);
}

void
kiln_run_list_prune (KilnRunList *self, GPtrArray *devices, gboolean keep_check)
{
  guint old_length = self->entries->len;

  for (guint i = old_length; i-- > 0;)
    {
      const KilnRun *run = kiln_run_list_get (self, i)->run;

      if (run->is_check ? !keep_check
                        : devices == NULL || !g_ptr_array_find (devices, run->device, NULL))
        remove_entry (self, i);
    }
  if (self->entries->len != old_length)
    g_signal_emit (self, changed_signal, 0);
}

void
kiln_run_list_prune_unbuilt (KilnRunList *self)
{
  guint old_length = self->entries->len;

  for (guint i = old_length; i-- > 0;)
    if (kiln_run_list_get (self, i)->run->status == KILN_RUN_NOT_BUILT)
      remove_entry (self, i);
  if (self->entries->len != old_length)
    g_signal_emit (self, changed_signal, 0);
}

guint
kiln_run_list_get_length (KilnRunList *self)
{
  return self->entries->len;
}

const KilnRunEntry *
kiln_run_list_get (KilnRunList *self, guint index)
{
  return g_ptr_array_index (self->entries, index);
}

static const KilnRunEntry *
find_check (KilnRunList *self)
{
  const KilnRunEntry *last =
      self->entries->len > 0 ? kiln_run_list_get (self, self->entries->len - 1) : NULL;

  return last != NULL && last->run->is_check ? last : NULL;
}

gboolean
kiln_run_list_has_check (KilnRunList *self)
{
  return find_check (self) != NULL;
}

static const KilnRunEntry *
find_gravest (KilnRunList *self)
{
  const KilnRunEntry *gravest = NULL;

  for (guint i = 0; i < self->entries->len; i++)
    if (gravest == NULL || kiln_run_list_get (self, i)->verdict > gravest->verdict)
      gravest = kiln_run_list_get (self, i);
  return gravest;
}

KilnVerdict
kiln_run_list_get_verdict (KilnRunList *self)
{
  return self->entries->len > 0 ? find_gravest (self)->verdict : KILN_VERDICT_NONE;
}

const KilnRunEntry *
kiln_run_list_get_selected (KilnRunList *self)
{
  const KilnRunEntry *check = find_check (self);

  if (self->selected != NULL)
    return self->selected;

  /* A plain run may see the same bug, but only the check tells where it is. */
  if (check != NULL && (check->run->status == KILN_RUN_FAULTY ||
                        (kiln_run_has_findings (check->run) &&
                         kiln_run_list_get_verdict (self) <= KILN_VERDICT_RIGHT)))
    return check;
  return find_gravest (self);
}

void
kiln_run_list_select (KilnRunList *self, guint index)
{
  self->selected = g_ptr_array_index (self->entries, index);
  g_signal_emit (self, changed_signal, 0);
}
