import { at, range } from '../../arrays';
import type { MoveValue } from '../../igra';
import { MAX_SCORE } from '../../igra/constants.g';
import { element } from '../../shell/dom';
import { ARROWS } from '../../stage/handle';
import { cellName, valueName } from './notation';
import type { Match } from './settings';
import type { Move, Position } from './simulation';

/** A board of buttons. It offers the moves that it is given, and knows no rules. */
export class BoardView {
    readonly status = element('p', { className: 'turn', role: 'status' });
    private readonly board = element('div', { className: 'board', role: 'group', ariaLabel: 'The board' });
    private cells: HTMLButtonElement[] = [];
    private position: Position | undefined;
    private human = 0;
    private offered: readonly Move[] = [];
    private values = new Map<number, number>();
    private picked: number[] = [];

    constructor(
        stage: HTMLElement,
        private readonly onMove: (move: number) => void,
    ) {
        stage.append(
            element(
                'div',
                { className: 'table' },
                this.status,
                element('div', { className: 'board-room' }, this.board),
            ),
        );
    }

    show(game: Match['game'], position: Position, human: number): void {
        if (this.board.dataset.game !== game) this.build(game, position);
        this.position = position;
        this.human = human;
        this.offered = position.turn === human ? position.legal : [];
        this.picked = [];
        this.showValues([]);
    }

    showValues(values: readonly MoveValue[]): void {
        this.values = new Map(values.map(({ move, value }) => [move, value]));
        this.draw();
    }

    private build(game: Match['game'], { width, height }: Position): void {
        this.board.dataset.game = game;
        this.board.style.setProperty('--columns', `${width}`);
        this.board.style.setProperty('--rows', `${height}`);
        this.cells = range(width * height).map((cell) => {
            const [x, y] = [cell % width, Math.floor(cell / width)];
            const button = element('button', {
                tabIndex: cell === width >> 1 ? 0 : -1,
                onclick: () => this.pick(cell),
            });
            // Row 0 is at the bottom.
            button.style.gridArea = `${height - y} / ${x + 1}`;
            button.toggleAttribute('data-dark', (x + y) % 2 === 0);
            // The board is one stop for Tab, and the arrow keys move within it.
            button.onfocus = () => this.cells.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
            button.onkeydown = (event) => {
                const arrow = ARROWS[event.key];
                if (!arrow) return;
                event.preventDefault();
                if (x + arrow.x >= 0 && x + arrow.x < width) this.cells[cell + arrow.x - arrow.y * width]?.focus();
            };
            return button;
        });
        this.board.replaceChildren(...this.cells);
    }

    private movesBy(picks: readonly number[]): Move[] {
        return this.offered.filter((move) => picks.every((cell, index) => move.picks[index] === cell));
    }

    private pick(cell: number): void {
        const width = this.position?.width ?? 1;
        const isColumn = this.board.dataset.game === 'connect-four';
        const target = isColumn
            ? (this.offered.flatMap(({ picks }) => picks).find((pick) => pick % width === cell % width) ?? cell)
            : cell;
        this.picked = [[...this.picked, target], [target]].find((picks) => this.movesBy(picks).length > 0) ?? [];
        const whole = this.movesBy(this.picked).find(({ picks }) => picks.length === this.picked.length);
        if (whole) {
            this.offered = [];
            this.onMove(whole.move);
        }
        this.draw();
    }

    private draw(): void {
        if (!this.position) return;
        const { board, width, winningLine, lastMove } = this.position;
        const best = Math.max(...this.values.values());
        this.cells.forEach((button, cell) => {
            const piece = at(board, cell);
            const owner = piece === 0 ? 'empty' : (piece - 1) % 2 === this.human ? 'yours' : 'theirs';
            const moves = this.movesBy([...this.picked, cell]);
            const value = Math.max(...moves.map(({ move }) => this.values.get(move) ?? -Infinity));
            const text = Number.isFinite(value) ? valueName(value) : '';
            const marks = {
                [owner]: true,
                king: piece > 2,
                open: moves.length > 0,
                picked: this.picked.includes(cell),
                last: lastMove?.picks.at(-1) === cell,
                winning: winningLine.includes(cell),
                best: text !== '' && value === best,
                losing: text !== '' && value < -MAX_SCORE,
            };
            button.className = Object.keys(marks)
                .filter((mark) => marks[mark])
                .join(' ');
            button.textContent = text;
            button.ariaLabel = [cellName(cell, width), owner, text].filter(Boolean).join(', ');
        });
    }
}
