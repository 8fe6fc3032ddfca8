#include "cli/output/kiln-occurrence-printer.h"

#include "cli/base/kiln-console.h"
#include "cli/base/kiln-input.h"
#include "cli/output/kiln-json.h"

void
kiln_print_occurrence (const KilnOccurrence *place, const char *new_name)
{
  gsize offset;
  g_autofree char *line = kiln_occurrence_dup_line (place, &offset);
  gsize indent = MIN (strspn (line, " \t"), offset);

  kiln_print (stdout, "%s:%u:%u: ", kiln_input_spell_path (place->file->path), place->position.line,
              place->position.character);
  if (place->kind != KILN_OCCURRENCE_MATCH)
    kiln_print_styled (stdout,
                       kiln_occurrence_is_doubtful (place) ? KILN_STYLE_WARNING : KILN_STYLE_NOTE,
                       "%s: ", kiln_occurrence_kind_get_id (place->kind));
  kiln_print (stdout, "%.*s", (int) (offset - indent), line + indent);
  if (new_name != NULL)
    kiln_print_styled (stdout, KILN_STYLE_BOLD, "[%.*s → %s]", (int) place->length, place->start,
                       new_name);
  else
    kiln_print_styled (stdout, KILN_STYLE_BOLD, "%.*s", (int) place->length, place->start);
  kiln_print (stdout, "%s\n", line + offset + place->length);
}

void
kiln_print_warnings (GPtrArray *warnings)
{
  for (guint i = 0; i < warnings->len; i++)
    kiln_print (stdout, "  %s\n", (const char *) warnings->pdata[i]);
}

void
kiln_json_describe_occurrence (JsonBuilder *json, const KilnOccurrence *place)
{
  gsize offset;
  g_autofree char *line = kiln_occurrence_dup_line (place, &offset);

  kiln_json_add_string (json, "file", kiln_input_spell_path (place->file->path));
  kiln_json_add_int (json, "line", place->position.line);
  kiln_json_add_int (json, "column", place->position.character);
  kiln_json_add_string (json, "text", line);
  if (place->kind == KILN_OCCURRENCE_MATCH)
    return;
  kiln_json_add_string (json, "kind", kiln_occurrence_kind_get_id (place->kind));
  kiln_json_add_boolean (json, "doubtful", kiln_occurrence_is_doubtful (place));
}

void
kiln_json_add_occurrences (JsonBuilder *json, const char *name, GArray *places)
{
  kiln_json_begin_array (json, name);
  for (guint i = 0; i < places->len; i++)
    {
      json_builder_begin_object (json);
      kiln_json_describe_occurrence (json, &g_array_index (places, KilnOccurrence, i));
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}
