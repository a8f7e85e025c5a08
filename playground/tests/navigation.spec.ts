import { readFileSync } from 'node:fs';
import { expect, fixture, made, middleOf, native, published, stored, test, type Playground } from './playground';

const floor = (side: number) => `v 0 0 0\nv 0 0 ${side}\nv ${side} 0 ${side}\nv ${side} 0 0\nf 1 2 3 4\n`;

/** Across the open part of the fort. */
const OPEN = 'navigation?start=-22_0_2&goal=-8_0_2';

test('a crate bends the path until it is dragged away, and a link repeats that', async ({ site }) => {
    await site.open(OPEN);
    await expect(site.result('Path')).toHaveText('14.00 m');
    await site.button('Add a crate').click();
    await expect.poll(() => site.number('Path')).toBeGreaterThan(14.2);
    const bent = await site.result('Path').innerText();
    await site.reopen('crates=');
    await expect(site.result('Path')).toHaveText(bent);

    expect(`${native('IGRA_NATIVE', await site.download(), '-22 0 2 -8 0 2')} m`).toBe(bent);

    const crate = await middleOf(site.button('Crate 1'));
    await site.drag(crate, { x: crate.x, y: crate.y + 70 });
    await expect(site.result('Path')).toHaveText('14.00 m');
});

test('a click and the arrow keys move the goal', async ({ site, page }) => {
    await site.open(OPEN);
    const [start, goal] = [await middleOf(site.button('Start')), await middleOf(site.button('Goal'))];
    await page.mouse.click((start.x + goal.x) / 2, (start.y + goal.y) / 2);
    await expect.poll(() => site.number('Path')).toBeCloseTo(7, 0);
    await site.button('Goal').press('ArrowRight');
    await expect.poll(() => site.number('Path')).toBeGreaterThan(7.7);
});

test('the walker decides which ways are open', async ({ site }) => {
    await site.open('navigation?start=-6_0_14.5&goal=2_0_14.5');
    expect(await site.number('Path')).toBeGreaterThan(14);
    await site.slide('Height', 1.2);
    await expect(site.result('Path')).toHaveText('8.00 m');

    await site.open('navigation?start=-19.5_0_2&goal=-19.5_3_-10');
    expect(await site.number('Path')).toBeLessThan(13);
    await site.slide('Step', 0.1);
    expect(await site.number('Path')).toBeGreaterThan(60);
    await site.slide('Slope', 10);
    await expect(site.result('Path')).toHaveText('B is out of reach');
});

test('a crowd arrives', async ({ site }) => {
    await site.open(`${OPEN}&agents=20`);
    await site.button('Send a crowd').click();
    await expect(site.result('Arrived')).toHaveText('20 of 20');
    await site.button('Clear').click();
    await expect(site.result('Arrived')).toBeHidden();
});

test('each generated level has a way from its entrance to its exit', async ({ site }) => {
    await site.open('navigation');
    for (const level of ['Dungeon', 'Caves']) {
        const before = await site.number('Triangles');
        await site.choose(level);
        expect(await site.number('Triangles')).not.toBe(before);
        expect(await site.number('Path')).toBeGreaterThan(50);
    }
});

async function expectNativeBake(site: Playground, level: string, out: string) {
    native('IGRA_BAKER', level, '--out', out);
    await site.open('navigation');
    await site.upload(stored(level));
    expect(readFileSync(await site.download()).equals(readFileSync(`${out}.save`))).toBe(true);
}

test('a level with a concave face bakes to the same bytes as in the native library', async ({ site }, info) => {
    await expectNativeBake(site, fixture('yard.obj'), info.outputPath('native'));
});

test('nav_test.obj bakes to the same bytes as in the native library', async ({ site }, info) => {
    await expectNativeBake(site, published('meshes/nav_test.obj'), info.outputPath('native'));
});

test.describe('an L-shaped yard from Blender', () => {
    // From one arm to the other, round the inner corner.
    const link = (file: string) => `navigation?level=file&file=${file}&start=18_0_-2&goal=2_0_-18`;
    const obj = () => readFileSync(fixture('yard.obj'), 'utf8');
    const variants = {
        'yard.obj': () => [stored(fixture('yard.obj'))],
        'yard.glb': () => [stored(fixture('yard.glb'))],
        'yard-draco.glb': () => [stored(fixture('yard-draco.glb'))],
        'yard.gltf': () => [stored(fixture('yard.bin')), stored(fixture('yard.gltf'))],
        'WINDOWS.OBJ': () => [
            made('yard.mtl', 'newmtl a'),
            made('WINDOWS.OBJ', `\ufeff${obj().replaceAll('\n', ' # note\r\n')}`),
        ],
    };
    for (const [name, files] of Object.entries(variants)) {
        test(`loads from ${name}, with the case of a link`, async ({ site }) => {
            await site.open(link(name));
            await expect(site.notice).toHaveText(`This case was made with “${name}”. Drop that file here to see it.`);
            await site.upload(...files());
            await expect(site.result('File')).toHaveText(name);
            await expect(site.result('Triangles')).toHaveText('28');
            // Two legs of √(12.5² + 3.5²) to the corner, less the radius. The straight line is 22.6 long.
            expect(await site.number('Path')).toBeCloseTo(26, 0);
        });
    }
});

test('a level in centimetres with z up loads once that is said', async ({ site, page }) => {
    const text = 'v 0 0 0\nv 2000 0 0\nv 2000 2000 0\nv 0 2000 0\nf -4 -3 -2 -1\n';
    await site.open('navigation?level=file&file=max.obj&start=2_0_-2&goal=2_0_-17');
    await site.drop('max.obj', { text });
    await expect(site.notice).toContainText('say so under File options');
    await page.getByText('File options', { exact: true }).click();
    await site.choose('Centimetres');
    await site.choose('Z is up');
    await expect(site.notice).toHaveCount(0);
    await expect(site.result('Path')).toHaveText('15.00 m');
});

test('a bad file is refused with its cause, and the scene stays as it was', async ({ site, page, baseURL }) => {
    await site.open('navigation');
    await site.drop('<img src=x>.obj', { text: floor(20) });
    await expect(site.result('File')).toHaveText('<img src=x>.obj');
    const path = await site.result('Path').innerText();
    const gltf = readFileSync(fixture('yard.gltf'), 'utf8');
    const refusals = [
        ['empty.obj', { text: '' }, 'it is empty'],
        ['level.fbx', { text: 'Kaydara' }, 'it is not an OBJ or glTF file'],
        ['<b>letter.obj', { text: 'Dear all,' }, 'it is not an OBJ file'],
        ['points.obj', { text: 'v 0 0 0' }, 'it has no faces'],
        ['cut.obj', { text: 'v 0 0 0\nf 1 2 3' }, 'line 2 names a vertex that the file lacks'],
        ['commas.obj', { text: 'v 0,5 0 0' }, 'line 1 is not a vertex of three numbers'],
        ['wall.obj', { text: 'v 0 0 0\nv 9 0 0\nv 9 9 0\nf 1 2 3' }, 'it has no floor'],
        ['huge.obj', { zeros: 65 * 2 ** 20 }, 'it has 65 MB, and the limit is 64 MB'],
        ['vast.obj', { text: floor(1e6) }, 'The level is 1,000,000 m across, and cannot be baked for this walker'],
        ['broken.glb', { text: 'glTF' }, 'it is not valid glTF'],
        ['alone.gltf', { text: gltf }, 'it needs “yard.bin”'],
        [
            'linked.gltf',
            { text: gltf.replace('yard.bin', `${String(baseURL)}elsewhere.bin`) },
            'it needs “elsewhere.bin”',
        ],
    ] as const;
    for (const [name, contents, cause] of refusals) {
        await site.drop(name, contents);
        await expect(site.notice).toContainText(`“${name}” was not loaded: `);
        await expect(site.notice).toContainText(cause);
        await expect(site.result('File')).toHaveText('<img src=x>.obj');
        await expect(site.result('Path')).toHaveText(path);
    }
    await expect(page).toHaveURL(/file=%3Cimg/);
    await site.slide('Radius', 0.3);
    await expect(site.result('Triangles')).toHaveText('2');
});

test('the page and the scene carry on during a long bake, which another level ends', async ({ site, page }) => {
    await site.open(OPEN);
    await page.locator('[type=file]').setInputFiles({ ...made('plain.obj', floor(6000)), mimeType: 'text/plain' });
    await expect(page.getByText(/^Baking tile/)).toBeVisible();
    expect(await site.longestStall()).toBeLessThan(500);
    await site.button('Add a crate').click();
    await expect.poll(() => site.number('Path')).toBeGreaterThan(14.2);
    await expect(page.getByText(/^Baking tile/)).toBeVisible();
    await site.choose('Fort');
    await expect(page.getByText(/^Baking tile/)).toBeHidden();
});

test('a Windows path does not swallow the next line of an OBJ file', async ({ site }) => {
    const text = `# from C:\\levels\\\n${floor(20).replace('f 1 2', 'g C:\\parts\\\nf 1 2 \\\n')}v 5 5 5\n`;
    await site.open('navigation?level=file&file=a.obj&start=2_0_2&goal=18_0_2');
    await site.drop('a.obj', { text });
    await expect(site.result('Path')).toHaveText('16.00 m');
    await site.drop('b.obj', { text: `${text}v 1\n` });
    await expect(site.notice).toContainText('line 10 is not a vertex');
});

test('a level that is too far from the origin is told so', async ({ site }) => {
    await site.open('navigation');
    await site.drop('survey.obj', { text: 'v 500000 0 0\nv 500000 0 30\nv 500030 0 0\nf 1 2 3\n' });
    await expect(site.notice).toContainText('30 m across and 500,000 m from the origin, and cannot be baked');
});

test('file options reach the level after an unreadable file, and while another is shown', async ({ site, page }) => {
    await site.open('navigation');
    await site.drop('yard.obj', { text: floor(200) });
    const inMetres = await site.number('Path');
    await site.drop('empty.obj', { text: '' });
    await page.getByText('File options', { exact: true }).click();
    await site.choose('Inches');
    await expect(site.notice).toHaveCount(0);
    expect(await site.number('Path')).toBeLessThan(200 * 0.0254 * Math.SQRT2);

    await site.choose('Fort');
    await site.choose('Metres');
    await site.choose('Your file');
    expect(await site.number('Path')).toBe(inMetres);
});

test('a case outlasts a reload before its file comes, and an edit of the file', async ({ site, page }) => {
    await site.open('navigation?level=file&file=a.obj&start=2_0_2&goal=9_0_2');
    await site.drop('empty.obj', { text: '' });
    await site.slide('Radius', 0.3);
    await site.reopen('radius=0.3');
    for (const side of [20, 22]) {
        await site.drop('a.obj', { text: floor(side) });
        await expect(site.result('Path')).toHaveText('7.00 m');
    }
    await site.drop('a.obj', { text: floor(5) });
    await expect(site.result('Path')).toHaveText(/^\d\.\d\d m$/);
    await expect(page).toHaveURL(/file=a.obj&radius=0.3$/);
});

test('two levels at once are refused', async ({ site }) => {
    await site.open(OPEN);
    await site.upload(made('floors.obj', floor(20)), made('walls.obj', floor(9)));
    await expect(site.notice).toContainText('“floors.obj” was not loaded: it came with “walls.obj”');
    await expect(site.result('Path')).toHaveText('14.00 m');
});

test('the message of a failed bake goes once a bake succeeds', async ({ site }) => {
    await site.open('navigation');
    await site.drop('far.obj', { text: 'v 100000 0 0\nv 100000 0 30\nv 100030 0 0\nf 1 2 3\n' });
    await site.slide('Radius', 0.1);
    await expect(site.notice).toContainText('cannot be baked for this walker');
    await site.slide('Radius', 0.5);
    await expect(site.notice).toHaveCount(0);
    await expect(site.result('File')).toHaveText('far.obj');
});
