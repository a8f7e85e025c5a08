import { expect, test } from './playground';

test('without loops the corridors are a spanning tree, and a link gives the same level', async ({ site }) => {
    await site.open('dungeons?seed=21');
    await site.slide('Loops', 0);
    const [rooms, floor] = [await site.number('Rooms'), await site.number('Floor cells')];
    expect(await site.number('Corridors')).toBe(rooms - 1);
    await site.reopen('loops=0');
    expect([await site.number('Rooms'), await site.number('Floor cells')]).toEqual([rooms, floor]);
    await site.page.getByLabel('Seed').fill('22');
    await site.page.keyboard.press('Enter');
    await expect.poll(() => site.number('Floor cells')).not.toBe(floor);
});

test('a perfect maze has one opening fewer than it has cells', async ({ site }) => {
    await site.open('dungeons?width=41&height=21');
    for (const kind of ['Winding', 'Unbiased']) {
        await site.choose(kind);
        expect(await site.number('Floor cells')).toBe(2 * 20 * 10 - 1);
    }
});

test('each stage is another picture', async ({ site, page }) => {
    await site.open('dungeons');
    const pictures = new Set<string>();
    for (const stage of ['Quadtree', 'Rooms', 'Graph', 'Tiles', 'Walls']) {
        await site.choose(stage);
        pictures.add((await page.locator('canvas').screenshot()).toString('base64'));
    }
    expect(pictures.size).toBe(5);
});

test('options that cannot be met are named, and the level stays', async ({ site }) => {
    await site.open('dungeons');
    const rooms = await site.number('Rooms');
    await site.slide('Min room', 16);
    await expect(site.notice).toContainText('room_size');
    expect(await site.number('Rooms')).toBe(rooms);
    await site.slide('Min room', 4);
    await expect(site.notice).toHaveCount(0);
});
