#pragma once

#include <glib-object.h>

#include "core/project/kiln-capture.h"
#include "core/project/kiln-recipe.h"
#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

/* A KilnProject is a .kiln file. Paths are normalized here and relative in the file. */
#define KILN_TYPE_PROJECT (kiln_project_get_type ())
G_DECLARE_FINAL_TYPE (KilnProject, kiln_project, KILN, PROJECT, GObject)

gboolean kiln_path_is_project (const char *path);

/* Creates a project to be stored at @path, with one empty profile. */
KilnProject *kiln_project_new (const char *path, const char *entry);

/* Reads a project file or a folder, and finds its programs. A folder's own project file, if it has
 * one, gives the options and the set-ups. It blocks. */
KilnProject *kiln_project_load (const char *path, GError **error);

/* Reads a project as if the file at @path, or that of the folder at @path, held @raw. */
KilnProject *kiln_project_parse (const char *path, GBytes *raw, GError **error);

/* Fails if the file has a misspelt or doubled key or group, which could turn a test off. The error
 * gives the line and a suggestion. Such a project opens and builds, but must not be run. */
gboolean kiln_project_check (KilnProject *self, GError **error);

/* Looks for the flaw anew in the text that a save has @written, which may have moved or lost it. */
void kiln_project_check_again (KilnProject *self, const char *written);

/* Returns the kiln_text_checksum() of the file as it was last read or written, or NULL. */
const char *kiln_project_get_checksum (KilnProject *self);
void kiln_project_set_checksum (KilnProject *self, const char *checksum);

/* Returns the file's text, including its comments and the keys that Kiln does not know. */
char *kiln_project_to_data (KilnProject *self);

/* Returns the file's text in the encoding and with the line ends that the file had. */
GBytes *kiln_project_to_bytes (KilnProject *self);

const char *kiln_project_get_path (KilnProject *self);
const char *kiln_project_get_folder (KilnProject *self);

/* Returns what was opened, which is the folder or the file. A folder's file need not exist. */
const char *kiln_project_get_location (KilnProject *self);

/* Returns the KilnRecipes of the programs that were found when the project was read. There is at
 * least one, and they never change. */
GPtrArray *kiln_project_get_recipes (KilnProject *self);

/* Returns what the file said of its application when it was read, or NULL if it is no capture. */
KilnCapture *kiln_project_get_capture (KilnProject *self);

/* Returns whether its programs may depend on what lies in its folders. */
gboolean kiln_project_searches (KilnProject *self);

/* Returns whether the first program is meant where none is named: it is the Entry or the only one.
 */
gboolean kiln_project_has_default_program (KilnProject *self);

/* Returns the preferred devices, spelt as for --device. It never returns NULL. */
GStrv kiln_project_dup_devices (KilnProject *self);
void kiln_project_set_devices (KilnProject *self, const char *const *devices);

/* Returns the names of the profiles, of which there is always at least one. */
GStrv kiln_project_dup_profiles (KilnProject *self);
char *kiln_project_dup_default_profile (KilnProject *self);
void kiln_project_set_default_profile (KilnProject *self, const char *profile);
void kiln_project_remove_profile (KilnProject *self, const char *profile);

/* Gives @profile a group. The only profile of a project may lack one, and would then be lost as
 * soon as there is another. */
void kiln_project_spell_out_profile (KilnProject *self, const char *profile);

/* Returns the project's include paths and the options of @profile. A NULL @profile means the
 * default one. */
KilnOptions *kiln_project_dup_options (KilnProject *self, const char *profile, GError **error);

/* Stores the options of @profile, and creates that profile if need be. Include paths go to the
 * project, for all its profiles. Fails on a name that the file cannot hold. */
gboolean kiln_project_set_options (KilnProject *self,
                                   const char *profile,
                                   const KilnOptions *options,
                                   GError **error);

/* Returns the names of the set-ups, in the file's order. It never returns NULL. */
GStrv kiln_project_dup_setups (KilnProject *self);

/* Returns the set-up @name, or the first one if @name is NULL. If there is none of that name, the
 * error lists those that there are. A launch of a capture goes by its number too. */
KilnSetup *kiln_project_dup_setup (KilnProject *self, const char *name, GError **error);

/* Stores @setup under its name, or else its kernel's, with its paths relative to the project. Fails
 * on a name that the file cannot hold. */
gboolean kiln_project_set_setup (KilnProject *self, const KilnSetup *setup, GError **error);
void kiln_project_remove_setup (KilnProject *self, const char *name);

G_END_DECLS
