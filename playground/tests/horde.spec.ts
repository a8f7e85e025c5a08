import { expect, middleOf, test, type Playground } from './playground';

const runTo = (site: Playground, step: number) =>
    expect.poll(() => site.number('Step'), { intervals: [50] }).toBeGreaterThan(step);

test('the horde closes in on the pointer', async ({ site, page }) => {
    await site.open('horde?enemies=500&turrets=0');
    const { x, y } = await middleOf(page.locator('.stage'));
    await page.mouse.move(x - 120, y + 30);
    await expect(page).toHaveURL(/bait=2\d/);
    expect(await site.number('Mean distance')).toBeGreaterThan(20);
    await expect.poll(() => site.number('Mean distance')).toBeLessThan(18);
    await expect(site.result('Kills')).toHaveText('0');
});

test('time winds back, and plays on exactly as before', async ({ site }) => {
    const state = () =>
        Promise.all(['Step', 'Kills', 'Mean distance', 'Hash'].map((label) => site.result(label).innerText()));
    await site.open('horde?enemies=500');
    await runTo(site, 30);
    await site.slide('Time', 30);
    const later = await state();
    expect(await site.number('Kills')).toBeGreaterThan(10);

    await site.slide('Time', 10);
    for (const [index, value] of (await state()).entries()) expect(value).not.toBe(later[index]);
    await site.button('Play from here').click();
    await runTo(site, 30);
    await site.slide('Time', 30);
    expect(await state()).toEqual(later);
});

test('50,000 enemies run', async ({ site }) => {
    await site.open('horde?enemies=50000');
    await expect(site.result('Enemies')).toHaveText('50,000');
    await runTo(site, 5);
    expect(await site.number('Kills')).toBeGreaterThan(20);
});
