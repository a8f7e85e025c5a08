import { only } from './arrays';
import { messageOf } from './errors';

/** The one to open among files that came together, such as an OBJ with its materials. */
export function mainFile(files: readonly File[], isMain: (file: File) => boolean): File {
    const [first, second] = files.filter(isMain);
    if (first && second) throw refusal(first.name, `it came with “${second.name}”, and only one can be open at a time`);
    return first ?? only(files);
}

/** Refuses a file before any of it is read. Its `parts` count towards its size. */
export function checkSize(file: File, mostMegabytes: number, parts: readonly File[] = []): void {
    if (file.size === 0) throw new Error('it is empty');
    const megabytes = parts.reduce((sum, { size }) => sum + size, file.size) / 2 ** 20;
    if (megabytes > mostMegabytes)
        throw new Error(`it has ${Math.ceil(megabytes)} MB, and the limit is ${mostMegabytes} MB`);
}

export const refusal = (name: string, cause: unknown): Error =>
    new Error(`“${name}” was not loaded: ${messageOf(cause).replace(/\.$/, '')}.`);

/** A link holds a file's name, and not its contents. */
export const askFor = (name: string): string => `This case was made with “${name}”. Drop that file here to see it.`;
