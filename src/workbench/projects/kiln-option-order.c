#include "workbench/projects/kiln-option-order.h"

/* A project file keeps these last. If they stood elsewhere, saving it would change the string. */
static gboolean
is_kept_last (const KilnOption *option)
{
  return option->kind == KILN_OPTION_VENDOR_SWITCH || option->kind == KILN_OPTION_VERBATIM;
}

static KilnOptionKind
get_group (const KilnOption *option)
{
  return option->kind == KILN_OPTION_UNDEFINE ? KILN_OPTION_DEFINE : option->kind;
}

static void
append (KilnOptions *options, const KilnOption *option)
{
  kiln_options_add (options, option->kind, option->value, NULL);
}

KilnOptions *
kiln_options_arrange_like (const KilnOptions *options, const KilnOptions *model)
{
  KilnOptions *arranged = kiln_options_new ();
  guint length = kiln_options_get_length (options);
  guint next[KILN_OPTION_VERBATIM + 1] = { 0 }; /* by group: all before this index are placed */

  for (guint i = 0; i < kiln_options_get_length (model); i++)
    {
      KilnOptionKind group = get_group (kiln_options_get (model, i));

      if (is_kept_last (kiln_options_get (model, i)))
        continue;
      while (next[group] < length && get_group (kiln_options_get (options, next[group])) != group)
        next[group]++;
      if (next[group] < length)
        append (arranged, kiln_options_get (options, next[group]++));
    }

  for (guint i = 0; i < length; i++)
    if (!is_kept_last (kiln_options_get (options, i)) &&
        i >= next[get_group (kiln_options_get (options, i))])
      append (arranged, kiln_options_get (options, i));
  for (guint i = 0; i < length; i++)
    if (is_kept_last (kiln_options_get (options, i)))
      append (arranged, kiln_options_get (options, i));
  return arranged;
}
