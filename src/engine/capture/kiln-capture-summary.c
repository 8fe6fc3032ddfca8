#include "config.h"

#include "engine/capture/kiln-capture-summary.h"

#include <glib/gi18n.h>

#include "core/kiln-shell.h"

static void
note_free (gpointer data)
{
  KilnCaptureNote *note = data;

  g_free (note->text);
  g_free (note);
}

KilnCaptureSummary *
kiln_capture_summary_new (void)
{
  KilnCaptureSummary *self = g_new0 (KilnCaptureSummary, 1);

  self->left_out = g_ptr_array_new_with_free_func (note_free);
  self->advice = g_ptr_array_new_with_free_func (note_free);
  return self;
}

void
kiln_capture_summary_free (KilnCaptureSummary *self)
{
  g_free (self->project);
  g_free (self->ending);
  g_free (self->unfinished_build);
  g_free (self->unfinished_launch);
  g_ptr_array_unref (self->left_out);
  g_ptr_array_unref (self->advice);
  g_free (self);
}

void
kiln_capture_notes_add (GPtrArray *notes, const char *id, const char *format, ...)
{
  KilnCaptureNote *note = g_new (KilnCaptureNote, 1);
  va_list arguments;

  va_start (arguments, format);
  *note = (KilnCaptureNote){ id, g_strdup_vprintf (format, arguments) };
  va_end (arguments);
  g_ptr_array_add (notes, note);
}

static void
append_count (GString *text, const char *all, guint failed)
{
  if (failed > 0)
    /* Translators: %s is such as “3 builds” */
    g_string_append_printf (text, ngettext ("%s (%u failed)", "%s (%u failed)", failed), all,
                            failed);
  else
    g_string_append (text, all);
}

char *
kiln_capture_summary_dup_counts (const KilnCaptureSummary *self)
{
  g_autofree char *size = g_format_size (self->data_size);
  g_autofree char *builds =
      g_strdup_printf (ngettext ("%u build", "%u builds", self->builds), self->builds);
  g_autofree char *launches =
      g_strdup_printf (ngettext ("%u launch", "%u launches", self->launches), self->launches);
  GString *text = g_string_new (NULL);

  append_count (text, builds, self->failed_builds);
  g_string_append (text, " · ");
  append_count (text, launches, self->failed_launches);
  if (self->data_size > 0)
    {
      g_string_append (text, " · ");
      /* Translators: %s is a size such as “4.2 MB” */
      g_string_append_printf (text, _ ("%s of data"), size);
    }
  return g_string_free (text, FALSE);
}

char *
kiln_capture_summary_dup_contents (const KilnCaptureSummary *self)
{
  g_autofree char *counts = kiln_capture_summary_dup_counts (self);

  return g_strjoin (
      "\n", counts,
      _ ("The capture holds the command, the kernels’ sources, headers, options and logs, the names of the devices, and the numbers given to each launch."),
      self->data_size > 0
          ? _ ("It also holds the contents of buffers and images, which may be your own data.")
          : _ ("It holds no contents of buffers or images."),
      NULL);
}

char *
kiln_capture_summary_dup_replay_command (const KilnCaptureSummary *self, const char *path)
{
  g_autofree char *word = kiln_shell_quote (path);
  gboolean is_about_builds =
      self->launches_with_data == 0 || self->failed_builds > 0 || self->unfinished_build != NULL;

  return g_strconcat (is_about_builds ? "clkiln build " : "clkiln run ", word,
                      self->needs_trust ? " --trust" : "", NULL);
}
