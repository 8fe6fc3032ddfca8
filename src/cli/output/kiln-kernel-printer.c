#include "config.h"

#include "cli/output/kiln-kernel-printer.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"

void
kiln_kernel_print (const KilnKernel *self)
{
  g_autofree char *arguments = kiln_kernel_describe_arguments (self);
  gsize n_figures;
  const KilnFigure *figures = kiln_figure_list (&n_figures);

  kiln_print (stdout, _ ("  Kernel: %s (%s)\n"), self->name, arguments);
  for (gsize i = 0; i < n_figures; i++)
    {
      g_autofree char *value = kiln_kernel_describe_figure (self, &figures[i]);

      if (value != NULL)
        kiln_print (stdout, "    %s: %s\n", _ (figures[i].title), value);
    }
}

void
kiln_kernel_add_to_json (const KilnKernel *self, JsonBuilder *json)
{
  gsize n_figures;
  const KilnFigure *figures = kiln_figure_list (&n_figures);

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

  for (gsize i = 0; i < n_figures; i++)
    if (kiln_kernel_get_figure (self, &figures[i]) != KILN_UNTOLD)
      kiln_json_add_int (json, figures[i].key, kiln_kernel_get_figure (self, &figures[i]));
    else
      kiln_json_add_string (json, figures[i].key, NULL);
  json_builder_end_object (json);
}
