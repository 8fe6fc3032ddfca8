#include "config.h"

#include "core/kiln-shell.h"

#define PLAIN G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:=@_"

char *
kiln_shell_quote (const char *word)
{
  return *word != '\0' && word[strspn (word, PLAIN)] == '\0' ? g_strdup (word)
                                                             : g_shell_quote (word);
}
