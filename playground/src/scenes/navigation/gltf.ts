import { LoadingManager, MeshBasicMaterial, type Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { messageOf } from '../../errors';

/** Reads a .gltf or .glb file. Its buffers come from the files that were dropped with it, and never from the network. */
export async function parseGltf(file: File, others: readonly File[]): Promise<Object3D> {
    const urls = new Map(others.map((other) => [other.name, URL.createObjectURL(other)]));
    let missing: string | undefined;
    const manager = new LoadingManager().setURLModifier((uri) => {
        if (uri.startsWith('data:')) return uri;
        const name = uri.replace(/.*[/\\]/, '');
        const url = urls.get(name) ?? urls.get(decodeURIComponent(name));
        if (url) return url;
        missing = decodeURIComponent(name);
        throw new Error(missing);
    });
    const draco = new DRACOLoader();
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    // With no materials, no texture is asked for.
    loader.register(() => ({ name: 'geometry-only', loadMaterial: () => Promise.resolve(new MeshBasicMaterial()) }));
    try {
        const { scene } = (await loader.parseAsync(await file.arrayBuffer(), '')) as { scene?: Object3D };
        if (!scene) throw new Error('it has no scene');
        return scene;
    } catch (cause) {
        const reason = missing
            ? `it needs “${missing}”, so drop both files together`
            : `it is not valid glTF (${messageOf(cause)})`;
        throw new Error(reason, { cause });
    } finally {
        draco.dispose();
        for (const url of urls.values()) URL.revokeObjectURL(url);
    }
}
