#include "config.h"

#include "kiln-session-state.h"

#include <glib/gi18n.h>

#include "kiln-error.h"

#define FORMAT_VERSION 1
#define MAIN_GROUP "Kiln Session"
#define TAB_PREFIX "Tab "
#define PROGRAM_PREFIX "Program "

static const char *const encodings[] = {
  [KILN_ENCODING_UTF8] = "UTF-8",
  [KILN_ENCODING_LATIN1] = "ISO-8859-1",
  [KILN_ENCODING_UTF16LE] = "UTF-16LE",
  [KILN_ENCODING_UTF16BE] = "UTF-16BE",
  NULL,
};

static const char *const line_ends[] = {
  [KILN_LINE_END_LF] = "LF",
  [KILN_LINE_END_CRLF] = "CRLF",
  [KILN_LINE_END_CR] = "CR",
  [KILN_LINE_END_MIXED] = "LF", /* its draft holds the other kinds */
  NULL,
};

static const char *const option_kinds[] = {
  [KILN_OPTION_DEFINE] = "define",
  [KILN_OPTION_UNDEFINE] = "undefine",
  [KILN_OPTION_INCLUDE_PATH] = "include-path",
  [KILN_OPTION_INCLUDE_FILE] = "include-file",
  [KILN_OPTION_STANDARD] = "standard",
  [KILN_OPTION_SWITCH] = "switch",
  [KILN_OPTION_VENDOR_SWITCH] = "vendor-switch",
  [KILN_OPTION_OTHER] = "other",
  [KILN_OPTION_VERBATIM] = "verbatim",
  NULL,
};

static void
tab_free (KilnTabState *tab)
{
  g_free (tab->path);
  g_free (tab->draft);
  g_free (tab->checksum);
  g_free (tab->text);
  g_free (tab);
}

static void
program_free (KilnProgramState *program)
{
  g_free (program->path);
  g_free (program->profile);
  g_free (program->setups);
  g_free (program->chosen_setup);
  g_clear_pointer (&program->options, kiln_options_free);
  g_free (program->draft);
  g_free (program->checksum);
  g_clear_object (&program->project);
  g_free (program);
}

KilnSessionState *
kiln_session_state_new (void)
{
  KilnSessionState *self = g_new0 (KilnSessionState, 1);

  self->tabs = g_ptr_array_new_with_free_func ((GDestroyNotify) tab_free);
  self->programs = g_ptr_array_new_with_free_func ((GDestroyNotify) program_free);
  return self;
}

void
kiln_session_state_free (KilnSessionState *self)
{
  g_ptr_array_unref (self->tabs);
  g_ptr_array_unref (self->programs);
  g_strfreev (self->devices);
  g_free (self);
}

KilnTabState *
kiln_session_state_add_tab (KilnSessionState *self)
{
  KilnTabState *tab = g_new0 (KilnTabState, 1);

  g_ptr_array_add (self->tabs, tab);
  return tab;
}

KilnProgramState *
kiln_session_state_add_program (KilnSessionState *self)
{
  KilnProgramState *program = g_new0 (KilnProgramState, 1);

  g_ptr_array_add (self->programs, program);
  return program;
}

gboolean
kiln_session_state_has_drafts (const KilnSessionState *self)
{
  for (guint i = 0; i < self->tabs->len; i++)
    if (((KilnTabState *) g_ptr_array_index (self->tabs, i))->draft != NULL)
      return TRUE;
  for (guint i = 0; i < self->programs->len; i++)
    if (((KilnProgramState *) g_ptr_array_index (self->programs, i))->draft != NULL)
      return TRUE;
  return FALSE;
}

/* A key file holds only UTF-8, and a path may be any bytes. */
static char *
escape (const char *value)
{
  return g_uri_escape_string (value, "/:=,+()[]", TRUE);
}

static void
set_string (GKeyFile *file, const char *group, const char *key, const char *value)
{
  g_autofree char *escaped = value != NULL ? escape (value) : NULL;

  if (escaped != NULL)
    g_key_file_set_value (file, group, key, escaped);
}

static void
set_list (GKeyFile *file, const char *group, const char *key, GStrv values)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (gsize i = 0; values[i] != NULL; i++)
    {
      g_autofree char *escaped = escape (values[i]);

      g_string_append_printf (list, "%s;", escaped);
    }
  g_key_file_set_value (file, group, key, list->str);
}

static void
set_flag (GKeyFile *file, const char *group, const char *key, gboolean value)
{
  if (value)
    g_key_file_set_boolean (file, group, key, TRUE);
}

static void
write_tab (GKeyFile *file, const char *group, const KilnTabState *tab)
{
  set_string (file, group, "Path", tab->path);
  set_flag (file, group, "Untitled", tab->untitled);
  set_flag (file, group, "InFront", tab->in_front);
  g_key_file_set_uint64 (file, group, "Line", tab->cursor.line);
  g_key_file_set_uint64 (file, group, "Character", tab->cursor.character);
  if (tab->draft == NULL)
    return;

  set_string (file, group, "Draft", tab->draft);
  set_string (file, group, "Encoding", encodings[tab->format.encoding]);
  set_string (file, group, "LineEnd", line_ends[tab->format.line_end]);
  set_flag (file, group, "BOM", tab->format.bom);
  set_string (file, group, "Checksum", tab->checksum);
}

static void
write_program (GKeyFile *file, const char *group, const KilnProgramState *program)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) options = NULL;

  for (guint i = 0; i < kiln_options_get_length (program->options); i++)
    {
      const KilnOption *option = kiln_options_get (program->options, i);
      g_autofree char *item = g_strconcat (option_kinds[option->kind], ":", option->value, NULL);

      g_strv_builder_add (builder, item);
    }
  options = g_strv_builder_end (builder);

  set_string (file, group, "Path", program->path);
  set_flag (file, group, "Project", program->is_project);
  set_flag (file, group, "Active", program->active);
  set_string (file, group, "Profile", program->profile);
  set_list (file, group, "Options", options);
  set_string (file, group, "Setups", program->setups);
  set_string (file, group, "ChosenSetup", program->chosen_setup);
  set_string (file, group, "Draft", program->draft);
  set_string (file, group, "Checksum", program->checksum);
}

char *
kiln_session_state_to_data (const KilnSessionState *self)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  g_key_file_set_integer (file, MAIN_GROUP, "Version", FORMAT_VERSION);
  set_list (file, MAIN_GROUP, "Devices", self->devices);
  for (guint i = 0; i < self->tabs->len; i++)
    {
      g_autofree char *group = g_strdup_printf (TAB_PREFIX "%u", i + 1);

      write_tab (file, group, g_ptr_array_index (self->tabs, i));
    }
  for (guint i = 0; i < self->programs->len; i++)
    {
      g_autofree char *group = g_strdup_printf (PROGRAM_PREFIX "%u", i + 1);

      write_program (file, group, g_ptr_array_index (self->programs, i));
    }

  /* It comes last, and so shows that the file is whole. */
  g_key_file_set_boolean (file, "End", "Complete", TRUE);
  return g_key_file_to_data (file, NULL, NULL);
}

/* Reads one group after another, and remembers whether any value made no sense. */
typedef struct
{
  GKeyFile *file;
  const char *group;
  gboolean damaged;
} Reader;

static char *
unescape (Reader *reader, const char *escaped)
{
  char *value = g_uri_unescape_string (escaped, NULL);

  reader->damaged |= escaped != NULL && value == NULL;
  return value;
}

static char *
get_string (Reader *reader, const char *key)
{
  g_autofree char *escaped = g_key_file_get_value (reader->file, reader->group, key, NULL);

  return unescape (reader, escaped);
}

static GStrv
get_list (Reader *reader, const char *key)
{
  g_auto (GStrv) items = g_key_file_get_string_list (reader->file, reader->group, key, NULL, NULL);
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();

  for (gsize i = 0; items != NULL && items[i] != NULL; i++)
    {
      g_autofree char *value = unescape (reader, items[i]);

      if (value != NULL)
        g_strv_builder_add (values, value);
    }
  return g_strv_builder_end (values);
}

static gboolean
get_flag (Reader *reader, const char *key)
{
  return g_key_file_get_boolean (reader->file, reader->group, key, NULL);
}

static guint
get_number (Reader *reader, const char *key)
{
  int number = g_key_file_get_integer (reader->file, reader->group, key, NULL);

  return MAX (number, 0);
}

static char *
get_path (Reader *reader)
{
  char *path = get_string (reader, "Path");

  reader->damaged |= path == NULL || !g_path_is_absolute (path);
  return path;
}

static guint
find_name (Reader *reader, const char *const *names, const char *name)
{
  for (guint i = 0; names[i] != NULL; i++)
    if (g_strcmp0 (names[i], name) == 0)
      return i;
  reader->damaged = TRUE;
  return 0;
}

static guint
get_choice (Reader *reader, const char *key, const char *const *names)
{
  g_autofree char *name = get_string (reader, key);

  return find_name (reader, names, name);
}

static void
read_tab (Reader *reader, KilnTabState *tab)
{
  tab->path = get_path (reader);
  tab->untitled = get_flag (reader, "Untitled");
  tab->in_front = get_flag (reader, "InFront");
  tab->cursor = (KilnPosition){ get_number (reader, "Line"), get_number (reader, "Character") };
  tab->draft = get_string (reader, "Draft");
  if (tab->draft == NULL)
    return;

  reader->damaged |= strchr (tab->draft, '/') != NULL;
  tab->format.encoding = get_choice (reader, "Encoding", encodings);
  tab->format.line_end = get_choice (reader, "LineEnd", line_ends);
  tab->format.bom = get_flag (reader, "BOM");
  tab->checksum = get_string (reader, "Checksum");
}

static void
read_program (Reader *reader, KilnProgramState *program)
{
  g_auto (GStrv) options = get_list (reader, "Options");

  program->path = get_path (reader);
  program->is_project = get_flag (reader, "Project");
  program->active = get_flag (reader, "Active");
  program->profile = get_string (reader, "Profile");
  program->setups = get_string (reader, "Setups");
  program->chosen_setup = get_string (reader, "ChosenSetup");
  program->draft = get_string (reader, "Draft");
  program->checksum = get_string (reader, "Checksum");

  program->options = kiln_options_new ();
  for (gsize i = 0; options[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (options[i], ":", 2);
      KilnOptionKind kind = find_name (reader, option_kinds, parts[0]);

      if (g_strv_length (parts) != 2 || !kiln_options_add (program->options, kind, parts[1], NULL))
        reader->damaged = TRUE;
    }
}

KilnSessionState *
kiln_session_state_parse (GBytes *data, GError **error)
{
  g_autoptr (KilnSessionState) self = kiln_session_state_new ();
  g_autoptr (GKeyFile) file = g_key_file_new ();
  Reader reader = { file, MAIN_GROUP };
  g_auto (GStrv) groups = NULL;
  guint version;

  reader.damaged = g_bytes_get_size (data) == 0 ||
                   !g_key_file_load_from_bytes (file, data, G_KEY_FILE_NONE, NULL);
  version = get_number (&reader, "Version");
  if (version > FORMAT_VERSION)
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_NEWER_VERSION,
                   _ ("It has format version %u, from a newer Kiln."), version);
      return NULL;
    }

  self->devices = get_list (&reader, "Devices");
  groups = g_key_file_get_groups (file, NULL);
  for (gsize i = 0; groups[i] != NULL; i++)
    {
      reader.group = groups[i];
      if (g_str_has_prefix (reader.group, TAB_PREFIX))
        read_tab (&reader, kiln_session_state_add_tab (self));
      else if (g_str_has_prefix (reader.group, PROGRAM_PREFIX))
        read_program (&reader, kiln_session_state_add_program (self));
    }

  if (version > 0 && !reader.damaged && g_key_file_get_boolean (file, "End", "Complete", NULL))
    return g_steal_pointer (&self);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("It is damaged."));
  return NULL;
}
