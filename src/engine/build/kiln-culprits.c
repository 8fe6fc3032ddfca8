#include "engine/build/kiln-culprits.h"

#define MAX_CULPRITS 4

typedef enum
{
  SUSPECT,
  GUILTY,  /* The option is part of the culprit that is being pieced together. */
  REMOVED, /* The option is part of an earlier culprit. */
} Standing;

typedef struct
{
  GPtrArray *options;
  Standing *standings;
  KilnTrialFunc try_options;
  gpointer user_data;
  gboolean aborted;
} Search;

/* Only a dash starts an option, so that "-D X" stays whole. */
static GPtrArray *
split_options (const char *string)
{
  GPtrArray *options = g_ptr_array_new_with_free_func (g_free);
  const char *start = string;
  gboolean quoted = FALSE;

  for (const char *p = string; *start != '\0'; p++)
    {
      if (*p == '\0' || (!quoted && g_ascii_isspace (*p) && p[1] == '-'))
        {
          if (p > start)
            g_ptr_array_add (options, g_strstrip (g_strndup (start, p - start)));
          start = p;
        }
      else if (*p == '\\' && p[1] != '\0')
        p++;
      else if (*p == '"')
        quoted = !quoted;
    }
  return options;
}

/* Returns the guilty options and the suspects before @end, in their order. */
static char *
join (Search *self, guint end)
{
  GString *joined = g_string_new (NULL);

  for (guint i = 0; i < self->options->len; i++)
    if (self->standings[i] == GUILTY || (self->standings[i] == SUSPECT && i < end))
      g_string_append_printf (joined, "%s%s", joined->len > 0 ? " " : "",
                              (const char *) self->options->pdata[i]);
  return g_string_free (joined, FALSE);
}

static gboolean
fails (Search *self, guint end)
{
  g_autofree char *options = join (self, end);
  KilnTrial trial =
      self->aborted ? KILN_TRIAL_ABORTED : self->try_options (options, self->user_data);

  self->aborted = trial == KILN_TRIAL_ABORTED;
  return trial == KILN_TRIAL_FAILED;
}

/* The last option of the shortest failing prefix is needed for the failure. Any others that it
 * needs lie before it. */
static char *
find_culprit (Search *self)
{
  guint failing = self->options->len;
  char *culprit;

  do
    {
      for (guint passing = 0; failing - passing > 1;)
        {
          guint middle = passing + (failing - passing) / 2;

          if (fails (self, middle))
            failing = middle;
          else
            passing = middle;
        }
      self->standings[--failing] = GUILTY;
    }
  while (failing > 0 && !fails (self, 0) && !self->aborted);

  culprit = join (self, 0);
  for (guint i = 0; i < self->options->len; i++)
    if (self->standings[i] == GUILTY)
      self->standings[i] = REMOVED;
  return culprit;
}

GStrv
kiln_culprits_find (const char *options, KilnTrialFunc try_options, gpointer user_data)
{
  g_autoptr (GStrvBuilder) culprits = g_strv_builder_new ();
  g_autoptr (GPtrArray) split = split_options (options);
  g_autofree Standing *standings = g_new0 (Standing, split->len + 1);
  Search self = { split, standings, try_options, user_data };

  for (guint n = 0; n < MAX_CULPRITS && split->len > 0; n++)
    {
      g_autofree char *culprit = NULL;

      if (!fails (&self, split->len) || fails (&self, 0))
        break;

      culprit = find_culprit (&self);
      if (!self.aborted)
        g_strv_builder_add (culprits, culprit);
    }
  return g_strv_builder_end (culprits);
}
