#include "config.h"

#include "workbench/problems/kiln-problem.h"

#include <glib/gi18n.h>

struct _KilnProblem
{
  GObject parent_instance;

  KilnDiagnostic *diagnostic;
  KilnPosition position;
  GPtrArray *notes;
  GPtrArray *devices;
  guint n_devices;
  const char *finder; /* interned */
  GPtrArray *programs;
  guint rank;
};

G_DEFINE_FINAL_TYPE (KilnProblem, kiln_problem, G_TYPE_OBJECT)

static guint moved_signal;
static guint replaced_signal;

static void
kiln_problem_finalize (GObject *object)
{
  KilnProblem *self = KILN_PROBLEM (object);

  kiln_diagnostic_unref (self->diagnostic);
  g_ptr_array_unref (self->notes);
  g_ptr_array_unref (self->devices);
  g_ptr_array_unref (self->programs);

  G_OBJECT_CLASS (kiln_problem_parent_class)->finalize (object);
}

static void
kiln_problem_class_init (KilnProblemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_problem_finalize;

  moved_signal = g_signal_new ("moved", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
  replaced_signal = g_signal_new ("replaced", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_problem_init (KilnProblem *self)
{
  self->devices = g_ptr_array_new_with_free_func (g_object_unref);
  self->programs = g_ptr_array_new_null_terminated (0, g_free, TRUE);
}

KilnProblem *
kiln_problem_new (const KilnMerged *merged, guint n_devices, guint rank)
{
  KilnProblem *self = g_object_new (KILN_TYPE_PROBLEM, NULL);

  self->diagnostic = kiln_diagnostic_ref (merged->diagnostic);
  self->position = merged->position;
  self->notes = g_ptr_array_ref (merged->notes);
  self->n_devices = n_devices;
  self->rank = rank;
  return self;
}

void
kiln_problem_add_device (KilnProblem *self, KilnDevice *device)
{
  if (!g_ptr_array_find (self->devices, device, NULL))
    g_ptr_array_add (self->devices, g_object_ref (device));
}

void
kiln_problem_set_finder (KilnProblem *self, const char *finder)
{
  self->finder = g_intern_string (finder);
}

void
kiln_problem_add_program (KilnProblem *self, const char *name)
{
  g_ptr_array_add (self->programs, g_strdup (name));
}

const char *
kiln_problem_get_other_program (KilnProblem *self)
{
  return self->programs->len > 0 ? self->programs->pdata[0] : NULL;
}

guint
kiln_problem_get_rank (KilnProblem *self)
{
  return self->rank;
}

static void
copy_fields (KilnProblem *to, const KilnProblem *from)
{
  to->diagnostic = from->diagnostic;
  to->position = from->position;
  to->notes = from->notes;
  to->devices = from->devices;
  to->n_devices = from->n_devices;
  to->finder = from->finder;
  to->programs = from->programs;
  to->rank = from->rank;
}

void
kiln_problem_become (KilnProblem *self, KilnProblem *other)
{
  KilnProblem former;

  copy_fields (&former, self);
  copy_fields (self, other);
  copy_fields (other, &former);
  g_signal_emit (self, replaced_signal, 0);
}

void
kiln_problem_follow_edit (KilnProblem *self, const KilnEdit *edit)
{
  KilnPosition old = self->position;

  self->position = kiln_edit_move (edit, old);
  if (self->position.line != old.line || self->position.character != old.character)
    g_signal_emit (self, moved_signal, 0);
}

const KilnDiagnostic *
kiln_problem_get_diagnostic (KilnProblem *self)
{
  return self->diagnostic;
}

KilnSeverity
kiln_problem_get_severity (KilnProblem *self)
{
  return self->diagnostic->severity;
}

const char *
kiln_problem_get_path (KilnProblem *self)
{
  return self->diagnostic->place.path;
}

KilnPosition
kiln_problem_get_position (KilnProblem *self)
{
  return self->position;
}

GPtrArray *
kiln_problem_get_devices (KilnProblem *self)
{
  return self->devices;
}

gboolean
kiln_problem_has_rival_devices (KilnProblem *self)
{
  return self->finder != NULL || self->programs->len > 0 ||
         (self->n_devices > 1 && self->devices->len > 0);
}

static char *
format_location (const char *path, KilnPosition position)
{
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : g_strdup ("");

  if (path == NULL || position.line == 0)
    return g_steal_pointer (&name);
  if (position.character == 0)
    return g_strdup_printf ("%s:%u", name, position.line);
  return g_strdup_printf ("%s:%u:%u", name, position.line, position.character);
}

char *
kiln_problem_dup_location (KilnProblem *self)
{
  return format_location (kiln_problem_get_path (self), self->position);
}

static void
append_programs (KilnProblem *self, GString *names)
{
  guint count = self->programs->len;

  if (count > 0 && names->len > 0)
    /* Translators: follows the devices that gave a problem for the active program */
    g_string_append_printf (names, ngettext (", %u more program", ", %u more programs", count),
                            count);
  else if (count > 1)
    g_string_append_printf (names, ngettext ("%u program", "%u programs", count), count);
  else if (count == 1)
    g_string_append (names, self->programs->pdata[0]);
}

char *
kiln_problem_dup_device_names (KilnProblem *self)
{
  GString *names = g_string_new (self->finder);

  if (self->finder != NULL && self->devices->len > 0)
    g_string_append (names, ", ");

  if (self->n_devices == 2 && self->devices->len == 2)
    g_string_append (names, _ ("both devices"));
  else if (self->n_devices > 2 && self->devices->len == self->n_devices)
    g_string_append_printf (names, ngettext ("all %u device", "all %u devices", self->n_devices),
                            self->n_devices);
  else
    for (guint i = 0; i < self->devices->len; i++)
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                              kiln_device_get_label (g_ptr_array_index (self->devices, i)));
  append_programs (self, names);
  return g_string_free (names, FALSE);
}

char *
kiln_problem_dup_notes_text (KilnProblem *self)
{
  const guint max_notes = 8;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (self->notes->len, max_notes); i++)
    {
      const KilnDiagnostic *note = g_ptr_array_index (self->notes, i);
      g_autofree char *location =
          format_location (note->place.path, kiln_place_get_position (&note->place));

      g_string_append_printf (text, "%s%s%s%s", i > 0 ? "\n" : "", location,
                              *location != '\0' ? ": " : "", note->message);
    }
  if (self->notes->len > max_notes)
    {
      guint n_more = self->notes->len - max_notes;

      g_string_append_c (text, '\n');
      g_string_append_printf (
          text, ngettext ("%u more note is in the log", "%u more notes are in the log", n_more),
          n_more);
    }

  /* A single program is named in the place of the devices. */
  if (self->programs->len > (self->devices->len > 0 || self->finder != NULL ? 0 : 1))
    {
      g_autofree char *names = g_strjoinv (", ", (char **) self->programs->pdata);

      g_string_append (text, text->len > 0 ? "\n" : "");
      /* Translators: the programs that have an error */
      g_string_append_printf (text, _ ("Breaks %s"), names);
    }
  return g_string_free (text, FALSE);
}

char *
kiln_problem_dup_description (KilnProblem *self)
{
  const char *severities[] = {
    [KILN_SEVERITY_NOTE] = _ ("Note"),
    [KILN_SEVERITY_WARNING] = _ ("Warning"),
    [KILN_SEVERITY_ERROR] = _ ("Error"),
  };
  g_autofree char *location = kiln_problem_dup_location (self);
  g_autofree char *devices = kiln_problem_dup_device_names (self);
  g_autofree char *notes = kiln_problem_dup_notes_text (self);
  const char *details[] = { location, devices, notes };
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s: %s", severities[self->diagnostic->severity],
                   self->diagnostic->message);
  for (gsize i = 0; i < G_N_ELEMENTS (details); i++)
    if (*details[i] != '\0')
      g_string_append_printf (text, ", %s", details[i]);
  return g_string_free (text, FALSE);
}
