#include "config.h"

#include "kiln-absence.h"

#include <glib/gi18n-lib.h>

#include "kiln-near-match.h"

struct _KilnAbsence
{
  char *explanation; /* or else: */
  char *name;
  GStrv searched;
  GStrv homes;
};

KilnAbsence *
kiln_absence_new (const char *explanation)
{
  KilnAbsence *self = g_new0 (KilnAbsence, 1);

  self->explanation = g_strdup (explanation);
  return self;
}

KilnAbsence *
kiln_absence_new_for_search (const char *name,
                             const char *const *searched,
                             const char *const *homes)
{
  KilnAbsence *self = g_new0 (KilnAbsence, 1);

  self->name = g_strdup (name);
  self->searched = g_strdupv ((GStrv) searched);
  self->homes = g_strdupv ((GStrv) homes);
  return self;
}

void
kiln_absence_free (KilnAbsence *self)
{
  g_free (self->explanation);
  g_free (self->name);
  g_strfreev (self->searched);
  g_strfreev (self->homes);
  g_free (self);
}

static char *
suggest (const KilnAbsence *self)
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

  for (gsize i = 0; !is_absolute && self->homes[i] != NULL; i++)
    {
      g_autofree char *folder = kiln_near_match_find_folder (self->homes[i], self->name);

      if (folder != NULL)
        return g_strdup_printf (_ ("It is in “%s”, which is not an include path (-I)."), folder);
    }
  return NULL;
}

char *
kiln_absence_explain (const KilnAbsence *self)
{
  g_autofree char *searched = NULL;
  g_autofree char *fact = NULL;
  g_autofree char *suggestion = NULL;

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
        g_strdup_printf (_ ("The header “%s” was not found. Searched: %s."), self->name, searched);

  suggestion = suggest (self);
  return g_strjoin (" ", fact, suggestion, NULL);
}
