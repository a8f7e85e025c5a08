import { defineConfig } from 'vite';

export default defineConfig({
    base: './',
    worker: { format: 'es' },
    build: {
        outDir: '../dist/playground',
        emptyOutDir: true,
        license: { fileName: 'licences-site.md' },
        // three.js is one chunk of about this many kilobytes.
        chunkSizeWarningLimit: 700,
        rolldownOptions: { checks: { bundlerTimings: false } },
    },
});
