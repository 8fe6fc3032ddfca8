#include "helpers/layer/kiln-seen-macros.h"

#include <limits.h>
#include <search.h>

#include "helpers/layer/kiln-files.h"

#define BLANKS " \t"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

/* These end the expansion of macros that refer to each other. */
#define MAX_DEPTH 16
#define MAX_STEPS 1000

typedef struct Meaning
{
  struct Meaning *other;
  char text[]; /* @text has the name, one character, and the value. */
} Meaning;

typedef struct
{
  KilnSeenMacros *macros;
  KilnNameFunc func;
  void *data;
  unsigned n_steps;
} Expansion;

/* The tree holds the texts, so that any name in a line can be a key. */
static Meaning *
get_meaning (const char *text)
{
  return (Meaning *) (text - offsetof (Meaning, text));
}

static int
compare_names (const void *a, const void *b)
{
  size_t a_length = strspn (a, NAME_CHARACTERS), b_length = strspn (b, NAME_CHARACTERS);

  return a_length != b_length ? (a_length < b_length ? -1 : 1) : memcmp (a, b, a_length);
}

static void
free_meanings (void *text)
{
  for (Meaning *meaning = get_meaning (text), *other; meaning != NULL; meaning = other)
    {
      other = meaning->other;
      free (meaning);
    }
}

void
kiln_seen_macros_clear (KilnSeenMacros *self)
{
  tdestroy (self->root, free_meanings);
  self->root = NULL;
}

/* Measures a line up to its comment, without the blanks at its end. */
static size_t
measure_code (const char *line)
{
  size_t length = 0;
  bool quoted = false;

  for (; length < PATH_MAX && strchr ("\r\n", line[length]) == NULL; length++)
    if (line[length] == '"')
      quoted = !quoted;
    else if (!quoted && line[length] == '/' && (line[length + 1] == '/' || line[length + 1] == '*'))
      break;

  while (length > 0 && strchr (BLANKS, line[length - 1]) != NULL)
    length--;
  return length;
}

void
kiln_seen_macros_define (KilnSeenMacros *self, const char *definition)
{
  size_t name_length = strspn (definition, NAME_CHARACTERS);
  size_t length = measure_code (definition);
  Meaning *meaning;
  const char **first;

  if (name_length == 0 || length <= name_length || definition[name_length] == '(' ||
      (meaning = calloc (1, sizeof *meaning + length + 1)) == NULL)
    return;

  memcpy (meaning->text, definition, length);
  if ((first = tsearch (meaning->text, &self->root, compare_names)) == NULL)
    free (meaning);
  else if (*first != meaning->text)
    {
      meaning->other = get_meaning (*first);
      *first = meaning->text;
    }
}

static void expand (Expansion *self, const char *text, unsigned depth);

/* Expands @text with each meaning of its first macro. */
static void
substitute (Expansion *self, const char *text, unsigned depth)
{
  const char *name = text;
  const char **first = NULL;
  size_t length = 0;

  while (first == NULL && (name = strpbrk (name + length, NAME_CHARACTERS)) != NULL)
    {
      length = strspn (name, NAME_CHARACTERS);
      first = tfind (name, &self->macros->root, compare_names);
    }

  for (const Meaning *meaning = first != NULL ? get_meaning (*first) : NULL; meaning != NULL;
       meaning = meaning->other)
    {
      const char *value = meaning->text + length + 1;
      KILN_AUTOFREE char *next = kiln_format ("%.*s%s%s", (int) (name - text), text,
                                              value + strspn (value, BLANKS), name + length);

      if (next != NULL)
        expand (self, next, depth + 1);
    }
}

static void
expand (Expansion *self, const char *text, unsigned depth)
{
  const char *start = text + strspn (text, BLANKS);
  const char *after_name = start + strspn (start, NAME_CHARACTERS);
  const char *bracket = after_name + strspn (after_name, BLANKS);
  size_t length = measure_code (start);
  KILN_AUTOFREE char *part = NULL;

  if (length == 0 || depth > MAX_DEPTH || self->n_steps++ > MAX_STEPS)
    return;

  if (*bracket == '(' && start[length - 1] == ')' && bracket < start + length)
    {
      if ((part = strndup (bracket + 1, start + length - bracket - 2)) != NULL)
        expand (self, part, depth + 1);
    }
  else if (*start == '"' || *start == '<')
    {
      if ((part = strndup (start + 1, strcspn (start + 1, "\">\r\n"))) != NULL)
        self->func (part, self->data);
    }
  else if ((part = strndup (start, length)) != NULL)
    {
      self->func (part, self->data);
      substitute (self, part, depth);
    }
}

void
kiln_seen_macros_expand (KilnSeenMacros *self, const char *operand, KilnNameFunc func, void *data)
{
  expand (&(Expansion){ self, func, data }, operand, 0);
}
