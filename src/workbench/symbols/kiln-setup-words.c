#include "workbench/symbols/kiln-setup-words.h"

#include "workbench/symbols/kiln-occurrence.h"
#include "workbench/symbols/kiln-words.h"

/* A key file does not tell where its keys stand, and a rename must keep every other byte. So the
 * lines are read here. */

typedef enum
{
  GROUP_OTHER,
  GROUP_OPTIONS,
  GROUP_RUN,
  GROUP_STEP,
} GroupKind;

typedef struct
{
  GroupKind kind;
  char *run;
  guint64 number; /* Only a step has one. */
  char *program;
  char *kernel;
  gboolean has_buffer;   /* It has a buffer of the name. */
  gboolean has_argument; /* It has an argument of the name. */
} Group;

typedef struct
{
  const char *start;
  const char *equals; /* @equals is NULL for a comment. */
  const char *end;
  const Group *group;
} Line;

typedef struct
{
  const char *text;
  const char *name;
  GPtrArray *groups;
  GArray *lines;
  GArray *words;
  KilnTextWalk walk;
} Reader;

static void
group_free (Group *group)
{
  g_free (group->run);
  g_free (group->program);
  g_free (group->kernel);
  g_free (group);
}

static void
word_clear (gpointer data)
{
  KilnSetupWord *word = data;

  g_free (word->run);
  g_free (word->program);
  g_free (word->kernel);
}

/* Returns what follows @prefix, which may be in any letter case, or NULL. */
static const char *
skip_prefix (const char *text, const char *prefix)
{
  return g_ascii_strncasecmp (text, prefix, strlen (prefix)) == 0 ? text + strlen (prefix) : NULL;
}

static gboolean
has_key (const Line *line, const char *key)
{
  const char *rest = skip_prefix (line->start, key);

  return rest != NULL && rest + strspn (rest, " \t") == line->equals;
}

/* Returns the @rest of a key if it starts with the wanted name, or NULL. */
static const char *
match_name (Reader *self, const char *rest)
{
  return rest != NULL && strcspn (rest, ":= \t") == strlen (self->name) &&
                 g_str_has_prefix (rest, self->name)
             ? rest
             : NULL;
}

/* Returns the name in a key such as "Arg.NAME:TYPE" if it is the wanted one, or NULL. */
static const char *
find_named_key (Reader *self, const Line *line, const char *prefix)
{
  return match_name (self, skip_prefix (line->start, prefix));
}

static char *
dup_stripped (const char *start, const char *end)
{
  return g_strstrip (g_strndup (start, end - start));
}

static Group *
add_group (Reader *self, const char *start, const char *end)
{
  g_autofree char *title = dup_stripped (start, end);
  Group *group = g_new0 (Group, 1);
  const char *rest;

  g_strdelimit (strrchr (title, ']') != NULL ? strrchr (title, ']') : title, "]", ' ');
  g_strchomp (title);
  if ((rest = skip_prefix (title, "Run ")) != NULL)
    *group = (Group){ GROUP_RUN, g_strstrip (g_strdup (rest)) };
  else if ((rest = skip_prefix (title, "Step ")) != NULL && strchr (rest, ' ') != NULL)
    *group = (Group){ GROUP_STEP, dup_stripped (rest, strrchr (rest, ' ')),
                      g_ascii_strtoull (strrchr (rest, ' '), NULL, 10) };
  else if (skip_prefix (title, "Profile ") != NULL || skip_prefix (title, "Program ") != NULL)
    group->kind = GROUP_OPTIONS;
  g_ptr_array_add (self->groups, group);
  return group;
}

static void
note_key (Reader *self, Group *group, const Line *line)
{
  if (has_key (line, "Kernel") && group->kernel == NULL)
    group->kernel = dup_stripped (line->equals + 1, line->end);
  if (has_key (line, "Program") && group->program == NULL)
    group->program = dup_stripped (line->equals + 1, line->end);
  group->has_buffer |= find_named_key (self, line, "Buffer.") != NULL;
  group->has_argument |= find_named_key (self, line, "Arg.") != NULL;
}

static void
read_lines (Reader *self)
{
  Group *group = add_group (self, self->text, self->text);

  for (const char *start = self->text; *start != '\0';)
    {
      Line line = { start + strspn (start, " \t"), NULL, strchrnul (start, '\n'), group };

      start = line.end + (*line.end != '\0');
      if (*line.start == '[')
        group = add_group (self, line.start + 1, line.end);
      else if (*line.start == '#')
        g_array_append_val (self->lines, line);
      else if ((line.equals = memchr (line.start, '=', line.end - line.start)) != NULL)
        {
          note_key (self, group, &line);
          g_array_append_val (self->lines, line);
        }
    }
}

static const Group *
find_run (Reader *self, const Group *group)
{
  for (guint i = 0; group->kind == GROUP_STEP && i < self->groups->len; i++)
    {
      const Group *other = self->groups->pdata[i];

      if (other->kind == GROUP_RUN && g_str_equal (other->run, group->run))
        return other;
    }
  return group;
}

static void
add_for_launch (Reader *self, const char *start, KilnMention mention, const Group *launch)
{
  const Group *run = find_run (self, launch);
  KilnSetupWord word = { kiln_text_walk_to_point (&self->walk, start),
                         start,
                         mention,
                         g_strdup (launch->run),
                         g_strdup (launch->program != NULL ? launch->program : run->program),
                         g_strdup (launch->kernel != NULL ? launch->kernel : run->kernel) };

  g_array_append_val (self->words, word);
}

/* A run's key holds for each of its steps that gives no such key itself. */
static void
add_word (Reader *self, const Line *line, const char *start, KilnMention mention)
{
  gboolean is_argument = mention == KILN_MENTION_PARAMETER && skip_prefix (line->start, "Arg.");
  guint n_before = self->words->len;

  for (guint i = 0; line->group->kind == GROUP_RUN && i < self->groups->len; i++)
    {
      const Group *step = self->groups->pdata[i];

      if (step->kind == GROUP_STEP && g_str_equal (step->run, line->group->run) &&
          !(is_argument && step->has_argument) &&
          !(mention == KILN_MENTION_KERNEL && step->kernel != NULL))
        add_for_launch (self, start, mention, step);
    }
  if (self->words->len == n_before)
    add_for_launch (self, start, mention, line->group);
}

static const char *
find_word (Reader *self, const char *from, const char *end)
{
  g_autofree char *part = g_strndup (from, end - from);
  const char *found = kiln_word_find_next (part, part, self->name);

  return found != NULL ? from + (found - part) : NULL;
}

static void
add_words (Reader *self, const Line *line, const char *from, const char *end, KilnMention mention)
{
  for (const char *at = from; (at = find_word (self, at, end)) != NULL; at += strlen (self->name))
    add_word (self, line, at, mention);
}

static void
read_options (Reader *self, const Line *line)
{
  for (const char *at = line->equals + 1; (at = memchr (at, '-', line->end - at)) != NULL;)
    {
      const char *name, *end;

      if ((at[1] != 'D' && at[1] != 'U') || strchr (" \t=;\"'", at[-1]) == NULL)
        {
          at++;
          continue;
        }
      name = at + 2 + strspn (at + 2, " \t\"'");
      end = name + strcspn (name, " \t;\n");
      at = name + strcspn (name, " \t;\n=(\"'");
      if (find_word (self, name, at) == name)
        add_word (self, line, name, KILN_MENTION_OPTION);
      add_words (self, line, at, end, KILN_MENTION_OTHER);
    }
}

static void
read_value (Reader *self, const Line *line)
{
  const char *value = line->equals + 1 + strspn (line->equals + 1, " \t");

  for (const char *at = value; *value != '@' && (at = find_word (self, at, line->end)) != NULL;
       at += strlen (self->name))
    {
      const char *after = at + strlen (self->name);

      after += strspn (after, " \t");
      if (at == value + (*value == '&') && (*value == '&' || *after == ':'))
        continue;
      add_word (self, line, at,
                *after == '=' && after[1] != '=' ? KILN_MENTION_FIELD : KILN_MENTION_MACRO);
    }
}

static gboolean
takes_value (const Line *line)
{
  return has_key (line, "Global") || has_key (line, "Local") || has_key (line, "Offset") ||
         has_key (line, "Rounds") || has_key (line, "Where") ||
         skip_prefix (line->start, "Try.") != NULL || skip_prefix (line->start, "Arg.") != NULL ||
         skip_prefix (line->start, "Expect.") != NULL ||
         skip_prefix (line->start, "Buffer.") != NULL;
}

/* A key such as "Expect.2.NAME" names a parameter of that step's kernel alone. */
static void
read_step_output (Reader *self, const Line *line, const char *prefix)
{
  const char *rest = skip_prefix (line->start, prefix);
  guint64 number;
  char *dot;

  if (rest == NULL || !g_ascii_isdigit (*rest))
    return;
  number = g_ascii_strtoull (rest, &dot, 10);
  if (*dot != '.' || match_name (self, dot + 1) == NULL)
    return;

  for (guint i = 0; i < self->groups->len; i++)
    {
      const Group *step = self->groups->pdata[i];

      if (step->kind == GROUP_STEP && step->number == number &&
          g_str_equal (step->run, line->group->run))
        add_for_launch (self, dot + 1, KILN_MENTION_PARAMETER, step);
    }
}

static void
read_setup_key (Reader *self, const Line *line)
{
  gboolean is_buffer = find_run (self, line->group)->has_buffer;
  const char *colon = memchr (line->start, ':', line->equals - line->start);
  const char *name = find_named_key (self, line, "Arg.");

  if (name == NULL && !is_buffer && (name = find_named_key (self, line, "Expect.")) == NULL)
    name = find_named_key (self, line, "Tolerance.");
  if (name != NULL)
    add_word (self, line, name, KILN_MENTION_PARAMETER);
  read_step_output (self, line, "Expect.");
  read_step_output (self, line, "Tolerance.");
  if ((name = find_named_key (self, line, "Try.")) != NULL)
    add_word (self, line, name, KILN_MENTION_MACRO);
  if (colon != NULL)
    add_words (self, line, colon, line->equals, KILN_MENTION_TYPE);

  if (has_key (line, "Kernel"))
    add_words (self, line, line->equals, line->end, KILN_MENTION_KERNEL);
  else if (has_key (line, "Swap") && !is_buffer)
    add_words (self, line, line->equals, line->end, KILN_MENTION_PARAMETER);
  else if (takes_value (line))
    read_value (self, line);
}

GArray *
kiln_setup_words_find (const char *text, const char *name)
{
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func ((GDestroyNotify) group_free);
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (Line));
  Reader self = { text,
                  name,
                  groups,
                  lines,
                  g_array_new (FALSE, FALSE, sizeof (KilnSetupWord)),
                  KILN_TEXT_WALK_INIT (text) };

  g_array_set_clear_func (self.words, word_clear);
  read_lines (&self);
  for (guint i = 0; i < lines->len; i++)
    {
      const Line *line = &g_array_index (lines, Line, i);

      if (memmem (line->start, line->end - line->start, name, strlen (name)) == NULL)
        continue;
      if (line->equals == NULL)
        add_words (&self, line, line->start, line->end, KILN_MENTION_COMMENT);
      else if (line->group->kind == GROUP_OPTIONS)
        read_options (&self, line);
      else if (line->group->kind != GROUP_OTHER)
        read_setup_key (&self, line);
    }
  return self.words;
}
