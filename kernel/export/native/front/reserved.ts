// The names that a sketch's symbols must not have. A global symbol takes the place of the C library's own.
import { isReserved as isReservedInC } from '../../c/reserved.ts';

/** What the run-time support calls, beyond what C reserves. */
const SUPPORT = 'dprintf pause';

/** What the start-up code and the linker define. */
const START_UP = '_edata _end _etext _exit _fini _init _start data_start';

/** The variables that the C library lets a program replace, and then uses. */
const LIBRARY = `_environ _r_debug _res environ errno h_errno optarg opterr optind optopt
  program_invocation_name program_invocation_short_name`;

/** What a static link always brings in, and cannot have twice. */
const STATIC = '_setjmp setjmp setlocale';

const RESERVED = new Set([SUPPORT, START_UP, LIBRARY, STATIC].join(' ').split(/\s+/));

export function isReserved(name: string): boolean {
  return (
    isReservedInC(name) ||
    RESERVED.has(name) ||
    /^_(dl|fpioconst_|nl_|rseq_|rtld_|thread_db_)/.test(name)
  );
}
