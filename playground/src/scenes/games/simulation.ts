import { Fault, messageOf } from '../../errors';
import * as igra from '../../igra';
import { humanOf, type Match } from './settings';

const GAMES: Record<Match['game'], () => igra.Game> = {
    'connect-four': () => igra.gameCreateInARow(7, 6, 4, 1, null),
    reversi: () => igra.gameCreateReversi(null),
    draughts: () => igra.gameCreateDraughts(null),
    gomoku: () => igra.gameCreateInARow(15, 15, 5, 0, null),
    'tic-tac-toe': () => igra.gameCreateInARow(3, 3, 3, 0, null),
};

/** A search stops this often, to report and to see whether it is still wanted. */
const SLICE_NODES = 25_000n;

export interface Move {
    readonly move: number;
    /** The cells that are picked, in turn, to make it. A pass has none. */
    readonly picks: readonly number[];
}

export type Position = ReturnType<Games['setUp']>;

export class Games {
    private readonly opponent = igra.opponentCreate(null);
    private game = GAMES['tic-tac-toe']();

    /** Plays a match's moves, as far as they are legal. */
    setUp(match: Match) {
        igra.gameDestroy(this.game);
        this.game = GAMES[match.game]();
        const played: Move[] = [];
        /** How many moves had been made when the human last had a choice. */
        let lastChoice: number | undefined;
        let refusal: string | undefined;
        try {
            for (const move of match.moves) {
                const isHuman = igra.gameInfo(this.game).turn === humanOf(match);
                const made = this.describe(move);
                igra.gamePlay(this.game, move);
                if (isHuman && made.picks.length > 0) lastChoice = played.length;
                played.push(made);
            }
        } catch (error) {
            if (error instanceof Fault) throw error;
            refusal = `The game stops before move ${played.length + 1} of the link: ${messageOf(error)}`;
        }
        return {
            ...igra.gameInfo(this.game),
            board: igra.gameBoard(this.game),
            winningLine: igra.gameWinningLine(this.game),
            legal: igra.gameLegalMoves(this.game).map((move) => this.describe(move)),
            lastMove: played.at(-1),
            lastChoice,
            refusal,
        };
    }

    /** Searches for a slice. For the human's moves it is at full strength, and values them all. */
    think(match: Match, isForHuman: boolean): igra.Decision {
        const strength = isForHuman
            ? { valuesEveryMove: 1 }
            : { difficulty: match.difficulty / 100, seed: BigInt(match.seed) };
        igra.opponentSetOptions(this.opponent, { ...strength, maxNodes: BigInt(match.nodes) * 1000n });
        return igra.opponentThink(this.opponent, this.game, SLICE_NODES);
    }

    moveValues(): igra.MoveValue[] {
        return igra.opponentMoveValues(this.opponent);
    }

    private describe(move: number): Move {
        const cells = igra.gameMoveCells(this.game, move);
        return { move, picks: igra.gameInfo(this.game).kind === igra.GAME_DRAUGHTS ? cells : cells.slice(0, 1) };
    }
}
