import { defineConfig } from '@playwright/test';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

// The site is served from a folder that its build knows nothing of.
const [PORT, FOLDER] = [4719, '/some/other/folder/'];
const baseURL = `http://127.0.0.1:${PORT}${FOLDER}`;

const onPath = process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
const executablePath = process.env.CHROMIUM ?? onPath;
if (!executablePath) throw new Error('The tests need `chromium` on the path, or its location in CHROMIUM.');

export default defineConfig({
    testDir: 'tests',
    outputDir: '../target/playground/results',
    reporter: 'list',
    workers: 1,
    // Without a GPU, each frame is slow.
    timeout: 180_000,
    expect: { timeout: 60_000 },
    use: {
        baseURL,
        actionTimeout: 60_000,
        viewport: { width: 900, height: 600 },
        launchOptions: { executablePath, args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] },
    },
    projects: [
        { name: 'tests', testMatch: '*.spec.ts' },
        { name: 'pictures', testMatch: 'pictures.ts' },
    ],
    webServer: { command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base ${FOLDER}`, url: baseURL },
});
