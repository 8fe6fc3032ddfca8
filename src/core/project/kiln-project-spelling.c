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
  const char *placeholder;
  gboolean is_closed;    /* The group takes no keys but these, and those that start with "X-". */
  gboolean is_mergeable; /* Two groups of one name can be joined without losing a test. */
  guint n_first_keys;    /* So many of the @keys are in version 1 of the format. */
  const char *keys[22];
} GroupKind;

enum
{
  PROJECT,
  PROFILE,
  PROGRAM,
  OBJECT,
  RUN,
  STEP,
};

static const GroupKind kinds[] = {
  [PROJECT] = { "Kiln Project", "", .is_mergeable = TRUE, .n_first_keys = 5,
                .keys = { "Version", "Entry", "IncludePaths", "Devices", "DefaultProfile",
                          "Programs" } },
  [PROFILE] = { "Profile ", "NAME", .is_mergeable = TRUE, .n_first_keys = 3,
                .keys = { "Options", "VendorSwitches", "Verbatim" } },
  [PROGRAM] = { "Program ", "NAME", .keys = { "Sources", "Options", "Objects", "Recorded." } },
  [OBJECT] = { "Object ", "NAME", .keys = { "Sources", "Options" } },
  [RUN] = { "Run ", "NAME", .is_closed = TRUE, .n_first_keys = 7,
            .keys = { "Kernel",  "Global",     "Local",     "Tolerance", "Repeat",     "Arg.",
                      "Expect.", "Program",    "Offset",    "Buffer.",   "Rounds",     "Loop",
                      "Swap",    "Tolerance.", "Reference", "TimeLimit", "CostLimit.", "Recorded.",
                      "Try.",    "Where",      "TuneTime" } },
  [STEP] = { "Step ", "RUN N", .is_closed = TRUE,
             .keys = { "Program", "Kernel", "Global", "Local", "Offset", "Arg." } },
};

typedef struct
{
  guint line;
  char *flaw;
  GHashTable *groups; /* @groups maps each group's name to its first line. */

  /* These fields are known from a first reading, since a step may come before its run. */
  GHashTable *runs;
  gboolean is_version_1;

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

/* In version 1, the open groups were free to use the later keys for the user's own ends. */
static gboolean
is_reserved (Reader *self, const GroupKind *kind, const char *const *known)
{
  return *known != NULL &&
         (!self->is_version_1 || self->kind->is_closed || known < kind->keys + kind->n_first_keys);
}

/* Returns what @name should be if it is a near miss of @known, or else NULL. With @by_start, any
 * name that starts like the known one counts. */
static char *
correct (const char *name, const char *known, const char *placeholder, gboolean by_start)
{
  gsize length = goes_on (known) ? strspn (name, LETTERS) : strlen (name);
  g_autofree char *word = g_ascii_strdown (name, (gssize) length);
  g_autofree char *wanted = g_ascii_strdown (known, (gssize) strlen (known) - goes_on (known));
  const char *rest = name + length + strspn (name + length, " \t._:-");

  if (!kiln_is_within_slips (word, wanted, strlen (wanted) > 5 ? 2 : 1) &&
      !(by_start && length > 2 &&
        (g_str_has_prefix (word, wanted) || g_str_has_prefix (wanted, word))))
    return NULL;
  return g_strconcat (known, !goes_on (known) ? "" : *rest != '\0' ? rest : placeholder, NULL);
}

static void
suggest_key (Reader *self, const char *key, gboolean going_on)
{
  for (const char *const *known = self->kind->keys; is_reserved (self, self->kind, known); known++)
    {
      g_autofree char *meant = correct (key, *known, "NAME", self->kind->is_closed);

      if (meant != NULL && goes_on (*known) == going_on)
        complain (self, _ ("there is no key %s; did you mean %s?"), key, meant);
    }
}

static void
complain_of_unknown_key (Reader *self, const char *key)
{
  g_autofree char *all = g_strjoinv (", ", (char **) self->kind->keys);
  g_autofree char *copy = g_strdup (key);
  gboolean has_two_parts = key[strspn (key, LETTERS)] != '\0';

  suggest_key (self, key, has_two_parts);
  suggest_key (self, key, !has_two_parts);

  for (const GroupKind *kind = kinds; kind < kinds + G_N_ELEMENTS (kinds); kind++)
    for (const char *const *known = kind->keys; is_reserved (self, kind, known); known++)
      if (take_case (copy, *known))
        complain (self, _ ("%s has no effect in this group; it belongs in [%s%s]"), key, kind->name,
                  kind->placeholder);

  if (self->kind == &kinds[STEP])
    complain (self, _ ("there is no key %s. A step has: %s. Start a key of your own with X-"), key,
              all);
  else if (self->kind->is_closed)
    complain (self, _ ("there is no key %s. A set-up has: %s. Start a key of your own with X-"),
              key, all);
}

static gboolean
has_likely_key (Reader *self, const char *key)
{
  g_autofree char *copy = g_strdup (key);

  return take_key (copy, self->likely_kind) ||
         (self->likely_kind == &kinds[STEP] && take_key (copy, &kinds[RUN]));
}

static void
read_key (Reader *self, char *key)
{
  g_autofree char *plain = NULL;
  guint first;

  if (self->likely_kind != NULL && self->flaw == NULL && has_likely_key (self, key))
    self->flaw = g_strdup (self->likely_flaw);
  if (self->kind == NULL || g_ascii_strncasecmp (key, "X-", 2) == 0)
    return;
  if (!take_key (key, self->kind))
    {
      complain_of_unknown_key (self, key);
      return;
    }

  /* A parameter is the same whatever type it is given. */
  plain = g_strchomp (g_strndup (key, strcspn (key, ":")));
  if ((first = GPOINTER_TO_UINT (g_hash_table_lookup (self->keys, plain))) > 0)
    complain (self, _ ("%s is already set on line %u; remove one of the two"), plain, first);
  g_hash_table_insert (self->keys, g_steal_pointer (&plain), GUINT_TO_POINTER (self->line));
}

/* Returns the run that has @name, if need be in another letter case, or NULL. */
static const char *
find_run (Reader *self, const char *name)
{
  const char *found = g_hash_table_lookup (self->runs, name);
  GHashTableIter iter;
  gpointer run;

  if (found != NULL)
    return found;

  g_hash_table_iter_init (&iter, self->runs);
  while (g_hash_table_iter_next (&iter, &run, NULL))
    if (g_ascii_strcasecmp (run, name) == 0)
      {
        if (found != NULL)
          return NULL;
        found = run;
      }
  return found;
}

/* Returns the usual spelling of the step's group @name. If it is no step of any run, this returns
 * NULL and sets the @reason. */
static char *
respell_step (Reader *self, const char *name, char **reason)
{
  g_autofree char *rest = g_strstrip (g_strdup (name + strlen (kinds[STEP].name)));
  char *space = strrchr (rest, ' ');
  const char *run;
  guint64 number;

  if (space == NULL || !g_ascii_string_to_unsigned (space + 1, 10, 1, G_MAXINT, &number, NULL))
    {
      *reason = g_strdup_printf (
          _ ("[%s] needs the name of a set-up and a whole number from 1 up, as in [Step Heat 1]"),
          name);
      return NULL;
    }

  *space = '\0';
  if ((run = find_run (self, g_strchomp (rest))) != NULL)
    return g_strdup_printf ("%s%s %u", kinds[STEP].name, run, (guint) number);

  *reason =
      g_strdup_printf (_ ("[%s] would never be run, because there is no [Run %s]"), name, rest);
  return NULL;
}

/* Complains once the group shows one of the keys of @kind. */
static void
suspect (Reader *self, const GroupKind *kind, const char *reason)
{
  self->likely_kind = kind;
  kiln_take_string (&self->likely_flaw, g_strdup_printf (_ ("line %u: %s"), self->line, reason));
}

/* A group of the user's own may well have a similar name, so it is suspect only if it also has one
 * of the kind's keys. A step needs no keys, but the name of its run gives it away. */
static void
suspect_group (Reader *self, const char *name)
{
  for (const GroupKind *kind = kinds; kind < kinds + G_N_ELEMENTS (kinds); kind++)
    {
      g_autofree char *meant = correct (name, kind->name, kind->placeholder, TRUE);
      g_autofree char *reason = NULL;
      g_autofree char *no_step = NULL;
      g_autofree char *step = NULL;

      if (meant == NULL || self->likely_kind != NULL ||
          (kind->n_first_keys == 0 && !kind->is_closed && self->is_version_1))
        continue;

      reason = g_strdup_printf (_ ("there is no group [%s]; did you mean [%s]?"), name, meant);
      suspect (self, kind, reason);
      if (kind == &kinds[STEP] && (step = respell_step (self, meant, &no_step)) != NULL)
        complain (self, "%s", reason);
    }
}

/* Returns FALSE if the group @name is no step after all. */
static gboolean
read_step (Reader *self, char **name)
{
  g_autofree char *reason = NULL;
  char *step = respell_step (self, *name, &reason);

  if (step != NULL)
    kiln_take_string (name, step);
  else if (self->is_version_1)
    suspect (self, &kinds[STEP], reason);
  else
    complain (self, "%s", reason);
  return reason == NULL;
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

  if (self->kind == &kinds[STEP] && !read_step (self, &name))
    {
      self->kind = NULL;
      return g_strdup (spelt);
    }

  unique = g_strdup (name);
  if ((first = GPOINTER_TO_UINT (g_hash_table_lookup (self->groups, name))) > 0)
    complain (self, _ ("[%s] is already on line %u; rename one of the two, or join them"), name,
              first);

  /* A key file would merge two set-ups of one name, and a save would then lose one. */
  if (first > 0 && !self->kind->is_mergeable)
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

static void
survey (Reader *self, char **lines)
{
  g_autoptr (GRegex) run = g_regex_new ("^\\s*\\[Run ([^]]+)]", G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GRegex) version =
      g_regex_new ("^\\s*Version\\s*=\\s*2\\s*$", G_REGEX_CASELESS, 0, NULL);

  self->is_version_1 = TRUE;
  for (char **line = lines; *line != NULL; line++)
    {
      g_autoptr (GMatchInfo) match = NULL;

      if (g_regex_match (run, *line, 0, &match))
        g_hash_table_add (self->runs, g_match_info_fetch (match, 1));
      else if (g_regex_match (version, *line, 0, NULL))
        self->is_version_1 = FALSE;
    }
}

/* A regular expression would validate the rest of the text again for each line. */
static GStrv
split_lines (const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text, "\r\n", -1);
  g_autofree char *plain = g_strjoinv ("\n", parts);

  return g_strsplit_set (plain, "\r\n", -1);
}

char *
kiln_project_respell (const char *text, char **flaw)
{
  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) lines = split_lines (text);
  g_autoptr (GHashTable) runs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Reader self = { .groups = groups, .runs = runs, .keys = keys };

  survey (&self, lines);
  for (char **line = lines; *line != NULL; line++)
    {
      self.line++;
      read_line (&self, line);
    }

  g_free (self.likely_flaw);
  *flaw = self.flaw;
  return g_strjoinv ("\n", lines);
}
