/* The unwinder prints to stderr before it aborts, and Android has exported that symbol only since API 23.
 * Nothing reads an app's stderr, so these private stand-ins drop the text. */
void *stderr;
int fprintf(void *stream, const char *format, ...) { return 0; }
int fflush(void *stream) { return 0; }
unsigned long fwrite(const void *items, unsigned long size, unsigned long count, void *stream) { return count; }

/* musl's name for what Android calls __errno. */
int *__errno(void);
int *__errno_location(void) { return __errno(); }
