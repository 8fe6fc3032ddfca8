#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/run/kiln-plan.h"
#include "core/trace/kiln-trace-wire.h"

G_BEGIN_DECLS

#define KILN_TRACE_ERROR (kiln_trace_error_quark ())

typedef enum
{
  KILN_TRACE_ERROR_MALFORMED,
  KILN_TRACE_ERROR_EXPRESSION,
} KilnTraceError;

GQuark kiln_trace_error_quark (void);

/* This stands for no index and no time. A *time* is the index of an event, and what holds at a time
 * is what holds just before that event. */
#define KILN_TRACE_NONE G_MAXUINT

typedef struct _KilnTraceType KilnTraceType;

typedef struct
{
  const char *name;
  guint64 offset;
  const KilnTraceType *type;
} KilnTraceMember;

struct _KilnTraceType
{
  KilnForm form;
  const char *name; /* @name is as "float4", "global int *" or "Body[8]". */
  guint64 size;
  const KilnTraceType *element; /* This is also what a pointer points to. */
  guint64 length;
  KilnTraceMember *members;
  guint n_members;
  guint space; /* A pointer points into this KilnSpace, unless it is KILN_N_SPACES. */
};

/* A KilnTraceLine is a line of the program. Several may lie on one line of a host file. */
typedef struct
{
  const char *file; /* @file and @number are as a compiler would give them. */
  guint number;
  KilnPlace place;  /* An editor finds the line here. */
  const char *text; /* This is the file's line as it was built, in UTF-8. */
  guint cooked_line;
} KilnTraceLine;

typedef struct
{
  guint parent; /* Scope 0 is the whole program. */
  const char *function;
} KilnTraceScope;

typedef struct
{
  const char *name;
  const KilnTraceType *type;
  guint scope;
  guint line;
  gboolean is_parameter;
} KilnTraceVariable;

/* A KilnTraceSite is an instruction. */
typedef struct
{
  const KilnTraceLine *line; /* @line is NULL if the instruction is not on one of the user's. */
  guint column;              /* @column is that of the cooked line. */
  guint scope;
  guint loop;         /* This is the number of the innermost loop, or 0. */
  const char *callee; /* This is the function that the instruction calls, or "". */
} KilnTraceSite;

/* A KilnTraceRegion is a buffer, an image, a variable in local memory or one of the program. */
typedef struct
{
  const char *name;
  const KilnTraceType *type; /* A parameter's is an array of what it points to. */
  KilnShape shape;           /* The innermost elements are best shown in this shape. */
  KilnSpace space;
  KilnRegionFlags flags;
  guint block;
  guint64 start;
  guint argument;                    /* This is KILN_NO_ARGUMENT for a variable. */
  const KilnTraceVariable *variable; /* This is NULL for a parameter. */
} KilnTraceRegion;

/* A KilnTraceContext is an iteration of a loop or a call, within its parent. Work-items that run in
 * lockstep carry out an instruction together if they do so in the same context. Context 0 is the
 * kernel's body. */
typedef struct
{
  guint parent;
  guint site;
  guint loop; /* @loop is 0 for a call. */
  guint iteration;
} KilnTraceContext;

/* A KilnTraceStep is a work-item that is about to run a line. A debugger's position is a pointer to
 * one. */
typedef struct
{
  guint time;
  guint site;
  guint caller; /* This is the index of the work-item's step that made the call, or none. */
  guint16 item;
  guint8 depth; /* This counts the callers. */

  /* The line is under way already, as after a call or at the kernel's end. Such a step is no
   * execution of the line, and hits no breakpoint. */
  guint8 is_resumed;
} KilnTraceStep;

typedef struct
{
  guint64 id[3]; /* This is the global ID. */
  guint64 local_id[3];
  KilnTraceStep *steps;
  guint n_steps;

  /* These are the times of the work-item's CUT, STOP and END, or none. */
  guint cut;
  guint stop;
  guint end;
} KilnTraceItem;

/* A KilnTrace is the record of one work-group. It is reference counted and never changes, so
 * threads may share it. */
typedef struct
{
  KilnGroupFacts facts;
  KilnCooked *cooked;
  KilnOptions *macros;

  char *kernel;
  KilnMoment launch; /* The launch is that of this step, when so many rounds have ended. */
  char *where;       /* This is as "step 2 (blur), round 5", or NULL for a single launch. */
  gboolean ran_earlier_groups;
  gboolean has_global_atomics; /* The group shares them with others. */

  KilnTraceItem *items;
  guint n_items;
  const KilnEvent *events;
  guint n_events;

  /* This has the index of each event's context, or none once its work-item has been cut. */
  guint *event_contexts;

  GArray *contexts;  /* These are KilnTraceContexts. */
  GArray *sites;     /* These are KilnTraceSites. */
  GArray *scopes;    /* These are KilnTraceScopes. */
  GArray *variables; /* These are KilnTraceVariables. */
  GArray *regions;   /* These are KilnTraceRegions, with the parameters first and in their order. */
  GPtrArray *lines;  /* These are the KilnTraceLines that the group came to. */

  /* These translated sentences say where the record may differ from the whole launch. */
  GPtrArray *caveats;
} KilnTrace;

/* A KilnTraceSetting says what was recorded. */
typedef struct
{
  KilnCooked *cooked;
  const KilnPlan *plan;
  KilnBeat beat;
  gboolean ran_earlier_groups;
} KilnTraceSetting;

/* Reads and checks the KILN_N_PARTS @parts of a record. This takes time, so it belongs in a thread.
 */
KilnTrace *kiln_trace_new (GBytes *const *parts, const KilnTraceSetting *setting, GError **error);
KilnTrace *kiln_trace_ref (KilnTrace *self);
void kiln_trace_unref (KilnTrace *self);

static inline const KilnTraceSite *
kiln_trace_get_site (const KilnTrace *self, guint site)
{
  return &g_array_index (self->sites, KilnTraceSite, site);
}

static inline const KilnTraceContext *
kiln_trace_get_context (const KilnTrace *self, guint context)
{
  return &g_array_index (self->contexts, KilnTraceContext, context);
}

/* A step always has a line and a function. */
static inline const KilnTraceLine *
kiln_trace_get_line (const KilnTrace *self, const KilnTraceStep *step)
{
  return kiln_trace_get_site (self, step->site)->line;
}

const char *kiln_trace_get_function (const KilnTrace *self, const KilnTraceStep *step);

/* Returns the step that called the function which @step is in, or NULL. */
const KilnTraceStep *kiln_trace_get_caller (const KilnTrace *self, const KilnTraceStep *step);

/* Returns the index of the work-item with the global @id, or none if it is in another group. */
guint kiln_trace_find_item (const KilnTrace *self, const guint64 id[3]);

/* Returns the global ID of a work-item as "3,5". */
char *kiln_trace_name_item (const KilnTrace *self, guint item);

static inline const KilnTraceStep *
kiln_trace_get_first_step (const KilnTrace *self, guint item)
{
  return self->items[item].n_steps > 0 ? self->items[item].steps : NULL;
}

/* Returns the last step that @item has started at @time or before, or NULL. */
const KilnTraceStep *kiln_trace_find_step (const KilnTrace *self, guint item, guint time);

/* Returns the region that holds a byte of local or global memory, or else the nearest one in that
 * @block, or NULL. */
const KilnTraceRegion *
kiln_trace_find_region (const KilnTrace *self, KilnSpace space, guint block, gint64 offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTrace, kiln_trace_unref)

G_END_DECLS
