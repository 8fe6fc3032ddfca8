#include "ui/features/assembly/kiln-asm-cell.h"

#include "core/kiln-memory.h"
#include "ui/base/kiln-widgets.h"

struct _KilnAsmCell
{
  GtkBox parent_instance;

  GtkInscription *number;
  GtkInscription *text;

  char *tooltip;
};

G_DEFINE_FINAL_TYPE (KilnAsmCell, kiln_asm_cell, GTK_TYPE_BOX)

/* The property would have the toolkit look for the pointer at each change. */
static gboolean
kiln_asm_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, KILN_ASM_CELL (widget)->tooltip);
  return KILN_ASM_CELL (widget)->tooltip != NULL;
}

static void
kiln_asm_cell_finalize (GObject *object)
{
  g_free (KILN_ASM_CELL (object)->tooltip);

  G_OBJECT_CLASS (kiln_asm_cell_parent_class)->finalize (object);
}

static void
kiln_asm_cell_class_init (KilnAsmCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_asm_cell_finalize;
  widget_class->query_tooltip = kiln_asm_cell_query_tooltip;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/assembly/kiln-asm-cell.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnAsmCell, number);
  gtk_widget_class_bind_template_child (widget_class, KilnAsmCell, text);
}

static void
kiln_asm_cell_init (KilnAsmCell *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
show_text (KilnAsmCell *self, const KilnAsmLine *line)
{
  g_autofree char *text = line != NULL ? kiln_asm_line_to_string (line) : NULL;
  g_autoptr (PangoAttrList) attributes = NULL;

  if (g_strcmp0 (text, gtk_inscription_get_text (self->text)) == 0)
    return;

  if (line != NULL && line->kind != KILN_ASM_LABEL)
    {
      PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);

      if (line->kind != KILN_ASM_HEADING)
        {
          bold->start_index = strlen (KILN_ASM_INDENT) + line->mnemonic_start;
          bold->end_index = strlen (KILN_ASM_INDENT) + line->mnemonic_end;
        }
      pango_attr_list_insert (attributes = pango_attr_list_new (), bold);
    }
  gtk_inscription_set_text (self->text, text);
  gtk_inscription_set_attributes (self->text, attributes);
}

static char *
dup_tooltip (const KilnAsmLine *line, guint number)
{
  g_autofree char *file = NULL;

  if (line == NULL || line->kind >= KILN_N_INSTRUCTION_KINDS)
    return NULL;
  if (line->place.path == NULL)
    return g_strdup_printf ("%s\n%s", line->text, kiln_asm_kind_get_title (line->kind));

  file = g_filename_display_basename (line->place.path);
  return g_strdup_printf ("%s\n%s · %s:%u", line->text, kiln_asm_kind_get_title (line->kind), file,
                          number);
}

void
kiln_asm_cell_show (KilnAsmCell *self,
                    const KilnAsmTable *table,
                    guint position,
                    guint side,
                    guint number)
{
  const KilnAsmRow *row = &g_array_index (table->rows, KilnAsmRow, position);
  const KilnAsmLine *line = row->lines[side];
  const char *path = line != NULL ? line->place.path : NULL;
  gboolean is_other = line != NULL && row->difference == KILN_DIFFERENCE_INSTRUCTION;
  g_autofree char *digits = path != NULL ? g_strdup_printf ("%u", number) : NULL;

  gtk_inscription_set_text (self->number, digits);
  show_text (self, line);
  kiln_take_string (&self->tooltip, dup_tooltip (line, number));

  kiln_widget_set_style (self, "function", line != NULL && line->kind == KILN_ASM_HEADING);
  kiln_widget_set_style (self, "spill", line != NULL && line->kind == KILN_ASM_SPILL);
  kiln_widget_set_style (self, "operands", row->difference == KILN_DIFFERENCE_OPERANDS);
  kiln_widget_set_style (self, "removed", is_other && side == 0);
  kiln_widget_set_style (self, "added", is_other && side == 1);
  kiln_widget_set_style (
      self, "elsewhere",
      path != NULL && !g_str_equal (path, kiln_cooked_get_paths (table->sides[side]->cooked)[0]));
}
