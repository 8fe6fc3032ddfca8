#include "engine/capture/kiln-conversion.h"

#include <string.h>

#include "core/kiln-write.h"
#include "core/project/kiln-capture-keys.h"
#include "core/run/kiln-setup-keys.h"
#include "core/source/kiln-text.h"
#include "engine/capture/kiln-capture-account.h"
#include "engine/capture/kiln-capture-advice.h"
#include "engine/capture/kiln-journal-programs.h"
#include "engine/capture/kiln-journal-setup.h"

/* Kiln must be able to open the project, and the user to add to it. */
#define MAX_PROJECT_SIZE (KILN_MAX_FILE_SIZE / 8 * 7)

/* A set-up's fixed keys, and the key of a binding, take no more bytes than these. */
#define SETUP_SIZE 256
#define KEY_SIZE 12

typedef struct
{
  KilnRecording *recording;
  const KilnJournal *journal;
  const KilnUnitCopier *copier;
  KilnJournalPrograms *programs;
  GKeyFile *keys;
  KilnCapture *capture;
  KilnCaptureSummary *summary;
  gsize size;
} Conversion;

static char *
make_presentable (const Conversion *self, const char *text)
{
  g_autofree char *redacted = kiln_redact (self->copier->redactor, text != NULL ? text : "");

  return kiln_text_for_display (redacted, strlen (redacted));
}

static void
add_head (Conversion *self)
{
  g_key_file_set_integer (self->keys, "Kiln Project", "Version", 2);
  self->capture->command = g_strdup (self->recording->command);
  self->capture->date = g_strdup (self->recording->date);
  self->capture->exit_status = self->recording->exit_status;
  self->capture->signal = self->recording->signal;

  for (guint i = 0; i < self->journal->devices->len; i++)
    {
      const KilnRecordedDevice *recorded = self->journal->devices->pdata[i];
      KilnRecordedDevice *device = kiln_capture_add_device (self->capture);

      device->name = make_presentable (self, recorded->name);
      device->platform = make_presentable (self, recorded->platform);
      device->driver = make_presentable (self, recorded->driver);
    }

  /* This puts the capture's own groups at the top of the file. */
  kiln_capture_write_keys (self->capture, self->keys);
}

static gsize
measure_setup (const KilnSetup *setup)
{
  g_autoptr (GPtrArray) lists = kiln_setup_list_bindings (setup);
  gsize size = SETUP_SIZE + 2 * strlen (setup->kernel);

  for (guint i = 0; i < lists->len; i++)
    for (guint j = 0; j < ((GPtrArray *) lists->pdata[i])->len; j++)
      {
        const KilnBinding *binding = ((GPtrArray *) lists->pdata[i])->pdata[j];

        size += KEY_SIZE + strlen (binding->name) + strlen (binding->value) +
                (binding->type != NULL ? strlen (binding->type) : 0);
      }
  return size;
}

static gboolean
add_setup (Conversion *self, const KilnJournalLaunch *launch, const char *program, GError **error)
{
  KilnRecordedLaunch *facts = kiln_capture_add_launch (self->capture);
  g_autoptr (KilnSetup) setup =
      kiln_journal_launch_to_setup (launch, self->recording, facts, error);
  g_autofree char *group = NULL;

  if (setup == NULL)
    return FALSE;

  facts->call = kiln_journal_adopt_call (self->journal, self->capture, launch->call);
  facts->number = launch->number;
  facts->setup = g_strdup_printf ("%u-%s", launch->number, launch->kernel);
  setup->program = g_strdup (program);
  group = g_strconcat ("Run ", facts->setup, NULL);
  self->size += measure_setup (setup);
  return kiln_setup_write_keys (setup, self->keys, group, error);
}

static gboolean
add_launch (Conversion *self, const KilnJournalLaunch *launch, GError **error)
{
  const char *program = kiln_journal_programs_find (self->programs, launch->build);

  /* The launch that went wrong is the one that matters, so some room is kept for such ones. */
  gsize room =
      launch->call.status == KILN_RECORDED_OK ? MAX_PROJECT_SIZE / 16 * 15 : MAX_PROJECT_SIZE;

  if (program != NULL && self->size < room)
    return add_setup (self, launch, program, error);

  self->capture->launches_left_out[program == NULL ? KILN_GAP_BINARY : KILN_GAP_LIMIT]++;
  return TRUE;
}

static guint
count_excess (guint64 more, guint64 fewer)
{
  return more > fewer ? MIN (more - fewer, G_MAXINT) : 0;
}

static void
count_unrecorded (Conversion *self, const KilnJournalTally *tally)
{
  KilnGap cause = tally->error != 0                                 ? KILN_GAP_UNREADABLE
                  : tally->chosen > KILN_LAYER_DEFAULT_MAX_LAUNCHES ? KILN_GAP_LIMIT
                                                                    : KILN_GAP_ENDED;

  self->capture->launches_left_out[KILN_GAP_FILTER] = count_excess (tally->launches, tally->chosen);
  self->capture->launches_left_out[cause] +=
      count_excess (tally->chosen, self->journal->launches->len);
}

static gboolean
add_calls (Conversion *self, GCancellable *cancellable, GError **error)
{
  for (guint i = 0; i < self->journal->builds->len; i++)
    if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
        !kiln_journal_programs_add (self->programs, self->journal->builds->pdata[i], error))
      return FALSE;

  g_free (g_key_file_to_data (self->keys, &self->size, NULL));
  for (guint i = 0; i < self->journal->launches->len; i++)
    if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
        !add_launch (self, self->journal->launches->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
write_project (Conversion *self, const KilnCaptureAccount *account, GError **error)
{
  g_autoptr (GBytes) readme = kiln_capture_account_make_readme (account);
  g_autofree char *text = NULL;

  kiln_capture_write_keys (self->capture, self->keys);
  text = g_key_file_to_data (self->keys, NULL, NULL);
  self->summary->project =
      g_build_filename (self->recording->folder, KILN_CAPTURE_PROJECT_NAME, NULL);
  return kiln_recording_write (self->recording, "README.md", readme, error) &&
         kiln_write_text (self->summary->project, text, KILN_WRITE_FLAGS_PRIVATE, error);
}

static gboolean
convert (Conversion *self, const KilnJournalTally *tally, GCancellable *cancellable, GError **error)
{
  KilnCaptureAccount account = { self->recording, self->journal, self->copier, self->capture,
                                 self->summary };

  add_head (self);
  if (!add_calls (self, cancellable, error))
    return FALSE;

  count_unrecorded (self, tally);
  kiln_capture_account_sum_up (&account);
  kiln_capture_advise (self->summary, self->recording, self->journal, self->capture);
  return self->capture->builds->len == 0 || write_project (self, &account, error);
}

KilnCaptureSummary *
kiln_recording_convert (KilnRecording *recording, GCancellable *cancellable, GError **error)
{
  KilnJournalTally tally = kiln_recording_read_tally (recording);
  g_autoptr (KilnJournal) journal = kiln_recording_read_journal (recording);
  g_autoptr (KilnRedactor) redactor = kiln_redactor_new (g_get_home_dir ());
  g_autoptr (GHashTable) headers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) withheld = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) options = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autoptr (KilnCapture) capture = kiln_capture_new ();
  g_autoptr (KilnCaptureSummary) summary = kiln_capture_summary_new ();
  KilnUnitCopier copier = {
    recording, redactor, headers, withheld, options, &summary->needs_trust
  };
  g_autoptr (KilnJournalPrograms) programs =
      kiln_journal_programs_new (journal, &copier, keys, capture);

  if (!convert (&(Conversion){ recording, journal, &copier, programs, keys, capture, summary },
                &tally, cancellable, error))
    return NULL;

  kiln_recording_remove (recording);
  return g_steal_pointer (&summary);
}
