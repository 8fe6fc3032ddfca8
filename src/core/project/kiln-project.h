#pragma once

#include <glib-object.h>

#include "core/options/kiln-options.h"
#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

/* A .kiln file. Paths are normalized here and relative in the file. */
#define KILN_TYPE_PROJECT (kiln_project_get_type ())
G_DECLARE_FINAL_TYPE (KilnProject, kiln_project, KILN, PROJECT, GObject)

gboolean kiln_path_is_project (const char *path);

/* A project to be stored at @path, with one empty profile. */
KilnProject *kiln_project_new (const char *path, const char *entry);
KilnProject *kiln_project_load (const char *path, GError **error);

/* As if the file at @path held @raw. */
KilnProject *kiln_project_parse (const char *path, GBytes *raw, GError **error);

/* Fails if the file has a misspelt or doubled key or group, which could turn a test off. The error
 * gives the line and a suggestion. Such a project opens and builds, but must not be run. */
gboolean kiln_project_check (KilnProject *self, GError **error);

/* The kiln_text_checksum() of the file as it was last read or written, or NULL. */
const char *kiln_project_get_checksum (KilnProject *self);
void kiln_project_set_checksum (KilnProject *self, const char *checksum);

/* The file's text, with the keys and comments that Kiln does not know kept. */
char *kiln_project_to_data (KilnProject *self);

/* The same, in the encoding and with the line ends that the file had. */
GBytes *kiln_project_to_bytes (KilnProject *self);

const char *kiln_project_get_path (KilnProject *self);
const char *kiln_project_get_folder (KilnProject *self);

char *kiln_project_dup_entry (KilnProject *self);
void kiln_project_set_entry (KilnProject *self, const char *entry);

/* Preferred devices, spelt as for --device. Never NULL. */
GStrv kiln_project_dup_devices (KilnProject *self);
void kiln_project_set_devices (KilnProject *self, const char *const *devices);

/* There is always at least one profile. */
GStrv kiln_project_dup_profiles (KilnProject *self);
char *kiln_project_dup_default_profile (KilnProject *self);
void kiln_project_set_default_profile (KilnProject *self, const char *profile);
void kiln_project_remove_profile (KilnProject *self, const char *profile);

/* The project's include paths and the options of @profile; NULL is the default profile. */
KilnOptions *kiln_project_dup_options (KilnProject *self, const char *profile, GError **error);

/* Creates @profile if need be. Include paths go to the project, for all its profiles. Fails on a
 * name that the file cannot hold. */
gboolean kiln_project_set_options (KilnProject *self,
                                   const char *profile,
                                   const KilnOptions *options,
                                   GError **error);

/* The names of its run set-ups, in the file's order. Never NULL. */
GStrv kiln_project_dup_setups (KilnProject *self);

/* NULL is the first. If there is none of that @name, the error says what there is. */
KilnSetup *kiln_project_dup_setup (KilnProject *self, const char *name, GError **error);

/* Stores @setup under its name, or else its kernel's, with its paths relative to the project. Fails
 * on a name that the file cannot hold. */
gboolean kiln_project_set_setup (KilnProject *self, const KilnSetup *setup, GError **error);
void kiln_project_remove_setup (KilnProject *self, const char *name);

G_END_DECLS
