import { expect, middleOf, test } from './playground';

const STILL = 'collision?lifts=off';

test('the character climbs the stairs, unless its step is too low', async ({ site, page }) => {
    await site.open(`${STILL}&step=0.1&walk=-5_-6`);
    await page.waitForTimeout(2000);
    await expect(site.result('Feet at')).toHaveText('0.0 m');
    await site.slide('Step', 0.3);
    await expect(site.result('Standing on')).toHaveText('the landing');
    await expect(site.result('Feet at')).toHaveText('2.0 m');
});

test('the lift carries the character to the top', async ({ site }) => {
    await site.open('collision?feet=-1.4_0.3_-6');
    await expect.poll(() => site.number('Feet at'), { intervals: [100] }).toBeGreaterThan(3.5);
    await expect(site.result('Standing on')).toHaveText('the lift');
});

test('the keys and a click walk the character', async ({ site, page }) => {
    await site.open(`${STILL}&feet=-4_2_-6`);
    await expect(site.result('Standing on')).toHaveText('the landing');
    await page.keyboard.down('s');
    await expect(site.result('Feet at')).toHaveText('0.0 m');
    await page.keyboard.up('s');

    await site.open(`${STILL}&feet=-4_2_-6`);
    const { x, y } = await middleOf(site.button('From'));
    await page.mouse.click(x, y - 50);
    await expect(site.result('Standing on')).toHaveText('the ground');
});

test('rays and sweeps stop where the shapes are', async ({ site }) => {
    // The box is 2 wide about x = -6.5, so its face is 4.5 from A.
    await site.open(`${STILL}&from=-12_4.5&to=13_4.5&aim=1.7&turn=0`);
    await expect(site.result('First hit')).toHaveText('the box, after 4.50 m');
    await site.choose('Ball sweep');
    await expect(site.result('First hit')).toHaveText('the box, after 4.00 m');
    await site.choose('Turning sweep');
    await expect(site.result('First hit')).toHaveText(/^the box, after 3\.[2-9]/);

    await site.choose('Ray');
    await site.slide('Height', 3.4);
    await expect(site.result('First hit')).toHaveText('nothing');
    await site.slide('Stretch', 2);
    await expect(site.result('First hit')).toHaveText('the box, after 4.50 m');
    await site.slide('Stretch', 1);
    await site.slide('Height', 1.7);
    // Turned by 45°, the box meets the ray with an edge.
    await site.slide('Turn', 45);
    await expect(site.result('First hit')).toHaveText(`the box, after ${(5.5 - Math.SQRT2).toFixed(2)} m`);

    const from = await middleOf(site.button('From'));
    await site.drag(await middleOf(site.button('To')), { x: from.x + 10, y: from.y + 45 });
    await expect(site.result('First hit')).toHaveText('nothing');
});

test('shots strike the shapes', async ({ site }) => {
    await site.open(`${STILL}&probe=shots`);
    await expect.poll(() => site.number('Impacts')).toBeGreaterThan(5);
});
