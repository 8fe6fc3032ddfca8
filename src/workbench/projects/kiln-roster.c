#include "config.h"

#include "workbench/projects/kiln-roster.h"

#include <glib/gi18n.h>

#include "core/kiln-error.h"
#include "core/kiln-memory.h"
#include "core/run/kiln-kernel-text.h"
#include "core/source/kiln-host-language.h"
#include "workbench/projects/kiln-given-options.h"

typedef struct
{
  KilnRosterItem public;
  KilnCooked *cooked; /* This is NULL until it is asked for. */
} Item;

struct _KilnRoster
{
  KilnCooker *cooker;
  char *root;
  char *title;
  gboolean has_default;
  GPtrArray *programs; /* This holds an Item for each KilnProgram. */
  const Item *current; /* This is one of the @programs. */
  GPtrArray *items;    /* This is NULL until the host files have been read. */
};

static Item *
item_copy (const KilnRosterItem *model)
{
  Item *item = g_new0 (Item, 1);
  GStrv sources = g_strdupv (model->sources);

  item->public = (KilnRosterItem){ g_strdup (model->name),
                                   g_strdup (model->program),
                                   sources,
                                   sources[g_strv_length (sources) - 1],
                                   model->literal,
                                   kiln_options_copy (model->options),
                                   g_strdup (model->held_back) };
  return item;
}

static void
item_free (Item *item)
{
  g_free (item->public.name);
  g_free (item->public.program);
  g_strfreev (item->public.sources);
  kiln_options_free (item->public.options);
  g_free (item->public.held_back);
  g_clear_object (&item->cooked);
  g_free (item);
}

static Item *
item_new (KilnProgram *program)
{
  g_autoptr (KilnOptions) options = kiln_program_dup_options (program);
  g_autofree char *held_back = kiln_program_dup_held_back (program);
  char *name = (char *) kiln_program_get_name (program);

  return item_copy (&(KilnRosterItem){ name, name, (GStrv) kiln_program_get_sources (program), NULL,
                                       kiln_program_get_literal (program), options, held_back });
}

KilnRoster *
kiln_roster_new (KilnProgram *program, KilnUnsavedTexts *texts)
{
  KilnRoster *self = g_atomic_rc_box_new0 (KilnRoster);
  KilnProject *project = kiln_program_get_project (program);
  g_autoptr (GPtrArray) siblings = kiln_program_list_siblings (program);

  self->cooker = g_object_ref (kiln_unsaved_texts_prepare_cooker (texts));
  self->root = g_strdup (kiln_program_get_root (program));
  self->title = kiln_program_dup_title (program);
  self->has_default = project == NULL || kiln_project_has_default_program (project);
  self->programs = g_ptr_array_new_with_free_func ((GDestroyNotify) item_free);
  for (guint i = 0; i < siblings->len; i++)
    {
      g_ptr_array_add (self->programs, item_new (siblings->pdata[i]));
      if (siblings->pdata[i] == program)
        self->current = self->programs->pdata[i];
    }
  return self;
}

KilnRoster *
kiln_roster_derive (KilnRoster *self, KilnCooker *cooker, const KilnOptions *extra)
{
  KilnRoster *derived = g_atomic_rc_box_new (KilnRoster);

  *derived = (KilnRoster){ g_object_ref (cooker), g_strdup (self->root), g_strdup (self->title),
                           self->has_default,
                           g_ptr_array_new_with_free_func ((GDestroyNotify) item_free) };
  for (guint i = 0; i < self->programs->len; i++)
    {
      KilnRosterItem model = *(const KilnRosterItem *) self->programs->pdata[i];
      g_autoptr (KilnOptions) options = kiln_options_override (model.options, extra);

      model.options = options;
      g_ptr_array_add (derived->programs, item_copy (&model));
      if (self->programs->pdata[i] == self->current)
        derived->current = derived->programs->pdata[i];
    }
  return derived;
}

KilnRoster *
kiln_roster_ref (KilnRoster *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  KilnRoster *self = data;

  g_object_unref (self->cooker);
  g_free (self->root);
  g_free (self->title);
  g_ptr_array_unref (self->programs);
  g_clear_pointer (&self->items, g_ptr_array_unref);
}

void
kiln_roster_unref (KilnRoster *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static void
add_items (KilnRoster *self, const KilnRosterItem *program, GPtrArray *items)
{
  g_autoptr (GPtrArray) literals = program->sources[1] == NULL && kiln_path_is_host (program->entry)
                                       ? kiln_cooker_list_literals (self->cooker, program->entry)
                                       : g_ptr_array_new ();

  for (guint i = 0; i < MAX (literals->len, 1); i++)
    {
      Item *item = item_copy (program);

      item->public.literal = i;
      g_ptr_array_add (items, item);
      if (literals->len < 2)
        continue;
      item->public.line = ((const KilnLiteral *) literals->pdata[i])->first_line;
      kiln_take_string (&item->public.name,
                        g_strdup_printf ("%s:%u", program->name, item->public.line));
    }
}

GPtrArray *
kiln_roster_get_items (KilnRoster *self)
{
  if (g_once_init_enter (&self->items))
    {
      GPtrArray *items = g_ptr_array_new_with_free_func ((GDestroyNotify) item_free);

      for (guint i = 0; i < self->programs->len; i++)
        add_items (self, self->programs->pdata[i], items);
      g_once_init_leave (&self->items, items);
    }
  return self->items;
}

const KilnRosterItem *
kiln_roster_get_current (KilnRoster *self)
{
  GPtrArray *items = kiln_roster_get_items (self);
  const KilnRosterItem *found = NULL;

  for (guint i = 0; i < items->len; i++)
    {
      const KilnRosterItem *item = items->pdata[i];

      if (g_str_equal (item->program, self->current->public.program) &&
          item->literal <= self->current->public.literal)
        found = item;
    }
  return found;
}

/* Returns recipes that hold only the names of the @items, and borrows those. */
static GPtrArray *
list_names (GPtrArray *items)
{
  GPtrArray *recipes = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < items->len; i++)
    {
      KilnRecipe recipe = { ((const KilnRosterItem *) items->pdata[i])->name };

      g_ptr_array_add (recipes, g_memdup2 (&recipe, sizeof recipe));
    }
  return recipes;
}

GPtrArray *
kiln_roster_select (KilnRoster *self, const char *name, GError **error)
{
  GPtrArray *items = kiln_roster_get_items (self);
  g_autoptr (GPtrArray) program_names = list_names (self->programs);
  g_autoptr (GPtrArray) item_names = list_names (items);
  const KilnRecipe *program = kiln_recipes_find (program_names, name, NULL);
  const KilnRecipe *literal = program == NULL ? kiln_recipes_find (item_names, name, error) : NULL;
  GPtrArray *selected = program != NULL || literal != NULL ? g_ptr_array_new () : NULL;

  for (guint i = 0; selected != NULL && i < items->len; i++)
    {
      KilnRosterItem *item = items->pdata[i];

      if (program != NULL ? g_str_equal (item->program, program->name)
                          : item->name == literal->name)
        g_ptr_array_add (selected, item);
    }
  return selected;
}

static void
check_name_in_thread (GTask *task, gpointer source, gpointer self, GCancellable *cancellable)
{
  GError *error = NULL;
  g_autoptr (GPtrArray) selected =
      kiln_roster_select (self, g_object_get_data (G_OBJECT (task), "name"), &error);

  if (selected != NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
kiln_roster_check_name_async (KilnRoster *self,
                              const char *name,
                              GAsyncReadyCallback callback,
                              gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);

  g_task_set_task_data (task, kiln_roster_ref (self), (GDestroyNotify) kiln_roster_unref);
  g_object_set_data_full (G_OBJECT (task), "name", g_strdup (name), g_free);
  g_task_run_in_thread (task, check_name_in_thread);
}

gboolean
kiln_roster_check_name_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

/* A literal names its kernels even if it cannot be built. */
static gboolean
is_in_literal (KilnCooked *cooked, guint index, const char *kernel)
{
  GPtrArray *literals = kiln_cooked_get_literals (cooked);

  return index < literals->len &&
         g_strv_contains ((const char *const *) ((KilnLiteral *) literals->pdata[index])->kernels,
                          kernel);
}

/* A kernel in one of the item's own sources counts for more than one that it only includes. */
static guint
rate (KilnRoster *self, const KilnRosterItem *item, const char *kernel)
{
  g_autoptr (KilnCooked) cooked = kiln_roster_cook (self, item, NULL, NULL);
  KilnBodyStart body = { 0 };
  KilnPlace place;

  if (cooked != NULL && is_in_literal (cooked, item->literal, kernel))
    return 2;
  if (cooked != NULL)
    body = kiln_kernel_text_find_body (cooked, kernel);
  if (body.offset == 0)
    return 0;
  return kiln_cooked_find_source_line (cooked, body.cooked_line, &place) &&
                 g_strv_contains ((const char *const *) item->sources, place.path)
             ? 2
             : 1;
}

static GPtrArray *
list_definers (KilnRoster *self, GPtrArray *items, const char *kernel)
{
  GPtrArray *definers = g_ptr_array_new ();
  guint best = 1;

  for (guint i = 0; kernel != NULL && i < items->len; i++)
    {
      guint rating = rate (self, items->pdata[i], kernel);

      if (rating > best)
        g_ptr_array_set_size (definers, 0);
      best = MAX (best, rating);
      if (rating == best)
        g_ptr_array_add (definers, items->pdata[i]);
    }
  return definers;
}

static const KilnRosterItem *
choose_among (KilnRoster *self, GPtrArray *items, const char *kernel, GError **error)
{
  g_autoptr (GPtrArray) definers = NULL;
  g_autoptr (GPtrArray) recipes = NULL;
  g_autofree char *names = NULL;

  if (items->len == 1)
    return items->pdata[0];

  definers = list_definers (self, items, kernel);
  if (definers->len == 1)
    return definers->pdata[0];

  recipes = list_names (definers->len > 0 ? definers : items);
  names = kiln_recipes_dup_names (recipes);
  if (kernel == NULL)
    g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
                 _ ("%s has several programs. Name a kernel, or one of the programs: %s"),
                 self->title, names);
  else
    g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
                 definers->len > 0
                     ? _ ("Several programs define the kernel “%s”. Name one of them: %s")
                     : _ ("No program spells out a kernel “%s”. Name the program that has it: %s"),
                 kernel, names);
  return NULL;
}

/* The Entry is meant unless it lacks the @kernel and another program has it. */
static gboolean
means_default (KilnRoster *self, GPtrArray *first, const char *kernel)
{
  g_autoptr (GPtrArray) own = NULL;
  g_autoptr (GPtrArray) all = NULL;

  if (!self->has_default || self->programs->len == 1)
    return self->has_default;

  own = list_definers (self, first, kernel);
  return own->len > 0 || (all = list_definers (self, self->items, kernel))->len == 0;
}

const KilnRosterItem *
kiln_roster_find (KilnRoster *self, const char *name, const char *kernel, GError **error)
{
  const KilnRosterItem *first = self->programs->pdata[0];
  g_autoptr (GPtrArray) named = kiln_roster_select (self, name != NULL ? name : first->name, error);

  if (named == NULL)
    return NULL;
  return choose_among (self,
                       name != NULL || means_default (self, named, kernel) ? named : self->items,
                       kernel, error);
}

KilnCooked *
kiln_roster_cook_anew (KilnRoster *self,
                       const KilnRosterItem *item,
                       GCancellable *cancellable,
                       GError **error)
{
  const KilnSources sources = { (const char *const *) item->sources, item->literal };

  return kiln_cooker_cook_sources (self->cooker, &sources, self->root, item->options, cancellable,
                                   error);
}

KilnCooked *
kiln_roster_cook (KilnRoster *self,
                  const KilnRosterItem *item,
                  GCancellable *cancellable,
                  GError **error)
{
  KilnCooked **kept = &((Item *) item)->cooked;
  KilnCooked *cooked = g_atomic_pointer_get (kept);

  if (cooked != NULL)
    return g_object_ref (cooked);

  cooked = kiln_roster_cook_anew (self, item, cancellable, error);
  if (cooked != NULL && g_atomic_pointer_compare_and_exchange (kept, NULL, cooked))
    g_object_ref (cooked);
  return cooked;
}
