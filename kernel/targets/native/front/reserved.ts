// The names that a sketch's symbols must not have. A global symbol takes the place of the C library's own.
import { isReserved as isReservedInC } from '../../c/reserved.ts';

/** What the run-time support calls, beyond what C reserves. */
const SUPPORT = 'dprintf pause';

/** What the start-up code and the linker define. */
const START_UP = '_edata _end _etext _exit _fini _init _start data_start';

/** The variables that the C library lets a program replace, and then uses. */
const LIBRARY = `_environ _r_debug _res environ errno h_errno optarg opterr optind optopt
  program_invocation_name program_invocation_short_name`;

/** What a static link brings in, and either cannot have twice or would call in place of its own. */
const STATIC = `_longjmp_unwind _quicksort _setjmp memchr raise setjmp setlocale strchr strcmp strcpy
  strcspn strlen strncmp strncpy strpbrk strrchr strspn strstr`;

const RESERVED = new Set([SUPPORT, START_UP, LIBRARY, STATIC].join(' ').split(/\s+/));

/** The families of the C library's inner names. */
const INNER =
  /^_(dl|f?itow?a_|(fpioconst|libc|nl|r_debug|res|rseq|rtld|sys_errlist|thread_db|wordcopy)_)/;

export function isReserved(name: string): boolean {
  return isReservedInC(name) || RESERVED.has(name) || INNER.test(name);
}
