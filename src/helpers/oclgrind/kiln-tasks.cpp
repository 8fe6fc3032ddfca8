/* This file passes on what happens to kiln-recorder.c or kiln-hunter.c, and does as they decide. */

#include "helpers/oclgrind/kiln-tasks.hpp"

#include <algorithm>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>
#include <oclgrind/Context.h>
#include <oclgrind/Kernel.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>
#include <utility>

#include "helpers/oclgrind/kiln-hunter.h"
#include "helpers/oclgrind/kiln-recorder.h"
#include "helpers/oclgrind/kiln-translation.hpp"
#include "helpers/oclgrind/kiln-writes.h"
#include "protocol/kiln-launch-wire.h"

namespace
{

using oclgrind::AtomicOp;
using oclgrind::Kernel;
using oclgrind::KernelInvocation;
using oclgrind::Memory;
using oclgrind::Size3;
using oclgrind::WorkGroup;
using oclgrind::WorkItem;

/* A worker has one context, and gives orders only between launches. */
KilnTaskOrder order;
bool has_order;
GBytes *parts[KILN_N_PARTS];

void
copy_size (guint64 to[3], const Size3 &from)
{
  to[0] = from.x;
  to[1] = from.y;
  to[2] = from.z;
}

KilnTouch
describe_touch (const Memory *memory, size_t address, size_t size, KilnEventKind kind, guint flags)
{
  KilnTouch touch = { kiln::describe_extent (memory, address, size), kind, flags };

  if (memory->isAddressValid (address, size))
    {
      touch.block = memory->getBuffer (address)->data;
      touch.block_size = memory->getBuffer (address)->size;
    }
  return touch;
}

bool
is_image (const Kernel *kernel, const llvm::Value *value)
{
  const auto *parameter = llvm::dyn_cast<llvm::Argument> (value);

  return parameter != nullptr &&
         kernel->getArgumentAccessQualifier (parameter->getArgNo ()) != CL_KERNEL_ARG_ACCESS_NONE;
}

/* Returns where a parameter or a variable of the program points in global memory. */
size_t
find_address (const Kernel *kernel, const llvm::Value *value)
{
  const oclgrind::TypedValue &held =
      std::find_if (kernel->values_begin (), kernel->values_end (), [value] (const auto &entry) {
        return entry.first == value;
      })->second;

  if (held.data == nullptr || held.size != sizeof (size_t))
    return 0;
  return is_image (kernel, value) ? (*reinterpret_cast<oclgrind::Image **> (held.data))->address
                                  : held.getPointer ();
}

/* A Task has the groups run one after another, so that a launch always gives the same result. */
class Task : public oclgrind::Plugin
{
public:
  using oclgrind::Plugin::Plugin;

  bool
  isThreadSafe () const override
  {
    return false;
  }

  void
  workGroupBegin (const WorkGroup *) override
  {
    if (order.marks && putchar (KILN_WIRE_MARK) != EOF)
      (void) fflush (stdout);
  }

protected:
  /* From now on, only the groups that are queued run. */
  void
  take_over (const KernelInvocation *invocation)
  {
    launch = const_cast<KernelInvocation *> (invocation);
    launch->m_workGroups.clear ();
    facts = kiln::describe_launch (launch);
  }

  void
  queue (const guint64 *group)
  {
    if (group != nullptr)
      launch->m_workGroups.emplace_back (group[0], group[1], group[2]);
  }

  KernelInvocation *launch = nullptr;
  KilnGroupFacts facts = {};
};

/* This class turns the six kinds of access into one call. */
class Toucher : public Task
{
public:
  using Task::Task;

  void
  memoryLoad (const Memory *memory, const WorkItem *item, size_t address, size_t size) override
  {
    if (memory->getAddressSpace () != oclgrind::AddrSpacePrivate)
      pass (memory, item, address, size, KILN_EVENT_LOAD, 0);
  }

  void
  memoryStore (const Memory *memory,
               const WorkItem *item,
               size_t address,
               size_t size,
               const uint8_t *) override
  {
    pass (memory, item, address, size, KILN_EVENT_STORE, 0);
  }

  void
  memoryAtomicLoad (const Memory *memory,
                    const WorkItem *item,
                    AtomicOp,
                    size_t address,
                    size_t size) override
  {
    pass (memory, item, address, size, KILN_EVENT_LOAD, KILN_EVENT_IS_ATOMIC);
  }

  void
  memoryAtomicStore (const Memory *memory,
                     const WorkItem *item,
                     AtomicOp,
                     size_t address,
                     size_t size) override
  {
    pass (memory, item, address, size, KILN_EVENT_STORE, KILN_EVENT_IS_ATOMIC);
  }

  void
  memoryLoad (const Memory *memory, const WorkGroup *group, size_t address, size_t size) override
  {
    pass (memory, group->getWorkItem ({ 0, 0, 0 }), address, size, KILN_EVENT_LOAD,
          KILN_EVENT_IS_BY_GROUP);
  }

  void
  memoryStore (const Memory *memory,
               const WorkGroup *group,
               size_t address,
               size_t size,
               const uint8_t *) override
  {
    pass (memory, group->getWorkItem ({ 0, 0, 0 }), address, size, KILN_EVENT_STORE,
          KILN_EVENT_IS_BY_GROUP);
  }

private:
  virtual void touch (const WorkItem *item, const KilnTouch &touch) = 0;

  void
  pass (const Memory *memory,
        const WorkItem *item,
        size_t address,
        size_t size,
        KilnEventKind kind,
        guint flags)
  {
    touch (item, describe_touch (memory, address, size, kind, flags));
  }
};

class Recording final : public Toucher
{
public:
  using Toucher::Toucher;

  void
  kernelBegin (const KernelInvocation *invocation) override
  {
    take_over (invocation);
    code = std::make_unique<kiln::Translation> (launch->getKernel ());
    recorder = kiln_recorder_new (&order, &facts);
    queue (kiln_recorder_choose_group (recorder));
  }

  void
  kernelEnd (const KernelInvocation *) override
  {
    kiln_recorder_finish (recorder, parts);
    is_recording = false;
    expected = nullptr;
    code.reset ();
  }

  void
  workGroupBegin (const WorkGroup *group) override
  {
    const guint64 *next = kiln_recorder_choose_group (recorder);
    const Memory *memories[] = { group->getWorkItem ({ 0, 0, 0 })->getPrivateMemory (),
                                 group->getLocalMemory (), m_context->getGlobalMemory () };

    Task::workGroupBegin (group);
    queue (next);
    is_recording = next == nullptr;
    if (!is_recording)
      return;

    copy_size (facts.group, group->getGroupID ());
    copy_size (facts.size, group->getGroupSize ());
    for (guint i = 0; i < KILN_N_SPACES; i++)
      {
        facts.offset_bits[i] = g_bit_storage (memories[i]->extractOffset (G_MAXSIZE));
        facts.block_bits[i] = g_bit_storage (memories[i]->extractBuffer (G_MAXSIZE));
      }
    kiln_recorder_begin (recorder, &facts);
    add_regions (group);
  }

  void
  touch (const WorkItem *, const KilnTouch &touch) override
  {
    if (is_recording)
      kiln_recorder_touch (recorder, &touch);
  }

  void
  log (oclgrind::MessageType type, const char *) override
  {
    if (is_recording && type >= oclgrind::WARNING)
      kiln_recorder_report (recorder);
  }

  void
  workGroupBarrier (const WorkGroup *group, uint32_t) override
  {
    if (is_recording)
      kiln_recorder_release (recorder, &code->find (group->getCurrentBarrier ()).plain);
  }

  void
  instructionExecuted (const WorkItem *item,
                       const llvm::Instruction *instruction,
                       const oclgrind::TypedValue &) override
  {
    if (!is_recording)
      return;

    const kiln::Instruction &translated =
        expected != nullptr && expected->plain.result.key == instruction ? *expected
                                                                         : code->find (instruction);
    WorkItem::State progress = item->getState ();
    KilnItemState state = progress == WorkItem::READY     ? KILN_ITEM_GOES_ON
                          : progress == WorkItem::BARRIER ? KILN_ITEM_WAITS
                                                          : KILN_ITEM_HAS_ENDED;

    expected = translated.next;
    if (item != std::exchange (last_item, item))
      {
        Size3 id = item->getLocalID ();

        index = id.x + facts.size[0] * (id.y + facts.size[1] * id.z);
      }
    for (const kiln::Declaration &declaration : translated.declarations)
      declare (item, translated.plain, declaration);
    if (!kiln_recorder_step (recorder, index, &translated.plain, state))
      retire (const_cast<WorkItem *> (item));
  }

private:
  void
  add_region (const llvm::Value *value, const KilnVariable *variable, const KilnTouch &start)
  {
    const auto *parameter = llvm::dyn_cast<llvm::Argument> (value);

    kiln_recorder_add_region (recorder, variable,
                              parameter != nullptr ? parameter->getArgNo () : KILN_NO_ARGUMENT,
                              &start);
  }

  void
  add_regions (const WorkGroup *group)
  {
    const Kernel *kernel = launch->getKernel ();
    KilnWrites *writes = kiln_writes_new ();

    for (const auto &entry : code->instructions)
      kiln_writes_add (writes, &entry.second.plain);
    for (auto [value, variable] : code->locals)
      add_region (value, variable,
                  describe_touch (group->getLocalMemory (), group->getLocalMemoryAddress (value), 1,
                                  KILN_EVENT_LOAD, 0));
    for (auto [value, variable] : code->globals)
      {
        guint flags = is_image (kernel, value) ? KILN_REGION_IS_IMAGE : 0;

        if (kiln::find_address_space (value) == oclgrind::AddrSpaceConstant)
          flags |= KILN_REGION_IS_CONSTANT;
        if (llvm::isa<llvm::Argument> (value) && !kiln_writes_are_possible (writes, value))
          flags |= KILN_REGION_IS_ONLY_READ;
        add_region (value, variable,
                    describe_touch (m_context->getGlobalMemory (), find_address (kernel, value), 1,
                                    KILN_EVENT_LOAD, flags));
      }
    kiln_writes_free (writes);
  }

  void
  declare (const WorkItem *item,
           const KilnInstruction &instruction,
           const kiln::Declaration &declaration)
  {
    const Memory *memory = item->getPrivateMemory ();

    if (!llvm::isa<llvm::Instruction, llvm::Argument> (declaration.address))
      return;

    size_t address = item->getOperand (declaration.address).getPointer ();

    if (declaration.is_indirect && memory->isAddressValid (address, sizeof address))
      memcpy (&address, memory->getPointer (address), sizeof address);

    KilnTouch place =
        describe_touch (memory, address, declaration.variable->type->size, KILN_EVENT_STORE, 0);

    kiln_recorder_declare (recorder, index, &instruction, declaration.variable, &place,
                           llvm::isa<llvm::Argument> (declaration.address) &&
                               declaration.is_parameter);
  }

  /* Takes a work-item out of its group, and sees to it that no barrier is ever released. */
  static void
  retire (WorkItem *item)
  {
    WorkGroup *group = item->m_workGroup;

    item->m_state = WorkItem::FINISHED;
    group->m_running.erase (item);
    group->m_events.clear ();
    delete std::exchange (group->m_barrier, nullptr);
  }

  std::unique_ptr<kiln::Translation> code;
  KilnRecorder *recorder = nullptr;
  bool is_recording = false;
  const kiln::Instruction *expected = nullptr;
  const WorkItem *last_item = nullptr;
  guint index = 0; /* This is the index of the last item in its group. */
};

class Hunt final : public Toucher
{
public:
  using Toucher::Toucher;

  void
  kernelBegin (const KernelInvocation *invocation) override
  {
    const Kernel *kernel = invocation->getKernel ();
    size_t address = find_address (kernel, kernel->getFunction ()->getArg (order.argument));
    KilnMemoryRange cell =
        kiln::describe_extent (m_context->getGlobalMemory (), address + order.offset, order.size);

    take_over (invocation);
    hunter = kiln_hunter_new (&cell, facts.n_groups, order.may_skip != 0);
    queue (kiln_hunter_choose_group (hunter, 0));
  }

  void
  kernelEnd (const KernelInvocation *) override
  {
    parts[KILN_PART_TABLES] = kiln_hunter_finish (hunter);
  }

  void
  workGroupComplete (const WorkGroup *) override
  {
    queue (kiln_hunter_choose_group (hunter, std::exchange (n_instructions, 0)));
  }

  void
  instructionExecuted (const WorkItem *,
                       const llvm::Instruction *,
                       const oclgrind::TypedValue &) override
  {
    n_instructions++;
  }

  void
  touch (const WorkItem *item, const KilnTouch &touch) override
  {
    if (!kiln_hunter_touch (hunter, &touch))
      return;

    const llvm::Instruction *instruction = (touch.flags & KILN_EVENT_IS_BY_GROUP) != 0
                                               ? item->getWorkGroup ()->getCurrentBarrier ()
                                               : item->getCurrentInstruction ();
    const llvm::DILocation *place = instruction->getDebugLoc ().get ();
    guint64 id[3];

    copy_size (id, item->getGlobalID ());
    if (place != nullptr)
      kiln_hunter_catch (hunter, id, place->getFilename ().str ().c_str (), place->getLine (),
                         place->getColumn ());
    else
      kiln_hunter_catch (hunter, id, "", 0, 0);
  }

private:
  KilnHunter *hunter = nullptr;
  guint64 n_instructions = 0;
};

oclgrind::Context *the_context;
oclgrind::Plugin *the_checker;
std::unique_ptr<Task> task;

void
enlist ()
{
  if (has_order && order.task == KILN_TASK_RECORD)
    task = std::make_unique<Recording> (the_context);
  else if (has_order && order.task == KILN_TASK_HUNT)
    task = std::make_unique<Hunt> (the_context);
  else if (has_order)
    task = std::make_unique<Task> (the_context);

  /* The checker comes first, so that a record has its report with the same instruction. */
  if (!has_order || order.checks)
    the_context->registerPlugin (the_checker);
  if (task != nullptr)
    the_context->registerPlugin (task.get ());
}

void
discharge ()
{
  the_context->unregisterPlugin (the_checker);
  the_context->unregisterPlugin (task.get ());
  task.reset ();
  for (GBytes *&part : parts)
    g_bytes_unref (std::exchange (part, nullptr));
}

}

void
kiln::start_tasks (oclgrind::Context *context, oclgrind::Plugin *checker)
{
  the_context = context;
  the_checker = checker;
  enlist ();
}

void
kiln::end_tasks ()
{
  discharge ();
  the_context = nullptr;
}

void
kiln_plugin_take_order (const KilnTaskOrder *order)
{
  ::order = *order;
  has_order = true;
  if (the_context == nullptr)
    return;
  discharge ();
  enlist ();
}

GBytes *
kiln_plugin_take_part (guint part)
{
  return part < KILN_N_PARTS ? std::exchange (parts[part], nullptr) : nullptr;
}
