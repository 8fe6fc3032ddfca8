/* This is Kiln's plug-in for Oclgrind. It only passes on what happens; kiln-tracker.c and
 * kiln-write-races.c judge it. */

#include <atomic>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <oclgrind/Context.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>

#include "core/run/kiln-check-wire.h"
#include "helpers/oclgrind/kiln-hazards.h"
#include "helpers/oclgrind/kiln-tasks.hpp"
#include "helpers/oclgrind/kiln-tracker.h"
#include "helpers/oclgrind/kiln-translation.hpp"
#include "helpers/oclgrind/kiln-write-races.h"

namespace
{

using kiln::describe_extent;
using llvm::dyn_cast;
using oclgrind::Memory;
using oclgrind::WorkGroup;
using oclgrind::WorkItem;

/* Oclgrind runs a work-group from start to end on one thread. */
struct Group
{
  std::unique_ptr<KilnTracker, decltype (&kiln_tracker_free)> tracker;
  std::unique_ptr<KilnGroupWrites, decltype (&kiln_group_writes_free)> history;

  /* These fields hold what the current instruction has touched. */
  std::vector<KilnMemoryRange> reads;
  std::vector<KilnMemoryRange> writes;
};

thread_local std::unique_ptr<Group> group;

/* Returns the rest of the block of private memory that @pointer points into. */
KilnMemoryRange
describe_pointee (const WorkItem *item, const llvm::Value *pointer)
{
  const Memory *memory = item->getPrivateMemory ();
  size_t address = item->getOperand (pointer).getPointer ();
  size_t size = memory->isAddressValid (address) ? memory->getBuffer (address)->size : 0;

  return describe_extent (memory, address, size > 0 ? size - memory->extractOffset (address) : 0);
}

const guint8 *
read_operand (gconstpointer item, const KilnRegister *operand)
{
  return static_cast<const WorkItem *> (item)
      ->getOperand (static_cast<const llvm::Value *> (operand->key))
      .data;
}

KilnItem
describe_item (const WorkItem *item)
{
  oclgrind::Size3 id = item->getGlobalID ();

  return { item, { id.x, id.y, id.z }, read_operand };
}

/* Oclgrind holds an image as a pointer to its description, and a sampler as one to a constant. */
KilnImageUse
describe_image (const WorkItem *item, const llvm::CallInst *call, KilnHazard hazard)
{
  auto follow = [=] (unsigned n) {
    return *reinterpret_cast<void **> (item->getOperand (call->getArgOperand (n)).data);
  };
  const cl_image_desc &shape = static_cast<oclgrind::Image *> (follow (0))->desc;
  KilnImageUse use = {
    follow (0), 1, false, { shape.image_width, shape.image_height, shape.image_depth }
  };

  if (shape.image_type == CL_MEM_OBJECT_IMAGE3D)
    use.n_dimensions = 3;
  else if (shape.image_type == CL_MEM_OBJECT_IMAGE2D ||
           shape.image_type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
    use.n_dimensions = 2;
  use.has_layers = shape.image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY ||
                   shape.image_type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  if (use.has_layers)
    use.sizes[use.n_dimensions] = shape.image_array_size;
  use.has_sampler = hazard == KILN_HAZARD_IMAGE_READ && call->arg_size () > 2;
  if (use.has_sampler)
    use.sampler = static_cast<llvm::ConstantInt *> (follow (1))->getZExtValue ();
  return use;
}

void
send_report (const char *report, gconstpointer context)
{
  static_cast<const oclgrind::Context *> (context)->notifyMessage (oclgrind::ERROR, report);
}

void
allocate (const KilnItem &item, const KilnMemoryRange &block, const KilnVariable *variable)
{
  kiln_shadow_allocate (kiln_tracker_get_shadow (group->tracker.get (), &item, block.space),
                        block.block, block.size, variable);
}

void
assign (const KilnItem &item, const llvm::Value *to, const llvm::Value *from)
{
  KilnRegister target = kiln::describe_register (to), source = kiln::describe_register (from);

  kiln_tracker_assign (group->tracker.get (), &item, &target, &source);
}

/* A struct that is passed by value is copied to a block of its own. */
void
enter (const WorkItem *work_item, KilnStep step, const llvm::CallInst *call)
{
  for (const llvm::Argument &parameter : call->getCalledFunction ()->args ())
    if (parameter.hasByValAttr ())
      {
        KilnMemoryRange to = describe_pointee (work_item, &parameter);
        KilnMemoryRange from =
            describe_pointee (work_item, call->getArgOperand (parameter.getArgNo ()));

        from.size = to.size;
        step = { step.item, step.instruction, &from, 1, &to, 1 };
        allocate (*step.item, to, nullptr);
        kiln_tracker_copy (group->tracker.get (), &step);
      }
    else
      assign (*step.item, &parameter, call->getArgOperand (parameter.getArgNo ()));
}

/* A function may build its result in its caller's variable, which then keeps its own name. */
void
declare (const WorkItem *work_item, const KilnItem &item, const kiln::Declaration &declaration)
{
  if (declaration.is_parameter || llvm::isa<llvm::AllocaInst> (declaration.address))
    kiln_shadow_declare (kiln_tracker_get_shadow (group->tracker.get (), &item, KILN_SPACE_PRIVATE),
                         describe_pointee (work_item, declaration.address).block,
                         declaration.variable, declaration.is_parameter);
}

class Plugin final : public oclgrind::Plugin
{
public:
  using oclgrind::Plugin::Plugin;

  void
  kernelBegin (const oclgrind::KernelInvocation *invocation) override
  {
    const KilnGroupFacts launch = kiln::describe_launch (invocation);

    code = std::make_unique<kiln::Translation> (invocation->getKernel ());
    races.reset (kiln_write_races_new (&launch, send_report, m_context));
    watches_arithmetic = is_strict = g_getenv (KILN_ARITHMETIC_VARIABLE) != nullptr;
  }

  void
  kernelEnd (const oclgrind::KernelInvocation *) override
  {
    races.reset ();
  }

  void
  workGroupBegin (const WorkGroup *work_group) override
  {
    const Memory *memory = work_group->getLocalMemory ();

    group = std::make_unique<Group> (
        Group{ { kiln_tracker_new (is_strict, send_report, m_context), kiln_tracker_free },
               { kiln_group_writes_new (races.get ()), kiln_group_writes_free } });
    for (auto [value, variable] : code->locals)
      if (size_t address = work_group->getLocalMemoryAddress (value);
          memory->isAddressValid (address))
        allocate ({}, describe_extent (memory, address, memory->getBuffer (address)->size),
                  variable);
  }

  void
  workGroupBarrier (const WorkGroup *, uint32_t flags) override
  {
    if ((flags & CLK_LOCAL_MEM_FENCE) != 0)
      kiln_group_writes_fence (group->history.get (), KILN_SPACE_LOCAL);
    if ((flags & CLK_GLOBAL_MEM_FENCE) != 0)
      kiln_group_writes_fence (group->history.get (), KILN_SPACE_GLOBAL);
  }

  void
  workItemComplete (const WorkItem *work_item) override
  {
    KilnItem item = describe_item (work_item);

    kiln_tracker_end_item (group->tracker.get (), &item);
  }

  void
  memoryLoad (const Memory *memory, const WorkItem *, size_t address, size_t size) override
  {
    group->reads.push_back (describe_extent (memory, address, size));
  }

  void
  memoryStore (const Memory *memory,
               const WorkItem *work_item,
               size_t address,
               size_t size,
               const uint8_t *bytes) override
  {
    const KilnMemoryRange range =
        group->writes.emplace_back (describe_extent (memory, address, size));

    if (bytes == nullptr || range.space == KILN_SPACE_PRIVATE ||
        !memory->isAddressValid (address, size))
      return;

    const KilnItem item = describe_item (work_item);
    KilnShadow *shadow = kiln_tracker_get_shadow (group->tracker.get (), &item, range.space);
    const KilnWrite write = {
      item,  &code->find (work_item->getCurrentInstruction ()).plain,
      range, address,
      bytes, shadow != nullptr ? kiln_shadow_get_variable (shadow, range.block) : nullptr
    };

    kiln_group_writes_add (group->history.get (), &write);
  }

  void
  memoryAtomicLoad (const Memory *memory,
                    const WorkItem *work_item,
                    oclgrind::AtomicOp,
                    size_t address,
                    size_t size) override
  {
    memoryLoad (memory, work_item, address, size);
  }

  void
  memoryAtomicStore (const Memory *memory,
                     const WorkItem *work_item,
                     oclgrind::AtomicOp,
                     size_t address,
                     size_t size) override
  {
    memoryStore (memory, work_item, address, size, nullptr);
  }

  /* The group as a whole carries out an asynchronous copy, an element at a time. */

  void
  memoryLoad (const Memory *memory, const WorkGroup *, size_t address, size_t size) override
  {
    group->reads = { describe_extent (memory, address, size) };
  }

  void
  memoryStore (const Memory *memory,
               const WorkGroup *work_group,
               size_t address,
               size_t size,
               const uint8_t *) override
  {
    KilnItem item = describe_item (work_group->getWorkItem ({ 0, 0, 0 }));
    KilnMemoryRange to = describe_extent (memory, address, size);
    KilnStep step = { &item,
                      &code->find (work_group->getCurrentBarrier ()).plain,
                      group->reads.data (),
                      static_cast<guint> (group->reads.size ()),
                      &to,
                      1 };

    kiln_tracker_transfer (group->tracker.get (), &step);
    group->reads.clear ();
  }

  void
  instructionExecuted (const WorkItem *work_item,
                       const llvm::Instruction *instruction,
                       const oclgrind::TypedValue &) override
  {
    const kiln::Instruction &translated = code->find (instruction);
    KilnItem item = describe_item (work_item);
    KilnStep step = { &item,
                      &translated.plain,
                      group->reads.data (),
                      static_cast<guint> (group->reads.size ()),
                      group->writes.data (),
                      static_cast<guint> (group->writes.size ()) };
    const auto *call = dyn_cast<llvm::CallInst> (instruction);
    const KilnHazard hazard = translated.plain.hazard;
    KilnImageUse image;

    if (hazard == KILN_HAZARD_IMAGE_READ || hazard == KILN_HAZARD_IMAGE_WRITE)
      step.image =
          &(image = describe_image (work_item, llvm::cast<llvm::CallInst> (instruction), hazard));
    if (const char *reason = watches_arithmetic ? kiln_step_find_open_result (&step) : nullptr)
      {
        watches_arithmetic = false;
        m_context->logError (reason);
      }

    for (const kiln::Declaration &declaration : translated.declarations)
      declare (work_item, item, declaration);

    if (llvm::isa<llvm::AllocaInst> (instruction))
      allocate (item, describe_pointee (work_item, instruction), nullptr);
    else if (const auto *phi = dyn_cast<llvm::PHINode> (instruction))
      assign (item, phi, phi->getIncomingValueForBlock (work_item->getPreviousBlock ()));
    else if (llvm::isa<llvm::ReturnInst> (instruction) && instruction->getNumOperands () > 0)
      assign (item, work_item->getCurrentInstruction (), instruction->getOperand (0));
    else if (call != nullptr && call->getCalledFunction () != nullptr &&
             !call->getCalledFunction ()->isDeclaration ())
      enter (work_item, step, call);
    else
      kiln_tracker_step (group->tracker.get (), &step);

    group->reads.clear ();
    group->writes.clear ();
  }

private:
  std::unique_ptr<kiln::Translation> code;
  std::unique_ptr<KilnWriteRaces, decltype (&kiln_write_races_free)> races{ nullptr,
                                                                            kiln_write_races_free };
  bool is_strict = false;
  std::atomic<bool> watches_arithmetic = false; /* One such report is enough for a launch. */
};

[[maybe_unused]] void
do_nothing (WorkItem *,
            const llvm::CallInst *,
            const std::string &,
            const std::string &,
            oclgrind::TypedValue &,
            void *)
{
}

/* A worker has one context. */
std::unique_ptr<Plugin> plugin;

}

extern "C"
{
  void initializePlugins (oclgrind::Context *context);
  void releasePlugins (oclgrind::Context *context);
}

void
initializePlugins (oclgrind::Context *context)
{
  /* Without this, Oclgrind strips the names of variables from a program. If it were set before the
   * context is made, it would start Oclgrind's own prompt. */
  g_setenv ("OCLGRIND_INTERACTIVE", "1", TRUE);

#if LLVM_VERSION_MAJOR < 19
  /* Unoptimized code has this call at each label, and Oclgrind would refuse the whole program. */
  oclgrind::workItemBuiltins.try_emplace ("llvm.dbg.label", do_nothing, nullptr);
#endif

  plugin = std::make_unique<Plugin> (context);
  kiln::start_tasks (context, plugin.get ());
}

void
releasePlugins (oclgrind::Context *)
{
  kiln::end_tasks ();
  plugin.reset ();
}
