#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_SWITCH_GROUP_MATH,
  KILN_SWITCH_GROUP_WARNINGS,
  KILN_SWITCH_GROUP_CODE,
  KILN_SWITCH_GROUP_VENDOR,
} KilnSwitchGroup;

/* A build option that Kiln knows to be harmless. @title and @description want gettext(). */
typedef struct
{
  const char *flag; /* one that ends in '=' takes a number, and is not offered as a switch */
  KilnSwitchGroup group;
  const char *title;
  const char *description;
  const char *platform; /* a glob pattern of the platform's name, for a vendor's switch */
} KilnSwitch;

const KilnSwitch *kiln_switch_list (gsize *n_switches);
const KilnSwitch *kiln_switch_find (const char *flag);
gboolean kiln_switch_suits_platform (const KilnSwitch *self, const char *platform);

G_END_DECLS
