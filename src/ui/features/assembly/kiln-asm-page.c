#include "config.h"

#include "ui/features/assembly/kiln-asm-page.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-name-list.h"
#include "ui/base/kiln-widgets.h"
#include "ui/base/kiln-wrap-layout.h"

struct _KilnAsmPage
{
  AdwBin parent_instance;

  GtkDropDown *first_target;
  GtkDropDown *second_target;
  GtkDropDown *profile;
  GtkDropDown *kernel;
  GtkWidget *compare;
  GtkWidget *next_difference;
  GtkLabel *first_failure;
  GtkLabel *first_figures;
  GtkLabel *first_counts;
  GtkWidget *second_summary;
  GtkLabel *second_failure;
  GtkLabel *second_figures;
  GtkLabel *second_counts;
  GtkLabel *differences;
  KilnAsmList *list;
  GtkLabel *empty;

  KilnAsmWatch *watch;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (KilnAsmPage, kiln_asm_page, ADW_TYPE_BIN)

/* The choices */

static gboolean
lists_names (GtkDropDown *chooser, const char *const *names)
{
  GListModel *model = gtk_drop_down_get_model (chooser);

  if (model == NULL || g_list_model_get_n_items (model) != g_strv_length ((GStrv) names))
    return FALSE;
  for (guint i = 0; names[i] != NULL; i++)
    if (!g_str_equal (names[i], gtk_string_list_get_string (GTK_STRING_LIST (model), i)))
      return FALSE;
  return TRUE;
}

/* A list that stays the same is left alone, since the user may have it open. */
static void
offer (KilnAsmPage *self, GtkDropDown *chooser, const char *const *names, const char *chosen)
{
  self->is_updating = TRUE;
  if (!lists_names (chooser, names))
    kiln_drop_down_list_names (chooser, names);
  for (guint i = 0; names[i] != NULL; i++)
    if (g_strcmp0 (names[i], chosen) == 0)
      gtk_drop_down_set_selected (chooser, i);
  self->is_updating = FALSE;
}

static void
offer_targets (KilnAsmPage *self, GtkDropDown *chooser, guint side)
{
  const GArray *targets = kiln_asm_watch_get_targets (self->watch);
  const KilnAsmTarget *aim = kiln_asm_side_get_target (kiln_asm_watch_get_side (self->watch, side));
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree char *chosen = aim->device != NULL ? kiln_asm_target_dup_label (aim) : NULL;

  for (guint i = 0; i < targets->len; i++)
    g_ptr_array_add (labels,
                     kiln_asm_target_dup_label (&g_array_index (targets, KilnAsmTarget, i)));
  offer (self, chooser, (const char *const *) labels->pdata, chosen);
  gtk_widget_set_sensitive (GTK_WIDGET (chooser), targets->len > 0);
}

/* Offers @names after a first item that stands for NULL. */
static void
offer_with_default (KilnAsmPage *self,
                    GtkDropDown *chooser,
                    const char *first,
                    GStrv names,
                    const char *chosen)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) all = NULL;

  g_strv_builder_add (builder, first);
  g_strv_builder_addv (builder, (const char **) names);
  all = g_strv_builder_end (builder);
  offer (self, chooser, (const char *const *) all, chosen != NULL ? chosen : first);
}

static const char *
get_choice (GtkDropDown *chooser)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (chooser);

  return item != NULL && gtk_drop_down_get_selected (chooser) > 0
             ? gtk_string_object_get_string (item)
             : NULL;
}

static void
aim (KilnAsmPage *self, guint side, GtkDropDown *chooser, const char *profile)
{
  const GArray *targets = kiln_asm_watch_get_targets (self->watch);
  guint index = gtk_drop_down_get_selected (chooser);

  if (!self->is_updating && index < targets->len)
    kiln_asm_watch_aim (self->watch, side, &g_array_index (targets, KilnAsmTarget, index), profile);
}

static void
on_first_target_chosen (KilnAsmPage *self)
{
  aim (self, 0, self->first_target, NULL);
}

static void
on_second_target_chosen (KilnAsmPage *self)
{
  aim (self, 1, self->second_target, get_choice (self->profile));
}

static void
on_kernel_chosen (KilnAsmPage *self)
{
  if (!self->is_updating)
    kiln_asm_watch_set_kernel (self->watch, get_choice (self->kernel));
}

/* The summaries */

/* Of many kernels, the one that holds the cursor's line is described, or else the first. */
static const KilnKernel *
find_kernel (KilnAsmPage *self, const KilnAsmResult *result)
{
  const char *chosen = kiln_asm_watch_get_kernel (self->watch);
  const KilnKernel *kernel = kiln_asm_result_find_kernel (
      result, chosen != NULL ? chosen : kiln_asm_list_get_function (self->list));
  const GPtrArray *functions = result->assembly->functions;

  for (guint i = 0; kernel == NULL && chosen == NULL && i < functions->len; i++)
    kernel =
        kiln_asm_result_find_kernel (result, ((const KilnAsmFunction *) functions->pdata[i])->name);
  return kernel;
}

static char *
describe_figures (KilnAsmPage *self, const KilnAsmResult *result)
{
  const KilnKernel *kernel = find_kernel (self, result);
  g_autofree char *figures = kernel != NULL ? kiln_kernel_summarize (kernel) : NULL;

  return figures != NULL ? g_strjoin (" · ", kernel->name, figures, NULL) : NULL;
}

static void
show_summary (KilnAsmPage *self, guint side, GtkLabel *failure, GtkLabel *figures, GtkLabel *counts)
{
  KilnAsmSide *model = kiln_asm_watch_get_side (self->watch, side);
  const KilnAsmResult *result = kiln_asm_side_get_result (model);
  const KilnAsmTable *table = kiln_asm_watch_get_table (self->watch);
  g_autofree char *kernel = result != NULL ? describe_figures (self, result) : NULL;
  g_autofree char *numbers = NULL;
  g_autofree char *origin = NULL;

  if (result != NULL && table->sides[side] != NULL)
    {
      numbers = kiln_asm_table_describe_counts (table, side);
      origin = g_strjoin (" · ", result->compiler, numbers, NULL);
    }
  kiln_label_show_text (failure, kiln_asm_side_get_failure (model));
  kiln_label_show_text (figures, kernel);
  kiln_label_show_text (counts, origin);
  kiln_widget_set_style (figures, "dim-label", kiln_asm_side_is_stale (model));
}

static const char *
explain_emptiness (KilnAsmPage *self)
{
  KilnAsmSide *side = kiln_asm_watch_get_side (self->watch, 0);

  if (kiln_asm_watch_get_table (self->watch)->rows->len > 0)
    return NULL;
  if (kiln_asm_watch_is_busy (self->watch))
    return _ ("Building…");
  if (kiln_asm_side_get_target (side)->device == NULL)
    return _ ("No device gives assembly. Install PoCL, or a compiler for a GPU that is not here.");
  if (kiln_asm_side_get_result (side) != NULL)
    return _ ("The program has no kernel. Put “kernel” before a function to make it one.");
  return _ ("The assembly is shown here once the program builds.");
}

static void
update_summaries (KilnAsmPage *self)
{
  const KilnAsmTable *table = kiln_asm_watch_get_table (self->watch);
  g_autofree char *differences = kiln_asm_table_describe_differences (table);

  show_summary (self, 0, self->first_failure, self->first_figures, self->first_counts);
  show_summary (self, 1, self->second_failure, self->second_figures, self->second_counts);
  kiln_label_show_text (self->differences, differences);
  kiln_label_show_text (self->empty, explain_emptiness (self));
  gtk_widget_set_sensitive (self->next_difference, table->n_other_instructions > 0);
  kiln_widget_set_style (self->list, "dim-label", kiln_asm_watch_is_stale (self->watch));
}

static void
update_targets (KilnAsmPage *self)
{
  g_auto (GStrv) profiles = kiln_asm_watch_dup_profiles (self->watch);

  offer_targets (self, self->first_target, 0);
  offer_targets (self, self->second_target, 1);
  offer_with_default (self, self->profile, _ ("Same Profile"), profiles,
                      kiln_asm_side_get_profile (kiln_asm_watch_get_side (self->watch, 1)));
  gtk_widget_set_visible (GTK_WIDGET (self->profile), g_strv_length (profiles) > 1);
  update_summaries (self);
}

static void
update_kernels (KilnAsmPage *self)
{
  g_auto (GStrv) kernels = kiln_asm_watch_dup_kernels (self->watch);

  offer_with_default (self, self->kernel, _ ("All Kernels"), kernels,
                      kiln_asm_watch_get_kernel (self->watch));
  gtk_widget_set_sensitive (GTK_WIDGET (self->kernel), *kernels != NULL);
  update_summaries (self);
}

static void
on_copy_clicked (KilnAsmPage *self)
{
  const GArray *rows = kiln_asm_watch_get_table (self->watch)->rows;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < rows->len; i++)
      {
        const KilnAsmLine *line = g_array_index (rows, KilnAsmRow, i).lines[side];
        g_autofree char *shown = line != NULL ? kiln_asm_line_to_string (line) : NULL;

        if (shown != NULL)
          g_string_append_c (g_string_append (text, shown), '\n');
      }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text->str);
  kiln_show_toast (GTK_WIDGET (self), _ ("Copied the assembly"));
}

static void
kiln_asm_page_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (kiln_asm_page_parent_class)->map (widget);
  g_object_set (KILN_ASM_PAGE (widget)->watch, "wanted", TRUE, NULL);
}

static void
kiln_asm_page_unmap (GtkWidget *widget)
{
  g_object_set (KILN_ASM_PAGE (widget)->watch, "wanted", FALSE, NULL);
  GTK_WIDGET_CLASS (kiln_asm_page_parent_class)->unmap (widget);
}

static void
kiln_asm_page_finalize (GObject *object)
{
  g_object_unref (KILN_ASM_PAGE (object)->watch);

  G_OBJECT_CLASS (kiln_asm_page_parent_class)->finalize (object);
}

static void
kiln_asm_page_class_init (KilnAsmPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_asm_page_finalize;
  widget_class->map = kiln_asm_page_map;
  widget_class->unmap = kiln_asm_page_unmap;

  g_type_ensure (KILN_TYPE_ASM_LIST);
  g_type_ensure (KILN_TYPE_WRAP_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/assembly/kiln-asm-page.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, first_target);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, second_target);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, profile);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, kernel);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, compare);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, next_difference);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, first_failure);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, first_figures);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, first_counts);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, second_summary);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, second_failure);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, second_figures);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, second_counts);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, differences);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, list);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmPage, empty);
  gtk_widget_class_bind_template_callback (widget_class, on_first_target_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_second_target_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_kernel_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_copy_clicked);
  gtk_widget_class_bind_template_callback (widget_class, kiln_asm_list_show_next_difference);
}

static void
kiln_asm_page_init (KilnAsmPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_name_inner_buttons (self->first_target, _ ("Target"));
  kiln_name_inner_buttons (self->second_target, _ ("Target to Compare With"));
  kiln_name_inner_buttons (self->profile, _ ("Profile to Compare With"));
  kiln_name_inner_buttons (self->kernel, _ ("Kernel"));
}

static void
follow (KilnAsmPage *self, gpointer source, const char *signal, void (*handler) (KilnAsmPage *))
{
  g_signal_connect_object (source, signal, G_CALLBACK (handler), self, G_CONNECT_SWAPPED);
}

GtkWidget *
kiln_asm_page_new (KilnAsmWatch *watch, KilnFrontEditor *front, KilnOpener *opener)
{
  KilnAsmPage *self = g_object_new (KILN_TYPE_ASM_PAGE, NULL);

  self->watch = g_object_ref (watch);
  kiln_asm_list_bind (self->list, watch, front, opener);
  g_object_bind_property (watch, "comparing", self->compare, "active",
                          G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
  g_object_bind_property (watch, "comparing", self->second_summary, "visible",
                          G_BINDING_SYNC_CREATE);

  follow (self, watch, "notify::targets", update_targets);
  follow (self, watch, "notify::table", update_kernels);
  follow (self, watch, "notify::busy", update_summaries);
  follow (self, watch, "notify::stale", update_summaries);
  follow (self, self->list, "notify::function", update_summaries);
  for (guint side = 0; side < 2; side++)
    follow (self, kiln_asm_watch_get_side (watch, side), "notify::failure", update_summaries);
  update_targets (self);
  update_kernels (self);
  return GTK_WIDGET (self);
}
