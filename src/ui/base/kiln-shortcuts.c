#include "config.h"

#include "ui/base/kiln-shortcuts.h"

#include <glib/gi18n.h>

static const KilnShortcut shortcuts[] = {
  { N_ ("Files") },
  { N_ ("New tab"), "win.new", { "<Control>t", "<Control>n" } },
  { N_ ("Open"), "win.open", { "<Control>o" } },
  { N_ ("Open by name"), "win.quick-open", { "<Control>p" } },
  { N_ ("Save"), "win.save", { "<Control>s" } },
  { N_ ("Save as"), "win.save-as", { "<Control><Shift>s" } },
  { N_ ("Close tab"), "win.close-tab", { "<Control>w" } },
  { N_ ("Next tab"), NULL, { "<Control>Page_Down" } },
  { N_ ("Previous tab"), NULL, { "<Control>Page_Up" } },

  { N_ ("Building") },
  { N_ ("Build without the cache"), "win.build", { "<Control>b" } },
  { N_ ("Cancel the build"), "win.cancel-build", { "<Control><Shift>b" } },
  { N_ ("Choose devices"), "win.choose-devices", { "<Control><Shift>h" } },
  { N_ ("Choose the program or the profile"), "win.choose-program", { "<Control><Alt>p" } },
  { N_ ("Inspect devices"), "win.inspect-devices", { "<Control><Shift>d" } },
  { N_ ("Next problem"), "win.next-problem", { "F8" } },
  { N_ ("Previous problem"), "win.previous-problem", { "<Shift>F8" } },
  { N_ ("Cooked source and back"), "win.toggle-cooked", { "<Control>k" } },
  { N_ ("Export cooked source"), "win.export", { "<Control>e" } },
  { N_ ("Copy cooked source"), "win.copy-cooked", { "<Control><Shift>c" } },

  { N_ ("Running and Triage") },
  { N_ ("Run the kernel"), "win.run", { "<Control>r", "F5" } },
  { N_ ("Check for races and stray accesses"), "win.check", { "<Control><Shift>r" } },
  { N_ ("Show the costs of each line"), "win.show-costs", { "<Control><Shift>k" } },
  { N_ ("Show the assembly"), "win.show-assembly", { "<Control><Shift>y" } },
  { N_ ("Tune macros and work sizes"), "win.show-tune", { "<Control><Shift>t" } },
  { N_ ("Stop the run or check"), "win.cancel-run", { "<Shift>F5" } },
  { N_ ("Go to the run set-up"), "win.show-run", { "<Control>F5" } },
  { N_ ("Build matrix"), "win.show-matrix", { "<Control><Shift>m" } },
  { N_ ("Explain a log"), "win.explain-log", { "<Control><Shift>l" } },
  { N_ ("Go to the capture"), "win.show-capture", { "<Control><Shift>a" } },

  { N_ ("Debugging") },
  { N_ ("Start, or go to the next line"), "win.step-over", { "F6" } },
  { N_ ("Previous line"), "win.step-back", { "<Shift>F6" } },
  { N_ ("Step into a call"), "win.step-into", { "F7" } },
  { N_ ("Step backwards into a call"), "win.step-back-into", { "<Shift>F7" } },
  { N_ ("Step out of the call"), "win.step-out", { "<Control>F7" } },
  { N_ ("Step backwards out of the call"), "win.step-back-out", { "<Control><Shift>F7" } },
  { N_ ("Continue to a breakpoint"), "win.continue", { "<Control>F6" } },
  { N_ ("Continue backwards"), "win.continue-back", { "<Control><Shift>F6" } },
  { N_ ("Continue to the cursor"), "win.continue-to-cursor", { "<Control>F10" } },
  { N_ ("Set or remove a breakpoint"), "win.toggle-breakpoint", { "<Control>d", "<Control>F8" } },
  { N_ ("Give a breakpoint a condition"), "win.edit-breakpoint", { "<Control><Shift>F8" } },
  { N_ ("End debugging"), "win.end-debugging", { "<Control><Shift>F5" } },

  { N_ ("Looking Around in the Debugger") },
  { N_ ("Add a watch"), "win.add-watch", { "<Shift>F4" } },
  { N_ ("Go to a variable’s last write"), NULL, { "BackSpace" } },
  { N_ ("Next work-item"), "win.next-item", { "<Alt>Page_Down" } },
  { N_ ("Previous work-item"), "win.previous-item", { "<Alt>Page_Up" } },
  { N_ ("Choose a work-item or a launch"), "win.choose-item", { "<Control>j" } },
  { N_ ("Go to the moment of a finding"), "win.debug-problem", { "<Control><Shift>j" } },
  { N_ ("Record again"), "win.record-again", { "<Control><Alt>r" } },

  { N_ ("Finding") },
  { N_ ("Find"), "win.find", { "<Control>f" } },
  { N_ ("Find and replace"), "win.replace", { "<Control>h" } },
  { N_ ("Find in the project’s files"), "win.search-program", { "<Control><Shift>f" } },
  { N_ ("Next match"), "win.find-next", { "<Control>g", "F3" } },
  { N_ ("Previous match"), "win.find-previous", { "<Control><Shift>g", "<Shift>F3" } },
  { N_ ("Go to line"), "win.go-to-line", { "<Control>i", "<Control>l" } },
  { N_ ("Go to matching bracket"), "win.go-to-bracket", { "<Control>m" } },
  { N_ ("Go to definition"), "win.go-to-definition", { "F12" } },
  { N_ ("Find references"), "win.find-references", { "<Shift>F12" } },
  { N_ ("Go back"), "win.go-back", { "<Alt>Left" } },
  { N_ ("Go to the include tree"), "win.focus-files", { "<Control><Shift>e" } },
  { N_ ("Go to the outline"), "win.focus-outline", { "<Control><Shift>o" } },
  { N_ ("Go to the options"), "win.focus-options", { "<Control><Shift>p" } },
  { N_ ("Go to the results or the variables"), "win.focus-results", { "F4" } },
  { N_ ("Go back to the code"), NULL, { "Escape" } },

  { N_ ("Editing") },
  { N_ ("Undo"), NULL, { "<Control>z" } },
  { N_ ("Redo"), NULL, { "<Control><Shift>z" } },
  { N_ ("Comment or uncomment"), "win.toggle-comment", { "<Control>slash" } },
  { N_ ("Move lines up"), NULL, { "<Alt>Up" } },
  { N_ ("Move lines down"), NULL, { "<Alt>Down" } },
  { N_ ("Complete"), NULL, { "<Control>space" } },
  { N_ ("Show parameters"), "win.show-parameters", { "<Control><Shift>space" } },
  { N_ ("Describe the name, or open the manual"), "app.context-help", { "F1" } },
  { N_ ("Rename the symbol"), "win.rename-symbol", { "F2" } },
  { N_ ("Apply fix"), "win.apply-fix", { "<Alt>Return" } },

  { N_ ("View") },
  { N_ ("Files"), "win.show-files", { "F9" } },
  { N_ ("Options and run set-up"), "win.show-options", { "<Shift>F9" } },
  { N_ ("Results"), "win.show-results", { "<Control>F9" } },
  { N_ ("Results beside or below the code"), "win.results-beside", { "<Control><Shift>F9" } },
  { N_ ("Results fill the window"), "win.results-fill", { "<Shift>F11" } },
  { N_ ("Zoom in"), "win.zoom-in", { "<Control>plus", "<Control>equal", "<Control>KP_Add" } },
  { N_ ("Zoom out"), "win.zoom-out", { "<Control>minus", "<Control>KP_Subtract" } },
  { N_ ("Reset zoom"), "win.zoom-reset", { "<Control>0", "<Control>KP_0" } },

  { N_ ("General") },
  { N_ ("Main menu"), NULL, { "F10" } },
  { N_ ("Preferences"), "app.preferences", { "<Control>comma" } },
  { N_ ("Keyboard shortcuts"), "app.shortcuts", { "<Control>question" } },
  { N_ ("Quit"), "app.quit", { "<Control>q" } },
  { NULL },
};

const KilnShortcut *
kiln_shortcuts_get (void)
{
  return shortcuts;
}

void
kiln_shortcuts_install (GtkApplication *application)
{
  for (const KilnShortcut *row = shortcuts; row->title != NULL; row++)
    if (row->action != NULL)
      gtk_application_set_accels_for_action (application, row->action, row->keys);
}

gboolean
kiln_shortcut_is_available (const KilnShortcut *self, GActionGroup *window)
{
  return self->action == NULL || !g_str_has_prefix (self->action, "win.") ||
         g_action_group_has_action (window, self->action + strlen ("win."));
}
