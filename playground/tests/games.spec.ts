import { expect, test, type Playground } from './playground';

const cell = (site: Playground, name: string) => site.page.getByRole('button', { name: new RegExp(`^${name},`) });

test('every first move of tic-tac-toe is a draw, and the opponent punishes a blunder', async ({ site, page }) => {
    await site.open('games?game=tic-tac-toe&difficulty=100');
    await expect(page.getByRole('button', { name: /empty, 0$/ })).toHaveCount(9);

    await site.open('games?game=tic-tac-toe&difficulty=100&moves=0_4_1_2');
    await expect(cell(site, 'a3')).toHaveText('0');
    await expect(cell(site, 'c3')).toHaveText('L2');
    await cell(site, 'c3').click();
    await expect(page.getByRole('status')).toHaveText('Igra wins');
    await site.button('Take back').click();
    await expect(cell(site, 'c3')).toHaveText('L2');
});

test('a win in Connect Four is shown, and played with the keyboard', async ({ site, page }) => {
    await site.open('games?moves=3_3_4_4');
    await expect(cell(site, 'c1')).toHaveText('W3');
    await cell(site, 'd1').press('ArrowLeft');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: /W1$/ }).first().click();
    await expect(page.getByRole('status')).toHaveText('You win');
    await site.reopen('moves=(\\d_){6}\\d');
    await expect(page.getByRole('status')).toHaveText('You win');
});

for (const { game, picks, yours, theirs } of [
    { game: 'draughts', picks: ['c3', 'd4'], yours: 12, theirs: 12 },
    { game: 'gomoku', picks: ['h8'], yours: 1, theirs: 1 },
    { game: 'reversi', picks: [], yours: 3, theirs: 3 },
]) {
    test(`the opponent answers in ${game}`, async ({ site, page }) => {
        await site.open(`games?game=${game}&nodes=100`);
        for (const pick of picks) await cell(site, pick).click();
        if (picks.length === 0)
            await page
                .getByRole('button', { name: /empty, / })
                .first()
                .click();
        await expect(site.result('Igra played')).toHaveText(/^[a-o]\d/);
        await expect(page.getByRole('button', { name: 'yours' })).toHaveCount(yours);
        await expect(page.getByRole('button', { name: 'theirs' })).toHaveCount(theirs);
    });
}

test('a link with an illegal move stops before it', async ({ site, page }) => {
    await site.open('games?game=tic-tac-toe&moves=4_0_4_1');
    await expect(site.notice).toContainText('The game stops before move 3 of the link');
    await expect(page).toHaveURL(/moves=4_0$/);
});

test('the page carries on during a long search, which another game ends', async ({ site, page }) => {
    await page.goto('./#games?game=gomoku&first=igra&difficulty=100&nodes=50000');
    await expect(page.getByRole('status')).toHaveText('Igra is thinking');
    expect(await site.longestStall()).toBeLessThan(500);
    await expect(page.getByRole('status')).toHaveText('Igra is thinking');
    await site.choose('Tic-tac-toe');
    await expect(page.getByRole('button', { name: 'theirs' })).toHaveCount(1);
});
