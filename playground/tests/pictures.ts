// Redraws the pictures of the first page and of the README: `npm run pictures`, after a build.

import { join } from 'node:path';
import { expect, test, type Playground } from './playground';

const root = join(import.meta.dirname, '../..');

async function sendCrowd(site: Playground) {
    await site.button('Send a crowd').click();
    await expect.poll(() => site.number('Arrived'), { intervals: [100], timeout: 0 }).toBeGreaterThan(0);
}

const scenes: Record<string, (site: Playground) => Promise<void>> = {
    navigation: sendCrowd,
    'grids?cells=hex': () => Promise.resolve(),
    horde: (site) => expect.poll(() => site.number('Step'), { intervals: [100] }).toBeGreaterThan(45),
    'collision?probe=shots&feet=-9_1.5_-6': (site) => expect.poll(() => site.number('Impacts')).toBeGreaterThan(40),
    'games?moves=3_3_2_4_3_3_4_2_4_4': () => Promise.resolve(),
    dungeons: () => Promise.resolve(),
};

for (const [address, prepare] of Object.entries(scenes)) {
    const [name = ''] = address.split('?');
    test(name, async ({ site, page }) => {
        await page.setViewportSize({ width: 1100, height: 600 });
        await site.open(address);
        await prepare(site);
        await page
            .locator('.stage')
            .screenshot({ path: join(root, `playground/src/pictures/${name}.jpg`), quality: 82 });
    });
}

test('README', async ({ site, page }) => {
    await site.open('navigation');
    await sendCrowd(site);
    await page.setViewportSize({ width: 1360, height: 800 });
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await page.screenshot({ path: join(root, 'docs/images/playground.jpg'), quality: 88 });
});
