// The site as a user meets it: by labels, and by what it shows.

import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

export { expect };

export interface Upload {
    readonly name: string;
    readonly buffer: Buffer;
}

export const made = (name: string, contents: string | Buffer): Upload => ({ name, buffer: Buffer.from(contents) });
export const stored = (path: string): Upload => made(basename(path), readFileSync(path));
export const fixture = (name: string): string => join(import.meta.dirname, 'files', name);

/** The path of a published file. Without the folder, the test is skipped. */
export function published(path: string): string {
    base.skip(!process.env.IGRA_DATA, 'IGRA_DATA names no folder');
    return join(process.env.IGRA_DATA ?? '', path);
}

/** Runs a native program that `cargo xtask test playground` has built. */
export function native(variable: 'IGRA_NATIVE' | 'IGRA_BAKER', ...args: string[]): string {
    const program = process.env[variable];
    if (!program) throw new Error(`${variable} is not set: run \`cargo xtask test playground\`.`);
    // Cargo's search path may hold another build of the library.
    const env = { ...process.env, LD_LIBRARY_PATH: '' };
    return execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', env }).trim();
}

export async function middleOf(locator: Locator): Promise<{ x: number; y: number }> {
    const box = await locator.boundingBox();
    if (!box) throw new Error('The element is not shown.');
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export class Playground {
    constructor(readonly page: Page) {}

    get notice(): Locator {
        return this.page.getByRole('alert').locator('p');
    }

    /** Loads the page anew, as a link in a message would. */
    async open(address: string): Promise<void> {
        await this.page.goto('about:blank');
        await this.page.goto(`./#${address}`);
        await this.idle();
    }

    /** Follows the link that the address holds, once it has caught up with a setting. */
    async reopen(setting: string): Promise<void> {
        await expect(this.page).toHaveURL(new RegExp(`[?&]${setting}`));
        await this.open(new URL(this.page.url()).hash.slice(1));
    }

    idle(): Promise<void> {
        return this.page.locator('.stage[aria-busy=false], .home').waitFor();
    }

    result(label: string): Locator {
        return this.page.locator(`dt:text-is("${label}") + dd`);
    }

    async number(label: string): Promise<number> {
        return parseFloat((await this.result(label).innerText()).replaceAll(',', ''));
    }

    button(name: string): Locator {
        return this.page.getByRole('button', { name, exact: true });
    }

    async choose(name: string): Promise<void> {
        await this.page.getByRole('radio', { name, exact: true }).check();
        await this.idle();
    }

    async slide(name: string, value: number): Promise<void> {
        await this.page.getByRole('slider', { name, exact: true }).fill(String(value));
        await this.idle();
    }

    async drag(from: { x: number; y: number }, to: { x: number; y: number }): Promise<void> {
        await this.page.mouse.move(from.x, from.y);
        await this.page.mouse.down();
        await this.page.mouse.move(to.x, to.y, { steps: 2 });
        await this.page.mouse.up();
        await this.idle();
    }

    async upload(...files: Upload[]): Promise<void> {
        await this.page
            .locator('[type=file]')
            .setInputFiles(files.map((file) => ({ ...file, mimeType: 'application/octet-stream' })));
        await this.idle();
    }

    /** Drops a file on the page. Without `text`, it is `zeros` bytes long. */
    async drop(name: string, contents: { text: string } | { zeros: number }): Promise<void> {
        const dataTransfer = await this.page.evaluateHandle(
            ([name, contents]) => {
                const transfer = new DataTransfer();
                transfer.items.add(
                    new File(['text' in contents ? contents.text : new Uint8Array(contents.zeros)], name),
                );
                return transfer;
            },
            [name, contents] as const,
        );
        await this.page.locator('.stage, .home').dispatchEvent('drop', { dataTransfer });
        await this.idle();
    }

    /** Saves the navigation mesh, and returns where. */
    async download(): Promise<string> {
        const [download] = await Promise.all([
            this.page.waitForEvent('download'),
            this.button('Download the save').click(),
        ]);
        return download.path();
    }

    /** The longest that the page kept a timer waiting, over a second. */
    longestStall(): Promise<number> {
        return this.page.evaluate(async () => {
            let longest = 0;
            for (let tick = 0; tick < 50; tick++) {
                const start = performance.now();
                await new Promise((resolve) => setTimeout(resolve, 20));
                longest = Math.max(longest, performance.now() - start);
            }
            return longest;
        });
    }
}

/** Every test also fails on an uncaught error, and on a request for anything but the site's own files. */
export const test = base.extend<{ site: Playground }>({
    site: async ({ page, context, baseURL }, use) => {
        const problems: string[] = [];
        page.on('pageerror', ({ message }) => problems.push(message));
        page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
        context.on('request', (request) => {
            const url = request.url();
            const isOwn = url === baseURL || url.startsWith(`${String(baseURL)}assets/`) || /^(blob|data):/.test(url);
            if (!isOwn || request.method() !== 'GET') problems.push(`${request.method()} ${url}`);
        });
        await use(new Playground(page));
        expect(problems).toEqual([]);
    },
});
