#include "engine/report/kiln-repro.h"

#include <string.h>

#include "core/kiln-shell.h"
#include "core/options/kiln-compiler-commands.h"
#include "core/options/kiln-objects.h"
#include "engine/devices/kiln-device-private.h"
#include "engine/report/kiln-repro-template.h"

/* This is far below the 4095 bytes that C promises for a string. */
#define MAX_PIECE 200

#define LONGEST_TIME_LIMIT 1000000.0

static void
add_literal (GString *code, const char *text, gsize length)
{
  g_string_append_c (code, '"');
  for (gsize i = 0; i < length; i++)
    if (text[i] == '\n')
      g_string_append (code, "\\n");
    else if (text[i] == '\t')
      g_string_append (code, "\\t");
    /* Two question marks would start a trigraph. */
    else if (text[i] == '"' || text[i] == '\\' || (text[i] == '?' && i > 0 && text[i - 1] == '?'))
      g_string_append_c (g_string_append_c (code, '\\'), text[i]);
    else if (g_ascii_isprint (text[i]))
      g_string_append_c (code, text[i]);
    else
      g_string_append_printf (code, "\\%03o", (guchar) text[i]);
  g_string_append_c (code, '"');
}

static void
add_pieces (GString *code, const char *text)
{
  while (*text != '\0')
    {
      gsize length = 1;

      while (length < MAX_PIECE && text[length - 1] != '\n' && text[length] != '\0')
        length++;
      add_literal (g_string_append (code, "  "), text, length);
      g_string_append (code, ",\n");
      text += length;
    }
}

static void
add_environment (GString *code, const char *const *environment)
{
  for (; *environment != NULL; environment++)
    {
      const char *value = strchr (*environment, '=') + 1;

      /* These variables act before a program starts. */
      if (g_str_has_prefix (*environment, "LD_"))
        continue;
      add_literal (g_string_append (code, "  "), *environment, value - 1 - *environment);
      add_literal (g_string_append (code, ", "), value, strlen (value));
      g_string_append (code, ",\n");
    }
}

static guint
round_up (double seconds)
{
  guint whole = (guint) MIN (seconds, LONGEST_TIME_LIMIT);

  return whole + (whole < seconds);
}

static void
add_parts (GString *code, GStrv parts)
{
  for (char **part = parts; *part != NULL; part++)
    add_pieces (g_string_append (code, part > parts ? "  NULL,\n" : ""), *part);
}

/* @parts has the options of a linked program, and is NULL for any other. */
static void
add_field (GString *code, const KilnRepro *self, GStrv parts, const char *name)
{
  if (g_str_equal (name, "PLATFORM"))
    add_literal (code, self->platform, strlen (self->platform));
  else if (g_str_equal (name, "DEVICE"))
    add_literal (code, self->device, strlen (self->device));
  else if (g_str_equal (name, "LIBRARY"))
    add_literal (code, self->library, strlen (self->library));
  else if (g_str_equal (name, "TIMEOUT"))
    g_string_append_printf (code, "%u", round_up (self->timeout));
  else if (g_str_equal (name, "ENVIRONMENT"))
    add_environment (code, self->environment);
  else if (g_str_equal (name, "OBJECTS"))
    g_string_append_printf (code, "%u", g_strv_length (parts) - 1);
  else if (g_str_equal (name, "OPTIONS") && parts != NULL)
    add_parts (code, parts);
  else if (g_str_equal (name, "OPTIONS"))
    add_pieces (code, self->options);
  else if (g_str_equal (name, "SOURCE"))
    add_pieces (code, self->source);
  else
    g_assert_not_reached ();
}

/* The template's text after @LINKED@ or @PLAIN@ is for one kind of program, up to @BOTH@. */
char *
kiln_repro_to_c (const KilnRepro *self)
{
  g_auto (GStrv) pieces = g_strsplit (KILN_REPRO_TEMPLATE, "@", -1);
  g_auto (GStrv) parts = kiln_spelt_options_split (self->options);
  GString *code = g_string_new (NULL);
  gboolean applies = TRUE;

  for (gsize i = 0; pieces[i] != NULL; i++)
    if (i % 2 == 0)
      g_string_append (code, applies ? pieces[i] : "");
    else if (g_strv_contains ((const char *[]){ "LINKED", "PLAIN", "BOTH", NULL }, pieces[i]))
      applies = !g_str_equal (pieces[i], parts != NULL ? "PLAIN" : "LINKED");
    else if (applies)
      add_field (code, self, parts, pieces[i]);
  return g_string_free (code, FALSE);
}

static void
add_command (GString *script, const char *const *words)
{
  for (; *words != NULL; words++)
    {
      g_autofree char *quoted = kiln_shell_quote (*words);

      g_string_append_printf (script, "%s%c", quoted, words[1] != NULL ? ' ' : '\n');
    }
}

char *
kiln_repro_to_script (KilnDevice *device, const char *options, const char *source)
{
  g_autoptr (GVariant) commands = g_variant_lookup_value (kiln_device_get_properties (device),
                                                          "commands", G_VARIANT_TYPE ("aas"));
  g_autoptr (GPtrArray) filled =
      commands != NULL ? kiln_compiler_commands_fill (commands, options, NULL) : NULL;
  GString *script = g_string_new (NULL);

  g_string_printf (script,
                   "#!/bin/sh\n"
                   "# This repeats the build in the folder \"build\".\n"
                   "set -e\n"
                   "cd \"$(dirname \"$0\")\"\n"
                   "mkdir -p build\n"
                   "cp %s build/" KILN_COMMANDS_INPUT "\n"
                   "cd build\n",
                   source);
  for (guint i = 0; filled != NULL && i < filled->len; i++)
    add_command (script, filled->pdata[i]);
  if (filled == NULL)
    g_string_append (script, "echo 'The options cannot be given to this compiler.' >&2\nexit 2\n");
  return g_string_free (script, FALSE);
}
