// The names that C, gcc and the headers of an export keep for themselves.

/** It keeps the headers to the names below. */
export const FEATURES = '#define _POSIX_C_SOURCE 199506L';

const KEYWORDS = `alignas alignof asm auto bool break case char const constexpr continue default defined do
  double else enum extern false float for goto if inline int long main nullptr register restrict return
  short signed sizeof static static_assert struct switch thread_local true typedef typeof typeof_unqual
  union unsigned void volatile while`;

/** gcc defines the first three as macros, and may write calls of the others by itself. */
const COMPILER = 'i386 linux unix memcmp memcpy memmove memset';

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

const RESERVED = new Set([KEYWORDS, COMPILER, STDARG, STDIO, STDLIB, TIME].join(' ').split(/\s+/));

const PATTERNS = /^(_[A-Z_]|(pthread|sched|clock|timer|PTHREAD|SCHED|CLOCK)_)|_t$/;

export function isReserved(name: string): boolean {
  return RESERVED.has(name) || PATTERNS.test(name);
}
