#include "workbench/debugging/kiln-variable-row.h"

struct _KilnVariableRow
{
  GObject parent_instance;

  KilnShownVariable variable;
};

G_DEFINE_FINAL_TYPE (KilnVariableRow, kiln_variable_row, G_TYPE_OBJECT)

static guint replaced_signal;

static void
clear_variable (KilnShownVariable *self)
{
  g_free (self->name);
  g_free (self->expression);
  g_free (self->key);
  g_free (self->text);
}

static void
kiln_variable_row_finalize (GObject *object)
{
  clear_variable (&KILN_VARIABLE_ROW (object)->variable);

  G_OBJECT_CLASS (kiln_variable_row_parent_class)->finalize (object);
}

static void
kiln_variable_row_class_init (KilnVariableRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_variable_row_finalize;
  replaced_signal = g_signal_new ("replaced", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_variable_row_init (KilnVariableRow *self)
{
}

const KilnShownVariable *
kiln_variable_row_get (KilnVariableRow *self)
{
  return &self->variable;
}

void
kiln_variable_row_take (KilnVariableRow *self, const KilnShownVariable *variable)
{
  KilnShownVariable old = self->variable;

  self->variable = *variable;
  if (g_strcmp0 (old.key, variable->key) != 0 || g_strcmp0 (old.text, variable->text) != 0 ||
      old.is_shadowed != variable->is_shadowed || old.has_parts != variable->has_parts ||
      old.is_expanded != variable->is_expanded || old.has_changed != variable->has_changed)
    g_signal_emit (self, replaced_signal, 0);
  clear_variable (&old);
}
