#include "helpers/oclgrind/kiln-arithmetic.hpp"

#include <cmath>
#include <cstring>
#include <llvm/IR/Instructions.h>
#include <oclgrind/WorkItem.h>

namespace kiln
{

namespace
{

/* One lane of an instruction. A scalar operand counts for all lanes. */
struct Lane
{
  const oclgrind::WorkItem *item;
  const llvm::Instruction *instruction;
  unsigned index;

  oclgrind::TypedValue
  operand (unsigned n) const
  {
    return item->getOperand (instruction->getOperand (n));
  }

  llvm::APInt
  integer (unsigned n) const
  {
    oclgrind::TypedValue value = operand (n);

    return { value.size * 8, value.getUInt (index % value.num) };
  }

  double
  real (unsigned n) const
  {
    oclgrind::TypedValue value = operand (n);

    return value.getFloat (index % value.num);
  }

  /* Oclgrind cannot read a half as a number. */
  bool
  takes_reals () const
  {
    return instruction->getOperand (0)->getType ()->isFPOrFPVectorTy () && operand (0).size > 2;
  }
};

const char *
judge_overflow (const Lane &lane,
                llvm::APInt (llvm::APInt::*operation) (const llvm::APInt &, bool &) const)
{
  bool overflows = false;

  (void) (lane.integer (0).*operation) (lane.integer (1), overflows);
  return overflows ? "a signed integer overflows" : nullptr;
}

const char *
judge_division (const Lane &lane, bool is_signed)
{
  if (lane.integer (1) == 0)
    return "an integer is divided by zero";
  return is_signed ? judge_overflow (lane, &llvm::APInt::sdiv_ov) : nullptr;
}

const char *
judge_conversion (const Lane &lane, bool is_signed)
{
  int bits = static_cast<int> (lane.instruction->getType ()->getScalarSizeInBits ());
  double limit = std::ldexp (1, is_signed ? bits - 1 : bits);
  double value = lane.takes_reals () ? std::trunc (lane.real (0)) : 0;

  return value < limit && value >= (is_signed ? -limit : 0)
             ? nullptr
             : "a float is converted to an integer type that cannot hold it";
}

const char *
judge_clamp (const Lane &lane, bool is_signed)
{
  bool is_reversed = lane.takes_reals () && lane.real (1) > lane.real (2);

  if (lane.instruction->getType ()->isIntOrIntVectorTy ())
    is_reversed = is_signed ? lane.integer (1).sgt (lane.integer (2))
                            : lane.integer (1).ugt (lane.integer (2));
  return is_reversed ? "clamp gets a minimum above its maximum" : nullptr;
}

const char *
judge_24_bits (const Lane &lane, bool is_signed)
{
  for (unsigned n = 0; n < 2; n++)
    if (is_signed ? !lane.integer (n).isSignedIntN (24) : !lane.integer (n).isIntN (24))
      return "mul24 or mad24 gets a factor of more than 24 bits";
  return nullptr;
}

/* In a name such as "_Z5clampjjj", the letters h, t, j and m stand for the unsigned types. */
const char *
judge_builtin (const Lane &lane, const char *name)
{
  const char *conversion = std::strstr (name, "convert_");
  auto starts = [name] (const char *start) {
    return std::strncmp (name, start, std::strlen (start)) == 0;
  };
  auto takes_signed = [name] { return !std::strpbrk (name + std::strlen ("_Z5clamp"), "htjm"); };

  if (starts ("_Z5clamp"))
    return judge_clamp (lane, takes_signed ());
  if (starts ("_Z5mul24") || starts ("_Z5mad24"))
    return judge_24_bits (lane, takes_signed ());
  if (conversion != nullptr && std::strstr (name, "_sat") == nullptr &&
      lane.instruction->getType ()->isIntOrIntVectorTy ())
    return judge_conversion (lane, conversion[std::strlen ("convert_")] != 'u');
  return nullptr;
}

const char *
judge (const Lane &lane)
{
  using I = llvm::Instruction;
  const I *instruction = lane.instruction;
  const llvm::Function *callee;

  switch (instruction->getOpcode ())
    {
    case I::Add:
      return instruction->hasNoSignedWrap () ? judge_overflow (lane, &llvm::APInt::sadd_ov)
                                             : nullptr;
    case I::Sub:
      return instruction->hasNoSignedWrap () ? judge_overflow (lane, &llvm::APInt::ssub_ov)
                                             : nullptr;
    case I::Mul:
      return instruction->hasNoSignedWrap () ? judge_overflow (lane, &llvm::APInt::smul_ov)
                                             : nullptr;
    case I::SDiv:
    case I::SRem:
      return judge_division (lane, true);
    case I::UDiv:
    case I::URem:
      return judge_division (lane, false);
    case I::FPToSI:
    case I::FPToUI:
      return judge_conversion (lane, instruction->getOpcode () == I::FPToSI);
    case I::Call:
      callee = llvm::cast<llvm::CallInst> (instruction)->getCalledFunction ();
      return callee != nullptr && callee->isDeclaration ()
                 ? judge_builtin (lane, callee->getName ().str ().c_str ())
                 : nullptr;
    default:
      return nullptr;
    }
}

}

const char *
find_open_result (const oclgrind::WorkItem *item, const llvm::Instruction *instruction)
{
  const auto *vector = llvm::dyn_cast<llvm::FixedVectorType> (instruction->getType ());

  for (unsigned i = 0; i < (vector != nullptr ? vector->getNumElements () : 1); i++)
    if (const char *reason = judge ({ item, instruction, i }))
      return reason;
  return nullptr;
}

}
