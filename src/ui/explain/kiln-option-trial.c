#include "kiln-option-trial.h"

static void
build_instead (KilnWorkspace *workspace, KilnProgram *old, const KilnOptions *options)
{
  g_autoptr (KilnProgram) program = kiln_program_new (kiln_program_get_entry (old), options);

  /* A project stays as it is, beside the trial. */
  if (kiln_program_get_project (old) == NULL)
    kiln_workspace_replace_program (workspace, old, program);
  kiln_workspace_activate (workspace, program);
}

void
kiln_try_options (KilnWorkspace *workspace, KilnProgram *program, const KilnOptions *options)
{
  g_autoptr (KilnOptions) all = kiln_options_new ();
  g_autoptr (KilnOptions) own = kiln_program_dup_options (program);

  for (guint i = 0; i < kiln_options_get_length (own); i++)
    if (kiln_options_get (own, i)->kind == KILN_OPTION_INCLUDE_PATH)
      kiln_options_add (all, KILN_OPTION_INCLUDE_PATH, kiln_options_get (own, i)->value, NULL);
  kiln_options_extend (all, options);
  build_instead (workspace, program, all);
}

void
kiln_try_dumped_options (KilnWorkspace *workspace,
                         const char *dump_path,
                         const char *dumped,
                         gboolean keeps_own)
{
  KilnProgram *program = kiln_workspace_get_program (workspace);
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (KilnOptions) own = NULL;

  if (program == NULL || kiln_program_get_project (program) != NULL ||
      g_strcmp0 (kiln_program_get_entry (program), dump_path) != 0 ||
      !kiln_options_parse (options, dumped, NULL, NULL))
    return;

  kiln_options_remove_untrusted (options);
  own = kiln_program_dup_options (program);
  if (keeps_own)
    kiln_options_extend (options, own);
  build_instead (workspace, program, options);
}
