#pragma once

#include "helpers/layer/kiln-layer.h"

/* KilnLines is a growing text, mostly for the journal. It starts as all zeros. */
typedef struct
{
  char *text; /* @text is NULL, or has a zero byte after its length. */
  size_t length;
  size_t room;
  bool broken; /* Memory ran out, so something is missing. */
} KilnLines;

void kiln_lines_clear (KilnLines *self);
void kiln_lines_append (KilnLines *self, const char *bytes, size_t length);

/* Ends the line before, if there is one, and starts the next with @word. */
void kiln_lines_start (KilnLines *self, const char *word);

/* These add a field. A text that is NULL adds none. */
void kiln_lines_add_text (KilnLines *self, const char *key, const char *text);
void kiln_lines_add_number (KilnLines *self, const char *key, uint64_t number);
void kiln_lines_add_status (KilnLines *self, const char *key, cl_int status);
void kiln_lines_add_bytes (KilnLines *self, const char *key, const void *bytes, size_t size);

/* Adds item @index of a list, which the first item starts. */
void kiln_lines_add_item (KilnLines *self, const char *key, size_t index, uint64_t number);

#define KILN_AUTOLINES __attribute__ ((cleanup (kiln_lines_clear))) KilnLines
