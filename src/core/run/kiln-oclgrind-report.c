#include "core/run/kiln-oclgrind-report.h"

#include <string.h>

#include "core/kiln-memory.h"

/* These are numbers of a cl_channel_type. */
#define FIRST_CHANNEL_TYPE 0x10d0
#define FIRST_PACKED_TYPE 0x10d4
#define LAST_PACKED_TYPE 0x10d6
#define LAST_CHANNEL_TYPE 0x10de

static const struct
{
  const char *pattern;
  KilnSymptom kind;
} headlines[] = {
  { KILN_UNWRITTEN_HEADLINE "*", KILN_SYMPTOM_UNWRITTEN },
  { KILN_BREACH_HEADLINE "?", KILN_SYMPTOM_BREACH },
  { KILN_SAME_RACE_HEADLINE " *", KILN_SYMPTOM_SAME_RACE },
  { KILN_LATER_RACE_HEADLINE " *", KILN_SYMPTOM_LATER_RACE },
  { "Invalid * of size * memory address *", KILN_SYMPTOM_STRAY },
  { "Index (*) exceeds static array size (*)", KILN_SYMPTOM_INDEX },
  { "* data race at * memory address *", KILN_SYMPTOM_RACE },
  { "Work-group divergence detected (barrier)", KILN_SYMPTOM_DIVERGENCE },
  { "* is not aligned to the pointed type", KILN_SYMPTOM_UNALIGNED },
  { "Unaligned address on *", KILN_SYMPTOM_UNALIGNED },
};

/* Leaves @numbers alone if @text lacks @label. A minus sign wraps round. */
static void
read_numbers (const char *text, const char *label, guint base, guint64 *numbers, guint count)
{
  const char *p = strstr (text, label);
  char *end;

  if (p == NULL)
    return;

  p += strlen (label);
  for (guint i = 0; i < count; i++, p = end)
    numbers[i] = g_ascii_strtoull (p + strspn (p, " (,"), &end, base);
}

static void
read_headline (KilnOclgrindReport *self)
{
  self->kind = KILN_SYMPTOM_OTHER;
  for (gsize i = 0; i < G_N_ELEMENTS (headlines); i++)
    if (g_pattern_match_simple (headlines[i].pattern, self->headline))
      self->kind = headlines[i].kind;

  if (self->kind == KILN_SYMPTOM_UNWRITTEN)
    self->variable = self->headline + strlen (KILN_UNWRITTEN_HEADLINE);
  else if (self->kind == KILN_SYMPTOM_BREACH)
    self->breach =
        CLAMP (self->headline[strlen (KILN_BREACH_HEADLINE)] - 'A', 1, KILN_N_BREACHES - 1);
  self->is_global = strstr (self->headline, "global memory") != NULL ||
                    strstr (self->headline, "constant memory") != NULL;
  read_numbers (self->headline, "address 0x", 16, &self->address, 1);
  read_numbers (self->headline, " size ", 10, &self->size, 1);
  read_numbers (self->headline, "Index ", 10, (guint64 *) &self->index, 1);
}

static void
read_instruction (KilnAccess *access, const char *line)
{
  guint64 alignment = 0;

  access->writes = g_str_has_prefix (line, "store ") || strstr (line, "vstore") != NULL ||
                   strstr (line, "atom") != NULL;
  read_numbers (line, ", align ", 10, &alignment, 1);
  access->alignment = alignment;
}

/* Reads a line such as "At line 12 (column 7) of main.cl:". */
static void
read_position (KilnLogPosition *position, const char *line)
{
  const char *file = strstr (line, " of ");
  guint64 number = 0, column = 0;

  read_numbers (line, "At line ", 10, &number, 1);
  read_numbers (line, "(column ", 10, &column, 1);
  if (file != NULL && g_str_has_suffix (line, ":"))
    *position = (KilnLogPosition){ g_strndup (file + 4, strlen (file) - 5), number, column };
}

/* An access is told in lines that name the work-item, the instruction and the place. The line
 * after the place quotes source text, which may look like anything. */
static void
read_details (KilnOclgrindReport *self, char **lines)
{
  for (; *lines != NULL && self->n_accesses < G_N_ELEMENTS (self->accesses); lines++)
    {
      KilnAccess *access = &self->accesses[self->n_accesses];
      const char *line = *lines + strspn (*lines, "\t");

      if (g_str_has_prefix (line, "At line "))
        {
          read_position (&access->position, line);
          self->n_accesses++;
          lines += lines[1] != NULL;
        }
      else if (g_str_has_prefix (line, "Debugging information not available"))
        self->n_accesses++;
      else if (g_str_has_prefix (line, KILN_USE_LABEL))
        self->use = CLAMP (line[strlen (KILN_USE_LABEL)] - '0', 0, KILN_USE_ADDRESS);
      else if (g_str_has_prefix (line, KILN_SUBJECT_LABEL))
        kiln_take_string (&self->subject, g_strdup (line + strlen (KILN_SUBJECT_LABEL)));
      else if (g_str_has_prefix (line, KILN_EXTENT_LABEL))
        kiln_take_string (&self->extent, g_strdup (line + strlen (KILN_EXTENT_LABEL)));
      else if (g_str_has_prefix (line, "  "))
        read_instruction (access, line + 2);
      else
        {
          read_numbers (line, "Global", 10, access->item, 3);
          read_numbers (line, "Group", 10, access->group, 3);
          read_numbers (line, "Work-group:", 10, access->group, 3);
          read_numbers (line, "Only ", 10, (guint64 *) &self->index, 1);
          read_numbers (line, " out of ", 10, &self->size, 1);
        }
    }
}

/* The headline is surer than a guess at the instruction. */
static void
settle_directions (KilnOclgrindReport *self)
{
  KilnAccess *accesses = self->accesses;

  if (self->kind == KILN_SYMPTOM_STRAY)
    accesses[0].writes = g_str_has_prefix (self->headline, "Invalid write");
  if (!kiln_oclgrind_report_is_race (self))
    return;

  if (accesses[0].writes && !accesses[1].writes)
    {
      KilnAccess write = accesses[0];

      accesses[0] = accesses[1];
      accesses[1] = write;
    }
  accesses[0].writes = !g_str_has_prefix (self->headline, "Read-write");
  accesses[1].writes = TRUE;
}

/* Oclgrind gives up on an image function that does not suit the image, and also on the packed
 * formats that it lacks. */
static void
recognize_channel_type (KilnOclgrindReport *self)
{
  guint64 type = 0;

  read_numbers (self->headline, "Unsupported image channel data type: ", 16, &type, 1);
  if (type >= FIRST_CHANNEL_TYPE && type <= LAST_CHANNEL_TYPE &&
      (type < FIRST_PACKED_TYPE || type > LAST_PACKED_TYPE))
    {
      self->kind = KILN_SYMPTOM_BREACH;
      self->breach = KILN_BREACH_CHANNEL_TYPE;
    }
}

KilnOclgrindReport *
kiln_oclgrind_report_parse (const char *text, guint64 count)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  gboolean is_fatal = g_str_has_prefix (text, "OCLGRIND FATAL ERROR");
  KilnOclgrindReport *self;

  if (g_strv_length (lines) < 2 || (!is_fatal && strstr (text, "\tKernel:") == NULL))
    return NULL;

  self = g_new0 (KilnOclgrindReport, 1);
  self->count = count;
  self->headline = g_strstrip (g_strdup (lines[is_fatal]));
  read_headline (self);
  recognize_channel_type (self);
  read_details (self, lines + 1 + is_fatal);
  settle_directions (self);
  return self;
}

void
kiln_oclgrind_report_free (KilnOclgrindReport *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->accesses); i++)
    g_free (self->accesses[i].position.file);
  g_free (self->headline);
  g_free (self->subject);
  g_free (self->extent);
  g_free (self);
}
