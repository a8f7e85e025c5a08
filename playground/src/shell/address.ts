// The address is #scene?setting=value. It is all in the fragment, which a browser never sends to the server.

export interface Address {
    readonly scene: string;
    readonly query: URLSearchParams;
}

export function readAddress(): Address {
    const [scene = '', ...query] = location.hash.slice(1).split('?');
    return { scene, query: new URLSearchParams(query.join('?')) };
}

export function writeAddress({ scene, query }: Address): void {
    // A click on a link changes the address a moment before its scene ends.
    if (readAddress().scene !== scene) return;
    history.replaceState(null, '', query.size > 0 ? `#${scene}?${query.toString()}` : `#${scene}`);
}
