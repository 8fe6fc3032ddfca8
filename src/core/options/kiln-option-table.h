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

/* A KilnSwitch is a build option that Kiln knows to be harmless. Pass @title and @description
 * through gettext(). */
typedef struct
{
  const char *flag; /* A @flag that ends in '=' takes a number, and is not offered as a switch. */
  KilnSwitchGroup group;
  const char *title;
  const char *description;

  /* For a vendor's switch, @platform is a glob pattern of the platform's name. */
  const char *platform;
} KilnSwitch;

const KilnSwitch *kiln_switch_list (gsize *n_switches);
const KilnSwitch *kiln_switch_find (const char *flag);
gboolean kiln_switch_suits_platform (const KilnSwitch *self, const char *platform);

G_END_DECLS
