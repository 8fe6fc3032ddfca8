#include "config.h"

#include "ui/features/run/kiln-run-offers.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/features/run/kiln-controls.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/runs/sequences/kiln-result-files.h"

struct _KilnRunOffers
{
  GtkBox parent_instance;

  GtkWidget *remedy_button;
  GtkWidget *tolerance_button;
  GtkWidget *create_button;

  GtkWidget *heir;
  KilnLauncher *launcher;
  GCancellable *finding;
  GCancellable *creating;
};

G_DEFINE_FINAL_TYPE (KilnRunOffers, kiln_run_offers, GTK_TYPE_BOX)

static const KilnRun *
get_run (KilnRunOffers *self)
{
  const KilnRunEntry *entry = kiln_run_list_get_selected (kiln_launcher_get_runs (self->launcher));

  return entry != NULL ? entry->run : NULL;
}

static void
try_again (KilnRunOffers *self)
{
  if (get_run (self) != NULL && get_run (self)->is_check)
    kiln_launcher_check (self->launcher);
  else
    kiln_launcher_run (self->launcher);
}

/* A button that has done its work goes away, and Tab would then start at the top of the window. */
static void
pass_focus_on (KilnRunOffers *self)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_child_focus (self->heir, GTK_DIR_TAB_FORWARD);
}

static void
apply_remedy (KilnRunOffers *self)
{
  pass_focus_on (self);
  kiln_setup_form_apply_remedy (kiln_launcher_get_form (self->launcher));
  try_again (self);
}

/* An output that has a tolerance of its own would not heed the set-up's. */
static void
adopt_tolerance (KilnRunOffers *self)
{
  KilnSetupForm *form = kiln_launcher_get_form (self->launcher);
  g_autoptr (KilnSetup) setup = kiln_setup_copy (kiln_setup_form_get_setup (form));
  const KilnRun *run = get_run (self);

  pass_focus_on (self);
  for (guint i = 0; i < setup->tolerances->len; i++)
    {
      KilnBinding *own = setup->tolerances->pdata[i];
      const KilnRunBuffer *buffer = kiln_run_find_buffer (run, own->name);

      if (buffer != NULL && buffer->passing_tolerance != NULL)
        kiln_setup_set_text (&own->value, buffer->passing_tolerance);
    }
  if (run->passing_tolerance != NULL)
    kiln_setup_set_text (&setup->tolerance, run->passing_tolerance);
  kiln_setup_form_edit (form, setup);
  try_again (self);
}

static void
update_sensitivity (KilnRunOffers *self)
{
  if (!kiln_launcher_can_replay (self->launcher))
    kiln_cancellable_clear (&self->creating);
  gtk_widget_set_sensitive (self->tolerance_button, !kiln_launcher_has_old_runs (self->launcher));
  gtk_widget_set_sensitive (self->create_button,
                            kiln_launcher_can_replay (self->launcher) && self->creating == NULL);
}

static void
on_created (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  gboolean has_created = kiln_missing_results_create_finish (result, &error);
  KilnRunOffers *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_clear_object (&self->creating);
  update_sensitivity (self);
  if (has_created)
    try_again (self);
  else
    kiln_show_error (GTK_WIDGET (self), _ ("Could Not Create the Expected File"), error->message);
}

static void
create_files (KilnRunOffers *self)
{
  pass_focus_on (self);
  kiln_cancellable_renew (&self->creating);
  kiln_missing_results_create_async (self->launcher, get_run (self), self->creating, on_created,
                                     self);
  update_sensitivity (self);
}

static void
on_missing_found (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GPtrArray) missing = kiln_missing_results_find_finish (result, NULL);
  g_autoptr (GString) paths = g_string_new (NULL);
  g_autofree char *offer = NULL;
  KilnRunOffers *self = user_data;

  if (missing == NULL || missing->len == 0)
    return;

  for (guint i = 0; i < missing->len; i++)
    g_string_append_printf (paths, "%s%s", i > 0 ? ", " : "",
                            kiln_binding_get_path (missing->pdata[i]));
  /* Translators: a button; %s is one or more names of files */
  offer = g_strdup_printf (_ ("Create %s from the Result"), paths->str);
  kiln_button_show_offer (self->create_button, offer);
}

/* Returns the label of the button that loosens the tolerances, or NULL if that would not help. */
static char *
dup_tolerance_offer (const KilnRun *run)
{
  g_autoptr (GString) tolerances = g_string_new (run->passing_tolerance);

  for (guint i = 0; i < run->buffers->len; i++)
    {
      const KilnRunBuffer *buffer = run->buffers->pdata[i];

      if (buffer->passing_tolerance != NULL)
        g_string_append_printf (tolerances, "%s%s=%s", tolerances->len > 0 ? "; " : "",
                                buffer->name, buffer->passing_tolerance);
    }
  return tolerances->len > 0 ? g_strdup_printf (_ ("Use Tolerance %s"), tolerances->str) : NULL;
}

static void
on_runs_changed (KilnRunOffers *self)
{
  const KilnRun *run = get_run (self);
  g_autofree char *offer = run != NULL ? dup_tolerance_offer (run) : NULL;

  kiln_button_show_offer (self->tolerance_button, offer);
  kiln_button_show_offer (self->create_button, NULL);
  kiln_cancellable_renew (&self->finding);
  if (run != NULL && run->status == KILN_RUN_REFUSED && run->setup != NULL)
    kiln_missing_results_find_async (run->setup, self->finding, on_missing_found, self);
}

static void
on_form_changed (KilnRunOffers *self)
{
  kiln_button_show_offer (self->remedy_button,
                          kiln_setup_form_get_remedy (kiln_launcher_get_form (self->launcher)));
}

static void
kiln_run_offers_dispose (GObject *object)
{
  KilnRunOffers *self = KILN_RUN_OFFERS (object);

  kiln_cancellable_clear (&self->finding);
  kiln_cancellable_clear (&self->creating);
  g_clear_object (&self->launcher);

  G_OBJECT_CLASS (kiln_run_offers_parent_class)->dispose (object);
}

static void
kiln_run_offers_class_init (KilnRunOffersClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_run_offers_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/run/kiln-run-offers.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnRunOffers, remedy_button);
  gtk_widget_class_bind_template_child (widget_class, KilnRunOffers, tolerance_button);
  gtk_widget_class_bind_template_child (widget_class, KilnRunOffers, create_button);
  gtk_widget_class_bind_template_callback (widget_class, apply_remedy);
  gtk_widget_class_bind_template_callback (widget_class, adopt_tolerance);
  gtk_widget_class_bind_template_callback (widget_class, create_files);
}

static void
kiln_run_offers_init (KilnRunOffers *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_run_offers_bind (KilnRunOffers *self, KilnLauncher *launcher, GtkWidget *heir)
{
  self->heir = heir;
  self->launcher = g_object_ref (launcher);
  kiln_widget_follow (self, launcher, "notify::busy", G_CALLBACK (update_sensitivity));
  kiln_widget_follow (self, launcher, "notify::has-old-runs", G_CALLBACK (update_sensitivity));
  kiln_widget_follow (self, kiln_launcher_get_runs (launcher), "changed",
                      G_CALLBACK (on_runs_changed));
  kiln_widget_follow (self, kiln_launcher_get_form (launcher), "changed",
                      G_CALLBACK (on_form_changed));
}
