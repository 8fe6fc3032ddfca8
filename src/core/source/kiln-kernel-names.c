#include "core/source/kiln-kernel-names.h"

#include <string.h>

#include "core/source/kiln-host-language.h"
#include "core/source/kiln-lexer.h"

/* This many words and signs may stand between "kernel" and the parameters. */
#define MAX_HEAD_LENGTH 16

/* These signs are those of placeholders, of pasting, and of a wrong return type. */
#define HEAD_SIGNS "${}%#*@"

static gboolean
mentions_memory (const char *p, const char *end)
{
  for (const char *next; (p = kiln_lexer_skip_space (p)) < end; p = next)
    {
      next = kiln_lexer_skip_piece (p);
      if (kiln_word_is_among (p, next - p,
                              "global __global local __local constant __constant image2d_t"))
        return TRUE;
    }
  return FALSE;
}

/* Reads on from the word "kernel", and returns where it stopped. Prose has that word too, so a
 * kernel needs two more marks: the spelling "__kernel" or a "void", parameters that name a kind of
 * memory, a body, or the end of the text among its parameters. */
static const char *
read_head (const char *p, gboolean is_spelt_as_code, GPtrArray *names)
{
  const char *name = NULL, *name_end = NULL;

  for (guint i = 0; i < MAX_HEAD_LENGTH && *(p = kiln_lexer_skip_attributes (p)) != '\0'; i++)
    {
      const char *end = *p == '(' ? kiln_lexer_skip_parentheses (p) : kiln_lexer_skip_piece (p);

      if (kiln_word_is_among (p, end - p, "kernel __kernel"))
        break;

      if (*p == '(')
        {
          gboolean has_body = *kiln_lexer_skip_attributes (end) == '{';
          gboolean is_cut_off = *end == '\0' && memchr (p, ')', end - p) == NULL;

          if (name != NULL &&
              is_spelt_as_code + mentions_memory (p, end) + (has_body || is_cut_off) >= 2)
            {
              g_ptr_array_add (names, g_strndup (name, name_end - name));
              return end;
            }
        }
      else if (kiln_lexer_is_word_char (*p))
        {
          is_spelt_as_code |= kiln_word_is_among (p, end - p, "void");
          name = p;
          name_end = end;
        }
      else if (strchr (HEAD_SIGNS, *p) == NULL)
        {
          break;
        }
      p = end;
    }
  return p;
}

GStrv
kiln_text_dup_kernel_names (const char *text)
{
  g_autoptr (GPtrArray) names = NULL;

  if (strstr (text, "kernel") == NULL)
    return NULL;

  names = g_ptr_array_new ();
  for (const char *p = kiln_lexer_skip_space (text), *end; *p != '\0';
       p = kiln_lexer_skip_space (end))
    {
      end = kiln_lexer_skip_piece (p);
      if (kiln_word_is_among (p, end - p, "kernel __kernel"))
        end = read_head (end, *p == '_', names);
    }

  if (names->len == 0)
    return NULL;
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_steal (names, NULL);
}
