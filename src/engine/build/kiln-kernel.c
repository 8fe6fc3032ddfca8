#include "config.h"

#include "engine/build/kiln-kernel.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/asm/kiln-assembly.h"
#include "core/asm/kiln-ptxas-report.h"
#include "core/cook/kiln-kernel-place.h"
#include "core/kiln-memory.h"
#include "engine/devices/kiln-device-report.h"

/* This is the value of CL_KERNEL_ARG_ADDRESS_GLOBAL, which the others follow. */
#define FIRST_ADDRESS_SPACE 0x119b

#define WARP_SIZE 32

static const char *const address_spaces[] = { "global", "local", "constant", "private" };

#define FIGURE(field, title, is_memory)                                                            \
  {                                                                                                \
#field, title, is_memory, G_STRUCT_OFFSET(KilnKernel, field)                                   \
  }

static const KilnFigure figures[] = {
  FIGURE (work_group_size, N_ ("Largest work-group"), FALSE),
  FIGURE (work_group_multiple, N_ ("Preferred multiple"), FALSE),
  FIGURE (local_memory, N_ ("Local memory"), TRUE),
  FIGURE (private_memory, N_ ("Private memory"), TRUE),
  FIGURE (registers, N_ ("Registers"), FALSE),
  FIGURE (scalar_registers, N_ ("Scalar registers"), FALSE),
  FIGURE (spills, N_ ("Spills"), TRUE),
  FIGURE (occupancy, N_ ("Occupancy"), FALSE),
};

static void
clear_kernel (gpointer data)
{
  KilnKernel *self = data;

  for (guint i = 0; i < self->n_arguments; i++)
    {
      g_free (self->arguments[i].name);
      g_free (self->arguments[i].type);
    }
  g_free (self->arguments);
  g_free (self->name);
  g_clear_pointer (&self->spill_positions, g_variant_unref);
  g_array_unref (self->spilling_lines);
  g_clear_pointer (&self->earlier, g_variant_unref);
}

void
kiln_kernel_unref (KilnKernel *self)
{
  g_atomic_rc_box_release_full (self, clear_kernel);
}

const KilnFigure *
kiln_figure_list (gsize *n_figures)
{
  *n_figures = G_N_ELEMENTS (figures);
  return figures;
}

gint64
kiln_kernel_get_figure (const KilnKernel *self, const KilnFigure *figure)
{
  return G_STRUCT_MEMBER (gint64, self, figure->offset);
}

gint64
kiln_kernel_get_earlier_figure (const KilnKernel *self, const KilnFigure *figure)
{
  gint64 value = KILN_UNTOLD;

  if (self->earlier != NULL)
    g_variant_lookup (self->earlier, figure->key, "x", &value);
  return value;
}

static char *
format_amount (const KilnFigure *figure, gint64 value)
{
  return figure->is_memory ? g_format_size_full (value, G_FORMAT_SIZE_IEC_UNITS)
                           : g_strdup_printf ("%" G_GINT64_FORMAT, value);
}

char *
kiln_kernel_describe_trend (const KilnKernel *self, const KilnFigure *figure)
{
  gint64 value = kiln_kernel_get_figure (self, figure);
  gint64 earlier = kiln_kernel_get_earlier_figure (self, figure);
  g_autofree char *amount = value != KILN_UNTOLD ? format_amount (figure, value) : NULL;
  g_autofree char *share = NULL;

  if (amount != NULL && earlier >= 0 && earlier != value)
    {
      g_autofree char *move = format_amount (figure, ABS (value - earlier));

      kiln_take_string (&amount,
                        g_strdup_printf ("%s (%s%s)", amount, value > earlier ? "+" : "−", move));
    }
  if (amount == NULL || figure->offset != G_STRUCT_OFFSET (KilnKernel, occupancy))
    return g_steal_pointer (&amount);

  /* Translators: the waves that a unit of a GPU holds of a kernel, and the most that it can hold */
  share = g_strdup_printf (_ ("%s of %d waves"), amount, (int) self->max_occupancy);
  return g_strjoin (", ", share, kiln_scarcity_describe (self->occupancy_limit), NULL);
}

char *
kiln_kernel_summarize (const KilnKernel *self)
{
  static const char *const keys[] = { "local_memory", "registers", "spills", "occupancy", NULL };
  GString *text = g_string_new (NULL);

  for (const KilnFigure *figure = figures; figure < figures + G_N_ELEMENTS (figures); figure++)
    {
      g_autofree char *value =
          g_strv_contains (keys, figure->key) ? kiln_kernel_describe_trend (self, figure) : NULL;

      if (value != NULL)
        g_string_append_printf (text, "%s%s: %s", text->len > 0 ? " · " : "", _ (figure->title),
                                value);
    }
  return g_string_free (text, text->len == 0);
}

static int
compare_spilling_lines (gconstpointer a, gconstpointer b)
{
  const KilnPlace *first = &((const KilnSpillingLine *) a)->place;
  const KilnPlace *second = &((const KilnSpillingLine *) b)->place;
  int order = strcmp (first->path, second->path);

  return order != 0 ? order : (first->line > second->line) - (first->line < second->line);
}

static void
count_spill (GArray *lines, KilnSpillingLine line)
{
  guint index;

  if (g_array_binary_search (lines, &line, compare_spilling_lines, &index))
    {
      g_array_index (lines, KilnSpillingLine, index).n_instructions++;
      return;
    }

  line.place.path = g_strdup (line.place.path);
  g_array_append_val (lines, line);
  g_array_sort (lines, compare_spilling_lines);
}

void
kiln_kernel_place_spills (KilnKernel *self, KilnCooked *cooked)
{
  KilnDebugPosition position;
  GVariantIter iter;

  if (self->spill_positions == NULL)
    return;

  g_variant_iter_init (&iter, self->spill_positions);
  while (g_variant_iter_next (&iter, "(^&ayuu)", &position.file, &position.line, &position.column))
    {
      KilnPlace place = kiln_debug_position_find_place (&position, cooked);

      if (place.path != NULL)
        count_spill (self->spilling_lines, (KilnSpillingLine){ place, 1 });
    }
}

static gint64
read_figure (GVariant *properties, const char *key)
{
  guint64 figure;

  return g_variant_lookup (properties, key, "t", &figure) ? (gint64) MIN (figure, G_MAXINT64)
                                                          : KILN_UNTOLD;
}

static char *
read_text (GVariant *properties, const char *key)
{
  const char *text = "";

  g_variant_lookup (properties, key, "&s", &text);
  return *text != '\0' ? g_strdup (text) : NULL;
}

static void
read_arguments (KilnKernel *self, GVariant *properties)
{
  g_autoptr (GVariant) list =
      g_variant_lookup_value (properties, "arguments", G_VARIANT_TYPE ("aa{sv}"));

  self->n_arguments = list != NULL ? g_variant_n_children (list) : 0;
  self->arguments = g_new0 (KilnArgument, self->n_arguments);
  for (guint i = 0; i < self->n_arguments; i++)
    {
      g_autoptr (GVariant) argument = g_variant_get_child_value (list, i);
      guint64 space = read_figure (argument, "address-space") - FIRST_ADDRESS_SPACE;
      g_autofree char *name = read_text (argument, "name");

      self->arguments[i] = (KilnArgument){
        name != NULL ? g_strdup (kiln_name_as_written (name)) : NULL,
        read_text (argument, "type"),
        space < G_N_ELEMENTS (address_spaces) ? address_spaces[space] : NULL,
      };
    }
}

static guint
read_required_size (GVariant *properties)
{
  g_autoptr (GVariantIter) sizes = NULL;
  guint64 size, product = 1;

  if (!g_variant_lookup (properties, "required-size", "at", &sizes))
    return 0;
  while (g_variant_iter_next (sizes, "t", &size))
    product = MIN (product * MIN (size, G_MAXUINT16), G_MAXUINT16);
  return product;
}

/* NVIDIA tells of registers only in its log, and only under -cl-nv-verbose. */
void
kiln_kernel_read_ptxas_report (KilnKernel *self, const char *log)
{
  KilnPtxasReport report;
  KilnOccupancy occupancy;
  KilnDemand demand;

  if (!kiln_ptxas_report_read (&report, log, self->name, self->name))
    return;

  self->registers = report.registers;
  self->spills = report.spill_stores;
  demand = (KilnDemand){ .registers = report.registers,
                         .local_memory = report.local_memory,
                         .group_size = self->required_size,
                         .wave_size = WARP_SIZE };
  if (report.registers < 0 || !kiln_occupancy_on_nvidia (report.architecture, &demand, &occupancy))
    return;

  self->occupancy = occupancy.waves;
  self->max_occupancy = occupancy.most;
  self->occupancy_limit = occupancy.limit;
}

static KilnKernel *
read_kernel (GVariant *properties, const char *log)
{
  KilnKernel *self = g_atomic_rc_box_new0 (KilnKernel);
  gint64 limit = read_figure (properties, "occupancy-limit");
  const char *name = "";

  g_variant_lookup (properties, "name", "&s", &name);
  *self = (KilnKernel){
    .name = g_strdup (kiln_name_as_written (name)),
    .required_size = read_required_size (properties),
    .work_group_size = read_figure (properties, "work-group-size"),
    .work_group_multiple = read_figure (properties, "work-group-multiple"),
    .local_memory = read_figure (properties, "local-memory"),
    .private_memory = read_figure (properties, "private-memory"),
    .registers = read_figure (properties, "registers"),
    .scalar_registers = read_figure (properties, "scalar-registers"),
    .spills = read_figure (properties, "spills"),
    .occupancy = read_figure (properties, "occupancy"),
    .max_occupancy = read_figure (properties, "max-occupancy"),
    .occupancy_limit =
        limit > 0 && limit < KILN_N_SCARCITIES ? (KilnScarcity) limit : KILN_SCARCITY_NONE,
    .spill_positions =
        g_variant_lookup_value (properties, "spill-positions", G_VARIANT_TYPE ("a(ayuu)")),
    .spilling_lines = g_array_new (FALSE, FALSE, sizeof (KilnSpillingLine)),
  };
  g_array_set_clear_func (self->spilling_lines, (GDestroyNotify) kiln_place_clear);
  read_arguments (self, properties);
  kiln_kernel_read_ptxas_report (self, log);
  return self;
}

static int
compare_kernels (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(KilnKernel *const *) a)->name, (*(KilnKernel *const *) b)->name);
}

GPtrArray *
kiln_kernel_read_list (GVariant *list, const char *log)
{
  GPtrArray *kernels = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_kernel_unref);

  for (gsize i = 0; i < g_variant_n_children (list); i++)
    {
      g_autoptr (GVariant) properties = g_variant_get_child_value (list, i);

      g_ptr_array_add (kernels, read_kernel (properties, log));
    }

  /* Each driver has an order of its own. */
  g_ptr_array_sort (kernels, compare_kernels);
  return kernels;
}

char *
kiln_kernel_describe_arguments (const KilnKernel *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->n_arguments; i++)
    {
      const KilnArgument *argument = &self->arguments[i];
      const char *type = argument->type != NULL ? argument->type : "?";
      int base_length = strcspn (type, "*");

      if (i > 0)
        g_string_append (text, ", ");
      if (argument->address_space != NULL && !g_str_equal (argument->address_space, "private") &&
          !g_str_has_prefix (type, "image"))
        g_string_append_printf (text, "%s ", argument->address_space);

      g_string_append_len (text, type, base_length);
      if (argument->name != NULL || type[base_length] != '\0')
        g_string_append_printf (text, " %s%s", type + base_length,
                                argument->name != NULL ? argument->name : "");
    }
  return g_string_free (text, FALSE);
}

char *
kiln_kernel_describe_list_error (const GError *error)
{
  return g_strdup_printf (_ ("The program builds, but its kernels cannot be created. %s"),
                          error->message);
}

GPtrArray *
kiln_kernel_check_list (GPtrArray *kernels, const GError *error, KilnBuild *build)
{
  guint64 available = kiln_device_get_local_memory (build->device);
  GPtrArray *warnings = kiln_diagnostic_array_new ();

  if (error != NULL)
    {
      g_autofree char *message = kiln_kernel_describe_list_error (error);

      g_ptr_array_add (warnings, kiln_diagnostic_new (KILN_SEVERITY_WARNING, message));
      return warnings;
    }

  for (guint i = 0; available > 0 && i < kernels->len; i++)
    {
      const KilnKernel *kernel = kernels->pdata[i];
      GFormatSizeFlags flags = G_FORMAT_SIZE_IEC_UNITS | G_FORMAT_SIZE_LONG_FORMAT;
      g_autofree char *needs = NULL;
      g_autofree char *has = NULL;
      g_autofree char *message = NULL;
      KilnDiagnostic *warning;

      if (kernel->local_memory <= (gint64) MIN (available, G_MAXINT64))
        continue;

      needs = g_format_size_full (kernel->local_memory, flags);
      has = g_format_size_full (available, flags);
      message = g_strdup_printf (
          _ ("The kernel “%s” cannot run: it needs %s of local memory, and the device has %s."),
          kernel->name, needs, has);
      warning = kiln_diagnostic_new (KILN_SEVERITY_WARNING, message);
      kiln_cooked_place_at_kernel (build->cooked, kernel->name, warning);
      g_ptr_array_add (warnings, warning);
    }
  return warnings;
}

const char *
kiln_name_as_written (const char *name)
{
  return g_str_has_prefix (name, "_cl_") ? name + strlen ("_cl_") : name;
}
