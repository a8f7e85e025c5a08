import collisionPicture from '../pictures/collision.jpg';
import dungeonsPicture from '../pictures/dungeons.jpg';
import gamesPicture from '../pictures/games.jpg';
import gridsPicture from '../pictures/grids.jpg';
import hordePicture from '../pictures/horde.jpg';
import navigationPicture from '../pictures/navigation.jpg';
import type { Scene } from '../shell/scene';
import collisionCode from './collision/Collision.cs?raw';
import dungeonsCode from './dungeons/Dungeons.cs?raw';
import gamesCode from './games/Games.cs?raw';
import gridsCode from './grids/Grids.cs?raw';
import hordeCode from './horde/Horde.cs?raw';
import navigationCode from './navigation/Navigation.cs?raw';

export interface Entry {
    readonly title: string;
    readonly summary: string;
    readonly instruction: string;
    readonly picture: string;
    readonly takesFiles?: boolean;
    /** The test run compiles and runs it with the manual's snippets. */
    readonly csharp: string;
    load(): Promise<{ start(scene: Scene): Promise<void> }>;
}

/** The scenes, by their names in the address. */
export const catalogue = {
    navigation: {
        title: 'Navigation',
        summary: 'Bake your own OBJ or glTF level, carve it with crates, and send a crowd across.',
        instruction: 'Click the floor to move the goal, drag the crates, or drop your own level here.',
        picture: navigationPicture,
        takesFiles: true,
        csharp: navigationCode,
        load: () => import('./navigation/scene'),
    },
    grids: {
        title: 'Grids',
        summary: 'Paint walls and mud on squares or hexagons. Paths, flow fields and sight follow.',
        instruction: 'Drag to paint, move A and B, or drop a Moving AI map here.',
        picture: gridsPicture,
        takesFiles: true,
        csharp: gridsCode,
        load: () => import('./grids/scene'),
    },
    horde: {
        title: 'Horde',
        summary: 'Up to 50,000 enemies chase your pointer past turrets. Then wind time back.',
        instruction: 'Lead the horde past the turrets with the pointer or the bait, then wind time back.',
        picture: hordePicture,
        csharp: hordeCode,
        load: () => import('./horde/scene'),
    },
    collision: {
        title: 'Collision',
        summary: 'Walk over stairs and lifts, and send rays, sweeps and shots through turned shapes.',
        instruction: 'Click the ground or press W A S D to walk, and Space to jump. Drag A and B to aim.',
        picture: collisionPicture,
        csharp: collisionCode,
        load: () => import('./collision/scene'),
    },
    games: {
        title: 'Board games',
        summary: 'Play five games at any difficulty, and see what the search makes of every move.',
        instruction: 'Pick a move. Each one shows its value to you: higher is better, and W3 is a win three moves on.',
        picture: gamesPicture,
        csharp: gamesCode,
        load: () => import('./games/scene'),
    },
    dungeons: {
        title: 'Dungeons',
        summary: 'Dungeons, caves and mazes from a seed, stage by stage.',
        instruction: 'Change the seed or the options, and step through the stages.',
        picture: dungeonsPicture,
        csharp: dungeonsCode,
        load: () => import('./dungeons/scene'),
    },
} satisfies Record<string, Entry>;
