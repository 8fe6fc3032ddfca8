#include "config.h"

#include "workbench/marking/kiln-marker.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/kiln-regex.h"
#include "core/run/kiln-directive-walk.h"
#include "core/run/kiln-source-macros.h"
#include "core/source/kiln-kernel-names.h"
#include "core/source/kiln-text.h"

#define MAX_REASON_LENGTH 400

typedef struct
{
  const KilnAssignment *assignment;
  const KilnFence *fence;
  KilnSubmission *submission;
  GPtrArray *notices;
  GCancellable *cancellable;

  KilnDesk *desk;
  GHashTable *cooked;      /* This maps each of the teacher's KilnCookeds to the student's. */
  gboolean includes_entry; /* The program at hand reaches the entry file by an #include. */
} Marker;

/* Cooking */

static const char *
pass (const char *path, gpointer data, GError **error)
{
  const Marker *self = data;

  if (self->includes_entry && g_str_equal (path, self->assignment->entry))
    return self->submission->path;
  return kiln_fence_pass (self->fence, self->submission, path, error) ? path : NULL;
}

static const KilnRosterItem *
find_item (const Marker *self, KilnCooked *teachers)
{
  GPtrArray *items = kiln_roster_get_items (self->assignment->roster);

  for (guint i = 0; i < items->len; i++)
    {
      const KilnRosterItem *item = items->pdata[i];
      g_autoptr (KilnCooked) cooked =
          kiln_cooked_has_path (teachers, item->entry)
              ? kiln_roster_cook (self->assignment->roster, item, NULL, NULL)
              : NULL;

      if (cooked == teachers)
        return item;
    }
  g_return_val_if_reached (NULL);
}

/* The submission is cooked where it lies, so its own headers come first and messages lead to its
 * own file. The project's headers are then found as if it lay in the entry file's place. */
static KilnCooked *
cook_item (Marker *self, const KilnRosterItem *item, GError **error)
{
  g_autoptr (KilnCooker) cooker = kiln_cooker_new_gated ((KilnGate){ pass, self });
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autofree char *folder = g_path_get_dirname (self->assignment->entry);
  g_auto (GStrv) paths = g_strdupv (item->sources);

  self->includes_entry = !g_strv_contains ((const char *const *) paths, self->assignment->entry);
  for (char **path = paths; *path != NULL; path++)
    if (g_str_equal (*path, self->assignment->entry))
      kiln_take_string (path, g_strdup (self->submission->path));

  if (!kiln_options_add (options, KILN_OPTION_INCLUDE_PATH, folder, error))
    return NULL;
  kiln_options_extend (options, item->options);
  return kiln_cooker_cook_sources (cooker,
                                   &(KilnSources){ (const char *const *) paths, item->literal },
                                   self->assignment->root, options, self->cancellable, error);
}

static guint
count_assembly (KilnCooked *cooked, const KilnOptions *options)
{
  g_autoptr (KilnDirectiveWalk) walk = kiln_directive_walk_new (cooked, options, NULL);
  g_autofree KilnToken *tokens = kiln_directive_walk_read_code (walk);
  guint count = 0;

  for (const KilnToken *token = tokens; token->kind != KILN_TOKEN_END; token++)
    count += kiln_token_is (token, "asm") || kiln_token_is (token, "__asm") ||
             kiln_token_is (token, "__asm__");
  return count;
}

/* These would have the driver read a file, past the fence. */
static gboolean
check_no_reading (KilnCooked *cooked,
                  KilnCooked *teachers,
                  const KilnOptions *options,
                  GError **error)
{
  GBytes *bytes = kiln_cooked_get_text (cooked);
  g_autofree char *text = NULL;

  if (kiln_cooked_get_faults (cooked)->len > 0)
    return TRUE;

  text = kiln_text_for_display (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  if (!kiln_regex_matches ("(?m)^[ \\t]*#[ \\t]*embed\\b", text, 0) &&
      (count_assembly (cooked, options) == 0 || count_assembly (teachers, options) > 0))
    return TRUE;

  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
      _ ("The submission has inline assembly or #embed, which can read any file."));
  return FALSE;
}

/* Returns the student's form of one of the teacher's programs. */
static KilnCooked *
cook (Marker *self, KilnCooked *teachers, GError **error)
{
  KilnCooked *known = g_hash_table_lookup (self->cooked, teachers);
  g_autoptr (KilnCooked) cooked = NULL;
  const KilnRosterItem *item;

  if (known != NULL)
    return known;
  if (!kiln_cooked_has_path (teachers, self->assignment->entry))
    return teachers;

  item = find_item (self, teachers);
  cooked = cook_item (self, item, error);
  if (cooked == NULL || !check_no_reading (cooked, teachers, item->options, error))
    return NULL;
  g_hash_table_insert (self->cooked, teachers, g_object_ref (cooked));
  return cooked;
}

static gboolean
is_named_in (GPtrArray *bindings, const char *macro)
{
  g_autofree char *escaped = g_regex_escape_string (macro, -1);
  g_autofree char *pattern = g_strconcat ("(?<!\\w)", escaped, "(?!\\w)", NULL);

  for (guint i = 0; i < bindings->len; i++)
    if (kiln_binding_get_path (bindings->pdata[i]) == NULL &&
        g_regex_match_simple (pattern, ((const KilnBinding *) bindings->pdata[i])->value, 0, 0))
      return TRUE;
  return FALSE;
}

static gboolean
has_option (const KilnOptions *options, const char *value)
{
  for (guint i = 0; i < kiln_options_get_length (options); i++)
    if (g_str_equal (kiln_options_get (options, i)->value, value))
      return TRUE;
  return FALSE;
}

/* A set-up's arithmetic knows the source's macros, but what is expected is not the student's to
 * choose. */
static gboolean
check_macros (const KilnMarkedSetup *trial, KilnCooked *cooked, GError **error)
{
  const KilnRunSources *sources = trial->sources;
  g_autoptr (KilnOptions) teachers =
      kiln_source_macros_dup_scope (sources->options, sources->cooked);
  g_autoptr (KilnOptions) own = NULL;

  for (guint i = 0;
       kiln_cooked_get_faults (cooked)->len == 0 && i < kiln_options_get_length (teachers); i++)
    {
      const KilnOption *option = kiln_options_get (teachers, i);
      g_autofree char *name = kiln_option_dup_macro_name (option);

      if (name == NULL || !is_named_in (trial->setup->expectations, name))
        continue;
      if (own == NULL)
        own = kiln_source_macros_dup_scope (sources->options, cooked);
      if (!has_option (own, option->value))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("The submission changes the macro %s, on which the expected result "
                          "depends."),
                       name);
          return FALSE;
        }
    }
  return TRUE;
}

/* Fills in the programs of @target, whose other programs go into @others. */
static gboolean
aim (Marker *self,
     const KilnMarkedSetup *trial,
     KilnRunTarget *target,
     GArray *others,
     GError **error)
{
  const KilnRunSources *sources = trial->sources;

  if (self->submission->obstacle != NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, self->submission->obstacle);
      return FALSE;
    }
  if (!kiln_fence_admit (self->fence, self->submission, error) ||
      (target->cooked = cook (self, sources->cooked, error)) == NULL)
    return FALSE;

  for (guint i = 0; i < sources->others->len; i++)
    {
      KilnRunSource other = g_array_index (sources->others, KilnRunSource, i);

      if ((other.cooked = cook (self, other.cooked, error)) == NULL)
        return FALSE;
      g_array_append_val (others, other);
    }
  target->options = sources->options;
  target->others = (const KilnRunSource *) others->data;
  target->n_others = others->len;
  return check_macros (trial, target->cooked, error);
}

/* Grading */

/* A message may be the student's own, of any length. */
static void
set_reason (KilnMarkGrade *grade, const char *message)
{
  g_autofree char *valid = kiln_text_for_display (message, strlen (message));
  gboolean is_long = g_utf8_strlen (valid, -1) > MAX_REASON_LENGTH;

  if (is_long)
    *g_utf8_offset_to_pointer (valid, MAX_REASON_LENGTH) = '\0';
  kiln_take_string (&grade->reason,
                    g_strconcat (g_strdelimit (valid, "\r\n\t", ' '), is_long ? "…" : "", NULL));
}

static void
note_failure (KilnMarkGrade *grade, const KilnRun *run)
{
  const KilnDiagnostic *error = kiln_run_find_first_error (run);
  g_autofree char *file = NULL;
  g_autofree char *placed = NULL;

  grade->status = run->status;
  grade->is_check = run->is_check;
  g_set_object (&grade->device, run->device);
  if (run->build != NULL && run->build->hints->len > 0)
    kiln_take_string (&grade->hint,
                      g_strdup (((const KilnHint *) run->build->hints->pdata[0])->text));

  kiln_place_clear (&grade->place);
  if (error == NULL || error->place.path == NULL)
    {
      set_reason (grade, error != NULL ? error->message : kiln_run_status_describe (run->status));
      return;
    }

  grade->place = error->place;
  grade->place.path = g_strdup (error->place.path);
  file = g_filename_display_basename (error->place.path);
  placed = g_strdup_printf ("%s:%u: %s", file, error->place.line, error->message);
  set_reason (grade, placed);
}

static GStrv
dup_kernel_names (KilnCooked *cooked)
{
  GBytes *bytes = kiln_cooked_get_text (cooked);
  g_autofree char *text =
      kiln_text_for_display (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  return kiln_text_dup_kernel_names (text);
}

/* A set-up need not name the teacher's only kernel. It still means that one if a student has left
 * others beside it. */
static void
name_kernel (KilnSetup *setup, KilnCooked *teachers, KilnCooked *students)
{
  g_auto (GStrv) meant = NULL;
  g_auto (GStrv) written = NULL;

  if (setup->kernel != NULL || setup->steps->len > 0)
    return;

  meant = dup_kernel_names (teachers);
  written = dup_kernel_names (students);
  if (meant != NULL && meant[1] == NULL && written != NULL &&
      g_strv_contains ((const char *const *) written, meant[0]))
    setup->kernel = g_strdup (meant[0]);
}

static KilnRun *
run_at (Marker *self, const KilnMarkedSetup *trial, KilnRunTarget target, guint station, guint pace)
{
  const KilnStation *stations = (const KilnStation *) self->assignment->stations->data;
  gboolean is_last = station + 1 == self->assignment->stations->len;
  g_autoptr (KilnSetup) setup = kiln_setup_copy (is_last ? trial->setup : trial->unlimited);
  KilnRun *run;

  name_kernel (setup, trial->sources->cooked, target.cooked);
  target.device = stations[station].device;
  target.timeout = stations[pace].timeout;
  target.model = trial->models->len > 0 ? trial->models->pdata[station] : NULL;
  run = kiln_desk_run (self->desk, &target, setup, stations[station].is_check);

  for (guint i = 0; i < run->notices->len; i++)
    g_ptr_array_add (self->notices, g_strdup (run->notices->pdata[i]));
  return run;
}

/* A wrong value or a crash often comes of a race or a stray access, which is the better reason. The
 * verdict is settled by then, so the check gets only a run's time. */
static void
look_for_cause (Marker *self,
                const KilnMarkedSetup *trial,
                const KilnRunTarget *target,
                KilnMarkGrade *grade)
{
  GArray *stations = self->assignment->stations;
  g_autoptr (KilnRun) check = NULL;

  if (grade->is_check || !g_array_index (stations, KilnStation, stations->len - 1).is_check ||
      (grade->status != KILN_RUN_WRONG && grade->status != KILN_RUN_FAULTY &&
       grade->status != KILN_RUN_CRASHED))
    return;

  check = run_at (self, trial, *target, stations->len - 1, 0);
  if (check->status == KILN_RUN_FAULTY)
    note_failure (grade, check);
  else if (grade->status != KILN_RUN_FAULTY &&
           (check->status == KILN_RUN_OK || check->status == KILN_RUN_SLOW))
    kiln_take_string (&grade->hint,
                      g_strdup (_ ("Oclgrind gives the expected values and finds no bug, so the "
                                   "driver may be at fault. Try another device.")));
}

static KilnMarkGrade *
grade_trial (Marker *self, const KilnMarkedSetup *trial)
{
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (KilnRunSource));
  g_autoptr (GError) error = NULL;
  KilnMarkGrade *grade = g_new0 (KilnMarkGrade, 1);
  KilnRunTarget target = { 0 };

  grade->setup = g_strdup (trial->setup->name);
  if (!aim (self, trial, &target, others, &error))
    {
      grade->status = KILN_RUN_NOT_BUILT;
      set_reason (grade, error->message);
      return grade;
    }

  for (guint i = 0; i < self->assignment->stations->len; i++)
    {
      g_autoptr (KilnRun) run = run_at (self, trial, target, i, i);

      if (run->status != KILN_RUN_OK)
        {
          note_failure (grade, run);
          look_for_cause (self, trial, &target, grade);
          return grade;
        }
    }

  if ((grade->is_unchecked = kiln_assignment_lacks_checker (self->assignment)))
    set_reason (grade, _ ("The values match, but there is no Oclgrind to check for bugs."));
  return grade;
}

GPtrArray *
kiln_marker_mark (const KilnAssignment *assignment,
                  const KilnFence *fence,
                  KilnSubmission *submission,
                  guint first,
                  guint end,
                  GPtrArray *notices,
                  GCancellable *cancellable)
{
  g_autoptr (KilnDesk) desk = kiln_desk_new (cancellable);
  g_autoptr (GHashTable) cooked = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  GPtrArray *grades = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_grade_free);
  Marker self = { assignment, fence, submission, notices, cancellable, desk, cooked };

  for (guint i = first; i < end && !g_cancellable_is_cancelled (cancellable); i++)
    {
      KilnMarkGrade *grade = grade_trial (&self, assignment->trials->pdata[i]);

      g_ptr_array_add (grades, grade);
      if (grade->status == KILN_RUN_TIMEOUT)
        break;
    }
  return grades;
}
