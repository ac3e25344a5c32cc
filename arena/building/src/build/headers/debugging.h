/* Included in every source of a build for debugging. */
#include <stdio.h>
#ifdef __cplusplus
#include <iostream>
extern "C"
#endif
/* The report goes to a file, as only the end of the output is kept. */
__attribute__((weak, used, no_sanitize_address)) const char *__asan_default_options(void) {
    return "log_path=.sanitizer:detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0:"
           "new_delete_type_mismatch=0:quarantine_size_mb=16:stack_trace_format='at %s:%l'";
}

/* What is still in a buffer is lost in a crash. Outside Linux, the runner cannot take the buffer away. */
#ifdef __cplusplus
static const bool battleship_is_unbuffered = (std::cout << std::unitbuf, setvbuf(stdout, NULL, _IONBF, 0) == 0);
#else
__attribute__((constructor)) static void battleship_unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
#endif
