#pragma once

#include <json-glib/json-glib.h>

#include "core/tune/kiln-ranking.h"
#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

/* Prints the table, the winner and the notes. Unless it is @verbose, a long table is cut short. */
void kiln_ranking_print (const KilnRanking *ranking, KilnDevice *device, gboolean verbose);

/* Adds the members of the document of "tune". @ranking may be NULL. */
void kiln_ranking_add_to_json (const KilnRanking *ranking, JsonBuilder *json);

G_END_DECLS
