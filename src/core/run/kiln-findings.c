#include "config.h"

#include "core/run/kiln-findings.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/cook/kiln-kernel-place.h"
#include "core/log/kiln-log-private.h"
#include "core/run/kiln-breach-words.h"
#include "core/run/kiln-finding-words.h"

#define MAX_NOTES 6

static void
place_access (KilnAccess *access, const KilnScene *scene)
{
  if (access->position.file == NULL || access->position.line == 0)
    return;

  access->cooked_line = kiln_log_find_cooked_line (scene->cooked, &access->position, NULL);
  if (access->cooked_line == scene->insertion.cooked_line &&
      access->position.column >= scene->insertion.column + scene->inserted_length)
    access->position.column -= scene->inserted_length;
}

static gboolean
is_out_of_bounds (const KilnOclgrindReport *report)
{
  return report->kind == KILN_SYMPTOM_STRAY || report->kind == KILN_SYMPTOM_INDEX;
}

static gboolean
share_a_line (const KilnOclgrindReport *a, const KilnOclgrindReport *b)
{
  for (guint i = 0; i < MAX (a->n_accesses, 1); i++)
    for (guint j = 0; j < MAX (b->n_accesses, 1); j++)
      if (a->accesses[i].cooked_line == b->accesses[j].cooked_line)
        return TRUE;
  return FALSE;
}

static gboolean
is_same_variable (const KilnOclgrindReport *a, const KilnOclgrindReport *b)
{
  gsize length = strcspn (a->variable, ".[");

  return length == strcspn (b->variable, ".[") && strncmp (a->variable, b->variable, length) == 0;
}

static gboolean
is_from_plugin (const KilnOclgrindReport *report)
{
  return report->kind <= KILN_SYMPTOM_UNWRITTEN;
}

static gboolean
has_access_at (const KilnOclgrindReport *report, const KilnAccess *place)
{
  for (guint i = 0; i < report->n_accesses; i++)
    if (report->accesses[i].cooked_line == place->cooked_line &&
        report->accesses[i].position.column == place->position.column)
      return TRUE;
  return FALSE;
}

/* Returns whether @cause tells the bug behind @report better. */
static gboolean
explains (const KilnOclgrindReport *cause, const KilnOclgrindReport *report)
{
  const KilnAccess *own = &report->accesses[0], *other = &cause->accesses[0];

  /* Oclgrind lets a write beside an image land in the next row, or beyond the last. */
  if (cause->breach == KILN_BREACH_WRITE_OUTSIDE &&
      (kiln_oclgrind_report_is_race (report) || report->kind == KILN_SYMPTOM_STRAY))
    return has_access_at (report, other);

  /* Without its barrier, a work-item reads what another has yet to write. */
  if (report->kind == KILN_SYMPTOM_UNWRITTEN)
    return cause->kind == KILN_SYMPTOM_RACE && !cause->is_global && !other->writes &&
           other->cooked_line == own->cooked_line &&
           cause->accesses[1].cooked_line != own->cooked_line;

  /* On Oclgrind, a stray read gives zero. */
  if (report->breach == KILN_BREACH_DIVISION || report->breach == KILN_BREACH_REMAINDER)
    return is_out_of_bounds (cause) && !other->writes && other->cooked_line == own->cooked_line &&
           memcmp (other->item, own->item, sizeof own->item) == 0;

  return kiln_oclgrind_report_is_race (report) && kiln_oclgrind_report_is_race (cause) &&
         cause->kind > report->kind && cause->is_global == report->is_global &&
         (has_access_at (cause, own) || has_access_at (cause, &report->accesses[1]));
}

static gboolean
is_explained (const KilnOclgrindReport *report, GPtrArray *reports)
{
  for (guint i = 0; i < reports->len; i++)
    if (explains (reports->pdata[i], report))
      return TRUE;
  return FALSE;
}

/* One missing barrier draws races between several lines, and one missing test of an index lets
 * each access of a line stray. */
static gboolean
are_one_bug (const KilnOclgrindReport *a, const KilnOclgrindReport *b)
{
  if (a->kind == KILN_SYMPTOM_UNWRITTEN || b->kind == KILN_SYMPTOM_UNWRITTEN)
    return a->kind == b->kind && is_same_variable (a, b) && share_a_line (a, b);
  if (a->kind == KILN_SYMPTOM_BREACH || b->kind == KILN_SYMPTOM_BREACH)
    return a->breach == b->breach && a->accesses[0].cooked_line == b->accesses[0].cooked_line;
  if (!share_a_line (a, b))
    return FALSE;
  if (is_out_of_bounds (a))
    return is_out_of_bounds (b);
  if (a->kind == KILN_SYMPTOM_OTHER)
    return g_str_equal (a->headline, b->headline);
  return a->kind == b->kind && a->is_global == b->is_global;
}

/* Oclgrind counts the work-items that wait at any barrier, and names only the first barrier. A
 * report that they wait at different ones therefore tells the bug better. */
static gboolean
counts_waiters (const KilnOclgrindReport *report)
{
  return report->kind == KILN_SYMPTOM_DIVERGENCE && report->size > 0;
}

#define COMPARE(a, b)                                                                              \
  if ((a) != (b))                                                                                  \
  return (a) < (b) ? -1 : 1

/* The report that tells a bug best comes first. */
static int
compare_reports (gconstpointer first, gconstpointer second)
{
  const KilnOclgrindReport *a = *(KilnOclgrindReport *const *) first;
  const KilnOclgrindReport *b = *(KilnOclgrindReport *const *) second;

  COMPARE (is_out_of_bounds (a), is_out_of_bounds (b));
  if (is_out_of_bounds (a))
    COMPARE (b->accesses[0].writes, a->accesses[0].writes);
  COMPARE (b->kind, a->kind);
  COMPARE (counts_waiters (a), counts_waiters (b));
  if (!is_from_plugin (a))
    COMPARE (b->count, a->count);
  for (gsize i = 0; i < G_N_ELEMENTS (a->accesses); i++)
    {
      COMPARE (a->accesses[i].cooked_line, b->accesses[i].cooked_line);
      COMPARE (a->accesses[i].position.column, b->accesses[i].position.column);
    }
  return strcmp (a->headline, b->headline);
}

static int
compare_bugs (gconstpointer first, gconstpointer second)
{
  const KilnOclgrindReport *a = (*(GPtrArray *const *) first)->pdata[0];
  const KilnOclgrindReport *b = (*(GPtrArray *const *) second)->pdata[0];

  COMPARE (a->accesses[0].cooked_line, b->accesses[0].cooked_line);
  return 0;
}

/* Returns arrays of the reports that are linked to each other, even if only through other
 * reports. */
static GPtrArray *
gather_bugs (GPtrArray *reports)
{
  GPtrArray *bugs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) left = g_ptr_array_new ();

  for (guint i = 0; i < reports->len; i++)
    if (!is_explained (reports->pdata[i], reports))
      g_ptr_array_add (left, reports->pdata[i]);
  while (left->len > 0)
    {
      GPtrArray *bug = g_ptr_array_new ();

      g_ptr_array_add (bug, g_ptr_array_remove_index (left, 0));
      for (guint i = 0; i < bug->len; i++)
        for (guint j = 0; j < left->len;)
          if (are_one_bug (bug->pdata[i], left->pdata[j]))
            g_ptr_array_add (bug, g_ptr_array_remove_index (left, j));
          else
            j++;
      g_ptr_array_add (bugs, bug);
    }
  g_ptr_array_sort (bugs, compare_bugs);
  return bugs;
}

/* A report on a barrier or an asynchronous copy may name only the group. */
static KilnSighting *
new_sighting (const KilnOclgrindReport *report, const KilnAccess *access, const KilnScene *scene)
{
  const KilnPlannedLaunch *launch = kiln_scene_get_launch (scene);
  const guint64 *group =
      report->kind == KILN_SYMPTOM_DIVERGENCE ? report->accesses[0].group : access->group;
  gboolean has_item = (access->item[0] | access->item[1] | access->item[2]) != 0;
  KilnSighting sighting = {
    { scene->beat.rounds, MAX (scene->plan->steps[scene->beat.step].setup->number, 1) },
    .cooked_line = access->cooked_line,
    .has_address = report->address != 0,
    .address = report->address,
  };

  for (guint i = 0; i < 3; i++)
    sighting.item[i] = has_item ? access->item[i] : launch->offset[i] + group[i] * launch->local[i];
  return g_memdup2 (&sighting, sizeof sighting);
}

static void
add (GPtrArray *diagnostics,
     KilnSeverity severity,
     const char *message,
     const KilnOclgrindReport *report,
     guint which,
     const KilnScene *scene)
{
  const KilnAccess *access = &report->accesses[which];
  KilnDiagnostic *diagnostic;

  if (access->cooked_line > 0)
    diagnostic = kiln_log_diagnose (scene->cooked, severity, message, &access->position,
                                    access->cooked_line);
  else
    {
      diagnostic = kiln_diagnostic_new (severity, message);
      kiln_cooked_place_at_kernel (scene->cooked, kiln_scene_get_launch (scene)->signature->name,
                                   diagnostic);
    }
  g_ptr_array_add (diagnostics, diagnostic);
  if (scene->sightings != NULL && access->cooked_line > 0)
    g_hash_table_insert (scene->sightings, kiln_diagnostic_ref (diagnostic),
                         new_sighting (report, access, scene));
}

/* Returns whether a diagnostic from @first on already points at @access, or at its line. */
static gboolean
is_told (GPtrArray *diagnostics, guint first, const KilnAccess *access, gboolean by_line)
{
  for (guint i = first; i < diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      if (diagnostic->cooked_line == access->cooked_line &&
          (by_line || diagnostic->cooked_column == access->position.column))
        return TRUE;
    }
  return FALSE;
}

static void
add_further_notes (GPtrArray *diagnostics, guint first, GPtrArray *bug, const KilnScene *scene)
{
  for (guint i = 1; i < bug->len; i++)
    {
      const KilnOclgrindReport *report = bug->pdata[i];

      for (guint j = 0; j < report->n_accesses && diagnostics->len - first <= MAX_NOTES; j++)
        if (!is_told (diagnostics, first, &report->accesses[j], !is_out_of_bounds (report)))
          {
            g_autofree char *note = is_out_of_bounds (report)
                                        ? kiln_finding_describe_stray (report, scene)
                                        : kiln_finding_describe_other (report, j, scene);

            add (diagnostics, KILN_SEVERITY_NOTE, note, report, j, scene);
          }
    }
}

/* A warning is for what OpenCL forbids, but what changes no result on the usual devices. */
static KilnSeverity
get_severity (const KilnOclgrindReport *report)
{
  return report->kind == KILN_SYMPTOM_SAME_RACE || report->breach == KILN_BREACH_MIXED_SAMPLERS
             ? KILN_SEVERITY_WARNING
             : KILN_SEVERITY_ERROR;
}

static void
explain_bug (GPtrArray *diagnostics, GPtrArray *bug, const KilnScene *scene)
{
  const KilnOclgrindReport *report = bug->pdata[0];
  g_autofree char *words = kiln_finding_describe (report, scene);
  g_autofree char *message = NULL;
  guint first = diagnostics->len;
  guint64 count = report->count;

  /* The other reports of a stray access are on the same occasions, as is a count of waiters. */
  for (guint i = 1; !is_out_of_bounds (report) && i < bug->len; i++)
    if (counts_waiters (bug->pdata[i]) == counts_waiters (report))
      count += ((const KilnOclgrindReport *) bug->pdata[i])->count;
  /* The plug-in reports a place only once for each work-group. */
  if (count > 1 && !is_from_plugin (report))
    /* Translators: a bug in a kernel, and how often it happened */
    message = g_strdup_printf (ngettext ("%s (%llu time)", "%s (%llu times)", count), words,
                               (unsigned long long) count);

  add (diagnostics, get_severity (report), message != NULL ? message : words, report, 0, scene);
  if (report->n_accesses > 1 &&
      (!is_from_plugin (report) || !is_told (diagnostics, first, &report->accesses[1], TRUE)))
    {
      g_autofree char *note = kiln_finding_describe_other (report, 1, scene);

      add (diagnostics, KILN_SEVERITY_NOTE, note, report, 1, scene);
    }
  add_further_notes (diagnostics, first, bug, scene);
  if (scene->hints != NULL)
    kiln_finding_add_hint (report, scene->hints);
}

GPtrArray *
kiln_findings_explain (GPtrArray *reports, const KilnScene *scene)
{
  GPtrArray *diagnostics = kiln_diagnostic_array_new ();
  g_autoptr (GPtrArray) bugs = NULL;

  for (guint i = 0; i < reports->len; i++)
    {
      KilnOclgrindReport *report = reports->pdata[i];

      for (guint j = 0; j < report->n_accesses; j++)
        place_access (&report->accesses[j], scene);
    }

  g_ptr_array_sort (reports, compare_reports);
  bugs = gather_bugs (reports);
  for (guint i = 0; i < bugs->len; i++)
    explain_bug (diagnostics, bugs->pdata[i], scene);
  return diagnostics;
}
