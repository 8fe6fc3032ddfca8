#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnCondition says when something holds: always, never, or depending on what only the device
 * and the options decide. Equal conditions are the same pointer, because they are nodes of a
 * reduced binary decision diagram. */
typedef const struct _KilnConditionNode *KilnCondition;

extern const KilnCondition KILN_NEVER;
extern const KilnCondition KILN_ALWAYS;

/* A KilnLogic owns conditions. A condition that would grow too intricate becomes a new unknown,
 * which loses knowledge but never makes a false claim. */
typedef struct _KilnLogic KilnLogic;

/* Creates a KilnLogic, which adds the steps that it takes to *@work. */
KilnLogic *kiln_logic_new (guint64 *work);
void kiln_logic_free (KilnLogic *self);

KilnCondition kiln_logic_new_unknown (KilnLogic *self);

/* Returns an unknown, which is always the same one for the same @key. */
KilnCondition kiln_logic_get_unknown (KilnLogic *self, const char *key);

KilnCondition kiln_logic_choose (KilnLogic *self,
                                 KilnCondition test,
                                 KilnCondition then,
                                 KilnCondition otherwise);

static inline KilnCondition
kiln_logic_and (KilnLogic *self, KilnCondition a, KilnCondition b)
{
  return kiln_logic_choose (self, a, b, KILN_NEVER);
}

static inline KilnCondition
kiln_logic_or (KilnLogic *self, KilnCondition a, KilnCondition b)
{
  return kiln_logic_choose (self, a, KILN_ALWAYS, b);
}

static inline KilnCondition
kiln_logic_and_not (KilnLogic *self, KilnCondition a, KilnCondition b)
{
  return kiln_logic_choose (self, b, KILN_NEVER, a);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnLogic, kiln_logic_free)

G_END_DECLS
