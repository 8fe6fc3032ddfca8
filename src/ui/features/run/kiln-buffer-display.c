#include "config.h"

#include "ui/features/run/kiln-buffer-display.h"

#include <glib/gi18n.h>

/* A buffer that starts with this many zero bytes is taken to have had no input. */
#define BLANK_SIZE 65536

static gboolean
is_blank (const KilnArray *array)
{
  gsize size;
  const guint8 *bytes = g_bytes_get_data (array->bytes, &size);

  for (gsize i = 0; i < MIN (size, BLANK_SIZE); i++)
    if (bytes[i] != 0)
      return FALSE;
  return TRUE;
}

/* The input of a buffer that started as zeros is another buffer: at best one of the same length,
 * which no kernel has changed. So is that of a recorded image, since applications do not clear an
 * image that they are about to write. */
static const KilnRunBuffer *
choose_input (const KilnRun *run, const KilnRunBuffer *buffer, gboolean is_recorded)
{
  const KilnRunBuffer *best = buffer;
  int best_rank = 0;

  if (buffer->input != NULL && !is_blank (buffer->input) &&
      !(is_recorded && buffer->is_image && buffer->is_output))
    return buffer;

  for (guint i = 0; i < run->buffers->len; i++)
    {
      const KilnRunBuffer *other = run->buffers->pdata[i];
      int rank = 1 + 2 * (other->length == buffer->length) + !other->changed;

      if (other != buffer && rank > best_rank && other->input != NULL && !is_blank (other->input))
        {
          best = other;
          best_rank = rank;
        }
    }
  return best->input != NULL ? best : NULL;
}

/* A NULL @array closes the side. */
static void
show_beside (KilnBufferDisplay self,
             KilnArrayViewer *viewer,
             KilnSide side,
             const KilnRunBuffer *buffer,
             KilnArray *array,
             const char *caption)
{
  g_autoptr (KilnArray) shaped =
      array != NULL && self.is_side_by_side ? kiln_array_reshape (array, buffer->picture) : NULL;
  g_autofree char *name = shaped != NULL ? g_strdup_printf ("%s: %s", caption, buffer->name) : NULL;

  if (shaped == NULL)
    {
      kiln_array_viewer_show_beside (viewer, side, NULL, NULL);
      return;
    }

  if (self.component >= (int) kiln_array_get_width (shaped))
    self.component = KILN_ALL_COMPONENTS;
  kiln_array_viewer_show_beside (viewer, side, &(KilnArraySubject){ name, shaped, self.component },
                                 name);
}

/* The result is held against what is expected, or else against that of a device which disagrees. */
static void
find_reference (KilnArraySubject *subject, const KilnRunBuffer *buffer, const KilnRunEntry *entry)
{
  const KilnRunBuffer *other = entry != NULL && entry->opponent != NULL
                                   ? kiln_run_find_buffer (entry->opponent, buffer->name)
                                   : NULL;

  subject->tolerance = buffer->tolerance;
  if (buffer->expected != NULL)
    {
      subject->reference = buffer->expected;
      /* Translators: as in “out[3] = 4 (expected: 5)” */
      subject->reference_name = _ ("expected");
    }
  else if (other != NULL)
    {
      subject->reference = other->array;
      if (buffer == entry->odd_one)
        subject->tolerance = entry->odd_tolerance;
      subject->reference_name = (char *) kiln_device_get_label (entry->opponent->device);
    }
}

void
kiln_buffer_display_fill (KilnBufferDisplay self,
                          KilnArrayViewer *viewer,
                          KilnPlayback *playback,
                          const KilnRunEntry *entry)
{
  const KilnShot *shot = kiln_playback_get_shot (playback);
  const KilnRunBuffer *buffer = kiln_playback_get_buffer (playback);
  const KilnRunBuffer *input =
      self.is_side_by_side
          ? choose_input (kiln_playback_get_run (playback), buffer, self.is_recorded)
          : NULL;
  g_autoptr (KilnArray) array = kiln_array_reshape (shot->array, buffer->picture);
  g_autofree char *caption =
      self.is_side_by_side ? g_strdup_printf ("%s: %s", _ ("Output"), buffer->name) : NULL;
  KilnArraySubject subject = { buffer->name, array, self.component };
  const char *reference_caption;

  if (self.component >= (int) kiln_array_get_width (array))
    subject.component = KILN_ALL_COMPONENTS;
  find_reference (&subject, buffer, entry);
  if (buffer->expected != NULL && self.is_recorded)
    {
      /* Translators: as in “out[3] = 4 (recorded: 5)” */
      subject.reference_name = _ ("recorded");
      reference_caption = _ ("Recorded");
    }
  else
    reference_caption = buffer->expected != NULL ? _ ("Expected") : subject.reference_name;
  show_beside (self, viewer, KILN_SIDE_BEFORE, input, input != NULL ? input->input : NULL,
               _ ("Input"));
  show_beside (self, viewer, KILN_SIDE_AFTER, buffer, subject.reference, reference_caption);

  /* On the way to its result, a buffer is not wrong yet. */
  if (!shot->is_final)
    subject.reference = NULL;
  kiln_array_viewer_set_caption (viewer, caption);
  kiln_array_viewer_set_film (viewer, kiln_playback_get_film (playback), subject.component);
  kiln_array_viewer_show (viewer, &subject);
}
