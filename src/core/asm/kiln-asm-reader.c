#include "core/asm/kiln-asm-reader.h"

#include <stdlib.h>
#include <string.h>

KilnAsmKind
kiln_asm_rules_classify (const KilnAsmRule *rules, const char *mnemonic)
{
  for (; rules->prefixes != NULL; rules++)
    for (const char *p = rules->prefixes, *end; (end = strchr (p, ' ')) != NULL; p = end + 1)
      if (*p == *mnemonic && strncmp (p, mnemonic, end - p) == 0)
        return rules->kind;
  return rules->kind;
}

static char *
store_text (KilnAsmReader *self, const char *text)
{
  g_autofree char *valid = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);

  return g_string_chunk_insert (self->assembly->strings, valid != NULL ? valid : text);
}

void
kiln_asm_reader_begin (KilnAsmReader *self, const char *name, gboolean is_kernel)
{
  KilnAsmLine heading = { store_text (self, name), KILN_ASM_HEADING };

  kiln_asm_reader_end (self);
  g_ptr_array_remove (self->assembly->functions,
                      kiln_assembly_find_function (self->assembly, heading.text));

  self->function = g_new (KilnAsmFunction, 1);
  *self->function =
      (KilnAsmFunction){ heading.text, is_kernel, g_array_new (FALSE, FALSE, sizeof heading),
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_array_append_val (self->function->lines, heading);
  g_ptr_array_add (self->assembly->functions, self->function);
  self->position.line = 0;
}

void
kiln_asm_reader_end (KilnAsmReader *self)
{
  KilnAsmFunction *function = g_steal_pointer (&self->function);
  guint n_kept = 0;

  if (function == NULL)
    return;

  for (guint i = 0; i < function->lines->len; i++)
    {
      KilnAsmLine line = g_array_index (function->lines, KilnAsmLine, i);

      if (line.kind != KILN_ASM_LABEL || g_hash_table_contains (function->references, line.text))
        g_array_index (function->lines, KilnAsmLine, n_kept++) = line;
    }
  g_array_set_size (function->lines, n_kept);
}

void
kiln_asm_reader_set_file (KilnAsmReader *self, const char *file)
{
  self->position.file =
      file != NULL ? g_string_chunk_insert_const (self->assembly->strings, file) : NULL;
}

void
kiln_asm_reader_add_label (KilnAsmReader *self, const char *name)
{
  if (self->function != NULL && !g_str_equal (name, self->function->name))
    g_array_append_vals (self->function->lines,
                         &(KilnAsmLine){ store_text (self, name), KILN_ASM_LABEL }, 1);
}

static gboolean
is_in_word (char c)
{
  return g_ascii_isalnum (c) || strchr ("_.$%", c) != NULL || (guchar) c >= 0x80;
}

static void
note_references (KilnAsmFunction *function, const char *text)
{
  while (*text != '\0')
    {
      gsize length = 0;

      while (text[length] != '\0' && is_in_word (text[length]))
        length++;
      /* SPIR-V puts a percent sign before the name of a function. */
      if (length > 0 && *text == '%')
        g_hash_table_add (function->references, g_strndup (text + 1, length - 1));
      if (length > 0)
        g_hash_table_add (function->references, g_strndup (text, length));
      text += MAX (length, 1);
    }
}

/* Leaves one space between words, and returns where the byte at @offset has got to. */
static guint
even_out (char *text, gsize offset)
{
  char *end = text;
  guint moved = 0;

  for (const char *p = text; *p != '\0'; p++)
    {
      if (p == text + offset)
        moved = end - text;
      if (!g_ascii_isspace (*p))
        *end++ = *p;
      else if (end > text && p[1] != '\0' && !g_ascii_isspace (p[1]))
        *end++ = ' ';
    }
  *end = '\0';
  return moved;
}

void
kiln_asm_reader_add_instruction (KilnAsmReader *self,
                                 const char *text,
                                 const char *mnemonic,
                                 KilnAsmKind kind)
{
  KilnAsmLine line = { .kind = kind, .position = self->position };
  char *stored;

  if (self->function == NULL || *mnemonic == '\0')
    return;

  line.text = stored = store_text (self, text);
  line.mnemonic_start = even_out (stored, mnemonic - text);

  /* A stray byte before the mnemonic has moved it. */
  if (!g_utf8_validate (stored, line.mnemonic_start, NULL))
    line.mnemonic_start = 0;
  line.mnemonic_end = line.mnemonic_start + strcspn (stored + line.mnemonic_start, " ");
  g_array_append_val (self->function->lines, line);

  /* AMD's GPUs work out the address of a function or a far label before they jump. */
  if (kind == KILN_ASM_BRANCH || strstr (stored, "32@lo") != NULL ||
      strstr (stored, ".LBB") != NULL)
    note_references (self->function, stored);
}

char *
kiln_asm_after (const char *text, const char *prefix)
{
  text += strspn (text, " \t");
  if (!g_str_has_prefix (text, prefix))
    return NULL;
  text += strlen (prefix);
  return (char *) text + strspn (text, " \t");
}

char *
kiln_asm_cut (char *text, const char *mark)
{
  char *found = strstr (text, mark);

  if (found == NULL)
    return text + strlen (text);
  *found = '\0';
  g_strchomp (text);
  return found + strlen (mark);
}

gboolean
kiln_asm_take_label (char *text)
{
  if (!g_str_has_suffix (text, ":"))
    return FALSE;
  text[strlen (text) - 1] = '\0';
  return TRUE;
}

const char *
kiln_asm_skip_predicate (const char *code)
{
  return *code == '@' ? kiln_asm_after (code + strcspn (code, " \t"), "") : code;
}

char *
kiln_asm_dup_quoted (const char *text, const char **end)
{
  const char *start = strchr (text, '"');
  g_autofree char *escaped = NULL;
  const char *p;

  if (start == NULL)
    return NULL;
  for (p = start + 1; *p != '"'; p += *p == '\\' && p[1] != '\0' ? 2 : 1)
    if (*p == '\0')
      return NULL;

  if (end != NULL)
    *end = p + 1;
  escaped = g_strndup (start + 1, p - start - 1);
  return g_strcompress (escaped);
}

GHashTable *
kiln_asm_list_files (GStrv lines)
{
  GHashTable *files = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (; *lines != NULL; lines++)
    {
      const char *operands = kiln_asm_after (*lines, ".file");
      const char *rest = NULL;
      g_autofree char *first = operands != NULL ? kiln_asm_dup_quoted (operands, &rest) : NULL;
      g_autofree char *second = first != NULL ? kiln_asm_dup_quoted (rest, NULL) : NULL;

      /* Of two strings, the first is a folder. */
      if (first != NULL)
        g_hash_table_insert (
            files, GUINT_TO_POINTER ((guint) strtoul (operands, NULL, 10)),
            g_strjoin (g_str_has_suffix (first, "/") ? "" : "/", first, second, NULL));
    }
  return files;
}

void
kiln_asm_reader_read_loc (KilnAsmReader *self, GHashTable *files, const char *operands)
{
  char *rest;
  guint number = strtoul (operands, &rest, 10);

  kiln_asm_reader_set_file (self, g_hash_table_lookup (files, GUINT_TO_POINTER (number)));
  self->position.line = strtoul (rest, &rest, 10);
  self->position.column = strtoul (rest, NULL, 10);
}
