#include "core/cook/kiln-macros.h"

#include <string.h>

#include "core/source/kiln-builtin-names.h"

/* A lookup goes back through at most this many of a name's conditional changes. */
#define MAX_CHANGES 128

/* A name keeps its history, so a change costs nothing and conditions meet only on lookup. */
typedef struct Change
{
  KilnMeaning meaning;
  KilnMacroScope scope;
  struct Change *earlier;
} Change;

typedef struct
{
  KilnCondition reach;
  GArray *meanings;
} Pushed;

typedef struct
{
  Change *latest;
  KilnSource *option;
  KilnCondition defined_outside; /* @defined_outside is NULL until it is asked for. */
  GSList *pushed;
  guint n_serials;
  gboolean was_undefined;

  /* The macro was changed after @latest, at a place that only a false assumption can reach. */
  gboolean changed_out_of_reach;

  char name[];
} Macro;

typedef struct
{
  guint serial;
  KilnCondition reach;
} Branch;

struct _KilnMacros
{
  KilnLogic *logic;
  gboolean options_are_final;
  GHashTable *macros;
  GPtrArray *owned; /* @owned is in the order of allocation, in which freeing is much faster. */
  GArray *branches;
  guint n_branches_entered;
  GArray *scratch;
};

static void
pushed_free (gpointer data)
{
  Pushed *pushed = data;

  g_array_unref (pushed->meanings);
  g_free (pushed);
}

static void
macro_free (gpointer data)
{
  Macro *macro = data;

  for (Change *change = macro->latest, *earlier; change != NULL; change = earlier)
    {
      earlier = change->earlier;
      g_free (change);
    }
  g_slist_free_full (macro->pushed, pushed_free);
  g_clear_pointer (&macro->option, kiln_source_free);
  g_free (macro);
}

static Macro *
get_macro (KilnMacros *self, const char *name)
{
  Macro *macro = g_hash_table_lookup (self->macros, name);

  if (macro == NULL)
    {
      gsize size = strlen (name) + 1;

      macro = g_malloc0 (sizeof *macro + size);
      g_hash_table_insert (self->macros, memcpy (macro->name, name, size), macro);
      g_ptr_array_add (self->owned, macro);
    }
  return macro;
}

static void
apply_option (KilnMacros *self, const KilnOption *option)
{
  g_autofree char *name = kiln_option_dup_macro_name (option);
  Macro *macro;

  if (name == NULL)
    return;

  macro = get_macro (self, name);
  g_clear_pointer (&macro->option, kiln_source_free);
  if (option->kind == KILN_OPTION_DEFINE)
    {
      const char *equals = strchrnul (option->value, '=');
      GString *text = g_string_new ("#define ");

      g_string_append_len (text, option->value, equals - option->value);
      g_string_append_printf (text, " %s", *equals != '\0' ? equals + 1 : "1");
      macro->option = kiln_source_new (g_string_free_to_bytes (text));
    }
}

KilnMacros *
kiln_macros_new (KilnLogic *logic, const KilnOptions *options, gboolean options_are_final)
{
  KilnMacros *self = g_new0 (KilnMacros, 1);

  self->logic = logic;
  self->options_are_final = options_are_final;
  self->macros = g_hash_table_new (g_str_hash, g_str_equal);
  self->owned = g_ptr_array_new_with_free_func (macro_free);
  self->branches = g_array_new (FALSE, FALSE, sizeof (Branch));
  self->scratch = g_array_new (FALSE, FALSE, sizeof (KilnMeaning));
  kiln_macros_enter (self, KILN_ALWAYS);

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    apply_option (self, kiln_options_get (options, i));
  return self;
}

void
kiln_macros_free (KilnMacros *self)
{
  g_hash_table_unref (self->macros);
  g_ptr_array_unref (self->owned);
  g_array_unref (self->branches);
  g_array_unref (self->scratch);
  g_free (self);
}

KilnLogic *
kiln_macros_get_logic (KilnMacros *self)
{
  return self->logic;
}

void
kiln_macros_enter (KilnMacros *self, KilnCondition when)
{
  Branch branch = { ++self->n_branches_entered, when };

  g_array_append_val (self->branches, branch);
}

void
kiln_macros_leave (KilnMacros *self)
{
  g_array_set_size (self->branches, self->branches->len - 1);
}

KilnCondition
kiln_macros_get_reach (KilnMacros *self)
{
  return g_array_index (self->branches, Branch, self->branches->len - 1).reach;
}

KilnMacroScope
kiln_macros_get_scope (KilnMacros *self)
{
  guint depth = self->branches->len - 1;

  return (KilnMacroScope){ depth, g_array_index (self->branches, Branch, depth).serial };
}

gboolean
kiln_macros_is_inside (KilnMacros *self, KilnMacroScope scope)
{
  return scope.depth < self->branches->len &&
         g_array_index (self->branches, Branch, scope.depth).serial == scope.serial;
}

static void
add_change (Macro *macro, const KilnMeaning *meaning, KilnMacroScope scope)
{
  Change change = { *meaning, scope, macro->latest };

  macro->changed_out_of_reach = meaning->when == KILN_NEVER;
  if (!macro->changed_out_of_reach)
    macro->latest = g_memdup2 (&change, sizeof change);
}

guint
kiln_macros_set (KilnMacros *self, const char *name, KilnDirective *definition)
{
  Macro *macro = get_macro (self, name);
  KilnMeaning meaning = {
    definition != NULL ? KILN_MEANING_DEFINED : KILN_MEANING_UNDEFINED,
    kiln_macros_get_reach (self),
    definition,
    ++macro->n_serials,
  };

  macro->was_undefined |= definition == NULL;
  add_change (macro, &meaning, kiln_macros_get_scope (self));
  return meaning.serial;
}

void
kiln_macros_push (KilnMacros *self, const char *name)
{
  Macro *macro = get_macro (self, name);
  Pushed pushed = { kiln_macros_get_reach (self) };

  if (pushed.reach == KILN_NEVER)
    return;

  pushed.meanings = g_array_new (FALSE, FALSE, sizeof (KilnMeaning));

  kiln_macros_look_up (self, name, pushed.reach, pushed.meanings);
  macro->pushed = g_slist_prepend (macro->pushed, g_memdup2 (&pushed, sizeof pushed));
}

void
kiln_macros_pop (KilnMacros *self, const char *name)
{
  Macro *macro = get_macro (self, name);
  KilnCondition reach = kiln_macros_get_reach (self);
  Pushed *pushed = macro->pushed != NULL ? macro->pushed->data : NULL;

  macro->changed_out_of_reach |= reach == KILN_NEVER;
  if (pushed == NULL || reach == KILN_NEVER)
    return;

  macro->was_undefined = TRUE;
  if (pushed->reach != reach)
    {
      /* Which push this undoes, and so which the later pops undo, depends on the build. */
      add_change (macro, &(KilnMeaning){ KILN_MEANING_LOST, reach }, (KilnMacroScope){ 0 });
      pushed->reach = NULL;
      return;
    }

  for (guint i = 0; i < pushed->meanings->len; i++)
    add_change (macro, &g_array_index (pushed->meanings, KilnMeaning, i), (KilnMacroScope){ 0 });
  macro->pushed = g_slist_delete_link (macro->pushed, macro->pushed);
  pushed_free (pushed);
}

void
kiln_macros_assume_guard (KilnMacros *self, const char *name)
{
  Macro *macro = get_macro (self, name);

  if (macro->defined_outside == NULL && macro->option == NULL)
    macro->defined_outside = KILN_NEVER;
}

gboolean
kiln_macros_look_up (KilnMacros *self, const char *name, KilnCondition when, GArray *meanings)
{
  const Macro *macro = g_hash_table_lookup (self->macros, name);
  const Change *latest = macro != NULL ? macro->latest : NULL;
  const Change *change = latest;
  gboolean doubtful = macro != NULL && macro->changed_out_of_reach;

  for (guint n = 0; change != NULL && n < MAX_CHANGES; change = change->earlier, n++)
    {
      KilnMeaning meaning = change->meaning;
      gboolean passed = kiln_macros_is_inside (self, change->scope);

      meaning.when = passed ? when : kiln_logic_and (self->logic, when, meaning.when);
      if (meaning.when == KILN_NEVER)
        continue;

      g_array_append_val (meanings, meaning);
      when = passed ? KILN_NEVER : kiln_logic_and_not (self->logic, when, change->meaning.when);
      if (when == KILN_NEVER)
        return passed && change == latest && !doubtful;
    }

  g_array_append_vals (
      meanings, &(KilnMeaning){ change == NULL ? KILN_MEANING_OUTSIDE : KILN_MEANING_LOST, when },
      1);
  return latest == NULL && !doubtful;
}

static KilnCondition
is_defined_outside (KilnMacros *self, const char *name)
{
  Macro *macro = get_macro (self, name);

  if (kiln_macros_is_outside_known (self, name))
    return macro->option != NULL ? KILN_ALWAYS : KILN_NEVER;
  if (macro->defined_outside == NULL)
    macro->defined_outside = kiln_logic_new_unknown (self->logic);
  return macro->defined_outside;
}

KilnCondition
kiln_macros_is_defined (KilnMacros *self, const char *name)
{
  KilnCondition defined = KILN_NEVER;

  g_array_set_size (self->scratch, 0);
  kiln_macros_look_up (self, name, kiln_macros_get_reach (self), self->scratch);

  for (guint i = 0; i < self->scratch->len; i++)
    {
      const KilnMeaning *meaning = &g_array_index (self->scratch, KilnMeaning, i);
      KilnCondition then = meaning->kind == KILN_MEANING_DEFINED ? KILN_ALWAYS : KILN_NEVER;

      if (meaning->kind == KILN_MEANING_OUTSIDE)
        then = is_defined_outside (self, name);
      else if (meaning->kind == KILN_MEANING_LOST)
        then = kiln_logic_new_unknown (self->logic);

      /* The answer need only hold where the cook is, so the first meaning serves for the rest. */
      defined = i == 0 ? then : kiln_logic_choose (self->logic, meaning->when, then, defined);
    }
  return defined;
}

gboolean
kiln_macros_was_set (KilnMacros *self, const char *name)
{
  return get_macro (self, name)->n_serials > 0;
}

gboolean
kiln_macros_was_undefined (KilnMacros *self, const char *name)
{
  return get_macro (self, name)->was_undefined;
}

KilnDirective *
kiln_macros_get_option (KilnMacros *self, const char *name)
{
  const Macro *macro = g_hash_table_lookup (self->macros, name);

  return macro != NULL && macro->option != NULL ? kiln_source_get_directive (macro->option, 0)
                                                : NULL;
}

gboolean
kiln_macros_is_outside_known (KilnMacros *self, const char *name)
{
  return self->options_are_final &&
         (kiln_macros_get_option (self, name) != NULL || !kiln_name_may_be_builtin (name));
}
