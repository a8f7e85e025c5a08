import { Fault, messageOf } from '../errors';
import { instantiate, millisecondsSpent } from '../igra/module';
import type { Reply, Request } from './protocol';

type Methods = Record<string, ((...args: unknown[]) => unknown) | undefined>;

/** Answers the page's calls with the methods of a simulation, which is made once the library is ready. */
export function serve(create: () => object): void {
    let simulation: Promise<Methods>;
    let reported = 0;

    async function answer(method: string, args: unknown[]) {
        try {
            return { value: await (await simulation)[method]?.(...args) };
        } catch (error) {
            return error instanceof Fault ? { fault: error.message } : { error: messageOf(error) };
        }
    }

    addEventListener('message', ({ data }: MessageEvent<Request>) => {
        if ('module' in data) {
            simulation = instantiate(data.module).then(() => create() as Methods);
            return;
        }
        void answer(data.method, data.args).then((result) => {
            postMessage({ id: data.id, milliseconds: millisecondsSpent() - reported, ...result } satisfies Reply);
            reported = millisecondsSpent();
        });
    });
}
