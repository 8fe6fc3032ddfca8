#include "workbench/projects/kiln-option-form.h"

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "workbench/projects/kiln-option-order.h"

enum
{
  LIST_MACROS,
  LIST_INCLUDE_PATHS,
  LIST_INCLUDE_FILES,
  N_LISTS
};

struct _KilnOptionForm
{
  GObject parent_instance;

  KilnOptions *loaded;
  gboolean is_edited;

  char *base;
  char *standard;
  GListStore *lists[N_LISTS];
  GPtrArray *switches; /* the flags that are on */

  char *free_text;
  gboolean verbatim;
  KilnOptions *free_options;
  GError *free_text_error;
};

G_DEFINE_FINAL_TYPE (KilnOptionForm, kiln_option_form, G_TYPE_OBJECT)

static guint changed_signal;

static void
emit_changed (KilnOptionForm *self)
{
  self->is_edited = TRUE;
  g_signal_emit (self, changed_signal, 0);
}

static GListStore *
get_list (KilnOptionForm *self, KilnOptionKind kind)
{
  if (kind == KILN_OPTION_INCLUDE_PATH)
    return self->lists[LIST_INCLUDE_PATHS];
  return self->lists[kind == KILN_OPTION_INCLUDE_FILE ? LIST_INCLUDE_FILES : LIST_MACROS];
}

static KilnOptionItem *
append_item (KilnOptionForm *self, KilnOptionKind kind, const char *text)
{
  g_autoptr (KilnOptionItem) item = NULL;
  gboolean is_path = kind == KILN_OPTION_INCLUDE_PATH || kind == KILN_OPTION_INCLUDE_FILE;

  if (is_path && g_str_equal (text, self->base))
    text = ".";
  else if (is_path && kiln_path_below (text, self->base) != NULL)
    text = kiln_path_below (text, self->base);

  item = kiln_option_item_new (kind, text, self->base);
  g_signal_connect_object (item, "notify::text", G_CALLBACK (emit_changed), self,
                           G_CONNECT_SWAPPED);
  g_list_store_append (get_list (self, kind), item);
  return item;
}

static KilnOptionKind
get_switch_kind (const char *flag)
{
  const KilnSwitch *known = kiln_switch_find (flag);

  return known != NULL && known->platform != NULL ? KILN_OPTION_VENDOR_SWITCH : KILN_OPTION_SWITCH;
}

/* A flag with a number has no switch, and neither has a vendor's flag meant for every device. */
static gboolean
has_switch (const KilnOption *option)
{
  return option->kind == KILN_OPTION_VENDOR_SWITCH ||
         (strchr (option->value, '=') == NULL && get_switch_kind (option->value) == option->kind);
}

static gboolean
load_into_field (KilnOptionForm *self, const KilnOption *option)
{
  switch (option->kind)
    {
    case KILN_OPTION_DEFINE:
    case KILN_OPTION_UNDEFINE:
    case KILN_OPTION_INCLUDE_PATH:
    case KILN_OPTION_INCLUDE_FILE:
      append_item (self, option->kind, option->value);
      return TRUE;

    case KILN_OPTION_STANDARD:
      kiln_option_form_set_standard (self, option->value);
      return TRUE;

    case KILN_OPTION_SWITCH:
    case KILN_OPTION_VENDOR_SWITCH:
      if (!has_switch (option))
        return FALSE;
      if (!g_ptr_array_find_with_equal_func (self->switches, option->value, g_str_equal, NULL))
        g_ptr_array_add (self->switches, g_strdup (option->value));
      return TRUE;

    default:
      return FALSE;
    }
}

static void
load (KilnOptionForm *self, const KilnOptions *options)
{
  g_autoptr (GString) rest = g_string_new (NULL);
  gboolean verbatim = FALSE;

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);
      g_autofree char *word = NULL;

      if (load_into_field (self, option))
        continue;

      verbatim |= option->kind == KILN_OPTION_VERBATIM;
      word = option->kind == KILN_OPTION_VERBATIM ? g_strdup (option->value)
                                                  : kiln_option_to_string (option, self->base);
      g_string_append_printf (rest, "%s%s", rest->len > 0 ? " " : "", word);
    }
  kiln_option_form_set_free_text (self, rest->str, verbatim);
}

static void
kiln_option_form_finalize (GObject *object)
{
  KilnOptionForm *self = KILN_OPTION_FORM (object);

  kiln_options_free (self->loaded);
  g_free (self->base);
  g_free (self->standard);
  for (guint i = 0; i < N_LISTS; i++)
    g_object_unref (self->lists[i]);
  g_ptr_array_unref (self->switches);
  g_free (self->free_text);
  g_clear_pointer (&self->free_options, kiln_options_free);
  g_clear_error (&self->free_text_error);

  G_OBJECT_CLASS (kiln_option_form_parent_class)->finalize (object);
}

static void
kiln_option_form_class_init (KilnOptionFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_option_form_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_option_form_init (KilnOptionForm *self)
{
  for (guint i = 0; i < N_LISTS; i++)
    self->lists[i] = g_list_store_new (KILN_TYPE_OPTION_ITEM);
  self->switches = g_ptr_array_new_with_free_func (g_free);
}

KilnOptionForm *
kiln_option_form_new (const KilnOptions *options, const char *base)
{
  KilnOptionForm *self = g_object_new (KILN_TYPE_OPTION_FORM, NULL);

  self->base = g_strdup (base);
  load (self, options);
  self->loaded = kiln_options_copy (options);
  self->is_edited = FALSE;
  return self;
}

const char *
kiln_option_form_get_standard (KilnOptionForm *self)
{
  return self->standard;
}

void
kiln_option_form_set_standard (KilnOptionForm *self, const char *standard)
{
  if (g_strcmp0 (self->standard, standard) == 0)
    return;

  kiln_take_string (&self->standard, g_strdup (standard));
  emit_changed (self);
}

GListModel *
kiln_option_form_get_items (KilnOptionForm *self, KilnOptionKind kind)
{
  return G_LIST_MODEL (get_list (self, kind));
}

KilnOptionItem *
kiln_option_form_add_item (KilnOptionForm *self, KilnOptionKind kind, const char *text)
{
  KilnOptionItem *item = append_item (self, kind, text);

  if (*text != '\0')
    emit_changed (self);
  return item;
}

void
kiln_option_form_remove_item (KilnOptionForm *self, KilnOptionItem *item)
{
  GListStore *list = get_list (self, kiln_option_item_get_kind (item));
  gboolean was_empty = *kiln_option_item_get_text (item) == '\0';
  guint position;

  if (!g_list_store_find (list, item, &position))
    g_return_if_reached ();

  g_list_store_remove (list, position);
  if (!was_empty)
    emit_changed (self);
}

void
kiln_option_form_replace_include_paths (KilnOptionForm *self, const KilnOptions *options)
{
  g_list_store_remove_all (self->lists[LIST_INCLUDE_PATHS]);
  for (guint i = 0; i < kiln_options_get_length (options); i++)
    if (kiln_options_get (options, i)->kind == KILN_OPTION_INCLUDE_PATH)
      load_into_field (self, kiln_options_get (options, i));

  if (!self->is_edited)
    {
      kiln_options_free (self->loaded);
      self->loaded = kiln_options_copy (options);
    }
  g_signal_emit (self, changed_signal, 0);
}

gboolean
kiln_option_form_get_switch (KilnOptionForm *self, const KilnSwitch *option)
{
  return g_ptr_array_find_with_equal_func (self->switches, option->flag, g_str_equal, NULL);
}

void
kiln_option_form_set_switch (KilnOptionForm *self, const KilnSwitch *option, gboolean on)
{
  guint index;

  if (on == g_ptr_array_find_with_equal_func (self->switches, option->flag, g_str_equal, &index))
    return;

  if (on)
    g_ptr_array_add (self->switches, g_strdup (option->flag));
  else
    g_ptr_array_remove_index (self->switches, index);
  emit_changed (self);
}

const char *
kiln_option_form_get_free_text (KilnOptionForm *self)
{
  return self->free_text;
}

gboolean
kiln_option_form_get_verbatim (KilnOptionForm *self)
{
  return self->verbatim;
}

void
kiln_option_form_set_free_text (KilnOptionForm *self, const char *text, gboolean verbatim)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  if (g_strcmp0 (self->free_text, valid) == 0 && self->verbatim == verbatim)
    return;

  kiln_take_string (&self->free_text, g_steal_pointer (&valid));
  self->verbatim = verbatim;

  g_clear_error (&self->free_text_error);
  g_clear_pointer (&self->free_options, kiln_options_free);
  self->free_options = kiln_options_new ();
  if (!verbatim)
    kiln_options_parse (self->free_options, self->free_text, self->base, &self->free_text_error);
  else if (*self->free_text != '\0')
    kiln_options_add (self->free_options, KILN_OPTION_VERBATIM, self->free_text,
                      &self->free_text_error);
  emit_changed (self);
}

const char *
kiln_option_form_get_free_text_error (KilnOptionForm *self)
{
  return self->free_text_error != NULL ? self->free_text_error->message : NULL;
}

const char *
kiln_option_form_get_error (KilnOptionForm *self)
{
  for (guint i = 0; i < N_LISTS; i++)
    for (guint j = 0; j < g_list_model_get_n_items (G_LIST_MODEL (self->lists[i])); j++)
      {
        g_autoptr (KilnOptionItem) item = g_list_model_get_item (G_LIST_MODEL (self->lists[i]), j);

        if (kiln_option_item_get_error (item) != NULL)
          return kiln_option_item_get_error (item);
      }
  return kiln_option_form_get_free_text_error (self);
}

static KilnOptions *
read_fields (KilnOptionForm *self)
{
  KilnOptions *options = kiln_options_new ();

  if (self->standard != NULL)
    kiln_options_add (options, KILN_OPTION_STANDARD, self->standard, NULL);

  for (guint i = 0; i < N_LISTS; i++)
    for (guint j = 0; j < g_list_model_get_n_items (G_LIST_MODEL (self->lists[i])); j++)
      {
        g_autoptr (KilnOptionItem) item = g_list_model_get_item (G_LIST_MODEL (self->lists[i]), j);

        kiln_option_item_add_to (item, options);
      }

  for (guint i = 0; i < self->switches->len; i++)
    {
      const char *flag = g_ptr_array_index (self->switches, i);

      kiln_options_add (options, get_switch_kind (flag), flag, NULL);
    }

  kiln_options_extend (options, self->free_options);
  return options;
}

KilnOptions *
kiln_option_form_dup_options (KilnOptionForm *self)
{
  g_autoptr (KilnOptions) fields = self->is_edited ? read_fields (self) : NULL;

  return fields != NULL ? kiln_options_arrange_like (fields, self->loaded)
                        : kiln_options_copy (self->loaded);
}
