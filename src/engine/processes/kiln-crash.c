#include "engine/processes/kiln-crash.h"

#include <string.h>

#include "core/kiln-regex.h"
#include "core/source/kiln-text.h"
#include "protocol/kiln-backtrace-wire.h"

#define LAST_WORDS                                                                                 \
  "(?:Assertion .* failed|LLVM ERROR|UNREACHABLE executed|terminate called|panicked at).*"

char *
kiln_crash_take_backtrace (GString *printed)
{
  const char *end = printed->str + printed->len;
  g_autoptr (GString) frames = g_string_new (NULL);
  const char *rest = printed->str;
  char *kept = printed->str;
  guint n_frames = 0;

  for (const char *mark;
       (mark = memmem (rest, end - rest, KILN_WIRE_FRAME, strlen (KILN_WIRE_FRAME))) != NULL;)
    {
      const char *frame = mark + strlen (KILN_WIRE_FRAME);
      int length = (int) strcspn (frame, "\n");

      if (length == 0)
        {
          g_string_truncate (frames, 0);
          n_frames = 0;
        }
      else
        g_string_append_printf (frames, "#%-3u %.*s\n", n_frames++, length, frame);

      memmove (kept, rest, mark - rest);
      kept += mark - rest;
      rest = MIN (frame + length + 1, end);
    }

  g_string_erase (printed, kept - printed->str, rest - kept);
  if (n_frames == KILN_WIRE_MAX_FRAMES)
    g_string_append (frames, "…\n");
  return kiln_text_for_display (frames->str, frames->len);
}

char *
kiln_crash_dup_last_words (const char *output)
{
  g_autoptr (GRegex) regex = kiln_regex_new (LAST_WORDS, 0);
  g_autoptr (GMatchInfo) found = NULL;

  return g_regex_match (regex, output, 0, &found) ? g_match_info_fetch (found, 0) : NULL;
}
