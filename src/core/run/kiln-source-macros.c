#include "core/run/kiln-source-macros.h"

#include "core/run/kiln-directive-walk.h"

/* A Definition gathers the #defines of one name that a build can reach. */
typedef struct
{
  char *body; /* @body is NULL if they differ, or if one takes arguments. */
  KilnCondition when;
} Definition;

static void
free_definition (gpointer data)
{
  Definition *definition = data;

  g_free (definition->body);
  g_free (definition);
}

static void
note_definition (GHashTable *definitions, KilnMacros *macros, KilnDirective *directive)
{
  const KilnToken *tokens = kiln_directive_get_tokens (directive) + 1;
  gboolean takes_arguments = kiln_token_is (tokens, "(") && !tokens->spaced;
  g_autofree char *body = takes_arguments ? NULL : kiln_tokens_spell (tokens);
  Definition *definition = g_hash_table_lookup (definitions, directive->name);

  if (definition == NULL)
    {
      definition = g_new (Definition, 1);
      *definition = (Definition){ g_strdup (body), KILN_NEVER };
      g_hash_table_insert (definitions, g_strdup (directive->name), definition);
    }

  definition->when = kiln_logic_or (kiln_macros_get_logic (macros), definition->when,
                                    kiln_macros_get_reach (macros));
  if (g_strcmp0 (definition->body, body) != 0)
    g_clear_pointer (&definition->body, g_free);
}

KilnOptions *
kiln_source_macros_dup_scope (const KilnOptions *options, KilnCooked *cooked)
{
  g_autoptr (KilnDirectiveWalk) walk = kiln_directive_walk_new (cooked, options, NULL);
  KilnMacros *macros = kiln_directive_walk_get_macros (walk);
  g_autoptr (GHashTable) definitions =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_definition);
  KilnOptions *scope = kiln_options_copy (options);
  gpointer name, value;
  GHashTableIter iter;

  for (KilnDirective *directive; (directive = kiln_directive_walk_next (walk)) != NULL;)
    if (directive->kind == KILN_DIRECTIVE_DEFINE && directive->name != NULL &&
        kiln_macros_get_reach (macros) != KILN_NEVER)
      note_definition (definitions, macros, directive);

  g_hash_table_iter_init (&iter, definitions);
  while (g_hash_table_iter_next (&iter, &name, &value))
    {
      const Definition *definition = value;
      g_autofree char *option = NULL;

      if (definition->body == NULL || *definition->body == '\0' ||
          definition->when != KILN_ALWAYS || kiln_macros_get_option (macros, name) != NULL)
        continue;
      option = g_strconcat (name, "=", definition->body, NULL);
      kiln_options_add (scope, KILN_OPTION_DEFINE, option, NULL);
    }
  return scope;
}
