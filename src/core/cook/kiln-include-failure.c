#include "config.h"

#include "core/cook/kiln-include-failure.h"

#include <glib/gi18n-lib.h>

#include "core/cook/kiln-near-match.h"
#include "core/kiln-sandbox.h"

struct _KilnIncludeFailure
{
  char *explanation; /* Either @explanation is set, or the fields below are. */
  char *name;
  GStrv searched;
  GStrv homes;
};

KilnIncludeFailure *
kiln_include_failure_new (const char *explanation)
{
  KilnIncludeFailure *self = g_new0 (KilnIncludeFailure, 1);

  self->explanation = g_strdup (explanation);
  return self;
}

KilnIncludeFailure *
kiln_include_failure_new_for_search (const char *name,
                                     const char *const *searched,
                                     const char *const *homes)
{
  KilnIncludeFailure *self = g_new0 (KilnIncludeFailure, 1);

  self->name = g_strdup (name);
  self->searched = g_strdupv ((GStrv) searched);
  self->homes = g_strdupv ((GStrv) homes);
  return self;
}

void
kiln_include_failure_free (KilnIncludeFailure *self)
{
  g_free (self->explanation);
  g_free (self->name);
  g_strfreev (self->searched);
  g_strfreev (self->homes);
  g_free (self);
}

static char *
find_folder (const KilnIncludeFailure *self)
{
  char *folder = NULL;

  if (g_path_is_absolute (self->name))
    return NULL;
  for (gsize i = 0; folder == NULL && self->homes[i] != NULL; i++)
    folder = kiln_near_match_find_folder (self->homes[i], self->name);
  for (guint i = g_strv_length (self->homes); folder == NULL && i-- > 0;)
    folder = kiln_near_match_find_folder_above (self->homes[i], self->name);
  return folder;
}

static char *
suggest_spelling (const KilnIncludeFailure *self)
{
  const char *const top[] = { "/", NULL };
  gboolean is_absolute = g_path_is_absolute (self->name);
  const char *const *searched = is_absolute ? top : (const char *const *) self->searched;

  for (gsize i = 0; searched[i] != NULL; i++)
    {
      g_autofree char *near = kiln_near_match_respell (searched[i], self->name);

      if (near != NULL)
        return g_strdup_printf (_ ("Did you mean “%s”?"), near);
    }
  return NULL;
}

static char *
explain_hidden (const KilnIncludeFailure *self)
{
  char *explanation = NULL;

  if (g_path_is_absolute (self->name))
    return kiln_sandbox_explain (self->name);

  for (gsize i = 0; explanation == NULL && self->searched[i] != NULL; i++)
    {
      g_autofree char *path = g_build_filename (self->searched[i], self->name, NULL);

      explanation = kiln_sandbox_explain (path);
    }
  return explanation;
}

char *
kiln_include_failure_explain (const KilnIncludeFailure *self, char **folder)
{
  g_autofree char *holder = NULL;
  g_autofree char *searched = NULL;
  g_autofree char *fact = NULL;
  g_autofree char *suggestion = NULL;
  g_autofree char *hidden = NULL;

  if (self->explanation != NULL)
    return g_strdup (self->explanation);

  searched = g_strjoinv (", ", self->searched);
  if (g_path_is_absolute (self->name))
    fact = g_strdup_printf (_ ("The header “%s” was not found."), self->name);
  else if (*searched == '\0')
    fact = g_strdup_printf (
        _ ("The header “%s” was not found: there is no include path (-I) to search."), self->name);
  else
    fact =
        /* Translators: the second %s is a list of folders */
        g_strdup_printf (_ ("The header “%s” was not found. Searched: %s."), self->name, searched);

  holder = find_folder (self);
  suggestion =
      holder != NULL
          ? g_strdup_printf (_ ("It is in “%s”, which is not an include path (-I)."), holder)
          : suggest_spelling (self);
  if (folder != NULL)
    *folder = g_steal_pointer (&holder);

  hidden = explain_hidden (self);
  return suggestion != NULL ? g_strjoin (" ", fact, suggestion, hidden, NULL)
                            : g_strjoin (" ", fact, hidden, NULL);
}
