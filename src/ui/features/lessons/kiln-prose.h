#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Pango markup for a lesson's text, in which an empty line ends a paragraph, `this` is code and
 * *this* is a new term. It is valid whatever a translator has made of the text. */
char *kiln_prose_to_markup (const char *text);

G_END_DECLS
