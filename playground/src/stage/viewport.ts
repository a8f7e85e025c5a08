import {
    Box3,
    Color,
    DirectionalLight,
    HemisphereLight,
    PerspectiveCamera,
    Plane,
    Raycaster,
    Scene,
    Sphere,
    Vector2,
    Vector3,
    WebGLRenderer,
    type Ray,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

import type { Aabb, Vec3 } from '../igra';
import { onResize } from '../shell/dom';
import { fit } from './fit';
import { ARROWS, Handle, pointIn, type HandleOptions, type Point } from './handle';
import { palette } from './palette';

/** A press that moves further turns the camera, and is no click. */
const CLICK_PIXELS = 6;
const KEY_TURN = 0.1;
const KEY_ZOOM = 0.85;

export interface Anchor {
    /** Puts the handle on a point of the scene. `undefined` hides it. */
    moveTo(position: Vec3 | undefined): void;
}

/** A lit 3D view with an orbiting camera. It draws only after a change. */
export class Viewport {
    readonly world = new Scene();
    readonly camera = new PerspectiveCamera(32);
    readonly renderer = new WebGLRenderer({ antialias: true });
    readonly orbit = new OrbitControls(this.camera, this.renderer.domElement);
    private readonly sun = new DirectionalLight('#fff1dd', 2.1);
    private readonly anchors = new Map<Handle, Vec3 | undefined>();
    private isDrawPending = false;
    /** Until the user moves the camera, it keeps the scene framed as the window changes. */
    private reframe: (() => void) | undefined;

    constructor(
        private readonly stage: HTMLElement,
        private readonly signal: AbortSignal,
    ) {
        const canvas = this.renderer.domElement;
        canvas.tabIndex = 0;
        canvas.ariaLabel = 'The scene. The arrow keys turn the camera, and + and - zoom.';
        canvas.onkeydown = (event) => this.steer(event);
        stage.append(canvas);
        this.renderer.shadowMap.enabled = true;
        this.world.background = new Color(palette.background);
        this.sun.castShadow = true;
        this.sun.shadow.mapSize.setScalar(2048);
        this.sun.shadow.radius = 2;
        this.world.add(new HemisphereLight('#cfdcff', '#2a2536', 1.5), this.sun, this.sun.target);
        this.orbit.maxPolarAngle = Math.PI / 2;
        this.orbit.zoomToCursor = true;
        this.orbit.addEventListener('change', () => this.redraw());
        this.orbit.addEventListener('start', () => (this.reframe = undefined));
        canvas.addEventListener('webglcontextrestored', () => this.redraw());
        onResize(stage, signal, () => this.resize());
        signal.addEventListener('abort', () => {
            this.orbit.dispose();
            this.renderer.dispose();
            // A page may hold only a few contexts, and this frees all that the scene has on the GPU.
            this.renderer.forceContextLoss();
        });
    }

    redraw(): void {
        this.placeHandles();
        if (this.isDrawPending) return;
        this.isDrawPending = true;
        requestAnimationFrame(() => {
            this.isDrawPending = false;
            if (!this.signal.aborted) this.renderer.render(this.world, this.camera);
        });
    }

    /** Aims the camera and the sun at some bounds. `from` is the direction of the camera from them. */
    frame({ min, max }: Aabb, from: Vec3): void {
        const bounds = new Box3(new Vector3().copy(min), new Vector3().copy(max));
        const { center, radius } = bounds.getBoundingSphere(new Sphere());
        this.sun.target.position.copy(center);
        this.sun.position
            .set(-0.45, 1, 0.55)
            .setLength(2 * radius)
            .add(center);
        this.sun.shadow.normalBias = radius / 400;
        const extent = { left: -radius, right: radius, bottom: -radius, top: radius, near: radius, far: 3 * radius };
        Object.assign(this.sun.shadow.camera, extent).updateProjectionMatrix();
        this.reframe = () => {
            const { target, distance } = fit(this.camera, bounds, from);
            this.orbit.target.copy(target);
            this.orbit.maxDistance = distance * 4;
            Object.assign(this.camera, { near: distance / 100, far: distance * 10 }).updateProjectionMatrix();
            this.orbit.update();
        };
        this.reframe();
        this.redraw();
    }

    rayAt({ x, y }: Point): Ray {
        const caster = new Raycaster();
        const { clientWidth, clientHeight } = this.stage;
        caster.setFromCamera(new Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight), this.camera);
        return caster.ray;
    }

    /** Where a point of the view lies on a level plane. */
    pointAtHeight(point: Point, height: number): Vector3 | null {
        return this.rayAt(point).intersectPlane(new Plane(new Vector3(0, 1, 0), -height), new Vector3());
    }

    onClick(clicked: (at: Point) => void): void {
        const canvas = this.renderer.domElement;
        let pressed: Point = { x: 0, y: 0 };
        canvas.addEventListener('pointerdown', (event) => (pressed = pointIn(canvas, event)));
        canvas.addEventListener('click', (event) => {
            const point = pointIn(canvas, event);
            if (Math.hypot(point.x - pressed.x, point.y - pressed.y) <= CLICK_PIXELS) clicked(point);
        });
    }

    addHandle(options: HandleOptions): Anchor {
        const handle = new Handle(this.stage, options);
        return {
            moveTo: (position) => {
                this.anchors.set(handle, position);
                this.placeHandles();
            },
        };
    }

    private placeHandles(): void {
        const { clientWidth, clientHeight } = this.stage;
        this.camera.updateMatrixWorld();
        for (const [handle, position] of this.anchors) {
            const seen = position && new Vector3().copy(position).project(this.camera);
            const isInFront = seen !== undefined && Math.abs(seen.z) < 1;
            handle.place(
                isInFront ? { x: ((1 + seen.x) * clientWidth) / 2, y: ((1 - seen.y) * clientHeight) / 2 } : undefined,
            );
        }
    }

    private resize(): void {
        const { clientWidth, clientHeight } = this.stage;
        if (clientWidth === 0 || clientHeight === 0) return;
        this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
        this.renderer.setSize(clientWidth, clientHeight, false);
        this.camera.aspect = clientWidth / clientHeight;
        this.camera.updateProjectionMatrix();
        this.reframe?.();
        this.redraw();
    }

    private steer(event: KeyboardEvent): void {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        const arrow = ARROWS[event.key];
        if (arrow) {
            this.orbit.rotateLeft(-arrow.x * KEY_TURN);
            this.orbit.rotateUp(-arrow.y * KEY_TURN);
        } else if (event.key === '+' || event.key === '=') this.orbit.dollyIn(KEY_ZOOM);
        else if (event.key === '-') this.orbit.dollyOut(KEY_ZOOM);
        else return;
        event.preventDefault();
        this.reframe = undefined;
    }
}
