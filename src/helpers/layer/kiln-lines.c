/* These format by hand, because printf() would cost a launch several microseconds. */

#include "helpers/layer/kiln-lines.h"

#define FIRST_ROOM 1000

void
kiln_lines_clear (KilnLines *self)
{
  free (self->text);
  *self = (KilnLines){ 0 };
}

void
kiln_lines_append (KilnLines *self, const char *bytes, size_t length)
{
  if (self->text == NULL || length >= self->room - self->length)
    {
      size_t room = 2 * self->room + length + FIRST_ROOM;
      char *text = realloc (self->text, room);

      if (text == NULL)
        {
          self->broken = true;
          return;
        }
      self->text = text;
      self->room = room;
    }

  memcpy (self->text + self->length, bytes, length);
  self->length += length;
  self->text[self->length] = '\0';
}

static void
append_text (KilnLines *self, const char *text)
{
  kiln_lines_append (self, text, strlen (text));
}

static void
append_number (KilnLines *self, uint64_t number)
{
  char digits[20];
  size_t start = sizeof digits;

  do
    digits[--start] = (char) ('0' + number % 10);
  while ((number /= 10) != 0);
  kiln_lines_append (self, digits + start, sizeof digits - start);
}

static void
append_byte (KilnLines *self, unsigned char byte)
{
  static const char digits[] = "0123456789abcdef";

  kiln_lines_append (self, (const char[]){ digits[byte >> 4], digits[byte & 15] }, 2);
}

static void
append_key (KilnLines *self, const char *key)
{
  append_text (self, " ");
  append_text (self, key);
  append_text (self, "=");
}

void
kiln_lines_start (KilnLines *self, const char *word)
{
  if (self->length > 0)
    append_text (self, "\n");
  append_text (self, word);
}

void
kiln_lines_add_text (KilnLines *self, const char *key, const char *text)
{
  if (text == NULL)
    return;

  append_key (self, key);
  for (const char *c = text; *c != '\0'; c++)
    if (*c > ' ' && *c <= '~' && *c != '%' && *c != '=' && *c != '+')
      kiln_lines_append (self, c, 1);
    else
      {
        append_text (self, "%");
        append_byte (self, *c);
      }
}

void
kiln_lines_add_number (KilnLines *self, const char *key, uint64_t number)
{
  append_key (self, key);
  append_number (self, number);
}

void
kiln_lines_add_status (KilnLines *self, const char *key, cl_int status)
{
  append_key (self, key);
  if (status < 0)
    append_text (self, "-");
  append_number (self, llabs (status));
}

void
kiln_lines_add_bytes (KilnLines *self, const char *key, const void *bytes, size_t size)
{
  append_key (self, key);
  for (size_t i = 0; i < size; i++)
    append_byte (self, ((const unsigned char *) bytes)[i]);
}

void
kiln_lines_add_item (KilnLines *self, const char *key, size_t index, uint64_t number)
{
  if (index == 0)
    append_key (self, key);
  else
    append_text (self, ",");
  append_number (self, number);
}
