/* A browser, for WebTests.cs: only the files that were there at a sync outlast the page. */
#include <stdlib.h>

void IgraSyncFiles(void) {
    if (system("rm -rf stored && cp -r memory stored") != 0) abort();
}
