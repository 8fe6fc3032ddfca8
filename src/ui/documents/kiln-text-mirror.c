#include "ui/documents/kiln-text-mirror.h"

#include <string.h>

#define SPARE_BYTES 4096

/* A gap buffer: an edit costs its distance from the one before. */
struct _KilnTextMirror
{
  char *bytes;
  gsize size;
  gsize gap_start;
  gsize gap_end;
  glong gap_offset; /* the characters before the gap */
};

KilnTextMirror *
kiln_text_mirror_new (void)
{
  KilnTextMirror *self = g_new0 (KilnTextMirror, 1);

  self->size = self->gap_end = SPARE_BYTES;
  self->bytes = g_malloc (self->size);
  return self;
}

void
kiln_text_mirror_free (KilnTextMirror *self)
{
  g_free (self->bytes);
  g_free (self);
}

static void
move_gap (KilnTextMirror *self, glong offset)
{
  char *start = self->bytes + self->gap_start;
  char *end = self->bytes + self->gap_end;
  gssize shift;

  if (offset < self->gap_offset)
    {
      shift = g_utf8_offset_to_pointer (start, offset - self->gap_offset) - start;
      memmove (end + shift, start + shift, -shift);
    }
  else
    {
      shift = g_utf8_offset_to_pointer (end, offset - self->gap_offset) - end;
      memmove (start, end, shift);
    }
  self->gap_start += shift;
  self->gap_end += shift;
  self->gap_offset = offset;
}

static void
widen_gap (KilnTextMirror *self, gsize length)
{
  gsize growth = length + self->size / 4;

  self->bytes = g_realloc (self->bytes, self->size + growth);
  memmove (self->bytes + self->gap_end + growth, self->bytes + self->gap_end,
           self->size - self->gap_end);
  self->size += growth;
  self->gap_end += growth;
}

void
kiln_text_mirror_insert (KilnTextMirror *self, glong offset, const char *text, gsize length)
{
  move_gap (self, offset);
  if (self->gap_end - self->gap_start < length)
    widen_gap (self, length);

  memcpy (self->bytes + self->gap_start, text, length);
  self->gap_start += length;
  self->gap_offset += g_utf8_strlen (text, (gssize) length);
}

void
kiln_text_mirror_delete (KilnTextMirror *self, glong start, glong end)
{
  move_gap (self, start);
  self->gap_end = g_utf8_offset_to_pointer (self->bytes + self->gap_end, end - start) - self->bytes;
}

char *
kiln_text_mirror_dup_text (KilnTextMirror *self)
{
  gsize n_after = self->size - self->gap_end;
  char *text = g_malloc (self->gap_start + n_after + 1);

  memcpy (text, self->bytes, self->gap_start);
  memcpy (text + self->gap_start, self->bytes + self->gap_end, n_after);
  text[self->gap_start + n_after] = '\0';
  return text;
}
