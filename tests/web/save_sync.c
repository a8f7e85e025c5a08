/* The Unity package's SaveFile.jslib, over a file system whose syncs end when the test says so. */
#include <assert.h>
#include <emscripten.h>
#include <stdio.h>

void IgraSyncFiles(void);

static void save(const char *text) {
    FILE *file = fopen("/saves/game", "w");
    assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
    IgraSyncFiles();
}

static int running_syncs(void) { return EM_ASM_INT({ return Module.syncs.length; }); }

/* Returns the number that the save held when the sync began. */
static int end_sync(void) { return EM_ASM_INT({ return Module.syncs.shift()(); }); }

int main(void) {
    EM_ASM({
        Module.syncs = [];
        var store = {};
        store.mount = MEMFS.mount;
        store.syncfs = function(mount, populate, done) {
            var saved = populate ? 0 : Number(FS.readFile('/saves/game', {encoding : 'utf8'}));
            Module.syncs.push(function() { done(null); return saved; });
        };
        FS.mkdir('/saves');
        FS.mount(store, {}, '/saves');
    });
    save("1");
    save("2");
    save("3");
    assert(running_syncs() == 1 && end_sync() == 1);
    assert(running_syncs() == 1 && end_sync() == 3);
    assert(running_syncs() == 0);
    return 0;
}
