#include "workbench/debugging/kiln-breakpoints.h"

#include "core/kiln-memory.h"

struct _KilnBreakpoints
{
  GObject parent_instance;

  GArray *all;
};

G_DEFINE_FINAL_TYPE (KilnBreakpoints, kiln_breakpoints, G_TYPE_OBJECT)

static guint changed_signal;

static KilnUserBreakpoint *
get (KilnBreakpoints *self, guint index)
{
  return &g_array_index (self->all, KilnUserBreakpoint, index);
}

static void
clear_breakpoint (gpointer data)
{
  g_free (((KilnUserBreakpoint *) data)->path);
  g_free (((KilnUserBreakpoint *) data)->condition);
}

static int
compare (gconstpointer first, gconstpointer second)
{
  const KilnUserBreakpoint *a = first, *b = second;
  int order = strcmp (a->path, b->path);

  return order != 0 ? order : (int) a->position.line - (int) b->position.line;
}

/* Of those that have come to lie on one line, the last stays: the others' text was deleted. */
static void
settle (KilnBreakpoints *self)
{
  g_array_sort (self->all, compare);
  for (guint i = self->all->len; i-- > 1;)
    if (compare (get (self, i - 1), get (self, i)) == 0)
      g_array_remove_index (self->all, i - 1);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_edited (KilnBreakpoints *self, const char *path, const KilnEdit *edit)
{
  gboolean has_moved = FALSE;

  for (guint i = 0; i < self->all->len; i++)
    {
      KilnUserBreakpoint *breakpoint = get (self, i);
      guint line = breakpoint->position.line;

      if (g_str_equal (breakpoint->path, path))
        breakpoint->position = kiln_edit_move (edit, breakpoint->position);
      has_moved |= breakpoint->position.line != line;
    }
  if (has_moved)
    settle (self);
}

static void
kiln_breakpoints_finalize (GObject *object)
{
  g_array_unref (KILN_BREAKPOINTS (object)->all);

  G_OBJECT_CLASS (kiln_breakpoints_parent_class)->finalize (object);
}

static void
kiln_breakpoints_class_init (KilnBreakpointsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_breakpoints_finalize;
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_breakpoints_init (KilnBreakpoints *self)
{
  self->all = g_array_new (FALSE, FALSE, sizeof (KilnUserBreakpoint));
  g_array_set_clear_func (self->all, clear_breakpoint);
}

KilnBreakpoints *
kiln_breakpoints_new (KilnUnsavedTexts *texts)
{
  KilnBreakpoints *self = g_object_new (KILN_TYPE_BREAKPOINTS, NULL);

  g_signal_connect_object (texts, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  return self;
}

guint
kiln_breakpoints_get_length (KilnBreakpoints *self)
{
  return self->all->len;
}

const KilnUserBreakpoint *
kiln_breakpoints_get (KilnBreakpoints *self, guint index)
{
  return get (self, index);
}

const KilnUserBreakpoint *
kiln_breakpoints_find (KilnBreakpoints *self, const char *path, guint line)
{
  for (guint i = 0; i < self->all->len; i++)
    if (get (self, i)->position.line == line && g_strcmp0 (get (self, i)->path, path) == 0)
      return get (self, i);
  return NULL;
}

void
kiln_breakpoints_set (KilnBreakpoints *self,
                      const char *path,
                      KilnPosition position,
                      const char *condition)
{
  KilnUserBreakpoint breakpoint = { g_strdup (path), position,
                                    g_strstrip (g_strdup (condition != NULL ? condition : "")) };

  if (*breakpoint.condition == '\0')
    g_clear_pointer (&breakpoint.condition, g_free);
  g_array_append_val (self->all, breakpoint);
  settle (self);
}

void
kiln_breakpoints_remove (KilnBreakpoints *self, const char *path, guint line)
{
  const KilnUserBreakpoint *breakpoint = kiln_breakpoints_find (self, path, line);

  if (breakpoint == NULL)
    return;
  g_array_remove_index (self->all, breakpoint - get (self, 0));
  settle (self);
}

void
kiln_breakpoints_clear (KilnBreakpoints *self)
{
  g_array_set_size (self->all, 0);
  settle (self);
}

void
kiln_breakpoints_move (KilnBreakpoints *self, const char *old_path, const char *path)
{
  for (guint i = 0; i < self->all->len; i++)
    if (g_str_equal (get (self, i)->path, old_path))
      kiln_take_string (&get (self, i)->path, g_strdup (path));
  settle (self);
}
