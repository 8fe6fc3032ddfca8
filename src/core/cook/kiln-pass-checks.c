/* This file lets the driver tell which expansion of a computed include is the true one. The
 * preprocessor cannot compare the values of macros, so each #define of one in the source also sets
 * a marker. */

#include "core/cook/kiln-pass-private.h"

#define MARKER_PREFIX "KILN_CHOICE_"
#define MAX_ALIASES 16

void
kiln_pass_mark_macro (KilnVisit *visit, const KilnDirective *directive, guint serial)
{
  const char *name = directive->name;

  if (!g_hash_table_contains (visit->pass->cook->marked_macros, name))
    return;

  if (serial > 0)
    kiln_frame_insert (&visit->frame, directive,
                       "#undef " MARKER_PREFIX "%s\n#define " MARKER_PREFIX "%s %u\n", name, name,
                       serial);
  else
    kiln_frame_insert (&visit->frame, directive, "#pragma %s_macro (\"" MARKER_PREFIX "%s\")\n",
                       directive->kind == KILN_DIRECTIVE_PUSH_MACRO ? "push" : "pop", name);
}

G_GNUC_PRINTF (2, 3)
static void
add_term (GString *check, const char *format, ...)
{
  va_list arguments;

  if (check->len > 0)
    g_string_append (check, " && ");
  va_start (arguments, format);
  g_string_append_vprintf (check, format, arguments);
  va_end (arguments);
}

/* Returns the one name or integer that the option @name expands to, or NULL if it is anything
 * else. */
static const char *
get_plain_value (KilnMacros *macros, const char *name)
{
  for (guint i = 0; i < MAX_ALIASES && !kiln_macros_was_set (macros, name); i++)
    {
      KilnDirective *option = kiln_macros_get_option (macros, name);
      const KilnToken *body = option != NULL ? kiln_directive_get_tokens (option) + 1 : NULL;

      if (body == NULL)
        return name;
      if (body->kind == KILN_TOKEN_END || body[1].kind != KILN_TOKEN_END)
        return NULL;

      name = body->text;
      for (const char *p = name; *p != '\0'; p++)
        if (!g_ascii_isalnum (*p) && *p != '_')
          return NULL;
    }
  return NULL;
}

static void
check_option (KilnPass *self, const char *name, KilnDirective *option, GString *check)
{
  const char *value = get_plain_value (self->macros, name);
  g_autofree char *definition = kiln_tokens_spell (kiln_directive_get_tokens (option));
  g_autoptr (GString) assumption = g_string_new ("the options define ");

  /* The text must be the same wherever the project lies. */
  g_string_append (assumption, definition);
  if (!g_str_equal (self->cook->root, "/"))
    g_string_replace (assumption, self->cook->root, "<project>", 0);
  kiln_cook_writer_assume (self->output, assumption->str);

  add_term (check, "defined (%s)", name);
  if (value != NULL)
    {
      g_autofree char *probe = g_strdup_printf ("KILN_%s_IS_%s 1", name, value);

      kiln_cook_writer_define (self->output, "KILN_JOIN_(a, b) a##b");
      kiln_cook_writer_define (self->output, "KILN_JOIN(a, b) KILN_JOIN_ (a, b)");
      kiln_cook_writer_define (self->output, probe);
      add_term (check, "KILN_JOIN (KILN_%s_IS_, %s) == 1", name, name);
    }
}

static void
check_choice (KilnPass *self, const KilnChoice *choice, GString *check)
{
  if (!choice->certain)
    {
      self->must_rerun |= g_hash_table_add (self->cook->marked_macros, g_strdup (choice->name));
      add_term (check, MARKER_PREFIX "%s == %u", choice->name, choice->meaning.serial);
    }

  if (choice->device_value != NULL)
    {
      add_term (check, "%s == %s", choice->name, choice->device_value);
    }
  else if (choice->meaning.kind == KILN_MEANING_OUTSIDE && choice->meaning.definition != NULL)
    {
      check_option (self, choice->name, choice->meaning.definition, check);
    }
  else if (choice->assumed && !choice->from_option)
    {
      kiln_cook_writer_assume (self->output,
                               "no option makes a macro of a plain word in a computed header name");
      add_term (check, "!defined (%s)", choice->name);
    }
}

/* Returns an #if expression for all that @expansion rests on, or NULL if it holds whatever
 * happens. */
char *
kiln_pass_spell_check (KilnPass *self, const KilnExpansion *expansion)
{
  GString *check = g_string_new (NULL);

  for (guint i = 0; i < expansion->choices->len; i++)
    check_choice (self, &g_array_index (expansion->choices, KilnChoice, i), check);
  return g_string_free (check, check->len == 0);
}
