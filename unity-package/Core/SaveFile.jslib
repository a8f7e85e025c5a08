// In a browser, files are held in memory until they are synced to IndexedDB.
mergeInto(LibraryManager.library, {
  // One sync runs at a time. What is written meanwhile goes into one more.
  $igraSync: { isRunning: false, isDue: false },

  IgraSyncFiles__deps: ['$FS', '$igraSync'],
  IgraSyncFiles: function () {
    igraSync.isDue = igraSync.isRunning;
    if (igraSync.isRunning) return;
    igraSync.isRunning = true;
    FS.syncfs(false, function (error) {
      igraSync.isRunning = false;
      if (error) console.error('Igra could not store a save in the browser: ' + error);
      if (igraSync.isDue) _IgraSyncFiles();
    });
  },
});
