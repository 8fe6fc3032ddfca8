#include "config.h"

#include "ui/features/search/kiln-symbol-actions.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/search/kiln-references-panel.h"
#include "ui/features/search/kiln-rename-dialog.h"
#include "workbench/symbols/kiln-words.h"

#define TOAST_SECONDS 8

typedef struct
{
  KilnSymbolModels models;
  GtkWidget *parent;
  KilnShowPanelFunc show_panel;
  KilnReferencesPanel *panel; /* This is made on demand, and its parent owns it. */
  KilnRenamer *renamer;
  AdwToast *toast;
} Actions;

/* A Target is the word at the cursor, and the project to look for it in. */
typedef struct
{
  KilnProgram *program;
  KilnScope *scope;
  KilnPlace place;
  char *name;
} Target;

static void
target_clear (Target *target)
{
  g_clear_pointer (&target->scope, kiln_scope_unref);
  g_free (target->name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Target, target_clear)

static char *
dup_word_at_cursor (GtkTextBuffer *buffer)
{
  GtkTextIter start, cursor, end;
  g_autofree char *line = NULL;
  const char *point;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  start = end = cursor;
  gtk_text_iter_set_line_offset (&start, 0);
  gtk_text_iter_forward_line (&end);
  line = gtk_text_iter_get_slice (&start, &end);
  point = line + gtk_text_iter_get_line_index (&cursor);
  return kiln_word_dup_around (line, &point);
}

/* A tab may belong to a program that is open beside the active one. */
static KilnProgram *
find_program (Actions *self, const char *path)
{
  KilnProgram *own = kiln_program_list_find (self->models.programs, path);

  return own != NULL && !kiln_program_list_active_has (self->models.programs, path)
             ? own
             : kiln_program_list_get_active (self->models.programs);
}

static KilnScope *
create_scope (Actions *self, KilnProgram *program)
{
  GPtrArray *devices = kiln_device_selection_get_devices (self->models.devices);

  return kiln_scope_new (program, kiln_document_list_get_texts (self->models.documents),
                         devices->len > 0 ? devices->pdata[0] : NULL);
}

static gboolean
find_target (Actions *self, Target *target)
{
  KilnDocument *document = kiln_front_editor_get_document (self->models.front);
  KilnPosition cursor = kiln_position_from_cursor (GTK_TEXT_BUFFER (document));

  target->place = (KilnPlace){ kiln_document_get_path (document), cursor.line, cursor.character };
  target->program = find_program (self, target->place.path);
  target->name = dup_word_at_cursor (GTK_TEXT_BUFFER (document));
  if (target->program == NULL)
    kiln_show_toast (self->parent, _ ("This works in the files of the active program"));
  else if (target->name == NULL)
    kiln_show_toast (self->parent, _ ("Put the cursor on a name first"));
  else
    target->scope = create_scope (self, target->program);
  return target->scope != NULL;
}

static void
find_references (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Actions *self = user_data;
  g_auto (Target) target = { NULL };

  if (!find_target (self, &target))
    return;

  if (self->panel == NULL)
    self->panel = kiln_references_panel_new (self->models.documents, self->models.opener);
  self->show_panel (GTK_WIDGET (self->panel), self->parent);
  kiln_references_panel_start (self->panel, target.scope, target.place);
}

/* After a rename, the list would show the old name. */
static void
renew_references (Actions *self)
{
  KilnProgram *program = self->panel != NULL
                             ? find_program (self, kiln_references_panel_get_path (self->panel))
                             : NULL;
  g_autoptr (KilnScope) scope = program != NULL ? create_scope (self, program) : NULL;

  if (scope != NULL)
    kiln_references_panel_repeat (self->panel, scope);
}

static void
rename_symbol (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Actions *self = user_data;
  g_auto (Target) target = { NULL };

  if (find_target (self, &target))
    kiln_rename_dialog_show (self->parent, self->renamer, target.program, target.scope,
                             target.place, target.name);
}

static void
undo_rename (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  kiln_renamer_undo (((Actions *) user_data)->renamer);
}

static void
forget_toast (Actions *self)
{
  g_signal_handlers_disconnect_by_data (self->toast, self);
  g_clear_object (&self->toast);
}

/* A toast that is still on show is reused, since its button would now take back another rename than
 * the one that it tells of. */
static void
on_done (Actions *self, const char *message, gboolean can_undo)
{
  g_autofree char *markup = g_markup_escape_text (message, -1);
  gboolean is_new = self->toast == NULL;

  if (is_new)
    self->toast = g_object_new (ADW_TYPE_TOAST, "action-name", "win.undo-rename", "timeout",
                                TOAST_SECONDS, NULL);
  g_object_set (self->toast, "title", markup, "button-label", can_undo ? _ ("_Undo") : NULL, NULL);
  if (!is_new)
    return;

  g_signal_connect_swapped (self->toast, "dismissed", G_CALLBACK (forget_toast), self);
  adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (adw_application_window_get_content (
                                   ADW_APPLICATION_WINDOW (self->parent))),
                               g_object_ref (self->toast));
}

/* A project comes back from the disk, but a lone file's form holds a copy of the old set-up. */
static void
reload_setup (KilnSetupForm *form)
{
  KilnProgram *program = kiln_setup_form_get_program (form);
  const KilnSetup *setup = kiln_setup_form_get_setup (form);
  g_autofree char *stored = program != NULL ? kiln_program_dup_lone_setups (program) : NULL;
  g_autofree char *choice = setup != NULL ? g_strdup (setup->name) : NULL;

  if (stored != NULL)
    kiln_setup_form_choose (form, choice);
}

static void
on_failed (Actions *self, const char *message)
{
  kiln_show_error (self->parent, _ ("Could Not Change All Files"), message);
}

static void
actions_free (Actions *self)
{
  if (self->toast != NULL)
    forget_toast (self);
  g_signal_handlers_disconnect_by_data (self->renamer, self);
  g_object_unref (self->renamer);
  g_free (self);
}

static void
update_enabled (GActionMap *map, GParamSpec *pspec, KilnFrontEditor *front)
{
  kiln_action_map_enable (map, "find-references", kiln_front_editor_get_document (front) != NULL);
  kiln_action_map_enable (map, "rename-symbol", kiln_front_editor_get_document (front) != NULL);
}

void
kiln_symbol_actions_install (GActionMap *map,
                             GtkWidget *parent,
                             const KilnSymbolModels *models,
                             KilnShowPanelFunc show_panel)
{
  static const GActionEntry entries[] = {
    { "find-references", find_references },
    { "rename-symbol", rename_symbol },
    { "undo-rename", undo_rename },
  };
  Actions *self = g_new (Actions, 1);

  *self = (Actions){ *models, parent, show_panel,
                     .renamer = kiln_renamer_new (models->documents, models->programs) };
  g_object_set_data_full (G_OBJECT (parent), "kiln-symbol-actions", self,
                          (GDestroyNotify) actions_free);
  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), self);

  g_object_bind_property (self->renamer, "can-undo",
                          g_action_map_lookup_action (map, "undo-rename"), "enabled",
                          G_BINDING_SYNC_CREATE);
  g_signal_connect_swapped (self->renamer, "done", G_CALLBACK (on_done), self);
  g_signal_connect_object (self->renamer, "done", G_CALLBACK (reload_setup), models->form,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->renamer, "done", G_CALLBACK (renew_references), self);
  g_signal_connect_swapped (self->renamer, "failed", G_CALLBACK (on_failed), self);
  g_signal_connect_object (models->front, "notify::document", G_CALLBACK (update_enabled), map,
                           G_CONNECT_SWAPPED);
  update_enabled (map, NULL, models->front);
}
