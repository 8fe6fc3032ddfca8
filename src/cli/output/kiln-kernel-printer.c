#include "config.h"

#include "cli/output/kiln-kernel-printer.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/base/kiln-input.h"

void
kiln_kernel_print (const KilnKernel *self)
{
  g_autofree char *arguments = kiln_kernel_describe_arguments (self);
  gsize n_figures;
  const KilnFigure *figures = kiln_figure_list (&n_figures);

  kiln_print (stdout, _ ("  Kernel: %s (%s)\n"), self->name, arguments);
  for (gsize i = 0; i < n_figures; i++)
    {
      g_autofree char *value = kiln_kernel_describe_trend (self, &figures[i]);

      if (value != NULL)
        kiln_print (stdout, "    %s: %s\n", _ (figures[i].title), value);
    }

  for (guint i = 0; i < self->spilling_lines->len; i++)
    {
      const KilnSpillingLine *line = &g_array_index (self->spilling_lines, KilnSpillingLine, i);

      kiln_print (stdout,
                  ngettext ("    %s:%u spills in %u instruction\n",
                            "    %s:%u spills in %u instructions\n", line->n_instructions),
                  kiln_input_spell_path (line->place.path), line->place.line, line->n_instructions);
    }
}

static void
add_figure (JsonBuilder *json, const char *key, gint64 value)
{
  kiln_json_add_int_if_known (json, key, value, value != KILN_UNTOLD);
}

static void
add_figures (JsonBuilder *json,
             const KilnKernel *self,
             gint64 (*get) (const KilnKernel *, const KilnFigure *))
{
  gsize n_figures;
  const KilnFigure *figures = kiln_figure_list (&n_figures);

  for (gsize i = 0; i < n_figures; i++)
    add_figure (json, figures[i].key, get (self, &figures[i]));
}

static void
add_spilling_lines (JsonBuilder *json, const GArray *lines)
{
  kiln_json_begin_array (json, "spilling_lines");
  for (guint i = 0; i < lines->len; i++)
    {
      const KilnSpillingLine *line = &g_array_index (lines, KilnSpillingLine, i);

      json_builder_begin_object (json);
      kiln_json_add_string (json, "file", kiln_input_spell_path (line->place.path));
      kiln_json_add_int (json, "line", line->place.line);
      kiln_json_add_int (json, "instructions", line->n_instructions);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

void
kiln_kernel_add_to_json (const KilnKernel *self, JsonBuilder *json)
{
  json_builder_begin_object (json);
  kiln_json_add_string (json, "name", self->name);
  kiln_json_add_int (json, "argument_count", self->n_arguments);

  kiln_json_begin_array (json, "arguments");
  for (guint i = 0; i < self->n_arguments; i++)
    {
      json_builder_begin_object (json);
      kiln_json_add_string (json, "name", self->arguments[i].name);
      kiln_json_add_string (json, "type", self->arguments[i].type);
      kiln_json_add_string (json, "address_space", self->arguments[i].address_space);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);

  add_figures (json, self, kiln_kernel_get_figure);
  add_figure (json, "max_occupancy", self->max_occupancy);
  kiln_json_add_string (json, "occupancy_limit", kiln_scarcity_to_string (self->occupancy_limit));
  add_spilling_lines (json, self->spilling_lines);

  if (self->earlier == NULL)
    kiln_json_add_string (json, "earlier", NULL);
  else
    {
      kiln_json_begin_object (json, "earlier");
      add_figures (json, self, kiln_kernel_get_earlier_figure);
      json_builder_end_object (json);
    }
  json_builder_end_object (json);
}
