// Listings of the languages with the machine's registers: LTL, Linear and Mach.
import { indented } from '../../../core/text/lines.ts';
import type { LinearFunction, LinearInstruction } from './linear.ts';
import { printBlocks, printForm, printHeading, printInstruction } from './listing.ts';
import type { LtlFunction } from './ltl.ts';
import type { MachFunction, MachInstruction } from './mach.ts';

function printStep(step: LinearInstruction | MachInstruction): string {
  switch (step.kind) {
    case 'label':
      return `L${step.label}:`;
    case 'jump':
      return `goto L${step.label}`;
    case 'branch':
      return `if ${printForm(step.condition, step.operands)} goto L${step.label}`;
    case 'get-stack':
      return `${step.register} = stack[${step.offset}]`;
    case 'set-stack':
      return `stack[${step.offset}] = ${step.register}`;
    case 'return':
    case 'stop':
      return [step.kind, ...('operands' in step ? step.operands : [])].join(' ');
    default:
      return printInstruction(step, String);
  }
}

function printSteps(code: readonly (LinearInstruction | MachInstruction)[]): string[] {
  return code.flatMap((step) =>
    step.kind === 'label' ? printStep(step) : indented([printStep(step)]),
  );
}

export function printLtl(func: LtlFunction): string[] {
  return [printHeading(func), ...printBlocks(func.blocks, String)];
}

export function printLinear(func: LinearFunction): string[] {
  return [printHeading(func), ...printSteps(func.code)];
}

export function printMach(func: MachFunction): string[] {
  const { size, saved, arrays } = func.frame;
  const parts = [
    `frame of ${size} bytes`,
    ...saved.map(({ register, offset }) => `${register} saved at ${offset}`),
    ...(func.arrayBytes > 0 ? [`arrays at ${arrays}`] : []),
  ];
  return [printHeading(func), ...indented([parts.join(', ')]), ...printSteps(func.code)];
}
