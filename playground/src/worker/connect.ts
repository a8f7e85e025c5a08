import moduleUrl from '../igra/igra.wasm?url';
import type { Remote, Reply, Request } from './protocol';

export interface Listener {
    /** Ends the worker. Calls that are still waiting never return. */
    readonly signal: AbortSignal;
    onSpent?(milliseconds: number): void;
    onFault(message: string): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
    const response = await fetch(moduleUrl);
    if (!response.ok) throw new Error(`The library could not be loaded: the server answered ${response.status}.`);
    // Streaming would need the server to know WebAssembly's media type.
    return WebAssembly.compile(await response.arrayBuffer());
}

export async function connect<T>(Simulation: new () => Worker, listener: Listener): Promise<Remote<T>> {
    compiled ??= compile().catch((error: unknown) => {
        compiled = undefined;
        throw error;
    });
    const module = await compiled;
    const { signal } = listener;
    signal.throwIfAborted();

    const worker = new Simulation();
    const waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
    const send = (request: Request) => worker.postMessage(request);
    const receive = ({ data }: MessageEvent<Reply>) => {
        listener.onSpent?.(data.milliseconds);
        if ('fault' in data) listener.onFault(data.fault);
        else if ('error' in data) waiting.get(data.id)?.reject(new Error(data.error));
        else waiting.get(data.id)?.resolve(data.value);
        waiting.delete(data.id);
    };
    signal.addEventListener('abort', () => worker.terminate());
    worker.addEventListener('message', receive, { signal });
    worker.addEventListener('error', ({ message }) => listener.onFault(message || 'its worker did not load'), {
        signal,
    });
    send({ module });

    let nextId = 0;
    const remote =
        (method: string) =>
        (...args: unknown[]) =>
            new Promise((resolve, reject) => {
                waiting.set(nextId, { resolve, reject });
                send({ id: nextId++, method, args });
            });
    // With a `then`, the proxy would pass for a promise.
    return new Proxy({}, { get: (_, method: string) => (method === 'then' ? undefined : remote(method)) }) as Remote<T>;
}
