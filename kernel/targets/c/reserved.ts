// The names that C, gcc and the headers of an export keep for themselves.
import type { Core } from '../../core/core.ts';
import { usesPointers } from '../../core/queries.ts';
import { EXTENT_SUFFIX } from './pointer-support.ts';

/** It keeps the headers to the names below. */
export const FEATURES = '#define _POSIX_C_SOURCE 199506L';

const KEYWORDS = `alignas alignof asm auto bool break case char const constexpr continue default defined do
  double else enum extern false float for goto if inline int long main nullptr register restrict return
  short signed sizeof static static_assert struct switch thread_local true typedef typeof typeof_unqual
  union unsigned void volatile while`;

/** gcc defines the first three as macros, and may write calls of the others by itself. */
const COMPILER = 'i386 linux unix memcmp memcpy memmove memset strlen';

const STDARG = 'va_arg va_copy va_end va_list va_start';

const STDIO = `BUFSIZ EOF FILE FILENAME_MAX FOPEN_MAX L_ctermid L_cuserid L_tmpnam NULL SEEK_CUR SEEK_END
  SEEK_SET TMP_MAX clearerr ctermid fclose fdopen feof ferror fflush fgetc fgetpos fgets fileno flockfile
  fopen fprintf fputc fputs fread freopen fscanf fseek fsetpos ftell ftrylockfile funlockfile fwrite getc
  getc_unlocked getchar getchar_unlocked gets pclose perror popen printf putc putc_unlocked putchar
  putchar_unlocked puts remove rename rewind scanf setbuf setvbuf snprintf sprintf sscanf stderr stdin
  stdout tmpfile tmpnam ungetc vfprintf vfscanf vprintf vscanf vsnprintf vsprintf vsscanf`;

const STDLIB = `EXIT_FAILURE EXIT_SUCCESS MB_CUR_MAX RAND_MAX abort abs aligned_alloc at_quick_exit atexit
  atof atoi atol atoll bsearch calloc div exit free free_aligned_sized free_sized getenv labs ldiv llabs
  lldiv malloc mblen mbstowcs mbtowc qsort quick_exit rand rand_r realloc srand strfromd strfromf strfroml
  strtod strtof strtol strtold strtoll strtoul strtoull system wcstombs wctomb`;

/** <pthread.h> includes <time.h> and <sched.h>. */
const TIME = `CLK_TCK CLOCKS_PER_SEC TIMER_ABSTIME TIME_UTC asctime asctime_r clock ctime ctime_r difftime
  gmtime gmtime_r localtime localtime_r mktime nanosleep strftime time timegm timespec_get
  timespec_getres tzname tzset`;

const TYPE_NAMES = `clockid_t cpu_set_t div_t fpos_t ldiv_t lldiv_t max_align_t nullptr_t off_t offsetof pid_t pointer_note
  ptrdiff_t size_t ssize_t time_t wchar_t`;

const wordsOf = (...texts: string[]): Set<string> => new Set(texts.join(' ').split(/\s+/));

const RESERVED = wordsOf(KEYWORDS, COMPILER, STDARG, STDIO, STDLIB, TIME, TYPE_NAMES);

const PATTERNS = [
  /^(_[A-Z_]|(pthread|sched|clock|timer|PTHREAD|SCHED|CLOCK)_)/,
  /^u?int(\d+|_least\d+|_fast\d+|max|ptr)_t$/,
  /^(U?INT(\d+|_LEAST\d+|_FAST\d+|MAX|PTR)|PTRDIFF|SIG_ATOMIC|SIZE|WCHAR|WINT)_(MIN|MAX|WIDTH|C)$/,
];

/** A sketch may well define these itself, so they are kept for <string.h> only where that is included. */
const STRING =
  wordsOf(`memccpy memchr strcat strchr strcmp strcoll strcpy strcspn strdup strerror strncat
  strncmp strncpy strndup strpbrk strrchr strspn strstr strtok strtok_r strxfrm`);

/** Of the structs in the headers and the support, which no enum can share. */
export const TAGS = ['itimerspec', 'sigevent', 'task', 'timespec', 'tm'];

export function isReserved(name: string): boolean {
  return RESERVED.has(name) || PATTERNS.some((pattern) => pattern.test(name));
}

/** With the names that only some exports need. */
export function reservedIn(core: Core): (name: string) => boolean {
  const measures = core.routines.some(({ standard }) => standard?.name === 'strlen');
  const hasPointers = usesPointers(core);
  return (name) =>
    isReserved(name) ||
    (measures && STRING.has(name)) ||
    (hasPointers && name.endsWith(EXTENT_SUFFIX));
}
