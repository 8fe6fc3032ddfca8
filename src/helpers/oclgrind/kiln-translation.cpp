#include "helpers/oclgrind/kiln-translation.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <oclgrind/Kernel.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <utility>

#include "helpers/oclgrind/kiln-hazards.h"

namespace kiln
{

using llvm::cast;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;
using llvm::isa;

std::optional<unsigned>
find_address_space (const llvm::Value *value)
{
  /* From clang 17 on, an image has a type of its own, which Oclgrind treats as a pointer. */
#if LLVM_VERSION_MAJOR >= 17
  if (const auto *type = dyn_cast<llvm::TargetExtType> (value->getType ());
      type != nullptr && type->getName () == "spirv.Image")
    return oclgrind::AddrSpaceGlobal;
#endif
  if (value->getType ()->isPointerTy ())
    return value->getType ()->getPointerAddressSpace ();
  return std::nullopt;
}

KilnGroupFacts
describe_launch (const oclgrind::KernelInvocation *launch)
{
  KilnGroupFacts facts = { launch->getWorkDim () };

  for (unsigned i = 0; i < 3; i++)
    {
      facts.global[i] = launch->getGlobalSize ()[i];
      facts.local[i] = launch->getLocalSize ()[i];
      facts.offset[i] = launch->getGlobalOffset ()[i];
      facts.n_groups[i] = launch->getNumGroups ()[i];
    }
  return facts;
}

KilnRegister
describe_register (const llvm::Value *value)
{
  auto [lane_size, n_lanes] = oclgrind::getValueSize (value);

  return { value, lane_size, n_lanes, find_address_space (value).has_value (),
           value->getType ()->isFPOrFPVectorTy () };
}

KilnMemoryRange
describe_extent (const oclgrind::Memory *memory, size_t address, size_t size)
{
  KilnSpace space = memory->getAddressSpace () == oclgrind::AddrSpacePrivate ? KILN_SPACE_PRIVATE
                    : memory->getAddressSpace () == oclgrind::AddrSpaceLocal ? KILN_SPACE_LOCAL
                                                                             : KILN_SPACE_GLOBAL;

  return { space, memory->extractBuffer (address), memory->extractOffset (address), size };
}

static KilnOpcode
choose_opcode (const llvm::Instruction &instruction)
{
  using I = llvm::Instruction;
  static const std::unordered_map<unsigned, KilnOpcode> opcodes = {
    { I::Load, KILN_OPCODE_LOAD },
    { I::Store, KILN_OPCODE_STORE },
    { I::Call, KILN_OPCODE_BUILTIN },
    { I::Br, KILN_OPCODE_BRANCH },
    { I::Switch, KILN_OPCODE_BRANCH },
    { I::BitCast, KILN_OPCODE_REINTERPRET },
    { I::Freeze, KILN_OPCODE_REINTERPRET },
    { I::Trunc, KILN_OPCODE_RESIZE },
    { I::ZExt, KILN_OPCODE_RESIZE },
    { I::And, KILN_OPCODE_AND },
    { I::Or, KILN_OPCODE_OR },
    { I::Xor, KILN_OPCODE_XOR },
    { I::Shl, KILN_OPCODE_SHIFT_LEFT },
    { I::LShr, KILN_OPCODE_SHIFT_RIGHT },
    { I::AShr, KILN_OPCODE_SHIFT_RIGHT },
    { I::Select, KILN_OPCODE_SELECT },
    { I::ExtractElement, KILN_OPCODE_EXTRACT_LANE },
    { I::InsertElement, KILN_OPCODE_INSERT_LANE },
    { I::ShuffleVector, KILN_OPCODE_SHUFFLE },
    { I::ExtractValue, KILN_OPCODE_EXTRACT_MEMBER },
    { I::InsertValue, KILN_OPCODE_INSERT_MEMBER },
  };
  auto found = opcodes.find (instruction.getOpcode ());

  if (isa<llvm::MemTransferInst> (instruction))
    return KILN_OPCODE_COPY;
  if (isa<llvm::LoadInst> (instruction) && instruction.getType ()->isAggregateType ())
    return KILN_OPCODE_LOAD_STRUCT;
  if (isa<llvm::StoreInst> (instruction) &&
      isa<llvm::InsertElementInst, llvm::ShuffleVectorInst> (instruction.getOperand (0)))
    return KILN_OPCODE_STORE_LANES;
  return found != opcodes.end () ? found->second : KILN_OPCODE_COMPUTE;
}

static KilnOnward
choose_onward (const llvm::Instruction &instruction)
{
  const auto *call = dyn_cast<llvm::CallInst> (&instruction);

  if (call != nullptr && call->getCalledFunction () != nullptr)
    return call->getCalledFunction ()->isDeclaration () ? KILN_ONWARD_ON : KILN_ONWARD_CALL;
  if (isa<llvm::BranchInst, llvm::SwitchInst> (instruction))
    return instruction.getNumSuccessors () > 1 ? KILN_ONWARD_FORK : KILN_ONWARD_JUMP;
  return isa<llvm::ReturnInst> (instruction) ? KILN_ONWARD_RETURN : KILN_ONWARD_ON;
}

/* Turns a name such as "_Z6selectffi" into "select". */
static std::string
demangle (llvm::StringRef name)
{
  size_t length = 0;

  if (name.consume_front ("_Z") && !name.consumeInteger (10, length))
    name = name.take_front (length);
  return name.str ();
}

static size_t
find_member_offset (const llvm::Type *type, llvm::ArrayRef<unsigned> indices)
{
  size_t offset = 0;

  for (unsigned index : indices)
    {
      const auto *outer = dyn_cast<llvm::StructType> (type);

      type = type->getContainedType (outer != nullptr ? index : 0);
      offset += outer != nullptr ? oclgrind::getStructMemberOffset (outer, index)
                                 : index * oclgrind::getTypeSize (type);
    }
  return offset;
}

KilnInstruction &
Translation::add_instruction (const llvm::Instruction &instruction, bool is_wrapper)
{
  Instruction &entry = instructions[&instruction];
  const auto *call = dyn_cast<llvm::CallInst> (&instruction);
  KilnInstruction &plain = entry.plain;
  auto declare = [&] (const auto &declaration) {
    if (const llvm::Value *address = declaration.getAddress ())
      entry.declarations.push_back ({ address, add_variable (declaration.getVariable ()),
                                      declaration.getVariable ()->isParameter (),
                                      declaration.getExpression ()->startsWithDeref () });
  };

  for (const llvm::Use &operand : call != nullptr ? call->args () : instruction.operands ())
    entry.operands.push_back (describe_register (operand));
  plain = { choose_opcode (instruction), describe_register (&instruction), entry.operands.data (),
            static_cast<guint> (entry.operands.size ()) };
  plain.index = instructions.size () - 1;
  plain.onward = choose_onward (instruction);
  plain.operation = instruction.getOpcodeName ();
  plain.takes_floats =
      plain.n_operands > 0 && instruction.getOperand (0)->getType ()->isFPOrFPVectorTy ();

  for (unsigned i = 0; plain.onward == KILN_ONWARD_CALL && i < plain.n_operands; i++)
    entry.parameters.push_back (i < call->getCalledFunction ()->arg_size ()
                                    ? call->getCalledFunction ()->getArg (i)
                                    : nullptr);
  plain.parameters = entry.parameters.data ();

  if (call != nullptr)
    plain.builtin = add_text (demangle (call->getCalledOperand ()->getName ()));
  else if (const auto *shuffle = dyn_cast<llvm::ShuffleVectorInst> (&instruction))
    plain.lanes = shuffle->getShuffleMask ().data ();
  else if (const auto *extract = dyn_cast<llvm::ExtractValueInst> (&instruction))
    plain.member_offset =
        find_member_offset (extract->getOperand (0)->getType (), extract->getIndices ());
  else if (const auto *insert = dyn_cast<llvm::InsertValueInst> (&instruction))
    plain.member_offset = find_member_offset (insert->getType (), insert->getIndices ());

  plain.symbol = call != nullptr ? call->getCalledOperand ()->getName ().data () : nullptr;
  plain.must_not_wrap = isa<llvm::BinaryOperator> (instruction) &&
                        isa<llvm::OverflowingBinaryOperator> (instruction) &&
                        instruction.hasNoSignedWrap ();
  plain.hazard = kiln_instruction_find_hazard (&plain);

  if (const llvm::DILocation *place = instruction.getDebugLoc ().get ())
    {
      plain.file = add_text (place->getFilename ().str ());
      plain.line = place->getLine ();
      plain.column = place->getColumn ();
      if (plain.line > 0 && !isa<llvm::DbgInfoIntrinsic> (instruction) &&
          (!is_wrapper || place->getInlinedAt () != nullptr))
        plain.scope = add_scope (place->getScope ());
    }

  if (const auto *intrinsic = dyn_cast<llvm::DbgDeclareInst> (&instruction))
    declare (*intrinsic);
#if LLVM_VERSION_MAJOR >= 19
  for (const llvm::DbgVariableRecord &record :
       llvm::filterDbgVars (instruction.getDbgRecordRange ()))
    if (record.getType () == llvm::DbgVariableRecord::LocationType::Declare)
      declare (record);
#endif
  return plain;
}

void
Translation::add_function (const llvm::Function &function)
{
  /* From clang 21 on, a kernel only calls a function that has its body. */
  bool is_wrapper = function.getParent ()->getFunction ("__clang_ocl_kern_imp_" +
                                                        function.getName ().str ()) != nullptr;
  const llvm::DominatorTree dominators (const_cast<llvm::Function &> (function));
  const llvm::LoopInfo nesting (dominators);
  std::unordered_map<const llvm::Loop *, const KilnNest *> known;

  for (const llvm::Loop *loop : nesting.getLoopsInPreorder ())
    known[loop] = &loops.emplace_back (KilnNest{ known[loop->getParentLoop ()] });

  Instruction *last = nullptr;

  for (const llvm::BasicBlock &block : function)
    for (const llvm::Instruction &instruction : block)
      {
        KilnInstruction &plain = add_instruction (instruction, is_wrapper);

        plain.loop = known[nesting.getLoopFor (&block)];
        plain.starts_iteration = &instruction == &block.front () && nesting.isLoopHeader (&block);
        if (Instruction *before = std::exchange (last, &instructions[&instruction]))
          before->next = last;
      }
}

const KilnNest *
Translation::add_scope (const llvm::DIScope *scope)
{
  const auto *local = dyn_cast_or_null<llvm::DILocalScope> (scope);

  if (local != nullptr && scopes.count (scope) == 0)
    scopes[scope] = { add_scope (scope->getScope ()),
                      add_text (local->getSubprogram ()->getName ().str ()) };
  return local != nullptr ? &scopes[scope] : nullptr;
}

const char *
Translation::add_text (const std::string &text)
{
  if (texts.empty () || texts.back () != text)
    texts.push_back (text);
  return texts.back ().c_str ();
}

/* Looks through typedefs and qualifiers. */
static const llvm::DIType *
strip (const llvm::DIType *type)
{
  const auto *derived = dyn_cast_or_null<llvm::DIDerivedType> (type);

  return derived == nullptr || derived->getTag () == llvm::dwarf::DW_TAG_pointer_type
             ? type
             : strip (derived->getBaseType ());
}

const KilnDataType *
Translation::add_array (const llvm::DICompositeType *type)
{
  const KilnDataType *element = add_type (type->getBaseType ());
  const llvm::DINodeArray dimensions = type->getElements ();

  for (unsigned i = dimensions.size (); i-- > 0;)
    {
      const auto *count = dyn_cast_or_null<llvm::ConstantAsMetadata> (
          cast<llvm::DISubrange> (dimensions[i])->getRawCountNode ());
      size_t length =
          count != nullptr ? cast<llvm::ConstantInt> (count->getValue ())->getZExtValue () : 0;

      element = &types.emplace_back (
          type->isVector ()
              ? KilnDataType{ KILN_DATA_VECTOR, type->getSizeInBits () / 8, element, length }
              : KilnDataType{ KILN_DATA_ARRAY, length * element->size, element, length });
    }
  return element;
}

const KilnDataType *
Translation::add_struct (const llvm::DICompositeType *type,
                         KilnDataKind kind,
                         const std::string &name)
{
  std::vector<KilnMember> &own = members.emplace_back ();

  for (const llvm::DINode *node : type->getElements ())
    if (node->getTag () == llvm::dwarf::DW_TAG_member)
      {
        const auto *member = cast<llvm::DIDerivedType> (node);

        own.push_back ({ add_text (member->getName ().str ()), member->getOffsetInBits () / 8,
                         add_type (member->getBaseType ()) });
      }
  return &types.emplace_back (KilnDataType{ kind, type->getSizeInBits () / 8, nullptr, 0,
                                            own.data (), static_cast<guint> (own.size ()),
                                            KILN_FORM_STRUCT, nullptr, 0, add_text (name) });
}

static KilnForm
choose_form (const llvm::DIType *type)
{
  static const std::unordered_map<unsigned, KilnForm> forms = {
    { llvm::dwarf::DW_ATE_boolean, KILN_FORM_BOOL },
    { llvm::dwarf::DW_ATE_float, KILN_FORM_FLOAT },
    { llvm::dwarf::DW_ATE_unsigned, KILN_FORM_UNSIGNED },
    { llvm::dwarf::DW_ATE_unsigned_char, KILN_FORM_UNSIGNED },
  };
  const auto *basic = dyn_cast<llvm::DIBasicType> (type);
  auto found = forms.find (basic != nullptr ? basic->getEncoding () : 0);

  if (type->getTag () == llvm::dwarf::DW_TAG_pointer_type)
    return KILN_FORM_POINTER;
  return found != forms.end () ? found->second : KILN_FORM_SIGNED;
}

/* Returns the innermost name that a type has, which for most structs is that of a typedef. */
static std::string
find_name (const llvm::DIType *type)
{
  std::string inner =
      type != strip (type) ? find_name (cast<llvm::DIDerivedType> (type)->getBaseType ()) : "";

  return inner.empty () && type != nullptr ? type->getName ().str () : inner;
}

const KilnDataType *
Translation::add_type (const llvm::DIType *type)
{
  const llvm::DIType *bare = strip (type);
  const KilnDataType *&known = known_types[bare];
  unsigned tag = bare != nullptr ? bare->getTag () : llvm::dwarf::DW_TAG_null;

  if (known != nullptr)
    return known;
  if (tag == llvm::dwarf::DW_TAG_array_type)
    return known = add_array (cast<llvm::DICompositeType> (bare));
  if (tag == llvm::dwarf::DW_TAG_structure_type)
    return known =
               add_struct (cast<llvm::DICompositeType> (bare), KILN_DATA_STRUCT, find_name (type));
  if (tag == llvm::dwarf::DW_TAG_union_type)
    return known =
               add_struct (cast<llvm::DICompositeType> (bare), KILN_DATA_UNION, find_name (type));

  KilnDataType &scalar = types.emplace_back (KilnDataType{ KILN_DATA_SCALAR, 1 });

  /* A pointer must be known before its pointee, which may hold one like it. */
  known = &scalar;
  if (bare == nullptr)
    return known;
  scalar.size = bare->getSizeInBits () / 8;
  scalar.form = choose_form (bare);
  if (scalar.form == KILN_FORM_POINTER)
    {
      auto space = cast<llvm::DIDerivedType> (bare)->getDWARFAddressSpace ();

      scalar.address_space = space ? *space : 0;
      scalar.pointee = add_type (cast<llvm::DIDerivedType> (bare)->getBaseType ());
    }
  return known;
}

const KilnVariable *
Translation::add_variable (const llvm::DIVariable *variable)
{
  const auto *local = dyn_cast<llvm::DILocalVariable> (variable);

  return &variables.emplace_back (
      KilnVariable{ add_text (variable->getName ().str ()), add_type (variable->getType ()),
                    add_scope (variable->getScope ()), variable->getLine (),
                    local != nullptr && local->isParameter () });
}

static const llvm::DIType *
find_pointee (const llvm::Argument *parameter)
{
  const llvm::DISubprogram *function = parameter->getParent ()->getSubprogram ();
  unsigned position = parameter->getArgNo () + 1;
  const llvm::DIDerivedType *pointer = nullptr;

  if (function != nullptr && position < function->getType ()->getTypeArray ().size ())
    pointer = dyn_cast_or_null<llvm::DIDerivedType> (
        strip (function->getType ()->getTypeArray ()[position]));
  return pointer != nullptr ? pointer->getBaseType () : nullptr;
}

const KilnVariable *
Translation::add_memory (const oclgrind::Kernel *kernel, const llvm::Value *value, size_t size)
{
  llvm::SmallVector<llvm::DIGlobalVariableExpression *, 1> described;

  if (const auto *parameter = dyn_cast<llvm::Argument> (value))
    {
      const KilnDataType *element = add_type (find_pointee (parameter));

      return &variables.emplace_back (KilnVariable{
          add_text (kernel->getArgumentName (parameter->getArgNo ()).str ()),
          &types.emplace_back (KilnDataType{ KILN_DATA_ARRAY, size, element, G_MAXSIZE }) });
    }

  if (const auto *global = dyn_cast<llvm::GlobalVariable> (value))
    global->getDebugInfo (described);
  return !described.empty () ? add_variable (described.front ()->getVariable ()) : nullptr;
}

Translation::Translation (const oclgrind::Kernel *kernel)
{
  for (const llvm::Function &function : *kernel->getFunction ()->getParent ())
    if (!function.isDeclaration ())
      add_function (function);

  for (auto value = kernel->values_begin (); value != kernel->values_end (); ++value)
    if (auto space = find_address_space (value->first);
        space && space != oclgrind::AddrSpacePrivate)
      (space == oclgrind::AddrSpaceLocal ? locals : globals)[value->first] =
          add_memory (kernel, value->first, value->second.size);
}

const Instruction &
Translation::find (const llvm::Instruction *instruction) const
{
  return instructions.at (instruction);
}

}
