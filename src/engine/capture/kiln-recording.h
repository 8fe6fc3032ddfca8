#pragma once

#include <gio/gio.h>

#include "engine/capture/kiln-journal.h"
#include "protocol/kiln-journal-format.h"

G_BEGIN_DECLS

#define KILN_CAPTURE_PROJECT_NAME "capture.kiln"

/* A KilnRecording is the raw record in a capture's folder, which the layer fills. It stays locked
 * while Kiln works on it, and outlives a Kiln that is killed. All its functions block. */
typedef struct
{
  char *folder; /* This is the capture's normalized folder. */
  char *path;   /* This is the record's own folder in it. */
  gboolean has_made_folder;
  int lock;
  GHashTable *data_sizes; /* This maps each blob that the project has taken to its size. */

  char *command; /* @command is redacted, and quoted as for a shell. */
  char *date;
  int exit_status; /* @exit_status is -1 unless the command was seen to exit. */
  int signal;
} KilnRecording;

/* Makes an empty record in @folder, which must be new or empty, and which becomes private. */
KilnRecording *kiln_recording_create (const char *folder, const char *command, GError **error);

/* Opens the record that was left in @folder. */
KilnRecording *kiln_recording_open (const char *folder, GError **error);
void kiln_recording_free (KilnRecording *self);

void kiln_recording_set_ending (KilnRecording *self, int wait_status);

/* Returns whether a process that the layer is recording is still alive. */
gboolean kiln_recording_has_writers (const KilnRecording *self);

KilnJournalTally kiln_recording_read_tally (const KilnRecording *self);
KilnJournal *kiln_recording_read_journal (const KilnRecording *self);

/* Returns the content of a blob, or NULL if @blob is NULL or cannot be read. */
GBytes *kiln_recording_read_blob (const KilnRecording *self, const char *blob);

/* Returns whether there is such a blob of @size bytes. */
gboolean kiln_recording_has_data (const KilnRecording *self, const char *blob, guint64 size);

/* Moves a blob into the project, and returns its path from there. */
char *
kiln_recording_take_data (KilnRecording *self, const char *blob, guint64 size, GError **error);

/* Writes a private file of the project, and makes the folders of its relative @path. */
gboolean kiln_recording_write (const KilnRecording *self,
                               const char *path,
                               GBytes *contents,
                               GError **error);

/* Deletes the record, and the capture's folder too if it is new and holds nothing else. */
void kiln_recording_remove (KilnRecording *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRecording, kiln_recording_free)

G_END_DECLS
