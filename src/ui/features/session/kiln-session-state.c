#include "ui/features/session/kiln-session-state.h"

#include "ui/documents/kiln-state-file.h"

/* Version 1 reads as version 2 with no log, and as a window that was not dismissed. */
#define FORMAT_VERSION 2
#define MAIN_GROUP "Kiln Session"
#define LOG_GROUP "Log"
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
  g_free (program->name);
  g_free (program->chosen_setup);
  g_clear_pointer (&program->options, kiln_options_free);
  g_free (program->draft);
  g_free (program->checksum);
  g_clear_object (&program->project);
  g_free (program);
}

void
kiln_log_state_clear (KilnLogState *log)
{
  g_free (log->draft);
  g_free (log->source);
  g_free (log->options);
  g_free (log->text);
  *log = (KilnLogState){ 0 };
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
  kiln_log_state_clear (&self->log);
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

gboolean
kiln_session_state_is_empty (const KilnSessionState *self)
{
  return self->tabs->len == 0 && self->programs->len == 0 && self->log.draft == NULL;
}

void
kiln_session_state_remove_tab (KilnSessionState *self, guint index)
{
  const KilnTabState *tab = g_ptr_array_index (self->tabs, index);

  for (guint i = self->programs->len; i-- > 0;)
    {
      const KilnProgramState *program = g_ptr_array_index (self->programs, i);

      if (!program->is_project && g_str_equal (program->path, tab->path))
        g_ptr_array_remove_index (self->programs, i);
    }
  if (g_strcmp0 (self->log.source, tab->path) == 0)
    g_clear_pointer (&self->log.source, g_free);
  g_ptr_array_remove_index (self->tabs, index);
}

void
kiln_session_state_discard_drafts (KilnSessionState *self)
{
  for (guint i = self->tabs->len; i-- > 0;)
    {
      KilnTabState *tab = g_ptr_array_index (self->tabs, i);

      g_clear_pointer (&tab->draft, g_free);
      if (tab->untitled)
        kiln_session_state_remove_tab (self, i);
    }
  for (guint i = 0; i < self->programs->len; i++)
    {
      KilnProgramState *program = g_ptr_array_index (self->programs, i);

      g_clear_pointer (&program->draft, g_free);
      g_clear_pointer (&program->checksum, g_free);
    }
}

static void
write_tab (KilnStateFile *file, const KilnTabState *tab)
{
  kiln_state_file_set_string (file, "Path", tab->path);
  kiln_state_file_set_flag (file, "Untitled", tab->untitled);
  kiln_state_file_set_flag (file, "InFront", tab->in_front);
  kiln_state_file_set_number (file, "Line", tab->cursor.line);
  kiln_state_file_set_number (file, "Character", tab->cursor.character);
  if (tab->draft == NULL)
    return;

  kiln_state_file_set_string (file, "Draft", tab->draft);
  kiln_state_file_set_string (file, "Encoding", encodings[tab->format.encoding]);
  kiln_state_file_set_string (file, "LineEnd", line_ends[tab->format.line_end]);
  kiln_state_file_set_flag (file, "BOM", tab->format.bom);
  kiln_state_file_set_string (file, "Checksum", tab->checksum);
}

static void
write_program (KilnStateFile *file, const KilnProgramState *program)
{
  kiln_state_file_set_string (file, "Path", program->path);
  kiln_state_file_set_flag (file, "Project", program->is_project);
  kiln_state_file_set_flag (file, "Active", program->active);
  kiln_state_file_set_string (file, "Name", program->name);
  kiln_state_file_set_string (file, "Profile", program->profile);
  kiln_state_file_set_options (file, "Options", program->options);
  kiln_state_file_set_string (file, "Setups", program->setups);
  kiln_state_file_set_string (file, "ChosenSetup", program->chosen_setup);
  kiln_state_file_set_string (file, "Draft", program->draft);
  kiln_state_file_set_string (file, "Checksum", program->checksum);
}

char *
kiln_session_state_to_data (const KilnSessionState *self)
{
  g_auto (KilnStateFile) file = { 0 };

  kiln_state_file_init (&file, MAIN_GROUP, FORMAT_VERSION);
  kiln_state_file_set_list (&file, "Devices", self->devices);
  kiln_state_file_set_flag (&file, "Dismissed", self->dismissed);
  for (guint i = 0; i < self->tabs->len; i++)
    {
      g_autofree char *group = g_strdup_printf (TAB_PREFIX "%u", i + 1);

      file.group = group;
      write_tab (&file, g_ptr_array_index (self->tabs, i));
    }
  for (guint i = 0; i < self->programs->len; i++)
    {
      g_autofree char *group = g_strdup_printf (PROGRAM_PREFIX "%u", i + 1);

      file.group = group;
      write_program (&file, g_ptr_array_index (self->programs, i));
    }

  file.group = LOG_GROUP;
  kiln_state_file_set_string (&file, "Draft", self->log.draft);
  kiln_state_file_set_string (&file, "Source", self->log.source);
  kiln_state_file_set_string (&file, "Options", self->log.options);
  return kiln_state_file_to_data (&file);
}

static char *
read_path (KilnStateFile *file)
{
  char *path = kiln_state_file_dup_string (file, "Path");

  file->damaged |= path == NULL || !g_path_is_absolute (path);
  return path;
}

static char *
read_draft_name (KilnStateFile *file)
{
  char *name = kiln_state_file_dup_string (file, "Draft");

  file->damaged |= name != NULL && (strchr (name, '/') != NULL || !g_str_has_suffix (name, ".txt"));
  return name;
}

static void
read_tab (KilnStateFile *file, KilnSessionState *self)
{
  KilnTabState *tab = kiln_session_state_add_tab (self);

  tab->path = read_path (file);
  tab->untitled = kiln_state_file_get_flag (file, "Untitled");
  tab->in_front = kiln_state_file_get_flag (file, "InFront");
  tab->cursor.line = kiln_state_file_get_number (file, "Line");
  tab->cursor.character = kiln_state_file_get_number (file, "Character");
  tab->draft = read_draft_name (file);
  if (tab->draft != NULL)
    {
      tab->format.encoding = kiln_state_file_get_choice (file, "Encoding", encodings);
      tab->format.line_end = kiln_state_file_get_choice (file, "LineEnd", line_ends);
      tab->format.bom = kiln_state_file_get_flag (file, "BOM");
      tab->checksum = kiln_state_file_dup_string (file, "Checksum");
    }
  if (file->damaged)
    g_ptr_array_remove (self->tabs, tab);
}

static void
read_program (KilnStateFile *file, KilnSessionState *self)
{
  KilnProgramState *program = kiln_session_state_add_program (self);

  program->path = read_path (file);
  program->is_project = kiln_state_file_get_flag (file, "Project");
  program->active = kiln_state_file_get_flag (file, "Active");
  program->name = kiln_state_file_dup_string (file, "Name");
  program->profile = kiln_state_file_dup_string (file, "Profile");
  program->options = kiln_state_file_dup_options (file, "Options");
  program->setups = kiln_state_file_dup_string (file, "Setups");
  program->chosen_setup = kiln_state_file_dup_string (file, "ChosenSetup");
  program->draft = kiln_state_file_dup_string (file, "Draft");
  program->checksum = kiln_state_file_dup_string (file, "Checksum");
  if (file->damaged)
    g_ptr_array_remove (self->programs, program);
}

static void
read_log (KilnStateFile *file, KilnLogState *log)
{
  log->draft = read_draft_name (file);
  log->source = kiln_state_file_dup_string (file, "Source");
  log->options = kiln_state_file_dup_string (file, "Options");
  if (file->damaged)
    kiln_log_state_clear (log);
}

KilnSessionState *
kiln_session_state_parse (GBytes *data, GError **error)
{
  g_auto (KilnStateFile) file = { 0 };
  g_auto (GStrv) groups = NULL;
  KilnSessionState *self;

  if (!kiln_state_file_load (&file, data, MAIN_GROUP, FORMAT_VERSION, error))
    return NULL;

  self = kiln_session_state_new ();
  self->devices = kiln_state_file_dup_list (&file, "Devices");
  self->dismissed = kiln_state_file_get_flag (&file, "Dismissed");
  self->incomplete = file.damaged;

  groups = g_key_file_get_groups (file.keys, NULL);
  for (gsize i = 0; groups[i] != NULL; i++)
    {
      file.group = groups[i];
      file.damaged = FALSE;
      if (g_str_has_prefix (file.group, TAB_PREFIX))
        read_tab (&file, self);
      else if (g_str_has_prefix (file.group, PROGRAM_PREFIX))
        read_program (&file, self);
      else if (g_str_equal (file.group, LOG_GROUP))
        read_log (&file, &self->log);
      self->incomplete |= file.damaged;
    }
  return self;
}
