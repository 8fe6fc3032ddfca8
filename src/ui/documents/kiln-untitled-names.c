#include "config.h"

#include "ui/documents/kiln-untitled-names.h"

#include <glib/gi18n.h>

#include "core/kiln-paths.h"
#include "workbench/files/kiln-file-watch.h"

struct _KilnUntitledNames
{
  GObject parent_instance;

  KilnDocumentList *documents;
  KilnProgramList *programs;
  char *folder;
  KilnFileWatch *watch;
  GHashTable *taken; /* the paths at which a real file was found */
};

G_DEFINE_FINAL_TYPE (KilnUntitledNames, kiln_untitled_names, G_TYPE_OBJECT)

static KilnDocument *
find_document (KilnUntitledNames *self, const char *path)
{
  return kiln_document_list_find (self->documents, path);
}

static gboolean
is_free (KilnUntitledNames *self, const char *path)
{
  return find_document (self, path) == NULL && !g_hash_table_contains (self->taken, path) &&
         kiln_program_list_find (self->programs, path) == NULL;
}

static char *
find_free_path (KilnUntitledNames *self, const char *folder, const char *stem)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *name = stem == NULL ? g_strdup_printf (_ ("Untitled %u"), number)
                                           : g_strdup_printf ("%s-%u.cl", stem, number);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (is_free (self, path))
        return g_steal_pointer (&path);
    }
}

/* The inverse of the naming above. */
static char *
dup_stem (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  const char *dash = strrchr (name, '-');

  return dash != NULL && g_str_has_suffix (name, ".cl") ? g_strndup (name, dash - name) : NULL;
}

static void
on_looked (GObject *file, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnUntitledNames) self = user_data;
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (file), result, NULL);

  if (info != NULL)
    kiln_untitled_names_vacate (self, g_file_peek_path (G_FILE (file)));
}

static void
on_path_changed (KilnUntitledNames *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_file_query_info_async (file, G_FILE_ATTRIBUTE_STANDARD_TYPE, G_FILE_QUERY_INFO_NONE,
                           G_PRIORITY_DEFAULT, NULL, on_looked, g_object_ref (self));
}

static void
watch_paths (KilnUntitledNames *self)
{
  GListModel *documents = G_LIST_MODEL (self->documents);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (documents, i);

      if (kiln_document_is_untitled (document))
        g_strv_builder_add (builder, kiln_document_get_path (document));
    }
  paths = g_strv_builder_end (builder);
  kiln_file_watch_set_paths (self->watch, (const char *const *) paths);
}

static void
on_documents_changed (KilnUntitledNames *self, guint position, guint removed, guint added)
{
  g_autoptr (KilnDocument) document =
      g_list_model_get_item (G_LIST_MODEL (self->documents), position);

  if (removed > 0 || added != 1 || kiln_document_is_untitled (document))
    watch_paths (self);
}

static void
kiln_untitled_names_finalize (GObject *object)
{
  KilnUntitledNames *self = KILN_UNTITLED_NAMES (object);

  g_object_unref (self->watch);
  g_object_unref (self->programs);
  g_object_unref (self->documents);
  g_hash_table_unref (self->taken);
  g_free (self->folder);

  G_OBJECT_CLASS (kiln_untitled_names_parent_class)->finalize (object);
}

static void
kiln_untitled_names_class_init (KilnUntitledNamesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_untitled_names_finalize;
}

static void
kiln_untitled_names_init (KilnUntitledNames *self)
{
  self->folder = kiln_path_normalize (".", NULL);
  self->taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->watch = kiln_file_watch_new ();
  g_signal_connect_object (self->watch, "changed", G_CALLBACK (on_path_changed), self,
                           G_CONNECT_SWAPPED);
}

KilnUntitledNames *
kiln_untitled_names_new (KilnDocumentList *documents, KilnProgramList *programs)
{
  KilnUntitledNames *self = g_object_new (KILN_TYPE_UNTITLED_NAMES, NULL);

  self->documents = g_object_ref (documents);
  self->programs = g_object_ref (programs);
  g_signal_connect_object (documents, "items-changed", G_CALLBACK (on_documents_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "renamed", G_CALLBACK (watch_paths), self, G_CONNECT_SWAPPED);
  return self;
}

char *
kiln_untitled_names_make_up (KilnUntitledNames *self, const char *stem)
{
  return find_free_path (self, self->folder, stem);
}

char *
kiln_untitled_names_name_piped (KilnUntitledNames *self)
{
  g_autofree char *path = g_build_filename (self->folder, KILN_STANDARD_INPUT_NAME, NULL);

  return is_free (self, path) ? g_steal_pointer (&path) : find_free_path (self, self->folder, NULL);
}

void
kiln_untitled_names_vacate (KilnUntitledNames *self, const char *path)
{
  KilnDocument *document = find_document (self, path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *stem = dup_stem (path);
  g_autofree char *free_path = NULL;

  if (document == NULL || !kiln_document_is_untitled (document))
    return;

  g_hash_table_add (self->taken, g_strdup (path));
  free_path = find_free_path (self, folder, stem);
  kiln_document_move (document, free_path);
}
