#include "kiln-log-entry.h"

#include <string.h>

#include "kiln-text.h"

typedef enum
{
  ROLE_MESSAGE,
  ROLE_NOISE,
  ROLE_TRAILER, /* says only that a stage failed, so it counts if nothing else does */
} Role;

#define SEVERITY "(?<severity>(?i:(?:fatal )?error|warning|note|remark))"
#define POSITION "(?<file>.*?):(?<line>\\d+):(?<column>\\d+)"

/* The first row that matches a line decides. Without a severity, a message is an error. */
static const struct
{
  Role role;
  const char *pattern;
} dialects[] = {
  /* clang, and the drivers that pass its output on */
  { ROLE_NOISE, "In file included from " },
  /* PoCL */
  { ROLE_MESSAGE,
    SEVERITY ": " POSITION
             "(?: <Spelling=(?<sfile>.*?):(?<sline>\\d+):(?<scolumn>\\d+)>)?: (?<message>.*)" },
  { ROLE_MESSAGE, POSITION ": " SEVERITY ": (?<message>.*)" },
  { ROLE_MESSAGE,
    "(?<message>(?:Invalid build option|Cannot find symbol|Unknown build option).*)" },
  { ROLE_TRAILER, "(?<message>Device .* failed to build the program)" },
  /* Mesa */
  { ROLE_MESSAGE, "\\[" SEVERITY "\\] At word No\\.\\d+: \"(?<message>.*)\"" },
  { ROLE_MESSAGE, "\\(file=.*?,index=\\d+\\): (?<message>.*)" },
  { ROLE_MESSAGE, "(?<message>Couldn't create Clang invocation.*)" },
  /* Intel */
  { ROLE_NOISE, "Error: unimplemented function\\(s\\) used:$" },
  { ROLE_MESSAGE, "(?<message>\\S+ is undefined)\\s*$" },
  { ROLE_MESSAGE, "(?<message>Unrecognized build options: .*)" },
  { ROLE_TRAILER,
    "(?<message>(?:Compilation failed|Failed to build device program|CompilerException ).*)" },
  /* NVIDIA */
  { ROLE_NOISE, "\\(\\): Warning: Function .* overriding noinline attribute" },
  { ROLE_MESSAGE, "\\(\\): " SEVERITY ": (?<message>.*)" },
  { ROLE_TRAILER, "ptxas fatal +: (?<message>Ptx assembly aborted.*)" },
  { ROLE_MESSAGE, "ptxas (?:[^;]*; )?(?<severity>error|fatal|warning) *: (?<message>.*)" },
  { ROLE_MESSAGE, "Error in processing command line: (?<message>.*)" },
  /* Any driver */
  { ROLE_NOISE, "(?:[\\w.]+: )?(?:fatal )?error: too many errors emitted" },
  { ROLE_TRAILER, "(?<message>\\d+ (?:warnings? and \\d+ )?errors? generated)" },
  { ROLE_TRAILER,
    "(?i:error): (?<message>(?:Compiler frontend failed|backend compiler failed|Failed to compile |Creating the executable).*)" },
  { ROLE_MESSAGE, "(?:[\\w.]+: |LLVM )?" SEVERITY ": (?<message>.+)" },
};

static const char *const input_names[] = {
  "input.cl", "<kernel>", "<source>", "<program source>", "BC-src-code",
};

gboolean
kiln_log_is_input_name (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (input_names); i++)
    if (g_str_equal (name, input_names[i]))
      return TRUE;

  /* Intel numbers its sources. */
  return name[strspn (name, "0123456789")] == '\0';
}

static GRegex *const *
get_regexes (void)
{
  static GRegex *regexes[G_N_ELEMENTS (dialects)];
  static gsize compiled;

  if (g_once_init_enter (&compiled))
    {
      for (gsize i = 0; i < G_N_ELEMENTS (dialects); i++)
        regexes[i] = g_regex_new (dialects[i].pattern, G_REGEX_ANCHORED | G_REGEX_RAW, 0, NULL);
      g_once_init_leave (&compiled, 1);
    }
  return regexes;
}

static guint
fetch_number (const GMatchInfo *match, const char *group)
{
  g_autofree char *digits = g_match_info_fetch_named (match, group);
  guint64 number = 0;

  if (digits != NULL)
    g_ascii_string_to_unsigned (digits, 10, 0, G_MAXUINT, &number, NULL);
  return number;
}

static KilnLogPosition
fetch_position (const GMatchInfo *match, const char *file, const char *line, const char *column)
{
  KilnLogPosition position = { g_match_info_fetch_named (match, file), fetch_number (match, line),
                               fetch_number (match, column) };

  if (position.file != NULL && (*position.file == '\0' || g_str_equal (position.file, "<unknown>")))
    g_clear_pointer (&position.file, g_free);
  return position;
}

static void
clear_entry (gpointer data)
{
  KilnLogEntry *entry = data;

  g_free (entry->message);
  g_free (entry->position.file);
  g_free (entry->spelling.file);
  g_free (entry->quote);
}

static Role
read_line (const char *line, KilnLogEntry *entry)
{
  for (gsize i = 0; i < G_N_ELEMENTS (dialects); i++)
    {
      g_autoptr (GMatchInfo) match = NULL;
      g_autofree char *severity = NULL;
      char initial;

      if (!g_regex_match (get_regexes ()[i], line, 0, &match))
        continue;

      severity = g_match_info_fetch_named (match, "severity");
      initial = severity != NULL ? g_ascii_tolower (*severity) : 'e';
      if (dialects[i].role == ROLE_NOISE || initial == 'r')
        return ROLE_NOISE;

      *entry = (KilnLogEntry){
        .severity = initial == 'w'   ? KILN_SEVERITY_WARNING
                    : initial == 'n' ? KILN_SEVERITY_NOTE
                                     : KILN_SEVERITY_ERROR,
        .message = g_strchomp (g_match_info_fetch_named (match, "message")),
        .position = fetch_position (match, "file", "line", "column"),
        .spelling = fetch_position (match, "sfile", "sline", "scolumn"),
      };
      return dialects[i].role;
    }
  return ROLE_NOISE;
}

static gboolean
is_caret_line (const char *line)
{
  return line != NULL && strchr (line, '^') != NULL &&
         line[strspn (line, " \t~^|0123456789")] == '\0';
}

static GPtrArray *
split_in_place (char *text)
{
  GPtrArray *lines = g_ptr_array_new ();

  while (*text != '\0')
    {
      char *end = strchrnul (text, '\n');
      char *next = end + (*end == '\n');

      end[end > text && end[-1] == '\r' ? -1 : 0] = '\0';
      g_ptr_array_add (lines, text);
      text = next;
    }
  g_ptr_array_add (lines, NULL);
  return lines;
}

GArray *
kiln_log_read_entries (const char *log)
{
  g_autofree char *text = kiln_text_for_display (log, strlen (log));
  g_autoptr (GPtrArray) lines = split_in_place (text);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (KilnLogEntry));
  KilnLogEntry trailer = { 0 };
  gboolean has_error = FALSE;

  g_array_set_clear_func (entries, clear_entry);
  for (char **line = (char **) lines->pdata; *line != NULL; line++)
    {
      KilnLogEntry entry = { 0 };
      Role role = read_line (*line, &entry);

      if (role == ROLE_MESSAGE)
        {
          /* A quoted source line may look like anything, a message included. */
          if (line[1] != NULL && is_caret_line (line[2]))
            {
              entry.quote = g_strdup (line[1]);
              line += 2;
            }
          has_error |= entry.severity == KILN_SEVERITY_ERROR;
          g_array_append_val (entries, entry);
        }
      else if (role == ROLE_TRAILER && trailer.message == NULL)
        trailer = entry;
      else
        clear_entry (&entry);
    }

  if (trailer.message != NULL && !has_error)
    g_array_append_val (entries, trailer);
  else
    clear_entry (&trailer);
  return entries;
}
