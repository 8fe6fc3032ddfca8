#include "config.h"

#include "engine/capture/kiln-capture-summary.h"

#include <glib/gi18n.h>

#include "core/kiln-regex.h"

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

char *
kiln_capture_describe_counts (guint64 builds,
                              guint failed_builds,
                              guint64 launches,
                              guint64 data_size)
{
  g_autofree char *size = g_format_size (data_size);
  guint n_builds = MIN (builds, G_MAXUINT), n_launches = MIN (launches, G_MAXUINT);
  GString *text = g_string_new (NULL);

  if (failed_builds > 0)
    g_string_printf (text, ngettext ("%u build (%u failed)", "%u builds (%u failed)", n_builds),
                     n_builds, failed_builds);
  else
    g_string_printf (text, ngettext ("%u build", "%u builds", n_builds), n_builds);

  g_string_append (text, " · ");
  g_string_append_printf (text, ngettext ("%u launch", "%u launches", n_launches), n_launches);
  if (data_size > 0)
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
  g_autofree char *counts = kiln_capture_describe_counts (self->builds, self->failed_builds,
                                                          self->launches, self->data_size);

  return g_strjoin (
      "\n", counts,
      _ ("The capture holds the command, the kernels’ sources, headers, options and logs, the names of the devices, and the numbers given to each launch."),
      self->data_size > 0
          ? _ ("It also holds the contents of buffers and images, which may be your own data.")
          : _ ("It holds no contents of buffers or images."),
      NULL);
}

char *
kiln_capture_quote (const char *word)
{
  return kiln_regex_matches ("^[\\w=:,.@/+-]+\\z", word, 0) ? g_strdup (word)
                                                            : g_shell_quote (word);
}

char *
kiln_capture_summary_dup_replay_command (const KilnCaptureSummary *self, const char *path)
{
  g_autofree char *word = kiln_capture_quote (path);

  return g_strconcat (self->launches_with_data > 0 ? "clkiln run " : "clkiln build ", word,
                      self->needs_trust ? " --trust" : "", NULL);
}
