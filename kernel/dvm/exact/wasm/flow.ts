// One function while it is being written: blocks of code over numbered registers, joined in any way.
import { type Address, type Code, get, set, store } from './encoding.ts';

export interface Instruction {
  readonly code: Code;
  /** If given, the code is a value for this register, and working it out can do no harm. */
  readonly target?: number;
  /** If given, the code does nothing but this store. */
  readonly stored?: Required<Address> & { readonly value: Code };
}

export class Block {
  instructions: Instruction[] = [];
  /** With none, its code does not come back. With several, `selector` is the index of the one to take. */
  next: Block[] = [];
  selector: Code = [];
  /** If so there are two, and any selector but 0 takes the second. */
  isTest = false;
}

export function codeOf({ code, target }: Instruction): Code {
  return target === undefined ? code : [code, set(target)];
}

export class Flow {
  readonly start = new Block();
  /** Where the next instruction goes. */
  current = this.start;

  constructor(public registers: number) {}

  /** Gives the first of `count` new registers. */
  allocate(count = 1): number {
    return (this.registers += count) - count;
  }

  emit(...code: Code[]): void {
    this.current.instructions.push({ code });
  }

  assign(target: number, code: Code): void {
    this.current.instructions.push({ code, target });
  }

  store(address: Required<Address>, value: Code): void {
    this.current.instructions.push({ code: store(address, value), stored: { ...address, value } });
  }

  /** Gives a way to read the value again and again. */
  keep(code: Code): Code {
    const register = this.allocate();
    this.assign(register, code);
    return get(register);
  }

  jump(to: Block): void {
    this.current.next = [to];
  }

  branch(selector: Code, ifTrue: Block, ifFalse: Block): void {
    Object.assign(this.current, { selector, next: [ifFalse, ifTrue], isTest: true });
  }

  choose(selector: Code, next: Block[]): void {
    Object.assign(this.current, { selector, next });
  }

  /** Goes to `elsewhere` if the test holds, and otherwise on. */
  leaveIf(test: Code, elsewhere: Block): void {
    const onward = new Block();
    this.branch(test, elsewhere, onward);
    this.current = onward;
  }

  /** Writes a block, and then goes on where it was. */
  fill(block: Block, write: () => void): Block {
    const { current } = this;
    this.current = block;
    write();
    this.current = current;
    return block;
  }
}
