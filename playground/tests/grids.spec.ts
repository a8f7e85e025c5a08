import { readFileSync } from 'node:fs';
import { expect, made, middleOf, published, stored, test } from './playground';

const EMPTY = 'grids?map=empty&smooth=off&start=4_16&goal=44_16';

const map = (...rows: string[]) =>
    `type octile\nheight ${rows.length}\nwidth ${rows[0]?.length ?? 0}\nmap\n${rows.join('\n')}\n`;

test('paths and sight follow the paint, and a link repeats it', async ({ site, page }) => {
    await site.open(`${EMPTY}&sight=100`);
    await expect(site.result('Path cost')).toHaveText('40.00');
    await expect(site.result('Cells in sight')).toHaveText('1,536');
    const { x, y } = await middleOf(page.locator('.stage'));
    const stroke = () => site.drag({ x: x + 5, y: y - 205 }, { x: x + 5, y: y + 205 });

    await stroke();
    await expect(site.result('Path cost')).toHaveText('B is out of reach');
    await expect(site.result('Cells in sight')).toHaveText(`${25 * 32}`);
    await expect(site.result('Arrows')).toHaveText(`${23 * 32}`);

    await site.choose('Mud');
    await stroke();
    await expect(site.result('Path cost')).toHaveText('44.00');
    await site.reopen('paint=\\d+_1_5');
    await expect(site.result('Path cost')).toHaveText('44.00');
});

test('each kind of cell has its own distances', async ({ site }) => {
    for (const [cells, cost, seen] of [
        ['8 ways', '14.14', '13'],
        ['4 ways', '20.00', '13'],
        ['Hexagons', '15.00', '19'],
    ] as const) {
        await site.open('grids?map=empty&smooth=off&start=4_4&goal=14_14&sight=2');
        await site.choose(cells);
        await expect(site.result('Path cost')).toHaveText(cost);
        await expect(site.result('Cells in sight')).toHaveText(seen);
    }
});

test('the keyboard moves the goal and paints', async ({ site }) => {
    await site.open(`${EMPTY}&cells=four`);
    await site.button('Goal').press('ArrowLeft');
    await expect(site.result('Path cost')).toHaveText('39.00');
    await site.page.keyboard.press('Tab');
    await site.page.keyboard.press('Enter');
    await expect(site.result('Path cost')).toHaveText('41.00');
});

test('a published map gives its published length', async ({ site }) => {
    const scenarios = readFileSync(published('movingai/den520d.map.scen'), 'utf8');
    const [x0, y0, x1, y1, length] = scenarios.trim().split(/\s+/).slice(-5);
    await site.open(
        `grids?map=file&file=den520d.map&smooth=off&start=${[x0, y0].join('_')}&goal=${[x1, y1].join('_')}`,
    );
    await site.upload(stored(published('movingai/den520d.map')));
    await expect(site.result('Path cost')).toHaveText(Number(length).toFixed(2));
});

test('a map from Windows loads, and a bad one leaves it as it was', async ({ site }) => {
    await site.open('grids?map=file&file=<i>.map&smooth=off&start=0_0&goal=2_0');
    await site.upload(made('<i>.map', `\ufeff${map('.@.', '.T.', '...').replaceAll('\n', ' \r\n')}\r\n`));
    const refusals = [
        [{ text: '' }, 'it is empty'],
        [{ text: 'v 0 0 0' }, 'it is not a Moving AI map'],
        [{ text: map('@@', '@@') }, 'it has no floor'],
        [{ text: map('..', '.') }, 'line 6 has 1 cells, but the width is 2'],
        [{ text: map('.x') }, 'line 5 has “x”'],
        [{ text: map('.'.repeat(2049)) }, 'its width is 2049 cells, and the limit is 2048'],
        [{ zeros: 9 * 2 ** 20 }, 'it has 9 MB, and the limit is 8 MB'],
    ] as const;
    for (const [contents, cause] of refusals) {
        await site.drop('bad.map', contents);
        await expect(site.notice).toContainText(`“bad.map” was not loaded: ${cause}`);
        await expect(site.result('File')).toHaveText('<i>.map');
        await expect(site.result('Path cost')).toHaveText('6.00');
    }
    await site.choose('4 ways');
    await expect(site.result('Size')).toHaveText('3 × 3');
});

test('a case outlasts a reload, the wrong file, and an edit of the right one', async ({ site, page }) => {
    await site.open('grids?map=file&file=a.map&start=0_0&goal=2_0&paint=1_1_0');
    await site.choose('4 ways');
    await site.reopen('cells=four');
    await site.drop('other.map', { text: map('....') });
    await site.drop('a.map', { text: map('...', '...', '...') });
    await expect(site.result('Path cost')).toHaveText('4.00');
    await site.drop('a.map', { text: map('...', '.@.', '...') });
    await expect(site.result('Path cost')).toHaveText('6.00');
    await site.drop('a.map', { text: map('..') });
    await expect(page).toHaveURL(/file=a.map&cells=four$/);
});

test('a map is found beside its scenarios, and two maps are refused', async ({ site }) => {
    await site.open('grids');
    await site.upload(made('a.map.scen', 'version 1'), made('a.map', map('...')));
    await expect(site.result('Size')).toHaveText('3 × 1');
    await site.upload(made('b.map', map('..')), made('c.map', map('.')));
    await expect(site.notice).toContainText('“b.map” was not loaded: it came with “c.map”');
    await expect(site.result('Size')).toHaveText('3 × 1');
});
