import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, middleOf, native, test } from './playground';

const SCENES = ['navigation', 'grids', 'horde?enemies=500', 'collision?lifts=off', 'games', 'dungeons'];

test('the self-test gives the hash of the native library', async ({ site: { page } }) => {
    const hash = native('IGRA_NATIVE');
    expect(hash).toMatch(/^[0-9a-f]{16}$/);
    await page.goto('./');
    await expect(page.getByLabel('Self-test hash')).toHaveText(hash);
    await page.getByRole('link', { name: 'Dungeons, caves and mazes' }).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Dungeons');
});

test('the library takes at most 1.5 MB compressed', () => {
    const assets = join(import.meta.dirname, '../../dist/playground/assets');
    const modules = readdirSync(assets).filter((name) => /^igra-.*\.wasm$/.test(name));
    expect(modules).toHaveLength(1);
    for (const name of modules)
        expect(gzipSync(readFileSync(join(assets, name))).length).toBeLessThanOrEqual(1_500_000);
});

test('a bad setting in a link is named, and the rest still holds', async ({ site }) => {
    await site.open('dungeons?width=-4&kind=<b>&seed=12');
    await expect(site.notice).toContainText('width was ignored: it must be a whole number from 16 to 256');
    await expect(site.notice).toContainText('kind was ignored');
    await expect(site.page.getByLabel('Seed')).toHaveValue('12');
    expect(await site.number('Rooms')).toBeGreaterThan(4);
});

test.describe('a fault in the library', () => {
    /** Makes the library trap on a width of 100, by giving it an address past the end of its memory. */
    const sabotage = `{
        const instantiate = WebAssembly.instantiate;
        WebAssembly.instantiate = async (...args) => {
            const { exports } = await instantiate(...args);
            const igra_maze_create = (seed, width, height, options, out) =>
                exports.igra_maze_create(seed, width, height, options, width === 100 ? 0x7ffffff0 : out);
            return { exports: { ...exports, igra_maze_create } };
        };
    }`;

    for (const { times, outcome, width } of [
        { times: 1, outcome: 'was restarted.', width: '100' },
        { times: 9, outcome: 'was restarted with its first settings.', width: '72' },
    ]) {
        test(`that comes ${times === 1 ? 'once' : 'again'} restarts the scene`, async ({ site, context }) => {
            await context.route(
                '**/worker-*.js',
                async (route) =>
                    route.fulfill({
                        contentType: 'text/javascript',
                        body: sabotage + (await (await route.fetch()).text()),
                    }),
                { times },
            );
            await site.open('dungeons');
            await site.slide('Width', 100);
            await expect(site.notice).toContainText(
                `The library had a fault, so the scene ${outcome} The cause: igra_maze_create`,
            );
            await expect(site.page.getByRole('slider', { name: 'Width' })).toHaveValue(width);
            await expect(site.result('Rooms')).toHaveText(/^\d+$/);
        });
    }
});

test.describe('on a phone', () => {
    test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

    for (const scene of SCENES) {
        test(`${scene} fits, and shows its time and its C#`, async ({ site, page }) => {
            await site.open(scene);
            await expect(page.locator('.meter dd')).toHaveText(/\d ms$/);
            await expect(page.locator('code')).toContainText('using var');
            await expect(site.notice).toHaveCount(0);
            expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
        });
    }

    test('a finger paints, drags a marker and plays a move', async ({ site, page, context }) => {
        const browser = await context.newCDPSession(page);
        async function swipe(...touchPoints: { x: number; y: number }[]) {
            for (const [index, point] of touchPoints.entries()) {
                await browser.send('Input.dispatchTouchEvent', {
                    type: index ? 'touchMove' : 'touchStart',
                    touchPoints: [point],
                });
            }
            await browser.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
        }
        await site.open('grids?map=empty&start=4_16&goal=44_16');
        const { x, y } = await middleOf(page.locator('.stage'));
        await swipe({ x, y: y - 125 }, { x, y }, { x, y: y + 125 });
        await expect(site.result('Path cost')).toHaveText('B is out of reach');
        await swipe(await middleOf(site.button('Goal')), { x, y }, { x: x - 60, y });
        await expect(site.result('Path cost')).toHaveText(/^1\d\.\d\d$/);

        await site.open('games?game=tic-tac-toe');
        await page.getByRole('button', { name: /^b2/ }).tap();
        await expect(site.button('b2, yours')).toBeVisible();
    });
});

test('a file that is dropped in the wrong place is told where to go', async ({ site }) => {
    for (const address of ['', 'games?values=off']) {
        await site.open(address);
        await site.drop('<b>.obj', { text: 'v 0 0 0' });
        await expect(site.notice).toHaveText('“<b>.obj” was not loaded: levels open in Navigation, and maps in Grids.');
        await expect(site.notice).toBeInViewport();
    }
});

test('a link is never read as another case without a word', async ({ site }) => {
    for (const [address, complaint] of [
        ['grid?seed=3', 'There is no scene called “grid”.'],
        ['grids?Seed=4&level=file', 'This scene has no setting called “Seed” or “level”.'],
        ['grids?start=0_4294967296', 'start was ignored: it must be 2 whole numbers (0 to 2047, 0 to 2047)'],
        ['grids?paint=-5_2_0', 'paint was ignored'],
        ['grids?paint=5_2_256', 'paint was ignored'],
        ['games?values=off&moves=4294967296', 'moves was ignored'],
    ] as const) {
        await site.open(address);
        await expect(site.notice).toContainText(complaint);
    }
});

test('Tab to a marker that is out of view leaves the scene in place', async ({ site, page }) => {
    await site.open('grids?goal=200_20');
    await site.button('Start').press('Tab');
    await expect(site.button('Goal')).toBeFocused();
    await expect(page.getByRole('img', { name: 'The grid' })).toBeInViewport({ ratio: 0.99 });
});

test('a new seed clears the complaint about a mistyped one', async ({ site, page }) => {
    await site.open('grids');
    await page.getByLabel('Seed').fill('12x');
    await page.getByLabel('Seed').press('Enter');
    await expect(page.locator('input:invalid')).toHaveCount(1);
    await site.button('New seed').click();
    await expect(page.locator('input:invalid')).toHaveCount(0);
});

test('Back returns to a change that was made just before leaving', async ({ site, page }) => {
    await site.open('grids');
    await page.getByRole('radio', { name: 'Hexagons' }).evaluate((radio: HTMLElement) => {
        radio.click();
        document.querySelector<HTMLElement>('a[href="#games"]')?.click();
    });
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Board games');
    await page.goBack();
    await expect(page.getByRole('radio', { name: 'Hexagons' })).toBeChecked();
});
