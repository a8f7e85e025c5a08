import type { Decision } from '../../igra';
import { FOUND, NO_ID, TURN_OVER } from '../../igra/constants.g';
import { Controls, group, row } from '../../shell/controls';
import { button } from '../../shell/dom';
import { count } from '../../shell/format';
import type { Scene } from '../../shell/scene';
import { moveName, valueName } from './notation';
import { humanOf, schema, type Match } from './settings';
import type { Games, Position } from './simulation';
import { BoardView } from './view';
import GameWorker from './worker?worker';

const LISTED_MOVES = 3;

function statusOf({ turn, winner }: Position, human: number): string {
    if (turn !== TURN_OVER) return turn === human ? 'Your move' : 'Igra is thinking';
    return winner === NO_ID ? 'It is a draw' : winner === human ? 'You win' : 'Igra wins';
}

function describe({ legal, width }: Position, { move, value }: { move: number; value: number }): string {
    const made = legal.find((found) => found.move === move);
    return `${made ? moveName(made, width) : move} (${valueName(value)})`;
}

export async function start(scene: Scene): Promise<void> {
    const settings = scene.settings(schema);
    const simulation = await scene.connect<Games>(GameWorker);
    const play = (move: number) => settings.set({ moves: [...settings.values.moves, move] });
    const view = new BoardView(scene.stage, play);
    let lastChoice: number | undefined;
    const rewind = (length: number) => {
        scene.readouts.show({ 'Igra played': undefined });
        settings.set({ moves: settings.values.moves.slice(0, length) });
    };
    const undo = button('Take back', () => rewind(lastChoice ?? 0));

    /** There is no decision if the match changes meanwhile. */
    async function search(match: Match, isForHuman: boolean, isStale: () => boolean): Promise<Decision | undefined> {
        for (;;) {
            const decision = await simulation.think(match, isForHuman);
            if (isStale()) return undefined;
            scene.readouts.show({ Searched: `${count(decision.nodes)} positions`, Depth: count(decision.depth) });
            if (decision.outcome === FOUND) return decision;
        }
    }

    const advance = scene.task(async (isStale) => {
        const match = settings.values;
        const [position, human] = [await simulation.setUp(match), humanOf(match)];
        if (isStale()) return;
        if (position.refusal) {
            scene.notice.show(position.refusal);
            rewind(position.movesPlayed);
            return;
        }
        ({ lastChoice } = position);
        undo.disabled = lastChoice === undefined;
        view.show(match.game, position, human);
        view.status.textContent = statusOf(position, human);
        scene.readouts.show({ 'Your best moves': undefined });
        const pass = position.legal.find(({ picks }) => picks.length === 0);
        if (pass) {
            play(pass.move);
            return;
        }
        const isHumans = position.turn === human;
        if (position.turn === TURN_OVER || (isHumans && !match.values)) return;

        const decision = await search(match, isHumans, isStale);
        if (decision && isHumans) {
            const values = await simulation.moveValues();
            view.showValues(values);
            scene.readouts.show({
                'Your best moves': values
                    .slice(0, LISTED_MOVES)
                    .map((each) => describe(position, each))
                    .join(', '),
            });
        } else if (decision) {
            scene.readouts.show({ 'Igra played': describe(position, decision) });
            play(decision.move);
        }
    });
    settings.watch('all', advance);
    settings.watch(['game', 'first'], () => rewind(0));

    const controls = new Controls(settings);
    const resets = { moves: [] };
    scene.panel.append(
        group(
            'Game',
            controls.choice('game', { resets }),
            controls.choice('first', { resets }),
            row(
                button('New game', () => rewind(0), 'button primary'),
                undo,
            ),
        ),
        group(
            'Opponent',
            controls.slider('difficulty'),
            controls.slider('nodes'),
            controls.seed('seed'),
            controls.toggle('values'),
        ),
    );
    advance();
}
