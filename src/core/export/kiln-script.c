#include "core/export/kiln-script.h"

#include <string.h>

#include "core/export/kiln-script-writer.h"
#include "core/kiln-regex.h"

#define INDENT 4
#define MAX_NAME 48

static const char *const headings[KILN_N_SECTIONS] = {
  [KILN_SECTION_TYPES] = "These structs have their fields where the device has them.",
  [KILN_SECTION_PROGRAMS] = "Build the source, and look up each kernel by its name.",
  [KILN_SECTION_INPUTS] = "Prepare the arguments on the host.",
  [KILN_SECTION_MEMORIES] = "Copy the data into memory that the device can reach.",
  [KILN_SECTION_RESULTS] = "Copy the results back to the host.",
  [KILN_SECTION_RELEASES] = "Give everything back.",
};

KilnScript *
kiln_script_new (const KilnScriptWriter *writer, KilnBundle *bundle)
{
  KilnScript *self = g_new (KilnScript, 1);

  *self = (KilnScript){
    writer,
    bundle,
    .names = g_hash_table_new (g_str_hash, g_str_equal),
    .parts = g_hash_table_new (g_str_hash, g_str_equal),
    .fields = g_hash_table_new (g_str_hash, g_str_equal),
    .structs = g_ptr_array_new (),
    .blocks = g_ptr_array_new_with_free_func (g_free),
  };
  for (guint i = 0; i < KILN_N_SECTIONS; i++)
    self->sections[i] = g_string_new (NULL);
  return self;
}

void
kiln_script_free (KilnScript *self)
{
  for (guint i = 0; i < KILN_N_SECTIONS; i++)
    g_string_free (self->sections[i], TRUE);
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->parts);
  g_hash_table_unref (self->fields);
  g_ptr_array_unref (self->structs);
  g_ptr_array_unref (self->blocks);
  g_free (self);
}

gpointer
kiln_script_keep (KilnScript *self, gpointer block)
{
  g_ptr_array_add (self->blocks, block);
  return block;
}

const char *
kiln_script_format (KilnScript *self, const char *format, ...)
{
  va_list arguments;
  char *text;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return kiln_script_keep (self, text);
}

const char *
kiln_script_plain (KilnScript *self, const char *name)
{
  return kiln_script_keep (
      self, g_strcanon (g_strndup (name, MAX_NAME), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_'));
}

static const char *
make_identifier (KilnScript *self, const char *wish)
{
  const char *plain = kiln_script_plain (self, wish);
  const char *start = plain + strspn (plain, "_");
  const char *name =
      kiln_script_format (self, "%s%s", g_ascii_isalpha (*start) ? "" : "arg", start);

  return kiln_regex_matches (self->writer->reserved, name, 0)
             ? kiln_script_format (self, "%s_", name)
             : name;
}

const char *
kiln_script_name (KilnScript *self, GHashTable *taken, const char *wish)
{
  GHashTable *counts = taken != NULL ? taken : self->names;
  const char *base = make_identifier (self, wish);
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, base));
  const char *name = base;

  while (g_hash_table_contains (counts, name))
    name = kiln_script_format (self, "%s_%u", base, ++count);
  g_hash_table_insert (counts, (gpointer) base, GUINT_TO_POINTER (count));
  g_hash_table_insert (counts, (gpointer) name, GUINT_TO_POINTER (1));
  return name;
}

const char *
kiln_script_quote (KilnScript *self, const char *text)
{
  GString *code = g_string_new ("\"");

  for (const char *p = text; *p != '\0'; p++)
    if (*p == '"' || *p == '\\')
      g_string_append_c (g_string_append_c (code, '\\'), *p);
    /* Two question marks would start a trigraph. */
    else if (g_ascii_isprint (*p) && (*p != '?' || p[1] != '?'))
      g_string_append_c (code, *p);
    else
      g_string_append_printf (code, "\\%03o", (guchar) *p);
  return kiln_script_keep (self, g_string_free (g_string_append_c (code, '"'), FALSE));
}

const char *
kiln_script_multiply (KilnScript *self, const char *count, const char *factor)
{
  return kiln_script_format (self, strchr (count, ' ') != NULL ? "(%s) * %s" : "%s * %s", count,
                             factor);
}

KilnScript *
kiln_script_in (KilnScript *self, KilnScriptSection section)
{
  self->section = section;
  return self;
}

static guint
get_margin (const KilnScript *self)
{
  return INDENT * (self->depths[self->section] + 1);
}

void
kiln_script_add (KilnScript *self, const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  self->writer->wrap (self->sections[self->section], get_margin (self), line);
}

static void
add_comment (const KilnScript *self, GString *code, guint margin, const char *text)
{
  if (code->len > 0 && strchr ("{:", code->str[code->len - 2]) == NULL)
    g_string_append_c (code, '\n');
  g_string_append_printf (code, "%*s%s%s%s\n", margin, "", self->writer->comment[0], text,
                          self->writer->comment[1]);
}

void
kiln_script_comment (KilnScript *self, const char *text)
{
  add_comment (self, self->sections[self->section], get_margin (self), text);
}

void
kiln_script_indent (KilnScript *self, int levels)
{
  self->depths[self->section] += levels;
}

gboolean
kiln_script_use (KilnScript *self, const char *part)
{
  return g_hash_table_add (self->parts, (gpointer) part);
}

gboolean
kiln_script_uses (const KilnScript *self, const char *part)
{
  return g_hash_table_contains (self->parts, part);
}

void
kiln_script_set_field (KilnScript *self, const char *field, const char *text)
{
  g_hash_table_insert (self->fields, (gpointer) field, (gpointer) text);
}

static char *
join_sections (const KilnScript *self)
{
  GString *body = g_string_new (NULL);

  for (guint i = 0; i < KILN_N_SECTIONS; i++)
    {
      if (self->sections[i]->len == 0)
        continue;
      if (headings[i] != NULL)
        add_comment (self, body, INDENT, headings[i]);
      else
        g_string_append_c (body, '\n');
      g_string_append (body, self->sections[i]->str);
    }
  return g_string_free (body, FALSE);
}

static void
fill_in (const KilnScript *self, GString *code, const char *text)
{
  g_auto (GStrv) pieces = g_strsplit (text, "@", -1);

  for (gsize i = 0; pieces[i] != NULL; i++)
    g_string_append (code, i % 2 == 0 ? pieces[i] : g_hash_table_lookup (self->fields, pieces[i]));
}

/* In a template, a line "@@ PART" starts text for the programs that use that part, "@@ !PART" text
 * for the others, and "@@" text for all. */
GBytes *
kiln_script_finish (KilnScript *self)
{
  g_auto (GStrv) parts = g_strsplit (self->writer->template, "@@", -1);
  GString *code = g_string_new (NULL);

  kiln_script_set_field (self, "BODY", kiln_script_keep (self, join_sections (self)));
  for (char **part = parts + 1; *part != NULL; part++)
    {
      char *text = strchr (*part, '\n');
      gboolean is_negated = g_str_has_prefix (*part, " !");

      *text++ = '\0';
      if (**part == '\0' || kiln_script_uses (self, *part + 1 + is_negated) != is_negated)
        fill_in (self, code, text);
    }
  return g_string_free_to_bytes (code);
}

gsize
kiln_script_measure_token (const char *code)
{
  const char *end = code;
  gboolean is_quoted = FALSE;
  int depth = 0;

  do
    {
      if (*end == '"')
        is_quoted = !is_quoted;
      else if (is_quoted)
        end += *end == '\\';
      else
        depth += (strchr ("([{", *end) != NULL) - (strchr (")]}", *end) != NULL);
      end++;
    }
  while (*end != '\0' && (is_quoted || depth > 0));
  return end - code;
}
