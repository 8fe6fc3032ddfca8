#include "config.h"

#include "core/project/kiln-project-spelling.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/kiln-slips.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* A name that ends in a space or a point is followed by a name that the user chose. */
typedef struct
{
  const char *name;
  gboolean is_closed; /* The group takes no keys but these, and those that start with "X-". */
  const char *keys[8];
} GroupKind;

static const GroupKind kinds[] = {
  { "Kiln Project", FALSE, { "Version", "Entry", "IncludePaths", "Devices", "DefaultProfile" } },
  { "Profile ", FALSE, { "Options", "VendorSwitches", "Verbatim" } },
  { "Run ", TRUE, { "Kernel", "Global", "Local", "Tolerance", "Repeat", "Arg.", "Expect." } },
};

typedef struct
{
  guint line;
  char *flaw;
  GHashTable *groups; /* @groups maps each group's name to its first line. */

  /* These fields describe the group that is being read. */
  const GroupKind *kind;
  GHashTable *keys;
  const GroupKind *likely_kind; /* @likely_kind is set if the group's name is a near miss. */
  char *likely_flaw;
} Reader;

static void G_GNUC_PRINTF (2, 3) complain (Reader *self, const char *format, ...)
{
  g_autofree char *reason = NULL;
  va_list arguments;

  if (self->flaw != NULL)
    return;

  va_start (arguments, format);
  reason = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  self->flaw = g_strdup_printf (_ ("line %u: %s"), self->line, reason);
}

static gboolean
goes_on (const char *known)
{
  return !g_ascii_isalpha (known[strlen (known) - 1]);
}

/* Gives @name the letter case of @known, if they differ only in case. */
static gboolean
take_case (char *name, const char *known)
{
  gsize length = strlen (known);

  if (g_ascii_strncasecmp (name, known, length) != 0 || (name[length] != '\0') != goes_on (known))
    return FALSE;
  for (gsize i = 0; i < length; i++)
    name[i] = known[i];
  return TRUE;
}

static gboolean
take_key (char *key, const GroupKind *kind)
{
  for (const char *const *known = kind->keys; *known != NULL; known++)
    if (take_case (key, *known))
      return TRUE;
  return FALSE;
}

/* Returns what @name should be if it is a near miss of @known, or else NULL. With @by_start, any
 * name that starts like the known one counts. */
static char *
correct (const char *name, const char *known, gboolean by_start)
{
  gsize length = goes_on (known) ? strspn (name, LETTERS) : strlen (name);
  g_autofree char *word = g_ascii_strdown (name, (gssize) length);
  g_autofree char *wanted = g_ascii_strdown (known, (gssize) strlen (known) - goes_on (known));
  const char *rest = name + length + strspn (name + length, " \t._:-");

  if (!kiln_is_within_slips (word, wanted, strlen (wanted) > 5 ? 2 : 1) &&
      !(by_start && length > 2 &&
        (g_str_has_prefix (word, wanted) || g_str_has_prefix (wanted, word))))
    return NULL;
  return g_strconcat (known, !goes_on (known) ? "" : *rest != '\0' ? rest : "NAME", NULL);
}

static void
complain_of_unknown_key (Reader *self, char *key)
{
  g_autofree char *all = g_strjoinv (", ", (char **) self->kind->keys);

  for (const GroupKind *kind = kinds; kind < kinds + G_N_ELEMENTS (kinds); kind++)
    {
      g_autofree char *copy = g_strdup (key);

      if (take_key (copy, kind))
        complain (self, _ ("%s has no effect in this group; it belongs in [%s%s]"), key, kind->name,
                  goes_on (kind->name) ? "NAME" : "");
    }

  for (const char *const *known = self->kind->keys; *known != NULL; known++)
    {
      g_autofree char *meant = correct (key, *known, self->kind->is_closed);

      if (meant != NULL)
        complain (self, _ ("there is no key %s; did you mean %s?"), key, meant);
    }

  if (self->kind->is_closed)
    complain (self, _ ("there is no key %s. A set-up has: %s. Start a key of your own with X-"),
              key, all);
}

static void
read_key (Reader *self, char *key)
{
  g_autofree char *copy = g_strdup (key);
  guint first;

  if (self->likely_kind != NULL && self->flaw == NULL && take_key (copy, self->likely_kind))
    self->flaw = g_strdup (self->likely_flaw);
  if (self->kind == NULL || g_ascii_strncasecmp (key, "X-", 2) == 0)
    return;
  if (!take_key (key, self->kind))
    {
      complain_of_unknown_key (self, key);
      return;
    }

  /* A parameter is the same whatever type it is given. */
  kiln_take_string (&copy, g_strndup (key, strcspn (key, ":")));
  if ((first = GPOINTER_TO_UINT (g_hash_table_lookup (self->keys, copy))) > 0)
    complain (self, _ ("%s is already set on line %u; remove one of the two"), copy, first);
  g_hash_table_insert (self->keys, g_steal_pointer (&copy), GUINT_TO_POINTER (self->line));
}

/* A group of the user's own may well have a similar name, so it is suspect only if it also has one
 * of the kind's keys. */
static void
suspect_group (Reader *self, const char *name)
{
  for (const GroupKind *kind = kinds; kind < kinds + G_N_ELEMENTS (kinds); kind++)
    {
      g_autofree char *meant = correct (name, kind->name, TRUE);

      if (meant == NULL)
        continue;
      self->likely_kind = kind;
      kiln_take_string (&self->likely_flaw,
                        g_strdup_printf (_ ("line %u: there is no group [%s]; did you mean [%s]?"),
                                         self->line, name, meant));
    }
}

/* Returns the name that the group is to have. */
static char *
read_group (Reader *self, const char *spelt)
{
  g_autofree char *name = g_strdup (spelt);
  char *unique;
  guint first;

  g_hash_table_remove_all (self->keys);
  self->kind = self->likely_kind = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (take_case (name, kinds[i].name))
      self->kind = &kinds[i];
  if (self->kind == NULL)
    {
      suspect_group (self, g_strstrip (name));
      return g_strdup (spelt);
    }

  unique = g_strdup (name);
  if ((first = GPOINTER_TO_UINT (g_hash_table_lookup (self->groups, name))) > 0)
    complain (self, _ ("[%s] is already on line %u; rename one of the two, or join them"), name,
              first);

  /* A key file would merge two set-ups of one name, and a save would then lose one. */
  if (first > 0 && self->kind->is_closed)
    kiln_take_string (&unique, g_strdup_printf ("%s (%u)", name, self->line));
  if (first == 0)
    g_hash_table_insert (self->groups, g_steal_pointer (&name), GUINT_TO_POINTER (self->line));
  return unique;
}

static void
read_line (Reader *self, char **line)
{
  char *start = *line + strspn (*line, " \t");
  char *end = *start == '[' ? strchr (start, ']') : strchr (start, '=');
  g_autofree char *name = NULL;

  if (end == NULL || *start == '#')
    return;

  if (*start == '[')
    {
      g_autofree char *spelt = g_strndup (start + 1, end - start - 1);

      name = read_group (self, spelt);
      kiln_take_string (line, g_strconcat ("[", name, end, NULL));
      return;
    }

  name = g_strchomp (g_strndup (start, end - start));
  read_key (self, name);
  kiln_take_string (line, g_strconcat (name, end, NULL));
}

char *
kiln_project_respell (const char *text, char **flaw)
{
  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) lines = g_regex_split_simple ("\\r\\n?|\\n", text, 0, 0);
  Reader self = { .groups = groups, .keys = keys };

  for (char **line = lines; *line != NULL; line++)
    {
      self.line++;
      read_line (&self, line);
    }

  g_free (self.likely_flaw);
  *flaw = self.flaw;
  return g_strjoinv ("\n", lines);
}
