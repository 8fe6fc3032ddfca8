#include "config.h"

#include "ui/features/run/kiln-buffer-dialogs.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "workbench/runs/sequences/kiln-sequence-edits.h"

typedef struct
{
  GtkWidget *parent;
  KilnSetupForm *form;
  char *name;
  GtkWidget *entry; /* or NULL */
} Question;

static Question *
question_new (GtkWidget *parent, KilnSetupForm *form, const char *name)
{
  Question *self = g_new0 (Question, 1);

  *self = (Question){ g_object_ref (parent), g_object_ref (form), g_strdup (name) };
  return self;
}

static void
question_free (Question *self)
{
  g_object_unref (self->parent);
  g_object_unref (self->form);
  g_clear_object (&self->entry);
  g_free (self->name);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Question, question_free)

/* Returns a copy of the set-up to edit, or NULL if the user gave up. */
static KilnSetup *
dup_setup_if_agreed (Question *self, GAsyncResult *result)
{
  const KilnSetup *setup = kiln_setup_form_get_setup (self->form);

  return !g_str_equal (kiln_ask_finish (result), "cancel") && setup != NULL
             ? kiln_setup_copy (setup)
             : NULL;
}

static void
on_named (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Question) self = user_data;
  g_autoptr (KilnSetup) setup = dup_setup_if_agreed (self, result);
  g_autofree char *name =
      g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
  g_autoptr (GError) error = NULL;

  if (setup == NULL || g_strcmp0 (name, self->name) == 0)
    return;
  if (!kiln_sequence_check_buffer_name (setup, name, &error))
    {
      kiln_show_error (self->parent, _ ("Could Not Name the Buffer"), error->message);
      return;
    }

  if (self->name != NULL)
    kiln_sequence_rename_buffer (setup, self->name, name);
  else
    kiln_bindings_set (setup->buffers, name, NULL, "zeros");
  kiln_setup_form_edit (self->form, setup);
}

GtkWidget *
kiln_create_name_entry (const char *name)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Name"), "text",
                                   name != NULL ? name : "", "activates-default", TRUE, NULL);

  kiln_set_accessible_name (entry, _ ("Name"));
  return g_object_ref_sink (entry);
}

void
kiln_ask_for_buffer_name (GtkWidget *parent, KilnSetupForm *form, const char *name)
{
  const KilnResponse responses[] = {
    { "name", name != NULL ? _ ("_Rename") : _ ("_Add"), ADW_RESPONSE_SUGGESTED }, { NULL }
  };
  Question *self = question_new (parent, form, name);

  self->entry = kiln_create_name_entry (name);
  kiln_ask_async (
      parent, name != NULL ? _ ("Rename Buffer") : _ ("Add Buffer"),
      _ ("A named buffer keeps its values from step to step. An argument “&NAME” gives it to a kernel."),
      self->entry, responses, on_named, self);
}

static void
on_removal_confirmed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Question) self = user_data;
  g_autoptr (KilnSetup) setup = dup_setup_if_agreed (self, result);

  if (setup == NULL)
    return;
  kiln_sequence_remove_buffer (setup, self->name);
  kiln_setup_form_edit (self->form, setup);
}

void
kiln_ask_to_remove_buffer (GtkWidget *parent, KilnSetupForm *form, const char *name)
{
  const KilnResponse responses[] = { { "remove", _ ("_Remove"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };
  g_autofree char *body = g_strdup_printf (
      _ ("The arguments, the swap and the expectation that name “%s” will be lost too."), name);

  kiln_ask_async (parent, _ ("Remove Buffer?"), body, NULL, responses, on_removal_confirmed,
                  question_new (parent, form, name));
}
