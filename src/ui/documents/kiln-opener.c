#include "config.h"

#include "ui/documents/kiln-opener.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/dump/kiln-intercept.h"
#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "core/source/kiln-host-language.h"
#include "ui/documents/kiln-buffer-fill.h"
#include "workbench/captures/kiln-open-capture.h"
#include "workbench/files/kiln-disk.h"
#include "workbench/lessons/kiln-lesson-text.h"
#include "workbench/projects/kiln-given-options.h"
#include "workbench/projects/kiln-roster.h"

/* Files that were asked for together. */
typedef struct
{
  GStrv paths;
  guint index;
  KilnPosition position;
  KilnArguments *arguments; /* NULL unless they are from the command line */
  gboolean show_only;
  gboolean is_trusted;
  gboolean has_program;
  gboolean is_at_entry;  /* The path at hand is that of a project's program. */
  KilnDocument *opened;  /* waits for what is remembered of it */
  KilnOptions *dumped;   /* beside that file, or NULL */
  KilnDocument *front;   /* the tab to end on */
  KilnProgram *replaced; /* the same project, by an older path */
} Batch;

struct _KilnOpener
{
  GObject parent_instance;

  KilnDocumentList *documents;
  KilnProgramList *programs;
  KilnDeviceSelection *devices;
  KilnScheduler *scheduler;
  KilnOverview *overview;
  KilnFileMemory *file_memory;
  GQueue batches;
  KilnUntitledNames *untitled_names;
};

G_DEFINE_FINAL_TYPE (KilnOpener, kiln_opener, G_TYPE_OBJECT)

static guint opened_signal;
static guint batch_ended_signal;
static guint failed_signal;
static guint warned_signal;

static void open_current (KilnOpener *self);
static void on_project_read (GObject *source, GAsyncResult *result, gpointer user_data);

static void
batch_free (Batch *batch)
{
  g_strfreev (batch->paths);
  g_clear_pointer (&batch->arguments, kiln_arguments_free);
  g_clear_object (&batch->front);
  g_clear_object (&batch->replaced);
  g_free (batch);
}

static Batch *
get_batch (KilnOpener *self)
{
  return g_queue_peek_head (&self->batches);
}

static KilnDocument *
find_document (KilnOpener *self, const char *path)
{
  return kiln_document_list_find (self->documents, path);
}

/* An untitled document is no answer to the request for a file of its name. */
static KilnDocument *
find_file (KilnOpener *self, const char *path)
{
  KilnDocument *document = find_document (self, path);

  return document != NULL && !kiln_document_is_untitled (document) ? document : NULL;
}

static void
open_next (KilnOpener *self)
{
  get_batch (self)->index++;
  get_batch (self)->is_at_entry = FALSE;
  open_current (self);
}

static void
fail (KilnOpener *self, const GError *error)
{
  Batch *batch = get_batch (self);

  g_signal_emit (self, failed_signal, 0, batch->paths[batch->index], error);
  open_next (self);
}

/* Returns a program of the active project that includes the file, if that is no program itself.
 * Built alone, such a fragment would only give false errors. */
static KilnProgram *
dup_includer (KilnOpener *self, const char *path)
{
  const char *name = kiln_overview_find_includer (self->overview, path);

  if (name == NULL || kiln_program_list_find (self->programs, path) != NULL)
    return NULL;
  return kiln_program_find_sibling (kiln_program_list_get_active (self->programs), name, NULL);
}

static KilnProgram *
ensure_program (KilnOpener *self, const char *path, const KilnArguments *arguments)
{
  KilnProgram *program = kiln_program_list_find (self->programs, path);

  /* A file that is named together with its project belongs to that. */
  if (arguments == NULL || (program != NULL && kiln_program_get_project (program) != NULL &&
                            get_batch (self)->has_program))
    return kiln_program_list_ensure (self->programs, path);

  program = kiln_program_list_ensure_lone (self->programs, path);
  kiln_program_give_options (program, arguments->options);
  return program;
}

/* Cuts the line off a literal's @name, such as "host.py:12", and returns it. Other names give 0. */
static guint
cut_off_line (char *name)
{
  char *colon = strrchr (name, ':');
  g_autofree char *file = colon != NULL ? g_strndup (name, colon - name) : NULL;
  guint64 line;

  if (file == NULL || !kiln_path_is_host (file) ||
      !g_ascii_string_to_unsigned (colon + 1, 10, 1, G_MAXINT, &line, NULL))
    return 0;

  *colon = '\0';
  return (guint) line;
}

static void
on_literal_checked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnOpener) self = user_data;
  g_autoptr (GError) error = NULL;

  if (!kiln_roster_check_name_finish (result, &error))
    g_signal_emit (self, warned_signal, 0, error->message);
}

/* Only the host file's text tells whether a literal starts in the line that @name gives. */
static void
check_literal (KilnOpener *self, KilnProgram *program, const char *name)
{
  g_autoptr (KilnRoster) roster =
      kiln_roster_new (program, kiln_document_list_get_texts (self->documents));

  kiln_roster_check_name_async (roster, name, on_literal_checked, g_object_ref (self));
}

/* A capture opens at the program that went wrong for its application. */
static KilnProgram *
choose_default (KilnProgram *program)
{
  const KilnCapture *capture = kiln_program_get_capture (program);
  const char *name = capture != NULL ? kiln_capture_find_failed_program (capture) : NULL;
  KilnProgram *failed = name != NULL ? kiln_program_find_sibling (program, name, NULL) : NULL;

  return failed != NULL ? failed : g_object_ref (program);
}

/* Returns the sibling of @program that --program names, or else the default. A literal is chosen by
 * putting the cursor into it. */
static KilnProgram *
choose_program (KilnOpener *self, KilnProgram *program)
{
  Batch *batch = get_batch (self);
  g_autofree char *name = batch->arguments != NULL ? g_strdup (batch->arguments->program) : NULL;
  g_autoptr (GError) error = NULL;
  KilnProgram *named;
  guint line;

  if (name == NULL)
    return choose_default (program);

  line = cut_off_line (name);
  named = kiln_program_find_sibling (program, name, &error);
  batch->position = (KilnPosition){ named != NULL ? line : 0, 1 };
  if (named != NULL && line > 0)
    check_literal (self, named, batch->arguments->program);
  if (named != NULL)
    return named;

  g_signal_emit (self, warned_signal, 0, error->message);
  return g_object_ref (program);
}

static void
give_dumped_options (KilnOpener *self, const char *path, const KilnOptions *dumped)
{
  KilnProgram *program = kiln_program_list_find (self->programs, path);

  if (program != NULL && kiln_program_get_project (program) == NULL)
    kiln_program_give_dumped_options (program, dumped);
}

static void
on_recalled (GObject *memory, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnOpener) self = user_data;
  Batch *batch = get_batch (self);
  g_autoptr (KilnDocument) document = g_steal_pointer (&batch->opened);
  g_autoptr (KilnOptions) dumped = g_steal_pointer (&batch->dumped);
  const char *path = kiln_document_get_path (document);

  kiln_file_memory_settle_finish (KILN_FILE_MEMORY (memory), result);
  if (!batch->show_only && !kiln_path_is_header (path) && !kiln_path_is_lesson_text (path) &&
      find_document (self, path) == document &&
      !kiln_program_list_active_has (self->programs, path))
    {
      g_autoptr (KilnProgram) includer = dup_includer (self, path);
      KilnProgram *program =
          includer != NULL ? includer : ensure_program (self, path, batch->arguments);

      if (!batch->has_program)
        {
          g_autoptr (KilnProgram) chosen =
              kiln_path_is_host (path) ? choose_program (self, program) : g_object_ref (program);

          kiln_program_list_activate (self->programs, chosen);
          g_set_object (&batch->front, document);
        }
      batch->has_program = TRUE;
    }

  if (dumped != NULL)
    give_dumped_options (self, path, dumped);
  if (batch->front == NULL)
    batch->front = g_object_ref (document);
  if (!batch->show_only)
    g_signal_emit (self, opened_signal, 0, document);
  open_next (self);
}

/* The program list recalls each file that gets a tab. */
static void
await_recall (KilnOpener *self)
{
  kiln_file_memory_settle_async (self->file_memory, on_recalled, g_object_ref (self));
}

static void
on_dumped_options_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnOpener) self = user_data;
  g_autofree char *warning = NULL;

  get_batch (self)->dumped = kiln_dumped_options_read_finish (result, &warning);
  if (warning != NULL)
    g_signal_emit (self, warned_signal, 0, warning);
  await_recall (self);
}

static void
adopt (KilnOpener *self, KilnDocument *document)
{
  Batch *batch = get_batch (self);
  const char *path = kiln_document_get_path (document);

  batch->opened = g_object_ref (document);
  if (!batch->show_only && kiln_path_is_intercept_source (path))
    kiln_dumped_options_read_async (path, batch->is_trusted, on_dumped_options_read,
                                    g_object_ref (self));
  else
    await_recall (self);
}

static void
on_filled (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnOpener) self = user_data;
  KilnDocument *document = KILN_DOCUMENT (source);
  KilnDocument *twin;

  kiln_buffer_fill_finish (GTK_TEXT_BUFFER (document), result, NULL);

  /* Standard input cannot be read again. */
  if (kiln_document_is_untitled (document))
    kiln_document_mark_unsaved (document);

  kiln_untitled_names_vacate (self->untitled_names, kiln_document_get_path (document));
  twin = find_document (self, kiln_document_get_path (document));
  if (twin == NULL)
    kiln_document_list_add (self->documents, document);
  adopt (self, twin != NULL ? twin : document);
}

static void
on_text_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnOpener) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnTextFile) file = kiln_disk_read_text_finish (result, &error);
  g_autoptr (KilnDocument) document = NULL;
  g_autofree char *path = NULL;
  Batch *batch = get_batch (self);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY) && !batch->show_only &&
      !batch->is_at_entry)
    {
      kiln_disk_read_project_async (batch->paths[batch->index], on_project_read,
                                    g_object_ref (self));
      return;
    }
  if (file == NULL)
    {
      fail (self, error);
      return;
    }

  path = file->path != NULL ? g_strdup (file->path)
                            : kiln_untitled_names_name_piped (self->untitled_names);
  document = kiln_document_new (path, file->path == NULL, &file->format);
  kiln_document_set_checksum (document, file->checksum);
  kiln_buffer_fill_async (GTK_TEXT_BUFFER (document), g_steal_pointer (&file->text), NULL,
                          on_filled, g_steal_pointer (&self));
}

static KilnProgram *
create_program (KilnProject *project, const Batch *batch, GError **error)
{
  const KilnArguments *arguments = batch->arguments;
  KilnProgram *program =
      arguments != NULL
          ? kiln_program_new_for_project (project, arguments->profile, arguments->options, error)
          : kiln_program_new_for_project (project, NULL, NULL, error);

  if (program != NULL && batch->is_trusted)
    kiln_open_project_trust_all (kiln_program_get_owner (program));
  return program;
}

static void
choose_devices (KilnOpener *self, const KilnArguments *arguments)
{
  if (arguments != NULL)
    kiln_device_selection_request (self->devices, (const char *const *) arguments->devices->pdata);
}

/* A project that is opened again as a folder, or the other way round, may have other programs. */
static KilnProgram *
find_open_project (KilnOpener *self, KilnProject *project)
{
  KilnProgram *open =
      kiln_program_list_find_project (self->programs, kiln_project_get_path (project));

  if (open == NULL || kiln_open_project_is_modified (kiln_program_get_owner (open)) ||
      g_str_equal (kiln_project_get_location (kiln_program_get_project (open)),
                   kiln_project_get_location (project)))
    return open;

  g_set_object (&get_batch (self)->replaced, open);
  return NULL;
}

static void
on_project_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnOpener) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnProject) project = kiln_disk_read_project_finish (result, &error);
  g_autoptr (KilnProgram) first = NULL;
  g_autoptr (KilnProgram) program = NULL;
  Batch *batch = get_batch (self);

  if (project != NULL && !g_set_object (&first, find_open_project (self, project)))
    first = create_program (project, batch, &error);
  if (first == NULL)
    {
      fail (self, error);
      return;
    }

  program = choose_program (self, first);
  if (!kiln_project_check (project, &error))
    g_signal_emit (self, warned_signal, 0, error->message);
  if (batch->replaced != NULL &&
      kiln_program_get_owner (batch->replaced) != kiln_program_get_owner (program) &&
      !kiln_open_project_is_modified (kiln_program_get_owner (batch->replaced)))
    kiln_program_list_replace (self->programs, batch->replaced, program);
  kiln_program_list_activate (self->programs, program);
  choose_devices (self, batch->arguments);
  batch->has_program = TRUE;
  g_clear_object (&batch->front);

  /* Its entry file takes its place in the line. */
  batch->is_at_entry = TRUE;
  kiln_take_string (&batch->paths[batch->index], g_strdup (kiln_program_get_entry (program)));
  kiln_disk_read_text_async (batch->paths[batch->index], on_text_read, g_object_ref (self));
}

static void
end_batch (KilnOpener *self)
{
  Batch *batch = get_batch (self);

  g_signal_emit (self, batch_ended_signal, 0);
  if (batch->front != NULL &&
      find_document (self, kiln_document_get_path (batch->front)) == batch->front)
    kiln_document_list_reveal (self->documents, batch->front, batch->position);
  batch_free (g_queue_pop_head (&self->batches));
  if (kiln_opener_is_busy (self))
    open_current (self);
}

static void
open_current (KilnOpener *self)
{
  Batch *batch = get_batch (self);
  const char *path = batch->paths[batch->index];

  if (path == NULL)
    end_batch (self);
  else if (find_file (self, path) != NULL)
    adopt (self, find_file (self, path));
  else if (!batch->show_only && kiln_path_is_project (path))
    kiln_disk_read_project_async (path, on_project_read, g_object_ref (self));
  else
    kiln_disk_read_text_async (path, on_text_read, g_object_ref (self));
}

static void
enqueue (KilnOpener *self, const char *const *paths, Batch batch)
{
  batch.paths = g_strdupv ((GStrv) paths);
  g_queue_push_tail (&self->batches, g_memdup2 (&batch, sizeof batch));
  if (self->batches.length == 1)
    open_current (self);
}

static void
kiln_opener_finalize (GObject *object)
{
  KilnOpener *self = KILN_OPENER (object);

  g_object_unref (self->documents);
  g_object_unref (self->programs);
  g_object_unref (self->devices);
  g_object_unref (self->scheduler);
  g_object_unref (self->overview);
  g_object_unref (self->file_memory);
  g_object_unref (self->untitled_names);

  G_OBJECT_CLASS (kiln_opener_parent_class)->finalize (object);
}

static void
kiln_opener_class_init (KilnOpenerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_opener_finalize;

  opened_signal = g_signal_new ("opened", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, KILN_TYPE_DOCUMENT);
  batch_ended_signal = g_signal_new ("batch-ended", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                     NULL, NULL, NULL, G_TYPE_NONE, 0);
  failed_signal = g_signal_new ("failed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_ERROR);
  warned_signal = g_signal_new ("warned", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
kiln_opener_init (KilnOpener *self)
{
}

KilnOpener *
kiln_opener_new (KilnDocumentList *documents,
                 KilnProgramList *programs,
                 KilnDeviceSelection *devices,
                 KilnScheduler *scheduler,
                 KilnOverview *overview,
                 KilnFileMemory *file_memory,
                 KilnUntitledNames *untitled_names)
{
  KilnOpener *self = g_object_new (KILN_TYPE_OPENER, NULL);

  self->documents = g_object_ref (documents);
  self->programs = g_object_ref (programs);
  self->devices = g_object_ref (devices);
  self->scheduler = g_object_ref (scheduler);
  self->overview = g_object_ref (overview);
  self->file_memory = g_object_ref (file_memory);
  self->untitled_names = g_object_ref (untitled_names);
  return self;
}

void
kiln_opener_open (KilnOpener *self, const char *const *paths)
{
  enqueue (self, paths, (Batch){ 0 });
}

void
kiln_opener_open_trusted (KilnOpener *self, const char *path)
{
  enqueue (self, (const char *[]){ path, NULL }, (Batch){ .is_trusted = TRUE });
}

void
kiln_opener_open_arguments (KilnOpener *self, KilnArguments *arguments)
{
  kiln_program_list_set_default_options (self->programs, arguments->options);
  if (arguments->files->len == 0 && kiln_options_get_length (arguments->options) > 0)
    kiln_program_list_give_options (self->programs, arguments->options);
  kiln_scheduler_set_limits (self->scheduler, arguments->timeout, arguments->flags);
  kiln_device_selection_pin_hosts (self->devices, (const char *const *) arguments->hosts);
  choose_devices (self, arguments);
  enqueue (self, (const char *const *) arguments->files->pdata,
           (Batch){ .arguments = arguments, .is_trusted = arguments->trust });
}

void
kiln_opener_follow (KilnOpener *self, const char *old_path, const char *path)
{
  GListModel *documents = G_LIST_MODEL (self->documents);
  g_autofree char *old_folder = g_path_get_dirname (old_path);
  g_autofree char *folder = g_path_get_dirname (path);
  Batch batch = { 0 };

  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (documents, i);
      const char *below = kiln_path_below (kiln_document_get_path (document), old_folder);
      g_autofree char *moved = below != NULL ? g_build_filename (folder, below, NULL) : NULL;

      if (moved != NULL && !kiln_document_is_untitled (document) &&
          find_document (self, moved) == NULL)
        kiln_document_move (document, moved);
    }

  g_set_object (&batch.replaced, kiln_program_list_find_project (self->programs, old_path));
  enqueue (self, (const char *[]){ path, NULL }, batch);
}

void
kiln_opener_show (KilnOpener *self, const char *path, KilnPosition position)
{
  const char *paths[] = { path, NULL };
  KilnDocument *document = find_document (self, path);

  if (document != NULL)
    kiln_document_list_reveal (self->documents, document, position);
  else
    enqueue (self, paths, (Batch){ .position = position, .show_only = TRUE });
}

KilnDocument *
kiln_opener_open_untitled (KilnOpener *self)
{
  return kiln_opener_open_untitled_with_options (self, NULL, NULL);
}

KilnDocument *
kiln_opener_open_untitled_with_options (KilnOpener *self,
                                        const char *stem,
                                        const KilnOptions *options)
{
  g_autofree char *path = kiln_untitled_names_make_up (self->untitled_names, stem);
  g_autoptr (KilnDocument) document = kiln_document_new (path, TRUE, NULL);
  g_autoptr (KilnProgram) program = options != NULL ? kiln_program_new (path, options) : NULL;

  kiln_document_list_add (self->documents, document);
  if (program != NULL)
    kiln_program_list_add (self->programs, program);
  kiln_program_list_activate (self->programs, kiln_program_list_ensure (self->programs, path));
  kiln_document_list_reveal (self->documents, document, (KilnPosition){ 0 });
  return document;
}

gboolean
kiln_opener_is_busy (KilnOpener *self)
{
  return self->batches.length > 0;
}
