#include "ui/app/kiln-dock.h"

#include "ui/base/kiln-settings.h"
#include "ui/base/kiln-split.h"

/* The widths that the editor and the results need together. */
#define WIDTH_ABOVE 480
#define WIDTH_BESIDE 720
#define WIDTH_BESIDE_AT_EASE 940
#define WIDTH_WITH_VALUES 1200

/* The widths that the panels start with. */
#define FILES_WIDTH 200
#define SIDE_WIDTH 290
#define LESSON_SHARE 0.26
#define MAX_LESSON_SHARE 0.4

enum
{
  PROP_0,
  PROP_SHOW_FILES,
  PROP_SHOW_SIDE,
  PROP_SHOW_RESULTS,
  PROP_RESULTS_BESIDE,
  PROP_RESULTS_FILL,
  PROP_HAS_PROGRAM,
  N_PROPS
};

struct _KilnDock
{
  AdwBin parent_instance;

  KilnSplit *lesson_split;
  GtkPaned *files_paned;
  KilnSplit *middle;
  GtkWidget *lesson;
  GtkWidget *files;
  GtkWidget *editor;
  GtkWidget *results;
  GtkWidget *side;

  gboolean state[N_PROPS];   /* the properties, by their ids */
  gboolean is_lent[N_PROPS]; /* Lending has turned the property over, and the user has not. */
  guint n_borrowers;
  gboolean results_are_placed;
  gboolean lesson_hid_files;
};

static GParamSpec *properties[N_PROPS];
static GtkBuildableIface *parent_buildable;

static void kiln_dock_buildable_init (GtkBuildableIface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (KilnDock,
                               kiln_dock,
                               ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_BUILDABLE, kiln_dock_buildable_init))

static gboolean
has_lesson (KilnDock *self)
{
  GtkWidget *lesson = adw_bin_get_child (ADW_BIN (self->lesson));

  return lesson != NULL && gtk_widget_get_visible (lesson);
}

static void
arrange (KilnDock *self)
{
  gboolean fill = self->state[PROP_RESULTS_FILL];
  gboolean panels = self->state[PROP_HAS_PROGRAM] && !fill;

  gtk_widget_set_visible (self->results, self->state[PROP_SHOW_RESULTS]);
  gtk_widget_set_visible (self->editor, !fill);
  gtk_widget_set_visible (self->lesson, has_lesson (self) && !fill);
  gtk_widget_set_visible (self->files, panels && self->state[PROP_SHOW_FILES]);
  gtk_widget_set_visible (self->side, panels && self->state[PROP_SHOW_SIDE]);
  g_object_set (self->middle, "orientation",
                self->state[PROP_RESULTS_BESIDE] ? GTK_ORIENTATION_HORIZONTAL
                                                 : GTK_ORIENTATION_VERTICAL,
                NULL);
}

static void
set_state (KilnDock *self, guint id, gboolean on)
{
  if (self->state[id] == on)
    return;

  self->state[id] = on;
  self->is_lent[id] = FALSE;
  arrange (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}

/* Returns the width that the panels leave to the editor and the results. */
static int
get_room (KilnDock *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  double lesson_share = 0;

  /* Before the first layout, nothing has to give way. */
  if (width == 0)
    return G_MAXINT;

  if (has_lesson (self))
    g_object_get (self->lesson_split, "width-share", &lesson_share, NULL);
  return (int) (width * (1 - lesson_share)) - (self->state[PROP_SHOW_FILES] ? FILES_WIDTH : 0) -
         (self->state[PROP_SHOW_SIDE] ? SIDE_WIDTH : 0);
}

/* In a narrow window the parts take turns: what was asked for last stays. */
static void
make_room_for_panel (KilnDock *self, guint other_panel)
{
  if (get_room (self) < WIDTH_BESIDE)
    set_state (self, PROP_RESULTS_BESIDE, FALSE);
  if (has_lesson (self) && get_room (self) < WIDTH_ABOVE)
    set_state (self, other_panel, FALSE);
}

static void
make_room_beside (KilnDock *self)
{
  if (get_room (self) < WIDTH_BESIDE_AT_EASE)
    set_state (self, PROP_SHOW_FILES, FALSE);
  if (get_room (self) < WIDTH_BESIDE)
    set_state (self, PROP_SHOW_SIDE, FALSE);
}

static void
follow_request (KilnDock *self, guint id, gboolean on)
{
  if (on && (id == PROP_SHOW_FILES || id == PROP_SHOW_SIDE))
    {
      set_state (self, PROP_RESULTS_FILL, FALSE);
      make_room_for_panel (self, id == PROP_SHOW_FILES ? PROP_SHOW_SIDE : PROP_SHOW_FILES);
    }
  else if (id == PROP_RESULTS_BESIDE)
    {
      self->results_are_placed = TRUE;
      set_state (self, PROP_RESULTS_FILL, FALSE);
      set_state (self, PROP_SHOW_RESULTS, TRUE);
      if (on)
        make_room_beside (self);
    }
  else if (id == PROP_RESULTS_FILL && on)
    set_state (self, PROP_SHOW_RESULTS, TRUE);
  else if (id == PROP_SHOW_RESULTS && !on)
    set_state (self, PROP_RESULTS_FILL, FALSE);
}

/* A lesson has few files, so it borrows the room of their list. */
static void
on_lesson_toggled (KilnDock *self)
{
  if (has_lesson (self))
    self->lesson_hid_files = self->state[PROP_SHOW_FILES];
  if (self->lesson_hid_files)
    set_state (self, PROP_SHOW_FILES, !has_lesson (self));
  if (get_room (self) < WIDTH_BESIDE)
    set_state (self, PROP_RESULTS_BESIDE, FALSE);
  arrange (self);
}

static void
on_zoomed (KilnDock *self)
{
  int zoom;

  g_object_get (kiln_settings_get_default (), "zoom", &zoom, NULL);
  g_object_set (self->lesson_split, "width-share",
                CLAMP (LESSON_SHARE * zoom / 100, LESSON_SHARE, MAX_LESSON_SHARE), NULL);

  /* Beside a larger lesson, larger code needs the side panel's room. */
  if (has_lesson (self) && zoom > 100 && get_room (self) < WIDTH_ABOVE * zoom / 100)
    set_state (self, PROP_SHOW_SIDE, FALSE);
}

static void
kiln_dock_add_child (GtkBuildable *buildable, GtkBuilder *builder, GObject *child, const char *type)
{
  KilnDock *self = KILN_DOCK (buildable);

  if (type == NULL)
    {
      parent_buildable->add_child (buildable, builder, child, type);
      return;
    }

  adw_bin_set_child (
      ADW_BIN (gtk_widget_get_template_child (GTK_WIDGET (self), KILN_TYPE_DOCK, type)),
      GTK_WIDGET (child));
  if (g_str_equal (type, "lesson"))
    g_signal_connect_object (child, "notify::visible", G_CALLBACK (on_lesson_toggled), self,
                             G_CONNECT_SWAPPED);
}

static void
kiln_dock_buildable_init (GtkBuildableIface *iface)
{
  parent_buildable = g_type_interface_peek_parent (iface);
  iface->add_child = kiln_dock_add_child;
}

static void
kiln_dock_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, KILN_DOCK (object)->state[id]);
}

static void
kiln_dock_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KilnDock *self = KILN_DOCK (object);
  gboolean on = g_value_get_boolean (value);

  if (self->state[id] == on)
    return;

  set_state (self, id, on);
  follow_request (self, id, on);
}

static void
kiln_dock_class_init (KilnDockClass *klass)
{
  static const char *const names[N_PROPS] = {
    [PROP_SHOW_FILES] = "show-files",     [PROP_SHOW_SIDE] = "show-side",
    [PROP_SHOW_RESULTS] = "show-results", [PROP_RESULTS_BESIDE] = "results-beside",
    [PROP_RESULTS_FILL] = "results-fill", [PROP_HAS_PROGRAM] = "has-program",
  };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = kiln_dock_get_property;
  object_class->set_property = kiln_dock_set_property;

  for (guint id = PROP_0 + 1; id < N_PROPS; id++)
    properties[id] =
        g_param_spec_boolean (names[id], NULL, NULL, FALSE,
                              G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  g_type_ensure (KILN_TYPE_SPLIT);
  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/app/kiln-dock.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnDock, lesson_split);
  gtk_widget_class_bind_template_child (widget_class, KilnDock, files_paned);
  gtk_widget_class_bind_template_child (widget_class, KilnDock, middle);
  gtk_widget_class_bind_template_child (widget_class, KilnDock, lesson);
  gtk_widget_class_bind_template_child (widget_class, KilnDock, files);
  gtk_widget_class_bind_template_child (widget_class, KilnDock, editor);
  gtk_widget_class_bind_template_child (widget_class, KilnDock, results);
  gtk_widget_class_bind_template_child (widget_class, KilnDock, side);
}

static void
kiln_dock_init (KilnDock *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_paned_set_position (self->files_paned, FILES_WIDTH);
  gtk_widget_set_size_request (self->side, SIDE_WIDTH, -1);
  g_signal_connect_object (kiln_settings_get_default (), "notify::zoom", G_CALLBACK (on_zoomed),
                           self, G_CONNECT_SWAPPED);
  on_zoomed (self);
  arrange (self);
}

void
kiln_dock_offer_height (KilnDock *self, gboolean files_may_go)
{
  int spare = files_may_go && self->state[PROP_SHOW_FILES] ? FILES_WIDTH : 0;

  if (self->results_are_placed || get_room (self) < WIDTH_BESIDE_AT_EASE - spare)
    return;

  make_room_beside (self);
  set_state (self, PROP_RESULTS_BESIDE, TRUE);
}

static void
lend (KilnDock *self, guint id, gboolean on)
{
  if (self->state[id] == on)
    return;

  set_state (self, id, on);
  self->is_lent[id] = TRUE;
}

void
kiln_dock_lend_room (KilnDock *self)
{
  self->n_borrowers++;
  lend (self, PROP_SHOW_SIDE, self->state[PROP_SHOW_SIDE] && get_room (self) >= WIDTH_WITH_VALUES);
  lend (self, PROP_SHOW_FILES,
        self->state[PROP_SHOW_FILES] && get_room (self) >= WIDTH_WITH_VALUES);
  if (!self->results_are_placed && get_room (self) >= WIDTH_BESIDE_AT_EASE)
    lend (self, PROP_RESULTS_BESIDE, TRUE);
}

void
kiln_dock_lend_height (KilnDock *self)
{
  if (!self->results_are_placed && get_room (self) >= WIDTH_BESIDE)
    lend (self, PROP_RESULTS_BESIDE, TRUE);
}

void
kiln_dock_take_room_back (KilnDock *self)
{
  if (--self->n_borrowers > 0)
    return;

  for (guint id = PROP_0 + 1; id < N_PROPS; id++)
    if (self->is_lent[id])
      set_state (self, id, !self->state[id]);
  if (get_room (self) < WIDTH_BESIDE)
    set_state (self, PROP_RESULTS_BESIDE, FALSE);
}
