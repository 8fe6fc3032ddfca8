#pragma once

#include <glib.h>
#include <stdint.h>

G_BEGIN_DECLS

/* libFuzzer's entry point. */
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

G_END_DECLS
