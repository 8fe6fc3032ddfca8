#include "helpers/layer/kiln-includes.h"

#include <search.h>
#include <unistd.h>

#include "helpers/layer/kiln-files.h"
#include "helpers/layer/kiln-seen-macros.h"

#define BLANKS " \t"
#define SPACES " \t\r\n"

typedef struct Directive
{
  struct Directive *next;
  KilnIncludes *includes;
  char *folder; /* This is the folder of the directive's file, or NULL in a source. */
  char *operand;
} Directive;

struct KilnIncludes
{
  uint64_t build;
  KilnLines *lines;
  char *working_folder;
  KilnLines folders; /* Each one ends with a zero byte. */
  KilnSeenMacros macros;
  Directive *directives;
  Directive **end;
  void *tried_paths;
  void *scanned_files;
  bool has_new_macros;
};

static int
compare_texts (const void *a, const void *b)
{
  return strcmp (a, b);
}

/* Takes @text, and returns whether it is new to @set. */
static bool
add_to_set (void **set, char *text)
{
  char **member = text != NULL ? tsearch (text, set, compare_texts) : NULL;

  if (member != NULL && *member == text)
    return true;
  free (text);
  return false;
}

/* Returns the next word of some options, without its quotes, or NULL. */
static char *
take_word (const char **options)
{
  const char *c = *options + strspn (*options, SPACES);
  KilnLines word = { 0 };
  char quote = '\0';

  for (; *c != '\0' && (quote != '\0' || strchr (SPACES, *c) == NULL); c++)
    if (*c == '\\' && c[1] != '\0' && strchr (" \"", c[1]) != NULL)
      kiln_lines_append (&word, ++c, 1);
    else if (*c == quote)
      quote = '\0';
    else if (quote == '\0' && (*c == '"' || (*c == '\'' && strchr (c + 1, '\'') != NULL)))
      quote = *c;
    else
      kiln_lines_append (&word, c, 1);

  if (c > *options)
    kiln_lines_append (&word, "", 0);
  *options = c;
  return word.text;
}

static void
add_directive (KilnIncludes *self, const char *folder, char *operand)
{
  Directive *directive = operand != NULL ? calloc (1, sizeof *directive) : NULL;

  if (directive == NULL)
    {
      free (operand);
      return;
    }

  *directive = (Directive){ NULL, self, folder != NULL ? strdup (folder) : NULL, operand };
  *self->end = directive;
  self->end = &directive->next;
}

static void
read_options (KilnIncludes *self, const char *options)
{
  for (char *word; (word = take_word (&options)) != NULL; free (word))
    {
      bool is_forced = strcmp (word, "-include") == 0;
      bool is_folder = strncmp (word, "-I", 2) == 0;
      KILN_AUTOFREE char *value = NULL;

      if (!is_forced && !is_folder && strncmp (word, "-D", 2) != 0)
        continue;

      value = is_forced || word[2] == '\0' ? take_word (&options) : strdup (word + 2);
      if (value == NULL)
        continue;

      if (is_forced)
        add_directive (self, NULL, kiln_format ("\"%s\"", value));
      else if (is_folder)
        kiln_lines_append (&self->folders, value, strlen (value) + 1);
      else
        kiln_seen_macros_define (&self->macros, value);
    }
}

KilnIncludes *
kiln_includes_new (const char *options, uint64_t build, KilnLines *lines)
{
  KilnIncludes *self = malloc (sizeof *self);

  if (self == NULL)
    return NULL;

  *self = (KilnIncludes){ build, lines, getcwd (NULL, 0), .end = &self->directives };
  read_options (self, options != NULL ? options : "");
  return self;
}

/* Returns what follows the directive @name if @text starts with that, or else NULL. */
static const char *
skip_directive (const char *text, const char *name)
{
  size_t length = strlen (name);

  return strncmp (text, name, length) == 0 ? text + length + strspn (text + length, BLANKS) : NULL;
}

static void
scan (KilnIncludes *self, const char *text, size_t size, const char *folder)
{
  const char *end = text + size;

  for (const char *c = text; (c = memchr (c, '#', end - c)) != NULL;)
    {
      const char *rest;

      c += 1 + strspn (c + 1, BLANKS);
      if ((rest = skip_directive (c, "define")) != NULL)
        {
          kiln_seen_macros_define (&self->macros, rest);
          self->has_new_macros = true;
        }
      else if ((rest = skip_directive (c, "include_next")) != NULL ||
               (rest = skip_directive (c, "include")) != NULL)
        {
          c = rest + strcspn (rest, "\r\n");
          add_directive (self, folder, strndup (rest, c - rest));
        }
    }
}

void
kiln_includes_follow (KilnIncludes *self, const KilnBlobName *source)
{
  size_t size;
  KILN_AUTOFREE char *text = self != NULL ? kiln_blob_read (source, &size) : NULL;

  if (text != NULL)
    scan (self, text, size, NULL);
}

static void
store_file (KilnIncludes *self, const char *path)
{
  size_t size;
  KILN_AUTOFREE char *text = kiln_file_read (path, &size);
  KILN_AUTOFREE char *folder = NULL;
  KILN_AUTOFREE char *real_folder = NULL;
  KilnBlobName name;

  if (text == NULL || kiln_blob_store (text, size, &name) == NULL)
    return;

  kiln_lines_start (self->lines, "header");
  kiln_lines_add_number (self->lines, "build", self->build);
  kiln_lines_add_text (self->lines, "blob", name.text);
  kiln_lines_add_text (self->lines, "path", path);

  /* Headers that include each other through ".." have ever longer paths. */
  if ((folder = strndup (path, strrchr (path, '/') + 1 - path)) != NULL &&
      (real_folder = realpath (folder, NULL)) != NULL &&
      add_to_set (&self->scanned_files, kiln_format ("%s/%s", real_folder, name.text)))
    scan (self, text, size, folder);
}

static void
try_in_folder (KilnIncludes *self, const char *folder, const char *name)
{
  const char *slash = *folder == '\0' || folder[strlen (folder) - 1] == '/' ? "" : "/";
  char *path = NULL;

  if (*name == '/')
    path = strdup (name);
  else if (*folder == '/')
    path = kiln_format ("%s%s%s", folder, slash, name);
  else if (self->working_folder != NULL)
    path = kiln_format ("%s/%s%s%s", self->working_folder, folder, slash, name);

  if (add_to_set (&self->tried_paths, path))
    store_file (self, path);
}

/* Drivers search in different orders, so every match is stored. */
static void
try_name (const char *name, void *data)
{
  const Directive *directive = data;
  KilnIncludes *self = directive->includes;

  if (directive->folder != NULL)
    try_in_folder (self, directive->folder, name);
  for (size_t i = 0; i < self->folders.length; i += strlen (self->folders.text + i) + 1)
    try_in_folder (self, self->folders.text + i, name);
  try_in_folder (self, "", name);
}

void
kiln_includes_finish (KilnIncludes *self)
{
  if (self == NULL)
    return;

  /* The list grows on the way, and a later file may define what an earlier one includes. */
  do
    {
      self->has_new_macros = false;
      for (Directive *directive = self->directives; directive != NULL; directive = directive->next)
        kiln_seen_macros_expand (&self->macros, directive->operand, try_name, directive);
    }
  while (self->has_new_macros);

  for (Directive *directive; (directive = self->directives) != NULL; free (directive))
    {
      self->directives = directive->next;
      free (directive->folder);
      free (directive->operand);
    }
  tdestroy (self->tried_paths, free);
  tdestroy (self->scanned_files, free);
  kiln_seen_macros_clear (&self->macros);
  kiln_lines_clear (&self->folders);
  free (self->working_folder);
  free (self);
}
