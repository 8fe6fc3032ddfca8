#include "ui/features/explain/kiln-option-trial.h"

void
kiln_try_options (KilnWorkspace *workspace, KilnProgram *program, const KilnOptions *options)
{
  g_autoptr (KilnOptions) all = kiln_options_new ();
  g_autoptr (KilnOptions) own = kiln_program_dup_options (program);

  for (guint i = 0; i < kiln_options_get_length (own); i++)
    if (kiln_options_get (own, i)->kind == KILN_OPTION_INCLUDE_PATH)
      kiln_options_add (all, KILN_OPTION_INCLUDE_PATH, kiln_options_get (own, i)->value, NULL);
  kiln_options_extend (all, options);
  kiln_workspace_start_trial (workspace, kiln_program_get_entry (program), all);
}

void
kiln_try_dumped_options (KilnWorkspace *workspace, const char *dump_path, const char *dumped)
{
  KilnProgram *program = kiln_workspace_get_program (workspace);
  g_autoptr (KilnOptions) options = kiln_options_new ();

  if (program == NULL || kiln_program_get_project (program) != NULL ||
      g_strcmp0 (kiln_program_get_entry (program), dump_path) != 0 ||
      !kiln_options_parse (options, dumped, NULL, NULL))
    return;

  kiln_options_remove_untrusted (options);
  kiln_options_extend (options, kiln_program_get_given_options (program));
  kiln_program_offer_options (program, options);
}
