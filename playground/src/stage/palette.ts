/** The colours that the scenes share with the style sheet. */
export const palette = {
    background: '#0e1118',
    ground: '#2b3447',
    stone: '#66738f',
    teal: '#3dd6c0',
    amber: '#ffb84d',
    coral: '#ff6b6b',
    violet: '#a78bfa',
    blue: '#5aa9ff',
    wood: '#c98a4b',
    white: '#f2f5fa',
} as const;
