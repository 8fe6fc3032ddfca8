#pragma once

#include <gio/gio.h>

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* These are the key files in which the window keeps its state. A key file holds only UTF-8, and a
 * path may be any bytes, so the values are percent-encoded. */

/* A KilnStateFile reads or writes one group after another, and notes whether any value made no
 * sense. */
typedef struct
{
  GKeyFile *keys;
  const char *group;
  gboolean damaged;
} KilnStateFile;

/* Both start in @group, which has the version. */
void kiln_state_file_init (KilnStateFile *self, const char *group, guint version);

/* Fails with KILN_ERROR_NEWER_VERSION above @newest_version, and on a file that is not whole. */
gboolean kiln_state_file_load (KilnStateFile *self,
                               GBytes *data,
                               const char *group,
                               guint newest_version,
                               GError **error);
void kiln_state_file_clear (KilnStateFile *self);

char *kiln_state_file_to_data (KilnStateFile *self);

/* NULL and FALSE are left out of the file. */
void kiln_state_file_set_string (KilnStateFile *self, const char *key, const char *value);
void kiln_state_file_set_flag (KilnStateFile *self, const char *key, gboolean value);
void kiln_state_file_set_number (KilnStateFile *self, const char *key, guint value);
void kiln_state_file_set_list (KilnStateFile *self, const char *key, GStrv values);
void kiln_state_file_set_options (KilnStateFile *self, const char *key, const KilnOptions *options);

char *kiln_state_file_dup_string (KilnStateFile *self, const char *key);
gboolean kiln_state_file_get_flag (KilnStateFile *self, const char *key);
guint kiln_state_file_get_number (KilnStateFile *self, const char *key);
GStrv kiln_state_file_dup_list (KilnStateFile *self, const char *key);
KilnOptions *kiln_state_file_dup_options (KilnStateFile *self, const char *key);

/* Returns the index of the value among @names. */
guint kiln_state_file_get_choice (KilnStateFile *self, const char *key, const char *const *names);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnStateFile, kiln_state_file_clear)

G_END_DECLS
