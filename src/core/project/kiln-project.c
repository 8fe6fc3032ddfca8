#include "config.h"

#include "core/project/kiln-project.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-error.h"
#include "core/kiln-keys.h"
#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "core/options/kiln-option-keys.h"
#include "core/project/kiln-capture-keys.h"
#include "core/project/kiln-folder-walk.h"
#include "core/project/kiln-project-spelling.h"
#include "core/project/kiln-recipe-keys.h"
#include "core/run/kiln-setup-keys.h"
#include "core/source/kiln-text.h"

#define FIRST_VERSION 1
#define FORMAT_VERSION 2
#define MAIN_GROUP "Kiln Project"
#define DEFAULT_PROFILE_KEY "DefaultProfile"
#define PROFILE_PREFIX "Profile "
#define SETUP_PREFIX "Run "
#define MAX_LISTED_SETUPS 40
#define FIRST_PROFILE "Default"
#define FOLDER_PROJECT "[" MAIN_GROUP "]\nVersion=2\nPrograms=.;\n"

struct _KilnProject
{
  GObject parent_instance;

  char *path;
  char *folder;
  char *checksum;
  char *flaw;
  gboolean is_folder;
  guint version; /* The file had this version when it was opened. */
  GPtrArray *recipes;
  KilnCapture *capture;
  GHashTable *step_index;
  KilnTextFormat format;
  GKeyFile *keys; /* @keys is the only state, so that unknown keys and comments survive. */
};

G_DEFINE_FINAL_TYPE (KilnProject, kiln_project, G_TYPE_OBJECT)

static void
kiln_project_finalize (GObject *object)
{
  KilnProject *self = KILN_PROJECT (object);

  g_free (self->path);
  g_free (self->folder);
  g_free (self->checksum);
  g_free (self->flaw);
  g_clear_pointer (&self->recipes, g_ptr_array_unref);
  g_clear_pointer (&self->capture, kiln_capture_unref);
  g_hash_table_unref (self->step_index);
  g_key_file_unref (self->keys);

  G_OBJECT_CLASS (kiln_project_parent_class)->finalize (object);
}

static void
kiln_project_class_init (KilnProjectClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_project_finalize;
}

static void
kiln_project_init (KilnProject *self)
{
  self->keys = g_key_file_new ();
  self->step_index = kiln_setup_index_steps (self->keys);
}

static void
index_steps (KilnProject *self)
{
  g_hash_table_unref (self->step_index);
  self->step_index = kiln_setup_index_steps (self->keys);
}

gboolean
kiln_path_is_project (const char *path)
{
  const char *extension = strrchr (path, '.');

  return extension != NULL && g_ascii_strcasecmp (extension, ".kiln") == 0;
}

/* Returns the project file that speaks for @folder, or the path at which to save one. */
static char *
choose_file (const char *folder)
{
  g_autoptr (GPtrArray) projects = kiln_folder_list_projects (folder);
  g_autofree char *name = g_path_get_basename (folder);

  if (projects->len == 1)
    return g_ptr_array_steal_index (projects, 0);
  return g_strconcat (folder, *name == '/' ? "project" : "/", *name == '/' ? "" : name, ".kiln",
                      NULL);
}

static KilnProject *
create (const char *path)
{
  KilnProject *self = g_object_new (KILN_TYPE_PROJECT, NULL);

  self->path = kiln_path_normalize (path, NULL);
  self->is_folder = g_file_test (self->path, G_FILE_TEST_IS_DIR);
  if (self->is_folder)
    kiln_take_string (&self->path, choose_file (self->path));
  self->folder = g_path_get_dirname (self->path);
  return self;
}

KilnProject *
kiln_project_new (const char *path, const char *entry)
{
  KilnProject *self = create (path);
  g_autofree char *source = kiln_path_normalize (entry, self->folder);
  g_autofree char *name = kiln_path_relative (source, self->folder);

  self->version = FIRST_VERSION;
  self->recipes = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_recipe_free);
  g_ptr_array_add (self->recipes, kiln_recipe_new (name, source));
  g_key_file_set_integer (self->keys, MAIN_GROUP, "Version", FIRST_VERSION);
  g_key_file_set_string (self->keys, MAIN_GROUP, "Entry", name);
  return self;
}

static gboolean
check_version (KilnProject *self, GError **error)
{
  g_autofree char *text = g_key_file_get_value (self->keys, MAIN_GROUP, "Version", NULL);

  if (text == NULL)
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
                   _ ("it needs a [%s] group with a line such as Version=%d"), MAIN_GROUP,
                   FIRST_VERSION);
      return FALSE;
    }
  self->version = kiln_keys_parse_version (g_strstrip (text), FORMAT_VERSION, error);
  return self->version > 0;
}

static gboolean
read_recipes (KilnProject *self, GError **error)
{
  g_autoptr (KilnOptions) options = kiln_project_dup_options (self, NULL, NULL);
  const KilnRecipeKeys keys = { .keys = self->keys,
                                .main_group = MAIN_GROUP,
                                .folder = self->folder,
                                .options = options,
                                .is_version_1 = self->version == FIRST_VERSION,
                                .takes_folder = self->is_folder };

  self->recipes = kiln_recipe_keys_read (&keys, error);
  return self->recipes != NULL;
}

static gboolean
read_capture (KilnProject *self, GError **error)
{
  GError *cause = NULL;

  if (self->version > FIRST_VERSION)
    self->capture = kiln_capture_read_keys (self->keys, &cause);
  if (cause != NULL)
    g_propagate_error (error, cause);
  return cause == NULL;
}

static gboolean
read_keys (KilnProject *self, GBytes *raw, GError **error)
{
  g_autofree char *typed = kiln_text_decode (raw, &self->format, error);
  g_autofree char *text = typed != NULL ? kiln_project_respell (typed, &self->flaw) : NULL;
  g_auto (GStrv) devices = NULL;
  g_auto (GStrv) profiles = NULL;

  if (text == NULL ||
      !g_key_file_load_from_data (self->keys, text, -1,
                                  G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, error) ||
      !check_version (self, error) ||
      (devices = kiln_keys_dup_list (self->keys, MAIN_GROUP, "Devices", error)) == NULL)
    return FALSE;

  profiles = kiln_project_dup_profiles (self);
  for (gsize i = 0; profiles[i] != NULL; i++)
    {
      g_autoptr (KilnOptions) options = kiln_project_dup_options (self, profiles[i], error);

      if (options == NULL)
        {
          g_prefix_error (error, "[" PROFILE_PREFIX "%s]: ", profiles[i]);
          return FALSE;
        }
    }
  index_steps (self);
  return read_capture (self, error) && read_recipes (self, error);
}

/* Takes @created. */
static KilnProject *
parse (KilnProject *created, const char *path, GBytes *raw, GError **error)
{
  g_autoptr (KilnProject) self = created;
  gboolean has_file = !self->is_folder || g_file_test (self->path, G_FILE_TEST_EXISTS);
  g_autofree char *name = g_filename_display_name (self->is_folder && has_file ? self->path : path);

  self->checksum = kiln_text_checksum (raw);
  if (read_keys (self, raw, error))
    return g_steal_pointer (&self);

  /* If Version or Entry is missing because it is misspelt, the error should say so. */
  if (self->flaw != NULL && error != NULL &&
      g_error_matches (*error, KILN_ERROR, KILN_ERROR_PROJECT))
    kiln_take_string (&(*error)->message,
                      g_strdup_printf ("%s (%s)", (*error)->message, self->flaw));
  g_prefix_error (
      error, has_file ? _ ("Cannot open the project “%s”: ") : _ ("Cannot open the folder “%s”: "),
      name);
  return NULL;
}

KilnProject *
kiln_project_load (const char *path, GError **error)
{
  g_autoptr (KilnProject) self = create (path);
  g_autoptr (GBytes) raw = NULL;

  if (self->is_folder && !g_file_test (self->path, G_FILE_TEST_EXISTS))
    raw = g_bytes_new_static (FOLDER_PROJECT, strlen (FOLDER_PROJECT));
  else
    raw = kiln_text_read (self->is_folder ? self->path : path, error);
  return raw != NULL ? parse (g_steal_pointer (&self), path, raw, error) : NULL;
}

KilnProject *
kiln_project_parse (const char *path, GBytes *raw, GError **error)
{
  return parse (create (path), path, raw, error);
}

gboolean
kiln_project_check (KilnProject *self, GError **error)
{
  g_autofree char *name = g_filename_display_basename (self->path);

  if (self->flaw != NULL)
    g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT, "%s, %s", name, self->flaw);
  return self->flaw == NULL;
}

const char *
kiln_project_get_checksum (KilnProject *self)
{
  return self->checksum;
}

void
kiln_project_set_checksum (KilnProject *self, const char *checksum)
{
  kiln_take_string (&self->checksum, g_strdup (checksum));
}

void
kiln_project_check_again (KilnProject *self, const char *written)
{
  g_clear_pointer (&self->flaw, g_free);
  g_free (kiln_project_respell (written, &self->flaw));
}

char *
kiln_project_to_data (KilnProject *self)
{
  return g_key_file_to_data (self->keys, NULL, NULL);
}

GBytes *
kiln_project_to_bytes (KilnProject *self)
{
  g_autofree char *text = kiln_project_to_data (self);
  GBytes *bytes = kiln_text_encode (text, &self->format, NULL);

  /* UTF-8 has every character that the file's own encoding may lack. */
  return bytes != NULL ? bytes : kiln_text_encode (text, &(KilnTextFormat){ 0 }, NULL);
}

const char *
kiln_project_get_path (KilnProject *self)
{
  return self->path;
}

const char *
kiln_project_get_folder (KilnProject *self)
{
  return self->folder;
}

const char *
kiln_project_get_location (KilnProject *self)
{
  return self->is_folder ? self->folder : self->path;
}

GPtrArray *
kiln_project_get_recipes (KilnProject *self)
{
  return self->recipes;
}

KilnCapture *
kiln_project_get_capture (KilnProject *self)
{
  return self->capture;
}

gboolean
kiln_project_searches (KilnProject *self)
{
  return self->is_folder || (self->version > FIRST_VERSION &&
                             g_key_file_has_key (self->keys, MAIN_GROUP, "Programs", NULL));
}

gboolean
kiln_project_has_default_program (KilnProject *self)
{
  g_autofree char *entry = g_key_file_get_value (self->keys, MAIN_GROUP, "Entry", NULL);

  return self->recipes->len == 1 || (entry != NULL && *g_strstrip (entry) != '\0');
}

GStrv
kiln_project_dup_devices (KilnProject *self)
{
  GStrv devices = kiln_keys_dup_list (self->keys, MAIN_GROUP, "Devices", NULL);

  for (gsize i = 0; devices[i] != NULL; i++)
    g_strstrip (devices[i]);
  return devices;
}

void
kiln_project_set_devices (KilnProject *self, const char *const *devices)
{
  kiln_keys_set_list (self->keys, MAIN_GROUP, "Devices", devices);
}

GStrv
kiln_project_dup_profiles (KilnProject *self)
{
  g_autoptr (GStrvBuilder) profiles = g_strv_builder_new ();
  g_auto (GStrv) groups = g_key_file_get_groups (self->keys, NULL);
  gboolean any = FALSE;

  for (gsize i = 0; groups[i] != NULL; i++)
    if (g_str_has_prefix (groups[i], PROFILE_PREFIX))
      {
        g_strv_builder_add (profiles, groups[i] + strlen (PROFILE_PREFIX));
        any = TRUE;
      }
  if (!any)
    g_strv_builder_add (profiles, FIRST_PROFILE);
  return g_strv_builder_end (profiles);
}

char *
kiln_project_dup_default_profile (KilnProject *self)
{
  g_auto (GStrv) profiles = kiln_project_dup_profiles (self);
  g_autofree char *chosen =
      kiln_keys_dup_string (self->keys, MAIN_GROUP, DEFAULT_PROFILE_KEY, NULL);

  if (chosen != NULL && g_strv_contains ((const char *const *) profiles, g_strchomp (chosen)))
    return g_steal_pointer (&chosen);

  for (gsize i = 0; chosen != NULL && profiles[i] != NULL; i++)
    if (g_ascii_strcasecmp (profiles[i], chosen) == 0)
      return g_strdup (profiles[i]);
  return g_strdup (profiles[0]);
}

void
kiln_project_set_default_profile (KilnProject *self, const char *profile)
{
  g_key_file_set_string (self->keys, MAIN_GROUP, DEFAULT_PROFILE_KEY, profile);
}

void
kiln_project_remove_profile (KilnProject *self, const char *profile)
{
  g_autofree char *group = g_strconcat (PROFILE_PREFIX, profile, NULL);
  g_autofree char *chosen =
      kiln_keys_dup_string (self->keys, MAIN_GROUP, DEFAULT_PROFILE_KEY, NULL);

  g_key_file_remove_group (self->keys, group, NULL);
  if (g_strcmp0 (chosen, profile) == 0)
    g_key_file_remove_key (self->keys, MAIN_GROUP, DEFAULT_PROFILE_KEY, NULL);
}

void
kiln_project_spell_out_profile (KilnProject *self, const char *profile)
{
  g_autofree char *group = g_strconcat (PROFILE_PREFIX, profile, NULL);

  if (!g_key_file_has_group (self->keys, group))
    g_key_file_set_string (self->keys, group, "Options", "");
}

KilnOptions *
kiln_project_dup_options (KilnProject *self, const char *profile, GError **error)
{
  g_autofree char *name =
      profile != NULL ? g_strdup (profile) : kiln_project_dup_default_profile (self);
  g_autofree char *group = g_strconcat (PROFILE_PREFIX, name, NULL);
  g_auto (GStrv) profiles = kiln_project_dup_profiles (self);

  if (!g_strv_contains ((const char *const *) profiles, name))
    {
      g_autofree char *known = g_strjoinv (", ", profiles);

      g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
                   _ ("The project has no profile “%s”; it has: %s"), name, known);
      return NULL;
    }

  return kiln_option_keys_read (&(KilnOptionKeys){ self->keys, MAIN_GROUP, group, self->folder },
                                error);
}

static gboolean
is_group_name (const char *name)
{
  for (const char *p = name; *p != '\0'; p++)
    if (*p == '[' || *p == ']' || g_ascii_iscntrl (*p))
      return FALSE;
  return *name != '\0' && *name != ' ' && !g_str_has_suffix (name, " ") &&
         g_utf8_validate (name, -1, NULL);
}

gboolean
kiln_project_set_options (KilnProject *self,
                          const char *profile,
                          const KilnOptions *options,
                          GError **error)
{
  g_autofree char *name =
      profile != NULL ? g_strdup (profile) : kiln_project_dup_default_profile (self);
  g_autofree char *group = g_strconcat (PROFILE_PREFIX, name, NULL);

  if (!is_group_name (name))
    {
      g_set_error_literal (
          error, KILN_ERROR, KILN_ERROR_PROJECT,
          _ ("A profile needs a name, without square brackets or spaces at its ends"));
      return FALSE;
    }

  kiln_option_keys_write (&(KilnOptionKeys){ self->keys, MAIN_GROUP, group, self->folder },
                          options);
  return TRUE;
}

GStrv
kiln_project_dup_setups (KilnProject *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_auto (GStrv) groups = g_key_file_get_groups (self->keys, NULL);

  for (gsize i = 0; groups[i] != NULL; i++)
    if (g_str_has_prefix (groups[i], SETUP_PREFIX))
      g_strv_builder_add (names, groups[i] + strlen (SETUP_PREFIX));
  return g_strv_builder_end (names);
}

static KilnSetup *
read_setup (KilnProject *self, const char *name, GError **error)
{
  g_autofree char *group = g_strconcat (SETUP_PREFIX, name, NULL);
  KilnSetup *setup = kiln_setup_read_keys (self->keys, self->step_index, group, error);

  if (setup == NULL)
    {
      g_prefix_error (error, "[%s]: ", group);
      return NULL;
    }
  setup->name = g_strdup (name);
  setup->folder = g_strdup (self->folder);
  return setup;
}

static gboolean
has_setup (KilnProject *self, const char *name)
{
  g_autofree char *group = g_strconcat (SETUP_PREFIX, name, NULL);

  return g_key_file_has_group (self->keys, group);
}

/* Returns the name of the set-up for the launch whose number is @text, or else @text. */
static const char *
name_launch (KilnProject *self, const char *text)
{
  guint64 number;

  if (self->capture != NULL && g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT, &number, NULL))
    for (guint i = 0; i < self->capture->launches->len; i++)
      {
        const KilnRecordedLaunch *launch = self->capture->launches->pdata[i];

        if (launch->number == number)
          return launch->setup;
      }
  return text;
}

KilnSetup *
kiln_project_dup_setup (KilnProject *self, const char *name, GError **error)
{
  const char *chosen = name == NULL || has_setup (self, name) ? name : name_launch (self, name);
  g_auto (GStrv) names = NULL;
  g_autofree char *known = NULL;

  if (chosen != NULL && has_setup (self, chosen))
    return read_setup (self, chosen, error);

  names = kiln_project_dup_setups (self);
  if (name == NULL && names[0] != NULL)
    return read_setup (self, names[0], error);

  known = kiln_names_join ((const char *const *) names, MAX_LISTED_SETUPS);
  if (names[0] == NULL)
    g_set_error_literal (error, KILN_ERROR, KILN_ERROR_PROJECT,
                         _ ("The project has no run set-up"));
  else
    g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
                 _ ("The project has no run set-up “%s”; it has: %s"), name, known);
  return NULL;
}

/* A file of version 1 goes back to that once no set-up needs more, so older releases can read it.
 */
static void
restore_version (KilnProject *self)
{
  g_auto (GStrv) names = NULL;

  if (self->version == (guint) g_key_file_get_integer (self->keys, MAIN_GROUP, "Version", NULL))
    return;

  names = kiln_project_dup_setups (self);
  for (char **name = names; *name != NULL; name++)
    {
      g_autoptr (KilnSetup) setup = kiln_project_dup_setup (self, *name, NULL);

      if (setup == NULL || kiln_setup_needs_version_2 (setup))
        return;
    }
  g_key_file_set_integer (self->keys, MAIN_GROUP, "Version", (int) self->version);
}

gboolean
kiln_project_set_setup (KilnProject *self, const KilnSetup *setup, GError **error)
{
  const char *name = setup->name != NULL ? setup->name : setup->kernel;
  g_autofree char *group = g_strconcat (SETUP_PREFIX, name, NULL);
  g_autoptr (KilnSetup) moved = kiln_setup_copy (setup);

  if (name == NULL || !is_group_name (name))
    {
      g_set_error_literal (
          error, KILN_ERROR, KILN_ERROR_PROJECT,
          _ ("A run set-up needs a name, without square brackets or spaces at its ends"));
      return FALSE;
    }

  /* A new set-up must not inherit steps that have lost their run. */
  if (!has_setup (self, name))
    kiln_setup_remove_keys (self->keys, group);
  kiln_setup_move (moved, self->folder);
  if (!kiln_setup_write_keys (moved, self->keys, group, error))
    return FALSE;

  index_steps (self);
  if (kiln_setup_needs_version_2 (moved))
    g_key_file_set_integer (self->keys, MAIN_GROUP, "Version", FORMAT_VERSION);
  else
    restore_version (self);
  return TRUE;
}

void
kiln_project_remove_setup (KilnProject *self, const char *name)
{
  g_autofree char *group = g_strconcat (SETUP_PREFIX, name, NULL);

  kiln_setup_remove_keys (self->keys, group);
  index_steps (self);
  restore_version (self);
}
