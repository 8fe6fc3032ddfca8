#include "config.h"

#include "workbench/debugging/kiln-variable-list.h"

#include <glib/gi18n.h>

#include "core/trace/kiln-trace-expression.h"
#include "core/trace/kiln-trace-variables.h"

#define FIRST_PARTS 64U

struct _KilnVariableList
{
  GObject parent_instance;

  KilnDebugger *debugger;
  GPtrArray *rows;
  GPtrArray *watches;
  GHashTable *n_parts; /* This maps the key of an expanded row to how many parts it lists. */

  /* These map keys to texts, at the place of the @frame and at the one before it. */
  GHashTable *texts;
  GHashTable *old_texts;
  const KilnTraceStep *frame;
  guint time;
};

static void kiln_variable_list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (KilnVariableList,
                               kiln_variable_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL,
                                                      kiln_variable_list_model_init))

static void add_value (KilnVariableList *self, GArray *all, KilnShownVariable variable);

static gboolean
is_postfix_operand (const char *expression)
{
  return expression[strspn (expression, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.[]")] == '\0';
}

static void
add_parts (KilnVariableList *self, GArray *all, const KilnShownVariable *whole, guint n_listed)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self->debugger);
  guint64 n_parts = kiln_trace_value_count_parts (&whole->value);
  KilnShownVariable rest = { KILN_ROW_REST, .depth = whole->depth + 1, .has_parts = TRUE };

  for (guint i = 0; i < MIN (n_parts, n_listed); i++)
    {
      GString *suffix = g_string_new (NULL);
      KilnShownVariable part = { .value =
                                     kiln_trace_value_get_part (trace, &whole->value, i, suffix),
                                 .depth = whole->depth + 1,
                                 .is_shadowed = whole->is_shadowed };

      part.expression = g_strdup_printf (is_postfix_operand (whole->expression) ? "%s%s" : "(%s)%s",
                                         whole->expression, suffix->str);
      part.key = g_strdup_printf ("%s/%u", whole->key, i);
      part.name = g_string_free (suffix, FALSE);
      add_value (self, all, part);
    }

  if (n_parts <= n_listed)
    return;
  rest.name = g_strdup ("…");
  rest.key = g_strdup (whole->key);
  rest.text = g_strdup_printf (ngettext ("%zu more", "%zu more", n_parts - n_listed),
                               (gsize) (n_parts - n_listed));
  g_array_append_val (all, rest);
}

static void
add_value (KilnVariableList *self, GArray *all, KilnShownVariable variable)
{
  const char *old = g_hash_table_lookup (self->old_texts, variable.key);
  guint n_listed = GPOINTER_TO_UINT (g_hash_table_lookup (self->n_parts, variable.key));

  variable.text =
      kiln_trace_value_format (kiln_debugger_get_trace (self->debugger), &variable.value);
  variable.has_parts = kiln_trace_value_count_parts (&variable.value) > 0;
  variable.is_expanded = variable.has_parts && n_listed > 0;
  variable.has_changed = old != NULL && !g_str_equal (old, variable.text);
  g_hash_table_insert (self->texts, g_strdup (variable.key), g_strdup (variable.text));
  g_array_append_val (all, variable);
  if (variable.is_expanded)
    add_parts (self, all, &variable, n_listed);
}

static void
add_watch (KilnVariableList *self, GArray *all, const char *expression)
{
  g_autoptr (GError) error = NULL;
  KilnShownVariable watch = { KILN_ROW_VALUE, g_strdup (expression), g_strdup (expression),
                              g_strconcat ("=", expression, NULL), .is_watch = TRUE };

  if (kiln_trace_evaluate (kiln_debugger_get_trace (self->debugger), self->frame, self->time,
                           expression, &watch.value, &error))
    {
      add_value (self, all, watch);
      return;
    }

  watch.kind = KILN_ROW_FAULT;
  watch.text = g_strdup (error->message);
  g_array_append_val (all, watch);
}

/* The newest variables come first, since the parameters seldom change and can be many. */
static void
add_variables (KilnVariableList *self, GArray *all)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self->debugger);
  g_autoptr (GArray) bindings = kiln_trace_list_variables (trace, self->frame, self->time);

  for (guint i = bindings->len; i-- > 0;)
    {
      const KilnTraceBinding *binding = &g_array_index (bindings, KilnTraceBinding, i);

      add_value (self, all,
                 (KilnShownVariable){
                     KILN_ROW_VALUE, g_strdup (binding->name), g_strdup (binding->name),
                     g_strdup_printf ("%s:%u:%s", kiln_trace_get_function (trace, self->frame),
                                      binding->is_shadowed ? binding->line : 0, binding->name),
                     .value = binding->value, .is_shadowed = binding->is_shadowed });
    }
}

static void
refresh (KilnVariableList *self)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (KilnShownVariable));
  guint n_old = self->rows->len, n_kept;

  for (guint i = 0; self->frame != NULL && i < self->watches->len; i++)
    add_watch (self, all, self->watches->pdata[i]);
  if (self->frame != NULL)
    add_variables (self, all);

  for (guint i = 0; i < all->len; i++)
    {
      if (i == self->rows->len)
        g_ptr_array_add (self->rows, g_object_new (KILN_TYPE_VARIABLE_ROW, NULL));
      kiln_variable_row_take (self->rows->pdata[i], &g_array_index (all, KilnShownVariable, i));
    }

  g_ptr_array_set_size (self->rows, (int) all->len);
  n_kept = MIN (n_old, all->len);
  if (n_old != all->len)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, n_old - n_kept, all->len - n_kept);
}

static void
on_moved (KilnVariableList *self)
{
  const KilnTraceStep *frame = kiln_debugger_get_frame (self->debugger);
  guint time = frame != NULL ? kiln_debugger_get_step (self->debugger)->time : 0;

  if (frame != self->frame || time != self->time)
    {
      GHashTable *spare = self->old_texts;

      self->old_texts = self->texts;
      self->texts = spare;
      g_hash_table_remove_all (spare);
    }
  self->frame = frame;
  self->time = time;
  refresh (self);
}

static GType
get_item_type (GListModel *model)
{
  return KILN_TYPE_VARIABLE_ROW;
}

static guint
get_n_items (GListModel *model)
{
  return KILN_VARIABLE_LIST (model)->rows->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GPtrArray *rows = KILN_VARIABLE_LIST (model)->rows;

  return position < rows->len ? g_object_ref (rows->pdata[position]) : NULL;
}

static void
kiln_variable_list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
kiln_variable_list_finalize (GObject *object)
{
  KilnVariableList *self = KILN_VARIABLE_LIST (object);

  g_ptr_array_unref (self->rows);
  g_ptr_array_unref (self->watches);
  g_hash_table_unref (self->n_parts);
  g_hash_table_unref (self->texts);
  g_hash_table_unref (self->old_texts);
  g_object_unref (self->debugger);

  G_OBJECT_CLASS (kiln_variable_list_parent_class)->finalize (object);
}

static void
kiln_variable_list_class_init (KilnVariableListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_variable_list_finalize;
}

static void
kiln_variable_list_init (KilnVariableList *self)
{
  self->rows = g_ptr_array_new_with_free_func (g_object_unref);
  self->watches = g_ptr_array_new_with_free_func (g_free);
  self->n_parts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->old_texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

KilnVariableList *
kiln_variable_list_new (KilnDebugger *debugger)
{
  KilnVariableList *self = g_object_new (KILN_TYPE_VARIABLE_LIST, NULL);

  self->debugger = g_object_ref (debugger);
  g_signal_connect_object (debugger, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  on_moved (self);
  return self;
}

const KilnShownVariable *
kiln_variable_list_get (KilnVariableList *self, guint position)
{
  return kiln_variable_row_get (self->rows->pdata[position]);
}

void
kiln_variable_list_expand (KilnVariableList *self, guint position, gboolean expanded)
{
  const KilnShownVariable *variable = kiln_variable_list_get (self, position);
  guint n_listed = GPOINTER_TO_UINT (g_hash_table_lookup (self->n_parts, variable->key));

  n_listed = variable->kind == KILN_ROW_REST ? n_listed + FIRST_PARTS : MAX (n_listed, FIRST_PARTS);
  g_hash_table_insert (self->n_parts, g_strdup (variable->key),
                       GUINT_TO_POINTER (expanded ? n_listed : 0));
  refresh (self);
}

void
kiln_variable_list_add_watch (KilnVariableList *self, const char *expression)
{
  g_autofree char *bare = g_strstrip (g_strdup (expression));

  if (*bare != '\0' && !g_ptr_array_find_with_equal_func (self->watches, bare, g_str_equal, NULL))
    g_ptr_array_add (self->watches, g_steal_pointer (&bare));
  refresh (self);
}

void
kiln_variable_list_remove_watch (KilnVariableList *self, const char *expression)
{
  guint index;

  if (g_ptr_array_find_with_equal_func (self->watches, expression, g_str_equal, &index))
    g_ptr_array_remove_index (self->watches, index);
  refresh (self);
}
